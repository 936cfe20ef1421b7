// Clicking and dragging, by mouse, pen or finger.

import { byId } from "../dom.js";
import { state, watch } from "../state.js";
import { placeOf, putAt, squareAt } from "./geometry.js";
import { drawPieces, elementOn } from "./pieces.js";
import { cancelMove, choose, putDown, select } from "./selection.js";

/** A press that wanders by less than this part of a square is still a click. */
const SLACK = 0.12;

const grid = byId("squares");
const target = byId("drop-target");

/**
 * The press that holds the selected piece.
 * @type {{pointerId: number, start: [number, number], wasSelected: boolean, piece?: SVGElement} | null}
 */
let press = null;

export function startPointer() {
  grid.addEventListener("pointerdown", onPress);
  grid.addEventListener("pointermove", onDrag);
  grid.addEventListener("pointerup", onRelease);
  grid.addEventListener("pointercancel", letGo);
  grid.addEventListener("contextmenu", (event) => {
    if (!press && !state.premove) return;
    event.preventDefault();
    cancelMove();
  });
  // The mouse leaves the board unfocused, so that the arrow keys still go through the moves.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
  watch(
    () => [state.selected],
    () => state.selected || letGo(),
  );
}

/**
 * @param {PointerEvent} event
 * @returns {[column: number, row: number]} With fractions.
 */
function placeUnder({ clientX, clientY }) {
  const { left, top, width, height } = grid.getBoundingClientRect();
  return [(8 * (clientX - left)) / width, (8 * (clientY - top)) / height];
}

/** @param {PointerEvent} event */
function onPress(event) {
  const start = placeUnder(event);
  const square = squareAt(...start);
  if (!square || !event.isPrimary || event.button !== 0) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  // A selected piece may be about to be dragged, so only its release puts it back.
  const wasSelected = square === state.selected;
  if (!wasSelected) choose(square);
  if (square !== state.selected) return;
  press = { pointerId: event.pointerId, start, wasSelected };
  grid.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function onDrag(event) {
  if (event.pointerId !== press?.pointerId || !state.selected) return;
  const [column, row] = placeUnder(event);
  if (Math.hypot(column - press.start[0], row - press.start[1]) > SLACK)
    press.piece ??= elementOn(state.selected);
  if (!press.piece) return;
  press.piece.classList.add("dragged");
  putAt(press.piece, [clampToBoard(column) - 0.5, clampToBoard(row) - 0.5]);

  const square = squareAt(column, row);
  target.hidden = !square;
  if (square) putAt(target, placeOf(square));
}

/**
 * @param {number} squares
 * @returns {number}
 */
const clampToBoard = (squares) => Math.max(0, Math.min(squares, 8));

/** @param {PointerEvent} event */
function onRelease(event) {
  if (event.pointerId !== press?.pointerId) return;
  const square = squareAt(...placeUnder(event));
  if (square === state.selected) {
    if (press.wasSelected) select(null);
  } else if (press.piece) {
    if (square) putDown(square);
    else select(null);
  }
  letGo();
}

function letGo() {
  press?.piece?.classList.remove("dragged");
  press = null;
  target.hidden = true;
  drawPieces();
}
