// What the coach makes of a move, from /v1/explain, and when it speaks. Mostly it has nothing to say.

import { call } from "../api.js";
import { isBad, isPraised } from "../classifications.js";
import { parameters, rating } from "../shown.js";
/** @import { Explanation, Survey, Turn } from "../types.js" */

/** Counted in positions and not in time, so that a busy server gives the same verdict. */
export const EFFORT = { nodes: 80_000, fresh: true };

/** The ratings from which a player is stopped for a pawn or a positional mistake, and told of an inaccuracy. */
const CASUAL = 1200;
const STRONG = 1800;
/** A player is expected to see a mate one move longer for each this many points. */
const POINTS_A_MATING_MOVE = 400;

/**
 * @param {Turn} turn
 * @param {AbortSignal} signal
 * @returns {Promise<Explanation>} Of its last move.
 */
export async function consult(turn, signal) {
  const { history } = turn;
  const move = history.at(-1)?.uci;
  /** @type {Survey} */
  const { played } = await call(
    "explain",
    { ...parameters(history.length - 1, turn), move, elo: rating(), ...EFFORT },
    signal,
  );
  return played;
}

/**
 * @param {Explanation} explanation Of the player's move.
 * @returns {boolean} Whether to hold the game up for it. A piece or a mate given away is, at any score.
 */
export function isWorthPause({ classification, cause, material, better }) {
  if (cause === "allows_mate" || cause === "allows_draw") return true;
  if (cause === "misses_mate" && (better?.mate ?? 1) <= Math.max(1, rating() / POINTS_A_MATING_MOVE))
    return true;
  if (!isBad(classification) || classification === "inaccuracy") return false;
  const isCostly = (better?.material ?? 0) - material >= 2 || classification === "blunder";
  return rating() >= CASUAL || (cause !== "positional" && isCostly);
}

/**
 * @param {Explanation} explanation Of the player's move, which does not hold the game up.
 * @returns {boolean}
 */
export const isWorthComment = ({ classification, cause }) =>
  isPraised(classification) ||
  (isBad(classification) &&
    (rating() >= STRONG || (cause === "loses_material" && classification !== "inaccuracy")));

/**
 * @param {Explanation} explanation Of the computer's move.
 * @returns {boolean} Whether it gives the player something to win. Its text then says so, and not what.
 */
export const isChance = ({ classification, cause }) =>
  classification !== "inaccuracy" && (cause === "loses_material" || cause === "allows_mate");

/**
 * @param {Explanation} explanation Of the computer's move.
 * @returns {boolean}
 */
export const isWorthWarning = (explanation) => Boolean(explanation.threat) || isChance(explanation);
