//! `/v1/games`.

use actix_web::web::Data;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::chess::Rules;
use crate::chess::notation::pgn::{PgnError, PgnGame, TreeMove};
use crate::http::answer::{GameHeading, write_json};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::limits::Limits;
use crate::http::params::{GameParams, no_game, read_games};
use crate::http::problem::{Code, Problem};
use crate::http::reply::{JSON, Reply};

/// A game can be two bytes of a body and hundreds of the answer, so their number has a limit of its own.
const MOST_GAMES: usize = 20_000;

/// Read the games of a PGN
///
/// Each game's tags, result and clean PGN, with no search. With `game`, one game with its moves, comments
/// and variations. A FEN or a listing is read as a game too.
#[utoipa::path(
    post,
    path = "/v1/games",
    request_body(content = GamesRequest, example = json!({"pgn": "1. e4 e5 (1... c5 {Sharper}) 1-0", "game": 1})),
    responses((status = OK, description = "The games.", body = GamesAnswer)),
)]
pub(super) async fn games(api: Data<Api>, Params(params): Params<GamesRequest>) -> Result<Reply, Problem> {
    let limits = api.limits;
    let bytes = params.input.bytes();
    let answer = move || {
        let mut json = Vec::new();
        write_json(&GamesAnswer { games: params.list(&limits)? }, &mut json);
        Ok(Reply::bytes(JSON, json))
    };
    api.compute(bytes, answer).await
}

/// The games of `pgn`, or else one game of `moves` from `fen` or `listing`.
#[derive(Deserialize, ToSchema)]
pub(super) struct GamesRequest {
    #[serde(flatten)]
    input: GameParams,
    /// Lists only this game, counted from 1, and adds its `tree`.
    #[schema(minimum = 1, examples(1))]
    game: Option<u32>,
}

impl GamesRequest {
    /// Fails if no game that was asked for can be read.
    fn list(&self, limits: &Limits) -> Result<Vec<ListedGame>, Problem> {
        let mut games: Box<dyn Iterator<Item = Result<PgnGame, PgnError>>> = match &self.input {
            GameParams { pgn: Some(pgn), fen: None, listing: None, moves: None, .. } => {
                Box::new(read_games(pgn, &self.input, limits))
            }
            position => Box::new([Ok(position.read_now(limits)?.into_pgn())].into_iter()),
        };
        if let Some(number) = self.game {
            let missing = || Problem::invalid("game", format!("There is no game {number}."));
            let game = games.nth(number.saturating_sub(1) as usize).ok_or_else(missing)?;
            let game = game.map_err(|error| Problem::from(&error))?;
            return Ok(vec![ListedGame { tree: Some(Tree::new(&game)), ..ListedGame::new(&game) }]);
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
        Ok(listed)
    }
}

/// The games of a PGN.
#[derive(Serialize, ToSchema)]
struct GamesAnswer {
    /// The games, in the order given.
    games: Vec<ListedGame>,
}

/// A game or, with only `tags` and `error`, one that could not be read.
#[derive(Serialize, ToSchema)]
struct ListedGame {
    #[serde(flatten)]
    heading: GameHeading,
    /// The game alone, in PGN's export format.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pgn: Option<String>,
    /// With `game`: its moves, comments and variations.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    tree: Option<Tree>,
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
#[schema(as = GameTree)]
struct Tree {
    /// Where the game starts.
    fen: String,
    /// Its rules.
    rules: Rules,
    /// The comments before the first move.
    comments: Vec<String>,
    /// Every move, in the order of reading. Of those with one `parent`, the first goes on with the parent's
    /// line, and the others start variations.
    moves: Vec<TreeMoveAnswer>,
}

impl Tree {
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
struct TreeMoveAnswer {
    /// The index in `moves`, from 0, of the move before it; null if it is played from the start.
    #[schema(required)]
    parent: Option<usize>,
    /// The move in UCI.
    uci: String,
    /// The move in SAN.
    san: String,
    /// Its glyphs, by their `$` numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u16>,
    /// The comments that open the variation, if this is its first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments_before: Vec<String>,
    /// The comments after it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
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
