// What the board shows, worked out from the state.

import { opposite, turnOf } from "./notation.js";
import { outcomeOf } from "./record/record.js";
import { withLine } from "./record/tree.js";
import { NO_GAME, state } from "./state.js";
/** @import { PuzzleAttempt } from "./puzzles/puzzle.js" */
/** @import { Lesson } from "./study/lessons.js" */
/** @import { Color, GameParameters, Move, ReviewedPly, TreeMove, Turn } from "./types.js" */

/** @returns {PuzzleAttempt | null} The puzzle, while it has the board. */
export const puzzle = () => (state.mode === "puzzles" ? state.puzzle : null);

/** @returns {Lesson | null} The lesson, while it has the board. */
export const lesson = () => (state.mode === "review" ? state.lesson : null);

/** @returns {Turn} The moves being looked through. */
export const line = () =>
  state.mode === "puzzles" ? (state.puzzle?.line ?? NO_GAME) : (state.variation ?? state.game);

/** @returns {number} How far back one can step: a lesson keeps to its own moves. */
export const firstPly = () => lesson()?.start ?? 0;

/** @returns {boolean} */
export const isAtEnd = () => state.ply >= line().history.length;

/** @returns {Move | undefined} */
export const lastMove = () =>
  state.preview ?? line().history[state.ply - 1] ?? puzzle()?.task.last_move ?? undefined;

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

/** @returns {TreeMove[]} The game's kept lines, with the game as it is now and any line that is on the board. */
export const tree = () =>
  withLine(withLine(state.record.tree, state.game.history), state.variation?.history ?? []);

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

/** @returns {boolean} Whether there is a move to find, so that nothing may give it away. */
export function isSolving() {
  const { kind, isSolved } = lesson() ?? {};
  return puzzle()?.stage === "open" || (kind === "retry" && !isSolved);
}

/** @returns {boolean} Whether an earlier position is shown, where moves are taken only in the last. */
export const isLookingBack = () => !isAtEnd() && (state.mode === "play" ? !outcome() : isSolving());

/** @returns {boolean} Whether whoever sits at the board may move now. */
export function canMove() {
  const { actions, lanes, mode, preview, record, game } = state;
  const isWaiting = (actions.length > 0 && mode !== "puzzles") || lanes.variation === "busy";
  if (isWaiting || preview || !position()?.legal_moves.length) return false;
  if (isSolving()) return isAtEnd();
  if (mode !== "play") return mode !== "puzzles";
  return isAtEnd() && record.opponent?.computer !== game.turn;
}

/** @returns {boolean} Whether a move can be entered now, to be played once the computer has made its own. */
export function canPremove() {
  const { mode, record, game, isLeaving } = state;
  const isLive = mode === "play" && isAtEnd() && !game.status.over && !record.pause && !isLeaving;
  return isLive && turnOf(fen()) === record.opponent?.computer;
}

/** @returns {Color | null} Whose pieces can be picked up. */
export function mover() {
  if (canPremove()) return opposite(turnOf(fen()));
  return canMove() ? turnOf(fen()) : null;
}

/** @returns {number} The player's rating, which explanations are pitched to. */
export const rating = () => state.settings.rating || (state.record.opponent?.elo ?? state.settings.elo);
