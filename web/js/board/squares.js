// The 64 squares: their highlights, and what a screen reader says of them.

import { byId, html } from "../dom.js";
import { movesBetween } from "../moving.js";
import { piecesOf, squaresOf } from "../notation.js";
import { fen, lastMove, position } from "../shown.js";
import { state } from "../state.js";
import { annotations } from "./annotations.js";
import { squareAt } from "./geometry.js";
import { destinations, movableSquares } from "./selection.js";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/** By row and column. Flipping the board renames the cells and leaves them where they are. */
export const cells = EIGHT.map(() => EIGHT.map(() => html("div", { role: "gridcell", tabindex: -1 })));
byId("squares").append(...cells.map((row) => html("div", { role: "row" }, ...row)));

export function drawSquares() {
  const pieces = piecesOf(fen());
  const movable = movableSquares();
  const targets = destinations();
  const last = lastMove();
  const lastSquares = last ? [...squaresOf(last.uci), last.to] : [];
  const check = state.preview ? null : position()?.status.check;
  const { lit = [], tone = "" } = annotations();
  byId("squares").dataset.tone = tone;
  for (const [row, column] of EIGHT.flatMap((row) => EIGHT.map((column) => [row, column]))) {
    const cell = cells[row][column];
    const square = squareAt(column, row) ?? "";
    const occupant = pieces.get(square);
    const isTarget = targets.includes(square);
    const [move] = isTarget ? movesBetween(state.selected ?? "", square) : [];
    const classes = {
      movable: movable.has(square),
      last: lastSquares.includes(square),
      lit: lit.includes(square),
      premove: square === state.premove?.from || square === state.premove?.to,
      destination: isTarget,
      // A ring, since a piece would hide a dot. A capture en passant gets one too.
      capture: isTarget && Boolean(move?.capture || occupant),
      check: square === check?.king,
      checker: Boolean(check?.checkers.includes(square)),
    };
    for (const [name, isOn] of Object.entries(classes)) cell.classList.toggle(name, isOn);
    Object.assign(cell.dataset, { square, file: square[0], rank: square[1] });

    const words = [
      square,
      occupant && `${occupant.color} ${occupant.piece}`,
      classes.check && "in check",
      classes.premove && "premove",
      move && (move.castle ? "castle" : "legal move"),
    ];
    cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
    cell.setAttribute("aria-selected", String(square === state.selected));
  }
}
