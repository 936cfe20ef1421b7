// Reading what the player pastes or chooses, through /v1/games.

import { Problem, call } from "./api.js";
import { opposite, turnOf } from "./notation.js";
import { known, newRecord } from "./record/record.js";
import { lineThrough } from "./record/tree.js";
import { open, seating } from "./starting.js";
/** @import { Mode } from "./state.js" */
/** @import { ListedGame } from "./types.js" */

/** Every move, FEN, listing and link has a digit or a slash. */
const CHESS = /[\d/]|O-O/;

/**
 * The games of a PGN, or a FEN or listing as a game of no moves. Throws a `Problem` if there are none.
 * @param {string | File} source A file goes as bytes, since the server knows more encodings than UTF-8.
 * @param {string} rules Empty for those that a PGN names.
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
    /** @type {{games: ListedGame[]}} */
    const { games } = await call(rules ? `games?rules=${rules}` : "games", source, signal);
    return games;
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
 * @param {string} detail
 * @returns {never}
 */
function refuse(detail) {
  throw new Problem({ status: 400, detail });
}

/**
 * Fetches a listed game's moves, comments and side lines, and puts it on the board.
 * @param {ListedGame} listed
 * @param {Mode} mode
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function load({ pgn, warnings = [] }, mode, signal) {
  /** @type {{games: ListedGame[]}} */
  const { games } = await call("games", { pgn, game: 1 }, signal);
  const { tags, result, tree } = games[0];
  const moves = lineThrough(tree.moves, null);
  const toMove = moves.length % 2 ? opposite(turnOf(tree.fen)) : turnOf(tree.fen);
  const record = newRecord({
    next: { fen: tree.fen, rules: tree.rules, moves },
    tags: {
      ...Object.fromEntries(Object.entries(tags).filter(([name]) => known(tags, name))),
      Result: result,
    },
    comments: tree.comments,
    tree: tree.moves,
    isOriginal: true,
    ...(mode === "play" ? seating(toMove) : {}),
  });
  open(record, { mode, notice: warnings.length ? { text: warnings.join(" ") } : null });
}
