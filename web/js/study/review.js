// The game's review, from /v1/review. It is asked for once, and outlasts other modes and a reload.

import { Problem, call, connectionLost } from "../api.js";
import { download } from "../dom.js";
import { withoutOtherReview } from "../record/other-review.js";
import { pgnOf } from "../record/pgn.js";
import { Item } from "../record/storage.js";
import { merged } from "../record/tree.js";
import { state, update, watch } from "../state.js";
import { jsonLines } from "../streams.js";
import { Lane } from "../tasks.js";
/** @import { GameRecord } from "../record/record.js" */
/** @import { Progress } from "../state.js" */
/** @import { Task } from "../tasks.js" */
/** @import { ListedGame, PlayerSummary, ProblemDetails, Review } from "../types.js" */

/**
 * A line of the streamed answer.
 * @typedef {object} ReviewEvent
 * @property {Progress} [progress]
 * @property {Review & {error?: ProblemDetails}} [game]
 * @property {PlayerSummary[]} [players] With the last game.
 * @property {ProblemDetails} [error]
 */

export const reviews = new Lane("review");
const downloads = new Lane("download");

/** @type {Item<{subject: string, review: Review}>} */
const lastReview = new Item("review", "sessionStorage");

/** @returns {string} All that a review depends on. */
function subject() {
  const { White, Black, Result } = state.record.tags;
  return JSON.stringify([state.game.next, White, Black, Result]);
}

export function startReviewing() {
  watch(
    () => [subject()],
    () => {
      reviews.cancel();
      const stored = lastReview.read();
      update({ review: stored?.subject === subject() ? stored.review : null });
    },
  );
  watch(
    () => [subject(), state.mode],
    () => {
      const isWanted = state.mode === "review" && state.game.history.length > 0;
      if (isWanted && !state.review && state.lanes.review !== "busy") reviews.run(review);
    },
  );
}

/** @returns {GameRecord} */
const cleanRecord = () => ({
  ...state.record,
  tree: withoutOtherReview(state.record.tree, state.game.history),
});

/**
 * `fresh` shares nothing with other searches, so one game gets the same figures each time.
 * @type {Task}
 */
async function review(signal) {
  update({ progress: { done: 0, total: state.game.history.length } });
  const body = { pgn: pgnOf(cleanRecord(), state.game), fresh: true, puzzles: true, format: "pgn" };
  /** @type {AsyncGenerator<ReviewEvent>} */
  const lines = jsonLines({ route: "review", body, signal });
  for await (const { progress, game, error = game?.error } of lines) {
    if (error) throw new Problem(error);
    if (progress) update({ progress });
    if (game) {
      lastReview.write({ subject: subject(), review: game });
      return update({ review: game });
    }
  }
  connectionLost();
}

/** Saves the annotated game, with the side lines that have been tried since, and each line once. */
export function saveReview() {
  downloads.run(async (signal) => {
    const [{ game, review }, record] = [state, cleanRecord()];
    /** @type {{games: ListedGame[]}} */
    const { games } = await call("games", { pgn: review?.pgn, game: 1 }, signal);
    const { tags, tree } = games[0];
    const annotated = { ...record, tags, clock: null, tree: merged(tree.moves, record.tree) };
    download(new Blob([pgnOf(annotated, game)], { type: "application/x-chess-pgn" }), "review.pgn");
  });
}
