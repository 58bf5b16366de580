//! The matrix that decompositions work on, and the small tools that they share.

use std::ops::{Index, IndexMut, Range};

use crate::prelude::*;
use crate::stdlib::numpy::products::blocks::{Grid, add_block, block_cost, blocks};
use crate::stdlib::numpy::products::number::{Field, Ring};
use crate::stdlib::numpy::vectorized;

/// The largest relative error of one rounding.
pub const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// Its columns lie one after another.
#[derive(Clone)]
pub struct Matrix<T> {
    pub rows: usize,
    pub columns: usize,
    pub items: Vec<T>,
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.items[column * self.rows + row]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    #[inline(always)]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.items[column * self.rows + row]
    }
}

/// Pays for `count` multiplications and additions in loops over columns.
#[inline]
pub fn pay<T: Ring>(vm: &mut Vm, count: usize) -> Res<()> {
    vm.charge(1 + count / T::SPEED)
}

/// Pays for work on `count` items that lie far apart, or that is not vectorised.
#[inline]
pub fn pay_scattered(vm: &mut Vm, count: usize) -> Res<()> {
    vm.charge(1 + count / 16)
}

impl<T: Field> Matrix<T> {
    pub fn from_fn(rows: usize, columns: usize, item: impl Fn(usize, usize) -> T) -> Self {
        let mut items = Vec::with_capacity(rows * columns);
        for column in 0..if rows == 0 { 0 } else { columns } {
            items.extend((0..rows).map(|row| item(row, column)));
        }
        Self { rows, columns, items }
    }

    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, items: vec![T::default(); rows * columns] }
    }

    pub fn identity(rows: usize, columns: usize) -> Self {
        let mut identity = Self::zeros(rows, columns);
        (0..rows.min(columns)).for_each(|index| identity[(index, index)] = 1.0.into());
        identity
    }

    /// An identity matrix with a real one in its top left corner.
    pub fn around(corner: &Matrix<f64>, rows: usize, columns: usize) -> Self {
        let is_inside = |row, column| row < corner.rows && column < corner.columns;
        let item = |row, column| if is_inside(row, column) { corner[(row, column)] } else { f64::from(row == column) };
        Self::from_fn(rows, columns, |row, column| item(row, column).into())
    }

    /// Its first rows and columns, with zeros below them if it has too few rows.
    pub fn corner(&self, rows: usize, columns: usize) -> Self {
        Self::from_fn(rows, columns, |row, column| if row < self.rows { self[(row, column)] } else { T::default() })
    }

    pub fn set_corner(&mut self, corner: &Self) {
        (0..corner.columns).for_each(|at| self.column_mut(at)[..corner.rows].copy_from_slice(corner.column(at)));
    }

    /// The conjugate transpose.
    pub fn adjoint(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self[(column, row)].conj())
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &[T] {
        &self.items[column * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, column: usize) -> &mut [T] {
        &mut self.items[column * self.rows..][..self.rows]
    }

    /// Two columns, of which `first` comes before `second`.
    #[inline(always)]
    pub fn two_columns(&mut self, first: usize, second: usize) -> (&mut [T], &mut [T]) {
        let (before, after) = self.items.split_at_mut(second * self.rows);
        (&mut before[first * self.rows..][..self.rows], &mut after[..self.rows])
    }

    pub fn row(&self, row: usize, columns: Range<usize>) -> Vec<T> {
        columns.map(|column| self[(row, column)]).collect()
    }

    pub fn swap_columns(&mut self, first: usize, second: usize) {
        if first != second {
            let (first, second) = self.two_columns(first.min(second), first.max(second));
            first.swap_with_slice(second);
        }
    }

    pub fn swap_rows(&mut self, first: usize, second: usize) {
        self.items.chunks_exact_mut(self.rows).for_each(|column| column.swap(first, second));
    }

    pub fn is_finite(&self) -> bool {
        self.items.iter().all(|item| item.re().is_finite() && item.im().is_finite())
    }

    /// Brings items near the ends of the range of floats towards 1, exactly. Gives the factor that undoes it.
    pub fn moderate(&mut self) -> f64 {
        let largest = self.items.iter().fold(0.0, |most, item| item.re().abs().max(item.im().abs()).max(most));
        let factor = moderating_factor(largest);
        if factor != 1.0 {
            scale(&mut self.items, factor);
        }
        1.0 / factor
    }

    pub fn times(&self, vm: &mut Vm, other: &Self) -> Res<Self> {
        // The transpose of the product is made, since its rows are our columns.
        let mut product = Self::zeros(self.rows, other.columns);
        let [a, b] = [other, self].map(|it| Grid { items: &it.items, start: 0, strides: [it.rows as isize, 1] });
        for ([row, step, column], lengths) in blocks([other.columns, self.columns, self.rows], false) {
            vm.charge(block_cost::<T>(lengths))?;
            let out = &mut product.items[row * self.rows + column..];
            add_block(out, self.rows, a.from(row, step), b.from(step, column), lengths);
        }
        Ok(product)
    }
}

/// A power of two that makes the squares of numbers up to `largest` safe to compute.
fn moderating_factor(largest: f64) -> f64 {
    let is_extreme = largest > 0.0 && largest.is_finite() && !(1e-100..1e100).contains(&largest);
    if is_extreme { libm::scalbn(1.0, -libm::frexp(largest).1.clamp(-1000, 1000)) } else { 1.0 }
}

pub fn scale<T: Field>(items: &mut [T], factor: f64) {
    items.iter_mut().for_each(|item| *item = item.scaled(factor));
}

/// The index of the first of the largest.
pub fn largest(sizes: impl Iterator<Item = f64>) -> usize {
    sizes.enumerate().fold((0, -1.0), |best, (index, size)| if size > best.1 { (index, size) } else { best }).0
}

/// The Euclidean length, computed in twice the precision and rounded once.
pub fn length<T: Field>(items: &[T]) -> f64 {
    real_length(bytemuck::cast_slice(items))
}

fn real_length(items: &[f64]) -> f64 {
    let factor = moderating_factor(items.iter().fold(0.0, |most, item| item.abs().max(most)));
    vectorized(
        #[inline(always)]
        || {
            let (mut sum, mut error) = (0.0, 0.0);
            for item in items {
                let x = item * factor;
                let (square, total) = (x * x, sum + x * x);
                let added = total - sum;
                error += (sum - (total - added)) + (square - added) + x.mul_add(x, -square);
                sum = total;
            }
            let root = f64::sqrt(sum);
            if root.is_normal() { (root + (root.mul_add(-root, sum) + error) / (2.0 * root)) / factor } else { root }
        },
    )
}

/// The length of `(x, y)`, by way of their ratio. It may differ from `hypot` in the last digit.
pub fn hypotenuse(x: f64, y: f64) -> f64 {
    let (long, short) = if x.abs() >= y.abs() { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    if short == 0.0 { long } else { long * (1.0 + (short / long) * (short / long)).sqrt() }
}

/// A plane rotation, which takes `(x, y)` to `(cos x + sin y, cos y - sin x)`.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub cos: f64,
    pub sin: f64,
}

impl Rotation {
    pub const NONE: Self = Self { cos: 1.0, sin: 0.0 };

    /// The one that takes `(x, y)` to `(r, 0)`, and `r`. Its cosine is not negative.
    pub fn clearing(x: f64, y: f64) -> (Self, f64) {
        if y == 0.0 {
            return (Self::NONE, x);
        }
        if x == 0.0 {
            return (Self { cos: 0.0, sin: y.signum() }, y.abs());
        }
        let factor = moderating_factor(x.abs().max(y.abs()));
        let (x, y) = (x * factor, y * factor);
        let r = (x * x + y * y).sqrt().copysign(x);
        (Self { cos: x / r, sin: y / r }, r / factor)
    }

    pub fn inverse(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    #[inline(always)]
    pub fn turn(self, x: f64, y: f64) -> (f64, f64) {
        (self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    /// The same with one rounding less.
    #[inline(always)]
    pub fn turn_fused(self, x: f64, y: f64) -> (f64, f64) {
        (self.cos.mul_add(x, self.sin * y), self.cos.mul_add(y, -(self.sin * x)))
    }

    /// Turns the columns `first` and `first + 1`.
    pub fn turn_columns(self, matrix: &mut Matrix<f64>, first: usize) {
        if self.cos != 1.0 || self.sin != 0.0 {
            let (xs, ys) = matrix.two_columns(first, first + 1);
            xs.iter_mut().zip(ys).for_each(|(x, y)| (*x, *y) = self.turn(*x, *y));
        }
    }

    pub fn turn_columns_fused(self, matrix: &mut Matrix<f64>, first: usize, rows: usize) {
        let (xs, ys) = matrix.two_columns(first, first + 1);
        xs[..rows].iter_mut().zip(ys).for_each(|(x, y)| (*x, *y) = self.turn_fused(*x, *y));
    }
}
