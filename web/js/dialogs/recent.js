// The games that this browser keeps, to go back to or to delete.

import { button, byId, html, icon, newButton } from "../dom.js";
import { counted, titled } from "../notation.js";
import { open } from "../play/starting.js";
import { known, opponentIn, strengthOf } from "../record/record.js";
import { recentGames, removeGame, restoreGame } from "../record/storage.js";
import { state } from "../state.js";
import { dismissable } from "./dialog.js";
import { gameRow } from "./game-list.js";
/** @import { GameRecord } from "../record/record.js" */

const dialog = dismissable("recent-dialog");

export function startRecentDialog() {
  button("recent", () => {
    byId("recent-games").replaceChildren(...recentGames().map(row));
    dialog.showModal();
  });
}

/**
 * @param {GameRecord} record
 * @returns {HTMLElement} A deleted game keeps its row while the dialog is open, to be restored from.
 */
function row(record) {
  const isOnBoard = record.id === state.record.id;
  const choice = gameRow(record, details(record), () => {
    dialog.close();
    open(record);
  });
  choice.setAttribute("aria-current", String(isOnBoard));
  const toggle = () => {
    choice.disabled = !choice.disabled;
    if (choice.disabled) removeGame(record.id);
    else restoreGame(record);
    remove.setAttribute("aria-label", choice.disabled ? "Restore" : "Delete");
    remove.replaceChildren(icon(choice.disabled ? "undo" : "delete"));
  };
  const remove = newButton({ class: "plain", "aria-label": "Delete" }, toggle, icon("delete"));
  remove.disabled = isOnBoard;
  return html("li", {}, choice, remove);
}

/**
 * @param {GameRecord} record
 * @returns {string[]}
 */
function details(record) {
  const [{ next, tags, savedAt }, opponent] = [record, opponentIn(record)];
  const { moves = [], rules = "standard" } = next;
  return [
    known(tags, "Event"),
    opponent ? `Against ${strengthOf(opponent)}` : "",
    rules === "standard" ? "" : titled(rules),
    counted(Math.ceil(moves.length / 2), "move"),
    new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
}
