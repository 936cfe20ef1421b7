// A reload goes on where the tab was: the same game, mode, move, line and lesson, even before the server answers.

import { clockOnReturn } from "./play/clock.js";
import { firstGame, open } from "./play/starting.js";
import { isSame } from "./play/turn.js";
import { Item, readSettings } from "./record/storage.js";
import { NO_GAME, state, update, watch } from "./state.js";
/** @import { State } from "./state.js" */

/** @typedef {Pick<State, "game" | "mode" | "ply" | "variation" | "lesson" | "isSummary">} View */

/** @type {Item<View & {id: string}>} */
const ownView = new Item("view", "sessionStorage");
/** @type {Item<Pick<View, "game"> & {id: string}>} For a new tab. */
const lastPosition = new Item("position", "localStorage");

/** @returns {View} */
function view() {
  const { game, mode, ply, variation, lesson, isSummary } = state;
  return { game, mode, ply, variation, lesson, isSummary };
}

export function resume() {
  // Taking over version 1's game takes over its settings too.
  loadSettings();
  const record = firstGame();
  loadSettings();

  const stored = [ownView.read(), lastPosition.read()].find(
    (item) => item?.id === record.id && isSame(item.game.next, record.next),
  );
  if (stored) {
    const { id, ...seen } = stored;
    update({ record: { ...record, id, clock: clockOnReturn(record) }, orientation: record.orientation });
    update({ ply: seen.game.history.length, ...seen });
    // The address says whether a puzzle was open.
    if (state.mode === "puzzles") update({ mode: "play", ply: seen.game.history.length, variation: null });
  }
  // By the time that the server answers, the player may have gone elsewhere.
  open(record, () => {
    const { mode, ply, variation, lesson, isSummary, orientation, game } = state;
    const isShown = game !== NO_GAME || mode === "puzzles";
    return isShown ? { mode, ply, variation, lesson, isSummary, orientation } : { mode };
  });

  watch(
    () => [state.record.id, ...Object.values(view())],
    () => state.game === NO_GAME || ownView.write({ id: state.record.id, ...view() }),
  );
  watch(
    () => [state.record.id, state.game],
    () => state.game === NO_GAME || lastPosition.write({ id: state.record.id, game: state.game }),
  );
}

function loadSettings() {
  update({ settings: { ...state.settings, ...readSettings() } });
}
