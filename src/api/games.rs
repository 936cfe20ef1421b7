//! Reading the games of a PGN.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::Answer;
use super::heading::GameHeading;
use super::limits::Limits;
use super::params::{GameNumber, GameParams, no_game};
use super::problem::{Code, Problem};
use crate::chess::Rules;
use crate::chess::notation::pgn::{PgnError, PgnGame, TreeMove, escape_line};
use crate::engine::Control;

/// A game can be two bytes of a body and hundreds of the answer, so their number has a limit of its own.
const MOST_GAMES: usize = 20_000;

/// The games of `pgn`, or else one game of `moves` from `fen` or `listing`.
#[derive(Default, Deserialize, ToSchema)]
pub struct GamesRequest {
    /// The game.
    #[serde(flatten)]
    pub input: GameParams,
    /// Lists only this game, counted from 1, and adds its `tree`.
    pub game: Option<GameNumber>,
}

impl GamesRequest {
    /// Fails if no game that was asked for can be read.
    pub(crate) fn answer(&self, limits: &Limits, control: &Control) -> Result<GamesAnswer, Problem> {
        let mut games = self.input.games(limits)?.take_while(|_| !control.checkpoint());
        if let Some(number) = self.game.map(GameNumber::get) {
            let missing = || Problem::invalid("game", format!("There is no game {number}."));
            let game = games.nth(number - 1).ok_or_else(missing)?;
            let game = game.map_err(|error| Problem::from(&error))?;
            let game = ListedGame { tree: Some(GameTree::new(&game)), ..ListedGame::new(&game) };
            return Ok(GamesAnswer { games: vec![game] });
        }

        let mut first_error = None;
        let mut listed = Vec::new();
        for game in games {
            if listed.len() == MOST_GAMES {
                let detail = format!("The PGN has more than the limit of {MOST_GAMES} games.");
                return Err(Problem::new(Code::LimitExceeded, detail).about("pgn"));
            }
            listed.push(game.as_ref().map_or_else(ListedGame::unreadable, ListedGame::new));
            first_error = first_error.or(game.err());
        }
        if listed.iter().all(|game| game.pgn.is_none()) {
            return Err(first_error.as_ref().map_or_else(no_game, Problem::from));
        }
        Ok(GamesAnswer { games: listed })
    }
}

/// The games of a PGN.
#[derive(Serialize, ToSchema)]
pub struct GamesAnswer {
    /// The games, in the order given.
    pub games: Vec<ListedGame>,
}

impl Answer for GamesAnswer {
    fn text(&self) -> String {
        let text = |game: &ListedGame| {
            game.heading.remarks().map(escape_line).chain(game.pgn.clone()).collect::<String>()
        };
        self.games.iter().map(text).collect()
    }

    /// The text has each game's own.
    fn warnings(&self) -> &[String] {
        &[]
    }

    fn size_hint(&self) -> usize {
        self.games.iter().map(|game| 256 + 4 * game.pgn.as_ref().map_or(0, String::len)).sum()
    }
}

/// A game or, with only `tags` and `error`, one that could not be read.
#[derive(Serialize, ToSchema)]
pub struct ListedGame {
    /// Its tags and result.
    #[serde(flatten)]
    pub heading: GameHeading,
    /// The game alone, in PGN's export format.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pgn: Option<String>,
    /// With `game`: its moves, comments and variations.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub tree: Option<GameTree>,
}

impl ListedGame {
    fn new(game: &PgnGame) -> Self {
        Self { heading: GameHeading::new(game, None), pgn: Some(game.to_string()), tree: None }
    }

    fn unreadable(error: &PgnError) -> Self {
        Self { heading: GameHeading::unreadable(error), pgn: None, tree: None }
    }
}

/// A game's moves, with its comments and variations.
#[derive(Serialize, ToSchema)]
pub struct GameTree {
    /// Where the game starts.
    pub fen: String,
    /// Its rules.
    pub rules: Rules,
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// Every move, in the order of reading. Of those with one `parent`, the first goes on with the parent's
    /// line, and the others start variations.
    pub moves: Vec<TreeMoveAnswer>,
}

impl GameTree {
    fn new(pgn: &PgnGame) -> Self {
        let start = pgn.game().start();
        Self {
            fen: start.fen(),
            rules: start.rules(),
            comments: pgn.preface().to_vec(),
            moves: pgn.tree().into_iter().map(TreeMoveAnswer::from).collect(),
        }
    }
}

/// A move of the main line or of a variation.
#[derive(Serialize, ToSchema)]
#[schema(as = TreeMove)]
pub struct TreeMoveAnswer {
    /// The index in `moves`, from 0, of the move before it; null if it is played from the start.
    #[schema(required)]
    pub parent: Option<usize>,
    /// The move in UCI.
    pub uci: String,
    /// The move in SAN.
    pub san: String,
    /// Its glyphs, by their `$` numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nags: Vec<u16>,
    /// The comments that open the variation, if this is its first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments_before: Vec<String>,
    /// The comments after it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
}

impl From<TreeMove<'_>> for TreeMoveAnswer {
    fn from(node: TreeMove<'_>) -> Self {
        Self {
            parent: node.parent,
            uci: node.position.uci(node.mv),
            san: node.position.san(node.mv),
            nags: node.nags.to_vec(),
            comments_before: node.comments_before.into_iter().map(String::from).collect(),
            comments: node.comments.into_iter().map(String::from).collect(),
        }
    }
}
