// A game through /v1/play. Each request is the last answer's `next`, plus what the player just did.

import { call } from "./api.js";
import { opposite, titled } from "./notation.js";
import { state, update } from "./state.js";
import { Lane, pause } from "./tasks.js";
/** @import { Mode, Opponent, State } from "./state.js" */
/** @import { Color, GameParameters, Move, Turn } from "./types.js" */

/** A reply that came sooner would land while the player's own piece is still moving. */
const SHORTEST_REPLY_MS = 350;
const DECLARED_ENDINGS = [
  "timeout",
  "resignation",
  "forfeit",
  "agreement",
  "threefold_repetition",
  "fifty_moves",
];

const turns = new Lane();
const replies = new Lane();

/**
 * Asks for a turn and shows it. Then, if the computer is to move, asks for its reply.
 * @param {object} request
 * @param {Partial<State>} [changes] Made along with the answer.
 * @returns {Promise<void>}
 */
function takeTurn(request, changes) {
  return turns.run(async (signal) => {
    replies.cancel();
    update({ notice: null, thinking: false, promotions: [] });
    try {
      show(await call("play", request, signal), changes);
    } finally {
      // After a refusal too: the preview must go, and the reply that was cancelled is still owed.
      if (!signal.aborted) update({ preview: null });
      if (!signal.aborted && isComputersTurn()) askForReply();
    }
  });
}

/** @returns {boolean} */
export const isComputersTurn = () => !state.game.status.over && state.game.turn === state.opponent?.computer;

export function askForReply() {
  replies.run(async (signal) => {
    update({ thinking: true });
    try {
      const request = { ...state.game.next, ...state.opponent };
      /** @type {[Turn, void]} */
      const [turn] = await Promise.all([call("play", request, signal), pause(SHORTEST_REPLY_MS, signal)]);
      // Someone who is looking through the moves, or trying others, is left where they are.
      const isElsewhere = state.variation || state.ply < state.game.history.length;
      const { variation, ply, visited } = state;
      show(turn, isElsewhere ? { variation, ply, visited } : {});
    } finally {
      if (!signal.aborted) update({ thinking: false });
    }
  });
}

/**
 * @param {Turn} turn
 * @param {Partial<State>} [changes]
 */
function show(turn, changes) {
  // The opponent is added only when a reply is wanted, so that the player's own move comes back at once.
  const next = Object.entries(turn.next).filter(([name]) => !["level", "computer", "seed"].includes(name));
  const game = { ...turn, next: Object.fromEntries(next) };
  if (game.fen !== state.game.fen) update({ review: null, source: null });
  if (turn.draw_offer === "declined") update({ notice: { text: "The computer declines the draw." } });
  update({ game, ply: game.history.length, variation: null, visited: null, hint: null, ...changes });
}

/**
 * @param {GameParameters} game
 * @param {Opponent | null} opponent
 * @param {Partial<State>} [changes]
 * @returns {Promise<void>}
 */
export function begin(game, opponent, changes) {
  const orientation = opponent ? opposite(opponent.computer) : "white";
  return takeTurn(game, { opponent, orientation, mode: "play", review: null, source: null, ...changes });
}

/**
 * @param {Color} player
 * @returns {Opponent | null} The opponent that the settings ask for.
 */
function opponentOf(player) {
  const { against, level } = state.settings;
  const seed = Math.floor(Math.random() * 2 ** 31);
  return against === "computer" ? { level, computer: opposite(player), seed } : null;
}

/** @returns {Promise<void>} */
export function newGame() {
  const { color, rules } = state.settings;
  const isBlack = color === "random" ? Math.random() < 0.5 : color === "black";
  const fen = rules === "chess960" ? "random960" : "startpos";
  return begin({ fen, rules }, opponentOf(isBlack ? "black" : "white"));
}

/**
 * Throws a `Problem`, and leaves the game as it is, if the server cannot read `source`.
 * @param {string | Blob} source A FEN, a listing or a PGN.
 * @param {string} rules Empty for those that a PGN names.
 * @param {Mode} mode
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function load(source, rules, mode, signal) {
  /** @type {Turn} */
  const { fen, turn, next, warnings } = await call(rules ? `play?rules=${rules}` : "play", source, signal);
  // A listing has no moves, so the answer's FEN can stand for it from here on.
  const game = "listing" in next ? { fen, rules: next.rules } : next;
  const notice = warnings?.length ? { text: warnings.join(" ") } : null;
  begin(game, mode === "play" ? opponentOf(turn) : null, { mode, source, notice });
}

/**
 * @param {string} move In any notation.
 * @param {Move | null} preview The same move, if it is known to be legal.
 */
export function play(move, preview) {
  update({ preview });
  takeTurn({ ...state.game.next, move, auto_queen: state.settings.autoQueen || undefined });
}

/** @returns {boolean} */
const hasDeclaredEnding = () => DECLARED_ENDINGS.includes(state.game.status.state);

/** @returns {number} The plies back to the player's last turn. */
const pliesToUndo = () => (state.opponent && state.game.turn !== state.opponent.computer ? 2 : 1);

/** @returns {boolean} */
export const canUndo = () => hasDeclaredEnding() || pliesToUndo() <= state.game.history.length;

/** Takes back a resignation, a draw or a move still on its way; or else the player's last move. */
export function undo() {
  const { fen, rules, moves } = state.game.next;
  takeTurn({ fen, rules, moves, undo: hasDeclaredEnding() || state.preview ? undefined : pliesToUndo() });
}

export function resign() {
  takeTurn({
    ...state.game.next,
    resign: state.opponent ? opposite(state.opponent.computer) : state.game.turn,
  });
}

/** Claims a draw if there is one to claim, and otherwise offers one. */
export function seekDraw() {
  const { next, status, turn } = state.game;
  if (status.claims.length) {
    takeTurn({ ...next, claim: true });
  } else if (state.opponent) {
    takeTurn({ ...next, ...state.opponent, offer_draw: true });
  } else {
    const action = { label: "Accept", run: () => takeTurn({ ...next, agreed: true }) };
    update({ notice: { text: `${titled(turn)} offers a draw.`, action } });
  }
}
