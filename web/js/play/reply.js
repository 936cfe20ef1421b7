// The computer's move: a second request to /v1/play, this time with the opponent and the clocks.

import { timeSpent } from "../record/clock.js";
import { state, update } from "../state.js";
import { Lane, pause } from "../tasks.js";
import { clockParameters, runClock } from "./clock.js";
import { isWorthWarning } from "./coach.js";
import { accept, requestTurn } from "./turn.js";

/** A reply that came sooner would land while the player's own piece is still moving. */
const SHORTEST_REPLY_MS = 350;

export const replies = new Lane("reply");

/** @returns {boolean} */
export const isReplyOwed = () =>
  !state.game.status.over && !state.record.pause && state.game.turn === state.record.opponent?.computer;

export function askForReply() {
  if (!isReplyOwed()) return;
  replies.run(async (signal) => {
    const { game, record, settings } = state;
    const request = { ...game.next, ...record.opponent, ...clockParameters(), explain: settings.coach };
    const [turn] = await Promise.all([requestTurn(request, signal), pause(SHORTEST_REPLY_MS, signal)]);
    if (record.clock?.since) await think(turn.think_ms ?? 0, signal);

    const { comment, mode, ply, variation, visited, lesson } = state;
    const { reply_explanation: explanation } = turn;
    const warning = explanation && isWorthWarning(explanation) ? explanation : null;
    // Someone who is looking through the moves, or trying others, is left where they are.
    const isElsewhere = mode !== "puzzles" && (variation || ply < game.history.length);
    accept(turn, null, { comment, warning, ...(isElsewhere ? { variation, ply, visited, lesson } : {}) });
    runClock();
  });
}

/**
 * Runs the computer's clock for the rest of its time. The player's must not start on a move that they
 * cannot have seen, so in a hidden tab the move then waits.
 * @param {number} thinkMs
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function think(thinkMs, signal) {
  const { clock } = state.record;
  update({ thinkMs });
  await pause(thinkMs - (clock ? timeSpent(clock, Date.now()) : 0), signal);
  if (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
  signal.throwIfAborted();
}
