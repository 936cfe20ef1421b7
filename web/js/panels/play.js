// The controls of a game in progress.

import { setMode } from "../browsing.js";
import { button, byId, setText, typed } from "../dom.js";
import { askForHint } from "../engine.js";
import { askForReply, canUndo, isComputersTurn, newGame, resign, seekDraw, undo } from "../game.js";
import { canMove } from "../shown.js";
import { NO_GAME, state, subscribe, updateSettings } from "../state.js";

export function startPlayPanel() {
  const undoButton = button("undo", undo);
  const hintButton = button("hint", askForHint);
  const drawButton = button("draw", seekDraw);
  const resignButton = button("resign", resign);
  const askAgain = button("ask-again", askForReply);
  button("play-again", newGame);
  button("review-game", () => setMode("review"));

  const autoQueen = typed("auto-queen", HTMLInputElement);
  autoQueen.addEventListener("change", () => updateSettings({ autoQueen: autoQueen.checked }));

  subscribe(() => {
    const { status } = state.game;
    const isPlaying = state.game !== NO_GAME && !status.over;
    undoButton.disabled = !canUndo();
    hintButton.disabled = !canMove();
    drawButton.disabled = !isPlaying || state.thinking;
    resignButton.disabled = !isPlaying;
    setText(byId("draw-label"), status.claims.length ? "Claim draw" : "Offer draw");
    // The reply failed, and its notice is gone.
    askAgain.hidden = !isComputersTurn() || state.thinking || Boolean(state.notice);
    byId("after-game").hidden = !status.over;
    autoQueen.checked = state.settings.autoQueen;
  });
}
