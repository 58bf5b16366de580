//! The QR iteration on a Hessenberg matrix: Francis's double shift for real matrices, and a single one for complex.

use std::ops::Range;

use super::matrix::{Matrix, Rotation, hypotenuse, pay, pay_scattered};
use super::reflections::reflect;
use crate::prelude::*;
use crate::stdlib::numpy::products::number::{Complex, Field};

/// After so many sweeps without a deflation, a shift is made up to break the cycle.
const STALL: usize = 10;

/// The matrix, the transformations so far, and the rows that are not triangular yet.
pub struct Schur<T> {
    pub t: Matrix<T>,
    /// It has no rows if only the eigenvalues are wanted. The parts of `t` beside the active block are then stale.
    pub z: Matrix<T>,
    pub active: Range<usize>,
}

/// What differs between the real and the complex iteration.
pub trait Iteration: Field {
    /// Reflections act on this many rows, and a smaller block is finished.
    const REACH: usize;

    /// The row at which a sweep of `first..=last` starts, and the vector that its first reflection clears.
    fn start(t: &Matrix<Self>, first: usize, last: usize, stalled: usize) -> (usize, [Self; 3]);

    /// Brings a finished block of two to its standard form.
    fn finish_pair(_: &mut Schur<Self>, _first: usize) {}
}

impl<T: Iteration> Schur<T> {
    /// False if it does not converge.
    pub fn triangularize(&mut self, vm: &mut Vm) -> Res<bool> {
        let Range { start: top, mut end } = self.active;
        let tiny = f64::MIN_POSITIVE * (self.active.len() as f64 / f64::EPSILON);
        let (mut first, mut stalled) = (top, 0);
        while end > top {
            pay_scattered(vm, 64 + end - first)?;
            first = (first + 1..end).rfind(|&row| self.is_negligible(row, tiny)).unwrap_or(first);
            if first > top {
                self.t[(first, first - 1)] = T::default();
            }
            if end - first < T::REACH {
                if end - first == 2 {
                    pay_scattered(vm, 4 * self.t.rows)?;
                    T::finish_pair(self, first);
                }
                (end, first, stalled) = (first, top, 0);
                continue;
            }
            stalled += 1;
            if stalled > 30 * self.active.len().max(10) {
                return Ok(false);
            }
            self.sweep(vm, first, end - 1, stalled)?;
        }
        Ok(true)
    }

    /// Ahues and Tisseur's test (1997) of the item left of the diagonal in a row.
    fn is_negligible(&self, row: usize, tiny: f64) -> bool {
        let size = |row: usize, column: usize| self.t[(row, column)].taxicab();
        let (below, above) = (size(row, row - 1), size(row - 1, row));
        let mut beside = size(row - 1, row - 1) + size(row, row);
        if beside == 0.0 {
            beside += if row >= self.active.start + 2 { size(row - 1, row - 2) } else { 0.0 };
            beside += if row + 1 < self.active.end { size(row + 1, row) } else { 0.0 };
        }
        if below <= tiny || below > f64::EPSILON * beside {
            return below <= tiny;
        }
        let (corner, gap) = (size(row, row), (self.t[(row - 1, row - 1)] - self.t[(row, row)]).taxicab());
        let total = corner.max(gap) + below.max(above);
        let allowed = f64::EPSILON * (corner.min(gap) * (corner.max(gap) / total));
        below.min(above) * (below.max(above) / total) <= tiny.max(allowed)
    }

    /// Chases a bulge down the block.
    fn sweep(&mut self, vm: &mut Vm, first: usize, last: usize, stalled: usize) -> Res<()> {
        let (start, mut v) = T::start(&self.t, first, last, stalled);
        let (t, z) = (&mut self.t, &mut self.z);
        let span = if z.rows == 0 { first..last + 1 } else { 0..t.rows };
        for k in start..last {
            pay::<T>(vm, 256 + 6 * (span.len() + z.rows))?;
            let reach = T::REACH.min(last - k + 1);
            if k > start {
                v[..reach].copy_from_slice(&t.column(k - 1)[k..k + reach]);
            }
            let (tau, image) = reflect(v[0], &mut v[1..reach]);
            if k > start {
                t.column_mut(k - 1)[k..k + reach].fill(T::default());
                t[(k, k - 1)] = image.into();
            } else if start > first {
                t[(k, k - 1)] = t[(k, k - 1)] * (T::from(1.0) - tau.conj());
            }
            let (from_left, conjugate) = ([tau.conj(), tau.conj() * v[1], tau.conj() * v[2]], v.map(T::conj));
            for column in t.items[k * t.rows..span.end * t.rows].chunks_exact_mut(t.rows) {
                match &mut column[k..k + reach] {
                    [a, b, c] => reflect_three([a, b, c], conjugate, from_left),
                    [a, b] => reflect_two([a, b], conjugate, from_left),
                    _ => {}
                }
            }
            let (from_right, all) = ([tau, tau * conjugate[1], tau * conjugate[2]], 0..z.rows);
            reflect_columns(t, k..k + reach, span.start..last.min(k + T::REACH) + 1, v, from_right);
            reflect_columns(z, k..k + reach, all, v, from_right);
        }
        Ok(())
    }
}

#[inline(always)]
fn reflect_three<T: Field>([a, b, c]: [&mut T; 3], v: [T; 3], weights: [T; 3]) {
    let sum = *a + v[1] * *b + v[2] * *c;
    (*a, *b, *c) = (*a - sum * weights[0], *b - sum * weights[1], *c - sum * weights[2]);
}

#[inline(always)]
fn reflect_two<T: Field>([a, b]: [&mut T; 2], v: [T; 3], weights: [T; 3]) {
    let sum = *a + v[1] * *b;
    (*a, *b) = (*a - sum * weights[0], *b - sum * weights[1]);
}

fn reflect_columns<T: Field>(m: &mut Matrix<T>, columns: Range<usize>, rows: Range<usize>, v: [T; 3], weights: [T; 3]) {
    let (a, rest) = m.items[columns.start * m.rows..columns.end * m.rows].split_at_mut(m.rows);
    let (b, c) = rest.split_at_mut(m.rows);
    let pairs = a[rows.clone()].iter_mut().zip(&mut b[rows.clone()]);
    if columns.len() == 3 {
        pairs.zip(&mut c[rows]).for_each(|((a, b), c)| reflect_three([a, b, c], v, weights));
    } else {
        pairs.for_each(|(a, b)| reflect_two([a, b], v, weights));
    }
}

impl Iteration for Complex {
    const REACH: usize = 2;

    fn start(t: &Matrix<Self>, first: usize, last: usize, stalled: usize) -> (usize, [Self; 3]) {
        let corner = t[(last, last)];
        let coupling = t[(last - 1, last)].sqrt() * t[(last, last - 1)].sqrt();
        let shift = if stalled.is_multiple_of(2 * STALL) {
            corner + (0.75 * t[(last, last - 1)].abs()).into()
        } else if stalled.is_multiple_of(STALL) {
            t[(first, first)] + (0.75 * t[(first + 1, first)].abs()).into()
        } else if coupling.is_zero() {
            corner
        } else {
            // Wilkinson's shift: the eigenvalue of the last two rows that is nearer to the corner.
            let half_gap = (t[(last - 1, last - 1)] - corner).scaled(0.5);
            let size = coupling.taxicab().max(half_gap.taxicab());
            let (x, u) = (half_gap / size.into(), coupling / size.into());
            let root = (x * x + u * u).sqrt().scaled(size);
            let root = if (half_gap * root.conj()).re < 0.0 { -root } else { root };
            corner - coupling * (coupling / (half_gap + root))
        };
        (first, [t[(first, first)] - shift, t[(first + 1, first)], Self::default()])
    }
}

/// The two shifts of a sweep, as `re ± im i`. Of two real ones, that nearer to the corner is used twice.
fn double_shift(t: &Matrix<f64>, first: usize, last: usize, stalled: usize) -> (f64, f64) {
    let made_up = |diagonal: f64, size: f64| [0.75 * size + diagonal, -0.4375 * size, size, 0.75 * size + diagonal];
    let block = if stalled.is_multiple_of(2 * STALL) {
        made_up(t[(last, last)], t[(last, last - 1)].abs() + t[(last - 1, last - 2)].abs())
    } else if stalled.is_multiple_of(STALL) {
        made_up(t[(first, first)], t[(first + 1, first)].abs() + t[(first + 2, first + 1)].abs())
    } else {
        [t[(last - 1, last - 1)], t[(last - 1, last)], t[(last, last - 1)], t[(last, last)]]
    };
    let size: f64 = block.iter().map(|item| item.abs()).sum();
    let [a, b, c, d] = block.map(|item| item / size);
    let mean = (a + d) / 2.0;
    let determinant = (a - mean) * (d - mean) - b * c;
    let root = determinant.abs().sqrt();
    if determinant >= 0.0 {
        return (mean * size, root * size);
    }
    (if (mean + root - d).abs() <= (mean - root - d).abs() { mean + root } else { mean - root } * size, 0.0)
}

impl Iteration for f64 {
    const REACH: usize = 3;

    fn start(t: &Matrix<Self>, first: usize, last: usize, stalled: usize) -> (usize, [Self; 3]) {
        let (re, im) = double_shift(t, first, last, stalled);
        let mut row = last - 2;
        // Two small items in a row below the diagonal let the sweep start lower.
        loop {
            let (here, next) = (t[(row, row)], t[(row + 1, row + 1)]);
            let size = (here - re).abs() + im.abs() + t[(row + 1, row)].abs();
            let below = t[(row + 1, row)] / size;
            let leading = below * t[(row, row + 1)] + (here - re) * ((here - re) / size) + im * (im / size);
            let v = [leading, below * (here + next - re - re), below * t[(row + 2, row + 1)]];
            let size = v[0].abs() + v[1].abs() + v[2].abs();
            let v = v.map(|item| item / size);
            if row == first {
                return (row, v);
            }
            let spill = t[(row, row - 1)].abs() * (v[1].abs() + v[2].abs());
            if spill <= f64::EPSILON * v[0].abs() * (t[(row - 1, row - 1)].abs() + here.abs() + next.abs()) {
                return (row, v);
            }
            row -= 1;
        }
    }

    fn finish_pair(Schur { t, z, .. }: &mut Schur<Self>, first: usize) {
        let places = [(first, first), (first, first + 1), (first + 1, first), (first + 1, first + 1)];
        let (block, rotation) = standard_pair(places.map(|place| t[place]));
        places.into_iter().zip(block).for_each(|(place, item)| t[place] = item);
        for column in t.items[(first + 2) * t.rows..].chunks_exact_mut(t.rows) {
            (column[first], column[first + 1]) = rotation.turn_fused(column[first], column[first + 1]);
        }
        rotation.turn_columns_fused(t, first, first);
        rotation.turn_columns_fused(z, first, z.rows);
    }
}

/// Rotates `[[a, b], [c, d]]` until `c` is zero, or, if its eigenvalues are complex, until `a` equals `d`.
fn standard_pair([a, b, c, d]: [f64; 4]) -> ([f64; 4], Rotation) {
    if c == 0.0 || (b != 0.0 && a == d && b.signum() != c.signum()) {
        return ([a, b, c, d], Rotation::NONE);
    }
    if b == 0.0 {
        return ([d, -c, 0.0, a], Rotation { cos: 0.0, sin: 1.0 });
    }
    let half_gap = 0.5 * (a - d);
    let (larger, smaller) = (b.abs().max(c.abs()), b.abs().min(c.abs()) * b.signum() * c.signum());
    let size = half_gap.abs().max(larger);
    let discriminant = (half_gap / size) * half_gap + (larger / size) * smaller;
    if discriminant >= 4.0 * f64::EPSILON * size.min(1.0) {
        let z = half_gap + (size.sqrt() * discriminant.sqrt()).copysign(half_gap);
        let length = hypotenuse(c, z);
        return ([d + z, b - c, 0.0, d - (larger / z) * smaller], Rotation { cos: z / length, sin: c / length });
    }
    // The eigenvalues are complex or nearly equal, so the diagonal is levelled first.
    let length = hypotenuse(b + c, a - d);
    let cos = (0.5 * (1.0 + (b + c).abs() / length)).sqrt();
    let rotation = Rotation { cos, sin: -(half_gap / (length * cos)) * (b + c).signum() };
    let ((a, b), (c, d)) = (rotation.turn(a, b), rotation.turn(c, d));
    let ((a, c), (b, d)) = (rotation.turn(a, c), rotation.turn(b, d));
    let mean = 0.5 * (a + d);
    if c == 0.0 || (b != 0.0 && b.signum() != c.signum()) {
        return ([mean, b, c, mean], rotation);
    }
    if b == 0.0 {
        return ([mean, -c, 0.0, mean], Rotation { cos: -rotation.sin, sin: cos });
    }
    let (root_b, root_c, unit) = (b.abs().sqrt(), c.abs().sqrt(), 1.0 / (b + c).abs().sqrt());
    let offset = (root_b * root_c).copysign(c);
    let (cos, sin) = rotation.inverse().turn(root_b * unit, root_c * unit);
    ([mean + offset, b - c, 0.0, mean - offset], Rotation { cos, sin })
}
