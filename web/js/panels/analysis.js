// The engine's best lines, as it finds them.

import { leaveVariation } from "../browsing.js";
import { button, byId, html, setText } from "../dom.js";
import { makeMove } from "../moving.js";
import { numbered, plyOf, scoreText } from "../notation.js";
import { fen, position } from "../shown.js";
import { state, subscribe } from "../state.js";

export function startAnalysisPanel() {
  const back = button("leave-variation", leaveVariation);
  // The rows are kept, so that one stays focused, or pressed, while the search rewrites it.
  const rows = [0, 1, 2].map((index) => {
    const [score, moves] = [html("b", { class: "score" }), html("span")];
    const row = html("button", { type: "button" }, score, moves);
    row.addEventListener("click", () => {
      const move = state.analysis?.lines[index]?.uci[0];
      if (move) makeMove(move);
    });
    return { row, score, moves };
  });
  byId("lines").append(...rows.map(({ row }) => row));

  subscribe(() => {
    back.hidden = !state.variation;
    setText(byId("search"), summary());
    rows.forEach(({ row, score, moves }, index) => {
      const line = state.analysis?.lines[index];
      row.disabled = !line;
      score.classList.toggle("for-black", (line?.score.mate ?? line?.score.cp ?? 0) < 0);
      setText(score, line ? scoreText(line.score) : "");
      setText(moves, line ? numbered(line.san, plyOf(fen())) : "");
    });
  });
}

/** @returns {string} */
function summary() {
  const { analysis } = state;
  if (!analysis) return "Thinking…";
  if (!analysis.lines.length) return position()?.status.text ?? "";
  return `Depth ${analysis.depth}${"move" in analysis ? "" : ", thinking…"}`;
}
