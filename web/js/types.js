// The parts of the API's answers that the page reads. /docs describes every field.

/** @typedef {"white" | "black"} Color */
/** @typedef {"pawn" | "knight" | "bishop" | "rook" | "queen" | "king"} Piece */
/** @typedef {"brilliant" | "great" | "best" | "excellent" | "good" | "book" | "forced"} SoundMove */
/** @typedef {SoundMove | "inaccuracy" | "mistake" | "miss" | "blunder"} Classification */
/** @typedef {{cp?: number, mate?: number}} Score From White's side. */
/** @typedef {{score?: Score | null, win_percent: number}} Evaluation */
/** @typedef {{score: Score, uci: string[], san: string[]}} ScoredLine */
/** @typedef {Record<string, string[] | undefined>} Dests Where each piece can be put down. */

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
 * @property {{rook_from: string}} [castle]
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
 * A whole game as request parameters. It may also hold other declared endings.
 * @typedef {{fen?: string, moves?: string[], rules?: string, resign?: Color, draw_offered?: boolean}} GameParameters
 */

/**
 * The answer of `/v1/play`.
 * @typedef {object} Turn
 * @property {string} fen
 * @property {Color} turn
 * @property {Status} status
 * @property {Move[]} history
 * @property {Move[]} legal_moves
 * @property {Dests} dests
 * @property {Dests} [premoves] The same for the side that is waiting.
 * @property {Record<Color, Piece[]>} captured
 * @property {{eco: string, name: string} | null} opening
 * @property {GameParameters} next
 * @property {Move | null} [played] The request's move.
 * @property {number} [think_ms]
 * @property {"accepted" | "declined" | "offered"} [draw_offer]
 * @property {Explanation} [reply_explanation]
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
 * @property {string} fen Where it starts.
 * @property {string[]} uci
 * @property {string[]} san
 * @property {Motif[]} motifs
 * @property {string} text
 * @property {number} material What its first mover has gained at its end, in pawns.
 * @property {number} [mate] In how many moves its first mover mates.
 * @property {Line} [threat] What its first move would win if the other side passed.
 */

/**
 * @typedef {object} Verdict
 * @property {Classification} classification
 * @property {string} [cause]
 * @property {{name: string, square: string}} [flaw]
 * @property {Line} [refutation] The other side's answer to a bad move.
 * @property {Line} [better] What should have been played.
 * @property {number} [probability] How often people of the rating that was asked about play it.
 */

/** @typedef {Line & Evaluation & Verdict} Explanation A line that starts with a move, and why that is good or bad. */

/**
 * @typedef {object} Assessment
 * @property {string} text
 * @property {{name: string, color: Color, squares: string[], text: string}[]} factors
 * @property {{name: string, color: Color, squares: string[], text: string}[]} plans
 */

/**
 * The answer of `/v1/explain`.
 * @typedef {object} Survey
 * @property {Score | null} score
 * @property {number} win_percent
 * @property {Assessment} assessment
 * @property {Line | null} threat
 * @property {Line | null} best
 * @property {string[]} hints
 * @property {Explanation[]} [candidates]
 * @property {Explanation} played With `move`.
 */

/**
 * An event of `/v1/bestmove/stream`, or the answer of `/v1/bestmove`.
 * @typedef {object} Search
 * @property {number} depth
 * @property {Score | null} [score]
 * @property {number} win_percent
 * @property {ScoredLine[]} lines
 * @property {Move | null} [move] Only once the search has ended.
 */

/**
 * @typedef {object} ReviewedPly
 * @property {Move} move
 * @property {Color} color
 * @property {Score | null} [score]
 * @property {number} win_percent
 * @property {Classification | null} classification
 * @property {Move | null} best_move
 * @property {number | null} [spent] In seconds.
 * @property {boolean} [time_trouble]
 * @property {Explanation} [explanation]
 */

/** @typedef {{estimate: number, low: number, high: number}} Rating */

/**
 * @typedef {object} ReviewedSide
 * @property {number | null} accuracy
 * @property {Rating | null} rating
 * @property {Record<Classification, number>} classifications
 */

/**
 * A game in the answer of `/v1/review`.
 * @typedef {object} Review
 * @property {string} text The story of the game.
 * @property {ReviewedSide} white
 * @property {ReviewedSide} black
 * @property {ReviewedPly[]} plies
 * @property {number[]} key_moments Plies, from 1.
 * @property {{id: string, turn: Color, found: boolean}[]} puzzles
 * @property {string} pgn The game, annotated.
 */

/**
 * A habit that costs a player games. An example's `game` and `ply` count from 1.
 * @typedef {{text: string, themes: string[], examples: {game: number, ply: number, fen: string, san: string}[]}} Weakness
 */

/** @typedef {{wins: number, draws: number, losses: number}} Results */

/**
 * @typedef {object} OpeningRecord
 * @property {Color} color
 * @property {string} name
 * @property {number} games
 * @property {number | null} score From 0 to 100.
 * @property {number | null} accuracy
 * @property {number | null} goes_wrong_at A move's number.
 */

/**
 * One of `players` in the answer of `/v1/review`.
 * @typedef {object} PlayerSummary
 * @property {string} name
 * @property {number} games
 * @property {number | null} accuracy
 * @property {Rating | null} rating
 * @property {Record<Color, Results>} results
 * @property {Weakness[]} weaknesses
 * @property {OpeningRecord[]} repertoire
 */

/**
 * The answer of `/v1/puzzle`.
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} fen
 * @property {Color} turn
 * @property {string} [rules]
 * @property {Move | null} last_move
 * @property {number} rating
 * @property {string[]} themes
 * @property {Line} solution Unless `solution=false`.
 * @property {string[]} hints
 * @property {string} text
 * @property {"correct" | "solved" | "wrong"} [attempt]
 * @property {Move} played With `attempt`.
 * @property {Explanation} [explanation] Of a wrong move.
 * @property {{moves: string[]}} next
 * @property {string[]} [warnings]
 */

/** @typedef {{status: number, detail: string, code?: string, reason?: string}} ProblemDetails */

export {};
