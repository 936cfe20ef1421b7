//! Why a move is good or bad: what it costs, how, and what was better.

use std::fmt;

use super::words::{capitalized, number, side, the};
use crate::chess::Color;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::explanation::{Cause, Explanation, Fault};
use crate::explain::flaws::{Flaw, FlawKind};
use crate::explain::judgement::Judgement;
use crate::explain::line::{Draw, Line};

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sentences = Vec::from_iter(self.is_given.then(|| format!("In this line, {}", self.line)));
        match &self.fault {
            Some(fault) => sentences.extend(self.criticism(fault)),
            None if self.is_given => {}
            None => sentences.push(self.approval()),
        }
        f.write_str(&sentences.join(" "))
    }
}

impl Explanation {
    fn approval(&self) -> String {
        let (line, mv) = (&self.line, self.line.first_move());
        let suffers = line.mated.is_some() || (line.material < 0 && line.mate.is_none());
        let verdict = match (self.is_best, suffers) {
            (true, _) => "is the best move",
            (false, true) => "changes little",
            (false, false) if self.chances(self.win_percent) < 25.0 => "changes little",
            (false, false) => "is a good move",
        };
        match line.predicate() {
            _ if line.mate == Some(1) => line.to_string(),
            Some(predicate) if suffers => format!("{mv} {verdict}, though it {predicate}."),
            Some(predicate) => format!("{mv} {verdict}: it {predicate}."),
            None => format!("{mv} {verdict}."),
        }
    }

    /// The mover's share of White's `win_percent`.
    fn chances(&self, win_percent: f64) -> f64 {
        if self.line.start.turn() == Color::White { win_percent } else { 100.0 - win_percent }
    }

    fn criticism(&self, fault: &Fault) -> Vec<String> {
        let Fault { outcome, better, .. } = fault;
        let (mv, us, refutation) = (outcome.first_move(), outcome.start.turn(), fault.refutation.as_ref());
        let sentences = match (fault.cause, refutation) {
            (Cause::AllowsMate, Some(refutation)) => {
                let count = number(refutation.mate.unwrap_or_default() as usize);
                let allows = format!("{mv} allows mate in {count}, {}.", refutation.written_out());
                [Some(allows), tactic(refutation), Some(fault.advice())]
            }
            (Cause::LosesMaterial, Some(refutation)) => {
                let loses = format!("{mv} {}", outcome.loss_of(us));
                match punishment(fault.flaw.as_ref(), refutation) {
                    Some(how) => [Some(format!("{loses}.")), Some(how), Some(fault.advice())],
                    None => [
                        Some(format!("{loses} after {}.", refutation.written_out())),
                        None,
                        Some(fault.advice()),
                    ],
                }
            }
            (Cause::MissesMate, _) => {
                let count = number(better.mate.unwrap_or_default() as usize);
                [
                    Some(format!("{mv} misses mate in {count}, {}.", better.written_out())),
                    tactic(better),
                    fault.also_loses(),
                ]
            }
            (Cause::MissesMaterial, _) => {
                let misses = format!(
                    "{mv} misses {}, which {}.",
                    better.first_move(),
                    better.predicate().unwrap_or_default()
                );
                [Some(misses), fault.also_loses(), None]
            }
            (Cause::AllowsDraw, _) => {
                let draw = outcome.draw.map_or("a draw", Draw::phrase);
                let moves = refutation.map(|line| format!(" ({})", line.written_out())).unwrap_or_default();
                let stalemate = format!("{} is not in check, and has no legal move.", side(!us));
                let why =
                    (outcome.draw == Some(Draw::Stalemate) && refutation.is_none()).then_some(stalemate);
                [Some(format!("{mv} allows {draw}{moves}.")), why, Some(fault.advice())]
            }
            _ => {
                let answer = refutation.and_then(|line| {
                    // That the reply looks after its own side says nothing of why the move was bad.
                    let is_aggressive = |effect: &&Effect| {
                        use EffectKind::{Attacks, PushesPassedPawn, ThreatensMate};
                        matches!(effect.kind, ThreatensMate | Attacks | PushesPassedPawn)
                    };
                    let effect = line.effects.iter().find(is_aggressive)?.phrase();
                    Some(format!("{} can answer {}, which {effect}.", side(!us), line.first_move()))
                });
                let concession = fault.flaw.as_ref().and_then(|flaw| flaw.concession(refutation));
                [Some(self.decline(fault)), concession.or(answer), Some(fault.advice())]
            }
        };
        sentences.into_iter().flatten().collect()
    }

    fn decline(&self, fault: &Fault) -> String {
        let (mv, us) = (fault.outcome.first_move(), side(fault.outcome.start.turn()));
        let [before, after] =
            [self.win_percent_before, self.win_percent].map(|percent| self.chances(percent).round());
        if before - after >= 2.0 {
            format!("{mv} makes the position worse: {us}'s chances fall from {before}% to {after}%.")
        } else {
            let article = if fault.judgement == Judgement::Inaccuracy { "an" } else { "a" };
            format!("{mv} is {article} {}.", fault.judgement.name())
        }
    }
}

/// The sentence of a line's tactic.
fn tactic(line: &Line) -> Option<String> {
    line.tactic().map(|(motif, clause)| format!("{} {clause}.", line.move_of(motif)))
}

/// How `refutation` wins material, if there is more to say than its moves.
fn punishment(flaw: Option<&Flaw>, refutation: &Line) -> Option<String> {
    let (reply, moves) = (refutation.first_move(), refutation.in_brackets());
    if let Some(oversight) = flaw.and_then(Flaw::oversight) {
        return Some(format!("{oversight} {reply}{moves}."));
    }
    let Some((motif, clause)) = refutation.tactic() else {
        let is_threat =
            |effect: &&Effect| matches!(effect.kind, EffectKind::ThreatensMate | EffectKind::Attacks);
        let threat = refutation.effects.iter().find(is_threat).filter(|_| !refutation.is_one_move())?;
        return Some(format!("The reply {reply} {}{moves}.", threat.phrase()));
    };
    Some(match motif.ply {
        1 => format!("The reply {reply} {clause}{moves}."),
        _ => format!("In the line {}, {} {clause}.", refutation.written_out(), refutation.move_of(motif)),
    })
}

impl Fault {
    fn advice(&self) -> String {
        let (better, mv) = (&self.better, self.better.first_move());
        let is_sound = better.mated.is_none() && (better.material >= 0 || better.mate.is_some());
        let stops_mate = self.flaw.is_some_and(|flaw| flaw.kind == FlawKind::IgnoresMateThreat);
        match better.predicate().filter(|_| is_sound) {
            _ if stops_mate && better.mate.is_none() && better.mated.is_none() => {
                format!("{mv} would have stopped it.")
            }
            Some(predicate) => format!("{mv} was better: it {predicate}."),
            None => format!("{mv} was better."),
        }
    }

    /// What a move that misses a win also gives away.
    fn also_loses(&self) -> Option<String> {
        let (outcome, refutation) = (&self.outcome, self.refutation.as_ref()?);
        (outcome.material < -1).then(|| {
            format!(
                "{} also {} after {}.",
                outcome.first_move(),
                outcome.loss_of(outcome.start.turn()),
                refutation.written_out()
            )
        })
    }
}

impl Flaw {
    /// A sentence that the capture completes.
    fn oversight(&self) -> Option<String> {
        let (name, piece) = (self.piece.piece.name(), the(&self.piece));
        Some(match self.kind {
            FlawKind::TakesDefendedPiece => {
                format!("{} was defended, and the answer is", capitalized(&piece))
            }
            FlawKind::MovesIntoAttack => format!("It puts the {name} where it can be taken by"),
            FlawKind::IgnoresAttack => {
                format!("{} was already under attack, and falls to", capitalized(&piece))
            }
            FlawKind::AbandonsDefence => format!("It takes a defender away from {piece}, which falls to"),
            FlawKind::OpensLine => format!("It opens a line to {piece}, which falls to"),
            _ => return None,
        })
    }

    fn concession(&self, refutation: Option<&Line>) -> Option<String> {
        let (name, square) = (self.piece.piece.name(), self.piece.square);
        Some(match self.kind {
            FlawKind::TradesWhenBehind => "It trades pieces, which helps the side that is ahead.".into(),
            FlawKind::LosesCastling => "The king can no longer castle.".into(),
            FlawKind::WeakensKing => "It moves a pawn that was sheltering the king.".into(),
            FlawKind::LosesTime => {
                format!("It loses time, as {} chases the {name} away.", refutation?.first_move())
            }
            FlawKind::AllowsPassedPawn => {
                format!("After {}, no pawn can stop the enemy pawn on {square}.", refutation?.first_move())
            }
            FlawKind::DoublesPawns => {
                format!("It doubles the pawns on the {}-file.", square.file().to_char())
            }
            FlawKind::GivesUpBishopPair => "It gives up the pair of bishops.".into(),
            FlawKind::RetreatsKing => "It takes the king away from the centre.".into(),
            _ => return None,
        })
    }
}
