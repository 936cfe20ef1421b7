// White's chance of winning after each move. Clicking or dragging along it goes to that move.

import { goToGame } from "../browsing.js";
import { isBad, isPraised } from "../classifications.js";
import { byId, svg, typed } from "../dom.js";
import { sharedPlies, verdict } from "../shown.js";
import { state, subscribe, watch } from "../state.js";
import { verdictInWords } from "./verdict.js";

const graph = byId("graph");

export function startGraph() {
  watch(() => [state.review], draw);
  subscribe(() => {
    const plies = state.review?.plies.length ?? 1;
    const ply = state.lesson?.ply ?? Math.min(state.ply, sharedPlies());
    graph.style.setProperty("--cursor", `${(100 * ply) / plies}%`);
    graph.setAttribute("aria-valuemax", String(plies));
    graph.setAttribute("aria-valuenow", String(ply));
    graph.setAttribute("aria-valuetext", verdictInWords(verdict()));
  });
  graph.addEventListener("pointerdown", (event) => {
    graph.setPointerCapture(event.pointerId);
    goToPointer(event);
  });
  graph.addEventListener(
    "pointermove",
    (event) => graph.hasPointerCapture(event.pointerId) && goToPointer(event),
  );
}

/** @param {PointerEvent} event */
function goToPointer({ clientX }) {
  const { left, width } = graph.getBoundingClientRect();
  const along = Math.max(0, Math.min((clientX - left) / width, 1));
  goToGame(Math.round(along * state.game.history.length));
}

function draw() {
  const plies = state.review?.plies ?? [];
  const points = plies.map(({ win_percent, classification }, index) => ({
    x: (100 * (index + 1)) / plies.length,
    y: 100 - win_percent,
    mark: isBad(classification) || isPraised(classification) ? classification : null,
  }));
  const outline = `0,100 0,${points[0]?.y ?? 50} ${points.map(({ x, y }) => `${x},${y}`).join(" ")} 100,100`;
  // The area is stretched to fit, and the dots, which must stay round, are placed by percentages.
  const area = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: outline }),
  );
  const dots = points.flatMap(({ x, y, mark }) =>
    mark
      ? [svg("circle", { class: mark, cx: `${x}%`, cy: `${y}%`, r: mark === "inaccuracy" ? 2.5 : 4 })]
      : [],
  );
  const level = svg("line", { x1: 0, x2: "100%", y1: "50%", y2: "50%" });
  typed("plot", SVGElement).replaceChildren(area, level, ...dots);
}
