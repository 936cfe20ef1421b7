//! The story of a game in two or three sentences.
//!
//! The last sentence says how the game ended. Those before it follow the board alone, whatever the result.

use super::finish::{Finish, Win};
use super::report::Ply;
use super::turning_point::{Course, Lead};
use super::words::{counted, numbered};
use crate::chess::Color;
use crate::explain::{BadMove, Cause, Classification, Judgement, list, side};

/// With these chances, about 3.4 pawns, a side is winning, and not only clearly better.
const WINNING_PERCENT: f64 = 78.0;
/// A lead that was lost is worth a sentence from these chances, about 2.3 pawns.
const NOTABLE_PERCENT: f64 = 70.0;
/// Below these, a side that led and leads again had really let the other back in.
const LEVEL_PERCENT: f64 = 58.0;

pub(super) fn tell(plies: &[Ply], finish: Finish) -> String {
    let Some(last) = plies.last() else { return "The game has no moves.".into() };
    let story = Story { plies, course: Course(plies) };
    let mut lost = story.course.leads();
    let kept = lost.pop_if(|lead| lead.positions.end > plies.len());
    let mut sentences = match kept {
        Some(kept) => story.of_lead(&kept, &lost),
        None => story.of_balance(&lost),
    };
    sentences.extend(story.praise());
    sentences.truncate(2);
    sentences.push(story.ending(finish, last));
    sentences.join(" ")
}

fn standing(chances: f64) -> &'static str {
    if chances >= WINNING_PERCENT { "winning" } else { "clearly better" }
}

/// The greatest of `leads` that is worth a sentence.
fn greatest<'a>(leads: impl Iterator<Item = &'a Lead>) -> Option<&'a Lead> {
    leads.filter(|lead| lead.peak >= NOTABLE_PERCENT).max_by(|a, b| a.peak.total_cmp(&b.peak))
}

fn bad_move(ply: &Ply) -> Option<&BadMove> {
    ply.explanation.as_ref()?.bad_move.as_ref()
}

fn is_punished(ply: &Ply) -> bool {
    bad_move(ply).is_some_and(|bad| matches!(bad.cause, Cause::AllowsMate | Cause::LosesMaterial))
}

/// The move, and in time trouble the clock.
fn hurried(ply: &Ply) -> String {
    let seconds = ply.clock.filter(|_| ply.time_trouble).map(|clock| counted(clock.as_secs(), "second"));
    ply.written() + &seconds.map(|seconds| format!(" ({seconds} left)")).unwrap_or_default()
}

struct Story<'a> {
    plies: &'a [Ply],
    course: Course<'a>,
}

impl Story<'_> {
    /// A game that ends with one side clearly ahead.
    fn of_lead(&self, kept: &Lead, lost: &[Lead]) -> Vec<String> {
        let (winner, turn) = (side(kept.color), self.course.last_turn());
        let Some(gaining_ply) = kept.positions.start.checked_sub(1) else {
            return vec![format!("{winner} was ahead from the first move to the last.")];
        };
        let was_really_lost = |lead: &&Lead| {
            (lead.positions.end..kept.positions.start)
                .any(|position| self.course.chances(position, kept.color) < LEVEL_PERCENT)
        };
        let earlier = greatest(lost.iter().filter(|lead| lead.color != kept.color))
            .or(greatest(lost.iter().filter(was_really_lost)));
        let (slip, is_reversal) =
            (earlier.and_then(|lead| self.slip(lead)), |slip| turn.is_some() && slip == turn);
        let from = self.plies[gaining_ply].position.fullmove_number();
        let gain = match (turn, earlier) {
            (None, Some(_)) => {
                format!("{winner} then got on top little by little, and led from move {from}.")
            }
            (None, None) => format!("{winner} got on top little by little, and led from move {from}."),
            (Some(turn), _) if turn > gaining_ply => {
                format!("{winner} led from move {from}, and went further ahead after {}.", self.blamed(turn))
            }
            (Some(turn), Some(lead)) if is_reversal(slip) => {
                let ply = &self.plies[turn];
                let is_told = self.is_one_chance(lead) && !is_punished(ply);
                let link = if self.is_one_chance(lead) { "Instead" } else { "Then" };
                format!(
                    "{link} the game swung to {winner} with {}.",
                    if is_told { hurried(ply) } else { self.blamed(turn) }
                )
            }
            (Some(turn), Some(_)) => format!("The game turned {winner}'s way with {}.", self.blamed(turn)),
            (Some(turn), None) => {
                format!("The game was in the balance until {}'s {}.", side(!kept.color), self.blamed(turn))
            }
        };
        let earlier = earlier.map(|lead| {
            if is_reversal(slip) {
                format!("{}.", self.had(lead))
            } else {
                self.let_go(lead, slip.map(|slip| self.plies[slip].written()))
            }
        });
        earlier.into_iter().chain([gain]).collect()
    }

    /// A game that ends with neither side clearly ahead.
    fn of_balance(&self, lost: &[Lead]) -> Vec<String> {
        let Some((last, earlier)) = lost.split_last() else {
            let is_clean = self
                .plies
                .iter()
                .all(|ply| !ply.classification.is_bad() || ply.judgement == Some(Judgement::Inaccuracy));
            let mistakes = if is_clean { ", and neither made a mistake" } else { "" };
            return vec![format!("Neither side was ever clearly ahead{mistakes}.")];
        };
        let earlier =
            greatest(earlier.iter().filter(|lead| lead.color != last.color || lead.peak > last.peak));
        let earlier =
            earlier.map(|lead| self.let_go(lead, self.slip(lead).map(|slip| self.plies[slip].written())));
        let slip = self.course.last_turn().or(self.slip(last));
        earlier.into_iter().chain([self.let_go(last, slip.map(|slip| self.blamed(slip)))]).collect()
    }

    /// The bad move that ended `lead`, if one did.
    fn slip(&self, lead: &Lead) -> Option<usize> {
        self.course.worst_move(lead.color, lead.positions.end - 1..lead.positions.end)
    }

    /// The first position of `lead` that is as good as its peak, in words.
    fn height(&self, lead: &Lead) -> usize {
        let is_there =
            |&position: &usize| standing(self.course.chances(position, lead.color)) == standing(lead.peak);
        lead.positions.clone().find(is_there).unwrap_or(lead.positions.start)
    }

    /// Whether the very next move threw that away.
    fn is_one_chance(&self, lead: &Lead) -> bool {
        self.slip(lead) == Some(self.height(lead))
    }

    /// "White was winning after 14...Bd6".
    fn had(&self, lead: &Lead) -> String {
        let (who, standing, height) = (side(lead.color), standing(lead.peak), self.height(lead));
        let chance = self.plies.get(height).filter(|_| self.is_one_chance(lead));
        match (chance.and_then(|ply| Some(numbered(&ply.position, ply.best_move?))), height.checked_sub(1)) {
            (Some(best), _) => format!("{who} would have been {standing} with {best}"),
            (_, Some(ply)) => format!("{who} was {standing} after {}", self.plies[ply].written()),
            (_, None) => format!("{who} was {standing} at the start"),
        }
    }

    fn let_go(&self, lead: &Lead, slip: Option<String>) -> String {
        match slip {
            Some(_) if self.is_one_chance(lead) => {
                format!("{}, but played {}.", self.had(lead), hurried(&self.plies[self.height(lead)]))
            }
            Some(slip) => format!("{}, but let it slip with {slip}.", self.had(lead)),
            None => format!("{}, but the advantage faded.", self.had(lead)),
        }
    }

    /// "23...Qd7, which loses a rook to a fork".
    fn blamed(&self, index: usize) -> String {
        let ply = &self.plies[index];
        let better = ply.best_move.map(|best| format!(", where {} was needed", ply.position.san(best)));
        let reason = bad_move(ply).and_then(BadMove::gist).map(|gist| format!(", which {gist}")).or(better);
        hurried(ply) + &reason.unwrap_or_default()
    }

    fn praise(&self) -> Option<String> {
        let leader = self.course.last_leader().unwrap_or(Color::White);
        [leader, !leader].into_iter().find_map(|color| {
            let is_brilliant =
                |ply: &Ply| ply.classification == Classification::Brilliant && ply.position.turn() == color;
            let first = self.plies.iter().position(is_brilliant)?;
            let moves = list(self.plies.iter().filter(|ply| is_brilliant(ply)).take(3).map(Ply::written));
            let link =
                if self.course.last_turn().is_some_and(|turn| first < turn) { "On the way, " } else { "" };
            Some(format!("{link}{} found the brilliant {moves}.", side(color)))
        })
    }

    fn ending(&self, finish: Finish, last: &Ply) -> String {
        let (after, leader) = (last.written(), self.course.last_leader());
        let standing = |color| standing(self.course.chances(self.plies.len(), color));
        let lead =
            leader.map(|color| format!(", with {} {}", side(color), standing(color))).unwrap_or_default();
        let (winner, how) = match finish {
            Finish::Won(winner, how) => (winner, how),
            Finish::Drawn(Some(how)) => return format!("The game was drawn {how} after {after}{lead}."),
            Finish::Drawn(None) => return format!("The game was drawn after {after}{lead}."),
            Finish::DrawnOnTime => {
                return format!(
                    "A flag fell after {after}{lead}, and it was a draw, as the other side could not mate."
                );
            }
            Finish::Unfinished => return format!("The moves stop after {after}{lead}."),
        };
        let (won, lost) = (side(winner), side(!winner));
        let event = match how {
            Win::Checkmate => return format!("{won} gave mate with {after}."),
            Win::Resignation => format!("{lost} resigned"),
            Win::Time => format!("{lost} lost on time"),
            Win::Abandonment => format!("{lost} left the game"),
            Win::Unknown => format!("{lost} lost the game"),
        };
        match leader {
            Some(leader) if leader != winner => {
                format!("{event} after {after}, though {} on the board.", standing(leader))
            }
            Some(_) if how == Win::Unknown => format!("{won} won after {after}."),
            Some(_) => format!("{event} after {after}."),
            None => format!("{event} after {after}, with the position still in the balance."),
        }
    }
}
