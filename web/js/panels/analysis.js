// Who is better and why, and what each side should do. Pointing at a reason or a plan shows it on the board.

import { arrow, lineSpotlight } from "../board/annotations.js";
import { deleteFromHere, goToGame, visits } from "../browsing.js";
import { drawBadge } from "../classifications.js";
import { button, byId, html, icon } from "../dom.js";
import { inWords, numbered, opposite, plyOf, titled, turnOf } from "../notation.js";
import { fen, sharedPlies } from "../shown.js";
import { state, subscribe, watch } from "../state.js";
import { searches, surveys } from "../study/analysis.js";
import { drawCandidates } from "./candidates.js";
import { note } from "./coach.js";
import { pointer } from "./pointing.js";
/** @import { Spotlight } from "../board/annotations.js" */
/** @import { Assessment, Line, Survey } from "../types.js" */

/** The plans whose squares are a piece's route. */
const ROUTES = ["manoeuvre", "king_march", "placement"];

export function startAnalysisPanel() {
  button("leave-variation", () => goToGame());
  const remove = button("delete-variation", deleteFromHere);
  const again = button("analyse-again", () => [visits, surveys, searches].forEach((lane) => lane.retry()));

  subscribe(() => {
    const { lanes, variation, survey } = state;
    const hasFailed = [lanes.visit, lanes.survey, lanes.search].includes("failed");
    byId("side-line").hidden = !variation || state.mode !== "analysis";
    remove.hidden = state.ply <= sharedPlies();
    again.hidden = !hasFailed;
    // The last position's words stay until the next one's come, so that the panel holds still.
    byId("survey").inert = !survey;
    if (lanes.survey === "failed") drawSurvey(null);
  });
  watch(
    () => [state.survey, state.mode],
    () => (state.survey || state.mode !== "analysis") && drawSurvey(state.survey),
  );
}

/** @param {Survey | null} survey */
function drawSurvey(survey) {
  const { tried, lanes } = state;
  const { text, factors = [], plans = [] } = survey?.assessment ?? {};
  const words = text ?? (lanes.survey === "failed" ? "The analysis failed." : "Thinking…");
  // The verdict is the first clause.
  const [headline, ...reasons] = words.split(/(?<=[:.])(?= )/);
  byId("assessment").replaceChildren(html("b", {}, headline), reasons.join(""));
  const verdict =
    survey && tried ? [note(tried.classification, drawBadge(tried.classification), tried.text)] : [];
  byId("tried").replaceChildren(...verdict);
  byId("factors").replaceChildren(...factors.map(factorChip));
  const ordered = [turnOf(fen()), opposite(turnOf(fen()))].flatMap((side) =>
    plans.filter(({ color }) => color === side),
  );
  byId("plans").replaceChildren(
    ...(survey?.threat ? [threatRow(survey.threat)] : []),
    ...ordered.map(planRow),
  );
  drawCandidates(survey?.candidates ?? []);
}

/**
 * @param {string} color
 * @returns {HTMLElement}
 */
const side = (color) => html("span", { class: `side ${color}` });

/**
 * @param {Assessment["factors"][0]} factor
 * @returns {HTMLElement}
 */
function factorChip({ name, color, squares, text }) {
  const chip = pointer({ lit: squares, tone: "suggested" }, side(color), titled(inWords(name)));
  return Object.assign(chip, { className: "small", title: text });
}

/**
 * @param {Line} threat
 * @returns {HTMLElement}
 */
function threatRow(threat) {
  const words = `${titled(turnOf(threat.fen))} threatens ${numbered(threat.san.slice(0, 1), plyOf(threat.fen))}.`;
  const row = pointer(lineSpotlight(threat, "threat"), icon("threat"), words);
  return Object.assign(row, { className: "threat", title: threat.text });
}

/**
 * @param {Assessment["plans"][0]} plan
 * @returns {HTMLElement}
 */
function planRow({ name, color, squares, text }) {
  const steps = ROUTES.includes(name) ? squares.slice(1) : [];
  /** @type {Spotlight} */
  const spotlight = {
    arrows: steps.map((to, index) => arrow(squares[index] + to, "better", color)),
    lit: squares,
    tone: "better",
  };
  return pointer(spotlight, side(color), text);
}
