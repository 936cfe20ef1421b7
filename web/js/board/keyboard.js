// The board is one stop for Tab. Arrows move over it, Enter or Space chooses, and Escape lets go.

import { squareAt } from "./geometry.js";
import { cancelMove, choose } from "./selection.js";
import { cells } from "./squares.js";

/** @type {Record<string, [columns: number, rows: number] | undefined>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
  PageUp: [0, -7],
  PageDown: [0, 7],
};

export function startKeyboard() {
  let tabStop = cells[6][4];
  tabStop.tabIndex = 0;
  cells.forEach((cellsOfRow, row) => {
    cellsOfRow.forEach((cell, column) => {
      cell.addEventListener("keydown", (event) => onKey(event, column, row));
      cell.addEventListener("focus", () => {
        tabStop.tabIndex = -1;
        tabStop = cell;
        tabStop.tabIndex = 0;
      });
    });
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {number} column
 * @param {number} row
 */
function onKey(event, column, row) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = STEPS[event.key];
  if (step) cells[within(row + step[1])][within(column + step[0])].focus();
  else if (event.key === "Enter" || event.key === " ") choose(squareAt(column, row) ?? "");
  else if (event.key === "Escape") cancelMove();
  else return;
  event.preventDefault();
}

/**
 * @param {number} index
 * @returns {number}
 */
const within = (index) => Math.max(0, Math.min(index, 7));
