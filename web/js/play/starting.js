// Putting a game on the board: a new one, a kept one, or what another tab has made of this one.

import { Problem } from "../api.js";
import { stopExploring } from "../browsing.js";
import { opposite } from "../notation.js";
import { newClock, timeControlOf } from "../record/clock.js";
import { newRecord } from "../record/record.js";
import { discardIfUntouched, lastGame, migrate, onGameWritten, readGame } from "../record/storage.js";
import { updateRecord } from "../saved.js";
import { state, update } from "../state.js";
import { enqueue } from "../tasks.js";
import { clockOnReturn, runClock, stopClock } from "./clock.js";
import { askForReply, replies } from "./reply.js";
import { isSame, requestTurn, show } from "./turn.js";
/** @import { GameRecord, Opponent } from "../record/record.js" */
/** @import { State } from "../state.js" */
/** @import { Color } from "../types.js" */

/** @returns {GameRecord} The game that was last open, or else a new one. From now on, other tabs are followed. */
export function firstGame() {
  onGameWritten((id) => id === state.record.id && enqueue("Catching up with another tab…", catchUp));
  return migrate() ?? lastGame() ?? chosenGame();
}

/** @returns {GameRecord} A new game, as the settings ask. */
export function chosenGame() {
  const { color, rules, timeControl } = state.settings;
  const isBlack = color === "random" ? Math.random() < 0.5 : color === "black";
  return unplayed(rules, timeControl, seating(isBlack ? "black" : "white"));
}

/** Starts a game like the one on the board: its opponent, colour, rules and clock. */
export function playAgain() {
  const { next, opponent, orientation, clock } = state.record;
  const seats = { opponent: opponent && afresh(opponent), orientation };
  open(unplayed(next.rules ?? "standard", clock ? timeControlOf(clock) : "", seats));
}

/**
 * @param {string} rules
 * @param {string} timeControl
 * @param {Pick<GameRecord, "opponent" | "orientation">} seats
 * @returns {GameRecord}
 */
function unplayed(rules, timeControl, { opponent, orientation }) {
  const next = { fen: rules === "chess960" ? "random960" : "startpos", rules };
  return newRecord({
    next,
    tags: { Date: today() },
    clock: timeControl ? newClock(timeControl) : null,
    // Only in a whole game: someone who loads a position to practise it wants it played out.
    opponent: opponent && { ...opponent, manners: true },
    orientation,
  });
}

/**
 * @param {Color} player
 * @returns {Pick<GameRecord, "opponent" | "orientation">} As the settings ask.
 */
export function seating(player) {
  const { against, elo } = state.settings;
  if (against !== "computer") return { opponent: null, orientation: "white" };
  return { opponent: afresh({ elo, computer: opposite(player) }), orientation: player };
}

/**
 * @param {Omit<Opponent, "seed">} opponent
 * @returns {Opponent} Ready for another game.
 */
const afresh = (opponent) => ({ ...opponent, seed: Math.floor(Math.random() * 2 ** 31) });

/** @returns {string} As PGN writes a date. */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * The game that was on the board stays among the kept ones, with its clock stopped.
 * @param {GameRecord} record
 * @param {Partial<State> | (() => Partial<State>)} [view] Where to stand in it; by default at its end, to play.
 */
export function open(record, view) {
  /** @type {(signal: AbortSignal) => Promise<void>} */
  const task = async (signal) => {
    const askedAt = Date.now();
    replies.cancel();
    update({ notice: null, promotions: [], premove: null });
    // It may have changed while this waited its turn.
    const latest = readGame(record.id) ?? record;
    const clock = clockOnReturn(latest);
    try {
      const game = await requestTurn(latest.next, signal).catch(cannotOpen);
      if (state.record.id !== latest.id) {
        stopClock(askedAt);
        discardIfUntouched(state.record.id);
      }
      const changes = typeof view === "function" ? view() : view;
      if (changes?.mode !== "puzzles") stopExploring();
      show(game, { mode: "play", orientation: latest.orientation, ...changes });
      updateRecord({
        ...latest,
        clock,
        next: game.next,
        tags: { Result: game.status.result, ...latest.tags },
      });
      if (state.mode === "puzzles") stopClock();
      else runClock();
    } catch (error) {
      stopClock(askedAt);
      throw error;
    } finally {
      askForReply();
    }
  };
  enqueue(record.savedAt || record.tree.length ? "Opening the game…" : "Starting a new game…", task, true);
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function cannotOpen(error) {
  if (error instanceof Problem && !error.isTemporary)
    error.message = `The game cannot be opened. ${error.message}`;
  throw error;
}

/**
 * Writes nothing, or two tabs would wake each other for ever. The other tab asks for any reply.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function catchUp(signal) {
  const record = readGame(state.record.id);
  if (!record) return;
  if (!isSame(record.next, state.record.next)) {
    replies.cancel();
    show(await requestTurn(record.next, signal));
  }
  update({ record });
}
