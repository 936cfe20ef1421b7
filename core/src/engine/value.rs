//! The scale that the search scores positions on, always from the mover's side.

/// A score inside the engine.
pub(super) type Value = i32;

/// The advantage that is reported as 100 centipawns.
pub(super) const REPORTED_PAWN: Value = 361;
/// The deepest that a line can go, extensions and captures included.
pub(super) const MAX_PLY: usize = 160;

pub(super) const DRAW: Value = 0;
/// Mate on the board. Each ply until mate takes one off.
pub(super) const MATE: Value = 32_000;
pub(super) const INFINITE: Value = MATE + 1;
/// A win by the endgame tables, with the mate not yet seen. Each ply until the tables take over takes one off.
const TABLE_WIN: Value = 31_000;
/// The largest score that is not a certain win.
pub(super) const MAX_EVAL: Value = 30_000;

#[inline(always)]
pub(super) const fn mate_in(plies: usize) -> Value {
    MATE - plies as Value
}

#[inline(always)]
pub(super) const fn mated_in(plies: usize) -> Value {
    -mate_in(plies)
}

#[inline(always)]
pub(super) const fn table_win_in(plies: usize) -> Value {
    TABLE_WIN - plies as Value
}

#[inline(always)]
pub(super) const fn is_win(value: Value) -> bool {
    value > MAX_EVAL
}

#[inline(always)]
pub(super) const fn is_loss(value: Value) -> bool {
    value < -MAX_EVAL
}

/// Whether one side is certain to win, by a mate or by the tables.
#[inline(always)]
pub(super) const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVAL
}

#[inline(always)]
pub(super) const fn is_mate(value: Value) -> bool {
    value.abs() > TABLE_WIN
}

/// Plies until the mate, or the win by the tables, that a decisive `value` stands for.
#[inline(always)]
pub(super) const fn distance(value: Value) -> i32 {
    (if is_mate(value) { MATE } else { TABLE_WIN }) - value.abs()
}

/// `value` with `amount` added, unless it is decisive.
#[inline(always)]
pub(super) fn shift(value: Value, amount: Value) -> Value {
    if is_decisive(value) { value } else { (value + amount).clamp(-MAX_EVAL, MAX_EVAL) }
}
