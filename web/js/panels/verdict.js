// The review's word on the move shown: how good it was and why, and the ways into the lessons of a bad one.

import { goToGame } from "../browsing.js";
import { drawBadge, isBad, lineOf, phraseOf } from "../classifications.js";
import { button, byId, html, setText } from "../dom.js";
import { moveText } from "../notation.js";
import { sharedPlies, verdict } from "../shown.js";
import { state, watch } from "../state.js";
import { retry, showLine } from "../study/lessons.js";
import { scoreChip } from "./candidates.js";
/** @import { Classification, Evaluation, ReviewedPly } from "../types.js" */

export function startVerdict() {
  const again = button("retry", () => retry(state.ply));
  const punishment = button("show-refutation", () => showLine("refutation", state.ply));
  const better = button("show-better", () => showLine("better", state.ply));
  const back = button("leave-side-line", () => goToGame());

  watch(
    () => [verdict(), state.lesson, state.search, state.ply, state.variation],
    () => {
      const ply = verdict();
      const { classification, explanation } = ply ?? {};
      const isInSideLine = state.ply > sharedPlies();
      byId("verdict").hidden = Boolean(state.lesson);
      byId("verdict").className = `card ${classification ?? ""}`;
      const title = isInSideLine ? "A side line" : verdictInWords(ply);
      drawTitle(byId("verdict-title"), title, classification, ply ?? state.search);
      setText(byId("verdict-text"), ply ? reason(ply) : "");
      again.hidden = !isBad(classification);
      punishment.hidden = !lineOf(explanation, "refutation");
      better.hidden = !lineOf(explanation, "better");
      back.hidden = !isInSideLine;
    },
  );
}

/**
 * @param {HTMLElement} heading A card's.
 * @param {string} words
 * @param {Classification | null | undefined} classification
 * @param {Evaluation | null} evaluation Of the position on the board.
 */
export function drawTitle(heading, words, classification, evaluation) {
  const badge = classification ? [Object.assign(drawBadge(classification), { ariaHidden: "true" })] : [];
  heading.replaceChildren(
    ...badge,
    html("span", {}, words),
    ...(evaluation?.score ? [scoreChip(evaluation.score)] : []),
  );
}

/**
 * @param {ReviewedPly | undefined} ply
 * @returns {string} As in `3… Nf6 is a blunder`.
 */
export function verdictInWords(ply) {
  if (!ply) return "The starting position";
  return moveText(ply.move) + (ply.classification ? ` is ${phraseOf(ply.classification)}` : "");
}

/**
 * @param {ReviewedPly} ply
 * @returns {string}
 */
function reason({ move, explanation, best_move: best, classification, time_trouble }) {
  const isSecondBest = best && best.uci !== move.uci && /^(good|excellent)$/.test(classification ?? "");
  const why = explanation?.text ?? (isSecondBest ? `The engine prefers ${best.san}.` : "");
  return isBad(classification) && time_trouble ? `${why} The clock was nearly out.` : why;
}
