//! Writing a review into its game, in place of any earlier one.

use std::ops::RangeInclusive;

use super::report::{Player, Ply, Review};
use super::signature::{self, MARK, joined};
use crate::chess::notation::pgn::{Item, Note, Notes, PgnGame};
use crate::engine::Score;
use crate::explain::Judgement;

/// The glyphs that judge a move, from `!` to `?!`. A move has one at most.
const VERDICT_NAGS: RangeInclusive<u16> = 1..=6;

impl Review {
    /// Adds the scores, glyphs, reasons, better lines and each player's summary to `pgn`, the game reviewed.
    /// They replace its `[%eval]`s and all that an earlier review added. Everything else stays.
    pub fn annotate(&self, pgn: &mut PgnGame) {
        if !pgn.game().moves().iter().eq(self.plies.iter().map(|ply| &ply.mv)) {
            return;
        }
        for (name, player) in [("WhiteReview", &self.white), ("BlackReview", &self.black)] {
            player.summary().iter().for_each(|summary| pgn.set_tag(name, summary));
        }
        for (ply, notes) in self.plies.iter().zip(pgn.notes_mut()) {
            remove_earlier_review(notes);
            add_score(notes, ply);
            add_judgement(notes, ply);
        }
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

impl Judgement {
    /// The numbers of `?!`, `?` and `??`.
    fn nag(self) -> u16 {
        [6, 2, 4][self as usize]
    }

    fn heading(self) -> &'static str {
        ["Inaccuracy. ", "Mistake. ", "Blunder. "][self as usize]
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

fn add_judgement(notes: &mut Notes, ply: &Ply) {
    let (Some(judgement), Some(best)) = (ply.judgement, &ply.best) else { return };
    let mut position = ply.position;
    let legal = best.moves.iter().take_while(|&&mv| position.play(mv).map(|next| position = next).is_some());
    let mut line: Vec<_> = legal.map(|&mv| Item::Move(Some(mv), Vec::new())).collect();
    let Some(&Item::Move(Some(first), _)) = line.first() else { return };

    let adds_nag = !notes.nags.iter().any(|nag| VERDICT_NAGS.contains(nag));
    notes.nags.extend(adds_nag.then_some(judgement.nag()));
    let unexplained = || format!("{} was best.", ply.position.san(first));
    let reason = ply.explanation.as_ref().map_or_else(unexplained, ToString::to_string);
    let comment = signature::sign(&format!("{}{reason}", judgement.heading()), adds_nag);
    let comments = notes.list.iter().take_while(|note| matches!(note, Note::Comment(_))).count();
    notes.list.insert(comments, Note::Comment(comment));
    line.push(Item::Comment(MARK.into()));
    notes.list.push(Note::Variation(line));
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
    Judgement::ALL.into_iter().find(|judgement| verdict.starts_with(judgement.heading())).map(Judgement::nag)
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
