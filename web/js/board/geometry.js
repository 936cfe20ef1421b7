// Where squares are on the screen. Columns and rows count from 0, at the top left.

import { FILES } from "../notation.js";
import { state } from "../state.js";

/**
 * @param {string} square
 * @returns {[column: number, row: number]}
 */
export function placeOf(square) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return state.orientation === "white" ? [file, 7 - rank] : [7 - file, rank];
}

/**
 * @param {number} column
 * @param {number} row
 * @returns {string | null} Null off the board.
 */
export function squareAt(column, row) {
  if (Math.min(column, row) < 0 || Math.max(column, row) >= 8) return null;
  const [x, y] = [Math.floor(column), Math.floor(row)];
  return state.orientation === "white" ? FILES[x] + (8 - y) : FILES[7 - x] + (y + 1);
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {[column: number, row: number]} place
 */
export function putAt(element, [column, row]) {
  element.style.setProperty("--column", String(column));
  element.style.setProperty("--row", String(row));
}
