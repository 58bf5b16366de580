//! Householder reflections, and the QR factorisation.

use std::ops::Range;

use super::matrix::{Matrix, hypotenuse, length, pay, pay_scattered};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::Field;
use crate::stdlib::numpy::products::sums::{add_line_dots, add_line_multiples, add_multiple};

/// `I - tau v v*`, where `v` is zero before `start`, is 1 there, and goes on with `tail`.
pub struct Reflection<T> {
    pub start: usize,
    pub tau: T,
    pub tail: Vec<T>,
    is_from_row: bool,
}

/// Makes `tail` that of the reflection whose adjoint takes `(head, tail)` to a real multiple of the first axis.
/// Gives `tau` and that multiple, whose sign is opposite to the head's unless there is nothing to do.
pub fn reflect<T: Field>(head: T, tail: &mut [T]) -> (T, f64) {
    let rest = length(tail);
    if rest == 0.0 && head.im() == 0.0 {
        return (T::default(), head.re());
    }
    let image = -hypotenuse(hypotenuse(head.re(), head.im()), rest).copysign(head.re());
    if image.abs() < 1e-290 {
        const BOOST: f64 = (1u128 << 120) as f64;
        super::matrix::scale(tail, BOOST);
        let (tau, image) = reflect(head.scaled(BOOST), tail);
        return (tau, image / BOOST);
    }
    let factor = (head - image.into()).inverse();
    tail.iter_mut().for_each(|item| *item = *item * factor);
    (T::new((image - head.re()) / image, -head.im() / image), image)
}

impl<T: Field> Reflection<T> {
    /// The one that clears all of `vector` but its first item, and what that item becomes.
    pub fn clearing(vm: &mut Vm, start: usize, vector: &[T]) -> Res<(Self, f64)> {
        vm.charge(2 + vector.len() / 8)?;
        let mut tail = vector[1..].to_vec();
        let (tau, image) = reflect(vector[0], &mut tail);
        Ok((Self { start, tau, tail, is_from_row: false }, image))
    }

    /// The tail without the zeros at its end.
    fn active_tail(&self) -> &[T] {
        &self.tail[..self.tail.iter().rposition(|item| !item.is_zero()).map_or(0, |last| last + 1)]
    }

    /// Multiplies some columns by it, or by its adjoint, from the left.
    pub fn apply_left(&self, vm: &mut Vm, is_adjoint: bool, a: &mut Matrix<T>, mut columns: Range<usize>) -> Res<()> {
        pay::<T>(vm, (columns.len() + 2) * (2 * self.tail.len() + 24))?;
        if self.tau.is_zero() {
            return Ok(());
        }
        let (tau, tail, top) = (if is_adjoint { self.tau.conj() } else { self.tau }, self.active_tail(), self.start);
        while !columns.is_empty() && a.column(columns.end - 1)[top..=top + tail.len()].iter().all(|it| it.is_zero()) {
            columns.end -= 1;
        }
        if tail.is_empty() || columns.is_empty() {
            columns.for_each(|column| a[(top, column)] = a[(top, column)] * (T::from(1.0) - tau));
            return Ok(());
        }
        let mut sums = vec![T::default(); columns.len()];
        let conjugate: Vec<T> = tail.iter().map(|item| item.conj()).collect();
        add_line_dots(&mut sums, &a.items[columns.start * a.rows + top + 1..], a.rows, &conjugate);
        for (column, sum) in columns.zip(sums) {
            let factor = -tau * (sum + a[(top, column)]);
            a[(top, column)] += factor;
            add_multiple(&mut a.column_mut(column)[top + 1..][..tail.len()], factor, tail);
        }
        Ok(())
    }

    /// Multiplies some rows by it, or by its adjoint, from the right.
    pub fn apply_right(&self, vm: &mut Vm, is_adjoint: bool, a: &mut Matrix<T>, mut rows: Range<usize>) -> Res<()> {
        pay::<T>(vm, (self.tail.len() + 2) * (2 * rows.len() + 24))?;
        if self.tau.is_zero() {
            return Ok(());
        }
        let (tau, tail, left) = (if is_adjoint { self.tau.conj() } else { self.tau }, self.active_tail(), self.start);
        while !rows.is_empty() && (left..=left + tail.len()).all(|column| a[(rows.end - 1, column)].is_zero()) {
            rows.end -= 1;
        }
        if tail.is_empty() || rows.is_empty() {
            rows.for_each(|row| a[(row, left)] = a[(row, left)] * (T::from(1.0) - tau));
            return Ok(());
        }
        let mut sums = vec![T::default(); rows.len()];
        add_line_multiples(&mut sums, &a.items[(left + 1) * a.rows + rows.start..], a.rows, tail, self.is_from_row);
        sums.iter_mut().zip(&a.column(left)[rows.clone()]).for_each(|(sum, &item)| *sum += item);
        add_multiple(&mut a.column_mut(left)[rows.clone()], -tau, &sums);
        for (column, item) in (left + 1..).zip(tail) {
            add_multiple(&mut a.column_mut(column)[rows.clone()], -tau * item.conj(), &sums);
        }
        Ok(())
    }
}

/// The unitary matrix that is the product of some reflections, in order.
pub struct Unitary<T>(pub Vec<Reflection<T>>);

impl<T: Field> Unitary<T> {
    /// Multiplies `a` by it from the left.
    pub fn apply(&self, vm: &mut Vm, a: &mut Matrix<T>) -> Res<()> {
        self.0.iter().rev().try_for_each(|reflection| reflection.apply_left(vm, false, a, 0..a.columns))
    }

    pub fn apply_adjoint(&self, vm: &mut Vm, a: &mut Matrix<T>) -> Res<()> {
        self.0.iter().try_for_each(|reflection| reflection.apply_left(vm, true, a, 0..a.columns))
    }

    /// Multiplies `a` by its adjoint from the right.
    pub fn apply_adjoint_right(&self, vm: &mut Vm, a: &mut Matrix<T>) -> Res<()> {
        self.0.iter().rev().try_for_each(|reflection| reflection.apply_right(vm, true, a, 0..a.rows))
    }

    /// The first rows of its adjoint.
    pub fn adjoint_written_out(&self, vm: &mut Vm, rows: usize, columns: usize) -> Res<Matrix<T>> {
        pay_scattered(vm, 2 * rows * columns)?;
        let mut q = Matrix::identity(rows, columns);
        for reflection @ Reflection { start, tau, tail, .. } in self.0.iter().rev() {
            reflection.apply_right(vm, true, &mut q, start + 1..rows)?;
            q[(*start, *start)] = T::from(1.0) - tau.conj();
            (start + 1..).zip(tail).for_each(|(column, &item)| q[(*start, column)] = (-*tau * item).conj());
        }
        Ok(q)
    }

    /// Its first columns.
    pub fn written_out(&self, vm: &mut Vm, rows: usize, columns: usize) -> Res<Matrix<T>> {
        pay_scattered(vm, rows * columns)?;
        let mut q = Matrix::identity(rows, columns);
        for reflection @ Reflection { start, tau, tail, .. } in self.0.iter().rev() {
            reflection.apply_left(vm, false, &mut q, start + 1..columns)?;
            q[(*start, *start)] = T::from(1.0) - *tau;
            q.column_mut(*start)[start + 1..].iter_mut().zip(tail).for_each(|(place, &item)| *place = -*tau * item);
        }
        Ok(q)
    }
}

/// Turns `a` into R, and gives Q.
pub fn factor_qr<T: Field>(vm: &mut Vm, a: &mut Matrix<T>) -> Res<Unitary<T>> {
    (0..a.rows.min(a.columns)).map(|j| clear_below(vm, a, j, j)).collect::<Res<_>>().map(Unitary)
}

/// Reflects the rows from `row` on, so that `column` has zeros below that row. Earlier columns are left alone.
pub fn clear_below<T: Field>(vm: &mut Vm, a: &mut Matrix<T>, row: usize, column: usize) -> Res<Reflection<T>> {
    let (reflection, image) = Reflection::clearing(vm, row, &a.column(column)[row..])?;
    a.column_mut(column)[row..].fill(T::default());
    a[(row, column)] = image.into();
    reflection.apply_left(vm, true, a, column + 1..a.columns)?;
    Ok(reflection)
}

/// Reflects the columns from `column` on, so that `row` has zeros after that column. Earlier rows are left alone.
pub fn clear_after<T: Field>(vm: &mut Vm, a: &mut Matrix<T>, row: usize, column: usize) -> Res<Reflection<T>> {
    let vector: Vec<T> = (column..a.columns).map(|at| std::mem::take(&mut a[(row, at)]).conj()).collect();
    let (mut reflection, image) = Reflection::clearing(vm, column, &vector)?;
    reflection.is_from_row = true;
    a[(row, column)] = image.into();
    reflection.apply_right(vm, false, a, row + 1..a.rows)?;
    Ok(reflection)
}
