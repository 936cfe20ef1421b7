//! The choice of machine code, made once at run time.
//!
//! Hot code is generic over [`Cpu`] and marked `#[inline(always)]`. [`dispatch!`] picks the best
//! `Cpu` at the entry to a search or a perft, and [`Cpu::run`] compiles what is inlined into it
//! with that processor's instructions.

use super::attacks::{self, lines};
use super::{Bitboard, Square};

/// A kind of processor. Holding a value proves that this machine is one.
pub(crate) trait Cpu: Copy {
    /// Whether AVX2 instructions may be used.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const AVX2: bool;

    /// Calls `work`, an `#[inline(always)]` closure, in a function built for this processor.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        lines::bishop(square, occupied)
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        lines::rook(square, occupied)
    }

    /// Every square attacked by `knights`, or by the `diagonal` and `straight` sliders.
    #[inline(always)]
    fn attacked(self, [knights, diagonal, straight]: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
        let mut attacked = attacks::knights(knights);
        for slider in diagonal {
            attacked |= self.bishop(slider, occupied);
        }
        for slider in straight {
            attacked |= self.rook(slider, occupied);
        }
        attacked
    }
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    const AVX2: bool = false;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Evaluates `$work` with `$cpu` bound to the fastest [`Cpu`] that this machine is.
///
/// `small_tables` does without PEXT, whose 850 kB lose more than they gain when other work fills the cache.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    (small_tables, $cpu:ident => $work:expr) => {
        match $crate::chess::cpu::Avx2::detect() {
            Some($cpu) => $work,
            None => {
                let $cpu = $crate::chess::cpu::Portable;
                $work
            }
        }
    };
    ($cpu:ident => $work:expr) => {
        match $crate::chess::cpu::Avx2::detect().and_then($crate::chess::cpu::Avx2::with_fast_pext) {
            Some($cpu) => $work,
            None => $crate::chess::cpu::dispatch!(small_tables, $cpu => $work),
        }
    };
}

/// Elsewhere the portable code is the fastest. On Arm it compiles to NEON, which every processor has.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    (small_tables, $cpu:ident => $work:expr) => {
        $crate::chess::cpu::dispatch!($cpu => $work)
    };
    ($cpu:ident => $work:expr) => {{
        let $cpu = $crate::chess::cpu::Portable;
        $work
    }};
}
pub(crate) use dispatch;

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__cpuid;
    use std::sync::LazyLock;

    use super::{Bitboard, Cpu, Square};
    use crate::chess::attacks::fills;
    use crate::chess::attacks::pext::{Table, Tables};

    /// An x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2(());

    /// An [`Avx2`] that looks sliders up by PEXT.
    #[derive(Clone, Copy)]
    pub(crate) struct Pext(Avx2, &'static Tables);

    impl Avx2 {
        pub(crate) fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            found.then_some(Self(()))
        }

        pub(crate) fn with_pext(self) -> Pext {
            static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);
            Pext(self, &TABLES)
        }

        pub(crate) fn with_fast_pext(self) -> Option<Pext> {
            // CPUID traps to the hypervisor, so ask once.
            static FAST: LazyLock<bool> = LazyLock::new(pext_is_fast);
            FAST.then(|| self.with_pext())
        }
    }

    /// Before Zen 3 (family 0x19), AMD and its licensee Hygon run PEXT in microcode.
    fn pext_is_fast() -> bool {
        let intel = __cpuid(0).ebx.to_le_bytes() == *b"Genu";
        let signature = __cpuid(1).eax;
        intel || (signature >> 8 & 0xf) + (signature >> 20 & 0xff) >= 0x19
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn with_features<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    impl Cpu for Avx2 {
        const AVX2: bool = true;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            // SAFETY: an `Avx2` is made only by `detect`, which found these features.
            unsafe { with_features(work) }
        }

        #[inline(always)]
        fn attacked(self, pieces: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
            // SAFETY: as in `run`.
            unsafe { fills::attacked(pieces, occupied) }
        }
    }

    impl Pext {
        #[inline(always)]
        fn look_up(self, table: &Table, square: Square, occupied: Bitboard) -> Bitboard {
            // SAFETY: a `Pext` holds an `Avx2`, which proves BMI2.
            unsafe { table.attacks(square, occupied) }
        }
    }

    impl Cpu for Pext {
        const AVX2: bool = true;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.0.run(work)
        }

        #[inline(always)]
        fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
            self.look_up(&self.1.bishops, square, occupied)
        }

        #[inline(always)]
        fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
            self.look_up(&self.1.rooks, square, occupied)
        }

        #[inline(always)]
        fn attacked(self, pieces: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
            self.0.attacked(pieces, occupied)
        }
    }
}
