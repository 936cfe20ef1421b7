// A game as the page keeps it, and what its tags say about the players and the result.

import { titled } from "../notation.js";
/** @import { Color, Explanation, GameParameters, TreeMove, Turn } from "../types.js" */
/** @import { Clock } from "./clock.js" */

/**
 * Parameters of `/v1/play`. A game from an earlier version has a `level` in place of `elo`.
 * @typedef {{elo?: number, level?: number, computer: Color, seed: number, manners?: boolean}} Opponent
 */

/**
 * What the game waits for, before the computer replies or a clock runs: the player's answer to the coach's
 * `advice`, or else to a draw that their move has let them claim.
 * @typedef {{advice: Explanation | null}} Pause
 */

/**
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {number} savedAt In milliseconds since 1970.
 * @property {GameParameters} next The moves and any declared ending, as `/v1/play` gave them.
 * @property {Opponent | null} opponent Null when two people share the board.
 * @property {Color} orientation
 * @property {Record<string, string>} tags Those of PGN, `Result` among them.
 * @property {string[]} comments Before the first move.
 * @property {TreeMove[]} tree The moves that were loaded or tried, with their comments.
 * @property {boolean} isOriginal Whether it was loaded and not played on. To play on makes a copy.
 * @property {Clock | null} clock
 * @property {Pause | null} pause
 * @property {Color | null} drawOffer Which of two players has offered a draw.
 */

/** @type {Record<string, string | undefined>} */
const VERDICTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Drawn" };

/** @type {[RegExp, string][]} The `Termination` tag, as the standard and the large sites write it. */
const TERMINATIONS = [
  [/^time forfeit$|\bon time$/i, " on time"],
  [/resignation$/i, " by resignation"],
  [/agreement$/i, " by agreement"],
  [/repetition$/i, " by repetition"],
  [/abandoned$/i, ": the game was abandoned"],
  [/^rules infraction$/i, " for a breach of the rules"],
  [/^adjudication$/i, " by adjudication"],
];

/** @returns {string} `crypto.randomUUID` would need HTTPS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {Partial<GameRecord>} known
 * @returns {GameRecord}
 */
export const newRecord = (known) => ({
  id: newId(),
  savedAt: 0,
  next: {},
  opponent: null,
  orientation: "white",
  tags: {},
  comments: [],
  tree: [],
  isOriginal: false,
  clock: null,
  pause: null,
  drawOffer: null,
  ...known,
});

/**
 * @param {GameRecord} record
 * @param {Turn} turn Its game after a move, an undo or an ending.
 * @returns {GameRecord}
 */
export function playedOn(record, { next, status }) {
  /** @type {GameRecord["tags"]} */
  const tags = { ...record.tags, Result: status.result };
  delete tags.Termination;
  delete tags.PlyCount;
  const isWorthKeeping = record.isOriginal && Boolean(record.next.moves?.length);
  const id = isWorthKeeping ? newId() : record.id;
  return { ...record, id, isOriginal: false, next, tags, pause: null, drawOffer: null };
}

/**
 * @param {GameRecord["tags"]} tags
 * @param {string} name
 * @returns {string} Empty if it is missing, or PGN's mark for "unknown".
 */
export const known = (tags, name) => (tags[name] ?? "").replace(/^[?.\-\s]*$/, "");

/**
 * @param {Pick<GameRecord, "tags" | "opponent" | "isOriginal">} record
 * @returns {Opponent | null} Null for a finished game as it was loaded, in which the computer has had no part.
 */
export const opponentIn = ({ tags, opponent, isOriginal }) =>
  isOriginal && tags.Result !== "*" ? null : opponent;

/**
 * A name in the tags comes first, even once someone else plays on from that game.
 * @param {Pick<GameRecord, "tags" | "opponent" | "isOriginal">} record
 * @param {Color} color
 * @returns {{name: string, detail: string}}
 */
export function playerOf(record, color) {
  const [{ tags }, opponent] = [record, opponentIn(record)];
  const name = known(tags, titled(color));
  if (!opponent) return { name: name || titled(color), detail: known(tags, `${titled(color)}Elo`) };
  if (opponent.computer !== color)
    return name ? { name, detail: "played by you" } : { name: "You", detail: "" };
  const strength = strengthOf(opponent);
  return name ? { name, detail: `computer, ${strength}` } : { name: "Computer", detail: strength };
}

/**
 * @param {Opponent} opponent
 * @returns {string}
 */
export const strengthOf = ({ elo, level }) => (elo ? String(elo) : `level ${level}`);

/**
 * How the game ended. A loaded game may have ended in a way that only its tags show.
 * @param {GameRecord} record
 * @param {Turn} game
 * @returns {{result: string, text: string} | null}
 */
export function outcomeOf({ tags }, { status }) {
  const result = tags.Result ?? "*";
  if (result === "*" || result === status.result) return status.over ? status : null;
  const how = TERMINATIONS.find(([pattern]) => pattern.test(tags.Termination ?? ""))?.[1] ?? "";
  return { result, text: `${VERDICTS[result] ?? "The game is over"}${how}.` };
}
