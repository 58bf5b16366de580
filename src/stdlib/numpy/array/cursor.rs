//! Walks through the positions of a strided array, and moves items between two such walks.

use smallvec::SmallVec;

use super::buffer::Buffer;
use crate::stdlib::numpy::dtype::{DType, Kind};

#[derive(Clone, Copy)]
struct Wheel {
    length: usize,
    stride: isize,
    left: usize,
}

/// It gives runs of evenly spaced positions, with axes merged where they can be, and starts again after the last.
#[derive(Clone)]
pub struct Cursor {
    at: isize,
    inner: Wheel,
    /// From the inside out.
    outer: SmallVec<[Wheel; 2]>,
}

impl Cursor {
    /// `axes` has each length and stride, from the inside out.
    #[inline]
    pub fn new(offset: usize, axes: impl Iterator<Item = (usize, isize)>) -> Self {
        let mut this =
            Self { at: offset as isize, inner: Wheel { length: 1, stride: 0, left: 1 }, outer: SmallVec::new() };
        for (length, stride) in axes.filter(|&(length, _)| length > 1) {
            let last = this.outer.last_mut().unwrap_or(&mut this.inner);
            if last.length == 1 {
                *last = Wheel { length, stride, left: length };
            } else if last.stride.checked_mul(last.length as isize) == Some(stride) {
                last.length *= length;
                last.left = last.length;
            } else {
                this.outer.push(Wheel { length, stride, left: length });
            }
        }
        this
    }

    /// The positions from `start` on.
    #[inline]
    pub fn linear(start: usize) -> Self {
        Self {
            at: start as isize,
            inner: Wheel { length: usize::MAX, stride: 1, left: usize::MAX },
            outer: SmallVec::new(),
        }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.at as usize
    }

    /// How many positions are left of the current run.
    #[inline]
    pub fn run(&self) -> usize {
        self.inner.left
    }

    /// Whether the next `count` positions are neighbours.
    #[inline]
    pub fn is_dense(&self, count: usize) -> bool {
        count == 1 || self.inner.stride == 1 && self.inner.left >= count
    }

    /// Whether it gives a single position, again and again.
    #[inline]
    pub fn is_still(&self) -> bool {
        self.inner.stride == 0 && self.outer.is_empty()
    }

    /// Puts a walk that is at its start in another place.
    #[inline]
    pub fn restart_at(&mut self, position: usize) {
        self.at = position as isize;
    }

    /// `count` is at most the [`run`](Self::run).
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += self.inner.stride * count as isize;
        self.inner.left -= count;
        if self.inner.left > 0 {
            return;
        }
        self.at -= self.inner.stride * self.inner.length as isize;
        self.inner.left = self.inner.length;
        for wheel in &mut self.outer {
            wheel.left -= 1;
            if wheel.left > 0 {
                self.at += wheel.stride;
                return;
            }
            wheel.left = wheel.length;
            self.at -= wheel.stride * (wheel.length - 1) as isize;
        }
    }

    /// The next position.
    #[inline]
    pub fn step(&mut self) -> usize {
        let position = self.position();
        self.advance(1);
        position
    }
}

/// Items are moved as cells of at most a word. This is how many make one item: a string has one for each character.
#[inline]
pub fn cells_per_item(dtype: DType) -> usize {
    match dtype.kind {
        Kind::Str | Kind::Bytes => dtype.chars as usize,
        Kind::Complex => 2,
        _ => 1,
    }
}

/// Evaluates `$work` with the cells of a buffer to read and of one to write, whatever their type.
macro_rules! with_cells {
    ($dtype:expr, $source:ident, $target:ident, $work:expr) => {
        match $dtype.kind.bytes() {
            _ if $dtype.kind == Kind::Object => with_cells!(@($source.objects(), $target.objects_mut()), $source, $target, $work),
            1 => with_cells!(@($source.cells::<u8>(), $target.cells_mut::<u8>()), $source, $target, $work),
            2 => with_cells!(@($source.cells::<u16>(), $target.cells_mut::<u16>()), $source, $target, $work),
            4 => with_cells!(@($source.cells::<u32>(), $target.cells_mut::<u32>()), $source, $target, $work),
            _ => with_cells!(@($source.cells::<u64>(), $target.cells_mut::<u64>()), $source, $target, $work),
        }
    };
    (@$pair:expr, $source:ident, $target:ident, $work:expr) => {{
        let ($source, $target) = $pair;
        $work
    }};
}

pub(crate) use with_cells;

/// Moves `count` items. The cursors are over [cells](cells_per_item).
pub fn transfer(dtype: DType, source: &Buffer, from: &mut Cursor, target: &mut Buffer, to: &mut Cursor, count: usize) {
    let count = count * cells_per_item(dtype);
    with_cells!(dtype, source, target, move_cells(source, from, target, to, count));
}

pub fn move_cells<T: Copy>(source: &[T], from: &mut Cursor, target: &mut [T], to: &mut Cursor, mut count: usize) {
    /// A shorter run is not worth a call of `memcpy`.
    const SHORT: usize = 8;
    while count > 0 {
        let room = |cursor: &Cursor| if cursor.is_still() { usize::MAX } else { cursor.run() };
        let length = count.min(room(from)).min(room(to));
        let (start, step, place, gap) = (from.at, from.inner.stride, to.at, to.inner.stride);
        match (step, gap) {
            (1, 1) if length > SHORT => {
                target[place as usize..][..length].copy_from_slice(&source[start as usize..][..length])
            }
            (0, 1) => target[place as usize..][..length].fill(source[start as usize]),
            (_, 1) => {
                for (index, cell) in target[place as usize..][..length].iter_mut().enumerate() {
                    *cell = source[(start + step * index as isize) as usize];
                }
            }
            _ => {
                for index in 0..length as isize {
                    target[(place + gap * index) as usize] = source[(start + step * index) as usize];
                }
            }
        }
        for cursor in [&mut *from, &mut *to] {
            if !cursor.is_still() {
                cursor.advance(length);
            }
        }
        count -= length;
    }
}
