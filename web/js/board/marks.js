// Drawing over the pieces: arrows, the rings and rays of a tactic, and the last move's badge.

import { drawBadge } from "../classifications.js";
import { byId, svg, typed } from "../dom.js";
import { promotionOf, squaresOf } from "../notation.js";
import { lastMove } from "../shown.js";
import { annotations } from "./annotations.js";
import { placeOf, putAt } from "./geometry.js";
/** @import { Motif } from "../types.js" */
/** @import { Arrow } from "./annotations.js" */

/** The drawing's units are hundredths of a square. */
const SQUARE = 100;

export function drawMarks() {
  const { arrows = [], motifs = [], badge } = annotations();
  const tactics = motifs.filter(({ squares }) => squares.length > 0).map(drawMotif);
  typed("arrows", SVGElement).replaceChildren(...arrows.toReversed().map(drawArrow), ...tactics);

  const [holder, move] = [byId("badge"), lastMove()];
  holder.hidden = !badge || !move;
  if (!badge || !move) return;
  if (holder.className !== badge) holder.replaceChildren(drawBadge(badge));
  holder.className = badge;
  putAt(holder, placeOf(move.to));
}

/**
 * @param {Motif} motif
 * @returns {SVGElement} Rings, and rays from the piece to its targets.
 */
function drawMotif({ name, squares }) {
  const centres = squares.map(centreOf);
  const [[x1, y1], ...targets] = centres;
  const rays = targets.map(([x2, y2]) => svg("line", { x1, y1, x2, y2 }));
  const rings = centres.map(([cx, cy]) => svg("circle", { cx, cy, r: 45 }));
  return svg("g", { class: "motif", "data-motif": name }, ...rays, ...rings);
}

/**
 * @param {string} square
 * @returns {number[]}
 */
const centreOf = (square) => placeOf(square).map((place) => SQUARE * (place + 0.5));

/**
 * @param {Arrow} arrow
 * @returns {SVGElement} With the new piece at its head, if the move promotes.
 */
function drawArrow({ uci, tone, color, isLater }) {
  const [[x, y], [toX, toY]] = squaresOf(uci).map(centreOf);
  const neck = Math.hypot(toX - x, toY - y) - 40;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = isLater ? `M24-5H${neck}v-11l30 16-30 16V5H24z` : `M24-9H${neck}v-16l40 25-40 25V9H24z`;
  const arrow = svg("g", { class: tone, "data-move": uci });
  arrow.append(svg("path", { d, transform: `translate(${x} ${y}) rotate(${degrees})` }));
  const piece = promotionOf(uci);
  if (piece) {
    const transform = `translate(${toX - 32} ${toY - 34}) scale(0.64)`;
    arrow.append(
      svg("circle", { cx: toX, cy: toY, r: 40 }),
      svg("use", { href: `#${color}-${piece}`, transform }),
    );
  }
  return arrow;
}
