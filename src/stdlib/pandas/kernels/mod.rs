//! The loops of grouping, windows, text columns and writers. Each takes and gives arrays of one dimension.

mod dates;
mod groups;
mod ordering;
mod rows;
mod strings;
mod weighted;
mod windows;

use crate::prelude::*;
use crate::security::Hold;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::array::access::Element;
use crate::stdlib::numpy::spend;

pub static FUNCTIONS: &[Native] = &[
    native!(groups::order, "_pandas_kernels.group_order(codes, count, /)"),
    native!(groups::sizes, "_pandas_kernels.group_sizes(codes, count, /)"),
    native!(groups::ranked, "_pandas_kernels.group_ranked(codes, values, ranks, /)"),
    native!(groups::sums, "_pandas_kernels.group_sums(codes, values, count, /)"),
    native!(groups::variances, "_pandas_kernels.group_variances(codes, values, count, ddof, /)"),
    native!(groups::extremes, "_pandas_kernels.group_extremes(codes, keys, count, greatest, /)"),
    native!(groups::running, "_pandas_kernels.group_running(codes, values, count, name, /)"),
    native!(windows::sums, "_pandas_kernels.window_sums(values, starts, ends, is_mean, /)"),
    native!(windows::variances, "_pandas_kernels.window_variances(values, starts, ends, ddof, /)"),
    native!(windows::shapes, "_pandas_kernels.window_shapes(values, starts, ends, is_kurtosis, /)"),
    native!(windows::extremes, "_pandas_kernels.window_extremes(values, starts, ends, greatest, /)"),
    native!(windows::ranked, "_pandas_kernels.window_ranked(values, order, starts, ends, ranks, /)"),
    native!(weighted::means, "_pandas_kernels.weighted_means(values, steps, alpha, adjust, ignore_na, normalize, /)"),
    native!(weighted::covariances, "_pandas_kernels.weighted_covariances(x, y, alpha, adjust, ignore_na, bias, /)"),
    native!(ordering::quick_order, "_pandas_kernels.quick_order(keys, /)"),
    native!(strings::encode, "_pandas_kernels.encode_texts(tables, /)"),
    native!(strings::take, "_pandas_kernels.take_texts(table, codes, missing, /)"),
    native!(strings::order, "_pandas_kernels.order_texts(table, positions, /)"),
    native!(strings::type_samples, "_pandas_kernels.type_samples(values, /)"),
    native!(dates::write_dates, "_pandas_kernels.write_dates(ticks, per_second, format, /)"),
    native!(rows::join_rows, "_pandas_kernels.join_rows(columns, count, end, style, /)"),
    native!(pearson, "_pandas_kernels.pearson(x, y, /)"),
];

/// A sum that carries its rounding error forward, by Kahan's method, as pandas' grouped and rolling sums do.
#[derive(Clone, Copy, Default)]
struct Compensated {
    total: f64,
    error: f64,
}

impl Compensated {
    #[inline]
    fn add(&mut self, value: f64) {
        let corrected = value - self.error;
        let total = self.total + corrected;
        let error = total - self.total - corrected;
        *self = Self { total, error: if error.is_finite() { error } else { 0.0 } };
    }
}

/// `count` copies of a value, whose memory counts against the limit.
fn scratch<T: Clone>(vm: &mut Vm, count: usize, value: T) -> Res<(Vec<T>, Hold)> {
    let hold = vm.hold(count.saturating_mul(size_of::<T>()))?;
    spend(vm, count, size_of::<T>().div_ceil(4))?;
    Ok((vec![value; count], hold))
}

fn array_of<T: Element>(vm: &mut Vm, items: &[T]) -> Res<Array> {
    Array::from_slice(vm, items, &[items.len()])
}

/// Two arrays of one length as runs of numbers, charged at `nanoseconds` for each pair.
fn paired<A: Element, B: Element>(vm: &mut Vm, first: Array, second: Array, nanoseconds: usize) -> Res<(Array, Array)> {
    if first.size() != second.size() {
        return Err(error!(ValueError, "the arrays must have the same length"));
    }
    spend(vm, first.size(), nanoseconds)?;
    Ok((first.numbers::<A>(vm)?, second.numbers::<B>(vm)?))
}

/// The correlation of two samples, in one pass by Welford's method.
fn pearson(vm: &mut Vm, x: Array, y: Array) -> Res<f64> {
    let (x, y) = paired::<f64, f64>(vm, x, y, 8)?;
    let [mut count, mut mean_x, mut mean_y, mut squares_x, mut squares_y, mut products] = [0.0; 6];
    for (x, y) in x.items::<f64>(&vm.heap).iter().zip(y.items::<f64>(&vm.heap)) {
        count += 1.0;
        let (step_x, step_y) = (x - mean_x, y - mean_y);
        mean_x += 1.0 / count * step_x;
        mean_y += 1.0 / count * step_y;
        squares_x += (x - mean_x) * step_x;
        squares_y += (y - mean_y) * step_y;
        products += (x - mean_x) * step_y;
    }
    let spread = f64::sqrt(squares_x * squares_y);
    Ok(if spread == 0.0 { f64::NAN } else { (products / spread).clamp(-1.0, 1.0) })
}
