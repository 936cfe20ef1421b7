// Writing a kept game as PGN. The server wrote every move, so this only puts them in order.

import { plyOf, titled } from "../notation.js";
import { clockComment, timeControlOf } from "./clock.js";
import { known, outcomeOf, strengthOf } from "./record.js";
import { arranged, withLine } from "./tree.js";
/** @import { Turn } from "../types.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Entry } from "./tree.js" */

const INITIAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const UNKNOWN = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};
const LINE_WIDTH = 79;

/**
 * @param {GameRecord} record
 * @param {Turn} game
 * @returns {string}
 */
export function pgnOf(record, game) {
  const tags = tagsOf(record, game);
  const header = Object.entries(tags).map(
    ([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]`,
  );
  const moves = written(mainLineOf(record, game), plyOf(game.next.fen ?? INITIAL));
  return `${header.join("\n")}\n\n${wrapped([...record.comments.map(braced), ...moves, tags.Result])}\n`;
}

/**
 * @param {GameRecord} record
 * @param {Turn} game
 * @returns {GameRecord["tags"]}
 */
function tagsOf(record, game) {
  const { fen = INITIAL, rules = "standard" } = game.next;
  /** @type {GameRecord["tags"]} */
  const tags = { ...UNKNOWN, ...record.tags, Result: outcomeOf(record, game)?.result ?? "*" };
  const { opponent, clock, isOriginal } = record;
  if (opponent && !isOriginal && !known(tags, titled(opponent.computer))) {
    tags[titled(opponent.computer)] = `Autochess ${strengthOf(opponent)}`;
  }
  if (clock) tags.TimeControl = timeControlOf(clock);
  if (game.status.state === "timeout") tags.Termination = "Time forfeit";
  if (rules !== "standard") tags.Variant = titled(rules);
  if (fen !== INITIAL || rules === "chess960") Object.assign(tags, { SetUp: "1", FEN: fen });
  if (game.opening && !tags.ECO && !tags.Opening) {
    Object.assign(tags, { ECO: game.opening.eco, Opening: game.opening.name });
  }
  return tags;
}

/**
 * PGN has side lines only in place of a move. So one that goes on from the end repeats the last move,
 * and in a game of no moves the first of them stands for the game.
 * @param {GameRecord} record
 * @param {Turn} game
 * @returns {Entry[]}
 */
function mainLineOf(record, { history }) {
  const { main, after } = arranged(withLine(record.tree, history), history);
  record.clock?.left.slice(0, main.length).forEach((left, index) => {
    const { move } = main[index];
    main[index].move = { ...move, comments: [clockComment(left), ...(move.comments ?? [])] };
  });
  const last = main.at(-1);
  if (!last) {
    after[0]?.[0].sideLines.push(...after.slice(1));
    return after[0] ?? [];
  }
  const { parent, uci, san } = last.move;
  last.sideLines.push(
    ...after.map((line) => [{ ...last, move: { parent, uci, san }, sideLines: [] }, ...line]),
  );
  return main;
}

/**
 * @param {Entry[]} line
 * @param {number} firstPly
 * @returns {string[]} The words, between which a line may be broken.
 */
function written(line, firstPly) {
  let isInterrupted = true;
  return line.flatMap(({ ply, move, sideLines }) => {
    const { san, nags = [], comments_before: before = [], comments = [] } = move;
    const number = Math.ceil((firstPly + ply) / 2);
    const isWhites = (firstPly + ply) % 2 === 1;
    const prefix = isWhites ? `${number}. ` : isInterrupted || before.length ? `${number}... ` : "";
    const notes = [
      ...comments.map(braced),
      ...sideLines.flatMap((side) => bracketed(written(side, firstPly))),
    ];
    isInterrupted = notes.length > 0;
    return [...before.map(braced), prefix + san, ...nags.map((nag) => `$${nag}`), ...notes];
  });
}

/**
 * @param {string} comment
 * @returns {string}
 */
const braced = (comment) => `{ ${comment} }`;

/**
 * @param {string[]} words
 * @returns {string[]}
 */
const bracketed = (words) =>
  words.map((word, index) => `${index === 0 ? "(" : ""}${word}${index === words.length - 1 ? ")" : ""}`);

/**
 * @param {string[]} words
 * @returns {string}
 */
function wrapped([first, ...words]) {
  const lines = [first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (longer.length > LINE_WIDTH) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines.join("\n");
}
