// How the game stands: whose move it is or how it ended, its rules and opening, and what is announced.

import { byId, setText } from "../dom.js";
import { opposite, resultText, titled, turnOf } from "../notation.js";
import { phraseOf } from "../classifications.js";
import { canMove, isAtEnd, line, outcome, position } from "../shown.js";
import { NO_GAME, state, subscribe } from "../state.js";

/** @type {Record<string, string>} */
const RULES = { standard: "Standard rules", chess960: "Chess960 rules", autochess: "Autochess house rules" };

export function startStatus() {
  subscribe(() => {
    const ended = outcome();
    byId("standing").hidden = state.mode !== "play" && !(ended && state.mode === "review" && state.isSummary);
    setText(byId("status"), ended?.text ?? headline());
    setText(byId("result"), ended ? resultText(ended.result) : "");

    const { rules = "standard" } = line().next;
    byId("rules").dataset.rules = rules;
    setText(byId("rules-name"), RULES[rules]);
    setText(byId("remark"), remark());

    const turn = position();
    if (!turn) return;
    setText(byId("opening"), turn.opening ? `${turn.opening.eco} ${turn.opening.name}` : "");
    const standing = ended && line() === state.game && isAtEnd() ? ended : turn.status;
    setText(byId("announcement"), `${lastMoveInWords()} ${standing.text}`.trim());
  });
}

/** @returns {string} */
function headline() {
  const { status, turn } = state.game;
  const { opponent, pause } = state.record;
  if (state.game === NO_GAME) return state.actions[0] ?? "The game has not opened.";
  if (!isAtEnd()) return "An earlier position. Click the board to return.";
  if (state.lanes.reply === "busy") return "The computer is thinking…";
  if (pause)
    return pause.advice ? `That was ${phraseOf(pause.advice.classification)}.` : "You can claim a draw.";
  if (opponent?.computer !== opposite(turn)) return status.text;
  return status.check ? "You are in check." : "Your move.";
}

/** @returns {string} Whatever the board alone leaves unexplained. */
function remark() {
  if (state.mode === "play" && outcome() && canMove())
    return "You can play on from here, in a copy of the game.";
  const { resign } = state.game.next;
  if (state.mode === "play" && resign && resign === state.record.opponent?.computer)
    return "To play it out all the same, press Undo.";
  // Two moves, so that it can still be read after the computer has replied.
  const lastTwo = line().history.slice(Math.max(0, state.ply - 2), state.ply);
  const arrived = lastTwo.findLast(({ piece, to }) => piece === "pawn" && /[18]/.test(to));
  if (!arrived || line().next.rules !== "autochess" || arrived.promotion === "queen") return "";
  const fate = arrived.promotion ? `became a ${arrived.promotion}` : "stays a pawn";
  return `The pawn on ${arrived.to} ${fate}: under the house rules it can only become the highest piece that its side has lost.`;
}

/** @returns {string} */
function lastMoveInWords() {
  const move = line().history[state.ply - 1];
  return move ? `${titled(opposite(turnOf(move.fen)))} played ${move.san}.` : "";
}
