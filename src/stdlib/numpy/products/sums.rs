//! Sums of products over vectors.
//!
//! The order of the additions, and which products are rounded, set the last digit of a result. Both are as measured
//! from numpy's wheel on x86-64 with AVX2. They are spelled out, so that every machine gives the same digits.

use super::number::Ring;
use crate::stdlib::numpy::vectorized;

/// The sum for each of `LANES` interleaved parts of the vectors. Items that are left over are ignored.
#[inline(always)]
fn lane_sums<T: Ring, const LANES: usize>(x: &[T], y: &[T], step: impl Fn(T, T, T) -> T) -> [T; LANES] {
    let mut sums = [T::default(); LANES];
    for (x, y) in x.as_chunks::<LANES>().0.iter().zip(y.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] = step(x[lane], y[lane], sums[lane]);
        }
    }
    sums
}

pub fn dot<T: Ring>(x: &[T], y: &[T]) -> T {
    let whole = if size_of::<T>() == 4 { x.len() & !31 } else { x.len() & !15 };
    let mut sum = T::default();
    if whole > 0 {
        let lanes: [T; 16] = vectorized(
            #[inline(always)]
            || lane_sums(&x[..whole], y, T::fused),
        );
        let pair = |at: usize| lanes[at] + lanes[at + 2];
        let half = |at: usize| (pair(at) + pair(at + 4)) + (pair(at + 8) + pair(at + 12));
        sum = half(0) + half(1);
    }
    T::add_products(sum, &x[whole..], &y[whole..])
}

/// The sum of `count` products whose factors do not lie side by side in memory.
#[inline]
pub fn strided_dot<T: Ring>(count: usize, product: impl Fn(usize) -> T) -> T {
    let (mut even, mut odd) = (T::default(), T::default());
    for at in (0..count & !3).step_by(4) {
        even += product(at) + product(at + 2);
        odd += product(at + 1) + product(at + 3);
    }
    (count & !3..count).fold(even, |sum, at| sum + product(at)) + odd
}

/// `y += factor * x`.
#[inline]
pub fn add_multiple<T: Ring>(y: &mut [T], factor: T, x: &[T]) {
    let (head, tail) = y.split_at_mut(y.len() & !15);
    if !head.is_empty() {
        add_fused_multiple(head, factor, x);
    }
    tail.iter_mut().zip(&x[head.len()..]).for_each(|(y, &x)| *y += factor * x);
}

/// The same, with every item rounded once.
pub fn add_fused_multiple<T: Ring>(y: &mut [T], factor: T, x: &[T]) {
    vectorized(
        #[inline(always)]
        || {
            for (y, &x) in y.iter_mut().zip(x) {
                *y = factor.fused(x, *y);
            }
        },
    );
}

/// Adds to each `y[i]` the product of `x` and the line that starts at `lines[i * stride]`.
pub fn add_line_dots<T: Ring>(y: &mut [T], lines: &[T], stride: usize, x: &[T]) {
    let (count, (head, tail)) = (y.len(), x.split_at(x.len() & !3));
    let rounded = |x: T, y: T, sum: T| sum + x * y;
    if size_of::<T>() == 4 {
        for (index, y) in y.iter_mut().enumerate() {
            let (line, rest) = lines[index * stride..][..x.len()].split_at(head.len());
            let [a, b, c, d] = lane_sums(line, head, rounded);
            *y += (a + b) + (c + d) + rest.iter().zip(tail).fold(T::default(), |sum, (&a, &p)| sum + a * p);
        }
        return;
    }
    let joined = |[a, b, c, d]: [T; 4]| (a + c) + (b + d);
    vectorized(
        #[inline(always)]
        || {
            for (index, y) in y.iter_mut().enumerate() {
                let (line, rest) = lines[index * stride..][..x.len()].split_at(head.len());
                *y += if index < count & !3 {
                    joined(lane_sums(line, head, T::fused))
                } else if index < count & !1 {
                    let pairs: [T; 2] = lane_sums(line, head, rounded);
                    pairs[0] + pairs[1]
                } else {
                    joined(lane_sums(line, head, rounded))
                };
                match (rest, tail) {
                    (&[a], &[p]) => *y = a.fused(p, *y),
                    (&[a, b], &[p, q]) => *y += a.fused(p, b * q),
                    (&[a, b, c], &[p, q, r]) => *y += c.fused(r, a.fused(p, b * q)),
                    _ => {}
                }
            }
        },
    );
}

/// Adds to `y` each line, which starts at `lines[j * stride]`, times `x[j]`.
/// The sums are in another order if `x` was gathered from items that lay apart, such as a row's.
pub fn add_line_multiples<T: Ring>(y: &mut [T], lines: &[T], stride: usize, x: &[T], was_gathered: bool) {
    let (length, (head, tail)) = (y.len(), y.split_at_mut(y.len() & !3));
    let line = |index: usize| &lines[index * stride..][..length];
    let (fours, rest) = x.as_chunks::<4>();
    vectorized(
        #[inline(always)]
        || {
            for (group, &[p, q, r, s]) in fours.iter().enumerate() {
                let [a, b, c, d] = [0, 1, 2, 3].map(|index| &line(4 * group + index)[..head.len()]);
                for at in 0..head.len() {
                    head[at] += r.fused(c[at], p * a[at]) + s.fused(d[at], q * b[at]);
                }
            }
        },
    );
    let width = if was_gathered { 1 } else { 2 };
    for (group, factors) in rest.chunks(width).enumerate() {
        let first = 4 * fours.len() + width * group;
        let (a, b) = (line(first), line(first + factors.len() - 1));
        for (at, y) in head.iter_mut().enumerate() {
            *y += if let &[p, q] = factors { p * a[at] + q * b[at] } else { factors[0] * a[at] };
        }
    }
    let paired = if !was_gathered && stride == length && matches!(length, 2 | 3) { 4 * fours.len() } else { 0 };
    for (y, at) in tail.iter_mut().zip(head.len()..) {
        let term = |index: usize| lines[index * stride + at] * x[index];
        let sum = (0..paired).step_by(2).fold(T::default(), |sum, index| sum + (term(index) + term(index + 1)));
        *y += (paired..x.len()).fold(sum, |sum, index| sum + term(index));
    }
}
