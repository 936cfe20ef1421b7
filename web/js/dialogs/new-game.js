// The choice of opponent, colour, rating, clock and rules.

import { drawPiece } from "../board/piece-set.js";
import { button, byId, setText, typed } from "../dom.js";
import { chosenGame, open } from "../play/starting.js";
import { updateSettings } from "../saved.js";
import { state } from "../state.js";
import { dismissable } from "./dialog.js";

/** @type {[from: number, words: string][]} */
const PLAYERS = [
  [0, "has just learnt the moves"],
  [700, "a beginner"],
  [1100, "a casual player"],
  [1500, "a club player"],
  [1900, "a strong club player"],
  [2300, "a master"],
  [2600, "a grandmaster"],
];

export function startNewGameDialog() {
  const dialog = dismissable("new-game-dialog");
  const form = typed("new-game-form", HTMLFormElement);
  const elo = typed("elo", HTMLInputElement);
  byId("as-white").prepend(drawPiece({ color: "white", piece: "king" }));
  byId("as-black").prepend(drawPiece({ color: "black", piece: "king" }));

  const describeRating = () => {
    const words = `${elo.value}, ${PLAYERS.findLast(([from]) => elo.valueAsNumber >= from)?.[1]}`;
    setText(byId("elo-words"), words);
    elo.setAttribute("aria-valuetext", words);
  };
  elo.addEventListener("input", describeRating);

  button("new-game", () => {
    for (const [name, value] of Object.entries(state.settings)) {
      const choices = form.elements.namedItem(name);
      if (!(choices instanceof RadioNodeList)) continue;
      for (const radio of choices) radio.checked = radio.value === String(value);
    }
    elo.valueAsNumber = state.settings.elo;
    describeRating();
    dialog.showModal();
  });
  form.addEventListener("submit", () => {
    const chosen = new FormData(form);
    const names = ["against", "color", "rules", "timeControl"];
    const [against, color, rules, timeControl] = names.map((name) => `${chosen.get(name)}`);
    updateSettings({ against, color, rules, timeControl, elo: elo.valueAsNumber });
    open(chosenGame());
  });
}
