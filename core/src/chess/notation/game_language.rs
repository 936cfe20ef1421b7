//! Finding the language of a whole game, by which one makes it legal.

use super::text::{SyntaxError, unreadable};
use super::written_move::Form;
use super::{Language, MoveError, Warning, WrittenMove};
use crate::chess::{IllegalReason, Move, Position};

/// By now every kind of piece has moved, in nearly any game.
const MOST_PLIES: usize = 200;

impl Language {
    /// The language of `moves`, a game's plies from `start`. It is English whenever that fits, and
    /// the game is refused if two others fit with different moves.
    ///
    /// ```
    /// use autochess::chess::Position;
    /// use autochess::chess::notation::Language;
    ///
    /// let language = Language::of_game(&Position::initial(), &["e4", "e5", "Cf3", "Cc6", "Fb5"])?;
    /// assert_eq!(language.name(), "French");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_game(start: &Position, moves: &[impl AsRef<str>]) -> Result<Self, SyntaxError> {
        let texts: Vec<&str> = moves.iter().take(MOST_PLIES).map(AsRef::as_ref).collect();
        let uses = |letter: char| texts.iter().any(|text| text.starts_with(letter));
        // No other language has a Q, or both an N and a B.
        if uses('Q') || (uses('N') && uses('B')) {
            return Ok(Self::ENGLISH);
        }
        let Some(refusal) = replay(start, &texts, None).1 else { return Ok(Self::ENGLISH) };

        // A slip in an English game can be legal in some language, so that alone is not enough.
        let has_foreign_letter = texts.iter().any(|text| {
            WrittenMove::read_ply(text, None, None)
                .map_or(true, |written| matches!(written.form, Form::Doubtful(_)))
        });
        let lacks_the_piece =
            matches!(refusal, MoveError::Illegal(illegal) if illegal.reason() == IllegalReason::NoPiece);
        let fewest_plies = if has_foreign_letter {
            // With an illegal move, the language that gets furthest is the one to name the error in.
            texts.len().min(replay(start, &texts, Some(Self::ENGLISH)).0.len() + 1)
        } else if lacks_the_piece {
            texts.len().max(2)
        } else {
            return Ok(Self::ENGLISH);
        };
        let readings: Vec<_> = Self::foreign()
            .filter(|&language| {
                texts.iter().all(|text| WrittenMove::read_ply(text, None, Some(language)).is_ok())
            })
            .map(|language| (language, replay(start, &texts, Some(language)).0))
            .collect();
        let furthest = readings.iter().map(|(_, line)| line.len()).fold(fewest_plies, usize::max);
        let mut best = readings.iter().filter(|(_, line)| line.len() == furthest);
        let Some((language, line)) = best.next() else { return Ok(Self::ENGLISH) };
        if let Some((other, _)) = best.find(|(_, other_line)| other_line != line) {
            unreadable!(
                "The piece letters could be {} or {}, which give different moves. Name the language.",
                language.name(),
                other.name()
            );
        }
        Ok(*language)
    }

    /// What to say about a game that was found to be in this language.
    pub(super) fn doubt(self, start: &Position, moves: &[&str]) -> Option<Warning> {
        if self != Self::ENGLISH {
            return Some(Warning::LanguageAssumed(self));
        }
        let is_short_pawn_move =
            |text: &&str| text.starts_with('P') && text.matches(char::is_numeric).count() == 1;
        (moves.iter().any(is_short_pawn_move) && replay(start, moves, "nl".parse().ok()).1.is_none())
            .then_some(Warning::CouldBeDutch)
    }
}

/// The moves that can be played, and why the next cannot.
pub(super) fn replay(
    start: &Position,
    texts: &[&str],
    language: Option<Language>,
) -> (Vec<Move>, Option<MoveError>) {
    let (mut position, mut line) = (*start, Vec::new());
    let refusal = texts.iter().try_for_each(|text| {
        let mv = WrittenMove::read_ply(text, None, language)?.resolve(&position)?;
        position = position.after(mv);
        line.push(mv);
        Ok(())
    });
    (line, refusal.err())
}
