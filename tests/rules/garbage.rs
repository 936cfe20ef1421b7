//! Seeded damage to good input: it is refused or it gives a sound result, and nothing panics.

use autochess::chess::notation::{Fen, Listing, MoveError, Numbering, WrittenMove, split_moves};
use autochess::chess::{Bitboard, Game, Position, Rules};
use fastrand::Rng;

use crate::under;

const BUSY: &str = "r3k2r/1P1n1ppp/7b/2pP3q/1b6/2N2N2/P2B1PpP/R3K2R w KQkq c6 0 12";

fn damaged(text: &str, random: &mut Rng) -> String {
    let alphabet: Vec<_> =
        "0123456789abcdefghkqrnpxKQRBNPOW /-+=_.;,\"[]()\\\n\0é♘–\u{feff}𝄞".chars().collect();
    let mut symbols: Vec<_> = text.chars().collect();
    for _ in 0..random.usize(1..4) {
        let (at, new) = (random.usize(..=symbols.len()), alphabet[random.usize(..alphabet.len())]);
        match random.u8(..7) {
            0 => symbols.truncate(at),
            1 | 2 if at < symbols.len() => drop(symbols.remove(at)),
            3..=5 if at < symbols.len() => symbols[at] = new,
            _ => symbols.insert(at, new),
        }
    }
    symbols.into_iter().collect()
}

fn assert_sound(position: Position) {
    assert_eq!(under(position.rules(), &position.fen()), position);
    assert_eq!(
        Game::new(position).winner().is_some(),
        position.legal_moves().is_empty() && position.check().is_some()
    );
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "{}", position.fen());
    }
}

#[test]
fn damaged_positions() {
    let mut random = Rng::with_seed(4);
    let listing = under(Rules::Standard, BUSY).listing(Numbering::FromZero);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let rules = Rules::ALL[random.usize(..Rules::ALL.len())];
        let from_fen = damaged(BUSY, &mut random).parse().map(|fen: Fen| fen.resolve(rules));
        let from_listing =
            damaged(&listing, &mut random).parse().map(|listing: Listing| listing.resolve(rules));
        for (position, _) in [from_fen, from_listing].into_iter().flatten().flatten() {
            assert_sound(position);
            accepted += 1;
        }
    }
    assert!((1000..20_000).contains(&accepted), "{accepted}");
}

#[test]
fn damaged_moves() {
    let mut random = Rng::with_seed(5);
    let position = under(Rules::Standard, BUSY);
    for _ in 0..50_000 {
        let good = random.choice(["dxc6 e.p.", "bxa8=Q+", "O-O-O", "Nf3-e5", "12. 09-01q", "e1g1"]).unwrap();
        let text = damaged(good, &mut random);
        for text in split_moves(&text, None).iter().chain([&text]) {
            match WrittenMove::read(text, Some(Numbering::FromZero)).map(|written| written.resolve(&position))
            {
                Ok(Ok(mv)) => assert!(position.is_legal(mv), "{text}"),
                Ok(Err(refusal)) => assert!(refusal.to_string().ends_with('.'), "{text}"),
                Err(unreadable) => assert!(!unreadable.to_string().contains(char::is_control), "{text}"),
            }
        }
    }
}

#[test]
fn every_pair_of_squares_is_a_legal_move_or_has_a_reason() {
    let position = under(Rules::Standard, BUSY);
    let mut found = Vec::new();
    for from in Bitboard::FULL {
        for to in Bitboard::FULL {
            match position.parse_move(&format!("{from}{to}")) {
                Ok(mv) => found.push(mv),
                Err(MoveError::PromotionRequired(moves)) => found.extend(moves),
                Err(refusal) => assert!(matches!(refusal, MoveError::Illegal(_)), "{from}{to}: {refusal}"),
            }
        }
    }
    let mut legal = position.legal_moves().to_vec();
    legal.sort();
    found.sort();
    found.dedup();
    assert_eq!(found, legal);
}
