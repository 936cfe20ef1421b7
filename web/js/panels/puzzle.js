// The puzzle's card and buttons, the solver's rating, and the choice of theme.

import { setMode } from "../browsing.js";
import { button, byId, html, setEnabled, setText, typed } from "../dom.js";
import { inWords } from "../notation.js";
import { hasMoreHints } from "../play/hints.js";
import { hintAtPuzzle, nextInSeries, nextPuzzle, puzzles, showSolution, trainOn } from "../puzzles/puzzle.js";
import { solver } from "../puzzles/rating.js";
import { THEMES, themeName } from "../puzzles/themes.js";
import { canMove } from "../shown.js";
import { state, subscribe, watch } from "../state.js";
/** @import { PuzzleAttempt } from "../puzzles/puzzle.js" */

export function startPuzzlePanel() {
  const hint = button("puzzle-hint", hintAtPuzzle);
  const solution = button("show-solution", showSolution);
  const next = button("next-puzzle", nextPuzzle);
  const back = button("back-to-review", () => setMode("review"));
  const again = button("puzzle-again", () => puzzles.retry());

  subscribe(() => {
    const { puzzle, lanes, review } = state;
    const isOpen = puzzle?.stage === "open";
    const isOfReview = Boolean(puzzle?.series.length && review);
    hint.hidden = solution.hidden = !isOpen;
    setEnabled(hint, canMove() && hasMoreHints());
    setEnabled(next, lanes.puzzle !== "busy");
    setText(next, isOpen ? "Skip" : "Next puzzle");
    next.hidden = isOfReview && !nextInSeries();
    next.classList.toggle("primary", !isOpen);
    back.hidden = !isOfReview;
    again.hidden = lanes.puzzle !== "failed" || Boolean(state.notice?.action);
    byId("solver").hidden = isOfReview;
  });
  watch(() => [state.puzzle, state.mode], draw);
  startThemeChoice();
}

function draw() {
  const { puzzle } = state;
  const { change = null } = puzzle ?? {};
  setText(byId("solver-rating"), `${solver().rating}`);
  setText(byId("rating-change"), change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "");
  byId("rating-change").className = change && change < 0 ? "blunder" : "best";
  byId("puzzle").hidden = !puzzle;
  if (!puzzle) return;
  const { task, stage, text, isWrong, line } = puzzle;
  const isRight = stage === "solved" || (stage === "open" && line.history.length > 0);
  byId("puzzle").className = `card ${isWrong ? "mistake" : isRight ? "best" : ""}`;
  setText(byId("puzzle-title"), title(puzzle));
  setText(byId("puzzle-text"), text.replace(/^Solved\. /, ""));
  // Its themes would give it away.
  setText(
    byId("puzzle-facts"),
    stage === "open" ? "" : `Rated ${task.rating} · ${task.themes.map(inWords).join(", ")}`,
  );
}

/**
 * @param {PuzzleAttempt} puzzle
 * @returns {string}
 */
function title({ task, stage, isWrong, series }) {
  const words = {
    open: isWrong ? "Not that. Try another" : "Your move",
    solved: "Solved",
    shown: "The solution",
  };
  return words[stage] + (series.length > 1 ? ` (${series.indexOf(task.id) + 1} of ${series.length})` : "");
}

function startThemeChoice() {
  const choice = typed("puzzle-theme", HTMLSelectElement);
  const option = (/** @type {string} */ value) => html("option", { value }, themeName(value));
  choice.append(
    ...Object.entries(THEMES).map(([label, themes]) => html("optgroup", { label }, ...themes.map(option))),
  );
  choice.addEventListener("change", () => trainOn(choice.value));
  watch(
    () => [state.settings.puzzleTheme],
    () => {
      const { puzzleTheme } = state.settings;
      if (![...choice.options].some(({ value }) => value === puzzleTheme)) choice.append(option(puzzleTheme));
      choice.value = puzzleTheme;
    },
  );
}
