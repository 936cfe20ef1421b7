// The two clocks' faces.

import { byId, setText } from "../dom.js";
import { opposite, titled } from "../notation.js";
import { remaining } from "../play/clock.js";
import { checkFlag } from "../play/endings.js";
import { clockText } from "../record/clock.js";
import { state, subscribe, watch } from "../state.js";

const TICK_MS = 100;
const LOW_MS = 20_000;

export function startClockFaces() {
  let ticker = 0;
  subscribe(tick);
  watch(
    () => [Boolean(state.record.clock?.since)],
    () => {
      clearInterval(ticker);
      if (state.record.clock?.since) ticker = setInterval(tick, TICK_MS);
    },
  );
}

function tick() {
  const { record, game, orientation, mode } = state;
  for (const color of [orientation, opposite(orientation)]) {
    const face = byId(color === orientation ? "near-clock" : "far-clock");
    face.hidden = !record.clock || mode === "puzzles";
    if (face.hidden) continue;
    const time = remaining(color);
    setText(face, clockText(time));
    face.setAttribute("aria-label", `${titled(color)}'s clock`);
    face.classList.toggle("running", color === game.turn && Boolean(record.clock?.since));
    face.classList.toggle("low", time < LOW_MS);
  }
  checkFlag();
}
