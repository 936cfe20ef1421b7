// What is said without holding the game up: the coach's praise, the computer's threat, and hints.

import { drawBadge } from "../classifications.js";
import { byId, html, icon, reveal } from "../dom.js";
import { isChance } from "../play/coach.js";
import { state, watch } from "../state.js";

export function startCoachNotes() {
  const notes = byId("coach-notes");
  watch(
    () => [state.comment, state.warning, state.hints, state.mode],
    () => {
      const { hints, mode } = state;
      // A hint takes the place of the rest, so that a phone can show it with the board.
      const given = hints?.texts.slice(0, hints.shown).map((text) => note("hint", icon("hint"), text));
      notes.replaceChildren(...(given ?? (mode === "play" ? remarks() : [])));
      if (hints) reveal(notes);
    },
  );
}

/** @returns {HTMLElement[]} On the player's last move, and on the computer's. */
function remarks() {
  const { comment, warning } = state;
  const said = comment ? [note(comment.classification, drawBadge(comment.classification), comment.text)] : [];
  if (warning && isChance(warning)) said.push(note("hint", icon("hint"), warning.text));
  else if (warning?.threat)
    said.push(note("threat", icon("threat"), `${warning.san[0]} has a threat: ${warning.threat.text}`));
  return said;
}

/**
 * @param {string} tone
 * @param {SVGElement} symbol
 * @param {string} text
 * @returns {HTMLElement}
 */
export const note = (tone, symbol, text) =>
  html("p", { class: `remark ${tone}` }, symbol, html("span", {}, text));
