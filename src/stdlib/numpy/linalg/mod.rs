//! `numpy.linalg`. The algorithms follow the conventions that decide the signs and the order of numpy's results.

mod bidiagonal;
mod eigen;
mod hermitian;
mod matrix;
mod reflections;
mod routines;
mod schur;
mod singular;
mod triangular;

use self::matrix::Matrix;
use self::schur::Iteration;
use super::array::{Array, Shape, items};
use super::dtype::Kind;
use super::products::number::Complex;
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("numpy.linalg").schema(include_str!("schema.txt")).source(include_str!("numpy_linalg.py")),
    Module::new("_numpy_linalg_factors").part_of("numpy.linalg").source(include_str!("_numpy_linalg_factors.py")),
    Module::new("_numpy_linalg_norms").part_of("numpy.linalg").source(include_str!("_numpy_linalg_norms.py")),
    Module::new("_numpy_decomposing").natives(&[FUNCTIONS]),
];

static FUNCTIONS: &[Native] =
    &[native!(for_each_matrix, "_numpy_decomposing.for_each_matrix(routine, a, b=, cutoff=, /)")];

/// Runs one of [`routines`] on a stack, and gives a tuple of the stacked results, or None if it fails for any matrix.
fn for_each_matrix(vm: &mut Vm, routine: Text, a: Array, b: Option<Array>, cutoff: Option<f64>) -> Res {
    let is_any_shape = ["qr", "svd", "lstsq"].iter().any(|family| routine.starts_with(family));
    let is_square = matches!(a.shape[..], [.., rows, columns] if rows == columns);
    let does_b_fit = b.as_ref().map_or(!matches!(&*routine, "solve" | "lstsq"), |b| {
        b.ndim() == a.ndim() && a.shape.iter().zip(&b.shape).rev().skip(1).all(|(a, b)| a == b)
    });
    if a.ndim() < 2 || !(is_square || is_any_shape) || !does_b_fit {
        fail!(ValueError, "the matrices do not suit {}", &*routine);
    }
    let is_complex = a.dtype.kind == Kind::Complex || b.as_ref().is_some_and(|b| b.dtype.kind == Kind::Complex);
    let (kind, cutoff) = (if is_complex { Kind::Complex } else { Kind::F64 }, cutoff.unwrap_or_default());
    let (a, b) = (a.contiguous_as(vm, kind)?, b.map(|b| b.contiguous_as(vm, kind)).transpose()?);
    let run = if is_complex { run_on_stack::<Complex> } else { run_on_stack::<f64> };
    let Some(results) = run(vm, &routine, &a, b.as_ref(), cutoff)? else { return Ok(Value::None) };
    let value = |result: Array| if result.ndim() == 0 { items::read(vm, &result, 0) } else { result.into_value(vm) };
    let values = results.into_iter().map(value).collect::<Res<Vec<_>>>()?;
    vm.new_tuple(&values)
}

fn run_on_stack<T: Iteration>(
    vm: &mut Vm,
    routine: &str,
    a: &Array,
    b: Option<&Array>,
    cutoff: f64,
) -> Res<Option<Vec<Array>>> {
    let (stack, rows, columns) = (&a.shape[..a.ndim() - 2], a.shape[a.ndim() - 2], a.shape[a.ndim() - 1]);
    let (count, sides) = (stack.iter().product::<usize>(), b.map_or(0, |b| b.shape[b.ndim() - 1]));
    let _hold = vm.hold(routines::footprint(routine, [rows, columns], sides).saturating_mul(size_of::<T>()))?;
    let mut results = Vec::new();
    // An empty stack takes the shapes of its results from an identity matrix.
    for index in 0..count.max(1) {
        let matrix = |array: Option<&Array>, columns: usize| match array.filter(|_| count > 0) {
            Some(array) => {
                let items: &[T] = &array.items(&vm.heap)[index * rows * columns..];
                Matrix::from_fn(rows, columns, |row, column| items[row * columns + column])
            }
            None => Matrix::identity(rows, columns),
        };
        let (a, b) = (matrix(Some(a), columns), matrix(b, sides));
        let Some(outputs) = routines::run(vm, routine, a, b, cutoff)? else { return Ok(None) };
        for (place, output) in outputs.into_iter().enumerate() {
            if index == 0 {
                let shape: Shape = stack.iter().chain(&output.shape).copied().collect();
                results.push(Array::zeroed(
                    vm,
                    if output.is_complex { Kind::Complex } else { Kind::F64 }.into(),
                    &shape,
                )?);
            }
            let floats = &output.floats[..if count == 0 { 0 } else { output.floats.len() }];
            results[place].fill_with(vm, |_, out: &mut [f64]| {
                out[index * floats.len()..][..floats.len()].copy_from_slice(floats)
            });
        }
    }
    Ok(Some(results))
}
