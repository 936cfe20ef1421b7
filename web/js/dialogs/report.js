// One player's report on many games. Each weakness leads to the moves that show it, and to puzzles that train it.

import { button, byId, html, newButton, setText, typed } from "../dom.js";
import { counted, inWords, numbered, plyOf, titled, turnOf } from "../notation.js";
import { trainOn } from "../puzzles/puzzle.js";
import { state, watch } from "../state.js";
import { load } from "../study/loading.js";
import { requestReport } from "../study/player-report.js";
import { Lane } from "../tasks.js";
import { dismissable } from "./dialog.js";
/** @import { OpeningRecord, PlayerSummary, Weakness } from "../types.js" */

const MOST_OPENINGS = 8;

const dialog = dismissable("report-dialog");
const examples = new Lane("example");

export function showReport() {
  dialog.showModal();
}

export function startReportDialog() {
  const opener = button("open-report", showReport);
  const again = button("report-again", requestReport);
  watch(
    () => [state.playerReport],
    () => {
      opener.hidden = !state.playerReport;
      if (!state.playerReport) return;
      const { name, games, omitted, progress, summary, error } = state.playerReport;
      setText(opener, `Report on ${name}`);
      setText(byId("report-title"), name);
      const scope = omitted
        ? `The first ${games.length} of ${games.length + omitted} games`
        : counted(games.length, "game");
      setText(
        byId("report-scope"),
        summary || error ? scope : `${scope}, under review. You can close this meanwhile.`,
      );
      const bar = typed("report-progress", HTMLProgressElement);
      Object.assign(bar, {
        hidden: Boolean(summary || error),
        max: progress?.total ?? 1,
        value: progress?.done ?? 0,
      });
      setText(byId("report-error"), error ?? "");
      again.hidden = !error;
      byId("report-body").hidden = !summary;
      if (summary) draw(summary, games);
    },
  );
}

/**
 * @param {PlayerSummary} summary
 * @param {string[]} games
 */
function draw({ rating, accuracy, results, weaknesses, repertoire }, games) {
  /** @type {(kind: "wins" | "draws" | "losses") => number} */
  const total = (kind) => results.white[kind] + results.black[kind];
  const figures = {
    "Plays like": rating ? `${rating.low}–${rating.high}` : "–",
    Accuracy: percent(accuracy),
    "Won, drawn, lost": `${total("wins")} · ${total("draws")} · ${total("losses")}`,
  };
  byId("report-figures").replaceChildren(
    ...Object.entries(figures).map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value)),
    ),
  );
  const none = html(
    "li",
    { class: "note" },
    games.length < 5 ? "It takes five games to tell." : "No habit stands out in these games.",
  );
  byId("weaknesses").replaceChildren(
    ...(weaknesses.length ? weaknesses.map((one) => weakness(one, games)) : [none]),
  );
  const openings = repertoire.toSorted((one, other) => other.games - one.games).slice(0, MOST_OPENINGS);
  byId("repertoire").replaceChildren(...openings.map(opening));
}

/**
 * @param {number | null} share
 * @returns {string}
 */
const percent = (share) => (share === null ? "–" : `${Math.round(share)}%`);

/**
 * @param {Weakness} weakness
 * @param {string[]} games
 * @returns {HTMLElement}
 */
function weakness({ text, examples: plies, themes }, games) {
  /** @type {(kind: string, label: string, run: () => void) => HTMLElement} */
  const way = (kind, label, run) =>
    newButton({ class: `small ${kind}` }, () => [dialog.close(), run()], label);
  const moves = plies.map(({ game, ply, fen, san }) =>
    way("example", `Game ${game}, ${numbered([san], plyOf(fen))}`, () =>
      examples.run((signal) =>
        load(
          { pgn: games[game - 1] },
          { mode: "review", ply, isSummary: false, orientation: turnOf(fen) },
          signal,
        ),
      ),
    ),
  );
  const drills = themes.map((theme) => way("primary", `Puzzles: ${inWords(theme)}`, () => trainOn(theme)));
  return html(
    "li",
    { class: "card" },
    html("p", {}, text),
    html("div", { class: "buttons" }, ...moves, ...drills),
  );
}

/**
 * @param {OpeningRecord} record
 * @returns {HTMLElement}
 */
function opening({ color, name, games, score, goes_wrong_at }) {
  const side = html("span", { class: `side ${color}`, role: "img", "aria-label": `As ${titled(color)}` });
  const cells = [`${games}`, percent(score), `${goes_wrong_at ?? "–"}`].map((text) => html("td", {}, text));
  return html("tr", {}, html("th", { scope: "row" }, side, name), ...cells);
}
