//! The singular value decomposition and least squares, by way of Golub and Kahan's bidiagonal form (1965).
//!
//! A matrix that is far from square is first reduced to a triangle. Where that begins is as in numpy, since it decides
//! the signs of the vectors.

use super::bidiagonal::{Bidiagonal, make_upper};
use super::matrix::{Matrix, ROUNDOFF, pay_scattered, scale};
use super::reflections::{Unitary, clear_after, clear_below, factor_qr};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::Field;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vectors {
    None,
    /// One pair for each value.
    Thin,
    Full,
}

/// `A = left * diag(values) * right`.
pub struct Svd<T> {
    pub left: Matrix<T>,
    pub values: Vec<f64>,
    pub right: Matrix<T>,
}

/// `A = left * B * adjoint(right)`, where B is real and bidiagonal.
struct Reduced<T> {
    left: Unitary<T>,
    d: Vec<f64>,
    e: Vec<f64>,
    is_lower: bool,
    right: Unitary<T>,
}

fn bidiagonalize<T: Field>(vm: &mut Vm, mut a: Matrix<T>) -> Res<Reduced<T>> {
    let (is_lower, short) = (a.rows < a.columns, a.rows.min(a.columns));
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for j in 0..short {
        if is_lower {
            right.push(clear_after(vm, &mut a, j, j)?);
        } else {
            left.push(clear_below(vm, &mut a, j, j)?);
        }
        match (j + 1 < short, is_lower) {
            (true, true) => left.push(clear_below(vm, &mut a, j + 1, j)?),
            (true, false) => right.push(clear_after(vm, &mut a, j, j + 1)?),
            (false, _) => {}
        }
    }
    let d = (0..short).map(|j| a[(j, j)].re()).collect();
    let e = (1..short).map(|j| a[if is_lower { (j, j - 1) } else { (j - 1, j) }].re()).collect();
    Ok(Reduced { left: Unitary(left), d, e, is_lower, right: Unitary(right) })
}

/// The square triangle of `A = QR`, or of `A = L adjoint(Q)` if it is wide, and Q.
fn triangle<T: Field>(vm: &mut Vm, mut a: Matrix<T>) -> Res<(Matrix<T>, Unitary<T>)> {
    let short = a.rows.min(a.columns);
    let q = match a.rows < a.columns {
        true => Unitary((0..short).map(|j| clear_after(vm, &mut a, j, j)).collect::<Res<_>>()?),
        false => factor_qr(vm, &mut a)?,
    };
    Ok((a.corner(short, short), q))
}

/// `None` if it does not converge.
pub fn decompose<T: Field>(vm: &mut Vm, mut a: Matrix<T>, wanted: Vectors) -> Res<Option<Svd<T>>> {
    if !a.is_finite() {
        return Ok(None);
    }
    if a.items.is_empty() {
        let kept = |order: usize| if wanted == Vectors::Full { order } else { 0 };
        let (left, right) = (Matrix::identity(a.rows, kept(a.rows)), Matrix::identity(kept(a.columns), a.columns));
        return Ok(Some(Svd { left, values: Vec::new(), right }));
    }
    let (factor, is_wide) = (a.moderate(), a.rows < a.columns);
    let (short, long) = (a.rows.min(a.columns), a.rows.max(a.columns));
    let (a, q) = if long >= short * 11 / 6 { triangle(vm, a).map(|(a, q)| (a, Some(q)))? } else { (a, None) };
    let Some(mut svd) = decompose_directly(vm, a, wanted)? else { return Ok(None) };
    if let Some(q) = q.filter(|_| wanted != Vectors::None) {
        let kept = if wanted == Vectors::Full { long } else { short };
        if is_wide {
            let mut whole = q.adjoint_written_out(vm, kept, long)?;
            whole.set_corner(&svd.right.times(vm, &whole.corner(short, long))?);
            svd.right = whole;
        } else {
            let mut whole = q.written_out(vm, long, kept)?;
            whole.set_corner(&whole.corner(long, short).times(vm, &svd.left)?);
            svd.left = whole;
        }
    }
    scale(&mut svd.values, factor);
    Ok(Some(svd))
}

fn decompose_directly<T: Field>(vm: &mut Vm, a: Matrix<T>, wanted: Vectors) -> Res<Option<Svd<T>>> {
    let (rows, columns, short) = (a.rows, a.columns, a.rows.min(a.columns));
    let Reduced { left, mut d, mut e, is_lower, right } = bidiagonalize(vm, a)?;
    let rotations = if is_lower { make_upper(&mut d, &mut e) } else { Vec::new() };
    let start = Matrix::identity(if wanted == Vectors::None { 0 } else { short }, short);
    let mut core = Bidiagonal { d, e, left: start.clone(), right: start };
    if short == 1 && wanted != Vectors::None {
        // A lone value's sign goes to the left vector.
        (core.left[(0, 0)], core.d[0]) = (core.d[0].signum(), core.d[0].abs());
    }
    if !core.diagonalize(vm)? {
        return Ok(None);
    }
    core.select(vm, f64::gt)?;
    if wanted == Vectors::None {
        return Ok(Some(Svd { left: Matrix::zeros(0, 0), values: core.d, right: Matrix::zeros(0, 0) }));
    }
    pay_scattered(vm, rotations.len() * short)?;
    for column in core.left.items.chunks_exact_mut(short) {
        for (i, rotation) in rotations.iter().enumerate().rev() {
            (column[i], column[i + 1]) = rotation.inverse().turn(column[i], column[i + 1]);
        }
    }
    let kept = |order: usize| if wanted == Vectors::Full { order } else { short };
    let mut u = Matrix::around(&core.left, rows, kept(rows));
    let mut vh = Matrix::around(&core.right.adjoint(), kept(columns), columns);
    left.apply(vm, &mut u)?;
    right.apply_adjoint_right(vm, &mut vh)?;
    Ok(Some(Svd { left: u, values: core.d, right: vh }))
}

pub struct LeastSquares<T> {
    /// The shortest solution. If the matrix is tall, the rows that follow it have the length of the residual.
    pub solution: Matrix<T>,
    pub rank: usize,
    pub values: Vec<f64>,
}

/// Singular values up to `cutoff` times the largest count as zero.
pub fn least_squares<T: Field>(
    vm: &mut Vm,
    mut a: Matrix<T>,
    mut b: Matrix<T>,
    cutoff: f64,
) -> Res<Option<LeastSquares<T>>> {
    if !a.is_finite() {
        return Ok(None);
    }
    if a.items.is_empty() {
        return Ok(Some(LeastSquares {
            solution: b.corner(a.rows.max(a.columns), b.columns),
            rank: 0,
            values: Vec::new(),
        }));
    }
    let (factor, is_wide) = (a.moderate(), a.rows < a.columns);
    let (short, long) = (a.rows.min(a.columns), a.rows.max(a.columns));
    let (a, q) = if long >= short * 8 / 5 { triangle(vm, a).map(|(a, q)| (a, Some(q)))? } else { (a, None) };
    if let (Some(q), false) = (&q, is_wide) {
        q.apply_adjoint(vm, &mut b)?;
    }
    let mut reduced = bidiagonalize(vm, a)?;
    reduced.left.apply_adjoint(vm, &mut b)?;
    let mut solution = b.corner(long, b.columns);
    drop(b);
    let cutoff = if cutoff > 0.0 && cutoff < 1.0 { cutoff } else { ROUNDOFF };
    let Some((rank, mut values)) = solve_bidiagonal(vm, &mut reduced, &mut solution, cutoff)? else { return Ok(None) };
    reduced.right.apply(vm, &mut solution)?;
    if let (Some(q), true) = (&q, is_wide) {
        q.apply(vm, &mut solution)?;
    }
    for column in solution.items.chunks_exact_mut(long) {
        scale(&mut column[..if is_wide { long } else { short }], 1.0 / factor);
    }
    scale(&mut values, factor);
    Ok(Some(LeastSquares { solution, rank, values }))
}

/// Solves for the first rows of `b` in place, and gives the rank and the singular values.
fn solve_bidiagonal<T: Field>(
    vm: &mut Vm,
    reduced: &mut Reduced<T>,
    b: &mut Matrix<T>,
    cutoff: f64,
) -> Res<Option<(usize, Vec<f64>)>> {
    let (mut d, mut e, count) = (std::mem::take(&mut reduced.d), std::mem::take(&mut reduced.e), b.columns);
    // Each right-hand side becomes a real row, or two.
    let part = |side: usize, i: usize| if side < count { b[(i, side)].re() } else { b[(i, side - count)].im() };
    let (n, mut sides) = (d.len(), Matrix::from_fn(if T::IS_COMPLEX { 2 * count } else { count }, d.len(), part));
    if reduced.is_lower {
        for (i, rotation) in make_upper(&mut d, &mut e).into_iter().enumerate() {
            let rows = sides.rows;
            rotation.turn_columns_fused(&mut sides, i, rows);
        }
    }
    let size = d.iter().chain(&e).fold(0.0, |most, item| item.abs().max(most));
    let size = if n == 1 || size == 0.0 { 1.0 } else { size };
    scale(&mut d, 1.0 / size);
    scale(&mut e, 1.0 / size);
    let mut core = Bidiagonal { d, e, left: sides, right: Matrix::identity(n, n) };
    if !core.diagonalize(vm)? {
        return Ok(None);
    }
    let dropped = core.d.iter().take_while(|&&value| value <= cutoff * core.d[n - 1]).count();
    let weight = |i: usize, side: usize| if i < dropped { 0.0 } else { core.left[(side, i)] * (1.0 / core.d[i]) };
    let solved = core.right.times(vm, &Matrix::from_fn(n, core.left.rows, weight))?;
    for side in 0..count {
        for i in 0..n {
            let im = if T::IS_COMPLEX { solved[(i, side + count)] } else { 0.0 };
            b[(i, side)] = T::new(solved[(i, side)], im).scaled(1.0 / size);
        }
    }
    scale(&mut core.d, size);
    core.d.reverse();
    Ok(Some((n - dropped, core.d)))
}
