// The controls of a game in progress.

import { setMode } from "../browsing.js";
import { button, byId, setEnabled, setText, typed } from "../dom.js";
import { resign, seekDraw } from "../play/endings.js";
import { canUndo, undo } from "../play/game.js";
import { giveHint, hasMoreHints } from "../play/hints.js";
import { askForReply, isReplyOwed } from "../play/reply.js";
import { playAgain } from "../play/starting.js";
import { updateSettings } from "../saved.js";
import { canMove, outcome } from "../shown.js";
import { NO_GAME, state, subscribe } from "../state.js";

export function startPlayPanel() {
  const undoButton = button("undo", undo);
  const hintButton = button("hint", giveHint);
  const drawButton = button("draw", seekDraw);
  const resignButton = button("resign", resign);
  const askAgain = button("ask-again", askForReply);
  const again = button("play-again", playAgain);
  button("review-game", () => setMode("review"));

  subscribe(() => {
    // While another game is on its way, nothing more is asked of this one.
    const isPlaying = state.game !== NO_GAME && !outcome() && !state.isLeaving;
    setEnabled(undoButton, (canUndo() || Boolean(state.preview)) && !state.isLeaving);
    setEnabled(hintButton, canMove() && hasMoreHints());
    setEnabled(drawButton, isPlaying);
    setEnabled(resignButton, isPlaying);
    setEnabled(again, !state.isLeaving);
    setText(byId("draw-label"), state.game.status.claims.length ? "Claim draw" : "Offer draw");
    // The reply failed and its notice is gone, or another tab was to ask for it.
    const isIdle = state.lanes.reply !== "busy" && !state.actions.length && !state.notice;
    askAgain.hidden = !(isReplyOwed() && isIdle);
    byId("after-game").hidden = !outcome();
  });

  startSwitch("auto-queen", "autoQueen");
  startSwitch("coach", "coach");
  const rating = typed("rating", HTMLSelectElement);
  rating.addEventListener("change", () => updateSettings({ rating: Number(rating.value) }));
  subscribe(() => Object.assign(rating, { hidden: !state.settings.coach, value: state.settings.rating }));
}

/**
 * @param {string} id
 * @param {"autoQueen" | "coach"} setting
 */
function startSwitch(id, setting) {
  const box = typed(id, HTMLInputElement);
  box.addEventListener("change", () => updateSettings({ [setting]: box.checked }));
  subscribe(() => (box.checked = state.settings[setting]));
}
