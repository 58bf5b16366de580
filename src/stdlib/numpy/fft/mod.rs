//! `numpy.fft`.

mod butterflies;
mod transforms;

use self::transforms::Plan;
use super::array::Array;
use super::dtype::Kind;
use super::products::number::{Complex, Field};
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("numpy.fft").source(include_str!("numpy_fft.py")),
    Module::new("_numpy_transforming").natives(&[FUNCTIONS]),
];

static FUNCTIONS: &[Native] =
    &[native!(transform_rows, "_numpy_transforming.transform_rows(a, length, is_real, is_forward, factor, /)")];

/// Transforms along the last axis, which is cut or padded to suit `length`. `is_real` is about the signal.
fn transform_rows(vm: &mut Vm, a: Array, length: i64, is_real: bool, is_forward: bool, factor: f64) -> Res<Array> {
    let (Some(&given), Ok(length @ 1..)) = (a.shape.last(), usize::try_from(length)) else {
        fail!(ValueError, "there is nothing to transform");
    };
    let spectrum = if is_real { length / 2 + 1 } else { length };
    let (taken, made) = if is_forward { (length, spectrum) } else { (spectrum, length) };
    let a = a.narrowed(a.ndim() - 1, 0, given.min(taken));
    let (is_input_complex, is_output_real) = (a.dtype.kind == Kind::Complex, is_real && !is_forward);
    let a = a.contiguous_as(vm, if is_input_complex { Kind::Complex } else { Kind::F64 })?;
    let mut shape = a.shape.clone();
    let given = std::mem::replace(&mut shape[a.ndim() - 1], made);
    let result = Array::zeroed(vm, if is_output_real { Kind::F64 } else { Kind::Complex }.into(), &shape)?;
    let _hold = vm.hold(Plan::footprint(length).saturating_mul(size_of::<Complex>()))?;
    let (mut plan, mut data) = (Plan::new(vm, length, is_real)?, Vec::with_capacity(length));
    for row in 0..result.size() / made {
        vm.charge(4 + length / 8)?;
        data.clear();
        if is_input_complex {
            data.extend_from_slice(&a.items(&vm.heap)[row * given..][..given]);
        } else {
            data.extend(a.items::<f64>(&vm.heap)[row * given..][..given].iter().map(|&x| Complex::from(x)));
        }
        data.resize(taken, Complex::default());
        match (is_real, is_forward) {
            (false, true) => plan.forward(vm, &mut data)?,
            (false, false) => plan.backward(vm, &mut data)?,
            (true, true) => plan.forward_real(vm, &mut data)?,
            (true, false) => plan.backward_real(vm, &mut data)?,
        }
        if is_output_real {
            result.fill_with(vm, |_, out: &mut [f64]| {
                out[row * made..].iter_mut().zip(&data).for_each(|(out, z)| *out = z.re * factor)
            });
        } else {
            result.fill_with(vm, |_, out: &mut [Complex]| {
                out[row * made..].iter_mut().zip(&data).for_each(|(out, z)| *out = z.scaled(factor))
            });
        }
    }
    Ok(result)
}
