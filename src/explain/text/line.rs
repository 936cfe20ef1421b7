//! What a line does, with its first move as the subject.

use std::fmt;

use super::audience::Audience;
use super::effects::phrases;
use super::words::{counted, list, number, numbered, paragraph, side, the, written};
use crate::chess::{Color, Piece};
use crate::explain::board::replay::Ply;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::evaluation::rank;
use crate::explain::line::{Draw, Line};
use crate::explain::motifs::MotifKind;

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

    /// The moves, or the first few of many.
    pub(super) fn written_out(&self, audience: Audience) -> String {
        let (plies, most) = (self.shown(), audience.longest_line());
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

    /// Whether the first move makes the whole point.
    pub(super) fn is_one_move(&self) -> bool {
        self.shown().len() == 1
    }

    /// The plies that are worth writing. Last moves that change nothing in a gain or loss are left off.
    pub(super) fn shown(&self) -> Vec<Ply> {
        let mut plies = self.plies();
        if self.material != 0 && self.draw.is_none() && self.mate.or(self.mated).is_none() {
            let first_is_all = self.lost.is_empty()
                && self.won.as_slice() == plies[0].captured.as_slice()
                && !plies.get(1).is_some_and(|reply| reply.gain() > 0);
            let last = plies
                .iter()
                .rposition(|ply| ply.gain() > 0)
                .filter(|_| !first_is_all || !self.promoted.is_empty());
            plies.truncate(last.map_or(1, |last| last + 1));
        }
        plies
    }

    pub(super) fn has(&self, kind: EffectKind) -> bool {
        self.effects.iter().any(|effect| effect.kind == kind)
    }

    /// What the first move does, if there is anything to say.
    pub(super) fn predicate(&self, audience: Audience) -> Option<String> {
        let prepares = || self.next_blow().map(|(next, blow)| format!("prepares {next}, which {blow}"));
        self.result(audience).or_else(|| self.purpose(|_| true, audience)).or_else(prepares)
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
            (.., Some(Draw::DeadPosition)) => return Some(format!("leads to a dead draw{moves}")),
            (.., Some(draw)) => format!("leads to {}", draw.phrase()),
            _ if self.material < 0 => return Some(format!("{}{moves}", self.cost(audience))),
            _ if self.material == 0 => return None,
            _ if self.is_one_move() && self.promoted.is_empty() => return self.blow(),
            // A defence that only puts a greater loss off would make light of it.
            _ if self.material == 1
                && (self.has(EffectKind::Traps) || self.is_double_attack())
                && !self.has(EffectKind::Checks) =>
            {
                "wins material".into()
            }
            // The first move may take more than is kept.
            _ if self.promoted.is_empty()
                && self.lost.is_empty()
                && !self.has(EffectKind::Trades)
                && self.plies()[0].gain() > self.material =>
            {
                format!("comes out {} ahead", counted(&self.won, ""))
            }
            _ => self.gain_of(us),
        };
        Some(
            match (
                self.blow().filter(|_| self.mate.is_none() || self.opens_with_tactic()),
                self.follow_up(audience).filter(|_| self.draw.is_none()),
            ) {
                (Some(blow), None) => format!("{blow}, and {result}{moves}"),
                (_, Some(then)) => format!("{result}, because {then}{moves}"),
                (None, None) => format!("{result}{moves}"),
            },
        )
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
            let (target, is_plain) = (threat.moves[0].to(), threat.mate.is_none());
            !(is_plain
                && self
                    .effects
                    .iter()
                    .any(|effect| effect.kind.is_forcing() && effect.piece.square == target))
        };
        let threat = self.threat.as_deref().filter(is_news);
        let is_in_threat = |effect: &Effect| {
            threat.is_some_and(|threat| {
                effect.kind == EffectKind::ThreatensMate
                    || (effect.kind == EffectKind::Attacks && threat.moves[0].to() == effect.piece.square)
            })
        };
        let counts = |effect: &&Effect| count(effect) && !is_in_threat(effect);
        if threat.is_none() && !self.effects.iter().any(|effect| counts(&effect)) {
            return None;
        }
        // Whatever else a capture does, it is first of all a capture.
        let is_capture = |effect: &Effect| effect.kind <= EffectKind::Captures;
        let mut phrases =
            phrases(self, self.effects.iter().filter(|effect| is_capture(effect) || counts(effect)));
        let captures = usize::from(self.effects.iter().any(is_capture));
        phrases.truncate(
            (audience.ideas().min(2) - usize::from(threat.is_some()))
                .max(captures + usize::from(threat.is_none())),
        );
        phrases.extend(threat.map(|threat| threat.as_threat(audience)));
        (!phrases.is_empty()).then(|| list(phrases))
    }

    /// The same side's second move and what it does, if that is a blow too.
    pub(super) fn next_blow(&self) -> Option<(String, String)> {
        let plies = self.plies();
        let [first, reply, next, ..] = &plies[..] else { return None };
        let rest = self.rest()?;
        let is_blow = |effect: &Effect| match effect.kind {
            EffectKind::Captures => !first.is_quiet(),
            EffectKind::Attacks | EffectKind::UncoversAttack => effect.piece.piece != Piece::Pawn,
            EffectKind::Checks | EffectKind::DamagesPawns | EffectKind::ApproachesPawn => false,
            kind => kind.is_aggressive(),
        };
        let is_trade = reply.takes_on(first.to) && next.takes_on(first.to);
        let is_forced = is_trade
            || rest.has(EffectKind::Recaptures)
            || (rest.has(EffectKind::Rescues) && !rest.is_double_attack());
        let audience = if rest.is_double_attack() { Audience::Club } else { Audience::Beginner };
        Some((numbered(next), rest.purpose(is_blow, audience).filter(|_| !is_forced)?))
    }

    /// "threatens 13. Nc7+, which forks the king and the rook on a8".
    pub(super) fn as_threat(&self, audience: Audience) -> String {
        let mv = self.first_move();
        match (
            self.mate,
            self.blow().filter(|_| {
                self.main_motif().is_some_and(|motif| {
                    motif.ply == 1
                        && matches!(motif.kind, MotifKind::Fork | MotifKind::Skewer | MotifKind::TrappedPiece)
                })
            }),
        ) {
            (Some(1), _) => format!("threatens mate with {mv}"),
            (Some(count), _) => format!("threatens mate in {}, starting with {mv}", number(count as usize)),
            (None, Some(blow)) if audience > Audience::Beginner && !self.is_one_move() => {
                format!("threatens {mv}, which {blow}")
            }
            (None, _)
                if self.is_one_move()
                    && let Some(victim) = self.plies()[0].victim() =>
            {
                format!("threatens to take {}", the(&victim))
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
