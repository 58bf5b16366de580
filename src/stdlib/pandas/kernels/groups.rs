//! Reductions by group. `codes` has each row's group, below `count`. A row with any other code is passed over.

use super::{Compensated, array_of, paired, scratch};
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::array::access::Element;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::spend;

fn group_count(count: i64) -> usize {
    usize::try_from(count).unwrap_or(0)
}

/// Calls `step` with each row's number, its value and the state of its group.
#[inline]
fn visit<T: Element, S>(heap: &Heap, rows: &(Array, Array), states: &mut [S], mut step: impl FnMut(usize, T, &mut S)) {
    for (row, (&code, &value)) in rows.0.items::<i64>(heap).iter().zip(rows.1.items::<T>(heap)).enumerate() {
        if let Some(state) = states.get_mut(code as usize) {
            step(row, value, state);
        }
    }
}

/// An array with `finish` of each group's state.
fn finished<S, T: Element>(vm: &mut Vm, states: &[S], finish: impl Fn(&S) -> T) -> Res<Array> {
    let result = Array::zeroed(vm, T::KIND.into(), &[states.len()])?;
    result.fill_with(vm, |_, out: &mut [T]| out.iter_mut().zip(states).for_each(|(out, state)| *out = finish(state)));
    Ok(result)
}

/// The rows of the first group, then those of the second, and so on.
pub fn order(vm: &mut Vm, codes: Array, count: i64) -> Res<Array> {
    let codes = codes.numbers::<i64>(vm)?;
    spend(vm, codes.size(), 8)?;
    let (mut places, _hold) = scratch(vm, group_count(count), 0usize)?;
    let rows = (codes.clone(), codes);
    visit(&vm.heap, &rows, &mut places, |_, _: i64, size| *size += 1);
    let mut total = 0;
    for place in &mut places {
        total += std::mem::replace(place, total);
    }
    let result = Array::zeroed(vm, Kind::I64.into(), &[total])?;
    result.fill_with(vm, |heap, out: &mut [i64]| {
        visit(heap, &rows, &mut places, |row, _: i64, place| {
            out[*place] = row as i64;
            *place += 1;
        });
    });
    Ok(result)
}

pub fn sizes(vm: &mut Vm, codes: Array, count: i64) -> Res<Array> {
    let codes = codes.numbers::<i64>(vm)?;
    spend(vm, codes.size(), 2)?;
    let (result, rows) = (Array::zeroed(vm, Kind::I64.into(), &[group_count(count)])?, (codes.clone(), codes));
    result.fill_with(vm, |heap, sizes: &mut [i64]| visit(heap, &rows, sizes, |_, _: i64, size| *size += 1));
    Ok(result)
}

/// Two floats for each group: the value that has `ranks[group]` smaller ones, and the next. NaN is no such value.
pub fn ranked(vm: &mut Vm, codes: Array, values: Array, ranks: Array) -> Res<Array> {
    let rows = paired::<i64, f64>(vm, codes, values, 25)?;
    let (ranks, _ranks) = ranks.to_vec::<i64>(vm)?;
    let (mut spans, _spans) = scratch(vm, ranks.len(), 0..0)?;
    let (mut gathered, _gathered) = scratch(vm, rows.0.size(), 0.0)?;
    let (mut pairs, _pairs) = scratch(vm, ranks.len(), [f64::NAN; 2])?;
    spend(vm, ranks.len(), 20)?;
    visit(&vm.heap, &rows, &mut spans, |_, _: f64, span| span.end += 1);
    let mut total = 0;
    for span in &mut spans {
        total += std::mem::replace(span, total..total).end;
    }
    visit(&vm.heap, &rows, &mut spans, |_, value, span| {
        gathered[span.end] = value;
        span.end += 1;
    });
    for ((span, rank), pair) in spans.into_iter().zip(ranks).zip(&mut pairs) {
        if (rank as usize) < span.len() {
            let (_, &mut value, above) = gathered[span].select_nth_unstable_by(rank as usize, f64::total_cmp);
            *pair = [value, above.iter().copied().fold(f64::NAN, f64::min)];
        }
    }
    array_of(vm, pairs.as_flattened())
}

pub fn sums(vm: &mut Vm, codes: Array, values: Array, count: i64) -> Res<Array> {
    if values.dtype.kind == Kind::F64 {
        let rows = paired::<i64, f64>(vm, codes, values, 4)?;
        let (mut sums, _hold) = scratch(vm, group_count(count), Compensated::default())?;
        visit(&vm.heap, &rows, &mut sums, |_, value, sum| sum.add(value));
        return finished(vm, &sums, |sum| sum.total);
    }
    let rows = paired::<i64, i64>(vm, codes, values, 2)?;
    let (mut sums, _hold) = scratch(vm, group_count(count), 0i64)?;
    visit(&vm.heap, &rows, &mut sums, |_, value, sum| *sum = sum.wrapping_add(value));
    array_of(vm, &sums)
}

pub fn variances(vm: &mut Vm, codes: Array, values: Array, count: i64, ddof: f64) -> Res<Array> {
    let rows = paired::<i64, f64>(vm, codes, values, 8)?;
    let (mut moments, _hold) = scratch(vm, group_count(count), [0.0; 3])?;
    visit(&vm.heap, &rows, &mut moments, |_, value: f64, [size, mean, squares]| {
        *size += 1.0;
        let step = value - *mean;
        *mean += step / *size;
        *squares += (value - *mean) * step;
    });
    finished(vm, &moments, |&[size, _, squares]| if size > ddof { squares / (size - ddof) } else { f64::NAN })
}

/// The first row of each group that has its least or its greatest key, or -1.
pub fn extremes(vm: &mut Vm, codes: Array, keys: Array, count: i64, greatest: bool) -> Res<Array> {
    fn find<T: Element + PartialOrd>(vm: &mut Vm, codes: Array, keys: Array, count: i64, greatest: bool) -> Res<Array> {
        let rows = paired::<i64, T>(vm, codes, keys, 3)?;
        let (mut records, _hold) = scratch(vm, group_count(count), (-1i64, T::zeroed()))?;
        visit(&vm.heap, &rows, &mut records, |row, key: T, record| {
            if record.0 < 0 || if greatest { key > record.1 } else { key < record.1 } {
                *record = (row as i64, key);
            }
        });
        finished(vm, &records, |record| record.0)
    }

    let find = if keys.dtype.kind == Kind::F64 { find::<f64> } else { find::<i64> };
    find(vm, codes, keys, count, greatest)
}

/// The `sum`, `prod`, `min` or `max` of each row and those before it in its group.
pub fn running(vm: &mut Vm, codes: Array, values: Array, count: i64, name: Text) -> Res<Array> {
    fn scan<T: Element, S: Clone>(
        vm: &mut Vm,
        (codes, values, count): (Array, Array, i64),
        start: S,
        step: impl Fn(&mut S, T) -> T,
    ) -> Res<Array> {
        let rows = paired::<i64, T>(vm, codes, values, 5)?;
        let (mut states, _hold) = scratch(vm, group_count(count), start)?;
        let result = Array::zeroed(vm, T::KIND.into(), &[rows.0.size()])?;
        result.fill_with(vm, |heap, out: &mut [T]| {
            visit(heap, &rows, &mut states, |row, value, state| out[row] = step(state, value));
        });
        Ok(result)
    }

    fn fold<T: Element>(vm: &mut Vm, input: (Array, Array, i64), start: T, combine: fn(T, T) -> T) -> Res<Array> {
        scan(vm, input, start, |state, value| {
            *state = combine(*state, value);
            *state
        })
    }

    let is_float = values.dtype.kind == Kind::F64;
    let input = (codes, values, count);
    match (&*name, is_float) {
        ("sum", true) => scan(vm, input, Compensated::default(), |sum, value| {
            sum.add(value);
            sum.total
        }),
        ("prod", true) => fold(vm, input, 1.0, |product: f64, value| product * value),
        ("min", true) => fold(vm, input, f64::INFINITY, f64::min),
        ("max", true) => fold(vm, input, f64::NEG_INFINITY, f64::max),
        ("sum", false) => fold(vm, input, 0, i64::wrapping_add),
        ("prod", false) => fold(vm, input, 1, i64::wrapping_mul),
        ("min", false) => fold(vm, input, i64::MAX, i64::min),
        ("max", false) => fold(vm, input, i64::MIN, i64::max),
        _ => Err(error!(ValueError, "expected sum, prod, min or max")),
    }
}
