// A bad move of the review, on the board: its punishment, the better line, and another try at it.

import { call } from "../api.js";
import { refute, vary } from "../browsing.js";
import { isBad, lineOf } from "../classifications.js";
import { consult } from "../play/coach.js";
import { parameters } from "../shown.js";
import { state, update } from "../state.js";
/** @import { Explanation, Move, Turn } from "../types.js" */

/**
 * @typedef {object} Lesson
 * @property {"refutation" | "better" | "retry"} kind
 * @property {number} ply Of the game's move that it is about.
 * @property {number} start How many of the game's moves come before it.
 * @property {Explanation} [answer] Of the move that was last tried in a retry.
 * @property {boolean} [isSolved] Whether that was a good one.
 */

/**
 * Shows the game up to a lesson and then `moves`, standing after the first of them.
 * @param {Lesson} lesson
 * @param {string[]} moves
 */
function teach(lesson, moves) {
  const before = parameters(lesson.start, state.game);
  vary(null, async (signal) => {
    /** @type {Turn} */
    const variation = await call("play", { ...before, moves: [...before.moves, ...moves] }, signal);
    update({ lesson, variation, ply: lesson.start + Math.min(moves.length, 1), visited: null });
  });
}

/**
 * @param {"refutation" | "better"} kind
 * @param {number} ply Of a move that has an explanation.
 */
export function showLine(kind, ply) {
  const line = lineOf(state.review?.plies[ply - 1].explanation, kind);
  if (line) teach({ kind, ply, start: kind === "better" ? ply - 1 : ply }, line.uci);
}

/** @param {number} ply Of a bad move. */
export function retry(ply) {
  teach({ kind: "retry", ply, start: ply - 1 }, []);
}

/**
 * Any move that is not bad will do. The review's longer look outranks this one, on the two moves that it judged.
 * @param {string} move In any notation.
 * @param {Move | null} preview
 */
export function answerRetry(move, preview) {
  const { lesson, review } = state;
  const reviewed = lesson && review?.plies[lesson.ply - 1];
  if (!lesson || !reviewed) return;
  vary(preview, async (signal) => {
    /** @type {Turn} */
    const variation = await call("play", { ...parameters(), move }, signal);
    const played = variation.history[lesson.start];
    const { explanation } = reviewed;
    const better = explanation?.better?.uci[0] === played.uci ? explanation.better : null;
    const known = played.uci === reviewed.move.uci ? explanation : null;
    const found = known ?? (await consult(variation, signal));
    /** @type {Explanation} */
    const answer =
      better && isBad(found.classification) ? { ...found, ...better, classification: "best" } : found;
    const isSolved = !isBad(answer.classification);
    update({ lesson: { ...lesson, answer, isSolved } });
    if (isSolved) update({ variation, ply: lesson.ply, visited: null });
    else await refute(played, answer, signal);
  });
}
