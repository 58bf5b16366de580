//! The inner loops of ufuncs. Each works on contiguous runs of one dtype, so the compiler can vectorise it.

pub mod complex;
pub mod floats;
pub mod integers;
pub mod sums;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::stdlib::numpy::faults::Faults;
use crate::stdlib::numpy::vectorized;

/// Takes one or two runs of operands, and a run for the results.
pub type Apply = fn(&[u8], &[u8], &mut [u8]) -> Faults;

/// Combines one item, in place, with each of a run in turn.
pub type Fold = fn(&mut [u8], &[u8]);

/// The same, writing out each intermediate result.
pub type Scan = fn(&mut [u8], &[u8], &mut [u8]);

#[derive(Clone, Copy)]
pub struct Loop {
    pub apply: Apply,
    /// Without these, `apply` is called for each item.
    pub fold: Option<Fold>,
    pub scan: Option<Scan>,
}

impl Loop {
    pub const fn new(apply: Apply) -> Self {
        Self { apply, fold: None, scan: None }
    }

    pub const fn folding(self, fold: Fold) -> Self {
        Self { fold: Some(fold), ..self }
    }
}

#[inline(always)]
pub fn each<T: Pod, R: Pod>(items: &[u8], out: &mut [u8], work: impl Fn(T) -> R) -> Faults {
    vectorized(
        #[inline(always)]
        || {
            for (place, &item) in cast_slice_mut(out).iter_mut().zip(cast_slice(items)) {
                *place = work(item);
            }
        },
    );
    Faults::NONE
}

#[inline(always)]
pub fn pairs<T: Pod, R: Pod>(
    left: &[u8],
    right: &[u8],
    out: &mut [u8],
    work: impl Fn(T, T, &mut Faults) -> R,
) -> Faults {
    vectorized(
        #[inline(always)]
        || {
            let mut faults = Faults::NONE;
            for ((place, &left), &right) in cast_slice_mut(out).iter_mut().zip(cast_slice(left)).zip(cast_slice(right))
            {
                *place = work(left, right, &mut faults);
            }
            faults
        },
    )
}

#[inline(always)]
pub fn fold<T: Pod>(total: &mut [u8], items: &[u8], work: impl Fn(T, T) -> T) {
    let total: &mut T = bytemuck::from_bytes_mut(total);
    *total = vectorized(
        #[inline(always)]
        || {
            let mut running = *total;
            for &item in cast_slice(items) {
                running = work(running, item);
            }
            running
        },
    );
}

#[inline(always)]
pub fn scan<T: Pod>(total: &mut [u8], items: &[u8], out: &mut [u8], work: impl Fn(T, T) -> T) {
    let total: &mut T = bytemuck::from_bytes_mut(total);
    *total = cast_slice_mut(out).iter_mut().zip(cast_slice(items)).fold(*total, |total, (place, &item)| {
        *place = work(total, item);
        *place
    });
}

macro_rules! unary {
    ($type:ty, $work:expr) => {
        Loop::new(|items, _, out| loops::each::<$type, _>(items, out, $work))
    };
}

/// With `checked` the work also takes the faults to add to.
macro_rules! binary {
    (checked $type:ty, $work:expr) => {
        Loop::new(|left, right, out| loops::pairs::<$type, _>(left, right, out, $work))
    };
    ($type:ty, $work:expr) => {
        binary!(checked $type, |left, right, _| {
            let work: fn($type, $type) -> _ = $work;
            work(left, right)
        })
    };
}

/// A binary loop with its own loops for `reduce` and `accumulate`.
macro_rules! associative {
    ($type:ty, $work:expr) => {
        Loop {
            fold: Some(|total, items| loops::fold::<$type>(total, items, $work)),
            scan: Some(|total, items, out| loops::scan::<$type>(total, items, out, $work)),
            ..binary!($type, $work)
        }
    };
}

pub(crate) use {associative, binary, unary};
