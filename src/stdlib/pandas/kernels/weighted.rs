//! Exponentially weighted means and covariances. A NaN is a missing value.

use super::paired;
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::dtype::Kind;

/// An array with what `step` gives for each pair of values in turn.
fn scan(vm: &mut Vm, first: Array, second: Array, mut step: impl FnMut(f64, f64) -> f64) -> Res<Array> {
    let (first, second) = paired::<f64, f64>(vm, first, second, 25)?;
    let result = Array::zeroed(vm, Kind::F64.into(), &[first.size()])?;
    result.fill_with(vm, |heap, out: &mut [f64]| {
        for (out, (&x, &y)) in out.iter_mut().zip(first.items::<f64>(heap).iter().zip(second.items::<f64>(heap))) {
            *out = step(x, y);
        }
    });
    Ok(result)
}

/// The mean of `old` and `new` by their weights. A constant series keeps its value exactly.
fn blend(old: f64, old_weight: f64, new: f64, new_weight: f64) -> f64 {
    if old == new { old } else { (old_weight * old + new_weight * new) / (old_weight + new_weight) }
}

/// `steps` has the time from the row before to each row. Unless `normalize` is set, the results are sums.
pub fn means(
    vm: &mut Vm,
    values: Array,
    steps: Array,
    alpha: f64,
    adjust: bool,
    ignore_na: bool,
    normalize: bool,
) -> Res<Array> {
    let (mut mean, mut weight) = (f64::NAN, 1.0);
    scan(vm, values, steps, |value, step| {
        if mean.is_nan() {
            mean = value;
        } else if !(value.is_nan() && ignore_na) {
            let decay = if step == 1.0 { 1.0 - alpha } else { (1.0 - alpha).powf(step) };
            if normalize {
                weight *= decay;
            } else {
                mean *= decay;
            }
            if !value.is_nan() {
                let new_weight = match (adjust, step == 1.0) {
                    (true, _) => 1.0,
                    (false, true) => alpha,
                    (false, false) => 1.0 - weight,
                };
                mean = if normalize { blend(mean, weight, value, new_weight) } else { mean + value };
                weight = if adjust { weight + new_weight } else { 1.0 };
            }
        }
        mean
    })
}

pub fn covariances(
    vm: &mut Vm,
    x: Array,
    y: Array,
    alpha: f64,
    adjust: bool,
    ignore_na: bool,
    bias: bool,
) -> Res<Array> {
    let (decay, new_weight) = (1.0 - alpha, if adjust { 1.0 } else { alpha });
    let (mut mean_x, mut mean_y, mut covariance) = (f64::NAN, f64::NAN, 0.0);
    let (mut weight, mut weights, mut squared_weights) = (1.0, 1.0, 1.0);
    scan(vm, x, y, |x, y| {
        let is_present = !(x.is_nan() || y.is_nan());
        if mean_x.is_nan() {
            if is_present {
                (mean_x, mean_y) = (x, y);
            }
        } else if is_present || !ignore_na {
            weight *= decay;
            weights *= decay;
            squared_weights *= decay * decay;
            if is_present {
                let (old_x, old_y) = (mean_x, mean_y);
                (mean_x, mean_y) = (blend(old_x, weight, x, new_weight), blend(old_y, weight, y, new_weight));
                let old_part = weight * (covariance + (old_x - mean_x) * (old_y - mean_y));
                covariance = (old_part + new_weight * ((x - mean_x) * (y - mean_y))) / (weight + new_weight);
                weight += new_weight;
                weights += new_weight;
                squared_weights += new_weight * new_weight;
                if !adjust {
                    (weights, squared_weights, weight) = (weights / weight, squared_weights / (weight * weight), 1.0);
                }
            }
        }
        let spare = weights * weights - squared_weights;
        match (bias, spare > 0.0) {
            (true, _) => covariance,
            (false, true) => weights * weights / spare * covariance,
            (false, false) => f64::NAN,
        }
    })
}
