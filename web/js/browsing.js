// Looking through a game, and trying other moves without changing it.

import { call } from "./api.js";
import { isAtEnd, line, parameters, sharedPlies } from "./shown.js";
import { state, update, watch } from "./state.js";
import { Lane, pause } from "./tasks.js";
/** @import { Mode } from "./state.js" */
/** @import { Move, Turn } from "./types.js" */

/** Positions that are only passed through, with a key held down, cost no request. */
export const SETTLE_MS = 80;

const visits = new Lane();
const explorations = new Lane();

export function startBrowsing() {
  // Earlier positions are drawn from the history at once; their checks and legal moves follow.
  watch(
    () => [line(), state.ply, state.mode],
    () => visits.run(visit),
  );
  // The game moved on, or was replaced, under a move that was being tried.
  watch(() => [state.game], stopExploring);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function visit(signal) {
  update({ visited: null, promotions: [] });
  // Analysis may play on after a resignation, so it asks about the last position without the ending.
  if (isAtEnd() && (state.mode === "play" || !line().status.over)) return;
  await pause(SETTLE_MS, signal);
  update({ visited: await call("play", parameters(), signal) });
}

function stopExploring() {
  explorations.cancel();
  if (state.mode !== "play") update({ preview: null });
}

/** @param {number} ply */
export function goTo(ply) {
  const within = Math.max(0, Math.min(ply, line().history.length));
  if (within === state.ply) return;
  stopExploring();
  update({ ply: within, visited: null });
}

/** @param {Mode} mode */
export function setMode(mode) {
  if (mode === state.mode) return;
  leaveVariation();
  update({ mode, hint: null, ply: mode === "play" ? state.game.history.length : state.ply });
}

export function leaveVariation() {
  stopExploring();
  if (state.variation) update({ variation: null, visited: null, ply: Math.min(state.ply, sharedPlies()) });
}

/**
 * Shows in analysis the line that a request to `/v1/play` makes.
 * @param {object} request
 * @param {Move | null} preview
 * @param {number} [ply] Where in the line to stand; by default, at its end.
 */
export function explore(request, preview, ply) {
  explorations.run(async (signal) => {
    update({ mode: "analysis", preview, notice: null, promotions: [] });
    try {
      /** @type {Turn} */
      const turn = await call("play", request, signal);
      // Retracing the game or the variation keeps the rest of it.
      const retraced = [state.game, line()].find((known) => startsWith(known, turn)) ?? turn;
      const variation = retraced === state.game ? null : retraced;
      update({ variation, ply: ply ?? turn.history.length, visited: null });
    } finally {
      if (!signal.aborted) update({ preview: null });
    }
  });
}

/**
 * @param {Turn} whole
 * @param {Turn} part
 * @returns {boolean}
 */
const startsWith = (whole, part) => part.history.every(({ uci }, index) => uci === whole.history[index]?.uci);
