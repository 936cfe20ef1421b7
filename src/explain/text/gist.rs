//! A bad move's cause in a few words, for the story of a game.

use super::words::number;
use crate::explain::bad_move::BadMove;
use crate::explain::cause::Cause;
use crate::explain::motifs::MotifKind;

impl BadMove {
    /// "loses a rook to a fork", with the move as its subject. `None` if the cause is positional.
    pub(crate) fn gist(&self) -> Option<String> {
        let line = self.evidence();
        let mate = line.and_then(|line| line.mate).map(|moves| format!("mate in {}", number(moves as usize)));
        let tactic = line.iter().flat_map(|line| &line.motifs).find_map(|motif| match motif.kind {
            MotifKind::Fork => Some("a fork"),
            MotifKind::Skewer => Some("a skewer"),
            MotifKind::Pin => Some("a pin"),
            MotifKind::DiscoveredAttack => Some("a discovered attack"),
            _ => None,
        });
        Some(match self.cause {
            Cause::AllowsMate => format!("allows {}", mate.as_deref().unwrap_or("a forced mate")),
            Cause::MissesMate => format!("misses {}", mate.as_deref().unwrap_or("a forced mate")),
            Cause::AllowsDraw => format!("allows {}", self.outcome.draw?.phrase()),
            Cause::LosesMaterial if self.outcome.material >= 0 => return None,
            Cause::LosesMaterial => {
                let loss = self.outcome.loss_of(self.outcome.start.turn());
                let is_plain = self.outcome.won.is_empty() && self.outcome.promoted.is_empty();
                tactic.filter(|_| is_plain).map_or(loss.clone(), |tactic| format!("{loss} to {tactic}"))
            }
            Cause::MissesMaterial => {
                format!(
                    "misses {} with {}",
                    tactic.unwrap_or("a win of material"),
                    self.better.first_numbered()
                )
            }
            Cause::Positional => return None,
        })
    }
}
