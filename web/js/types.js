// The parts of the API's answers that the page reads. /docs describes every field.

/** @typedef {"white" | "black"} Color */
/** @typedef {"pawn" | "knight" | "bishop" | "rook" | "queen" | "king"} Piece */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement */
/** @typedef {{cp?: number, mate?: number}} Score From White's side. */
/** @typedef {{score: Score, uci: string[], san: string[]}} ScoredLine */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string} from
 * @property {string} to
 * @property {Piece} piece
 * @property {string} fen The position after the move.
 * @property {Piece} [promotion]
 * @property {{piece: Piece, square: string}} [capture]
 * @property {object} [castle]
 * @property {boolean} [checkmate]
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
 * @property {Record<string, string[] | undefined>} dests Where each piece can be put down.
 * @property {Record<Color, Piece[]>} captured
 * @property {{eco: string, name: string} | null} opening
 * @property {GameParameters} next
 * @property {"accepted" | "declined"} [draw_offer]
 * @property {Explanation} [explanation] Of the player's move, if `explain` asked for it.
 */

/**
 * A move of a game or of a side line, with what its annotator wrote.
 * @typedef {object} TreeMove
 * @property {number | null} parent The index of the move before it, or null for a first move.
 * @property {string} uci
 * @property {string} san
 * @property {number[]} [nags]
 * @property {string[]} [comments_before]
 * @property {string[]} [comments]
 */

/**
 * A game in the answer of `/v1/games`. One that cannot be read has only `tags` and `error`.
 * @typedef {object} ListedGame
 * @property {Record<string, string>} tags
 * @property {ProblemDetails} [error]
 * @property {string} result
 * @property {string} pgn
 * @property {string[]} [warnings]
 * @property {{fen: string, rules: string, comments: string[], moves: TreeMove[]}} tree With `game`.
 */

/**
 * A tactic. `squares` are the piece that makes it, then its targets, after the line's move `ply`.
 * @typedef {{name: string, ply: number, squares: string[]}} Motif
 */

/**
 * Moves, and what they bring about.
 * @typedef {object} Line
 * @property {string[]} uci
 * @property {string[]} san
 * @property {Motif[]} motifs
 * @property {string} text
 */

/**
 * Why a move is good or bad.
 * @typedef {object} Explanation
 * @property {string} text
 * @property {Judgement | null} [judgement]
 * @property {string | null} [cause]
 * @property {Line | null} [refutation] The other side's answer to a fault.
 * @property {Line | null} [better] What should have been played.
 */

/**
 * An event of `/v1/bestmove/stream`, or the answer of `/v1/bestmove`.
 * @typedef {object} Analysis
 * @property {number} depth
 * @property {Score | null} [score]
 * @property {number} win_percent
 * @property {ScoredLine[]} lines
 * @property {Move | null} [move] Only once the search has ended.
 */

/**
 * @typedef {object} ReviewedPly
 * @property {Move} move
 * @property {Score | null} [score]
 * @property {number} win_percent
 * @property {Judgement} [judgement]
 * @property {Explanation} [explanation]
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
 * @property {ReviewedPlayer} white
 * @property {ReviewedPlayer} black
 * @property {ReviewedPly[]} plies
 * @property {number | null} turning_point The ply that decided the game, from 1.
 * @property {Puzzle[]} [puzzles]
 */

/**
 * @typedef {object} Puzzle
 * @property {number} ply It starts before this move.
 * @property {"win" | "save" | "improve"} goal
 * @property {number} steps How many moves the solver has to find.
 * @property {Line} solution
 * @property {Move[]} [alternatives] Other first moves that solve it.
 */

/** @typedef {{status: number, detail: string, code?: string}} ProblemDetails */

export {};
