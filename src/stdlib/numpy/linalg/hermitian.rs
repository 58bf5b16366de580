//! Eigenvalues and eigenvectors of a Hermitian matrix: a reduction to a real tridiagonal, and the implicit QL method.

use std::ops::Range;

use super::matrix::{Matrix, ROUNDOFF, Rotation, hypotenuse, largest, pay, scale};
use super::reflections::{Reflection, Unitary};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::Field;
use crate::stdlib::numpy::products::sums::{add_multiple, dot};

const SWEEPS_PER_VALUE: usize = 30;

/// The eigenvalues in rising order, and the vectors or a matrix of no rows. Only one triangle is read.
pub fn decompose<T: Field>(
    vm: &mut Vm,
    mut a: Matrix<T>,
    is_upper: bool,
    wants_vectors: bool,
) -> Res<Option<(Vec<f64>, Matrix<T>)>> {
    let n = a.rows;
    // An upper triangle is reduced from its far corner, which is the same as reversing the rows and the columns.
    if is_upper {
        a.items.reverse();
    }
    (0..n).for_each(|column| a.column_mut(column)[..column].fill(T::default()));
    let (factor, rows) = (a.moderate(), if wants_vectors { n } else { 0 });
    if !a.is_finite() {
        return Ok(Some((vec![f64::NAN; n], Matrix::from_fn(rows, n, |_, _| f64::NAN.into()))));
    }
    let (q, off_diagonal) = tridiagonalize(vm, &mut a)?;
    let diagonal = (0..n).map(|index| a[(index, index)].re()).collect();
    drop(a);
    let mut problem = Tridiagonal { d: diagonal, e: off_diagonal, vectors: Matrix::identity(rows, n) };
    if is_upper {
        problem.d.reverse();
        problem.e.reverse();
    }
    if !problem.diagonalize(vm)? {
        return Ok(None);
    }
    let mut vectors = Matrix::around(&problem.vectors, rows, n);
    if wants_vectors {
        let reverse_rows = |m: &mut Matrix<T>| (0..n).filter(|_| is_upper).for_each(|at| m.column_mut(at).reverse());
        reverse_rows(&mut vectors);
        q.apply(vm, &mut vectors)?;
        reverse_rows(&mut vectors);
    }
    scale(&mut problem.d, factor);
    Ok(Some((problem.d, vectors)))
}

/// Leaves the diagonal in `a`, and gives the transformation and the items beside the diagonal.
fn tridiagonalize<T: Field>(vm: &mut Vm, a: &mut Matrix<T>) -> Res<(Unitary<T>, Vec<f64>)> {
    let (n, mut reflections, mut off_diagonal) = (a.rows, Vec::new(), Vec::new());
    for start in 1..n {
        pay::<T>(vm, 2 * (n - start) * (n - start + 32))?;
        let (reflection, image) = Reflection::clearing(vm, start, &a.column(start - 1)[start..])?;
        if !reflection.tau.is_zero() {
            reflect_both_sides(a, &reflection);
        }
        reflections.push(reflection);
        off_diagonal.push(image);
    }
    Ok((Unitary(reflections), off_diagonal))
}

/// `A - v w* - w v*`, on the lower triangle.
fn reflect_both_sides<T: Field>(a: &mut Matrix<T>, &Reflection { start, tau, ref tail, .. }: &Reflection<T>) {
    let v: Vec<T> = std::iter::once(1.0.into()).chain(tail.iter().copied()).collect();
    let conjugate: Vec<T> = v.iter().map(|item| item.conj()).collect();
    let mut w = vec![T::default(); v.len()];
    for j in 0..v.len() {
        let (column, factor) = (&a.column(start + j)[start + j..], tau * v[j]);
        // The diagonal's terms are added four at a time, while there are so many.
        let ahead = if j >= v.len() & !3 { 1 } else { 4 * usize::from(j.is_multiple_of(4)) };
        (j..j + ahead).for_each(|i| w[i] += (tau * v[i]).scaled(a[(start + i, start + i)].re()));
        add_multiple(&mut w[j + 1..], factor, &column[1..]);
        w[j] += tau * dot(&column[1..], &conjugate[j + 1..]).conj();
    }
    let correction = tau.scaled(-0.5) * dot(&w, &conjugate).conj();
    add_multiple(&mut w, correction, &v);
    for j in 0..v.len() {
        let column = &mut a.column_mut(start + j)[start + j..];
        add_multiple(column, -conjugate[j], &w[j..]);
        add_multiple(column, -w[j].conj(), &v[j..]);
    }
}

struct Tridiagonal {
    d: Vec<f64>,
    /// `e[i]` joins `i` and `i + 1`.
    e: Vec<f64>,
    vectors: Matrix<f64>,
}

/// Rows that no negligible link parts. Places in it count from `from` towards `to`.
#[derive(Clone, Copy)]
struct Block {
    from: usize,
    to: usize,
}

impl Block {
    fn at(self, place: usize) -> usize {
        if self.from <= self.to { self.from + place } else { self.from - place }
    }

    /// The index in `e` of what joins a place to the next.
    fn link(self, place: usize) -> usize {
        self.at(place).min(self.at(place + 1))
    }
}

impl Tridiagonal {
    /// False if it does not converge.
    fn diagonalize(&mut self, vm: &mut Vm) -> Res<bool> {
        let n = self.d.len();
        let (mut first, mut sweeps_left) = (0, SWEEPS_PER_VALUE * n);
        while first < n {
            let is_split = |i: usize| self.e[i].abs() <= self.d[i].abs().sqrt() * self.d[i + 1].abs().sqrt() * ROUNDOFF;
            let last = (first..n - 1).find(|&i| is_split(i)).unwrap_or(n - 1);
            // Values are found at the smaller end of a block.
            let (from, to) = if self.d[last].abs() < self.d[first].abs() { (last, first) } else { (first, last) };
            if !self.diagonalize_block(vm, Block { from, to }, &mut sweeps_left)? {
                return Ok(false);
            }
            first = last + 1;
        }
        for index in 0..n {
            pay::<f64>(vm, 4 * n)?;
            let least = self.d[index..].iter().copied().fold(f64::INFINITY, f64::min);
            let found = index + largest(self.d[index..].iter().map(|&value| f64::from(value == least)));
            self.d.swap(index, found);
            self.vectors.swap_columns(index, found);
        }
        Ok(true)
    }

    fn diagonalize_block(&mut self, vm: &mut Vm, block: Block, sweeps_left: &mut usize) -> Res<bool> {
        let (mut near, end) = (0, block.from.abs_diff(block.to));
        // Without vectors, only the squares of the links are needed, and no sweep takes a root.
        let has_squares = self.vectors.rows == 0;
        if has_squares {
            (0..end).for_each(|place| self.e[block.link(place)] *= self.e[block.link(place)]);
        }
        while near < end {
            let is_negligible = |place: usize| {
                let limit = ROUNDOFF * ROUNDOFF * self.d[block.at(place)].abs() * self.d[block.at(place + 1)].abs();
                let link = self.e[block.link(place)];
                (if has_squares { link } else { link * link }) <= limit + f64::MIN_POSITIVE
            };
            let far = (near..end).find(|&place| is_negligible(place)).unwrap_or(end);
            pay::<f64>(vm, (far - near) * (2 * self.vectors.rows + 96))?;
            if far < end {
                self.e[block.link(far)] = 0.0;
            }
            let link = if has_squares { self.e[block.link(near)].sqrt() } else { self.e[block.link(near)] };
            if far == near + 1 {
                self.diagonalize_pair(block.link(near), link);
            }
            if far <= near + 1 {
                near = far + 1;
                continue;
            }
            let Some(left) = sweeps_left.checked_sub(1) else { return Ok(false) };
            *sweeps_left = left;
            // Wilkinson's shift lies this far below the near value.
            let slope = (self.d[block.at(near + 1)] - self.d[block.at(near)]) / (2.0 * link);
            let offset = link / (slope + hypotenuse(slope, 1.0).copysign(slope));
            if has_squares {
                self.sweep_squares(block, near..far, self.d[block.at(near)] - offset);
            } else {
                self.sweep(block, near..far, offset);
            }
        }
        Ok(true)
    }

    fn sweep(&mut self, block: Block, links: Range<usize>, offset: f64) {
        let (d, e) = (&mut self.d, &mut self.e);
        let mut g = d[block.at(links.end)] - d[block.at(links.start)] + offset;
        let (mut rotation, mut change) = (Rotation { cos: 1.0, sin: 1.0 }, 0.0);
        for place in links.clone().rev() {
            let (bulge, b) = (rotation.sin * e[block.link(place)], rotation.cos * e[block.link(place)]);
            let r;
            (rotation, r) = Rotation::clearing(g, bulge);
            if place + 1 != links.end {
                e[block.link(place + 1)] = r;
            }
            g = d[block.at(place + 1)] - change;
            let r = (d[block.at(place)] - g) * rotation.sin + 2.0 * rotation.cos * b;
            change = rotation.sin * r;
            d[block.at(place + 1)] = g + change;
            g = rotation.cos * r - b;
            let applied = if block.from <= block.to { rotation.inverse() } else { rotation };
            applied.turn_columns(&mut self.vectors, block.link(place));
        }
        d[block.at(links.start)] -= change;
        e[block.link(links.start)] = g;
    }

    /// Pal, Walker and Kahan's form of a sweep. `cos` and `sin` are squares too.
    fn sweep_squares(&mut self, block: Block, links: Range<usize>, shift: f64) {
        let (d, e) = (&mut self.d, &mut self.e);
        let (mut cos, mut sin, mut gamma) = (1.0, 0.0, d[block.at(links.end)] - shift);
        let mut pivot = gamma * gamma;
        for place in links.clone().rev() {
            let (link, value, old_cos, old_gamma) = (e[block.link(place)], d[block.at(place)], cos, gamma);
            if place + 1 != links.end {
                e[block.link(place + 1)] = sin * (pivot + link);
            }
            (cos, sin) = (pivot / (pivot + link), link / (pivot + link));
            gamma = cos * (value - shift) - sin * old_gamma;
            d[block.at(place + 1)] = old_gamma + (value - gamma);
            pivot = if cos == 0.0 { old_cos * link } else { gamma * gamma / cos };
        }
        (d[block.at(links.start)], e[block.link(links.start)]) = (shift + gamma, sin * pivot);
    }

    /// Solves a block of two in closed form. The value of larger size comes first.
    fn diagonalize_pair(&mut self, first: usize, b: f64) {
        let (a, c) = (self.d[first], self.d[first + 1]);
        let (sum, difference, twice) = (a + c, a - c, b + b);
        let root = hypotenuse(difference, twice);
        let (larger, smaller) = if a.abs() > c.abs() { (a, c) } else { (c, a) };
        let major = 0.5 * if sum < 0.0 { sum - root } else { sum + root };
        let minor = if sum == 0.0 { -major } else { (larger / major) * smaller - (b / major) * b };
        let side = if difference >= 0.0 { difference + root } else { difference - root };
        let (cos, sin) = if side.abs() > twice.abs() {
            let cotangent = -twice / side;
            let sin = 1.0 / (1.0 + cotangent * cotangent).sqrt();
            (cotangent * sin, sin)
        } else {
            let tangent = -side / twice;
            let cos = 1.0 / (1.0 + tangent * tangent).sqrt();
            (cos, tangent * cos)
        };
        let rotation =
            if (sum < 0.0) == (difference < 0.0) { Rotation { cos: -sin, sin: cos } } else { Rotation { cos, sin } };
        rotation.turn_columns(&mut self.vectors, first);
        (self.d[first], self.d[first + 1]) = (major, minor);
    }
}
