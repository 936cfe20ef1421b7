// The review in words: its progress, each player's figures, and the verdict on the move shown.

import { explore, goTo } from "../browsing.js";
import { button, byId, html, setText, typed } from "../dom.js";
import { GLYPHS, numbered, opposite, plyOf, scoreText, turnOf } from "../notation.js";
import { downloadAnnotated } from "../review.js";
import { parameters, verdict } from "../shown.js";
import { state, subscribe, watch } from "../state.js";
import { playerName } from "./players.js";
/** @import { Color, Judgement, Review, ReviewedPly } from "../types.js" */

/** @type {[Judgement, "inaccuracies" | "mistakes" | "blunders"][]} */
const FAULTS = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

export function startReportPanel() {
  const bar = typed("progress-bar", HTMLProgressElement);
  const tryBetter = button("try-better", exploreBetterLine);
  button("download", downloadAnnotated);

  subscribe(() => {
    const { game, progress, review } = state;
    byId("nothing-to-review").hidden = game.history.length > 0;
    byId("progress").hidden = !progress;
    byId("report").hidden = !review;
    if (progress) Object.assign(bar, { max: progress.total, value: progress.done });
    tryBetter.hidden = !verdict()?.best;
    byId("verdict").className = verdict()?.judgement ?? "";
    setText(byId("verdict-text"), verdictInWords(verdict()));
  });
  watch(
    () => [state.review],
    () => {
      const { review } = state;
      byId("figures").replaceChildren(
        ...(review ? [figures(review, "white"), figures(review, "black")] : []),
      );
    },
  );
}

/**
 * @param {Review} review
 * @param {Color} color
 * @returns {HTMLElement}
 */
function figures(review, color) {
  const player = review[color];
  const counts = FAULTS.map(([judgement, plural]) => {
    const label = `${player[plural]} ${player[plural] === 1 ? judgement : plural}`;
    const count = html(
      "button",
      { type: "button", class: judgement, "aria-label": label },
      `${player[plural]}`,
    );
    count.disabled = player[plural] === 0;
    count.addEventListener("click", () => goToNext(review, color, judgement));
    return html("td", {}, count);
  });
  return html(
    "tr",
    {},
    html("th", { scope: "row", class: color }, playerName(color)[0]),
    html(
      "td",
      { class: "accuracy" },
      typeof player.accuracy === "number" ? `${Math.round(player.accuracy)}%` : "–",
    ),
    html("td", {}, `${player.acpl ?? "–"}`),
    ...counts,
  );
}

/**
 * @param {Review} review
 * @param {Color} color
 * @param {Judgement} judgement
 */
function goToNext(review, color, judgement) {
  const plies = review.plies.flatMap((ply, index) =>
    ply.judgement === judgement && turnOf(ply.move.fen) === opposite(color) ? [index + 1] : [],
  );
  goTo(plies.find((ply) => ply > state.ply) ?? plies[0]);
}

/**
 * @param {ReviewedPly | undefined} ply
 * @returns {string}
 */
export function verdictInWords(ply) {
  if (!ply) return "Step through the moves, or click the graph.";
  const { move, score, judgement, best } = ply;
  const played = numbered([move.san + (judgement ? GLYPHS[judgement] : "")], plyOf(move.fen) - 1);
  if (!score && !best) return `${played} ends the game.`;
  const scored = score ? `${played} (${scoreText(score)})` : played;
  if (!best) return scored;
  const article = judgement === "inaccuracy" ? "an" : "a";
  return `${scored} is ${article} ${judgement}. Better was ${best.san[0]} (${scoreText(best.score)}).`;
}

function exploreBetterLine() {
  const before = parameters(state.ply - 1);
  const moves = [...(before.moves ?? []), ...(verdict()?.best?.uci ?? [])];
  explore({ ...before, moves }, null, state.ply);
}
