//! Large zeroed allocations on huge pages, which spare a search most of its TLB misses.

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

const HUGE_PAGE: usize = 2 << 20;

/// Starts loading `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
}

/// An owned slice of `T`, all zero at first.
pub struct Pages<T> {
    items: NonNull<[T]>,
    layout: Layout,
}

// SAFETY: `Pages` owns its items as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above; a shared `Pages` gives out only `&[T]`.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// `None` if that much memory is not to be had.
    pub(super) fn try_zeroed(len: usize) -> Option<Self> {
        let layout = Layout::array::<T>(len.max(1)).ok()?;
        let layout = if layout.size() >= HUGE_PAGE / 2 { layout.align_to(HUGE_PAGE).ok()? } else { layout };
        let layout = layout.pad_to_align();
        const { assert!(size_of::<T>() > 0) };
        // SAFETY: the layout holds at least one `T`, which has a size.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })?;
        #[cfg(target_os = "linux")]
        if layout.align() == HUGE_PAGE {
            // SAFETY: the range is this allocation, and the advice leaves its contents alone.
            unsafe { libc::madvise(start.as_ptr().cast(), layout.size(), libc::MADV_HUGEPAGE) };
        }
        // SAFETY: the range is this allocation. Writing now also takes the page faults out of searches.
        unsafe { start.write_bytes(0, layout.size()) };
        Some(Self { items: NonNull::slice_from_raw_parts(start.cast(), len), layout })
    }

    /// Ends the process if memory is short, as a `Vec` does.
    pub fn zeroed(len: usize) -> Self {
        Self::try_zeroed(len).unwrap_or_else(|| alloc::handle_alloc_error(Layout::new::<T>()))
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are allocated, aligned and valid, since `T` is `Zeroable`.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the access exclusive.
        unsafe { self.items.as_mut() }
    }
}

impl<T> Drop for Pages<T> {
    fn drop(&mut self) {
        const { assert!(!std::mem::needs_drop::<T>()) };
        // SAFETY: allocated in `try_zeroed` with this layout.
        unsafe { alloc::dealloc(self.items.as_ptr().cast(), self.layout) };
    }
}
