// The list of moves, with the review's marks.

import { goTo } from "../browsing.js";
import { byId, html } from "../dom.js";
import { GLYPHS, plyOf, resultText } from "../notation.js";
import { line, sharedPlies } from "../shown.js";
import { state, watch } from "../state.js";
/** @import { Move } from "../types.js" */

const list = byId("moves");

export function startMoveList() {
  watch(() => [line(), state.review], draw);
  watch(() => [line(), state.review, state.ply, state.mode], markCurrent);
}

function draw() {
  const { history, status } = line();
  const shared = sharedPlies();
  /** @type {HTMLElement[]} */
  const rows = [];
  history.forEach((move, index) => {
    const ply = plyOf(move.fen) - 1;
    if (ply % 2 === 0 || index === 0)
      rows.push(html("li", {}, html("span", {}, `${Math.floor(ply / 2) + 1}`)));
    if (ply % 2 === 1 && index === 0) rows[0].append(html("i", {}, "…"));
    rows.at(-1)?.append(moveButton(move, index, index < shared));
  });
  if (status.over) rows.push(html("li", { class: "result" }, resultText(status.result)));
  list.replaceChildren(...rows);
}

/**
 * @param {Move} move
 * @param {number} index
 * @param {boolean} isOfGame
 * @returns {HTMLButtonElement}
 */
function moveButton(move, index, isOfGame) {
  const judgement = isOfGame ? state.review?.plies[index]?.judgement : undefined;
  const attributes = { type: "button", class: isOfGame ? (judgement ?? "") : "tried" };
  const button = html("button", attributes, move.san + (judgement ? GLYPHS[judgement] : ""));
  button.addEventListener("click", () => goTo(index + 1));
  return button;
}

/** The list is one stop for Tab, and scrolls without scrolling the page. */
function markCurrent() {
  const buttons = [...list.querySelectorAll("button")];
  const current = buttons[Math.max(state.ply - 1, 0)];
  buttons.forEach((button, index) => {
    button.setAttribute("aria-current", String(index === state.ply - 1));
    button.tabIndex = button === current ? 0 : -1;
  });
  if (!current) return;
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
  list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}
