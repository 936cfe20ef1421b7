// Three hints, one at each press: the idea, the piece, and the move.

import { call } from "../api.js";
import { line, parameters, puzzle, rating } from "../shown.js";
import { state, update, watch } from "../state.js";
import { Lane } from "../tasks.js";
import { EFFORT } from "./coach.js";
/** @import { Survey } from "../types.js" */

const lane = new Lane("hint");

export function startHints() {
  watch(
    () => [line(), state.ply, state.mode],
    () => {
      lane.cancel();
      update({ hints: null });
    },
  );
}

/** @returns {boolean} */
export const hasMoreHints = () => !state.hints || state.hints.shown < state.hints.texts.length;

export function giveHint() {
  const [{ hints }, attempt] = [state, puzzle()];
  if (hints) return update({ hints: { ...hints, shown: hints.shown + 1 } });
  if (attempt) return update({ hints: attempt.hints });
  if (state.lanes.hint === "busy") return;
  lane.run(async (signal) => {
    /** @type {Survey} */
    const { hints: texts, best } = await call(
      "explain",
      { ...parameters(), elo: rating(), ...EFFORT },
      signal,
    );
    if (best) update({ hints: { texts, uci: best.uci[0], shown: 1 } });
  });
}
