// The engine's best lines as a longer search finds them, for those who open it.

import { byId, html, newButton, setEnabled, setText, typed } from "../dom.js";
import { makeMove } from "../moving.js";
import { numbered, plyOf } from "../notation.js";
import { updateSettings } from "../saved.js";
import { fen } from "../shown.js";
import { state, watch } from "../state.js";
import { scoreChip } from "./candidates.js";

export function startEngineLines() {
  const details = typed("engine", HTMLDetailsElement);
  details.addEventListener("toggle", () => {
    if (details.open !== state.settings.showsEngine) updateSettings({ showsEngine: details.open });
  });
  // The rows are kept, so that one stays focused, or pressed, while the search rewrites it.
  const rows = [0, 1, 2].map((index) => {
    const [score, moves] = [html("span"), html("span", { class: "line" })];
    const follow = () => {
      const move = state.search?.lines[index]?.uci[0];
      if (move) makeMove(move);
    };
    return { row: newButton({}, follow, score, moves), score, moves };
  });
  byId("lines").append(...rows.map(({ row }) => row));

  watch(
    () => [state.search, state.settings.showsEngine],
    () => {
      const { search, settings } = state;
      details.open = settings.showsEngine;
      setText(
        byId("search"),
        search?.lines.length ? `Depth ${search.depth}${"move" in search ? "" : "…"}` : "",
      );
      rows.forEach(({ row, score, moves }, index) => {
        const line = search?.lines[index];
        setEnabled(row, Boolean(line));
        score.replaceChildren(...(line ? [scoreChip(line.score)] : []));
        setText(moves, line ? numbered(line.san, plyOf(fen())) : "–");
      });
    },
  );
}
