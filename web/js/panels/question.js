// The card on which the game asks the player something: the coach's advice, a draw, or who resigns.

import { byId, html, newButton, reveal, setEnabled, setText } from "../dom.js";
import { opposite, titled } from "../notation.js";
import { acceptDraw, declineDraw, lastToAct, resignAs, seekDraw } from "../play/endings.js";
import { playOn, undo } from "../play/game.js";
import { state, subscribe, update, watch } from "../state.js";

/** @typedef {{text: string, tone?: string, answers: Record<string, () => void>}} Question The likeliest answer first. */

/** @type {Record<string, string>} */
const CLAIMS = {
  threefold_repetition: "This position has now stood three times.",
  fifty_moves: "Fifty moves have passed with no capture and no pawn move.",
};

export function startQuestionCard() {
  const card = byId("question");
  watch(
    () => [question()?.text, state.mode],
    () => {
      const { text = "", tone = "", answers = {} } = question() ?? {};
      const buttons = Object.entries(answers).map(([label, run], index) =>
        newButton({ class: index ? "small" : "small primary" }, () => state.actions.length || run(), label),
      );
      card.hidden = !text;
      card.className = `card ${tone}`;
      setText(byId("question-text"), text);
      byId("answers").replaceWith(html("div", { id: "answers", class: "buttons" }, ...buttons));
      if (text) reveal(card);
    },
  );
  subscribe(() => card.querySelectorAll("button").forEach((one) => setEnabled(one, !state.actions.length)));
}

/** @returns {Question | null} */
function question() {
  const { record, game, isResigning } = state;
  const { pause, drawOffer } = record;
  if (game.status.over) return null;
  if (isResigning) {
    const sides = [lastToAct(), opposite(lastToAct())];
    const answers = Object.fromEntries(
      sides.map((side) => [`${titled(side)} resigns`, () => resignAs(side)]),
    );
    return { text: "Who resigns?", answers: { ...answers, Cancel: () => update({ isResigning: false }) } };
  }
  if (drawOffer || game.next.draw_offered) {
    const text = `${drawOffer ? titled(drawOffer) : "The computer"} offers a draw.`;
    return { text, answers: { Accept: acceptDraw, Decline: declineDraw } };
  }
  if (pause?.advice) {
    const { text, classification } = pause.advice;
    return { text, tone: classification, answers: { "Take it back": undo, "Play on": playOn } };
  }
  if (!pause) return null;
  return { text: CLAIMS[game.status.claims[0]], answers: { "Claim the draw": seekDraw, "Play on": playOn } };
}
