//! The achievements of one line, put together.

use super::audience::Audience;
use super::words::{list, numbered, side, the, written};
use crate::explain::achievements::{Achievement, AchievementKind};
use crate::explain::board::replay::Ply;

/// The achievements of one line, as they are told.
pub(super) struct Idea {
    /// The line's first move.
    pub(super) first: Ply,
    /// What that move does, with it as the subject.
    pub(super) now: Vec<String>,
    /// What follows, to go after "can".
    pub(super) later: Option<String>,
    /// The moves that show it all in brackets, unless the words name every one.
    pub(super) moves: String,
}

impl Idea {
    /// As many of `achievements` as `audience` can take in. A first move that `is_recapture` only completes a trade.
    pub(super) fn of(achievements: &[Achievement], is_recapture: bool, audience: Audience) -> Option<Self> {
        let is_short = |one: &&Achievement| one.moves.len() <= audience.longest_line();
        Self::of_all(
            achievements.iter().filter(is_short).take(audience.ideas()).collect(),
            is_recapture,
            audience,
        )
    }

    pub(super) fn of_all(
        mut told: Vec<&Achievement>,
        is_recapture: bool,
        audience: Audience,
    ) -> Option<Self> {
        told.sort_by_key(|one| (one.plies.first().copied(), one.kind != AchievementKind::WinsMaterial));
        let line = told.iter().max_by_key(|one| one.moves.len())?.line();
        let (now, later): (Vec<&Achievement>, Vec<_>) =
            told.iter().partition(|one| one.is_immediate() && (!is_recapture || one.threat.is_some()));
        let names_reply = |one: &&Achievement| {
            one.moves.len() == 1 || line[1].captured.is_none() && one.kind != AchievementKind::StopsCastling
        };
        let is_named = line.len() <= 2 && later.is_empty() && now.iter().all(names_reply);
        let first = *line.first()?;
        // Whatever else a capture achieves, it is first of all a capture.
        let is_told = |one: &&Achievement| {
            one.kind == AchievementKind::WinsMaterial || one.moves.len() == 2 && line[1].takes_on(first.to)
        };
        let takes = first.victim().filter(|_| !is_recapture && !now.is_empty() && !now.iter().any(is_told));
        let takes = takes.map(|victim| format!("takes {}", the(&victim)));
        Some(Self {
            first,
            now: takes.into_iter().chain(now.iter().filter_map(|one| one.predicate(audience))).collect(),
            later: Some(later.iter().filter_map(|one| one.infinitive()).collect::<Vec<_>>().join(", and "))
                .filter(|text| !text.is_empty()),
            moves: if is_named { String::new() } else { format!(" ({})", written(&line)) },
        })
    }

    /// ", and White goes on to win the pawn on b7 (…)", to follow what the first move does.
    pub(super) fn sequel(&self) -> String {
        let later =
            self.later.as_ref().map(|later| format!(", and {} goes on to {later}", side(self.first.color)));
        format!("{}{}", later.unwrap_or_default(), self.moves)
    }

    /// "8. e5 drives the knight back to g8", or "White can win the pawn on b7 (…)".
    pub(super) fn clause(&self) -> Option<String> {
        Some(match &self.now[..] {
            [] => format!("{} can {}{}", side(self.first.color), self.later.as_ref()?, self.moves),
            now => format!("{} {}{}", numbered(&self.first), list(now.iter().cloned()), self.sequel()),
        })
    }

    /// "allows 8. e5, which drives the knight back to g8", with the move before as its subject.
    pub(super) fn allowed(&self) -> Option<String> {
        Some(match &self.now[..] {
            [] => format!("lets {} {}{}", side(self.first.color), self.later.as_ref()?, self.moves),
            now => format!(
                "allows {}, which {}{}",
                numbered(&self.first),
                list(now.iter().cloned()),
                self.sequel()
            ),
        })
    }
}
