// A game as a row to choose from: one of the recent ones, or one of a file's.

import { html, newButton } from "../dom.js";
import { resultText } from "../notation.js";
import { playerOf } from "../record/record.js";
/** @import { GameRecord } from "../record/record.js" */

/**
 * @param {Pick<GameRecord, "tags" | "opponent" | "isOriginal">} game
 * @param {string[]} details Empty ones are left out.
 * @param {() => void} onChoose
 * @returns {HTMLButtonElement}
 */
export function gameRow(game, details, onChoose) {
  const [white, black] = [playerOf(game, "white"), playerOf(game, "black")];
  const { Result: result = "*" } = game.tags;
  return newButton(
    { class: "game" },
    onChoose,
    html("b", {}, `${white.name} – ${black.name}`),
    html("span", {}, result === "*" ? "" : resultText(result)),
    html("small", {}, details.filter(Boolean).join(" · ")),
  );
}
