//! What each of `numpy.linalg`'s functions computes for one matrix of a stack.

use super::matrix::{Matrix, pay_scattered};
use super::reflections::factor_qr;
use super::schur::Iteration;
use super::singular::{self, Vectors};
use super::triangular::{Lu, cholesky};
use super::{eigen, hermitian};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::{Complex, Field};

/// One result: its shape, and its items in C's order, with two floats for each if it is complex.
pub struct Output {
    pub shape: Vec<usize>,
    pub is_complex: bool,
    pub floats: Vec<f64>,
}

fn output<T: Field>(shape: &[usize], items: &[T]) -> Output {
    Output { shape: shape.to_vec(), is_complex: T::IS_COMPLEX, floats: bytemuck::cast_slice(items).to_vec() }
}

fn scalar<T: Field>(item: T) -> Output {
    output(&[], &[item])
}

fn vector<T: Field>(items: &[T]) -> Output {
    output(&[items.len()], items)
}

fn matrix<T: Field>(m: &Matrix<T>) -> Output {
    let mut floats = Vec::with_capacity(size_of_val(&m.items[..]) / size_of::<f64>());
    for row in 0..if m.columns == 0 { 0 } else { m.rows } {
        (0..m.columns).for_each(|column| floats.extend_from_slice(parts(&m[(row, column)])));
    }
    Output { shape: vec![m.rows, m.columns], is_complex: T::IS_COMPLEX, floats }
}

fn parts<T: Field>(item: &T) -> &[f64] {
    bytemuck::cast_slice(std::slice::from_ref(item))
}

/// How many items a routine holds at most, for an `a` of this shape and a `b` of `sides` columns.
pub fn footprint(name: &str, [rows, columns]: [usize; 2], sides: usize) -> usize {
    let (short, long) = (rows.min(columns), rows.max(columns));
    let (copies, square) = match name {
        "det" | "slogdet" | "cholesky" | "solve" => (2, 0),
        "svd_full" => (4, long),
        "qr_complete" => (4, rows),
        "eig" => (7, 0),
        _ => (4, 0),
    };
    let sizes = [(copies, rows, columns), (3, short, short), (3, square, square), (3, long, sides), (8, long, 1)];
    sizes.into_iter().fold(0, |sum: usize, (count, a, b)| sum.saturating_add(a.saturating_mul(b).saturating_mul(count)))
}

/// `None` if the matrix is singular or not positive definite, or if an iteration does not converge.
/// The matrix is square where the routine needs that, `b` has as many rows, and only `lstsq` reads `cutoff`.
pub fn run<T: Iteration>(
    vm: &mut Vm,
    name: &str,
    mut a: Matrix<T>,
    mut b: Matrix<T>,
    cutoff: f64,
) -> Res<Option<Vec<Output>>> {
    let (rows, short) = (a.rows, a.rows.min(a.columns));
    pay_scattered(vm, 64 + 4 * (a.items.len() + b.items.len()))?;
    Ok(match name {
        "det" | "slogdet" => {
            let (sign, logarithm) = Lu::new(vm, a)?.log_determinant();
            Some(if name == "det" {
                vec![scalar(sign * logarithm.exp().into())]
            } else {
                vec![scalar(sign), scalar(logarithm)]
            })
        }
        "solve" | "inv" => {
            let lu = Lu::new(vm, a)?;
            if lu.is_singular() {
                return Ok(None);
            }
            if name == "inv" {
                b = Matrix::identity(rows, rows);
            }
            lu.solve(vm, &mut b)?;
            Some(vec![matrix(&b)])
        }
        "cholesky" => cholesky(vm, a)?.map(|lower| vec![matrix(&lower)]),
        "qr_r" | "qr_reduced" | "qr_complete" => {
            let (q, kept) = (factor_qr(vm, &mut a)?, if name == "qr_complete" { rows } else { short });
            let r = matrix(&a.corner(kept, a.columns));
            Some(if name == "qr_r" { vec![r] } else { vec![matrix(&q.written_out(vm, rows, kept)?), r] })
        }
        "qr_raw" => {
            let reflections = factor_qr(vm, &mut a)?.0;
            reflections.iter().for_each(|it| a.column_mut(it.start)[it.start + 1..].copy_from_slice(&it.tail));
            let taus: Vec<T> = reflections.iter().map(|it| it.tau).collect();
            Some(vec![output(&[a.columns, rows], &a.items), vector(&taus)])
        }
        "eigh" | "eigvalsh" | "eigh_upper" | "eigvalsh_upper" => {
            let found = hermitian::decompose(vm, a, name.ends_with("upper"), name.starts_with("eigh"))?;
            found.map(|(values, vectors)| vec![vector(&values), matrix(&vectors)])
        }
        "eig" | "eigvals" if !a.is_finite() => None,
        "eig" | "eigvals" => eigen::decompose(vm, a, name == "eig")?
            .map(|(values, vectors)| vec![vector::<Complex>(&values), matrix(&vectors)]),
        "svdvals" | "svd_thin" | "svd_full" => {
            let wanted = match name {
                "svdvals" => Vectors::None,
                "svd_thin" => Vectors::Thin,
                _ => Vectors::Full,
            };
            let svd = singular::decompose(vm, a, wanted)?;
            svd.map(|svd| vec![matrix(&svd.left), vector(&svd.values), matrix(&svd.right)])
        }
        "lstsq" => singular::least_squares(vm, a, b, cutoff)?
            .map(|found| vec![matrix(&found.solution), scalar(found.rank as f64), vector(&found.values)]),
        _ => fail!(ValueError, "there is no routine {name}"),
    })
}
