// The engine's best moves and people's likeliest. Each can be played, or asked "why not this?".

import { arrow, lineSpotlight } from "../board/annotations.js";
import { drawBadge, lineOf } from "../classifications.js";
import { byId, html, reveal, setText } from "../dom.js";
import { makeMove } from "../moving.js";
import { leaderOf, scoreText } from "../notation.js";
import { rating } from "../shown.js";
import { pointer } from "./pointing.js";
/** @import { Explanation, Score } from "../types.js" */

/** @param {Explanation[]} candidates The best first. */
export function drawCandidates(candidates) {
  byId("choices").hidden = candidates.length === 0;
  setText(byId("played-by"), `Played at ${rating()}`);
  byId("candidates").replaceChildren(...candidates.map(row));
}

/**
 * @param {Score | null | undefined} score
 * @returns {HTMLElement} In the colour of the side that it favours.
 */
export const scoreChip = (score) =>
  html(
    "b",
    { class: `score for-${leaderOf(score ?? {})}` },
    score ? scoreText(score).replace("mate in ", "M") : "End",
  );

/**
 * @param {Explanation} candidate
 * @param {number} index
 * @returns {HTMLElement}
 */
function row(candidate, index) {
  const { uci, san, score, classification, probability = 0, text } = candidate;
  const own = arrow(uci[0], "suggested");
  const move = pointer({ arrows: [own] }, drawBadge(classification), san[0]);
  move.className = "move";
  move.addEventListener("click", () => makeMove(uci[0]));

  const bar = html(
    "span",
    { class: "share" },
    probability < 0.005 ? "<1%" : `${Math.round(100 * probability)}%`,
  );
  bar.style.setProperty("--share", `${100 * probability}%`);

  const refutation = lineOf(candidate, "refutation");
  const answer = refutation ? lineSpotlight(refutation, "refutation", 1) : null;
  const spotlight = answer
    ? { ...answer, arrows: [own, ...(answer.arrows ?? [])] }
    : lineSpotlight(candidate, "suggested");
  const why = pointer(spotlight, index === 0 ? "Why?" : "Why not?");
  const reason = html("p", { hidden: "" }, text);
  Object.assign(why, {
    className: "small plain",
    ariaExpanded: "false",
    ariaLabel: `${index ? "Why not" : "Why"} ${san[0]}?`,
  });
  why.addEventListener("click", () => {
    reason.hidden = !reason.hidden;
    why.ariaExpanded = String(!reason.hidden);
    if (!reason.hidden) reveal(reason);
  });
  return html("li", {}, move, scoreChip(score), bar, why, reason);
}
