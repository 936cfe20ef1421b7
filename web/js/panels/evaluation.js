// The bar beside the board, which fills with White's chance of winning.

import { byId } from "../dom.js";
import { scoreText } from "../notation.js";
import { sharedPlies } from "../shown.js";
import { state, subscribe } from "../state.js";
/** @import { Evaluation } from "../types.js" */

export function startEvaluationBar() {
  const bar = byId("evaluation");
  subscribe(() => {
    const known = state.search ?? state.survey ?? (state.mode === "review" ? reviewed() : null);
    bar.hidden = state.mode === "play" || state.mode === "puzzles";
    bar.dataset.near = state.orientation;
    // Between two searches the bar stays where it was.
    if (!known) return;
    bar.style.setProperty("--white", `${known.win_percent}%`);
    bar.setAttribute("aria-valuenow", String(Math.round(known.win_percent)));
    bar.dataset.ahead = known.win_percent >= 50 ? "white" : "black";
    const score = known.score ? scoreText(known.score) : "";
    bar.title = score;
    // The bar has room for three characters, and its colours give the sign.
    bar.dataset.score = score.replace("mate in ", "M").replace(/[+−]|(?<=\d\d)\.\d/g, "");
  });
}

/** @returns {Evaluation | undefined} Unless the position is off the game, where a search gives its own. */
function reviewed() {
  if (state.ply > sharedPlies()) return undefined;
  return state.ply === 0 ? { win_percent: 50 } : state.review?.plies[state.ply - 1];
}
