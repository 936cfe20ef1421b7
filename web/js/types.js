// The parts of the API's answers that the page reads. /docs describes every field.

/** @typedef {"white" | "black"} Color */
/** @typedef {"pawn" | "knight" | "bishop" | "rook" | "queen" | "king"} Piece */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement */
/** @typedef {{cp?: number, mate?: number}} Score From White's side. */
/** @typedef {{score: Score, uci: string[], san: string[]}} Line */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string} from
 * @property {string} to
 * @property {string} fen The position after the move.
 * @property {Piece} [promotion]
 * @property {{piece: Piece, square: string}} [capture]
 */

/**
 * @typedef {object} Status
 * @property {string} state
 * @property {boolean} over
 * @property {string} result
 * @property {Color | null} winner
 * @property {string} text
 * @property {string[]} claims
 * @property {{king: string, checkers: string[]} | null} check
 */

/**
 * A whole game as request parameters. It may also hold a declared ending, such as `resign`.
 * @typedef {{fen?: string, moves?: string[], rules?: string}} GameParameters
 */

/**
 * The answer of `/v1/play`.
 * @typedef {object} Turn
 * @property {string} fen
 * @property {Color} turn
 * @property {Status} status
 * @property {Move[]} history
 * @property {Move[]} legal_moves
 * @property {Record<Color, Piece[]>} lost
 * @property {{eco: string, name: string} | null} opening
 * @property {string} pgn
 * @property {GameParameters} next
 * @property {"accepted" | "declined"} [draw_offer]
 * @property {string[]} [warnings]
 */

/**
 * An event of `/v1/bestmove/stream`, or the answer of `/v1/bestmove`.
 * @typedef {object} Analysis
 * @property {number} depth
 * @property {Score | null} [score]
 * @property {number} win_percent
 * @property {Line[]} lines
 * @property {Move | null} [move] Only once the search has ended.
 */

/**
 * @typedef {object} ReviewedPly
 * @property {Move} move
 * @property {Score | null} [score]
 * @property {number} win_percent
 * @property {Judgement} [judgement]
 * @property {Line} [best]
 */

/**
 * @typedef {object} ReviewedPlayer
 * @property {number | null} [accuracy]
 * @property {number | null} [acpl]
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 */

/**
 * A game in the answer of `/v1/review`.
 * @typedef {object} Review
 * @property {Record<string, string>} tags
 * @property {ReviewedPlayer} white
 * @property {ReviewedPlayer} black
 * @property {ReviewedPly[]} plies
 */

/** @typedef {{status: number, detail: string}} ProblemDetails */

export {};
