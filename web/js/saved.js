// What outlives a reload. The server keeps nothing, so `next` is the whole game.

import { begin, newGame } from "./game.js";
import { NO_GAME, state, update, updateSettings, watch } from "./state.js";
/** @import { Opponent, Settings } from "./state.js" */
/** @import { Color, GameParameters } from "./types.js" */

/** @typedef {{next: GameParameters, opponent: Opponent | null, orientation: Color, settings: Settings}} Saved */

/** Two services under one host's different prefixes keep different games. */
const NAME = `autochess:${location.pathname}`;

/** @returns {Promise<void>} Takes up the saved game, or starts one. */
export async function resume() {
  const { next, opponent = null, orientation, settings = {} } = read();
  updateSettings(settings);
  watch(() => [state.game, state.orientation, state.settings], write);
  if (!next) return newGame();

  await begin(next, opponent, { orientation: orientation === "black" ? "black" : "white" });
  // A game that the server refuses is given up. One that it failed to answer for can be tried again.
  const { game, notice } = state;
  if (game === NO_GAME && notice && !notice.action) {
    const text = `The saved game could not be restored. ${notice.text}`;
    update({ notice: { text, isError: true, action: { label: "New game", run: newGame } } });
  }
}

/** @returns {Partial<Saved>} */
function read() {
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

function write() {
  const { game, opponent, orientation, settings } = state;
  if (game === NO_GAME) return;
  try {
    localStorage.setItem(NAME, JSON.stringify({ next: game.next, opponent, orientation, settings }));
  } catch {
    // Storage is full or forbidden, and the game goes on without it.
  }
}
