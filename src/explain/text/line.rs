//! What a line does, with its first move as the subject.

use std::fmt;

use super::audience::Audience;
use super::effects::phrases;
use super::words::{counted, list, number, numbered, paragraph, side, written};
use crate::chess::Color;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::evaluation::rank;
use crate::explain::line::{Draw, Line};

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Audience::default()))
    }
}

impl Line {
    /// What it displays as, pitched to `audience`.
    pub fn text(&self, audience: Audience) -> String {
        let predicate = self.predicate(audience).unwrap_or_else(|| self.standing(audience));
        paragraph([Some(format!("{} {predicate}.", self.first_move())), self.why_not_take(audience)])
    }

    pub(super) fn first_move(&self) -> String {
        self.moves.first().map(|&mv| self.start.san(mv)).unwrap_or_default()
    }

    /// The same with its number, for a move that is not the reader's own.
    pub(super) fn first_numbered(&self) -> String {
        self.plies().first().map(numbered).unwrap_or_default()
    }

    /// The moves, or the first few of many. A last move that only steps out of the way is left off.
    pub(super) fn written_out(&self, audience: Audience) -> String {
        let (mut plies, most) = (self.plies(), audience.longest_line());
        if self.material != 0 && self.draw.is_none() && self.mate.or(self.mated).is_none() {
            plies.truncate(plies.iter().rposition(|ply| ply.gain() > 0).map_or(plies.len(), |last| last + 1));
        }
        if plies.len() <= most {
            written(&plies)
        } else {
            format!("{} and so on", written(&plies[..most - 2]))
        }
    }

    /// " (1. Nc7+ Kd7 2. Nxa8)", unless the first move is all there is to see.
    pub(super) fn in_brackets(&self, audience: Audience) -> String {
        if self.is_one_move() { String::new() } else { format!(" ({})", self.written_out(audience)) }
    }

    /// Whether the first move makes the whole point, and the reply, if any, only answers it.
    pub(super) fn is_one_move(&self) -> bool {
        match self.plies().as_slice() {
            [_] => true,
            [_, reply] => reply.gain() == 0 && self.draw.is_none() && self.mated.is_none(),
            _ => false,
        }
    }

    pub(super) fn has(&self, kind: EffectKind) -> bool {
        self.effects.iter().any(|effect| effect.kind == kind)
    }

    /// What the first move does, if there is anything to say.
    pub(super) fn predicate(&self, audience: Audience) -> Option<String> {
        self.result(audience).or_else(|| self.purpose(|_| true, audience))
    }

    /// The mate, draw or change in material that the line ends in, with how it comes about.
    pub(super) fn result(&self, audience: Audience) -> Option<String> {
        let (us, moves) = (self.start.turn(), self.in_brackets(audience));
        let result = match (self.mate, self.mated, self.draw) {
            (Some(1), ..) => {
                return Some(
                    self.mate_pattern().map_or("is checkmate".into(), |pattern| format!("is {pattern}")),
                );
            }
            (Some(count), ..) => format!("mates in {}", number(count as usize)),
            (_, Some(count), _) => {
                return Some(format!("is met by mate in {}{moves}", number(count as usize)));
            }
            (.., Some(draw)) => return Some(format!("leads to {}{moves}", draw.phrase())),
            _ if self.material < 0 => return Some(format!("{}{moves}", self.cost(audience))),
            _ if self.material == 0 => return None,
            _ if self.is_one_move() && self.promoted.is_empty() => return self.blow(),
            _ => self.gain_of(us),
        };
        Some(match (self.blow(), self.follow_up(audience)) {
            (Some(blow), None) => format!("{blow}, and {result}{moves}"),
            (Some(blow), Some(then)) if audience > Audience::Beginner && self.opens_with_tactic() => {
                format!("{blow}, and {result}{moves}, as {then}")
            }
            (_, Some(then)) => format!("{result}{moves}, as {then}"),
            (None, None) => format!("{result}{moves}"),
        })
    }

    /// What a line that ends behind gives up, and what for.
    fn cost(&self, audience: Audience) -> String {
        let us = self.start.turn();
        let [taken, given, ..] = self.spoils_of(us);
        let factors = self.compensation.iter().take(audience.ideas().min(2)).map(|factor| factor.as_asset());
        match (self.compensation.is_empty(), self.is_least_loss) {
            _ if given.is_empty() => self.loss_of(us),
            (false, _) => format!(
                "gives up {given} for {}",
                list([taken].into_iter().filter(|text| !text.is_empty()).chain(factors))
            ),
            (true, true) => {
                format!("holds the damage to {given}{}", with(" for ", &taken).unwrap_or_default())
            }
            (true, false) => self.loss_of(us),
        }
    }

    /// What the first move is for, by those of its effects that `count`, and its threat.
    pub(super) fn purpose(&self, count: impl Fn(&Effect) -> bool, audience: Audience) -> Option<String> {
        // To attack a piece is already to threaten to take it.
        let is_news = |threat: &&Line| {
            let (target, is_plain) = (threat.moves[0].to(), threat.moves.len() <= 3 && threat.mate.is_none());
            !(is_plain
                && self
                    .effects
                    .iter()
                    .any(|effect| effect.kind.is_forcing() && effect.piece.square == target))
        };
        let threat = self.threat.as_deref().filter(is_news);
        let counts = |effect: &&Effect| {
            count(effect) && !(threat.is_some() && effect.kind == EffectKind::ThreatensMate)
        };
        let mut phrases = phrases(self, self.effects.iter().filter(counts));
        phrases.truncate(audience.ideas().min(2) - usize::from(threat.is_some()));
        phrases.extend(threat.map(|threat| threat.as_threat(audience)));
        (!phrases.is_empty()).then(|| list(phrases))
    }

    /// "threatens 13. Nc7+, which forks the king and the rook on a8".
    fn as_threat(&self, audience: Audience) -> String {
        let mv = self.first_move();
        match (self.mate, self.opens_with_tactic().then(|| self.blow()).flatten()) {
            (Some(1), _) => format!("threatens mate with {mv}"),
            (Some(count), _) => format!("threatens mate in {}, starting with {mv}", number(count as usize)),
            (None, Some(blow)) if audience > Audience::Beginner && !self.is_one_move() => {
                format!("threatens {mv}, which {blow}")
            }
            (None, _) if self.won.is_empty() => format!("threatens to promote, starting with {mv}"),
            (None, _) => format!("threatens to win {} with {mv}", counted(&self.won[..1], "")),
        }
    }

    /// For a line with nothing else to show: where it leaves the game.
    fn standing(&self, audience: Audience) -> String {
        let Some(first) = self.plies().into_iter().next() else { return String::new() };
        let goes = format!("puts the {} on {}", first.piece.name(), first.to);
        let keeps = match self.score.map(|score| rank(score.for_white(first.color))) {
            None => return format!("{goes}{}", self.in_brackets(audience)),
            Some(250..) => "keeps a winning position",
            Some(40..) => "keeps the advantage",
            Some(-39..) => "holds the balance",
            Some(_) => "puts up a fight",
        };
        format!("{goes} and {keeps}{}", self.in_brackets(audience))
    }

    /// What `color` has taken and given, and the new pieces of its own and of the other side.
    pub(super) fn spoils_of(&self, color: Color) -> [String; 4] {
        let new = |color| {
            let pieces = self.promoted.iter().filter(|new| new.color == color).map(|new| new.piece);
            let mut pieces: Vec<_> = pieces.collect();
            pieces.sort_by_key(|piece| piece.index());
            counted(&pieces, "new ")
        };
        let (taken, given) =
            if color == self.start.turn() { (&self.won, &self.lost) } else { (&self.lost, &self.won) };
        [counted(taken, ""), counted(given, ""), new(color), new(!color)]
    }

    /// "wins a rook for a knight".
    pub(super) fn gain_of(&self, color: Color) -> String {
        let [taken, given, ours, theirs] = self.spoils_of(color);
        let gains = [with("wins ", &taken), with("gets ", &ours)].into_iter().flatten();
        let but = with(&format!(", though {} gets ", side(!color)), &theirs);
        [Some(list(gains)), with(" for ", &given), but].into_iter().flatten().collect()
    }

    /// "loses a rook for a knight".
    pub(super) fn loss_of(&self, color: Color) -> String {
        let [taken, given, ours, theirs] = self.spoils_of(color);
        let losses = [with("loses ", &given), with(&format!("lets {} get ", side(!color)), &theirs)];
        let returns = list([taken, ours].into_iter().filter(|text| !text.is_empty()));
        [Some(list(losses.into_iter().flatten())), with(" for ", &returns)].into_iter().flatten().collect()
    }
}

fn with(prefix: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{prefix}{text}"))
}

impl Draw {
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::Stalemate => "a draw by stalemate",
            Self::DeadPosition => "a draw, as neither side can mate",
            Self::PerpetualCheck => "a draw by perpetual check",
            Self::Repetition => "a draw by repetition",
            Self::FiftyMoves => "a draw by the fifty-move rule",
        }
    }
}
