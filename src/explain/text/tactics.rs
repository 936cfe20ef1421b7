//! How a line wins: its first blow, the tactic that follows, and why the obvious reply fails.

use super::audience::Audience;
use super::effects::phrases;
use super::words::{list, number, numbered, the, times};
use crate::chess::{Game, Piece, attacks};
use crate::explain::board::exchange::{defenders, profit, value};
use crate::explain::board::pins::pins_by;
use crate::explain::board::replay::{Ply, placed};
use crate::explain::effects::EffectKind;
use crate::explain::line::Line;
use crate::explain::motifs::{Motif, MotifKind};

impl Line {
    /// The motifs that explain a gain, each with what its move does. The first blow comes before what prepared it.
    fn tactics(&self) -> Vec<(&Motif, String)> {
        let mut told: Vec<_> =
            self.motifs.iter().filter_map(|motif| Some((motif, motif.clause()?))).collect();
        told.sort_by_key(|(motif, _)| (motif.kind > MotifKind::Deflection, motif.ply, motif.kind));
        told
    }

    /// The motif that best explains the line.
    pub(super) fn main_motif(&self) -> Option<&Motif> {
        let pattern = self.motifs.iter().find(|motif| motif.kind <= MotifKind::BackRankMate);
        pattern.or_else(|| self.tactics().first().map(|&(motif, _)| motif))
    }

    pub(super) fn opens_with_tactic(&self) -> bool {
        self.tactics().iter().any(|(motif, _)| motif.ply == 1)
    }

    /// "a back-rank mate, as …".
    pub(super) fn mate_pattern(&self) -> Option<&'static str> {
        self.motifs.iter().find_map(|motif| match motif.kind {
            MotifKind::SmotheredMate => Some("a smothered mate, as the king's own pieces block every escape"),
            MotifKind::BackRankMate => Some("a back-rank mate, as the king's own pieces shut it in"),
            _ => None,
        })
    }

    /// What the first move of a winning line does.
    pub(super) fn blow(&self) -> Option<String> {
        let plies = self.plies();
        let first = plies.first()?;
        let tactic = self.tactics().into_iter().find(|(motif, _)| motif.ply == 1);
        let takes = self.capture(first);
        let threats = |kinds: &[EffectKind]| {
            phrases(self, self.effects.iter().filter(|effect| kinds.contains(&effect.kind)))
        };
        let parts = match tactic {
            Some((motif, _)) if motif.kind == MotifKind::HangingPiece => Vec::from_iter(takes),
            Some((motif, clause)) if motif.kind == MotifKind::CapturingDefender => vec![clause],
            Some((motif, clause)) => {
                let takes = first
                    .victim()
                    .filter(|_| motif.kind != MotifKind::Sacrifice)
                    .map(|victim| format!("takes {}", the(&victim)));
                let also = if motif.kind == MotifKind::DiscoveredAttack {
                    threats(&[EffectKind::ThreatensMate, EffectKind::Checks, EffectKind::Attacks])
                } else {
                    Vec::new()
                };
                let also =
                    also.into_iter().filter(|phrase| !(phrase.contains("check") && clause.contains("check")));
                takes.into_iter().chain(also.take(1)).chain([clause.clone()]).collect()
            }
            None if self.is_one_move()
                || (takes.is_some() && first.gain() >= self.material && self.mate.is_none()) =>
            {
                Vec::from_iter(takes)
            }
            None => {
                use EffectKind::{
                    Attacks, ChasesDefender, Checks, Pins, PushesPassedPawn, ThreatensMate, UncoversAttack,
                };
                let mut threats = threats(&[
                    ThreatensMate,
                    Checks,
                    ChasesDefender,
                    Attacks,
                    UncoversAttack,
                    Pins,
                    PushesPassedPawn,
                ]);
                // A check alone is plain from the move.
                threats.retain(|_| {
                    self.effects.iter().any(|effect| effect.kind.is_forcing() && effect.kind != Checks)
                        || !first.is_check()
                });
                takes.filter(|_| !self.has(EffectKind::Trades)).into_iter().chain(threats).take(2).collect()
            }
        };
        (!parts.is_empty()).then(|| list(parts))
    }

    /// "takes the pawn on e5", with why it can.
    fn capture(&self, ply: &Ply) -> Option<String> {
        let (victim, board) = (ply.victim()?, ply.before.board());
        if self.has(EffectKind::Recaptures) {
            return Some(format!("takes back {}", the(&victim)));
        }
        let (attackers, guards) =
            (board.attackers(victim.square, ply.color), defenders(board, victim.square));
        let can_retake = ply.after.board().attackers(ply.to, !ply.color).any();
        let pinned = pins_by(ply.after.board(), ply.color).find(|pin| guards == pin.square.bitboard());
        let is_whole_point = self.material > 0 && self.mate.is_none() && ply.gain() >= self.material;
        Some(match pinned {
            _ if !can_retake && !ply.mv.is_en_passant() && is_whole_point => {
                format!("takes the undefended {} on {}", victim.piece.name(), victim.square)
            }
            Some(pin) if self.obvious_reply.is_none() && is_whole_point => {
                format!("takes {}, whose defender on {} is pinned", the(&victim), pin.square)
            }
            None if profit(board, victim.square) > 0
                && attackers.count() > guards.count()
                && guards.any()
                && value(ply.piece) >= ply.gain() =>
            {
                format!(
                    "takes {}, which is attacked {} and defended only {}",
                    the(&victim),
                    times(attackers.count()),
                    times(guards.count())
                )
            }
            _ => format!("takes {}", the(&victim)),
        })
    }

    /// "14. Nf6+ forks the king and the queen on d7": the tactic that comes after the first move.
    pub(super) fn follow_up(&self, audience: Audience) -> Option<String> {
        let plies = self.plies();
        if let Some(pattern) = self.mate_pattern() {
            return (plies.len() <= audience.longest_line()).then(|| {
                format!(
                    "{} is {}",
                    numbered(&plies[plies.len() - 1]),
                    pattern.split(',').next().unwrap_or(pattern)
                )
            });
        }
        let is_telling = |motif: &Motif| {
            let shown = if plies.len() <= audience.longest_line() {
                plies.len()
            } else {
                audience.longest_line() - 2
            };
            (2..=shown).contains(&motif.ply) && motif.kind <= MotifKind::Deflection && self.mate.is_none()
        };
        let tactics = self.tactics();
        let first_is_enough =
            tactics.first().is_some_and(|(motif, _)| motif.ply == 1 && motif.kind <= MotifKind::Deflection);
        let (motif, clause) = tactics.into_iter().find(|(motif, _)| is_telling(motif) && !first_is_enough)?;
        Some(format!("{} {clause}", numbered(&plies[motif.ply - 1])))
    }

    /// The sentence that answers "but why not take it?".
    pub(super) fn why_not_take(&self, audience: Audience) -> Option<String> {
        let reply = self
            .obvious_reply
            .as_deref()
            .filter(|reply| audience > Audience::Beginner || reply.moves.len() <= 4)?;
        let plies = reply.plies();
        let (capture, answer) = (plies.first()?, plies.get(1)?);
        let (offered, moves) = (the(&capture.victim()?), reply.written_out(audience));
        let was_pinned =
            attacks::between(answer.from, answer.to).contains(capture.from) && answer.captured.is_some();
        let mut taken = Game::new(reply.start);
        taken.play(capture.mv)?;
        let punishment = Line::new(&taken, &reply.moves[1..])?;
        let why = match reply.mated {
            Some(count) => format!("it allows mate in {}", number(count as usize)),
            None if was_pinned => {
                format!("{} is pinned", the(&placed(reply.start.board(), [capture.from]).pop()?))
            }
            None => match punishment.blow() {
                Some(blow) => format!("{} {blow}", numbered(answer)),
                None => format!("it {}", reply.loss_of(capture.color)),
            },
        };
        Some(format!("Taking {offered} fails, because {why} ({moves})."))
    }
}

impl Motif {
    /// What its move does. A promotion is told with the material, and a mate's pattern with the mate.
    fn clause(&self) -> Option<String> {
        Some(match (self.kind, self.pieces.as_slice()) {
            (MotifKind::DoubleCheck, _) => "gives check with two pieces at once".into(),
            (MotifKind::Fork, [_, targets @ ..]) => format!("forks {}", list(targets.iter().map(the))),
            (MotifKind::Skewer, [_, front, back]) => {
                format!("skewers {} and {} behind it", the(front), the(back))
            }
            (MotifKind::DiscoveredAttack, [slider, target]) if target.piece == Piece::King => {
                format!("uncovers a check from {}", the(slider))
            }
            (MotifKind::DiscoveredAttack, [slider, target]) => {
                format!("uncovers the {}'s attack on {}", slider.piece.name(), the(target))
            }
            (MotifKind::TrappedPiece, [_, piece]) => {
                format!("leaves {} trapped, with no safe square", the(piece))
            }
            (MotifKind::HangingPiece, [_, one]) => {
                format!("takes the undefended {} on {}", one.piece.name(), one.square)
            }
            (MotifKind::Pin, [_, pinned, behind]) => {
                format!("exploits the pin of {} to {}", the(pinned), the(behind))
            }
            (MotifKind::CapturingDefender, [_, defender, piece]) => {
                format!("takes the {} that defends {}", defender.piece.name(), the(piece))
            }
            (MotifKind::Deflection, [_, defender]) => {
                format!("draws {} away from what it guards", the(defender))
            }
            (MotifKind::Attraction, [bait, piece]) => {
                format!("lures the {} to {}", piece.piece.name(), bait.square)
            }
            (MotifKind::Intermezzo, [_, piece]) => format!("comes before taking back on {}", piece.square),
            (MotifKind::Sacrifice, [offered, _]) => format!("sacrifices {}", the(offered)),
            _ => return None,
        })
    }
}
