// What the engine makes of the position on the board: who is better and why, and how each likely move fares.

import { Problem, call, connectionLost } from "../api.js";
import { SETTLE_MS } from "../browsing.js";
import { consult } from "../play/coach.js";
import { isSolving, line, parameters, rating, sharedPlies } from "../shown.js";
import { NO_GAME, state, update, watch } from "../state.js";
import { events } from "../streams.js";
import { Lane, pause } from "../tasks.js";
/** @import { Task } from "../tasks.js" */
/** @import { ProblemDetails, Search } from "../types.js" */

const SURVEY = { candidates: 3, movetime: 600 };
const LONG_SEARCH = { movetime: 5000, multipv: 3 };
/** Enough for the score of a position that the review has not seen. */
const SHORT_SEARCH = { movetime: 250 };

export const surveys = new Lane("survey");
export const searches = new Lane("search");

/** Cancelling a search hangs up, which also frees the server's thread. */
export function startAnalysis() {
  const place = () => [line(), state.ply, state.mode];
  watch(
    () => [...place(), rating()],
    () => surveys.run(survey),
  );
  watch(
    () => [...place(), state.settings.showsEngine, isSolving()],
    () => searches.run(search),
  );
}

/** @type {Task} */
async function survey(signal) {
  update({ survey: null, tried: null, spotlight: null });
  if (state.mode !== "analysis" || line() === NO_GAME) return;
  await pause(SETTLE_MS, signal);
  const upToHere = { ...line(), history: line().history.slice(0, state.ply) };
  const [survey, tried] = await Promise.all([
    call("explain", { ...parameters(), elo: rating(), ...SURVEY }, signal),
    state.ply > sharedPlies() ? consult(upToHere, signal) : null,
  ]);
  update({ survey, tried });
}

/** @type {Task} */
async function search(signal) {
  update({ search: null });
  const isLong = state.mode === "analysis" && state.settings.showsEngine;
  const isUnreviewed = state.mode === "review" && state.ply > sharedPlies() && !isSolving();
  if ((!isLong && !isUnreviewed) || line() === NO_GAME) return;
  await pause(SETTLE_MS, signal);
  const body = { ...parameters(), ...(isLong ? LONG_SEARCH : SHORT_SEARCH) };
  for await (const { name, data } of events({ route: "bestmove/stream", body, signal })) {
    if (name === "error") throw new Problem(/** @type {ProblemDetails} */ (data));
    if (isLong || name === "bestmove") update({ search: /** @type {Search} */ (data) });
    if (name === "bestmove") return;
  }
  connectionLost();
}
