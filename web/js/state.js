// All that the page knows. Actions call `update`; views `subscribe`, and draw what they find.

/** @import { Analysis, Color, Move, Review, Turn } from "./types.js" */

/** @typedef {"play" | "analysis" | "review"} Mode */
/** @typedef {{level: number, computer: Color, seed: number}} Opponent Parameters of `/v1/play`. */
/** @typedef {{text: string, isError?: boolean, action?: {label: string, run: () => void}}} Notice */

/**
 * @typedef {object} Settings
 * @property {string} against `computer` or `friend`.
 * @property {string} color `white`, `black` or `random`.
 * @property {number} level
 * @property {string} rules
 * @property {boolean} autoQueen
 * @property {string} theme `light`, `dark`, or empty to follow the system.
 */

/**
 * @typedef {object} State
 * @property {Turn} game The server's last word on the game.
 * @property {Opponent | null} opponent Null when two people share the board.
 * @property {string | Blob | null} source The text that the game was loaded from, until its moves change.
 * @property {Turn | null} variation What is being tried out in analysis, in place of the game.
 * @property {number} ply How many moves of the game or variation the board shows.
 * @property {Turn | null} visited The server's word on that position, where the game's does not serve.
 * @property {string | null} selected The square of the piece that has been picked up.
 * @property {Move | null} preview A move that is shown while the server confirms it.
 * @property {Move[]} promotions The moves that the promotion picker offers.
 * @property {boolean} thinking Whether the computer's reply is awaited.
 * @property {Move | null} hint
 * @property {Analysis | null} analysis
 * @property {Review | null} review
 * @property {{done: number, total: number} | null} progress Of a review under way.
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
  lost: { white: [], black: [] },
  opening: null,
  pgn: "",
  next: {},
};

/** @type {Readonly<State>} */
export const state = {
  game: NO_GAME,
  opponent: null,
  source: null,
  variation: null,
  ply: 0,
  visited: null,
  selected: null,
  preview: null,
  promotions: [],
  thinking: false,
  hint: null,
  analysis: null,
  review: null,
  progress: null,
  mode: "play",
  orientation: "white",
  notice: null,
  settings: { against: "computer", color: "white", level: 3, rules: "standard", autoQueen: false, theme: "" },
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

/** @param {Partial<Settings>} changes */
export function updateSettings(changes) {
  update({ settings: { ...state.settings, ...changes } });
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
