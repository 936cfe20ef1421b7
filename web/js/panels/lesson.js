// The card that takes the verdict's place while one of a bad move's lines, or another try at it, is on the board.

import { goTo, goToGame } from "../browsing.js";
import { lineOf, phraseOf } from "../classifications.js";
import { button, byId, html, newButton, setText } from "../dom.js";
import { inWords, moveText, numbered, plyOf, titled } from "../notation.js";
import { lesson, line } from "../shown.js";
import { state, watch } from "../state.js";
import { showLine } from "../study/lessons.js";
import { drawTitle } from "./verdict.js";
/** @import { Lesson } from "../study/lessons.js" */
/** @import { Line, ReviewedPly } from "../types.js" */

/**
 * @param {Lesson} lesson
 * @returns {"refutation" | "better"}
 */
const otherLine = ({ kind }) => (kind === "better" ? "refutation" : "better");

export function startLessonCard() {
  button("leave-lesson", () => goToGame());
  const other = button(
    "other-line",
    () => state.lesson && showLine(otherLine(state.lesson), state.lesson.ply),
  );
  watch(() => [lesson(), state.review], drawMoves);

  watch(
    () => [lesson(), state.review, state.search, state.ply],
    () => {
      const taught = lesson();
      const reviewed = taught && state.review?.plies[taught.ply - 1];
      byId("lesson").hidden = !reviewed;
      if (!taught || !reviewed) return;
      const { title, text, tone } =
        taught.kind === "retry" ? retryWords(taught, reviewed) : lineWords(taught, reviewed);
      const badge = taught.isSolved ? taught.answer?.classification : null;
      const before =
        state.ply === taught.start && taught.kind !== "retry" ? state.review?.plies[state.ply - 1] : null;
      byId("lesson").className = `card ${tone}`;
      drawTitle(byId("lesson-title"), title, badge, state.search ?? before ?? null);
      setText(byId("lesson-text"), text);
      setText(other, otherLine(taught) === "better" ? "Better line" : "Punishment");
      other.hidden = !lineOf(reviewed.explanation, otherLine(taught));
      byId("lesson-moves")
        .querySelectorAll("button")
        .forEach((move, index) => (move.ariaCurrent = String(taught.start + index + 1 === state.ply)));
    },
  );
}

/** @typedef {{title: string, text: string, tone: string}} Words */

/**
 * @param {Lesson} lesson
 * @param {ReviewedPly} reviewed
 * @returns {Words}
 */
function lineWords({ kind }, { move, explanation }) {
  return kind === "better"
    ? { title: `Better than ${moveText(move)}`, text: explanation?.better?.text ?? "", tone: "best" }
    : {
        title: `How ${moveText(move)} is punished`,
        text: explanation?.refutation?.text ?? "",
        tone: "blunder",
      };
}

/**
 * A bad move's own text names the better one, so only its punishment is told.
 * @param {Lesson} lesson
 * @param {ReviewedPly} reviewed
 * @returns {Words}
 */
function retryWords({ answer, isSolved }, { move, color }) {
  if (!answer)
    return {
      title: `Find a better move than ${moveText(move)}`,
      text: `${titled(color)} to move.`,
      tone: "",
    };
  const title = `${answer.san[0]} is ${phraseOf(answer.classification)}`;
  const text = isSolved
    ? answer.text
    : `${lineOf(answer, "refutation")?.text ?? "There is more to be had."} Try another.`;
  return { title, text, tone: answer.classification };
}

/** The line's moves as buttons, each with the name of any tactic that it makes. */
function drawMoves() {
  const { kind = "retry", ply = 0, start = 0 } = lesson() ?? {};
  /** @type {Line | null} */
  const taught = kind === "retry" ? null : lineOf(state.review?.plies[ply - 1].explanation, kind);
  const moves = taught ? line().history.slice(start) : [];
  const buttons = moves.map(({ san, fen }, index) => {
    const place = plyOf(fen) - 1;
    const motifs = taught?.motifs.filter((motif) => motif.ply === index + 1) ?? [];
    const names = motifs.map(({ name }) => html("small", {}, inWords(name)));
    const text = index === 0 || place % 2 === 0 ? numbered([san], place) : san;
    return newButton({}, () => goTo(start + index + 1), text, ...names);
  });
  byId("lesson-moves").replaceChildren(...buttons);
}
