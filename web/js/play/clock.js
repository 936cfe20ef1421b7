// When the game's clock runs. The player pays for thinking, and never for the server or the coach.

import { afterMove, rewound, started, stopped, timeLeft, timeSpent } from "../record/clock.js";
import { Item } from "../record/storage.js";
import { updateRecord } from "../saved.js";
import { state } from "../state.js";
/** @import { Clock } from "../record/clock.js" */
/** @import { GameRecord } from "../record/record.js" */
/** @import { Color, Turn } from "../types.js" */

/** A page that is back within this time was reloaded, and its clock ran on. Any other was closed. */
const RELOAD_MS = 10_000;

/** @type {Item<{id: string, at: number}>} The game whose page last went away, and when. */
const departure = new Item("departure", "localStorage");

export function startClock() {
  addEventListener("pagehide", () => departure.write({ id: state.record.id, at: Date.now() }));
  // The browser may keep a page that was left, and show it again with no reload.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || !state.record.clock) return;
    updateRecord({ clock: clockOnReturn(state.record) });
    runClock();
  });
}

/**
 * @param {GameRecord} record
 * @returns {Clock | null} Stopped where the page was closed, if it was.
 */
export function clockOnReturn({ id, clock }) {
  const left = departure.read();
  const wasClosed = left?.id === id && Date.now() - left.at > RELOAD_MS;
  return clock?.since && wasClosed && left.at >= clock.since ? stopped(clock, left.at) : clock;
}

/** @param {number} [at] */
export function stopClock(at = Date.now()) {
  const { clock } = state.record;
  if (clock?.since) updateRecord({ clock: stopped(clock, at) });
}

/** Starts the clock, unless the game is over, waiting or out of sight. */
export function runClock() {
  const { record, game, mode } = state;
  if (!record.clock || record.clock.since || record.pause || game.status.over || mode === "puzzles") return;
  updateRecord({ clock: started(record.clock, Date.now()) });
}

/**
 * The computer is charged its `think_ms`, however long the server or a sleeping tab makes that.
 * @param {Clock} clock
 * @returns {number} On the coming move.
 */
function spent(clock) {
  const { game, record, thinkMs } = state;
  const isComputers = game.turn === record.opponent?.computer && !game.status.over;
  return Math.min(timeSpent(clock, Date.now()), isComputers ? thinkMs : Infinity);
}

/**
 * @param {Color} color
 * @returns {number} Infinite with no clock.
 */
export function remaining(color) {
  const { clock } = state.record;
  return clock ? timeLeft(clock, color, spent(clock)) : Infinity;
}

/** @returns {object} The clocks as `/v1/play` takes them, as they stood when the computer's turn began. */
export function clockParameters() {
  const { clock } = state.record;
  if (!clock) return {};
  const [wtime, btime] = [timeLeft(clock, "white", 0), timeLeft(clock, "black", 0)];
  return { wtime, btime, winc: clock.increment, binc: clock.increment };
}

/**
 * @param {Turn} turn The game after a move, an undo or an ending.
 * @returns {Clock | null} Stopped.
 */
export function clockAfter({ history, think_ms }) {
  const { clock } = state.record;
  if (!clock) return null;
  const time = think_ms ?? spent(clock);
  if (history.length > clock.left.length) return afterMove(clock, time);
  // To take back an ending gives that move's time back, or a fallen flag would fall again at once.
  if (history.length < clock.left.length || state.game.status.over) return rewound(clock, history.length);
  return { ...clock, spent: time, since: null };
}
