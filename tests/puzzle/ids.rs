//! Ids, which users store.

use autochess::chess::{Game, Move, Position, Rules, Setup};
use autochess::puzzle::{IdError, Puzzle};

use crate::{FORK, puzzle};

/// Never change or remove a line of this file: each is an id that somebody may have kept.
#[test]
fn ids_of_version_1_keep_opening() {
    for line in include_str!("ids-1.tsv").lines() {
        let (id, expected) = line.split_once('\t').unwrap();
        let puzzle: Puzzle = id.parse().unwrap();
        let (game, position) = (puzzle.game(), puzzle.position());
        let uci =
            |from: &Position, moves: &[_]| moves.iter().map(|&mv| from.uci(mv)).collect::<Vec<_>>().join(" ");
        let fields = [
            position.rules().name().into(),
            game.start().fen(),
            uci(game.start(), game.moves()),
            puzzle.solution().uci().join(" "),
            uci(&position, puzzle.alternatives()),
            puzzle.goal().name().into(),
            puzzle.steps().to_string(),
            puzzle.rating().to_string(),
        ];
        assert_eq!(fields.join("\t"), expected);
        assert_eq!(puzzle.id(), id);
    }
}

#[test]
fn an_id_holds_any_position_and_line_under_any_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut en_passant, mut castling, mut promotions) = (0, 0, 0);
    for round in 0..30 {
        let rules = Rules::ALL[round % 3];
        let array = Setup::chess960(if rules == Rules::Chess960 { random.u32(..960) } else { 518 }).unwrap();
        let mut game = Game::new(array.validate(rules).unwrap().0);
        while let Some(any) =
            random.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 200)
        {
            // Chance alone would seldom play these.
            let special = |mv: &Move| mv.is_en_passant() || mv.castling_side().is_some();
            let mv = game.position().legal_moves().into_iter().find(special).unwrap_or(any);
            let is_rare = mv.is_en_passant() || mv.castling_side().is_some() || mv.promotion().is_some();
            if is_rare || random.u8(..20) == 0 {
                let mut after = game.clone();
                _ = after.play(mv);
                let reply = random.choice(after.position().legal_moves());
                for puzzle in
                    [Puzzle::new(&game, &[mv]), reply.and_then(|reply| Puzzle::new(&after, &[reply]))]
                {
                    puzzle.iter().for_each(|puzzle| assert_eq!(puzzle.id().parse().as_ref(), Ok(puzzle)));
                }
            }
            en_passant += usize::from(mv.is_en_passant());
            castling += usize::from(mv.castling_side().is_some());
            promotions += usize::from(mv.promotion().is_some());
            _ = game.play(mv);
        }
    }
    assert!(en_passant > 0 && castling > 0 && promotions > 0);
}

#[test]
fn an_id_is_read_as_people_copy_it() {
    let fork = puzzle(FORK, "", "Nc7+ Kd7 Nxa8");
    for typed in [fork.id().to_uppercase(), fork.id().replace('0', "O").replace('1', "l")] {
        assert_eq!(typed.parse().as_ref(), Ok(&fork));
    }
}

#[test]
fn every_slip_of_one_character_is_noticed() {
    let id = puzzle(FORK, "", "Nc7+ Kd7 Nxa8").id().into_bytes();
    for place in 2..id.len() {
        let changed = |change: &dyn Fn(&mut Vec<u8>)| {
            let mut slip = id.clone();
            change(&mut slip);
            if slip != id {
                assert_eq!(String::from_utf8(slip).unwrap().parse::<Puzzle>(), Err(IdError::Damaged));
            }
        };
        changed(&|slip| slip.truncate(place));
        changed(&|slip| _ = slip.remove(place));
        changed(&|slip| slip.swap(place, (place + 1).min(id.len() - 1)));
        for &symbol in b"0123456789abcdefghjkmnpqrstvwxyz-" {
            changed(&|slip| slip[place] = symbol);
            changed(&|slip| slip.insert(place, symbol));
        }
    }
    for text in ["", "p", "0009B", "é", "42", FORK] {
        assert_eq!(text.parse::<Puzzle>(), Err(IdError::Foreign), "{text}");
    }
}
