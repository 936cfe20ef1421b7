//! Every claim, replayed by another library.

use autochess::chess::{Game, Position, Rules, Setup};
use autochess::engine::{Limits, Score, Searcher, Table};
use autochess::explain::{Achievement, Analyst, Cause, Line, Subject};
use shakmaty::{CastlingMode, Chess, Position as _, fen::Fen, uci::UciMove};

fn lead(position: &Chess, color: shakmaty::Color) -> i32 {
    let value = |piece: shakmaty::Piece| {
        [1, 3, 3, 5, 9, 0][piece.role as usize - 1] * if piece.color == color { 1 } else { -1 }
    };
    position.board().iter().map(|(_, piece)| value(piece)).sum()
}

fn check(line: &Line) {
    let mode =
        if line.start.rules() == Rules::Chess960 { CastlingMode::Chess960 } else { CastlingMode::Standard };
    let start: Chess = line.start.fen().parse::<Fen>().unwrap().into_position(mode).unwrap();
    let mut end = start.clone();
    for uci in line.uci() {
        end.play_unchecked(uci.parse::<UciMove>().unwrap().to_move(&end).unwrap());
    }
    assert_eq!(line.material, lead(&end, start.turn()) - lead(&start, start.turn()), "{line:?}");
    let mates = end.is_checkmate() && end.turn() != start.turn();
    assert_eq!(line.mate, mates.then_some(line.moves.len().div_ceil(2) as u32), "{line:?}");
}

/// Its moves are legal, its own side plays those that bring it about, and each piece is where it says at some point.
fn check_achievement(achievement: &Achievement) {
    let mut game = Game::new(achievement.start);
    let mut boards = vec![*game.position().board()];
    boards.extend(achievement.moves.iter().map(|&mv| *game.play(mv).unwrap().board()));
    assert!(achievement.plies.iter().all(|ply| ply % 2 == 1 && *ply < boards.len()), "{achievement:?}");
    for one in &achievement.pieces {
        assert!(boards.iter().any(|board| board.piece_at(one.square) == Some(one.piece)), "{achievement:?}");
    }
    assert!(achievement.to_string().split(' ').count() > 3, "{achievement}");
}

#[test]
fn claims_hold_in_random_games() {
    let (mut searcher, table, mut random) = (Searcher::new(), Table::new(1), fastrand::Rng::with_seed(1));
    let mut analyst = Analyst::new(&mut searcher, &table, Limits::nodes(1500));
    let (shuffled, _) = Setup::chess960(77).unwrap().validate(Rules::Chess960).unwrap();
    let mut causes = Vec::new();
    for start in
        [Position::initial(), shuffled, Position::initial(), Position::initial_under(Rules::Autochess)]
    {
        let mut game = Game::new(start);
        while let Some(mv) = random.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 160)
        {
            let survey = analyst.survey(&game, Some(&Subject::Move(mv)));
            let text =
                format!("{survey} {}", survey.hints().unwrap_or_default().concat()).trim_end().to_owned();
            assert!(
                text.ends_with('.')
                    && ![" .", "  ", " ,", "()", " ;", "which .", "wins and loses nothing"]
                        .iter()
                        .any(|gap| text.contains(gap)),
                "{text}"
            );
            let played = survey.played.unwrap();
            let of_bad_move =
                played.bad_move.iter().flat_map(|bad| bad.refutation.iter().chain([&bad.better]));
            let lines = survey.threat.iter().chain(&survey.best).chain([&played.line]).chain(of_bad_move);
            let lines = lines.chain(&played.prevents).chain(&played.next_best);
            let lines = lines
                .flat_map(|line| [Some(line), line.threat.as_deref(), line.obvious_reply.as_deref()])
                .flatten();
            lines.filter(|_| start.rules() != Rules::Autochess).for_each(check);
            if let Some(bad) = played.bad_move {
                let is_shown = match bad.cause {
                    Cause::AllowsMate => bad.refutation.as_ref().unwrap().mate.is_some(),
                    Cause::MissesMate => bad.better.mate.is_some(),
                    Cause::LosesMaterial => played.line.material < bad.better.material.min(0),
                    Cause::MissesMaterial => bad.better.material > played.line.material.max(0),
                    Cause::AllowsDraw => played.line.draw.is_some(),
                    _ => true,
                };
                assert!(is_shown, "{text}");
                // A mate that the score does not promise may come of a poor defence.
                assert!(
                    bad.cause != Cause::AllowsMate || matches!(played.score, Some(Score::Mate(_))),
                    "{text}"
                );
                bad.allows.iter().chain(&bad.misses).for_each(check_achievement);
                causes.push(bad.cause);
            }
            game.play(mv).unwrap();
        }
    }
    assert!(Cause::ALL[..4].iter().all(|cause| causes.contains(cause)));
}
