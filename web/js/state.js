// All that the page knows. Actions call `update`; views `subscribe`, and draw what they find.

import { newRecord } from "./record/record.js";
/** @import { Spotlight } from "./board/annotations.js" */
/** @import { PuzzleAttempt } from "./puzzles/puzzle.js" */
/** @import { GameRecord } from "./record/record.js" */
/** @import { Lesson } from "./study/lessons.js" */
/** @import { PlayerReport } from "./study/player-report.js" */
/** @import { Color, Explanation, Move, Review, Search, Survey, Turn } from "./types.js" */

/** @typedef {"play" | "analysis" | "review" | "puzzles"} Mode */
/** @typedef {{text: string, isError?: boolean, action?: {label: string, run: () => void}}} Notice */
/** @typedef {{done: number, total: number}} Progress */
/** @typedef {{texts: string[], uci: string, shown: number}} Hints Three, which lead to the move `uci`. */

/**
 * @typedef {object} Settings
 * @property {string} against `computer` or `friend`.
 * @property {string} color `white`, `black` or `random`.
 * @property {number} elo The computer's.
 * @property {string} rules
 * @property {string} timeControl As PGN writes it, such as `180+2`; or empty for no clock.
 * @property {boolean} autoQueen
 * @property {boolean} coach
 * @property {number} rating The player's own, or 0 to take the computer's for it.
 * @property {boolean} showsEngine Whether analysis runs a long search too.
 * @property {string} puzzleTheme Empty for any.
 * @property {string} theme `light`, `dark`, or empty to follow the system.
 */

/**
 * @typedef {object} State
 *
 * @property {GameRecord} record What is kept of the game.
 * @property {Turn} game The server's last word on it.
 * @property {Turn | null} variation A side line or a lesson's line, shown in place of the game.
 * @property {number} ply How many moves of the game, variation or puzzle the board shows.
 * @property {Turn | null} visited The server's word on that position, where the game's does not serve.
 *
 * @property {string | null} selected The square of the piece that has been picked up.
 * @property {Move | null} preview A move that is shown while the server confirms it.
 * @property {Explanation | null} refuted Why that move is wrong, until it is taken back.
 * @property {Move[]} promotions The moves that the promotion picker offers.
 * @property {{from: string, to: string} | null} premove
 * @property {Spotlight | null} spotlight What is being pointed at in the panel.
 *
 * @property {number} thinkMs How long the computer's coming move takes on its clock, once that is known.
 * @property {boolean} isResigning Whether two players are being asked which of them resigns.
 * @property {Hints | null} hints
 * @property {Explanation | null} comment The coach's word on the player's last move, if it holds nothing up.
 * @property {Explanation | null} warning Its word on the computer's.
 *
 * @property {Survey | null} survey
 * @property {Explanation | null} tried Of the side line's move that led to the position.
 * @property {Search | null} search
 * @property {Review | null} review
 * @property {Progress | null} progress Of a review under way.
 * @property {boolean} isSummary Whether the review shows the whole game, and not one move.
 * @property {Lesson | null} lesson
 * @property {PlayerReport | null} playerReport
 * @property {PuzzleAttempt | null} puzzle
 *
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
    text: "",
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
  refuted: null,
  promotions: [],
  premove: null,
  spotlight: null,

  thinkMs: 0,
  isResigning: false,
  hints: null,
  comment: null,
  warning: null,

  survey: null,
  tried: null,
  search: null,
  review: null,
  progress: null,
  isSummary: true,
  lesson: null,
  playerReport: null,
  puzzle: null,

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
    timeControl: "",
    autoQueen: false,
    coach: false,
    rating: 0,
    showsEngine: false,
    puzzleTheme: "",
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
