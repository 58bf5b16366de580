//! Eigenvalues and right eigenvectors of any square matrix: balancing, the Schur form, and back substitution.

use std::ops::Range;

use super::matrix::{Matrix, Rotation, hypotenuse, largest, length, pay, pay_scattered, scale};
use super::reflections::{Reflection, Unitary};
use super::schur::{Iteration, Schur};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::{Complex, Field};
use crate::stdlib::numpy::products::sums::add_multiple;

/// The eigenvalues, and the vectors or a matrix of no rows. `None` if it does not converge. The matrix is finite.
pub fn decompose<T: Iteration>(
    vm: &mut Vm,
    mut a: Matrix<T>,
    wants_vectors: bool,
) -> Res<Option<(Vec<Complex>, Matrix<Complex>)>> {
    let (n, factor) = (a.rows, a.moderate());
    let balance = Balance::new(vm, &mut a)?;
    let q = make_hessenberg(vm, &mut a, balance.active.clone())?;
    let z = if wants_vectors { q.written_out(vm, n, n)? } else { Matrix::zeros(0, n) };
    drop(q);
    let mut schur = Schur { t: a, z, active: balance.active.clone() };
    if !schur.triangularize(vm)? {
        return Ok(None);
    }
    let mut values: Vec<Complex> = (0..n).map(|index| eigenvalue(&schur.t, index)).collect();
    let mut vectors = Matrix::zeros(schur.z.rows, n);
    if wants_vectors {
        let found = triangular_vectors(vm, &schur.t, &values)?;
        let mut found = schur.z.times(vm, &found)?;
        drop(schur);
        for (index, value) in values.iter().enumerate().filter(|(_, value)| T::IS_COMPLEX || value.im >= 0.0) {
            vm.charge(4 + n)?;
            let is_pair = !T::IS_COMPLEX && value.im > 0.0;
            finish_vector(&mut found.items[index * n..], is_pair, &balance, &mut vectors.items[index * n..]);
        }
    }
    scale(&mut values, factor);
    Ok(Some((values, vectors)))
}

/// Parlett and Reinsch's balancing (1969): exchanges that isolate eigenvalues, then scaling by powers of two.
struct Balance {
    active: Range<usize>,
    /// The original index of each row.
    origins: Vec<usize>,
    factors: Vec<f64>,
}

impl Balance {
    fn new<T: Field>(vm: &mut Vm, a: &mut Matrix<T>) -> Res<Self> {
        let mut balance = Self { active: 0..a.rows, origins: (0..a.rows).collect(), factors: vec![1.0; a.rows] };
        while balance.isolate(vm, a, true)? {}
        while balance.isolate(vm, a, false)? {}
        while balance.even_out(vm, a)? {}
        Ok(balance)
    }

    /// Moves rows that are empty but for the diagonal to the bottom, or such columns to the left. True if any moved.
    fn isolate<T: Field>(&mut self, vm: &mut Vm, a: &mut Matrix<T>, by_rows: bool) -> Res<bool> {
        let before = self.active.clone();
        for step in 0..before.len() {
            pay_scattered(vm, a.rows)?;
            let index = if by_rows { before.end - 1 - step } else { before.start + step };
            let item = |other: usize| if by_rows { a[(index, other)] } else { a[(other, index)] };
            if self.active.len() > 1 && self.active.clone().all(|other| other == index || item(other).is_zero()) {
                let edge = if by_rows { self.active.next_back() } else { self.active.next() }.unwrap_or(index);
                a.swap_columns(index, edge);
                a.swap_rows(index, edge);
                self.origins.swap(index, edge);
            }
        }
        Ok(self.active != before)
    }

    /// Brings the length of each row nearer to that of its column. True if any changed.
    fn even_out<T: Field>(&mut self, vm: &mut Vm, a: &mut Matrix<T>) -> Res<bool> {
        let mut has_changed = false;
        for index in self.active.clone() {
            vm.charge(4 + a.rows / 4)?;
            let mut column = length(&a.column(index)[self.active.clone()]);
            let mut row = length(&a.row(index, self.active.clone()));
            let (before, mut factor) = (column + row, 1.0);
            while column > 0.0 && column < row / 2.0 && self.factors[index] * factor < 1e140 {
                (factor, column, row) = (factor * 2.0, column * 2.0, row / 2.0);
            }
            while row > 0.0 && column / 2.0 >= row && self.factors[index] * factor > 1e-140 {
                (factor, column, row) = (factor / 2.0, column / 2.0, row * 2.0);
            }
            if column + row < 0.95 * before {
                has_changed = true;
                self.factors[index] *= factor;
                (0..a.rows).for_each(|other| a[(index, other)] = a[(index, other)].scaled(1.0 / factor));
                scale(a.column_mut(index), factor);
            }
        }
        Ok(has_changed)
    }

    fn undo<T: Field>(&self, vector: &mut [T]) {
        let parts = vector.to_vec();
        for (index, item) in parts.into_iter().enumerate() {
            vector[self.origins[index]] = item.scaled(self.factors[index]);
        }
    }
}

fn make_hessenberg<T: Field>(vm: &mut Vm, a: &mut Matrix<T>, active: Range<usize>) -> Res<Unitary<T>> {
    let mut reflections = Vec::new();
    for start in active.start + 1..active.end {
        let (reflection, image) = Reflection::clearing(vm, start, &a.column(start - 1)[start..active.end])?;
        a.column_mut(start - 1)[start..].fill(T::default());
        a[(start, start - 1)] = image.into();
        reflection.apply_right(vm, false, a, 0..active.end)?;
        reflection.apply_left(vm, true, a, start..a.columns)?;
        reflections.push(reflection);
    }
    Ok(Unitary(reflections))
}

/// Whether the rows `first` and `first + 1` of a real Schur form hold two conjugate eigenvalues.
fn is_pair<T: Field>(t: &Matrix<T>, first: usize) -> bool {
    first + 1 < t.rows && !t[(first + 1, first)].is_zero()
}

fn eigenvalue<T: Field>(t: &Matrix<T>, index: usize) -> Complex {
    let spread = |first: usize| t[(first, first + 1)].abs().sqrt() * t[(first + 1, first)].abs().sqrt();
    let im = match index {
        _ if is_pair(t, index) => spread(index),
        1.. if is_pair(t, index - 1) => -spread(index - 1),
        _ => t[(index, index)].im(),
    };
    Complex::new(t[(index, index)].re(), im)
}

/// The eigenvectors of a Schur form. A conjugate pair's two columns are the real and imaginary parts of the first.
fn triangular_vectors<T: Field>(vm: &mut Vm, t: &Matrix<T>, values: &[Complex]) -> Res<Matrix<T>> {
    let mut vectors = Matrix::zeros(t.rows, t.rows);
    for (index, &value) in values.iter().enumerate() {
        pay::<Complex>(vm, index * (index / 2 + 16))?;
        if is_pair(t, index) {
            let (above, below) = (t[(index, index + 1)].re(), t[(index + 1, index)].re());
            let (re, im) = if above.abs() >= below.abs() { (1.0, value.im / above) } else { (-value.im / below, 1.0) };
            let solution = substitute(t, value, index, &[Complex::new(re, 0.0), Complex::new(0.0, im)]);
            for (row, item) in solution.into_iter().enumerate() {
                (vectors[(row, index)], vectors[(row, index + 1)]) = (item.re.into(), item.im.into());
            }
        } else if index == 0 || !is_pair(t, index - 1) {
            let solution = substitute(t, t[(index, index)], index, &[1.0.into()]);
            vectors.column_mut(index)[..=index].copy_from_slice(&solution);
        }
    }
    Ok(vectors)
}

/// The vector for `value` whose last items, from `start`, are `known`.
fn substitute<T: Field, X: Field>(t: &Matrix<T>, value: X, start: usize, known: &[X]) -> Vec<X> {
    let item = |row: usize, column: usize| X::new(t[(row, column)].re(), t[(row, column)].im());
    // A repeated eigenvalue would divide by zero, so it is moved by as much as rounding could.
    let least = (f64::EPSILON * value.taxicab()).max(f64::MIN_POSITIVE * (t.rows as f64 / f64::EPSILON));
    let divisor = |pivot: X| if pivot.taxicab() < least { least.into() } else { pivot };
    let mut x: Vec<X> = (0..start).map(|_| -X::default()).chain(known.iter().copied()).collect();
    let (mut solved, mut column) = (start..x.len(), Vec::new());
    while solved.start > 0 {
        let size = x[solved.clone()].iter().fold(0.0, |most, item| item.taxicab().max(most));
        if size > 1e100 {
            scale(&mut x, 1.0 / size);
        }
        for j in solved.clone() {
            column.clear();
            column.extend((0..solved.start).map(|row| item(row, j)));
            let factor = -x[j];
            add_multiple(&mut x[..solved.start], factor, &column);
        }
        let last = solved.start - 1;
        if last > 0 && is_pair(t, last - 1) {
            let shifted = |row, column| if row == column { item(row, row) - value } else { item(row, column) };
            // Elimination with the largest of the four items as the pivot.
            let pivot = largest((0..4).map(|at| shifted(last - 1 + at % 2, last - 1 + at / 2).taxicab()));
            let ((p, other_row), (q, other_column)) = (both(last, pivot % 2), both(last, pivot / 2));
            let inverse = divisor(shifted(p, q)).inverse();
            let multiplier = inverse * shifted(other_row, q);
            let remainder = divisor(shifted(other_row, other_column) - shifted(p, other_column) * multiplier);
            let second = (x[other_row] - multiplier * x[p]) / remainder;
            (x[q], x[other_column]) = (x[p] * inverse - second * (inverse * shifted(p, other_column)), second);
            solved = last - 1..last + 1;
        } else {
            let (pivot, size) = (divisor(item(last, last) - value), x[last].taxicab());
            if size > 1e300 * pivot.taxicab() {
                scale(&mut x, 1.0 / size);
            }
            x[last] = x[last] / pivot;
            solved = last..last + 1;
        }
    }
    x
}

/// One of `last - 1` and `last`, and the other.
fn both(last: usize, which: usize) -> (usize, usize) {
    (last - 1 + which, last - which)
}

/// Gives a vector the length 1, and makes the largest item of a complex one real. A pair fills two columns.
fn finish_vector<T: Field>(found: &mut [T], is_pair: bool, balance: &Balance, out: &mut [Complex]) {
    let n = balance.origins.len();
    let (first, second) = found[..if is_pair { 2 * n } else { n }].split_at_mut(n);
    let item = |first: &[T], second: &[T], row: usize| {
        Complex::new(first[row].re(), second.get(row).map_or(first[row].im(), |it| it.re()))
    };
    let size = (0..n).fold(0.0, |most, row| item(first, second, row).taxicab().max(most));
    for part in [&mut *first, &mut *second] {
        scale(part, 1.0 / size);
        balance.undo(part);
    }
    let factor = 1.0 / hypotenuse(length(first), length(second));
    let (out, mirror) = out.split_at_mut(n);
    out.iter_mut().enumerate().for_each(|(row, place)| *place = item(first, second, row).scaled(factor));
    let peak = largest(out.iter().map(|item| item.re * item.re + item.im * item.im));
    if is_pair {
        let rotation = Rotation::clearing(out[peak].re, out[peak].im).0;
        out.iter_mut().for_each(|item| (item.re, item.im) = rotation.turn_fused(item.re, item.im));
    } else if T::IS_COMPLEX {
        let turn = out[peak].conj() / (out[peak] * out[peak].conj()).re.sqrt().into();
        out.iter_mut().for_each(|item| *item = turn * *item);
    }
    out[peak].im = 0.0;
    if is_pair {
        mirror.iter_mut().zip(out).for_each(|(place, item)| *place = item.conj());
    }
}
