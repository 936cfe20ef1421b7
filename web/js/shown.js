// What the board shows, worked out from the state.

import { outcomeOf } from "./record/record.js";
import { state } from "./state.js";
/** @import { Explanation, GameParameters, Line, Move, ReviewedPly, Turn } from "./types.js" */

/** @returns {Turn} The moves being looked through. */
export const line = () => state.variation ?? state.game;

/** @returns {number} How far back one can step: a lesson keeps to its own moves. */
export const firstPly = () => (state.mode === "review" && state.lesson ? state.lesson.start : 0);

/** @returns {boolean} */
export const isAtEnd = () => state.ply === line().history.length;

/** @returns {Move | undefined} */
export const lastMove = () => state.preview ?? line().history[state.ply - 1];

/** @returns {string} */
export const fen = () => lastMove()?.fen ?? line().next.fen ?? line().fen;

/** @returns {Turn | null} The legal moves and status of the position, once the server has given them. */
export const position = () => state.visited ?? (isAtEnd() ? line() : null);

/** @returns {ReturnType<typeof outcomeOf>} */
export const outcome = () => outcomeOf(state.record, state.game);

/**
 * A line's first moves as request parameters, with no declared ending.
 * @param {number} [plies]
 * @param {Turn} [turn]
 * @returns {Required<Pick<GameParameters, "moves">> & GameParameters}
 */
export function parameters(plies = state.ply, turn = line()) {
  const { fen, rules, moves = [] } = turn.next;
  return { fen, rules, moves: moves.slice(0, plies) };
}

/** @returns {boolean} Whether the board takes moves as answers to a puzzle. */
export const isInPuzzle = () => state.mode === "review" && state.lesson?.kind === "puzzle";

/** @returns {boolean} Whether a puzzle has no move left to find. */
export const isSolved = () => state.lesson?.solved === true;

/** @returns {boolean} Whether whoever sits at the board may move now. */
export function canMove() {
  const isWaiting = state.actions.length > 0 || state.lanes.variation === "busy";
  if (isWaiting || state.preview || !position()?.legal_moves.length) return false;
  if (isInPuzzle()) return isAtEnd() && !isSolved();
  return state.mode !== "play" || (isAtEnd() && state.record.opponent?.computer !== state.game.turn);
}

/** @returns {number} How many moves the line shares with the game. */
export function sharedPlies() {
  const { history } = line();
  const parting = history.findIndex((move, index) => move.uci !== state.game.history[index]?.uci);
  return parting < 0 ? history.length : parting;
}

/** @returns {ReviewedPly | undefined} The review's verdict on the last move, if that is one of the game's. */
export const verdict = () =>
  state.mode === "review" && !state.lesson && state.ply <= sharedPlies()
    ? state.review?.plies[state.ply - 1]
    : undefined;

/**
 * One of a fault's lines, if it is worth showing. A missed chance has an answer too, which punishes nothing.
 * @param {Explanation | undefined} explanation
 * @param {"refutation" | "better"} kind
 * @returns {Line | null}
 */
export function lineOf(explanation, kind) {
  const line = explanation?.[kind];
  const isHarmless = kind === "refutation" && explanation?.cause?.startsWith("misses_");
  return line?.uci.length && !isHarmless ? line : null;
}
