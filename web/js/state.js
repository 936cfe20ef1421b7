// All that the page knows. Actions call `update`; views `subscribe`, and draw what they find.

import { newRecord } from "./record/record.js";
/** @import { GameRecord } from "./record/record.js" */
/** @import { Analysis, Color, Explanation, Line, Move, Review, Turn } from "./types.js" */

/** @typedef {"play" | "analysis" | "review"} Mode */
/** @typedef {{text: string, isError?: boolean, action?: {label: string, run: () => void}}} Notice */

/**
 * @typedef {object} Settings
 * @property {string} against `computer` or `friend`.
 * @property {string} color `white`, `black` or `random`.
 * @property {number} elo
 * @property {string} rules
 * @property {boolean} autoQueen
 * @property {boolean} coach
 * @property {string} theme `light`, `dark`, or empty to follow the system.
 */

/**
 * A line of the review that is being stepped through, or solved.
 * @typedef {object} Lesson
 * @property {"refutation" | "better" | "puzzle" | "solution"} kind
 * @property {Line} line
 * @property {number} start How many of the game's moves come before the line.
 * @property {number} fault The ply of the game's move that it is about.
 * @property {string} [wrong] In a puzzle, the move that was just tried in vain.
 * @property {boolean} [solved] In a puzzle, whether no move is left to find.
 */

/**
 * @typedef {object} State
 * @property {GameRecord} record What is kept of the game.
 * @property {Turn} game The server's last word on it.
 * @property {Turn | null} variation A side line or a lesson's line, shown in place of the game.
 * @property {number} ply How many moves of the game or variation the board shows.
 * @property {Turn | null} visited The server's word on that position, where the game's does not serve.
 * @property {string | null} selected The square of the piece that has been picked up.
 * @property {Move | null} preview A move that is shown while the server confirms it.
 * @property {Move[]} promotions The moves that the promotion picker offers.
 * @property {Move | null} hint
 * @property {Explanation | null} advice The coach's word on a bad move. The reply waits until it is read.
 * @property {Analysis | null} analysis
 * @property {Review | null} review
 * @property {{done: number, total: number} | null} progress Of a review under way.
 * @property {Lesson | null} lesson
 * @property {string[]} actions What the player has asked of the game and not yet got, in words.
 * @property {boolean} isLeaving Whether one of those replaces the game.
 * @property {Record<string, "busy" | "failed" | undefined>} lanes All other requests, by name.
 * @property {Mode} mode
 * @property {Color} orientation
 * @property {Notice | null} notice
 * @property {Settings} settings
 */

/** @type {Turn} What is shown until the server first answers. */
export const NO_GAME = {
  fen: "8/8/8/8/8/8/8/8 w - - 0 1",
  turn: "white",
  status: {
    state: "",
    over: false,
    result: "*",
    winner: null,
    text: "No game yet.",
    claims: [],
    check: null,
  },
  history: [],
  legal_moves: [],
  dests: {},
  captured: { white: [], black: [] },
  opening: null,
  next: {},
};

/** @type {Readonly<State>} */
export const state = {
  record: newRecord({}),
  game: NO_GAME,
  variation: null,
  ply: 0,
  visited: null,
  selected: null,
  preview: null,
  promotions: [],
  hint: null,
  advice: null,
  analysis: null,
  review: null,
  progress: null,
  lesson: null,
  actions: [],
  isLeaving: false,
  lanes: {},
  mode: "play",
  orientation: "white",
  notice: null,
  settings: {
    against: "computer",
    color: "white",
    elo: 1200,
    rules: "standard",
    autoQueen: false,
    coach: false,
    theme: "",
  },
};

/** @type {(() => void)[]} */
const subscribers = [];
let isScheduled = false;

/**
 * Changes the state at once. Subscribers hear once of all the changes that were made together.
 * @param {Partial<State>} changes
 */
export function update(changes) {
  Object.assign(state, changes);
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const subscriber of subscribers) subscriber();
  });
}

/** @param {() => void} subscriber */
export function subscribe(subscriber) {
  subscribers.push(subscriber);
}

/**
 * Subscribes to a part of the state: `subscriber` runs when any of the values is another than before.
 * @param {() => unknown[]} values
 * @param {() => void} subscriber
 */
export function watch(values, subscriber) {
  /** @type {unknown[] | undefined} */
  let before;
  subscribe(() => {
    const now = values();
    if (now.every((value, index) => before && value === before[index])) return;
    before = now;
    subscriber();
  });
}
