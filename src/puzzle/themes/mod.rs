//! What a puzzle is about. Every theme is read off the solution, with no search.

mod mates;

use super::{Goal, Puzzle};
use crate::chess::{Bitboard, Board, Piece, Square};
use crate::explain::board::geometry::{QUEENSIDE, rank_for};
use crate::explain::board::pieces::is_pawn_ending;
use crate::explain::board::replay::{Ply, after_pass};
use crate::explain::{Line, MotifKind, Phase, named_enum};

named_enum! {
    /// What a puzzle is about. The names are those of Lichess's puzzle themes, in snake case.
    Theme {
        /// One piece attacks several.
        Fork = "fork",
        /// A pinned piece cannot flee or take.
        Pin = "pin",
        /// A piece steps out of an attack, and the one behind it falls.
        Skewer = "skewer",
        /// An undefended piece is taken.
        HangingPiece = "hanging_piece",
        /// An attacked piece has no safe square.
        TrappedPiece = "trapped_piece",
        /// A move uncovers another piece's attack.
        DiscoveredAttack = "discovered_attack",
        /// A move uncovers a check.
        DiscoveredCheck = "discovered_check",
        /// Two pieces check at once.
        DoubleCheck = "double_check",
        /// A defender is taken, and then what it defended.
        CapturingDefender = "capturing_defender",
        /// A defender is drawn from its duty.
        Deflection = "deflection",
        /// A piece is lured to where it is attacked.
        Attraction = "attraction",
        /// A check or threat comes before the expected recapture.
        Intermezzo = "intermezzo",
        /// Material is given up for more.
        Sacrifice = "sacrifice",
        /// A move that neither checks, takes nor attacks a piece.
        QuietMove = "quiet_move",
        /// The first move meets a check or a threat of mate, or is the only one that does not lose.
        DefensiveMove = "defensive_move",
        /// A pawn reaches the seventh rank or the last.
        AdvancedPawn = "advanced_pawn",
        /// A pawn promotes.
        Promotion = "promotion",
        /// A pawn promotes to less than a queen.
        UnderPromotion = "under_promotion",
        /// A pawn takes en passant.
        EnPassant = "en_passant",
        /// A capture on f7 or f2, beside a king that has not moved away.
        AttackingF2F7 = "attacking_f2_f7",
        /// A king that has castled short is mated or hunted.
        KingsideAttack = "kingside_attack",
        /// A king that has castled long is mated or hunted.
        QueensideAttack = "queenside_attack",
        /// The solution ends in mate.
        Mate = "mate",
        /// Mate in one move.
        MateIn1 = "mate_in_1",
        /// Mate in two.
        MateIn2 = "mate_in_2",
        /// Mate in three.
        MateIn3 = "mate_in_3",
        /// Mate in four.
        MateIn4 = "mate_in_4",
        /// Mate in five or more.
        MateIn5 = "mate_in_5",
        /// Mate along the back rank, with the king shut in by its own pieces.
        BackRankMate = "back_rank_mate",
        /// A knight mates a king that its own pieces surround.
        SmotheredMate = "smothered_mate",
        /// Mate along an edge file, with a knight guarding the way out.
        AnastasiaMate = "anastasia_mate",
        /// A rook and a knight mate in the corner.
        ArabianMate = "arabian_mate",
        /// A queen mates corner to corner, and the king's own pieces fill its two ways out.
        DovetailMate = "dovetail_mate",
        /// A rook mates, guarded by a knight that a pawn guards.
        HookMate = "hook_mate",
        /// A rook mates on the back rank, guarded by a bishop.
        OperaMate = "opera_mate",
        /// The position is in the opening.
        Opening = "opening",
        /// It is in the middlegame.
        Middlegame = "middlegame",
        /// It is in the endgame.
        Endgame = "endgame",
        /// Only kings and pawns are left, or the solution wins by trading down to them.
        PawnEndgame = "pawn_endgame",
        /// Besides kings and pawns, there are only knights.
        KnightEndgame = "knight_endgame",
        /// There are only bishops.
        BishopEndgame = "bishop_endgame",
        /// There are only rooks.
        RookEndgame = "rook_endgame",
        /// There are only queens.
        QueenEndgame = "queen_endgame",
        /// There are only queens and rooks.
        QueenRookEndgame = "queen_rook_endgame",
        /// The solver has one move to find.
        OneMove = "one_move",
        /// Two moves.
        Short = "short",
        /// Three moves.
        Long = "long",
        /// Four moves or more.
        VeryLong = "very_long",
    }
}

// The collection keeps a puzzle's themes in one word.
const _: () = assert!(Theme::ALL.len() <= 64);

impl Theme {
    /// The theme of the puzzles that show `motif`.
    pub fn of_motif(motif: MotifKind) -> Option<Self> {
        Self::ALL.iter().copied().find(|theme| theme.name() == motif.name())
    }
}

pub(super) fn of(puzzle: &Puzzle, solution: &Line) -> Vec<Theme> {
    use Theme::*;
    let plies = Ply::all(&solution.start, &solution.moves);
    let ours: Vec<_> = plies.iter().step_by(2).collect();
    let any = |test: fn(&Ply) -> bool| ours.iter().any(|ply| test(ply));
    let (first, last, phase) = (&plies[0], &plies[plies.len() - 1], Phase::of(&solution.start));
    let facts = [
        (DiscoveredCheck, any(uncovers_check)),
        (QuietMove, phase != Phase::Endgame && ours[..puzzle.steps].iter().any(|ply| is_quiet(ply))),
        (DefensiveMove, puzzle.goal == Goal::Save || defends(first)),
        (AdvancedPawn, any(|ply| ply.piece == Piece::Pawn && rank_for(ply.color, ply.to) >= 7)),
        (UnderPromotion, any(|ply| ply.mv.promotion().is_some_and(|piece| piece != Piece::Queen))),
        (EnPassant, any(|ply| ply.mv.is_en_passant())),
        (AttackingF2F7, phase != Phase::Endgame && any(takes_beside_home)),
        (Mate, solution.mate.is_some()),
        (PawnEndgame, is_pawn_ending(last.after.board()) && solution.material < 2),
    ];
    let mut themes: Vec<_> = facts.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).collect();
    themes.extend(solution.motifs.iter().filter_map(|motif| Theme::of_motif(motif.kind)));
    if let Some(moves) = solution.mate {
        themes.push([MateIn1, MateIn2, MateIn3, MateIn4, MateIn5][moves.clamp(1, 5) as usize - 1]);
        themes.extend(mates::patterns(&last.after));
    }
    match phase {
        Phase::Endgame => themes.extend(ending(solution.start.board())),
        _ => themes.extend(wing_attack(&ours, solution)),
    }
    themes.push([Opening, Middlegame, Endgame][phase as usize]);
    themes.push([OneMove, Short, Long, VeryLong][puzzle.steps.min(4) - 1]);
    themes.sort_unstable();
    themes.dedup();
    themes
}

fn uncovers_check(ply: &Ply) -> bool {
    (ply.after.checkers() & !ply.to.bitboard()).any() && ply.mv.castling_side().is_none()
}

fn is_quiet(ply: &Ply) -> bool {
    ply.is_quiet() && ply.before.checkers().is_empty() && (!ply.is_forcing() || ply.threatens_mate())
}

fn defends(first: &Ply) -> bool {
    match after_pass(&first.before) {
        None => first.gain() == 0,
        Some(passed) => !first.is_check() && super::finder::mate_in_one(&passed).is_some(),
    }
}

fn takes_beside_home(ply: &Ply) -> bool {
    let [target, home] = [[Square::F7, Square::E8], [Square::F2, Square::E1]][ply.color.index()];
    ply.takes_on(target) && ply.enemy_king() == home
}

fn wing_attack(ours: &[&Ply], solution: &Line) -> Option<Theme> {
    let (king, defender) = (ours[0].enemy_king(), !ours[0].color);
    let is_castled = rank_for(defender, king) <= 2 && !(3..=5).contains(&king.file().index());
    let is_hunted = ours.len() > 2 && ours[..2].iter().all(|ply| ply.is_check());
    let wing = if QUEENSIDE.contains(king) { Theme::QueensideAttack } else { Theme::KingsideAttack };
    (is_castled && (solution.mate.is_some() || is_hunted)).then_some(wing)
}

fn ending(board: &Board) -> Option<Theme> {
    let has = |piece| board.pieces(piece) != Bitboard::EMPTY;
    Some(match [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].map(has) {
        [false, false, false, false] => Theme::PawnEndgame,
        [true, false, false, false] => Theme::KnightEndgame,
        [false, true, false, false] => Theme::BishopEndgame,
        [false, false, true, false] => Theme::RookEndgame,
        [false, false, false, true] => Theme::QueenEndgame,
        [false, false, true, true] => Theme::QueenRookEndgame,
        _ => return None,
    })
}
