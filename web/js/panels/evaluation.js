// The bar beside the board, which fills with White's chance of winning.

import { byId } from "../dom.js";
import { scoreText } from "../notation.js";
import { verdict } from "../shown.js";
import { state, subscribe } from "../state.js";

export function startEvaluationBar() {
  const bar = byId("evaluation");
  subscribe(() => {
    const isAtStartOfReview = state.mode === "review" && state.ply === 0;
    const known =
      verdict() ?? state.analysis ?? (isAtStartOfReview ? { win_percent: 50, score: null } : null);
    bar.hidden = state.mode === "play";
    bar.dataset.near = state.orientation;
    // Between two searches the bar stays where it was.
    if (!known) return;
    bar.style.setProperty("--white", `${known.win_percent}%`);
    bar.setAttribute("aria-valuenow", String(Math.round(known.win_percent)));
    bar.dataset.ahead = known.win_percent >= 50 ? "white" : "black";
    bar.dataset.score = known.score ? scoreText(known.score).replace(/[+−]|(?<=\d\d)\.\d/g, "") : "";
  });
}
