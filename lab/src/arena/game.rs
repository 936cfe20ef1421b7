//! One game between two engines.

use std::time::Duration;

use anyhow::Result;
use autochess::chess::{Color, Game, Move, Position};
use autochess::engine::Score;

use crate::players::{Limit, Player};

/// Both engines must agree on a lead of this many centipawns for this many plies to end a game.
const DECIDED: (i32, usize) = (500, 6);
/// The same for a draw, once the game is `DRAW_FROM` plies long.
const LEVEL: (i32, usize) = (6, 12);
const DRAW_FROM: usize = 60;
/// A move that comes this much after its time is an overrun.
const GRACE: Duration = Duration::from_millis(10);

/// The winner, if any, and why the game ended.
pub(super) type Ending = (Option<Color>, &'static str);

/// How an engine behaved.
#[derive(Clone, Copy, Default)]
pub struct Conduct {
    pub moves: u64,
    pub overruns: u64,
    pub slowest: Duration,
    /// Illegal moves, crashes and hangs. Each loses the game.
    pub faults: u64,
}

pub struct Record {
    pub game: Game,
    pub winner: Option<Color>,
    pub ending: String,
    /// By colour.
    pub conduct: [Conduct; 2],
    /// For each ply, the mover's score in centipawns from White's side.
    pub scores: Vec<Option<i32>>,
}

impl Record {
    /// 2 for a win by `color`, 1 for a draw.
    pub fn half_points(&self, color: Color) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == color))
    }
}

/// Each move of the game with the position that it was made in.
pub fn plies(game: &Game) -> impl Iterator<Item = (Position, Move)> {
    game.moves()
        .iter()
        .scan(*game.start(), |position, &mv| Some((std::mem::replace(position, position.play(mv)?), mv)))
}

/// Plays from `opening` with each engine having each colour. The first is White in the first game.
pub fn play_pair(
    first: &mut dyn Player,
    second: &mut dyn Player,
    opening: &Position,
    limit: Limit,
) -> Result<[Record; 2]> {
    Ok([play([first, second], opening, limit)?, play([second, first], opening, limit)?])
}

/// Plays one game. The first player is White.
pub fn play(players: [&mut dyn Player; 2], opening: &Position, limit: Limit) -> Result<Record> {
    play_on(players, Game::new(*opening), limit, by_agreement)
}

/// Carries `game` on until the rules end it, or `adjudicate` does by the scores of the new plies.
pub(super) fn play_on(
    players: [&mut dyn Player; 2],
    mut game: Game,
    limit: Limit,
    adjudicate: fn(&[Option<i32>]) -> Option<Ending>,
) -> Result<Record> {
    let (mut conduct, mut scores) = ([Conduct::default(); 2], Vec::new());
    players[0].new_game()?;
    players[1].new_game()?;
    let (winner, ending) = loop {
        if let Some((winner, ending)) = by_the_rules(&game).or_else(|| adjudicate(&scores)) {
            break (winner, ending.to_owned());
        }
        let turn = game.position().turn();
        let conduct = &mut conduct[turn.index()];
        let fault = match players[turn.index()].timed_ask(&game, limit) {
            Ok(reply) if game.position().parse_uci(&reply.uci).is_some_and(|mv| game.play(mv).is_some()) => {
                let late =
                    limit.movetime.is_some_and(|time| reply.waited > Duration::from_millis(time) + GRACE);
                conduct.moves += 1;
                conduct.overruns += u64::from(late);
                conduct.slowest = conduct.slowest.max(reply.waited);
                scores.push(reply.score.map(|score| centipawns(score.for_white(turn))));
                continue;
            }
            Ok(reply) => format!("illegal move {}", reply.uci),
            Err(fault) => format!("{fault:#}"),
        };
        conduct.faults += 1;
        break (Some(!turn), fault);
    };
    Ok(Record { game, winner, ending, conduct, scores })
}

pub(super) fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) => 100_000 * moves.signum(),
    }
}

/// A draw is claimed as soon as it can be.
fn by_the_rules(game: &Game) -> Option<Ending> {
    let state = game.state();
    if state.is_over() {
        Some((game.winner(), state.name()))
    } else {
        Some((None, game.claims().first()?.name()))
    }
}

/// `scores` are from White's side, one a ply.
fn by_agreement(scores: &[Option<i32>]) -> Option<Ending> {
    if held(scores, DECIDED.1, |score| score >= DECIDED.0) {
        Some((Some(Color::White), "adjudication"))
    } else if held(scores, DECIDED.1, |score| score <= -DECIDED.0) {
        Some((Some(Color::Black), "adjudication"))
    } else {
        (scores.len() >= DRAW_FROM && held(scores, LEVEL.1, |score| score.abs() <= LEVEL.0))
            .then_some((None, "adjudication"))
    }
}

/// Whether each of the last `plies` has a score that passes `test`.
pub(super) fn held(scores: &[Option<i32>], plies: usize, test: fn(i32) -> bool) -> bool {
    scores.iter().rev().take_while(|score| score.is_some_and(test)).take(plies).count() == plies
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::players::Reply;

    /// Plays whichever move of a fixed game is due.
    pub struct Script(pub &'static str);

    impl Player for Script {
        fn new_game(&mut self) -> Result<()> {
            Ok(())
        }

        fn ask(&mut self, game: &Game, _: Limit) -> Result<Reply> {
            Ok(Reply { uci: self.0.split(' ').nth(game.moves().len()).unwrap().into(), ..Reply::default() })
        }
    }

    pub fn scripted(moves: &'static str) -> Record {
        let limit = Limit { movetime: None, nodes: Some(1) };
        play([&mut Script(moves), &mut Script(moves)], &Position::initial(), limit).unwrap()
    }

    #[test]
    fn games_end_by_mate_repetition_and_illegal_move() {
        assert_eq!(scripted("f2f3 e7e5 g2g4 d8h4").half_points(Color::Black), 2);
        assert_eq!(scripted("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8").ending, "threefold_repetition");
        let forfeit = scripted("e2e4 e7e4");
        assert_eq!((forfeit.winner, forfeit.conduct[1].faults), (Some(Color::White), 1));
    }

    #[test]
    fn adjudication_needs_both_engines() {
        assert_eq!(by_agreement(&[Some(-600); 6]).unwrap().0, Some(Color::Black));
        assert!(by_agreement(&[Some(600), Some(100)].repeat(40)).is_none());
        assert!(by_agreement(&[Some(0); 59]).is_none());
        assert_eq!(by_agreement(&[Some(0); 60]).unwrap().0, None);
    }
}
