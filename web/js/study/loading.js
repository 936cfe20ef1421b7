// Reading what the player pastes or chooses, through /v1/games.

import { Problem, call } from "../api.js";
import { opposite, turnOf } from "../notation.js";
import { open, seating } from "../play/starting.js";
import { isSame } from "../play/turn.js";
import { known, newRecord } from "../record/record.js";
import { recentGames } from "../record/storage.js";
import { lineThrough } from "../record/tree.js";
import { line } from "../shown.js";
/** @import { GameRecord } from "../record/record.js" */
/** @import { Mode, State } from "../state.js" */
/** @import { ListedGame } from "../types.js" */

/** Every move, FEN, listing and link has a digit or a slash. */
const CHESS = /[\d/]|O-O/;

/**
 * The games of a PGN, a link or an export, or a position as a game of no moves. Throws a `Problem` if there are none.
 * @param {string | File} source A file goes as bytes, since the server knows more encodings than UTF-8.
 * @param {string} rules Empty for those that fit.
 * @param {AbortSignal} signal
 * @returns {Promise<ListedGame[]>}
 */
export async function listGames(source, rules, signal) {
  const isPasted = typeof source === "string";
  const text = (
    isPasted ? source : await source.text().catch(() => refuse("That file cannot be opened."))
  ).trim();
  if (!text) refuse(isPasted ? "Paste a position or a game, or choose a file." : "That file is empty.");
  try {
    const named = rules || rulesOnBoard(text);
    return await (named ? readUnder(named, source, signal) : readUnderFittingRules(source, signal));
  } catch (error) {
    if (!(error instanceof Problem) || error.isTemporary) throw error;
    // The server tells a programmer how it tried to read the text. A player needs only to know that it could not.
    if (error.code === "invalid_parameter" || !CHESS.test(text)) {
      refuse(`There is no chess game or position in that ${isPasted ? "text" : "file"}.`);
    }
    if (!text.includes("\n")) error.message = error.message.replace(/^Game 1, line 1[:,] /, "");
    throw error;
  }
}

/**
 * @param {string} text
 * @returns {string | undefined} The rules of the game on the board, if this is the FEN of one of its positions.
 */
function rulesOnBoard(text) {
  const { next, history } = line();
  return [next, ...history].some(({ fen }) => fen === text) ? next.rules : undefined;
}

/**
 * @param {string} rules
 * @param {string | File} source
 * @param {AbortSignal} signal
 * @returns {Promise<ListedGame[]>}
 */
async function readUnder(rules, source, signal) {
  /** @type {{games: ListedGame[]}} */
  const { games } = await call(rules ? `games?rules=${rules}` : "games", source, signal);
  return games;
}

/**
 * A FEN does not name its rules. One that the standard rules refuse, or would change, is tried under the others.
 * @param {string | File} source
 * @param {AbortSignal} signal
 * @returns {Promise<ListedGame[]>}
 */
async function readUnderFittingRules(source, signal) {
  /** @type {(games: ListedGame[], why: string) => ListedGame[]} */
  const noted = ([game], why) => [{ ...game, warnings: [why, ...(game.warnings ?? [])] }];
  try {
    const games = await readUnder("", source, signal);
    const isBarePosition =
      games.length === 1 && !games[0].tags.Variant && !/^1\. |\d\.\.\. /m.test(games[0].pgn);
    if (!isBarePosition || !games[0].warnings?.some((warning) => /chess960/i.test(warning))) return games;
    return noted(await readUnder("chess960", source, signal), "Read as Chess960, for its castling rights.");
  } catch (error) {
    if (!(error instanceof Problem) || error.reason !== "pawns_on_back_rank") throw error;
    const games = await readUnder("autochess", source, signal).catch(() => Promise.reject(error));
    return noted(games, "Read under the Autochess house rules, for the pawn on its last rank.");
  }
}

/**
 * @param {string} detail
 * @returns {never}
 */
function refuse(detail) {
  throw new Problem({ status: 400, detail });
}

/**
 * Fetches a listed game's moves, comments and side lines, and puts it on the board.
 * @param {Pick<ListedGame, "pgn" | "warnings">} listed
 * @param {Partial<State> & {mode: Mode}} view
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function load({ pgn, warnings = [] }, view, signal) {
  /** @type {{games: ListedGame[]}} */
  const { games } = await call("games", { pgn, game: 1 }, signal);
  const { tags, result, tree } = games[0];
  const moves = lineThrough(tree.moves, null);
  const toMove = moves.length % 2 ? opposite(turnOf(tree.fen)) : turnOf(tree.fen);
  const record = newRecord({
    next: { fen: tree.fen, moves, rules: tree.rules },
    tags: {
      Result: result,
      ...Object.fromEntries(Object.entries(tags).filter(([name]) => name !== "Result" && known(tags, name))),
    },
    comments: tree.comments,
    tree: tree.moves,
    isOriginal: true,
    ...(view.mode === "play" ? seating(toMove) : {}),
  });
  const notice = warnings.length ? { text: warnings.join(" ") } : null;
  open(recentGames().find((kept) => holds(kept, record)) ?? record, { ...view, notice });
}

/**
 * @param {GameRecord} kept
 * @param {GameRecord} loaded
 * @returns {boolean} Whether it is the same game, loaded before, and has all that the new one has.
 */
function holds(kept, loaded) {
  /** @type {(record: GameRecord) => object} */
  const content = ({ next, tags, comments, opponent, tree }) => [
    [next, tags, comments, opponent],
    tree.slice(0, loaded.tree.length),
  ];
  return kept.isOriginal && isSame(content(kept), content(loaded));
}
