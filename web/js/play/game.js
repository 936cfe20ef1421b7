// A game through /v1/play. Each request is the last answer's `next`, plus what the player just did.

import { Problem } from "../api.js";
import { opposite } from "../notation.js";
import { updateRecord } from "../saved.js";
import { state, update } from "../state.js";
import { enqueue } from "../tasks.js";
import { remaining, runClock, stopClock } from "./clock.js";
import { consult, isWorthComment, isWorthPause } from "./coach.js";
import { askForReply, replies } from "./reply.js";
import { accept, requestTurn } from "./turn.js";
/** @import { Task } from "../tasks.js" */
/** @import { Move, Turn } from "../types.js" */

const DECLARED_ENDINGS = [
  "timeout",
  "resignation",
  "forfeit",
  "agreement",
  "threefold_repetition",
  "fifty_moves",
];

/**
 * Queues something that the player did. Then, if the computer is to move, asks for its reply.
 * @param {string} doing
 * @param {Task} task
 */
export function act(doing, task) {
  enqueue(doing, async (signal) => {
    replies.cancel();
    stopClock();
    update({ notice: null, promotions: [], isResigning: false });
    try {
      await task(signal);
      runClock();
    } catch (error) {
      // The clock goes on after an illegal move, and waits for a server that is down.
      if (error instanceof Problem && !error.isTemporary) runClock();
      update({ premove: null });
      throw error;
    } finally {
      // After a failure too: the preview must go, and the reply that was cancelled is still owed.
      if (state.mode !== "puzzles") update({ preview: null });
      askForReply();
    }
  });
}

/**
 * @param {string} move In any notation.
 * @param {Move | null} preview The same move, if it is known to be legal.
 */
export function play(move, preview) {
  const { game, settings } = state;
  if (remaining(game.turn) === 0) return;
  act("Sending your move…", async (signal) => {
    update({ preview });
    const turn = await requestTurn({ ...state.game.next, move, auto_queen: settings.autoQueen }, signal);
    const explanation = settings.coach ? await consult(turn, signal) : null;
    const advice = explanation && !turn.status.over && isWorthPause(explanation) ? explanation : null;
    const comment = explanation && !advice && isWorthComment(explanation) ? explanation : null;
    const pause = advice || bringsClaim(turn) ? { advice } : null;
    accept(turn, pause, { comment, premove: pause ? null : state.premove });
  });
}

/**
 * @param {Turn} turn After the player's move.
 * @returns {boolean} Whether it allows a claim that the computer's reply could take away.
 */
function bringsClaim({ status }) {
  const isNew = (/** @type {string} */ claim) =>
    claim === "threefold_repetition" || !state.game.status.claims.includes(claim);
  return Boolean(state.record.opponent) && !status.over && status.claims.some(isNew);
}

/** Ends a pause, and lets the move stand. */
export function playOn() {
  updateRecord({ pause: null });
  runClock();
  askForReply();
}

/** @returns {boolean} */
const hasDeclaredEnding = () => DECLARED_ENDINGS.includes(state.game.status.state);

/** @returns {number} The plies back to the player's last turn. */
const pliesToUndo = () => (state.record.opponent?.computer === opposite(state.game.turn) ? 2 : 1);

/** @returns {boolean} */
export const canUndo = () => hasDeclaredEnding() || pliesToUndo() <= state.game.history.length;

/** Takes back a resignation, a fallen flag or a draw, or else the player's last move. */
export function undo() {
  act("Taking back…", async (signal) => {
    if (!canUndo()) return;
    const { game, record } = state;
    const { fen, rules, moves } = game.next;
    const isEnding = hasDeclaredEnding();
    const turn = await requestTurn({ fen, rules, moves, undo: isEnding ? undefined : pliesToUndo() }, signal);
    accept(turn, null, { premove: null });
    // The computer would only end the game again, so from now on it plays to the end.
    const wasComputers = isEnding && game.status.winner !== record.opponent?.computer;
    if (record.opponent && wasComputers && game.status.state !== "agreement")
      updateRecord({ opponent: { ...record.opponent, manners: false } });
  });
}
