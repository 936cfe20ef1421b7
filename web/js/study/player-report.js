// One player's report on many games, from /v1/review. It goes on in the background, and outlasts a reload.

import { Problem, connectionLost } from "../api.js";
import { known } from "../record/record.js";
import { Item } from "../record/storage.js";
import { state, update } from "../state.js";
import { jsonLines } from "../streams.js";
import { Lane } from "../tasks.js";
/** @import { Progress } from "../state.js" */
/** @import { ListedGame, PlayerSummary } from "../types.js" */
/** @import { ReviewEvent } from "./review.js" */

/**
 * @typedef {object} PlayerReport
 * @property {string} name
 * @property {string[]} games The PGN of each game that it covers.
 * @property {number} omitted How many more the file has.
 * @property {Progress} [progress]
 * @property {PlayerSummary} [summary]
 * @property {string} [error]
 */

/** Enough to tell a habit by, in a minute or two. Exports have the latest first. */
const MOST_GAMES = 50;

const lane = new Lane("player-report");
/** @type {Item<PlayerReport>} */
const stored = new Item("player-report", "sessionStorage");

export function startPlayerReport() {
  const playerReport = stored.read();
  update({ playerReport });
  if (playerReport && !playerReport.summary) requestReport();
}

/**
 * @param {ListedGame[]} games
 * @returns {{name: string, games: ListedGame[]} | null} Whose file it is, if someone plays most of its games.
 */
export function ownerOf(games) {
  const readable = games.filter(({ error }) => !error);
  const seats = readable.flatMap((game) =>
    ["White", "Black"].map((side) => ({ name: known(game.tags, side), game })),
  );
  const [name, own] = [...Map.groupBy(seats, ({ name }) => name)]
    .filter(([name]) => name)
    .sort(([, one], [, other]) => other.length - one.length)[0] ?? ["", []];
  return own.length > Math.max(1, readable.length / 2) ? { name, games: own.map(({ game }) => game) } : null;
}

/** @param {{name: string, games: ListedGame[]}} owner */
export function reportOn({ name, games }) {
  const covered = games.slice(0, MOST_GAMES).map(({ pgn }) => pgn);
  const playerReport = { name, games: covered, omitted: games.length - covered.length };
  stored.write(playerReport);
  update({ playerReport });
  requestReport();
}

export function requestReport() {
  if (!state.playerReport) return;
  const { name, games, omitted } = state.playerReport;
  /** @type {(changes: Partial<PlayerReport>) => void} */
  const set = (changes) => update({ playerReport: { name, games, omitted, ...changes } });
  lane.run(async (signal) => {
    set({});
    try {
      set({ summary: await summaryOf(name, games, signal, (progress) => set({ progress })) });
      stored.write(state.playerReport);
    } catch (problem) {
      if (signal.aborted || !(problem instanceof Problem)) throw problem;
      // A small server allows a review less time.
      if (problem.code !== "limit_exceeded" || games.length < 2) return set({ error: problem.message });
      const half = Math.ceil(games.length / 2);
      set({ games: games.slice(0, half), omitted: omitted + games.length - half });
      requestReport();
    }
  });
}

/**
 * @param {string} player
 * @param {string[]} games
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<PlayerSummary>}
 */
async function summaryOf(player, games, signal, onProgress) {
  /** @type {AsyncGenerator<ReviewEvent>} */
  const lines = jsonLines({ route: "review", body: { pgn: games.join(""), player }, signal });
  for await (const { progress, players, error } of lines) {
    if (error) throw new Problem(error);
    if (progress) onProgress(progress);
    if (players?.length) return players[0];
  }
  return connectionLost();
}
