//! The search's numbers. With the `tune` feature each is a UCI option, for the lab to vary.
//!
//! Margins are in the engine's values, and reductions in 1024ths of a ply. A number with a step of 0
//! is a switch or a depth, which the tuner leaves alone; matches use those to turn a technique off.
//! The constants at the end are budgets of nodes and time, which are not tuned.

use std::time::Duration;

macro_rules! params {
    ($($name:ident = $value:literal, step $step:literal;)*) => {
        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return live::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $value;
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod live {
            use std::sync::atomic::AtomicI32;
            $(pub(super) static $name: AtomicI32 = AtomicI32::new($value);)*
        }

        /// Each number's name, its value, and how far a tuner should vary it.
        pub const ALL: &[(&str, i32, i32)] = &[$((stringify!($name), $value, $step)),*];

        /// Changes a number for the whole process. False if there is none of that name.
        #[cfg(feature = "tune")]
        pub fn set(name: &str, value: i32) -> bool {
            match name {
                $(stringify!($name) => live::$name.store(value, std::sync::atomic::Ordering::Relaxed),)*
                _ => return false,
            }
            true
        }
    };
}

params! {
    resume_depth = 4, step 0;
    tt_cutoff_trusted_depth = 4, step 0;

    aspiration_depth = 4, step 0;
    aspiration_width = 31, step 6;
    aspiration_score_divisor = 16_380, step 4000;
    aspiration_max_reduction = 3, step 0;

    pawn_value = 200, step 0;
    knight_value = 760, step 0;
    bishop_value = 800, step 0;
    rook_value = 1250, step 0;
    queen_value = 2450, step 0;

    material_scale = 4, step 1;
    material_midpoint = 31, step 0;
    fifty_move_fade = 3, step 0;
    correction_pawns = 46, step 16;
    correction_pieces = 48, step 16;
    correction_kinds = 32, step 16;
    correction_moves = 34, step 16;
    correction_rate = 158, step 48;
    correction_max_error = 4100, step 0;

    stalemate_pieces = 2, step 0;
    stalemate_lead_divisor = 8, step 0;

    razoring_depth = 5, step 0;
    razoring_base = 400, step 100;
    razoring_slope = 310, step 70;
    reverse_futility_depth = 12, step 0;
    reverse_futility_slope = 93, step 20;
    reverse_futility_curve = 2, step 3;
    reverse_futility_improving = 89, step 30;
    reverse_futility_worsening = 24, step 12;
    reverse_futility_history = 8, step 4;
    reverse_futility_unseen = 14, step 7;
    reverse_futility_quiet_best = 40, step 20;
    reverse_futility_correction = 82, step 32;
    reverse_futility_score_divisor = 3, step 0;
    null_move_depth = 3, step 0;
    null_move_margin = 202, step 70;
    null_move_slope = 26, step 8;
    null_move_reduction = 5140, step 600;
    null_move_depth_divisor = 3, step 0;
    null_move_lead_slope = 4, step 1;
    null_move_max_lead = 900, step 200;
    null_move_verification_depth = 14, step 0;
    probcut_depth = 5, step 0;
    probcut_margin = 248, step 60;
    probcut_improving = 60, step 20;
    probcut_reduction = 4, step 0;
    tt_probcut_margin = 480, step 100;
    iir_depth = 4, step 0;
    improving_margin = 60, step 40;
    hindsight_deepen = 2760, step 600;
    hindsight_shorten = 211, step 60;

    late_move_base = 3530, step 700;
    late_move_curve = 1030, step 200;
    futility_depth = 10, step 0;
    futility_base = 105, step 45;
    futility_slope = 112, step 30;
    capture_futility_depth = 7, step 0;
    capture_futility_base = 272, step 80;
    capture_futility_slope = 216, step 60;
    capture_futility_history_divisor = 12, step 3;
    history_pruning_slope = 4740, step 1300;
    history_depth_divisor = 5940, step 1500;
    quiet_see_slope = 33, step 8;
    noisy_see_slope = 220, step 35;
    noisy_see_history_divisor = 64, step 16;
    quiescence_futility = 310, step 70;
    quiescence_see = 82, step 50;
    quiescence_moves = 2, step 0;

    singular_depth = 6, step 0;
    singular_tt_depth_margin = 3, step 0;
    singular_margin = 74, step 20;
    singular_deepen_depth = 12, step 0;
    shallow_singular_margin = 45, step 25;
    double_extension_margin = 11, step 12;
    triple_extension_margin = 120, step 45;
    pv_extension_margin = 300, step 80;
    negative_extension = 2, step 0;

    reduction_depth = 2, step 0;
    reduction_base = 860, step 250;
    reduction_slope = 204, step 28;
    reduction_shortfall = 1500, step 600;
    half_shortfall = 400, step 0;
    reduction_noisy = 880, step 300;
    reduction_cut_node = 1790, step 350;
    reduction_all_node = 1800, step 600;
    reduction_was_pv = 990, step 300;
    reduction_pv = 1010, step 300;
    reduction_not_improving = 730, step 250;
    reduction_check = 570, step 300;
    reduction_noisy_best = 690, step 300;
    reduction_cutoffs = 970, step 300;
    reduction_cutoff_count = 2, step 0;
    rank_share = 6, step 3;
    reduction_late_parent = 300, step 150;
    late_parent_moves = 3, step 0;
    reduction_history = 88, step 22;
    reduction_correction = 320, step 200;
    reduction_deep_entry = 700, step 300;
    reduction_failed_low = 600, step 300;
    deeper_margin = 79, step 22;
    deeper_slope = 2, step 0;
    shallower_margin = 8, step 5;
    doubtful_reduction = 2900, step 500;
    new_best_min_depth = 3, step 0;
    new_best_max_depth = 13, step 0;

    bonus_slope = 270, step 50;
    bonus_cap = 2560, step 450;
    bonus_margin = 150, step 50;
    malus_slope = 340, step 60;
    malus_cap = 1850, step 450;
    malus_fade = 3, step 1;
    malus_fade_moves = 12, step 0;
    arrival_share = 4, step 2;
    easy_cutoff_depth = 2, step 0;
    fail_low_bonus = 122, step 35;
    fail_low_max_depth = 10, step 0;
    fail_low_late_moves = 4, step 0;
    fail_low_margin = 110, step 40;
    fail_low_capture_bonus = 400, step 200;
    tt_cutoff_bonus = 120, step 40;
    tt_cutoff_max_depth = 8, step 0;
    eval_bonus = 83, step 40;
    eval_bonus_tempo = 40, step 15;
    eval_bonus_max_loss = 120, step 30;
    eval_bonus_max_gain = 160, step 40;
    pawn_stake = 10_000, step 4000;
    minor_stake = 25_000, step 6000;
    rook_stake = 30_000, step 6000;
    queen_stake = 38_000, step 8000;
    escape_ordering = 13_000, step 4000;
    pawn_escape_ordering = 8000, step 4000;
    check_ordering = 16_000, step 4000;
    useful_ordering = 7500, step 2500;
    killer_ordering = 12_000, step 2500;
    pawn_history_ordering = 7, step 3;
    hopeless_quiet = 30_000, step 9000;
    capture_ordering = 12, step 3;
    good_capture_divisor = 48, step 12;
}

/// Nodes that depth 1 may take whatever the limits. Only a board full of captures needs more.
pub(super) const FIRST_DEPTH_GRACE: u64 = 2048;
/// A resumed search goes straight to a depth limit that is this near.
pub(super) const RESUME_REACH: u32 = 4;

/// Nodes between two looks at the clock: about a quarter of a millisecond.
pub(super) const POLL_INTERVAL: u64 = 512;
/// Time kept in reserve on a game clock, for the move to reach the GUI.
pub(super) const CLOCK_RESERVE: Duration = Duration::from_millis(15);
/// The moves that the clock is spread over, when no time control comes sooner.
pub(super) const CLOCK_MOVES: u32 = 24;
/// The hard limit on a move's time, as a multiple of the soft limit.
pub(super) const HARD_LIMIT_FACTOR: u32 = 4;
/// The soft limit is scaled by this, less the slope times the best move's share of the nodes.
pub(super) const SOFT_LIMIT_BASE: f64 = 1.9;
pub(super) const SOFT_LIMIT_SLOPE: f64 = 1.4;

/// Nodes that the mate prover gets at the start, before the main search has earned it more.
pub(super) const PROVER_INITIAL_NODES: u64 = 12_000;
/// The most for one of the prover's attempts, which cannot be interrupted.
pub(super) const PROVER_MAX_ATTEMPT_NODES: u64 = 40_000;
/// The most for one attempt in a position from the endgame tables.
pub(super) const PROVER_ENDGAME_NODES: u64 = 1_000_000;
/// About the longest that the prover's turn takes.
pub(super) const PROVER_MAX_TIME: Duration = Duration::from_millis(4);
/// Nodes of the main search that earn one of the prover's.
pub(super) const MAIN_NODES_PER_PROVER_NODE: u64 = 4;

/// At a root in the endgame tables, the nodes for finding a mate to play: enough for two major
/// pieces against a king in the centre.
pub(super) const TB_MATING_NODES: u64 = 120_000;
/// The nodes for choosing among draws, or among losses.
pub(super) const TB_CHOOSING_NODES: u64 = 20_000;
/// A mate in this many moves is found whatever the limits.
pub(super) const TB_CERTAIN_MATE: usize = 3;
/// A mate is played if it takes at most this many plies. A longer one may be far from the fastest,
/// and to follow such mates from move to move could go round in a circle.
pub(super) const TB_SHORT_MATE: i32 = 15;
/// The plies of a line from the tables, other than the best line to a mate.
pub(super) const TB_LINE_PLIES: usize = 12;
/// About how long such a line takes to look up.
pub(super) const TB_LINE_TIME: Duration = Duration::from_millis(3);
