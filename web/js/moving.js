// From what the player does on the board to a move of the game, of a side line, of a lesson or of a puzzle.

import { explore, setMode } from "./browsing.js";
import { play } from "./play/game.js";
import { answerPuzzle } from "./puzzles/puzzle.js";
import { canMove, canPremove, isLookingBack, isSolving, parameters, position } from "./shown.js";
import { state, subscribe, update } from "./state.js";
import { answerRetry } from "./study/lessons.js";
/** @import { Move } from "./types.js" */

/** As on Lichess, a premove is played as soon as it can be, promotes to a queen, and is dropped if illegal. */
export function startPremoves() {
  subscribe(() => {
    const { premove, actions } = state;
    if (!premove || canPremove() || actions.length) return;
    update({ premove: null });
    const move = queening(movesBetween(premove.from, premove.to));
    if (move && state.mode === "play") makeMove(move.uci);
  });
}

/**
 * The legal moves of a piece to a square: one, or a promotion's several. They are found by `uci`, since a
 * Chess960 king that castles is put down on its rook, while `to` is where it lands. Any king may castle so.
 * @param {string} from
 * @param {string} to
 * @returns {Move[]}
 */
export const movesBetween = (from, to) =>
  position()?.legal_moves.filter(
    (move) => move.uci.startsWith(from + to) || (move.from === from && move.castle?.rook_from === to),
  ) ?? [];

/**
 * @param {Move[]} moves
 * @returns {Move | undefined} The one to play when the player is not asked.
 */
const queening = (moves) => moves.find(({ promotion }) => promotion === "queen") ?? moves[0];

/**
 * A move that is not among the legal ones is sent all the same: the server's refusal says why.
 * @param {string} from
 * @param {string} to
 */
export function moveBetween(from, to) {
  const moves = movesBetween(from, to);
  // A hint or a puzzle may need another piece, so there the player is asked whatever the setting.
  const isHinted = moves.some((move) => move !== queening(moves) && move.uci === state.hints?.uci);
  const mustAsk = !state.settings.autoQueen || isHinted || isSolving();
  if (moves.length > 1 && mustAsk) update({ promotions: moves });
  else makeMove(queening(moves)?.uci ?? from + to);
}

/** @param {string} move In any notation. */
export function makeMove(move) {
  if (!canMove()) return;
  const preview = position()?.legal_moves.find(({ uci }) => uci === move) ?? null;
  if (state.mode === "play") return play(move, preview);
  if (state.mode === "puzzles") return answerPuzzle(move, preview);
  if (isSolving()) return answerRetry(move, preview);
  setMode("analysis");
  explore({ ...parameters(), move, auto_queen: state.settings.autoQueen || undefined }, preview);
}

/** @returns {string} Why no move can be made now. */
export function whyNoMove() {
  if (isLookingBack()) return "This is an earlier position. Go to the last move first.";
  if (state.mode === "puzzles" && !isSolving()) return "There is no move left to find.";
  if (state.mode === "play" && state.record.pause) return "The game is waiting for your answer.";
  if (canPremove()) return "It is the computer's move. Send yours again once it has played.";
  const isOver = position()?.status.over || (state.mode === "play" && state.game.status.over);
  return isOver ? "The game is over." : "The server has not answered yet.";
}
