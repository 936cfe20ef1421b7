// Picking a piece up and putting it down, which mouse, touch and keyboard do alike.

import { goTo } from "../browsing.js";
import { moveBetween } from "../moving.js";
import { piecesOf } from "../notation.js";
import { canPremove, fen, isLookingBack, mover, position } from "../shown.js";
import { state, subscribe, update, watch } from "../state.js";

export function startSelection() {
  // A piece that was picked up for a premove stays in the hand when the computer moves.
  subscribe(() => state.selected && !movableSquares().has(state.selected) && select(null));
  watch(
    () => [state.mode, state.record.id, state.puzzle?.task],
    () => select(null),
  );
}

/** @param {string | null} square */
export function select(square) {
  update({ selected: square });
}

/** Puts back the piece in the hand, and drops any premove. */
export function cancelMove() {
  update({ selected: null, premove: null });
}

/** @returns {Set<string>} The squares of the pieces that may be picked up. */
export function movableSquares() {
  const side = mover();
  return new Set([...piecesOf(fen())].filter(([, { color }]) => color === side).map(([square]) => square));
}

/** @returns {string[]} Where the selected piece can be put down. A king also castles by going to its rook. */
export function destinations() {
  const [turn, from] = [position(), state.selected ?? ""];
  if (canPremove()) return (!state.preview && turn?.premoves?.[from]) || [];
  const castlings = turn?.legal_moves.filter((move) => move.from === from && move.castle) ?? [];
  return [...(turn?.dests[from] ?? []), ...castlings.map(({ castle }) => castle?.rook_from ?? "")];
}

/**
 * A click, a tap or Enter on a square.
 * @param {string} square
 */
export function choose(square) {
  if (isLookingBack()) return goTo(Infinity);
  if (state.premove) update({ premove: null });
  const isDestination = destinations().includes(square);
  if (square === state.selected) select(null);
  else if (!isDestination && movableSquares().has(square)) select(square);
  else putDown(square);
}

/** @param {string} to */
export function putDown(to) {
  const from = state.selected;
  // Until the server has confirmed the last move, it has not said which premoves there are.
  const isPossible = destinations().includes(to) || Boolean(state.preview);
  select(null);
  if (!from) return;
  if (!canPremove()) moveBetween(from, to);
  else if (isPossible) update({ premove: { from, to } });
}
