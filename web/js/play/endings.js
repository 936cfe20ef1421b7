// The ways to end a game that the board cannot show. The server rules on each: a fallen flag may be a draw.

import { opposite } from "../notation.js";
import { updateRecord } from "../saved.js";
import { state, update } from "../state.js";
import { remaining } from "./clock.js";
import { act } from "./game.js";
import { accept, requestTurn } from "./turn.js";
/** @import { Color } from "../types.js" */

/**
 * @param {string} doing
 * @param {object} parameters
 */
function declare(doing, parameters) {
  act(doing, async (signal) => {
    if (state.game.status.over) return;
    const turn = await requestTurn({ ...state.game.next, ...parameters }, signal);
    accept(turn, null, { premove: null });
    if (turn.draw_offer === "declined") update({ notice: { text: "The computer declines the draw." } });
  });
}

/** @returns {Color} Who has just moved, or else is about to: of two players, the one with the mouse in hand. */
export const lastToAct = () => (state.game.history.length ? opposite(state.game.turn) : state.game.turn);

/** Two players are first asked which of them it is. */
export function resign() {
  const { opponent } = state.record;
  if (opponent) resignAs(opposite(opponent.computer));
  else update({ isResigning: true });
}

/** @param {Color} color */
export function resignAs(color) {
  declare("Resigning…", { resign: color });
}

/** Claims a draw if there is one to claim, and otherwise offers one. */
export function seekDraw() {
  const { opponent } = state.record;
  if (state.game.status.claims.length) declare("Claiming the draw…", { claim: true });
  // With no rating, the computer answers the offer and makes no move.
  else if (opponent) declare("Offering a draw…", { computer: opponent.computer, offer_draw: true });
  else updateRecord({ drawOffer: lastToAct() });
}

export function acceptDraw() {
  declare("Agreeing the draw…", { agreed: true });
}

export function declineDraw() {
  if (state.record.drawOffer) updateRecord({ drawOffer: null });
  else declare("Declining the draw…", { draw_offered: false });
}

/** The computer's own flag falls in its reply. After a failure, this waits until the notice has been dealt with. */
export function checkFlag() {
  const { game, record, actions, notice } = state;
  const isBusy = actions.length > 0 || Boolean(notice?.isError && notice.action);
  if (game.status.over || isBusy || game.turn === record.opponent?.computer) return;
  if (remaining(game.turn) === 0) declare("Time is up…", { timeout: game.turn });
}
