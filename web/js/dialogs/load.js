// Loading a position or a game, pasted or from a file. Several games are offered as a list, to choose one from.

import { Problem } from "../api.js";
import { button, byId, html, reveal, setText, typed } from "../dom.js";
import { known } from "../record/record.js";
import { listGames, load } from "../study/loading.js";
import { ownerOf, reportOn } from "../study/player-report.js";
import { Lane } from "../tasks.js";
import { dismissable } from "./dialog.js";
import { gameRow } from "./game-list.js";
import { showReport } from "./report.js";
/** @import { Mode } from "../state.js" */
/** @import { Task } from "../tasks.js" */
/** @import { ListedGame } from "../types.js" */

/** A longer list is narrowed by typing. */
const MOST_ROWS = 200;

const dialog = dismissable("load-dialog");
const text = typed("load-text", HTMLTextAreaElement);
const file = typed("load-file", HTMLInputElement);
const rules = typed("load-rules", HTMLSelectElement);
const search = typed("load-search", HTMLInputElement);
const lane = new Lane("load");

/** @type {ListedGame[]} The games to choose from. They stay on offer until something else is given. */
let offered = [];
/** @type {ListedGame | undefined} The one that the buttons act on. */
let chosen;

export function startLoadDialog() {
  const open = () => {
    typed("load-form", HTMLFormElement).reset();
    setText(byId("load-error"), "");
    drawList();
    dialog.showModal();
    text.focus();
  };
  button("load", open);
  button("paste-game", open);
  text.addEventListener("input", () => {
    file.value = "";
    offer([]);
  });
  file.addEventListener("change", () => {
    text.value = "";
    offer([]);
    if (file.value) attempt(async (signal) => void (await read(signal)));
  });
  rules.addEventListener("change", () => (text.value || file.value) && offer([]));
  search.addEventListener("input", drawList);
  search.form?.addEventListener("submit", (event) => event.preventDefault());
  dialog.addEventListener("close", () => {
    lane.cancel();
    byId("load-pending").hidden = true;
  });

  for (const mode of /** @type {Mode[]} */ (["play", "analysis", "review"])) {
    button(`load-for-${mode}`, () => attempt((signal) => submit(mode, signal)));
  }
  button("load-report", () => {
    const owner = ownerOf(offered);
    if (!owner) return;
    dialog.close();
    reportOn(owner);
    showReport();
  });
}

/**
 * Shows the wait and any failure in the dialog, which hides the page's own notices.
 * @param {Task} task
 */
function attempt(task) {
  lane.run(async (signal) => {
    setText(byId("load-error"), "");
    byId("load-pending").hidden = false;
    try {
      await task(signal);
    } catch (problem) {
      if (signal.aborted || !(problem instanceof Problem)) throw problem;
      setText(byId("load-error"), problem.message);
    }
    byId("load-pending").hidden = true;
  });
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<ListedGame | undefined>} The only game. Several are offered instead.
 */
async function read(signal) {
  const games = await listGames(file.files?.[0] ?? text.value, rules.value, signal);
  if (games.length === 1) return games[0];
  offer(games);
  reveal(byId("load-choice"));
  return undefined;
}

/**
 * @param {Mode} mode
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function submit(mode, signal) {
  if (offered.length && !chosen) throw new Problem({ status: 400, detail: "No game fits that search." });
  const game = chosen ?? (await read(signal));
  if (!game) return;
  if (game.error) throw new Problem(game.error);
  await load(game, { mode }, signal);
  dialog.close();
}

/** @param {ListedGame[]} games */
function offer(games) {
  offered = games;
  search.value = "";
  drawList();
  const owner = ownerOf(games);
  byId("load-report").hidden = !owner;
  setText(byId("load-report"), owner ? `Report on ${owner.name}` : "");
}

function drawList() {
  const words = search.value.toLowerCase().split(" ");
  const found = offered.filter(({ tags }) => {
    const haystack = Object.values(tags).join(" ").toLowerCase();
    return words.every((word) => haystack.includes(word));
  });
  const listed = found.slice(0, MOST_ROWS);
  const rows = listed.map((game) => {
    const { tags, result, error } = game;
    const details = error ? ["Cannot be read"] : ["Event", "Round", "Date"].map((name) => known(tags, name));
    return gameRow({ tags: { ...tags, Result: result }, opponent: null, isOriginal: true }, details, () =>
      choose(game),
    );
  });
  /** @param {ListedGame | undefined} game */
  const choose = (game) => {
    chosen = game;
    rows.forEach((row, index) => row.setAttribute("aria-current", String(listed[index] === game)));
  };
  choose(listed.find((game) => game === chosen) ?? listed[0]);

  const more = found.length > rows.length ? ` These are the first ${rows.length}.` : "";
  byId("load-choice").hidden = offered.length === 0;
  setText(byId("load-count"), `Choose one of ${offered.length} games.${more}`);
  byId("load-games").replaceChildren(...rows.map((row) => html("li", {}, row)));
}
