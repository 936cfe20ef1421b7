// While a puzzle is on the board, the page's address is a link to it. A reload keeps the attempt too.

import { setMode } from "../browsing.js";
import { Item } from "../record/storage.js";
import { state, watch } from "../state.js";
import { choosePuzzle, openPuzzle, showPuzzle } from "./puzzle.js";
/** @import { PuzzleAttempt } from "./puzzle.js" */

const PREFIX = "#puzzle=";

/** @type {Item<PuzzleAttempt>} */
const stored = new Item("puzzle", "sessionStorage");

export function startPuzzles() {
  const attempt = stored.read();
  if (attempt) showPuzzle(attempt);
  followAddress();
  addEventListener("hashchange", followAddress);

  watch(
    () => [state.mode],
    () => state.mode === "puzzles" && !state.puzzle && !state.lanes.puzzle && choosePuzzle(),
  );
  watch(
    () => [state.puzzle],
    () => stored.write(state.puzzle),
  );
  watch(
    () => [state.mode, state.puzzle?.task.id, state.lanes.puzzle],
    () => {
      const { mode, puzzle, lanes } = state;
      // A link that has not opened yet stays, so that a reload tries it again.
      if (mode === "puzzles" && (lanes.puzzle || !puzzle)) return;
      const hash = mode === "puzzles" ? PREFIX + puzzle?.task.id : "";
      if (hash !== location.hash) history.replaceState(null, "", location.pathname + location.search + hash);
    },
  );
}

function followAddress() {
  if (!location.hash.startsWith(PREFIX)) return;
  const id = location.hash.slice(PREFIX.length);
  if (id === state.puzzle?.task.id) setMode("puzzles");
  else openPuzzle(id);
}
