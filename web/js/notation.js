// Reading a FEN's fields, and writing moves and scores for people. Nothing here knows how pieces move.

/** @import { Color, Move, Piece, Score } from "./types.js" */

/** @typedef {{color: Color, piece: Piece}} ColoredPiece */

export const FILES = "abcdefgh";

/** @type {Record<string, Piece>} */
const PIECES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/**
 * @param {string} fen
 * @returns {Map<string, ColoredPiece>} The piece on each occupied square.
 */
export function piecesOf(fen) {
  const pieces = new Map();
  const cells = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (run) => ".".repeat(Number(run)));
  [...cells].forEach((letter, index) => {
    const piece = PIECES[letter.toLowerCase()];
    const square = FILES[index % 8] + (8 - Math.floor(index / 8));
    if (piece) pieces.set(square, { color: letter in PIECES ? "black" : "white", piece });
  });
  return pieces;
}

/**
 * @param {string} fen
 * @returns {Color}
 */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/**
 * @param {string} fen
 * @returns {number} The coming move's place in the game: 0 for White's first, 1 for Black's.
 */
export const plyOf = (fen) => 2 * (Number(fen.split(" ")[5]) - 1) + (turnOf(fen) === "black" ? 1 : 0);

/**
 * @param {string} uci
 * @returns {[from: string, to: string]} As `dests` pairs them: a Chess960 king castles onto its rook.
 */
export const squaresOf = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];

/**
 * @param {string} uci
 * @returns {Piece | undefined}
 */
export const promotionOf = (uci) => PIECES[uci[4]];

/**
 * @param {string[]} sans
 * @param {number} firstPly
 * @returns {string} As in `3… a6 4. Ba4 Nf6`.
 */
export function numbered(sans, firstPly) {
  const written = sans.map((san, index) => {
    const ply = firstPly + index;
    if (ply % 2 === 0) return `${ply / 2 + 1}.\u00a0${san}`;
    return index === 0 ? `${(ply + 1) / 2}…\u00a0${san}` : san;
  });
  return written.join(" ");
}

/**
 * @param {Move} move
 * @returns {string} As in `3… Nf6`.
 */
export const moveText = ({ san, fen }) => numbered([san], plyOf(fen) - 1);

/**
 * @param {Score} score
 * @returns {string} As in `+0.3`, or `mate in 2` for either side.
 */
export function scoreText({ cp = 0, mate }) {
  if (mate !== undefined) return `mate in ${Math.abs(mate)}`;
  const pawns = (Math.abs(cp) / 100).toFixed(1);
  return pawns === "0.0" ? pawns : (cp > 0 ? "+" : "−") + pawns;
}

/**
 * @param {Score} score
 * @returns {Color} The side that it favours.
 */
export const leaderOf = ({ cp = 0, mate }) => ((mate ?? cp) < 0 ? "black" : "white");

/**
 * @param {string} result
 * @returns {string}
 */
export const resultText = (result) => result.replaceAll("1/2", "½").replace("-", "–");

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opposite = (color) => (color === "white" ? "black" : "white");

/**
 * @param {string} word
 * @returns {string}
 */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * @param {string} name One of the API's, such as `back_rank_mate`.
 * @returns {string}
 */
export const inWords = (name) => name.replaceAll("_", " ");

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [several]
 * @returns {string} As in `2 games`.
 */
export const counted = (count, one, several = `${one}s`) => `${count} ${count === 1 ? one : several}`;
