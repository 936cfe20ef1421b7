//! A move that allows a mate or a draw, and how a mate comes about.

use super::Criticism;
use crate::chess::{Position, attacks};
use crate::explain::board::geometry::those;
use crate::explain::board::replay::Ply;
use crate::explain::text::words::{kinds_of, number, paragraph, sentence, side, squares};
use crate::explain::{Draw, FlawKind, Line};

impl Criticism<'_> {
    /// "mate in two (1. Qh7+ Kf8 2. Qh8#)".
    pub(super) fn mate(&self, line: &Line) -> String {
        match line.mate.unwrap_or_default() {
            1 => format!("mate in one, {}", line.first_move()),
            count => format!("mate in {}{}", number(count as usize), line.in_brackets(self.audience)),
        }
    }

    pub(super) fn allows_mate(&self, refutation: &Line) -> String {
        let allows = format!("{} allows {}.", self.mv, self.mate(refutation));
        let why = self.oversight().filter(|_| self.flaw() != Some(FlawKind::IgnoresThreat));
        paragraph([Some(allows), why.map(sentence), mate_method(refutation), Some(self.advice())])
    }

    pub(super) fn allows_draw(&self) -> String {
        let (draw, refutation) = (self.bad.outcome.draw, self.bad.refutation.as_ref());
        let moves =
            refutation.map(|line| format!(" ({})", line.written_out(self.audience))).unwrap_or_default();
        let allows = format!("{} allows {}{moves}.", self.mv, draw.map_or("a draw", Draw::phrase));
        let stalemate = format!("{} is not in check, and has no legal move.", side(!self.us));
        let why = (draw == Some(Draw::Stalemate) && refutation.is_none()).then_some(stalemate);
        paragraph([Some(allows), why, Some(self.advice())])
    }
}

/// The pattern of a mate, or how a longer one comes about.
pub(super) fn mate_method(line: &Line) -> Option<String> {
    if let Some(pattern) = line.mate_pattern() {
        return Some(format!("It is {pattern}."));
    }
    let (plies, first) = (line.plies(), line.first_numbered());
    let last = plies.last().filter(|_| line.mate > Some(1))?;
    let takes_piece = plies[0].gain() > 1;
    if let Some(mate) = plies[0].threatened_mate().filter(|_| !takes_piece) {
        return Some(format!("{first} threatens {}, and nothing stops that for long.", mate.san()));
    } else if let Some(blow) = line.blow().filter(|_| takes_piece || line.opens_with_tactic()) {
        return Some(format!("{first} {blow}."));
    }
    let (ply, king) = (&plies[0], plies[0].enemy_king());
    let flights = attacks::king(king) & !ply.after.board().side(!ply.color);
    let is_open = |position: &Position, square| position.board().attackers(square, ply.color).is_empty();
    let closed = those(flights, |square| is_open(&ply.before, square) && !is_open(&ply.after, square));
    if ply.is_quiet() && closed.any() {
        return Some(format!("{first} takes {} away from the king.", squares(closed)));
    }
    let mut hunters: Vec<_> = plies.iter().step_by(2).filter(|ply| ply.is_check()).map(Ply::moved).collect();
    let is_hunt = hunters.len() > 1 && last.enemy_king() != plies[0].enemy_king();
    hunters.sort_by_key(|one| one.piece.index());
    hunters.dedup_by_key(|one| one.piece);
    is_hunt.then(|| {
        format!("Checks by the {} drive the king into mate on {}.", kinds_of(&hunters), last.enemy_king())
    })
}
