// The themes that a solver can choose from. The server knows more, and a player's report may lead to any.

import { inWords, titled } from "../notation.js";

export const THEMES = {
  Tactics: [
    "hanging_piece",
    "fork",
    "pin",
    "skewer",
    "discovered_attack",
    "trapped_piece",
    "capturing_defender",
    "deflection",
    "attraction",
    "intermezzo",
    "sacrifice",
    "promotion",
    "quiet_move",
    "defensive_move",
  ],
  Mates: ["mate", "mate_in_1", "mate_in_2", "mate_in_3", "back_rank_mate", "smothered_mate"],
  Phases: ["opening", "middlegame", "endgame", "pawn_endgame", "rook_endgame"],
};

/**
 * @param {string} theme
 * @returns {string}
 */
export const themeName = (theme) => titled(inWords(theme));
