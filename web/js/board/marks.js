// What is drawn over the pieces: arrows for good moves, and a badge on a bad one.

import { byId, svg, typed } from "../dom.js";
import { GLYPHS } from "../notation.js";
import { verdict } from "../shown.js";
import { state } from "../state.js";
import { placeOf, putAt } from "./geometry.js";

export function drawMarks() {
  const { best, judgement, move } = verdict() ?? {};
  const suggested = state.hint?.uci ?? state.analysis?.lines[0]?.uci[0];
  const arrows = [suggested && arrow(suggested, "suggested"), best && arrow(best.uci[0], "better")];
  typed("arrows", SVGElement).replaceChildren(...(state.preview ? [] : arrows.filter((arrow) => !!arrow)));

  const badge = byId("badge");
  badge.hidden = !judgement;
  if (judgement && move) {
    badge.className = judgement;
    badge.textContent = GLYPHS[judgement];
    putAt(badge, placeOf(move.to));
  }
}

/**
 * @param {string} uci
 * @param {string} kind
 * @returns {SVGElement} In units of a hundredth of a square.
 */
function arrow(uci, kind) {
  const [[x, y], [toX, toY]] = [placeOf(uci.slice(0, 2)), placeOf(uci.slice(2, 4))];
  const neck = 100 * Math.hypot(toX - x, toY - y) - 40;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return svg("path", {
    class: kind,
    "data-move": uci,
    d: `M24-9H${neck}v-16l40 25-40 25V9H24z`,
    transform: `translate(${100 * x + 50} ${100 * y + 50}) rotate(${degrees})`,
  });
}
