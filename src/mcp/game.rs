//! The game that a tool is asked about, read as models write it.

use serde::Deserialize;
use utoipa::ToSchema;

use super::move_number::{MoveNumber, last_move};
use super::place::{Place, find_move};
use super::reply::Reply;
use super::words::{counted, side};
use crate::api::{GameInput, GameParams, Limits, MoveList, Plies, Problem, text};
use crate::chess::notation::Fen;
use crate::chess::{Game, Move, Position, Rules};
use crate::service::Service;

/// A game.
#[derive(Clone, Default, Deserialize, ToSchema)]
pub(super) struct GameArguments {
    /// Where the game starts; by default the initial position.
    #[serde(default, deserialize_with = "text")]
    pub(super) fen: Option<String>,
    /// Moves from fen, such as 1. e4 e5 2. Nf3
    #[serde(default, deserialize_with = "text")]
    pub(super) moves: Option<String>,
    /// In place of fen and moves.
    #[serde(default, deserialize_with = "text")]
    pub(super) pgn: Option<String>,
    /// Stop after this many half-moves.
    pub(super) ply: Option<Plies>,
    /// By default standard.
    pub(super) rules: Option<Rules>,
}

/// A game, up to the position that is asked about.
pub(super) struct GivenGame {
    pub(super) input: GameInput,
    /// What was played there, if the game goes on.
    pub(super) next_move: Option<Move>,
    /// How many plies it goes on for.
    later_plies: usize,
}

impl GameArguments {
    pub(super) fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some() || self.pgn.is_some()
    }

    pub(super) async fn read(self, service: &Service) -> Result<GivenGame, Problem> {
        self.read_at(Place::default(), service).await
    }

    pub(super) async fn read_at(self, place: Place, service: &Service) -> Result<GivenGame, Problem> {
        let texts = [&self.fen, &self.moves, &self.pgn].into_iter().flatten().map(String::len);
        let bytes = texts.chain(place.then.as_ref().map(MoveList::bytes)).sum();
        service.compute(bytes, move |service| self.read_within(&place, service.limits())).await
    }

    fn read_within(&self, place: &Place, limits: &Limits) -> Result<GivenGame, Problem> {
        let (whole, at_fen) = self.whole_game(limits)?;
        let ply = match (self.ply, &place.before_move) {
            (Some(_), Some(_)) => return Err(Problem::invalid("ply", "Give ply or before_move, not both.")),
            (None, Some(name)) => Plies::new(find_move(&whole.game, name)?),
            (ply, None) => ply.or(at_fen),
        };
        let next_move = ply.and_then(|ply| whole.game.moves().get(ply.get()).copied());
        let later_plies = ply.map_or(0, |ply| whole.game.moves().len().saturating_sub(ply.get()));
        let mut input = whole.at_ply(ply)?;
        place.then.iter().try_for_each(|moves| input.play_all("then", moves, None, limits))?;
        Ok(GivenGame {
            input,
            later_plies,
            next_move: next_move.filter(|mv| place.then.is_none() && !mv.is_null()),
        })
    }

    /// The game and, if `fen` turns out to be a position in it and not its start, that position's ply.
    fn whole_game(&self, limits: &Limits) -> Result<(GameInput, Option<Plies>), Problem> {
        let [fen, moves, pgn] =
            [&self.fen, &self.moves, &self.pgn].map(|text| text.as_deref().map(without_markdown));
        let read = |fen: Option<&str>, pgn: Option<&str>, moves: Option<&str>| {
            let (fen, pgn, moves) = (fen.map(Into::into), pgn.map(Into::into), moves.map(Into::into));
            GameParams { fen, pgn, moves, rules: self.rules, ..GameParams::default() }.read(limits)
        };
        let problem = match read(fen.as_deref(), pgn.as_deref(), moves.as_deref()) {
            Ok(input) => return Ok((input, None)),
            Err(problem) => problem,
        };
        // What is left: moves with comments or tags among them, and a record beside a FEN.
        let (Some(record), None) = (pgn.as_ref().or(moves.as_ref()), pgn.as_ref().and(moves.as_ref())) else {
            return Err(problem);
        };
        if record.contains('/') && record.parse::<Fen>().is_ok() {
            return Err(Problem::invalid(
                "fen",
                "That is a position, and not a game's moves. Send it as fen.",
            ));
        }
        let is_pgn = pgn.is_some() || record.contains(['{', '(']) || record.contains("\"]");
        let clearest = |other| if is_pgn { other } else { problem.clone() };
        let alone = read(None, Some(record), None);
        let Some(fen) = &fen else { return alone.map(|input| (input, None)).map_err(clearest) };
        let position = *read(Some(fen), None, None)?.position();
        if let Ok(input) = alone
            && let Some(ply) = last_ply_at(&input.game, &position)
        {
            return Ok((input, Plies::new(ply).filter(|_| ply > 0)));
        }
        if record.contains("[FEN") {
            return Err(Problem::invalid("fen", "The game in pgn never reaches fen. Give only one of them."));
        }
        let from_fen = read(None, Some(&format!("[FEN \"{}\"] {record}", position.fen())), None);
        from_fen.map(|input| (input, None)).map_err(|other| {
            clearest(other).adding(
                "The moves are played from fen. If it is the position after them, send only one of the two.",
            )
        })
    }
}

/// Without a code fence, bold marks, or the marks of a list: `- e4 e5` and `1) e4 e5`.
pub(super) fn without_markdown(text: &str) -> String {
    let text = text.trim();
    let fenced = text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let is_label = |line: &str| line.trim().chars().all(|letter| letter.is_ascii_alphabetic());
    let inside = fenced.map_or(text, |fenced| {
        fenced.split_once('\n').filter(|(first, _)| is_label(first)).map_or(fenced, |(_, rest)| rest)
    });
    let lines: Vec<_> = inside.lines().map(|line| line.strip_prefix("- ").unwrap_or(line)).collect();
    let text = lines.join("\n").replace("**", "");
    if text.starts_with("1)") && !text.contains('(') { text.replace(')', ".") } else { text }
}

fn last_ply_at(game: &Game, position: &Position) -> Option<usize> {
    let is_same = |other: &Position| other.board() == position.board() && other.turn() == position.turn();
    game.positions().enumerate().filter(|(_, other)| is_same(other)).map(|(ply, _)| ply).last()
}

impl GivenGame {
    pub(super) fn game(&self) -> &Game {
        &self.input.game
    }

    pub(super) fn position(&self) -> &Position {
        self.input.position()
    }

    /// The game as any request takes it.
    pub(super) fn params(&self) -> GameParams {
        let (game, start) = (self.game(), self.game().start());
        let moves: Vec<_> = start.along(game.moves()).map(|(before, mv)| before.uci(mv)).collect();
        GameParams {
            fen: Some(start.fen()),
            moves: Some(moves.join(" ").as_str().into()),
            rules: Some(start.rules()),
            ..GameParams::default()
        }
    }

    /// A reply about the whole game. It says if that was cut short, as some models send `ply: 0` for "none".
    pub(super) fn reply(&self) -> Reply {
        let mut reply = self.warnings();
        if self.later_plies > 0 {
            reply.say(format!(
                "Note: as ply or fen asks, the game stops {} early.",
                counted(self.later_plies, "half-move")
            ));
        }
        reply
    }

    /// A reply that begins with whatever was assumed to read the game.
    fn warnings(&self) -> Reply {
        let mut reply = Reply::default();
        reply.extend(self.input.warnings.iter().map(|warning| format!("Note: {warning}")));
        reply
    }

    /// A reply that begins by saying which position it is about, so that a model can tell if it asked for another.
    pub(super) fn reply_about_position(&self) -> Reply {
        let (game, position, mut reply) = (self.game(), self.position(), self.warnings());
        let after = last_move(game).map(|last| format!(" after {last}")).unwrap_or_default();
        let numbered = |mv| MoveNumber::of(position).of_move(&position.san(mv));
        let went_on = self.next_move.map(|mv| format!(" The game went on {}.", numbered(mv)));
        let turn = if game.is_over() {
            "The game is over".into()
        } else {
            format!("{} to move", side(position.turn()))
        };
        reply.say(format!("{turn}{after}.{}", went_on.unwrap_or_default()));
        reply.fact("fen", position.fen(), format!("FEN: {}", position.fen()));
        reply.field("turn", position.turn());
        reply
    }
}
