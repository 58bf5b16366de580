//! Pairwise sums of floats, grouped as numpy groups them so that the last digits agree.

use std::ops::Add;

use bytemuck::{Pod, cast_slice, from_bytes_mut};

/// The most floats that are summed without being halved first.
const BLOCK: usize = 128;
const LANES: usize = 8;

/// Where to halve a run of `floats`, unless it is short.
#[inline]
pub fn split(floats: usize) -> Option<usize> {
    (floats > BLOCK).then_some(floats / 2 - floats / 2 % LANES)
}

/// Eight running sums, and the floats that are left over.
#[inline(always)]
fn lanes<T: Copy + Add<Output = T>>(items: &[T]) -> Option<([T; LANES], &[T])> {
    let (rows, rest) = items.as_chunks::<LANES>();
    let (&first, rows) = rows.split_first()?;
    Some((rows.iter().fold(first, |sums, row| std::array::from_fn(|lane| sums[lane] + row[lane])), rest))
}

fn real_sum<T: Copy + Add<Output = T> + From<f32>>(items: &[T]) -> T {
    if let Some(half) = split(items.len()) {
        return real_sum(&items[..half]) + real_sum(&items[half..]);
    }
    let (start, rest) = lanes(items).map_or((T::from(-0.0), items), |([a, b, c, d, e, f, g, h], rest)| {
        (((a + b) + (c + d)) + ((e + f) + (g + h)), rest)
    });
    rest.iter().fold(start, |sum, &item| sum + item)
}

/// `floats` has real and imaginary parts in turn.
fn complex_sum(floats: &[f64]) -> [f64; 2] {
    if let Some(half) = split(floats.len()) {
        return super::complex::add(complex_sum(&floats[..half]), complex_sum(&floats[half..]));
    }
    let (start, rest) = lanes(floats)
        .map_or(([-0.0; 2], floats), |([a, b, c, d, e, f, g, h], rest)| ([(a + c) + (e + g), (b + d) + (f + h)], rest));
    rest.as_chunks().0.iter().fold(start, |sum, &item| super::complex::add(sum, item))
}

pub fn add_reals<T: Pod + Add<Output = T> + From<f32>>(total: &mut [u8], items: &[u8]) {
    let total: &mut T = from_bytes_mut(total);
    *total = *total + real_sum(cast_slice(items));
}

pub fn add_complex(total: &mut [u8], items: &[u8]) {
    let total = from_bytes_mut(total);
    *total = super::complex::add(*total, complex_sum(cast_slice(items)));
}
