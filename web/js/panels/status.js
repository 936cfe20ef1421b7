// How the game stands, and notices: errors, warnings and draw offers.

import { button, byId, setText } from "../dom.js";
import { opposite, titled, turnOf } from "../notation.js";
import { isAtEnd, line, position } from "../shown.js";
import { state, subscribe, update } from "../state.js";

export function startStatus() {
  const act = button("notice-action", () => {
    const action = state.notice?.action;
    update({ notice: null });
    action?.run();
  });
  button("notice-close", () => update({ notice: null }));

  subscribe(() => {
    const { notice } = state;
    byId("notice").classList.toggle("shown", Boolean(notice));
    byId("notice").classList.toggle("error", Boolean(notice?.isError));
    setText(byId("notice-text"), notice?.text ?? "");
    setText(act, notice?.action?.label ?? "");
    act.hidden = !notice?.action;

    setText(byId("status"), headline());
    const turn = position();
    if (!turn) return;
    setText(byId("opening"), turn.opening ? `${turn.opening.eco} ${turn.opening.name}` : "");
    setText(byId("announcement"), `${lastMoveInWords()} ${turn.status.text} ${hintInWords()}`.trim());
  });
}

/** @returns {string} */
function headline() {
  const { status } = state.game;
  if (!isAtEnd()) return "An earlier position.";
  if (state.thinking) return "The computer is thinking…";
  const isPlayersTurn = state.opponent && state.opponent.computer !== state.game.turn && !status.over;
  if (!isPlayersTurn) return status.text;
  return status.check ? "You are in check." : "Your move.";
}

/** @returns {string} */
function lastMoveInWords() {
  const move = line().history[state.ply - 1];
  return move ? `${titled(opposite(turnOf(move.fen)))} played ${move.san}.` : "";
}

/** @returns {string} */
const hintInWords = () => (state.hint ? `Hint: ${state.hint.san}.` : "");
