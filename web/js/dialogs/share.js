// The position on the board as FEN, as a listing and as a picture; the game as PGN and as a GIF; a puzzle's link.

import { Problem, call, client, inTime, send, urlOf } from "../api.js";
import { button, byId, copyFrom, download, setEnabled, setText, typed } from "../dom.js";
import { pgnOf } from "../record/pgn.js";
import { newRecord } from "../record/record.js";
import { fen, lastMove, line, parameters, puzzle, tree } from "../shown.js";
import { state } from "../state.js";
import { Lane } from "../tasks.js";
import { dismissable } from "./dialog.js";

const listings = new Lane("listing");
const animations = new Lane("animation");

export function startShareDialog() {
  const dialog = dismissable("share-dialog");
  for (const form of ["link", "fen", "listing", "pgn"]) {
    const copy = button(`copy-${form}`, () => copyFrom(byId(`share-${form}`), copy));
  }
  button("listing-again", () => listings.run(fetchListing));
  button("share-gif", () => animations.run(saveAnimation));
  dialog.addEventListener("close", () => listings.cancel());

  button("share", () => {
    byId("share-puzzle").hidden = !puzzle();
    setText(byId("share-link"), location.href);
    setText(byId("share-fen"), fen());
    setText(byId("share-pgn"), pgn().trim());
    setText(byId("gif-status"), "");
    linkPictures();
    dialog.showModal();
    listings.run(fetchListing);
  });
}

/** @returns {string} The puzzle so far, or the game with any line that is on the board. */
const pgn = () =>
  puzzle() ? pgnOf(newRecord({}), line()) : pgnOf({ ...state.record, tree: tree() }, state.game);

/**
 * A reviewed game is sent with its marks, which become badges.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function saveAnimation(signal) {
  const status = byId("gif-status");
  const body = { pgn: (!puzzle() && state.review?.pgn) || pgn(), orientation: state.orientation };
  setText(status, "Drawing the game…");
  try {
    const response = await send({ route: "board.gif", body, signal });
    download(await inTime(response.blob()), "game.gif");
    setText(status, "");
  } catch (problem) {
    if (signal.aborted || !(problem instanceof Problem)) throw problem;
    setText(status, problem.message);
  }
}

/**
 * Only the server writes listings, so there is nothing to copy until it has answered.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function fetchListing(signal) {
  const field = byId("share-listing");
  const copy = typed("copy-listing", HTMLButtonElement);
  setText(field, "Asking the server…");
  setEnabled(copy, false);
  byId("listing-again").hidden = true;
  try {
    /** @type {{listing: string}} */
    const { listing } = await call("position", parameters(), signal);
    setText(field, listing.trim());
    setEnabled(copy, true);
  } catch (problem) {
    if (signal.aborted || !(problem instanceof Problem)) throw problem;
    setText(field, problem.message);
    byId("listing-again").hidden = false;
  }
}

function linkPictures() {
  const query = new URLSearchParams({ fen: fen(), orientation: state.orientation });
  const [move, { rules }] = [lastMove(), parameters()];
  if (rules) query.set("rules", rules);
  if (move) query.set("last_move", move.from + move.to);
  for (const kind of ["svg", "png"]) {
    const link = typed(`share-${kind}`, HTMLAnchorElement);
    link.href = urlOf(`board.${kind}?${query}`).href;
    // A link cannot carry the key.
    link.hidden = Boolean(client.key);
  }
}
