//! The LU and Cholesky factorisations, and the solution of triangular systems.

use super::matrix::{Matrix, largest, pay, pay_scattered, scale};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::Field;
use crate::stdlib::numpy::products::sums::{add_fused_multiple, add_line_multiples, add_multiple, strided_dot};

/// Beyond this order numpy works in blocks, so its last digits cannot be matched, and quicker loops are used.
const LARGEST_MATCHED: usize = 33;

/// Gaussian elimination with partial pivoting.
pub struct Lu<T> {
    /// L, without its unit diagonal, and U.
    factors: Matrix<T>,
    /// The row that each row was exchanged with, in turn.
    pivots: Vec<usize>,
}

impl<T: Field> Lu<T> {
    /// Each column is brought up to date when its turn comes.
    pub fn new(vm: &mut Vm, mut a: Matrix<T>) -> Res<Self> {
        let (n, mut pivots) = (a.rows, Vec::new());
        for j in 0..n {
            pay::<T>(vm, n * (j + 32))?;
            let (done, rest) = a.items.split_at_mut(j * n);
            let (upper, lower) = rest[..n].split_at_mut(j);
            for i in 0..j {
                if n <= LARGEST_MATCHED {
                    let known = strided_dot(i, |k| done[k * n + i] * upper[k]);
                    upper[i] -= known;
                } else {
                    let factor = -upper[i];
                    add_multiple(&mut upper[i + 1..], factor, &done[i * n + i + 1..]);
                }
            }
            if j > 0 {
                add_line_multiples(lower, &done[j..], n, &upper.iter().map(|&item| -item).collect::<Vec<_>>(), false);
            }
            pivots.push(j + largest(lower.iter().map(|item| item.taxicab())));
            a.swap_rows(j, pivots[j]);
            let pivot = a[(j, j)];
            let (inverse, is_tiny) = (pivot.inverse(), pivot.taxicab() < f64::MIN_POSITIVE);
            for item in a.column_mut(j)[j + 1..].iter_mut().filter(|_| !pivot.is_zero()) {
                *item = if is_tiny { *item / pivot } else { *item * inverse };
            }
        }
        Ok(Self { factors: a, pivots })
    }

    fn diagonal(&self) -> impl Iterator<Item = T> {
        (0..self.pivots.len()).map(|index| self.factors[(index, index)])
    }

    pub fn is_singular(&self) -> bool {
        self.diagonal().any(T::is_zero)
    }

    /// The determinant's sign, and the logarithm of its size.
    pub fn log_determinant(&self) -> (T, f64) {
        if self.is_singular() {
            return (T::default(), f64::NEG_INFINITY);
        }
        let exchanges = self.pivots.iter().enumerate().filter(|&(row, &pivot)| row != pivot).count();
        let start = (T::from(if exchanges.is_multiple_of(2) { 1.0 } else { -1.0 }), 0.0);
        self.diagonal().fold(start, |(sign, logarithm), item| {
            let size = item.abs();
            let real_sign = if item.re() < 0.0 { -1.0 } else { 1.0 };
            let direction = T::new(if T::IS_COMPLEX { item.re() / size } else { real_sign }, item.im() / size);
            (sign * direction, logarithm + size.ln())
        })
    }

    /// Replaces each column of `b` by the solution for it.
    pub fn solve(&self, vm: &mut Vm, b: &mut Matrix<T>) -> Res<()> {
        let n = b.rows;
        let inverses: Vec<T> = self.diagonal().map(T::inverse).collect();
        let mut sums = vec![T::default(); n];
        for column in 0..b.columns {
            pay::<T>(vm, n * (n + 64))?;
            let (is_alone, x) = (b.columns == 1, b.column_mut(column));
            self.pivots.iter().enumerate().for_each(|(row, &pivot)| x.swap(row, pivot));
            if is_alone {
                self.substitute(x);
            } else {
                self.forward_in_groups(x, &mut sums);
                self.backward_in_groups(x, &inverses);
            }
        }
        Ok(())
    }

    fn substitute(&self, x: &mut [T]) {
        for i in 0..x.len() {
            let factor = -x[i];
            add_multiple(&mut x[i + 1..], factor, &self.factors.column(i)[i + 1..]);
        }
        for i in (0..x.len()).rev() {
            x[i] = x[i] / self.factors[(i, i)];
            let factor = -x[i];
            add_multiple(&mut x[..i], factor, self.factors.column(i));
        }
    }

    /// What earlier groups of rows contribute is summed apart, and subtracted at once.
    fn forward_in_groups(&self, x: &mut [T], sums: &mut [T]) {
        sums.fill(T::default());
        for rows in groups(x.len()) {
            rows.clone().for_each(|i| x[i] -= sums[i]);
            for i in rows.clone() {
                let (solved, column) = (x[i], self.factors.column(i));
                (i + 1..rows.end).for_each(|k| x[k] -= solved * column[k]);
                add_fused_multiple(&mut sums[rows.end..], solved, &column[rows.end..]);
            }
        }
    }

    fn backward_in_groups(&self, x: &mut [T], inverses: &[T]) {
        let n = x.len();
        for rows in groups(n).rev() {
            if n <= LARGEST_MATCHED {
                for i in rows.clone() {
                    let known = (rows.end..n).fold(T::default(), |sum, k| self.factors[(i, k)].fused(x[k], sum));
                    x[i] -= known;
                }
            }
            for i in rows.clone().rev() {
                x[i] = x[i] * inverses[i];
                let (factor, first) = (-x[i], if n <= LARGEST_MATCHED { rows.start } else { 0 });
                add_multiple(&mut x[first..i], factor, &self.factors.column(i)[first..]);
            }
        }
    }
}

/// `count` rows in fours, then a pair, then one.
fn groups(count: usize) -> impl DoubleEndedIterator<Item = std::ops::Range<usize>> {
    (0..count / 4).map(|group| 4 * group..4 * group + 4).chain([count & !3..count & !1, count & !1..count])
}

/// The lower factor, from the lower triangle. `None` unless the matrix is positive definite.
pub fn cholesky<T: Field>(vm: &mut Vm, mut a: Matrix<T>) -> Res<Option<Matrix<T>>> {
    let n = a.rows;
    for j in 0..n {
        pay::<T>(vm, (n - j) * j)?;
        pay_scattered(vm, n)?;
        let row: Vec<T> = (0..j).map(|k| -a[(j, k)].conj()).collect();
        let square = a[(j, j)].re() - strided_dot(j, |k| (row[k] * row[k].conj()).re());
        if square <= 0.0 {
            return Ok(None);
        }
        let (done, rest) = a.items.split_at_mut(j * n);
        rest[..j].fill(T::default());
        rest[j] = square.sqrt().into();
        if j > 0 {
            add_line_multiples(&mut rest[j + 1..n], &done[j + 1..], n, &row, true);
        }
        scale(&mut rest[j + 1..n], 1.0 / square.sqrt());
    }
    Ok(Some(a))
}
