// Solving puzzles, through /v1/puzzle. The server judges each move; /v1/play describes the board.

import { call } from "../api.js";
import { refute, setMode, stopExploring, vary } from "../browsing.js";
import { giveHint } from "../play/hints.js";
import { updateSettings } from "../saved.js";
import { state, update } from "../state.js";
import { Lane, pause } from "../tasks.js";
import { rate, solver } from "./rating.js";
/** @import { Hints } from "../state.js" */
/** @import { Move, Puzzle, Turn } from "../types.js" */

/**
 * @typedef {object} PuzzleAttempt
 * @property {Puzzle} task
 * @property {Turn} line The right moves so far and their replies, or else the whole solution.
 * @property {"open" | "solved" | "shown"} stage
 * @property {string} text How it stands.
 * @property {Hints} hints For the coming move.
 * @property {boolean} isWrong Whether the last move that was tried was.
 * @property {boolean} isHinted
 * @property {number | null} change How far it moved the solver's rating, once it has counted.
 * @property {string[]} series The ids of a review's puzzles, if it is one of them. They are not rated.
 */

/** Long enough to see one's own move land before the answer to it. */
const ANSWER_MS = 400;
/** A few to choose from, so that one that was solved lately can be passed over. */
const CHOICE = 5;

export const puzzles = new Lane("puzzle");

/**
 * @param {Puzzle} task
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Turn>}
 */
const boardAfter = ({ fen, rules }, moves, signal) => call("play", { fen, rules, moves }, signal);

/**
 * @param {PuzzleAttempt} puzzle
 * @param {number} [ply]
 */
export function showPuzzle(puzzle, ply = puzzle.line.history.length) {
  update({ puzzle });
  if (state.mode === "puzzles") update({ ply, visited: null, orientation: puzzle.task.turn });
}

/**
 * @param {(signal: AbortSignal) => Promise<Puzzle>} find
 * @param {string[]} series
 */
function begin(find, series) {
  puzzles.run(async (signal) => {
    stopExploring();
    update({ notice: null });
    const task = await find(signal);
    const line = await boardAfter(task, [], signal);
    const hints = { texts: task.hints, uci: task.solution.uci[0], shown: 1 };
    const untried = { isWrong: false, isHinted: false, change: null };
    showPuzzle({ task, line, stage: "open", text: task.text, hints, series, ...untried });
  });
  setMode("puzzles");
}

/**
 * @param {string} id
 * @param {string[]} [series]
 */
export function openPuzzle(id, series = []) {
  begin((signal) => call("puzzle", { id }, signal), series);
}

/** Opens one near the solver's rating, on the chosen theme. */
export function choosePuzzle() {
  begin(async (signal) => {
    const { rating, seen } = solver();
    const request = { rating, themes: state.settings.puzzleTheme || undefined, count: CHOICE };
    /** @type {{puzzles: Puzzle[]}} */
    const { puzzles } = await call("puzzles", request, signal);
    const unseen = puzzles.filter(({ id }) => !seen.includes(id) && id !== state.puzzle?.task.id);
    const choice = unseen.length ? unseen : puzzles;
    return choice[Math.floor(Math.random() * choice.length)];
  }, []);
}

/** @param {string} puzzleTheme Empty for any. */
export function trainOn(puzzleTheme) {
  updateSettings({ puzzleTheme });
  choosePuzzle();
}

/** @returns {string | undefined} The id of the review's puzzle that comes after this one. */
export const nextInSeries = () => state.puzzle?.series[state.puzzle.series.indexOf(state.puzzle.task.id) + 1];

export function nextPuzzle() {
  const id = nextInSeries();
  if (id) openPuzzle(id, state.puzzle?.series);
  else choosePuzzle();
}

/**
 * @param {PuzzleAttempt} puzzle
 * @param {number} score
 * @returns {PuzzleAttempt} Only its first result counts.
 */
const scored = (puzzle, score) =>
  puzzle.change !== null || puzzle.series.length ? puzzle : { ...puzzle, change: rate(puzzle.task, score) };

/**
 * @param {string} move In any notation.
 * @param {Move | null} preview
 */
export function answerPuzzle(move, preview) {
  const { puzzle } = state;
  if (!puzzle) return;
  const { task } = puzzle;
  vary(preview, async (signal) => {
    /** @type {Puzzle} */
    const answer = await call(
      "puzzle",
      { id: task.id, moves: puzzle.line.next.moves, move, solution: false },
      signal,
    );
    const { attempt, played, text, next } = answer;
    if (attempt === "wrong") {
      update({ puzzle: { ...scored(puzzle, 0), text, isWrong: true } });
      return refute(played, answer.explanation, signal);
    }
    update({ preview: played });
    const [line] = await Promise.all([boardAfter(task, next.moves, signal), pause(ANSWER_MS, signal)]);
    const [uci, san] = [task.solution.uci[next.moves.length], task.solution.san[next.moves.length]];
    const hints = { texts: [...answer.hints, `Play ${san}.`], uci, shown: 1 };
    const further = { ...puzzle, line, text, hints, isWrong: false };
    showPuzzle(
      attempt === "solved" ? { ...scored(further, puzzle.isHinted ? 0.5 : 1), stage: "solved" } : further,
    );
  });
}

/** The last hint gives the move, so it counts as a failure. */
export function hintAtPuzzle() {
  giveHint();
  const { puzzle, hints } = state;
  if (!puzzle || !hints) return;
  update({ puzzle: { ...(hints.shown < hints.texts.length ? puzzle : scored(puzzle, 0)), isHinted: true } });
}

export function showSolution() {
  const { puzzle } = state;
  if (!puzzle) return;
  const { solution } = puzzle.task;
  vary(null, async (signal) => {
    const line = await boardAfter(puzzle.task, solution.uci, signal);
    const ply = puzzle.line.history.length + 1;
    showPuzzle({ ...scored(puzzle, 0), line, stage: "shown", text: solution.text, isWrong: false }, ply);
  });
}
