// Going from mode to mode, looking through a game, and trying other moves, which are kept as its side lines.

import { call } from "./api.js";
import { runClock, stopClock } from "./play/clock.js";
import { indicesOf, withLine, without } from "./record/tree.js";
import { updateRecord } from "./saved.js";
import { firstPly, isAtEnd, line, parameters, sharedPlies, tree as shownTree } from "./shown.js";
import { state, update, watch } from "./state.js";
import { Lane, pause } from "./tasks.js";
/** @import { Mode } from "./state.js" */
/** @import { Task } from "./tasks.js" */
/** @import { Explanation, Move, Turn } from "./types.js" */

/** Positions that are only passed through, with a key held down, cost no request. */
export const SETTLE_MS = 80;
/** Long enough to see how a wrong move is answered. */
const REFUTED_MS = 1600;

export const visits = new Lane("visit");
const variations = new Lane("variation");

/** Where the game was left for the puzzles, which use the same board. */
let plyInGame = Infinity;

export function startBrowsing() {
  // Earlier positions are drawn from the history at once; their checks and legal moves follow.
  watch(
    () => [line(), state.ply, state.mode],
    () => visits.run(visit),
  );
  // The game moved on, or was replaced, under a move that was being tried.
  watch(
    () => [state.game],
    () => state.mode === "puzzles" || stopExploring(),
  );
}

/** @type {Task} */
async function visit(signal) {
  update({ visited: null, promotions: [] });
  // Analysis may play on after a resignation, so it asks about the last position without the ending.
  if (isAtEnd() && (state.mode === "play" || !line().status.over)) return;
  await pause(SETTLE_MS, signal);
  update({ visited: await call("play", parameters(), signal) });
}

export function stopExploring() {
  if (state.lanes.variation === "busy") update({ preview: null, refuted: null });
  variations.cancel();
}

/** @param {number} ply Of the line that is shown. */
export function goTo(ply) {
  const within = Math.max(firstPly(), Math.min(ply, line().history.length));
  if (within === state.ply) return;
  stopExploring();
  update({ ply: within, visited: null });
  leaveSummary();
}

/** @param {number} [ply] By default, where the lesson or the side line left the game. */
export function goToGame(ply = state.lesson?.ply ?? Math.min(state.ply, sharedPlies())) {
  stopExploring();
  if (state.variation || ply !== state.ply) update({ variation: null, ply, visited: null });
  update({ lesson: null });
  leaveSummary();
}

/** A review that has not come yet still opens on its story. */
function leaveSummary() {
  if (state.review && state.mode !== "puzzles" && state.mode !== "play") update({ isSummary: false });
}

/** @param {Mode} mode */
export function setMode(mode) {
  const { mode: before, puzzle, record, lesson, variation } = state;
  if (mode === before) return;
  stopExploring();
  update({ mode, visited: null, preview: null, premove: null });
  if (mode === "puzzles") {
    plyInGame = state.ply;
    update({ ply: line().history.length, orientation: puzzle?.task.turn ?? "white" });
    // A clock that cannot be seen must not run out.
    return stopClock();
  }
  if (before === "puzzles") {
    update({ ply: Math.min(plyInGame, line().history.length), orientation: record.orientation });
    runClock();
  }
  if (mode === "play") goToGame(state.game.history.length);
  if (mode === "analysis" && lesson && variation) {
    keepLine(variation);
    update({ lesson: null });
  }
}

/**
 * Runs a task that ends by showing a variation, or a puzzle's next position.
 * @param {Move | null} preview Shown meanwhile.
 * @param {Task} task
 */
export function vary(preview, task) {
  variations.run(async (signal) => {
    update({ preview, refuted: null, notice: null, promotions: [] });
    try {
      await task(signal);
    } finally {
      if (!signal.aborted) update({ preview: null, refuted: null });
    }
  });
}

/**
 * Within `vary`: holds a wrong move on the board with its answer, before it is taken back.
 * @param {Move} move
 * @param {Explanation | undefined} explanation
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function refute(move, explanation, signal) {
  update({ preview: move, refuted: explanation ?? null });
  return pause(REFUTED_MS, signal);
}

/**
 * Shows the line that a request to `/v1/play` makes, and keeps it as a side line.
 * @param {object} request
 * @param {Move | null} preview
 * @param {number} [ply] Where in the line to stand; by default, at its end.
 */
export function explore(request, preview, ply) {
  vary(preview, async (signal) => {
    /** @type {Turn} */
    const turn = await call("play", request, signal);
    // Retracing the game or the variation keeps the rest of it.
    const retraced = [state.game, line()].find((known) => startsWith(known, turn)) ?? turn;
    const variation = retraced === state.game ? null : retraced;
    if (variation) keepLine(variation);
    update({ variation, ply: ply ?? turn.history.length, visited: null, lesson: null });
    leaveSummary();
  });
}

/** @param {Turn} variation */
function keepLine({ history }) {
  const tree = withLine(state.record.tree, history);
  if (tree !== state.record.tree) updateRecord({ tree });
}

/**
 * @param {Turn} whole
 * @param {Turn} part
 * @returns {boolean}
 */
const startsWith = (whole, part) => part.history.every(({ uci }, index) => uci === whole.history[index]?.uci);

/** Deletes the side line's move that is shown, with all that follows it, and goes back one move. */
export function deleteFromHere() {
  const [{ id }, { ply }, tree] = [state.record, state, shownTree()];
  const index = indicesOf(tree, line().history)[ply - 1];
  const text = `${tree[index].san} is deleted, with any moves after it.`;
  vary(null, async (signal) => {
    /** @type {Turn | null} */
    const variation = ply - 1 > sharedPlies() ? await call("play", parameters(ply - 1), signal) : null;
    const restore = () => state.record.id === id && updateRecord({ tree });
    update({ variation, ply: ply - 1, visited: null });
    update({ notice: { text, action: { label: "Restore", run: restore } } });
    updateRecord({ tree: without(tree, [index]) });
  });
}
