// The review's frame: its progress, and the way between the whole game and its key moments.

import { goToGame } from "../browsing.js";
import { button, byId, reveal, setText, typed } from "../dom.js";
import { state, subscribe, update } from "../state.js";
import { reviews } from "../study/review.js";

export function startReviewPanel() {
  const bar = typed("progress-bar", HTMLProgressElement);
  button("review-again", () => reviews.retry());
  const summary = button("show-summary", showSummary);
  // One button goes through them all, and stays under the finger.
  const next = button("next-moment", () => {
    const ply = nextMoment();
    if (ply) goToGame(ply);
    else showSummary();
    reveal(byId(ply ? "cards" : "story"));
  });

  subscribe(() => {
    const { game, lanes, progress, review, isSummary, mode } = state;
    byId("nothing-to-review").hidden = game.history.length > 0;
    byId("progress").hidden = lanes.review !== "busy" || Boolean(review);
    byId("review-failed").hidden = lanes.review !== "failed";
    byId("report").hidden = !review;
    if (progress) Object.assign(bar, { max: progress.total, value: progress.done });
    const isSearched = progress && progress.done >= progress.total;
    setText(byId("progress-text"), isSearched ? "Finding the reasons…" : "Reviewing the game…");
    if (isSearched) bar.removeAttribute("value");

    document.body.dataset.review = mode === "review" && review ? (isSummary ? "summary" : "move") : "";
    byId("story").hidden = byId("summary").hidden = !isSummary;
    byId("cards").hidden = summary.hidden = isSummary;
    setText(next, nextLabel());
  });
}

function showSummary() {
  goToGame(state.game.history.length);
  update({ isSummary: true });
}

/** @returns {number[]} In the order of the game. */
const moments = () => state.review?.key_moments.toSorted((one, other) => one - other) ?? [];

/** @returns {number | undefined} The ply to go to. A game with no key moment is gone through from its first move. */
function nextMoment() {
  if (state.isSummary) return moments()[0] ?? 1;
  return moments().find((ply) => ply > (state.lesson?.ply ?? state.ply));
}

/** @returns {string} */
function nextLabel() {
  const [all, ply] = [moments(), nextMoment()];
  if (state.isSummary) return all.length ? "Go through the key moments" : "Go through the moves";
  return ply ? `Next key moment (${all.indexOf(ply) + 1}/${all.length})` : "Finish";
}
