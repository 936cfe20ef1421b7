// The card that takes the verdict's place while one of the review's lines, or a puzzle, is on the board.

import { goTo, goToGame } from "../browsing.js";
import { button, byId, html, newButton, setText } from "../dom.js";
import { nextPuzzle, puzzleIndex, showLine, showSolution } from "../lessons.js";
import { numbered, plyOf, titled } from "../notation.js";
import { isSolved, line, lineOf } from "../shown.js";
import { state, subscribe, watch } from "../state.js";
import { moveInWords } from "./verdict.js";
/** @import { Lesson } from "../state.js" */
/** @import { Review } from "../types.js" */

const TASKS = { win: " and win", save: " and save the game", improve: ". Find a better move than was played" };
const OTHER_LINE = /** @type {const} */ ({ refutation: "better", better: "refutation" });

export function startLessonCard() {
  const back = button("leave-lesson", () => goToGame());
  const solution = button("show-solution", showSolution);
  const next = button("next-puzzle", nextPuzzle);
  const other = button("other-line", () => {
    const { lesson } = state;
    if (lesson && isOfFault(lesson.kind)) showLine(OTHER_LINE[lesson.kind], lesson.fault);
  });
  watch(() => [state.lesson], drawMoves);

  subscribe(() => {
    const { lesson, review } = state;
    byId("lesson").hidden = !lesson;
    if (!lesson || !review) return;
    const { kind, fault, start } = lesson;
    const isOpen = kind === "puzzle" && !isSolved();
    byId("lesson").className = `card ${kind === "refutation" || lesson.wrong ? "blunder" : "good"}`;
    setText(byId("lesson-title"), title(lesson, review));
    setText(byId("lesson-text"), isOpen ? prompt(lesson) : lesson.line.text);
    setText(back, isOfFault(kind) ? "Back to the verdict" : "Back to the game");
    setText(other, kind === "better" ? "Punishment" : "Better line");
    other.hidden = !isOfFault(kind) || !lineOf(review.plies[fault - 1].explanation, OTHER_LINE[kind]);
    solution.hidden = !isOpen;
    next.hidden = isOfFault(kind) || puzzleIndex() + 1 === review.puzzles?.length;
    byId("lesson-moves")
      .querySelectorAll("button")
      .forEach((move, index) => move.setAttribute("aria-current", String(start + index + 1 === state.ply)));
  });
}

/**
 * @param {Lesson["kind"]} kind
 * @returns {kind is "refutation" | "better"}
 */
const isOfFault = (kind) => kind in OTHER_LINE;

/**
 * @param {Lesson} lesson
 * @param {Review} review
 * @returns {string}
 */
function title({ kind, fault }, { plies, puzzles }) {
  const played = moveInWords(plies[fault - 1]);
  if (kind === "refutation") return `How ${played} is punished`;
  if (kind === "better") return `Better than ${played}`;
  const puzzle = `Puzzle ${puzzleIndex() + 1} of ${puzzles?.length}`;
  return kind === "solution" ? `${puzzle}: the solution` : isSolved() ? `${puzzle}: solved` : puzzle;
}

/**
 * @param {Lesson} puzzle
 * @returns {string}
 */
function prompt({ wrong, start }) {
  if (wrong) return `${wrong} is not the move. Try again.`;
  if (line().history.length > start) return "Right. Keep going.";
  return `${titled(line().turn)} to move${TASKS[state.review?.puzzles?.[puzzleIndex()]?.goal ?? "win"]}.`;
}

/** The line's moves as buttons, each with the name of any tactic that it makes. */
function drawMoves() {
  const { start = 0, line: taught } = state.lesson ?? {};
  const moves = taught ? line().history.slice(start) : [];
  const buttons = moves.map(({ san, fen }, index) => {
    const ply = plyOf(fen) - 1;
    const motifs = taught?.motifs.filter((motif) => motif.ply === index + 1) ?? [];
    const names = motifs.map(({ name }) => html("small", {}, name.replaceAll("_", " ")));
    const text = index === 0 || ply % 2 === 0 ? numbered([san], ply) : san;
    return newButton({}, () => goTo(start + index + 1), text, ...names);
  });
  byId("lesson-moves").replaceChildren(...buttons);
}
