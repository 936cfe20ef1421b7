// The list of moves, with the review's badges, and the game's comments and side lines.

import { explore, goTo, goToGame, setMode } from "../browsing.js";
import { drawBadge } from "../classifications.js";
import { byId, html, newButton } from "../dom.js";
import { numbered, plyOf, resultText } from "../notation.js";
import { withoutOtherReview } from "../record/other-review.js";
import { arranged, indicesOf, lineThrough, withLine } from "../record/tree.js";
import { isSolving, line, outcome, parameters, tree as shownTree } from "../shown.js";
import { state, watch } from "../state.js";
/** @import { Entry } from "../record/tree.js" */
/** @import { TreeMove, Turn } from "../types.js" */

/** @type {Record<number, string | undefined>} PGN's numbers for a mark on a move, and on a position. */
const NAGS = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  10: " =",
  13: " ∞",
  14: " +=",
  15: " =+",
  16: " ±",
  17: " ∓",
  18: " +−",
  19: " −+",
};

const list = byId("moves");
/** @type {TreeMove[]} What is listed. */
let tree = [];

export function startMoveList() {
  const listed = () => [
    mainLine(),
    state.record.tree,
    state.variation,
    state.review,
    state.mode,
    isSolving(),
  ];
  watch(listed, draw);
  watch(() => [...listed(), state.ply, state.isSummary], markCurrent);
  // The rest of the panel takes room from the list as it needs it.
  new ResizeObserver(markCurrent).observe(list);
}

/** @returns {Turn} */
const mainLine = () => (state.mode === "puzzles" ? line() : state.game);

/**
 * @param {Entry} entry
 * @returns {number} Its place in a game from the initial position: 0 for White's first move.
 */
const placeOf = ({ ply }) => plyOf(mainLine().next.fen ?? mainLine().fen) + ply - 1;

/** @returns {TreeMove[]} With no notes while there is a move to find, since they may name it. */
function listedTree() {
  const { history } = mainLine();
  if (state.mode === "puzzles" || isSolving()) return withLine([], history);
  if (state.mode !== "review") return shownTree();
  return withLine(withoutOtherReview(shownTree(), history), line().history);
}

function draw() {
  const isGame = state.mode !== "puzzles";
  const hadFocus = list.contains(document.activeElement);
  tree = listedTree();
  const { main, after } = arranged(tree, mainLine().history);
  const rows = noteRow(isGame ? state.record.comments : [], []);
  for (const entry of main) {
    const place = placeOf(entry);
    rows.push(...noteRow(entry.move.comments_before, []));
    if (place % 2 === 0 || rows.at(-1)?.className !== "pair") {
      const row = html("li", { class: "pair" }, html("span", {}, `${Math.floor(place / 2) + 1}`));
      if (place % 2 === 1) row.append(html("i", {}, "…"));
      rows.push(row);
    }
    rows.at(-1)?.append(gameMove(entry));
    rows.push(...noteRow(entry.move.comments, entry.sideLines));
  }
  const ended = isGame && outcome();
  if (ended) rows.push(html("li", { class: "result" }, resultText(ended.result)));
  list.replaceChildren(...rows, ...noteRow([], after));
  if (hadFocus) list.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {string[] | undefined} comments
 * @param {Entry[][]} sideLines
 * @returns {HTMLElement[]} One row, or none if there is nothing to put in it.
 */
function noteRow(comments, sideLines) {
  const notes = [...prose(comments), ...sideLines.map((side) => html("div", {}, ...sideLine(side)))];
  return notes.length ? [html("li", { class: "notes" }, ...notes)] : [];
}

/**
 * @param {string[]} [comments]
 * @returns {HTMLElement[]} Without their commands to programs, such as `[%clk 0:03:00]`.
 */
function prose(comments = []) {
  const text = comments
    .join(" ")
    .replace(/\[%[^\]]*\]/g, "")
    .trim();
  return text ? [html("q", {}, text)] : [];
}

/**
 * @param {Entry[]} entries
 * @returns {(HTMLElement | string)[]}
 */
function sideLine(entries) {
  return entries.flatMap((entry, count) => {
    const { index, ply, move, sideLines } = entry;
    const isNumbered = count === 0 || placeOf(entry) % 2 === 0 || entries[count - 1].sideLines.length > 0;
    const text = (isNumbered ? numbered([move.san], placeOf(entry)) : move.san) + marksOf(move);
    const go = () => {
      if (state.mode === "play") setMode("analysis");
      explore({ ...parameters(), moves: lineThrough(tree, index) }, null, ply);
    };
    return [
      ...prose(move.comments_before),
      newButton({ class: "tried", "data-index": index }, go, text),
      ...prose(move.comments),
      ...sideLines.flatMap((side) => ["(", ...sideLine(side), ")"]),
    ];
  });
}

/**
 * @param {Entry} entry
 * @returns {HTMLButtonElement} In a review, its badge takes the place of an annotator's mark.
 */
function gameMove({ index, ply, move }) {
  const go = () => (state.mode === "puzzles" ? goTo(ply) : goToGame(ply));
  const classification = state.mode === "review" && state.review?.plies[ply - 1]?.classification;
  if (!classification) return newButton({ "data-index": index }, go, move.san + marksOf(move));
  return newButton({ class: classification, "data-index": index }, go, move.san, drawBadge(classification));
}

/**
 * @param {TreeMove} move
 * @returns {string}
 */
const marksOf = ({ nags = [] }) => nags.map((nag) => NAGS[nag] ?? "").join("");

/** The list is one stop for Tab, and scrolls without scrolling the page. */
function markCurrent() {
  const index = String(indicesOf(tree, line().history.slice(0, state.ply)).at(-1));
  const buttons = [...list.querySelectorAll("button")];
  const current = buttons.find(({ dataset }) => dataset.index === index) ?? buttons[0];
  for (const button of buttons) {
    button.setAttribute("aria-current", String(button.dataset.index === index));
    button.tabIndex = button === current ? 0 : -1;
  }
  if (!current) return;
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
  list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}
