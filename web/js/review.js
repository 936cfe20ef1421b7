// The game's report, from /v1/review.

import { Problem, connectionLost, send } from "./api.js";
import { state, update, watch } from "./state.js";
import { jsonLines } from "./streams.js";
import { Lane } from "./tasks.js";
/** @import { Request } from "./api.js" */
/** @import { ProblemDetails, Review } from "./types.js" */

/**
 * @typedef {object} ReviewLine
 * @property {{done: number, total: number}} [progress]
 * @property {Review & {error?: ProblemDetails}} [game]
 * @property {ProblemDetails} [error]
 */

const reviews = new Lane();
const downloads = new Lane();

export function startReviewing() {
  watch(
    () => [state.game, state.mode],
    () => reviews.run(review),
  );
}

/**
 * A PGN that was loaded is sent as it came, so that its tags and comments come back.
 * @param {string} format
 * @returns {Request}
 */
function request(format) {
  const query = new URLSearchParams({ rules: state.game.next.rules ?? "standard", format });
  return { route: `review?${query}`, body: state.source ?? state.game.pgn };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function review(signal) {
  const total = state.game.history.length;
  const isWanted = state.mode === "review" && total > 0 && !state.review;
  update({ progress: isWanted ? { done: 0, total } : null });
  if (!isWanted) return;
  try {
    /** @type {AsyncGenerator<ReviewLine>} */
    const lines = jsonLines({ ...request("json"), signal });
    for await (const { progress, game, error = game?.error } of lines) {
      if (error) throw new Problem(error);
      if (game) return update({ review: game });
      if (progress) update({ progress });
    }
    connectionLost();
  } finally {
    if (!signal.aborted) update({ progress: null });
  }
}

export function downloadAnnotated() {
  downloads.run(async (signal) => {
    const response = await send({ ...request("pgn"), signal });
    const href = URL.createObjectURL(await response.blob().catch(connectionLost));
    Object.assign(document.createElement("a"), { href, download: "review.pgn" }).click();
    URL.revokeObjectURL(href);
  });
}
