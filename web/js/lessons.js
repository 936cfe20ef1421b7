// The review's lines on the board: a fault's punishment, the better line, and puzzles to solve.

import { call } from "./api.js";
import { goToGame, vary } from "./browsing.js";
import { turnOf } from "./notation.js";
import { fen, lineOf, parameters } from "./shown.js";
import { state, update } from "./state.js";
import { pause } from "./tasks.js";
/** @import { Lesson } from "./state.js" */
/** @import { Move, Turn } from "./types.js" */

/** Long enough to see one's own move land before the answer to it. */
const ANSWER_MS = 450;

/**
 * Shows the game up to a lesson, and then `moves`.
 * @param {Lesson} lesson
 * @param {string[]} moves
 * @param {number} shown How many of them to stand after.
 * @param {Move | null} [preview] The solver's move.
 */
function teach(lesson, moves, shown, preview = null) {
  const before = parameters(lesson.start, state.game);
  vary(preview, async (signal) => {
    const request = { ...before, moves: [...before.moves, ...moves] };
    /** @type {[Turn, void]} */
    const [variation] = await Promise.all([
      call("play", request, signal),
      pause(preview ? ANSWER_MS : 0, signal),
    ]);
    signal.throwIfAborted();
    update({ lesson, variation, ply: lesson.start + shown, visited: null, preview: null });
    if (lesson.kind === "puzzle" && !preview) update({ orientation: turnOf(fen()) });
  });
}

/**
 * @param {"refutation" | "better"} kind
 * @param {number} fault The ply of a move that has an explanation.
 */
export function showLine(kind, fault) {
  const line = lineOf(state.review?.plies[fault - 1].explanation, kind);
  if (line) teach({ kind, line, start: kind === "better" ? fault - 1 : fault, fault }, line.uci, 1);
}

/** @returns {number} The open puzzle's place among the game's, or -1. */
export const puzzleIndex = () =>
  state.review?.puzzles?.findIndex(({ solution }) => solution === state.lesson?.line) ?? -1;

/** Opens the first puzzle, or the one after this. After the last, goes back to the game. */
export function nextPuzzle() {
  const puzzle = state.review?.puzzles?.[puzzleIndex() + 1];
  if (puzzle)
    teach({ kind: "puzzle", line: puzzle.solution, start: puzzle.ply - 1, fault: puzzle.ply }, [], 0);
  else goToGame();
}

export function showSolution() {
  const { lesson, ply } = state;
  if (!lesson) return;
  const { line, start, fault } = lesson;
  teach({ kind: "solution", line, start, fault }, line.uci, Math.min(ply - start + 1, line.uci.length));
}

/**
 * Takes a move as the answer to a puzzle. A right one gets the other side's reply. Any mate is right.
 * @param {string} move In any notation.
 * @param {Move | null} preview
 */
export function answerPuzzle(move, preview) {
  const { lesson, ply } = state;
  const puzzle = state.review?.puzzles?.[puzzleIndex()];
  if (!lesson || !puzzle) return;
  if (!preview) {
    // Only the server can read a typed move, or say why one is illegal.
    vary(null, async (signal) => {
      /** @type {{played: Move}} */
      const { played } = await call("play", { ...parameters(), move }, signal);
      answerPuzzle(played.uci, played);
    });
    return;
  }
  const { uci } = lesson.line;
  const found = ply - lesson.start;
  const willDo = preview.checkmate || (puzzle.alternatives ?? []).some((other) => other.uci === preview.uci);
  const isRight = willDo || preview.uci === uci[found];
  const more = willDo ? [preview.uci] : isRight ? uci.slice(found, found + 2) : [];
  const moves = [...uci.slice(0, found), ...more];
  const solved = willDo || (isRight && found + 2 >= 2 * puzzle.steps);
  teach({ ...lesson, solved, wrong: isRight ? undefined : preview.san }, moves, moves.length, preview);
}
