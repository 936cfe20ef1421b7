// What the board shows, worked out from the state.

import { state } from "./state.js";
/** @import { GameParameters, Move, ReviewedPly, Turn } from "./types.js" */

/** @returns {Turn} The moves being looked through. */
export const line = () => state.variation ?? state.game;

/** @returns {boolean} */
export const isAtEnd = () => state.ply === line().history.length;

/** @returns {Move | undefined} */
export const lastMove = () => state.preview ?? line().history[state.ply - 1];

/** @returns {string} */
export const fen = () => lastMove()?.fen ?? line().next.fen ?? line().fen;

/** @returns {Turn | null} The legal moves and status of the position, once the server has given them. */
export const position = () => state.visited ?? (isAtEnd() ? line() : null);

/**
 * The line's first moves as request parameters, with no declared ending.
 * @param {number} [plies]
 * @returns {GameParameters}
 */
export function parameters(plies = state.ply) {
  const { fen, rules, moves = [] } = line().next;
  return { fen, rules, moves: moves.slice(0, plies) };
}

/** @returns {boolean} Whether whoever sits at the board may move now. */
export function canMove() {
  if (state.preview || !position()?.legal_moves.length) return false;
  return state.mode !== "play" || (isAtEnd() && state.opponent?.computer !== state.game.turn);
}

/** @returns {number} How many moves the line shares with the game. */
export function sharedPlies() {
  const { history } = line();
  const parting = history.findIndex((move, index) => move.uci !== state.game.history[index]?.uci);
  return parting < 0 ? history.length : parting;
}

/** @returns {ReviewedPly | undefined} The review's verdict on the last move. */
export const verdict = () => (state.mode === "review" ? state.review?.plies[state.ply - 1] : undefined);
