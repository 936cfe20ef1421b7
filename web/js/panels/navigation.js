// The tabs, the menu, the steps through the moves and their keys, and the box to type a move in.

import { goTo, goToGame, setMode } from "../browsing.js";
import { button, byId, setEnabled, typed } from "../dom.js";
import { makeMove, whyNoMove } from "../moving.js";
import { opposite } from "../notation.js";
import { updateRecord } from "../saved.js";
import { canMove, firstPly, isAtEnd, lesson } from "../shown.js";
import { NO_GAME, state, subscribe, update } from "../state.js";
/** @import { Mode } from "../state.js" */

/** @type {Mode[]} */
const MODES = ["play", "analysis", "review", "puzzles"];

/** @type {{id: string, key: string, run: () => void, isIdle: () => boolean}[]} */
const STEPS = [
  { id: "first", key: "Home", run: () => goTo(0), isIdle: () => state.ply <= firstPly() },
  { id: "previous", key: "ArrowLeft", run: () => goTo(state.ply - 1), isIdle: () => state.ply <= firstPly() },
  { id: "next", key: "ArrowRight", run: () => goTo(state.ply + 1), isIdle: isAtEnd },
  { id: "last", key: "End", run: () => goTo(Infinity), isIdle: isAtEnd },
  { id: "flip", key: "f", run: flip, isIdle: () => false },
];

export function startNavigation() {
  for (const mode of MODES) {
    const tab = button(`${mode}-tab`, () => setMode(mode));
    subscribe(() => {
      tab.setAttribute("aria-pressed", String(mode === state.mode));
      byId(`${mode}-panel`).hidden = mode !== state.mode;
    });
  }
  subscribe(() => (document.body.dataset.mode = state.mode));
  // On a narrow screen the menu is a popover. It closes first, so that a dialog gives the focus back to its button.
  const menu = byId("menu");
  menu.addEventListener("click", () => menu.togglePopover(false), { capture: true });

  for (const { id, run, isIdle } of STEPS) {
    const step = button(id, run);
    subscribe(() => setEnabled(step, !isIdle()));
  }
  document.addEventListener("keydown", onKey);

  const box = typed("typed-move", HTMLInputElement);
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!box.value.trim()) return;
    if (!canMove()) return update({ notice: { text: whyNoMove() } });
    makeMove(box.value);
    box.value = "";
  });
}

function flip() {
  const orientation = opposite(state.orientation);
  update({ orientation });
  // A puzzle turns the board for its own sake, and turns it back.
  if (state.game !== NO_GAME && state.mode !== "puzzles") updateRecord({ orientation });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTaken =
    event.target instanceof Element && event.target.closest("input:not([type=checkbox]), select, dialog");
  if (isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && lesson()) goToGame();
  const step = STEPS.find(({ key }) => key === event.key);
  if (!step) return;
  event.preventDefault();
  step.run();
}
