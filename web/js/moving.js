// From what the player does on the board to a move of the game or of a variation.

import { explore } from "./browsing.js";
import { play } from "./game.js";
import { canMove, parameters, position } from "./shown.js";
import { state, update } from "./state.js";
/** @import { Move } from "./types.js" */

/**
 * A move that is not among the legal ones is sent all the same: the server's refusal says why.
 * @param {string} from
 * @param {string} to
 */
export function moveBetween(from, to) {
  const moves = position()?.legal_moves.filter((move) => move.from === from && move.to === to) ?? [];
  const move = moves.length > 1 && state.settings.autoQueen ? moves.find(makesQueen) : moves[0];
  if (moves.length > 1 && !state.settings.autoQueen) update({ promotions: moves });
  else makeMove(move?.uci ?? from + to);
}

/**
 * @param {Move} move
 * @returns {boolean}
 */
const makesQueen = (move) => move.promotion === "queen";

/** @param {string} move In any notation. */
export function makeMove(move) {
  if (!canMove()) return;
  const preview = position()?.legal_moves.find(({ uci }) => uci === move) ?? null;
  if (state.mode === "play") play(move, preview);
  else explore({ ...parameters(), move, auto_queen: state.settings.autoQueen || undefined }, preview);
}
