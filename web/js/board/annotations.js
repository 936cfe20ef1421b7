// What to draw on the board besides the pieces: the reason for whatever the panel says.

import { isPraised, lineOf } from "../classifications.js";
import { opposite, squaresOf, turnOf } from "../notation.js";
import { isChance } from "../play/coach.js";
import { fen, isAtEnd, lastMove, lesson, puzzle, verdict } from "../shown.js";
import { state } from "../state.js";
/** @import { Classification, Color, Explanation, Line, Motif } from "../types.js" */

/** @typedef {"suggested" | "better" | "refutation" | "threat" | "reply"} Tone */
/** @typedef {{uci: string, tone: Tone, color: Color, isLater?: boolean}} Arrow */

/**
 * @typedef {object} Spotlight
 * @property {Arrow[]} [arrows]
 * @property {Motif[]} [motifs]
 * @property {string[]} [lit] Squares.
 * @property {Tone} [tone] Of those.
 * @property {Classification} [badge] On the last move.
 */

/** More arrows than these are a tangle. */
const MOST_PLIES = 3;

/** @returns {Spotlight} */
export function annotations() {
  const { preview, refuted, spotlight, hints, mode } = state;
  if (preview) return refuted ? { ...punishment(refuted), badge: "mistake" } : {};
  if (spotlight) return spotlight;
  if (hints?.shown === 2) return { lit: [squaresOf(hints.uci)[0]], tone: "suggested" };
  if (hints?.shown === 3) return { arrows: [arrow(hints.uci, "suggested")] };
  return { play: coaching, analysis, review, puzzles: solution }[mode]();
}

/**
 * @param {string} uci
 * @param {Tone} tone
 * @param {Color} [color]
 * @returns {Arrow}
 */
export const arrow = (uci, tone, color = turnOf(fen())) => ({ uci, tone, color });

/**
 * @param {Line} line
 * @param {number} ply
 * @returns {Motif[]} Those that the move makes. A capture's own arrow shows a hanging piece.
 */
const motifsAt = (line, ply) =>
  line.motifs.filter((motif) => motif.ply === ply && motif.name !== "hanging_piece");

/**
 * @param {Line} line
 * @param {Tone} tone Of its first mover's moves.
 * @param {number} [plies] By default, more than one only if it wins something.
 * @returns {Spotlight} Its first moves, and the squares that they are aimed at.
 */
export function lineSpotlight(line, tone, plies = line.material > 0 || line.mate ? MOST_PLIES : 1) {
  const [color, motifs] = [turnOf(line.fen), motifsAt(line, 1)];
  // A tactic's rings and rays already show what follows.
  if (motifs.length) return { arrows: [arrow(line.uci[0], tone, color)], motifs, tone };
  // A line that is cut after the other side's move would seem to end in that side's favour.
  const shown = line.uci.slice(0, line.uci.length < plies ? 1 : plies);
  const arrows = shown.map((uci, index) => ({
    ...(index % 2 ? arrow(uci, "reply", opposite(color)) : arrow(uci, tone, color)),
    isLater: index > 0,
  }));
  const targets = line.motifs.filter(({ ply }) => ply === 1).flatMap(({ squares }) => squares.slice(1));
  return { arrows, lit: targets, tone };
}

/**
 * @param {Explanation} explanation Of the last move.
 * @returns {Spotlight}
 */
function punishment(explanation) {
  const refutation = lineOf(explanation, "refutation");
  if (!refutation) return {};
  const { lit = [], ...rest } = lineSpotlight(refutation, "refutation");
  return { ...rest, lit: explanation.flaw ? [explanation.flaw.square, ...lit] : lit };
}

/**
 * @param {Explanation | null | undefined} explanation Of the last move.
 * @returns {Spotlight} Its punishment and the better move, or else the tactic that it makes.
 */
function reasons(explanation) {
  if (!explanation) return {};
  const badge = explanation.classification;
  if (isPraised(badge)) return { badge, motifs: motifsAt(explanation, 1) };
  const { arrows = [], ...rest } = punishment(explanation);
  const better = lineOf(explanation, "better");
  const instead = better ? [arrow(better.uci[0], "better", turnOf(better.fen))] : [];
  return { ...rest, arrows: [...instead, ...arrows], badge };
}

/** @returns {Spotlight} */
function coaching() {
  const { record, warning, comment, game } = state;
  if (!isAtEnd()) return {};
  if (record.pause?.advice) return reasons(record.pause.advice);
  if (warning?.threat && !isChance(warning)) return lineSpotlight(warning.threat, "threat", 1);
  return comment && turnOf(comment.fen) !== game.turn ? { badge: comment.classification } : {};
}

/** @returns {Spotlight} */
function analysis() {
  const { search, survey, tried } = state;
  const best = search?.lines[0]?.uci[0] ?? survey?.best?.uci[0];
  return { arrows: best ? [arrow(best, "suggested")] : [], badge: tried?.classification };
}

/** @returns {Spotlight} */
function review() {
  const taught = lesson();
  if (!taught) {
    const { explanation, classification } = verdict() ?? {};
    return { ...reasons(explanation), badge: classification ?? undefined };
  }
  const { kind, ply, start, answer, isSolved } = taught;
  if (kind === "retry") return isSolved && isAtEnd() ? { badge: answer?.classification } : {};
  const line = lineOf(state.review?.plies[ply - 1].explanation, kind);
  return line ? stepOf(line, state.ply - start, kind) : {};
}

/** @returns {Spotlight} */
function solution() {
  const { stage, task } = puzzle() ?? {};
  // Some puzzles have a second way to solve them.
  if (!task || stage === "open" || (state.ply && lastMove()?.uci !== task.solution.uci[state.ply - 1]))
    return {};
  return stage === "shown"
    ? stepOf(task.solution, state.ply, "better")
    : { motifs: motifsAt(task.solution, state.ply) };
}

/**
 * @param {Line} line
 * @param {number} played How many of its moves.
 * @param {Tone} tone
 * @returns {Spotlight} The tactic that it has just made, or else its next move.
 */
function stepOf(line, played, tone) {
  const [motifs, next] = [motifsAt(line, played), line.uci[played]];
  return motifs.length || !next ? { motifs } : { arrows: [arrow(next, played % 2 ? "reply" : tone)] };
}
