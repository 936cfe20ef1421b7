// One answer of /v1/play: asking for it, keeping it and showing it.

import { call } from "../api.js";
import { playedOn } from "../record/record.js";
import { updateRecord } from "../saved.js";
import { state, update } from "../state.js";
import { clockAfter } from "./clock.js";
/** @import { Pause } from "../record/record.js" */
/** @import { State } from "../state.js" */
/** @import { Turn } from "../types.js" */

const OPPONENT_PARAMETERS = ["elo", "level", "computer", "seed", "manners"];

/**
 * The opponent is sent only when a reply is wanted, so that the player's own move comes back at once.
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Turn>} With no opponent in its `next`.
 */
export async function requestTurn(request, signal) {
  /** @type {Turn} */
  const turn = await call("play", { ...request, premoves: true }, signal);
  const next = Object.entries(turn.next).filter(([name]) => !OPPONENT_PARAMETERS.includes(name));
  return { ...turn, next: Object.fromEntries(next) };
}

/**
 * @param {object} one
 * @param {object} other
 * @returns {boolean}
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Stores a turn that has changed the game, with the clock stopped, and shows it.
 * @param {Turn} turn
 * @param {Pause | null} pause
 * @param {Partial<State>} [changes]
 */
export function accept(turn, pause, changes) {
  if (isSame(turn.next, state.record.next)) return;
  updateRecord({ ...playedOn(state.record, turn), clock: clockAfter(turn), pause });
  show(turn, changes);
}

/**
 * @param {Turn} game
 * @param {Partial<State>} [changes]
 */
export function show(game, changes) {
  const outdated = { variation: null, lesson: null, comment: null, warning: null };
  update({ game, ...outdated, thinkMs: 0, isResigning: false, isSummary: true });
  // A puzzle keeps the board.
  if ((changes?.mode ?? state.mode) !== "puzzles") update({ ply: game.history.length, visited: null });
  update({ ...changes });
}
