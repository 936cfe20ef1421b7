//! Takes the detours out of a helpmate.

use super::budget::{Budget, Spent};
use super::draws::Draws;
use crate::chess::{Move, Position};

/// How many plies apart the two sides' dropped moves may be.
const WINDOW: usize = 15;

/// Drops a move of each side from `line` for as long as it still mates, or until the budget is spent.
pub(super) fn shorten(
    root: &Position,
    line: &mut Vec<Move>,
    draws: Draws,
    budget: &mut Budget,
) -> Result<(), Spent> {
    let mut path = vec![*root];
    while let Some(&mv) = line.get(path.len() - 1) {
        let (first, position) = (path.len() - 1, path[path.len() - 1]);
        let rest = &line[first..];
        let mut found = None;
        for second in (1..rest.len().min(WINDOW + 1)).step_by(2) {
            if let Some(shorter) = without(rest, second)
                && mates(&path, &shorter, budget)?
                // The dropped move may be the one that reset the clock.
                && (draws.allow(&position, &shorter) || !draws.allow(&position, rest))
            {
                found = Some(shorter);
                break;
            }
        }
        match found {
            Some(shorter) => drop(line.splice(first.., shorter)),
            None => path.push(position.after(mv)),
        }
    }
    Ok(())
}

/// `line` less its first move and the other side's move at `second`.
fn without(line: &[Move], second: usize) -> Option<Vec<Move>> {
    let ours = skip(line.iter().copied().step_by(2).collect(), 0);
    let theirs = skip(line[1..].iter().copied().step_by(2).collect(), second / 2);
    let plies = ours.len() + theirs.len();
    let turns = (0..plies).map(|ply| [&ours, &theirs][ply % 2].get(ply / 2).copied());
    turns.collect::<Option<Vec<_>>>().filter(|_| plies % 2 == line.len() % 2)
}

/// One side's `moves` less the one at `index`, whose piece goes straight to its next stop.
fn skip(mut moves: Vec<Move>, index: usize) -> Vec<Move> {
    let skipped = moves.remove(index);
    if let Some(next) = (index..moves.len()).find(|&next| moves[next].from() == skipped.to()) {
        if moves[next].to() == skipped.from() {
            moves.remove(next);
        } else {
            moves[next] = Move::plain(skipped.from(), moves[next].to());
        }
    }
    moves
}

/// Whether `line` is legal from the end of `path`, ends in mate and repeats no position.
fn mates(path: &[Position], line: &[Move], budget: &mut Budget) -> Result<bool, Spent> {
    let mut position = path[path.len() - 1];
    budget.spend(2)?;
    for &mv in line {
        budget.spend(1)?;
        let Some(next) = position.play(mv) else { return Ok(false) };
        position = next;
    }
    if !position.is_checkmate() {
        return Ok(false);
    }
    budget.spend((path.len() + line.len()) as u64)?;
    let onward = line.iter().scan(path[path.len() - 1], |position, &mv| {
        *position = position.after(mv);
        Some(*position)
    });
    let mut keys: Vec<_> = path.iter().copied().chain(onward).map(|position| position.key()).collect();
    keys.sort_unstable();
    Ok(keys.windows(2).all(|pair| pair[0] != pair[1]))
}
