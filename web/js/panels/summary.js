// The review of the game as a whole: its story, each side's figures, and its puzzles.

import { goToGame } from "../browsing.js";
import { CLASSIFICATIONS, drawBadge } from "../classifications.js";
import { button, byId, html, newButton, setText } from "../dom.js";
import { counted, titled } from "../notation.js";
import { openPuzzle } from "../puzzles/puzzle.js";
import { playerOf } from "../record/record.js";
import { state, watch } from "../state.js";
import { saveReview } from "../study/review.js";
/** @import { Classification, Color, Review } from "../types.js" */

/** @type {Color[]} */
const SIDES = ["white", "black"];

export function startSummary() {
  const solve = button("solve", () => openPuzzle(puzzleIds()[0], puzzleIds()));
  button("download", saveReview);
  watch(
    () => [state.review],
    () => {
      const { review } = state;
      if (!review) return;
      setText(byId("story"), review.text);
      for (const color of SIDES) setText(byId(`${color}-name`), playerOf(state.record, color).name);
      byId("figures").replaceChildren(...figures(review), ...counts(review));
      solve.hidden = puzzleIds().length === 0;
      setText(solve, `Solve ${counted(puzzleIds().length, "puzzle")}`);
    },
  );
}

/** @returns {string[]} What was missed in the game, by the player alone if the other side was the computer. */
function puzzleIds() {
  const { opponent, isOriginal } = state.record;
  const missed = state.review?.puzzles.filter(
    ({ found, turn }) => !found && (isOriginal || turn !== opponent?.computer),
  );
  return missed?.map(({ id }) => id) ?? [];
}

/**
 * @param {(Node | string)[]} heading
 * @param {(color: Color) => Node | string} cell
 * @returns {HTMLElement}
 */
const row = (heading, cell) =>
  html(
    "tr",
    {},
    html("th", { scope: "row" }, ...heading),
    ...SIDES.map((color) => html("td", {}, cell(color))),
  );

/**
 * @param {Review} review
 * @returns {HTMLElement[]}
 */
function figures(review) {
  const accuracies = row(["Accuracy"], (color) => {
    const { accuracy } = review[color];
    return html("b", { class: `score for-${color}` }, accuracy === null ? "–" : `${Math.round(accuracy)}%`);
  });
  const ratings = row(["Played like"], (color) => {
    const { rating } = review[color];
    if (!rating) return "–";
    const rounded = 50 * Math.round(rating.estimate / 50);
    return html(
      "b",
      { title: `Probably ${rating.low} to ${rating.high}, as a Lichess rapid rating` },
      `${rounded}`,
    );
  });
  return review.white.rating || review.black.rating ? [accuracies, ratings] : [accuracies];
}

/**
 * @param {Review} review
 * @returns {HTMLElement[]} A row for each classification that the game has.
 */
function counts(review) {
  const present = CLASSIFICATIONS.filter((kind) =>
    SIDES.some((color) => review[color].classifications[kind]),
  );
  return present.map((kind) => {
    const badge = Object.assign(drawBadge(kind), { ariaHidden: "true" });
    return row([badge, titled(kind)], (color) => {
      const count = review[color].classifications[kind];
      const attributes = { class: kind, "aria-label": `${titled(color)}, ${kind}: ${count}` };
      return count ? newButton(attributes, () => goToFirst(review, color, kind), `${count}`) : "0";
    });
  });
}

/**
 * @param {Review} review
 * @param {Color} color
 * @param {Classification} kind
 */
function goToFirst({ plies }, color, kind) {
  goToGame(1 + plies.findIndex((ply) => ply.color === color && ply.classification === kind));
}
