// Changes to the state that outlive a reload.

import { writeGame, writeSettings } from "./record/storage.js";
import { state, update } from "./state.js";
/** @import { GameRecord } from "./record/record.js" */
/** @import { Settings } from "./state.js" */

let hasWarned = false;

/** @param {Partial<GameRecord>} changes */
export function updateRecord(changes) {
  const record = { ...state.record, ...changes };
  const saved = writeGame(record, state.record);
  update({ record: saved ?? record });
  if (!saved && !hasWarned) {
    const text = "This browser will not store the game. Copy its PGN from Share, or delete some from Games.";
    update({ notice: { text, isError: true } });
  }
  hasWarned = !saved;
}

/** @param {Partial<Settings>} changes */
export function updateSettings(changes) {
  writeSettings(changes);
  update({ settings: { ...state.settings, ...changes } });
}
