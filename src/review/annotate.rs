//! Writing a review into its game, in place of any earlier one.

use std::ops::RangeInclusive;

use super::report::{Player, Ply, Review};
use super::signature::{self, MARK, joined};
use crate::chess::notation::pgn::{Item, Note, Notes, PgnGame};
use crate::chess::{Color, Move};
use crate::engine::Score;
use crate::explain::{Classification, side};

/// The glyphs that judge a move, from `!` to `?!`. A move has one at most.
const VERDICT_NAGS: RangeInclusive<u16> = 1..=6;
/// How a verdict starts, with its glyph: `?!`, `?` and `??` in the order of the judgements, then `!` and `!!`.
const HEADINGS: [(&str, u16); 5] =
    [("Inaccuracy. ", 6), ("Mistake. ", 2), ("Blunder. ", 4), ("Great move. ", 1), ("Brilliant. ", 3)];

impl Review {
    /// Adds the story, the scores, glyphs, reasons, better lines and each player's summary to `pgn`, the game reviewed.
    /// They replace its `[%eval]`s and all that an earlier review added. Everything else stays.
    pub fn annotate(&self, pgn: &mut PgnGame) {
        if !pgn.game().moves().iter().eq(self.plies.iter().map(|ply| &ply.mv)) {
            return;
        }
        for (name, player) in [("WhiteReview", &self.white), ("BlackReview", &self.black)] {
            player.summary().iter().for_each(|summary| pgn.set_tag(name, summary));
        }
        let preface = pgn.preface_mut();
        preface.iter_mut().for_each(|comment| drop(signature::remove(comment)));
        preface.retain(|comment| !comment.is_empty());
        preface.extend((!self.plies.is_empty()).then(|| signature::sign(&self.introduction(), false)));
        for (ply, notes) in self.plies.iter().zip(pgn.notes_mut()) {
            remove_earlier_review(notes);
            add_score(notes, ply);
            add_verdict(notes, ply);
        }
    }

    fn introduction(&self) -> String {
        let rated = |color| Some(format!(" {} played like {}.", side(color), self.player(color).rating?));
        [self.text.clone()].into_iter().chain(Color::ALL.into_iter().filter_map(rated)).collect()
    }
}

impl Player {
    fn summary(&self) -> Option<String> {
        let Self { inaccuracies, mistakes, blunders, .. } = self;
        let (accuracy, acpl) = (self.accuracy?, self.acpl?);
        Some(format!(
            "accuracy {accuracy:.1}, acpl {acpl}, inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
        ))
    }
}

fn add_score(notes: &mut Notes, ply: &Ply) {
    let eval = match ply.score {
        Some(Score::Centipawns(centipawns)) => format!("[%eval {:.2}]", f64::from(centipawns) / 100.0),
        Some(Score::Mate(moves)) => format!("[%eval #{moves}]"),
        None => return,
    };
    match notes.list.first_mut() {
        // It shares a clock's braces, as programs that read both expect.
        Some(Note::Comment(text)) if text.starts_with("[%") => *text = format!("{eval} {text}"),
        _ => notes.list.insert(0, Note::Comment(eval)),
    }
}

fn add_verdict(notes: &mut Notes, ply: &Ply) {
    let better = better_line(ply);
    let Some(reason) = reason(ply, &better) else { return };
    let heading = match ply.classification {
        Classification::Great => Some(HEADINGS[3]),
        Classification::Brilliant => Some(HEADINGS[4]),
        _ => ply.judgement.map(|judgement| HEADINGS[judgement as usize]),
    };
    let nag =
        heading.map(|(_, nag)| nag).filter(|_| !notes.nags.iter().any(|nag| VERDICT_NAGS.contains(nag)));
    notes.nags.extend(nag);
    let comment = signature::sign(&format!("{}{reason}", heading.unwrap_or_default().0), nag.is_some());
    let comments = notes.list.iter().take_while(|note| matches!(note, Note::Comment(_))).count();
    notes.list.insert(comments, Note::Comment(comment));
    if !better.is_empty() {
        let moves = better.into_iter().map(|mv| Item::Move(Some(mv), Vec::new()));
        notes.list.push(Note::Variation(moves.chain([Item::Comment(MARK.into())]).collect()));
    }
}

/// As much of it as is legal, since a caller may have supplied it.
fn better_line(ply: &Ply) -> Vec<Move> {
    let mut position = ply.position;
    let moves = ply.best.iter().flat_map(|best| &best.moves).copied();
    moves.take_while(|&mv| position.play(mv).map(|next| position = next).is_some()).collect()
}

fn reason(ply: &Ply, better: &[Move]) -> Option<String> {
    let unexplained = || Some(format!("{} was best.", ply.position.san(*better.first()?)));
    let reason = ply.explanation.as_ref().map(ToString::to_string).or_else(unexplained)?;
    Some(match ply.classification {
        Classification::Miss => format!("A missed chance. {reason}"),
        // The heading says so.
        Classification::Brilliant => reason.replacen(" is brilliant: it ", " ", 1),
        _ => reason,
    })
}

fn remove_earlier_review(Notes { nags, list }: &mut Notes) {
    let mut our_nag = None;
    list.retain_mut(|note| match note {
        Note::Comment(text) => {
            our_nag = remove_verdict(text).or(our_nag);
            remove_evals(text);
            !text.is_empty()
        }
        // A line of ours that the user has added to is now the user's.
        Note::Variation(items) => !items.split_last().is_some_and(|(last, moves)| {
            matches!(last, Item::Comment(text) if text == MARK)
                && moves.iter().all(|item| matches!(item, Item::Move(_, nags) if nags.is_empty()))
        }),
    });
    if let Some(index) = nags.iter().rposition(|&nag| Some(nag) == our_nag) {
        nags.remove(index);
    }
}

/// Takes our verdict out of `text`, and returns the glyph that came with it.
fn remove_verdict(text: &mut String) -> Option<u16> {
    let verdict = signature::remove(text)?;
    HEADINGS.into_iter().find(|(heading, _)| verdict.starts_with(heading)).map(|(_, nag)| nag)
}

fn remove_evals(text: &mut String) {
    let (mut kept, mut rest) = (Vec::new(), text.as_str());
    while let Some((before, command)) = rest.split_once("[%eval ")
        && let Some((_, after)) = command.split_once(']')
    {
        kept.push(before);
        rest = after;
    }
    kept.push(rest);
    *text = joined(&kept);
}
