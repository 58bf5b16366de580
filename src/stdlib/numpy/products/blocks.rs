//! The product of two matrices, a block at a time, laid out for the caches as Goto and van de Geijn describe (2008).

use super::number::Ring;
use crate::stdlib::numpy::vectorized;

/// The rows of a tile of the result, which stays in registers while it is summed.
const TILE_ROWS: usize = 6;
/// The most rows, inner length and columns of a block.
const BLOCK: [usize; 3] = [252, 256, 256];

/// A matrix within a slice.
#[derive(Clone, Copy)]
pub struct Grid<'a, T> {
    pub items: &'a [T],
    pub start: usize,
    pub strides: [isize; 2],
}

impl<T: Copy> Grid<'_, T> {
    #[inline(always)]
    fn position(&self, row: usize, column: usize) -> usize {
        self.start.wrapping_add_signed(row as isize * self.strides[0] + column as isize * self.strides[1])
    }

    #[inline(always)]
    pub fn at(&self, row: usize, column: usize) -> T {
        self.items[self.position(row, column)]
    }

    /// The part from that row and column on.
    pub fn from(self, row: usize, column: usize) -> Self {
        Self { start: self.position(row, column), ..self }
    }

    pub fn transposed(self) -> Self {
        Self { strides: [self.strides[1], self.strides[0]], ..self }
    }
}

/// The start and the lengths of each block of a product with these rows, inner length and columns.
/// `is_gram` is whether it is that of a matrix and its own transpose, which numpy parts in another place.
pub fn blocks([rows, inner, columns]: [usize; 3], is_gram: bool) -> impl Iterator<Item = ([usize; 3], [usize; 3])> {
    let counts = [rows.div_ceil(BLOCK[0]), inner.div_ceil(BLOCK[1]), columns.div_ceil(BLOCK[2])];
    (0..counts[0].saturating_mul(counts[1]).saturating_mul(counts[2])).map(move |index| {
        let row = index / (counts[1] * counts[2]) * BLOCK[0];
        let (place, column) = (index % counts[1], index / counts[1] % counts[2] * BLOCK[2]);
        // The last two parts of the inner length share what is left.
        let boundary = |place: usize| match counts[1] - place {
            0 => inner,
            1 if place > 0 && is_gram => ((place - 1) * BLOCK[1] + inner).div_ceil(2),
            1 if place > 0 => (place - 1) * BLOCK[1] + ((inner - (place - 1) * BLOCK[1]) / 2).next_multiple_of(4),
            _ => place * BLOCK[1],
        };
        let (step, end) = (boundary(place), boundary(place + 1));
        ([row, step, column], [BLOCK[0].min(rows - row), end - step, BLOCK[2].min(columns - column)])
    })
}

/// The operations that one block is charged.
pub fn block_cost<T: Ring>([rows, inner, columns]: [usize; 3]) -> usize {
    let tiled = rows.next_multiple_of(TILE_ROWS) * inner * columns.next_multiple_of(8);
    1 + tiled / T::TILED_SPEED + ((rows + columns) * inner + rows * columns) / 48
}

/// Adds `a * b` to the matrix whose rows start at multiples of `stride` in `out`.
pub fn add_block<T: Ring>(out: &mut [T], stride: usize, a: Grid<T>, b: Grid<T>, lengths: [usize; 3]) {
    let [rows, inner, columns] = lengths;
    // A matrix times its own transpose must come out exactly symmetric.
    let is_gram = std::ptr::eq(a.items, b.items) && a.strides == b.transposed().strides;
    if rows.is_multiple_of(2) || inner < 8 || columns < 4 || size_of::<T>() != 8 || is_gram {
        return add_in_order(out, stride, a, b, lengths);
    }
    // numpy sums most of an odd last row in four interleaved parts.
    let (last, whole) = (rows - 1, columns & !3);
    add_in_order(out, stride, a, b, [last, inner, columns]);
    add_in_order(
        &mut out[last * stride + whole..],
        stride,
        a.from(last, 0),
        b.from(0, whole),
        [1, inner, columns - whole],
    );
    vectorized(
        #[inline(always)]
        || {
            for column in 0..whole {
                let mut parts = [T::default(); 4];
                for step in 0..inner {
                    let part = &mut parts[if step < inner & !7 { step % 4 } else { 0 }];
                    *part = a.at(last, step).fused(b.at(step, column), *part);
                }
                out[last * stride + column] += (parts[0] + parts[1]) + (parts[2] + parts[3]);
            }
        },
    );
}

/// The same, with each item summed in order.
fn add_in_order<T: Ring>(out: &mut [T], stride: usize, a: Grid<T>, b: Grid<T>, lengths: [usize; 3]) {
    let [rows, inner, columns] = lengths;
    if rows * columns > 16 && rows * inner * columns > 128 {
        // A tile is two vectors wide.
        return match const { size_of::<T>() } {
            4 => add_tiles::<T, 16>(out, stride, a, b, lengths),
            8 => add_tiles::<T, 8>(out, stride, a, b, lengths),
            _ => add_tiles::<T, 2>(out, stride, a, b, lengths),
        };
    }
    vectorized(
        #[inline(always)]
        || {
            for row in 0..rows {
                for column in 0..columns {
                    let mut sum = T::default();
                    for step in 0..inner {
                        sum = a.at(row, step).fused(b.at(step, column), sum);
                    }
                    out[row * stride + column] += sum;
                }
            }
        },
    );
}

/// Copies `count` columns of `grid`, at most `WIDTH`, so that each row's items lie side by side.
#[inline]
fn pack<T: Ring, const WIDTH: usize>(panel: &mut [[T; WIDTH]], grid: Grid<T>, count: usize) {
    if count == WIDTH && grid.strides[1] == 1 {
        for (row, items) in panel.iter_mut().enumerate() {
            items.copy_from_slice(&grid.items[grid.position(row, 0)..][..WIDTH]);
        }
        return;
    }
    for column in 0..count {
        panel.iter_mut().enumerate().for_each(|(row, items)| items[column] = grid.at(row, column));
    }
}

fn add_tiles<T: Ring, const WIDTH: usize>(out: &mut [T], stride: usize, a: Grid<T>, b: Grid<T>, lengths: [usize; 3]) {
    let [rows, inner, columns] = lengths;
    let mut right = vec![[T::default(); WIDTH]; columns.div_ceil(WIDTH) * inner];
    for (panel, column) in right.chunks_exact_mut(inner).zip((0..columns).step_by(WIDTH)) {
        pack(panel, b.from(0, column), WIDTH.min(columns - column));
    }
    let mut left = vec![[T::default(); TILE_ROWS]; inner];
    for row in (0..rows).step_by(TILE_ROWS) {
        let height = TILE_ROWS.min(rows - row);
        pack(&mut left, a.from(row, 0).transposed(), height);
        for (panel, column) in right.chunks_exact(inner).zip((0..columns).step_by(WIDTH)) {
            for (line, sums) in tile(&left, panel)[..height].iter().enumerate() {
                let places = &mut out[(row + line) * stride + column..][..WIDTH.min(columns - column)];
                places.iter_mut().zip(sums).for_each(|(place, &sum)| *place += sum);
            }
        }
    }
}

#[inline(never)]
fn tile<T: Ring, const WIDTH: usize>(left: &[[T; TILE_ROWS]], right: &[[T; WIDTH]]) -> [[T; WIDTH]; TILE_ROWS] {
    vectorized(
        #[inline(always)]
        || {
            let mut sums = [[T::default(); WIDTH]; TILE_ROWS];
            for (a, b) in left.iter().zip(right) {
                for row in 0..TILE_ROWS {
                    for column in 0..WIDTH {
                        sums[row][column] = a[row].fused(b[column], sums[row][column]);
                    }
                }
            }
            sums
        },
    )
}
