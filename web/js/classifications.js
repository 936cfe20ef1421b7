// The words for how good a move is, and the badge of each. The server's pictures have the same badges.

import { svg } from "./dom.js";
/** @import { Classification, Explanation, Line } from "./types.js" */

const EXCLAMATION = "m0-9v11m0 6.5v.5";
const QUESTION = "m-4-5q.5-4.5 4-4.5t4 4q0 2.5-2 4t-2 4m0 6v.5";
const STAR = "m0-9 2.6 5.8 6.3.6-4.7 4.2 1.4 6.2-5.6-3.2-5.6 3.2 1.4-6.2-4.7-4.2 6.3-.6z";
const BOOK = "m0-5q-4-3-9-2v13q5-1 9 2 4-3 9-2v-13q-5-1-9 2v13";

/** @type {Record<Classification, {phrase: string, fill: string, strokes: string[]}>} The best first. */
const BADGES = {
  brilliant: { phrase: "brilliant", fill: "#0e8f8c", strokes: [EXCLAMATION, EXCLAMATION] },
  great: { phrase: "a great move", fill: "#2f6fc4", strokes: [EXCLAMATION] },
  best: { phrase: "the best move", fill: "#2e8537", strokes: [STAR] },
  excellent: { phrase: "excellent", fill: "#2e8537", strokes: ["m-8 0 8-7 8 7m-16 8 8-7 8 7"] },
  good: { phrase: "a good move", fill: "#5b7f52", strokes: ["m-8 1 5 6 11-13"] },
  book: { phrase: "a book move", fill: "#8a6a48", strokes: [BOOK] },
  forced: { phrase: "forced", fill: "#66727c", strokes: ["m-8 0h16m-6-6 6 6-6 6"] },
  inaccuracy: { phrase: "an inaccuracy", fill: "#b08300", strokes: [QUESTION, EXCLAMATION] },
  mistake: { phrase: "a mistake", fill: "#d4660f", strokes: [QUESTION] },
  miss: { phrase: "a missed chance", fill: "#c9406e", strokes: ["m-6-6 12 12m0-12-12 12"] },
  blunder: { phrase: "a blunder", fill: "#c82222", strokes: [QUESTION, QUESTION] },
};

export const CLASSIFICATIONS = /** @type {Classification[]} */ (Object.keys(BADGES));

/**
 * @param {Classification} classification
 * @returns {string} What follows "is", as in `a mistake`.
 */
export const phraseOf = (classification) => BADGES[classification].phrase;

/**
 * @param {Classification | null} [classification]
 * @returns {boolean}
 */
export const isBad = (classification) => /^(inaccuracy|mistake|miss|blunder)$/.test(classification ?? "");

/**
 * @param {Classification | null} [classification]
 * @returns {boolean}
 */
export const isPraised = (classification) => classification === "great" || classification === "brilliant";

/**
 * One of a bad move's lines, if it is worth showing. A missed chance has an answer too, which punishes nothing.
 * @param {Explanation | null | undefined} explanation
 * @param {"refutation" | "better"} kind
 * @returns {Line | null}
 */
export function lineOf(explanation, kind) {
  const line = explanation?.[kind];
  const isHarmless = kind === "refutation" && explanation?.cause?.startsWith("misses_");
  return line?.uci.length && !isHarmless ? line : null;
}

/**
 * @param {Classification} classification
 * @returns {SVGElement}
 */
export function drawBadge(classification) {
  const { fill, strokes } = BADGES[classification];
  const paths = strokes.map((stroke, index) =>
    svg("path", { d: `M${14 * index - 7 * (strokes.length - 1)} 0${stroke}` }),
  );
  const attributes = { class: "badge", viewBox: "-20 -20 40 40", role: "img", "aria-label": classification };
  return svg("svg", attributes, svg("circle", { r: 19, fill }), ...paths);
}
