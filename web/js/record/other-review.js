// A game from Lichess may come with that site's own review, which would stand beside ours and contradict it.

import { indicesOf, without } from "./tree.js";
/** @import { TreeMove } from "../types.js" */

/** As in `(0.01 → 2.51) Blunder. Ne4 was best.` */
const VERDICT =
  /(?:\([^()]* → [^()]*\) )?(?:Inaccuracy|Mistake|Blunder|Checkmate is now unavoidable|Lost forced checkmate sequence|Not the best checkmate sequence)\. (\S+) was best\./;
/** `?`, `??` and `?!`. */
const BAD_NAGS = [2, 4, 6];

/**
 * @param {TreeMove[]} tree
 * @param {{uci: string}[]} game Its moves.
 * @returns {TreeMove[]} Without those verdicts, their marks and their lines. What a person wrote stays.
 */
export function withoutOtherReview(tree, game) {
  const played = indicesOf(tree, game);
  /** @type {number[]} */
  const lines = [];
  const cleaned = tree.map((move, index) => {
    const best = played.includes(index) && move.comments?.join(" ").match(VERDICT)?.[1];
    if (!best) return move;
    const line = tree.findIndex(({ parent, san }) => parent === move.parent && san === best);
    if (line >= 0 && line !== index && !hasNotes(tree, line)) lines.push(line);
    const comments = move.comments?.map((comment) => comment.replace(VERDICT, "").trim()).filter(Boolean);
    return { ...move, comments, nags: move.nags?.filter((nag) => !BAD_NAGS.includes(nag)) };
  });
  return without(cleaned, lines);
}

/**
 * @param {TreeMove[]} tree
 * @param {number} index
 * @returns {boolean} Whether someone has added a comment or a branch to the line from that move.
 */
function hasNotes(tree, index) {
  const next = [...tree.keys()].filter((other) => tree[other].parent === index);
  return Boolean(tree[index].comments?.length) || next.length > 1 || next.some((one) => hasNotes(tree, one));
}
