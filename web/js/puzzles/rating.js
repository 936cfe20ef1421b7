// The solver's rating. Each puzzle is a game against that puzzle's rating, and counts once.

import { Item } from "../record/storage.js";
/** @import { Puzzle } from "../types.js" */

/** @typedef {{rating: number, count: number, seen: string[]}} Solver `seen` has the latest puzzles that counted. */

const FIRST_RATING = 1000;
const [LOWEST, HIGHEST] = [400, 2800];
/** The most that one puzzle moves the rating: much at first, while little is known, and then less. */
const [FIRST_STEP, LAST_STEP] = [160, 24];
const MOST_SEEN = 200;

/** @type {Item<Solver>} */
const stored = new Item("solver", "localStorage");
/** @type {Solver} Stands in where the browser stores nothing. */
let unstored = { rating: FIRST_RATING, count: 0, seen: [] };

/** @returns {Solver} */
export const solver = () => stored.read() ?? unstored;

/**
 * @param {Puzzle} puzzle
 * @param {number} score 1 for a clean solution, a half after a hint, and 0 for a failure.
 * @returns {number} How far the rating moved.
 */
export function rate(puzzle, score) {
  const { rating, count, seen } = solver();
  if (seen.includes(puzzle.id)) return 0;
  const expected = 1 / (1 + 10 ** ((puzzle.rating - rating) / 400));
  const step = Math.max(LAST_STEP, FIRST_STEP / (1 + count / 5));
  const next = Math.max(LOWEST, Math.min(rating + Math.round(step * (score - expected)), HIGHEST));
  unstored = { rating: next, count: count + 1, seen: [puzzle.id, ...seen].slice(0, MOST_SEEN) };
  stored.write(unstored);
  return next - rating;
}
