// The position on the board as FEN, as a listing and as a picture, and the game as PGN.

import { call, client, urlOf } from "../api.js";
import { button, byId, copyFrom, typed } from "../dom.js";
import { fen, lastMove, line, parameters } from "../shown.js";
import { state } from "../state.js";
import { Lane } from "../tasks.js";
import { dismissable } from "./dialog.js";

export function startShareDialog() {
  const dialog = dismissable("share-dialog");
  const lane = new Lane();
  for (const form of ["fen", "listing", "pgn"]) {
    const copy = button(`copy-${form}`, () => copyFrom(byId(`share-${form}`), copy));
  }

  button("share", () => {
    byId("share-fen").textContent = fen();
    byId("share-pgn").textContent = line().pgn.trim();
    byId("share-listing").textContent = "";
    linkPictures();
    dialog.showModal();
    lane.run(async (signal) => {
      /** @type {{listing: string}} */
      const { listing } = await call("position", parameters(), signal);
      byId("share-listing").textContent = listing.trim();
    });
  });
}

function linkPictures() {
  const query = new URLSearchParams({ fen: fen(), orientation: state.orientation });
  const [move, { rules }] = [lastMove(), parameters()];
  if (rules) query.set("rules", rules);
  if (move) query.set("last_move", move.from + move.to);
  for (const kind of ["svg", "png"]) {
    typed(`share-${kind}`, HTMLAnchorElement).href = urlOf(`board.${kind}?${query}`).href;
  }
  // A link cannot carry the key.
  byId("share-pictures").hidden = Boolean(client.key);
}
