// The strips above and below the board: who plays, and what they have captured. Their clocks are in clocks.js.

import { drawPiece } from "../board/piece-set.js";
import { byId, html } from "../dom.js";
import { opposite, piecesOf, titled } from "../notation.js";
import { playerOf } from "../record/record.js";
import { position } from "../shown.js";
import { state, watch } from "../state.js";
/** @import { Color, Piece, Turn } from "../types.js" */

/** @type {Record<Piece, number>} */
const WORTH = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

export function startPlayers() {
  watch(
    () => [position(), state.orientation, state.record.tags, state.record.opponent, state.lanes.reply],
    () => {
      const turn = position();
      if (!turn) return;
      draw(byId("far-player"), opposite(state.orientation), turn);
      draw(byId("near-player"), state.orientation, turn);
    },
  );
}

/**
 * @param {HTMLElement} strip
 * @param {Color} color
 * @param {Turn} turn
 */
function draw(strip, color, turn) {
  const isGame = state.mode !== "puzzles";
  const { name, detail } = isGame ? playerOf(state.record, color) : { name: titled(color), detail: "" };
  const taken = turn.captured[opposite(color)].toSorted((one, other) => WORTH[one] - WORTH[other]);
  const pieces = [...piecesOf(turn.fen).values()];
  const lead = pieces.reduce(
    (sum, occupant) => sum + (occupant.color === color ? 1 : -1) * WORTH[occupant.piece],
    0,
  );
  const drawings = taken.map((piece) => drawPiece({ color: opposite(color), piece }));

  strip.classList.toggle("to-move", turn.turn === color && !turn.status.over);
  strip.classList.toggle(
    "thinking",
    isGame && state.lanes.reply === "busy" && state.record.opponent?.computer === color,
  );
  strip.replaceChildren(
    html("span", { class: "avatar" }, drawPiece({ color, piece: "king" })),
    html("b", {}, name),
    html("span", { class: "detail" }, detail),
    html(
      "span",
      { class: "captured", role: "img", "aria-label": `Captured: ${taken.join(", ") || "nothing"}` },
      ...drawings,
    ),
    html("span", { class: "lead" }, lead > 0 ? `+${lead}` : ""),
  );
}
