//! Statistics of sliding windows. Each value enters once and leaves once, and a NaN does neither.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Compensated, paired, scratch};
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::spend;

trait Statistic {
    /// Called on an empty window, to drop the rounding errors that earlier values have left.
    fn restart(&mut self) {}
    fn enter(&mut self, row: usize, value: f64);
    fn leave(&mut self, row: usize, value: f64);
    /// Whether so many digits have cancelled that the window must be read again.
    fn is_spoiled(&self) -> bool {
        false
    }
    fn result(&self, window: usize) -> f64;
}

/// How many values may enter or leave between two charges.
const STEPS_AT_A_TIME: usize = 4096;

/// Moves a statistic from one window to the next, and gives the number of steps that took.
#[inline]
fn advance(statistic: &mut impl Statistic, values: &[f64], held: &Range<usize>, next: &Range<usize>) -> usize {
    let present = |rows: Range<usize>| rows.map(|row| (row, values[row])).filter(|(_, value)| !value.is_nan());
    present(held.start..next.start.min(held.end)).for_each(|(row, value)| statistic.leave(row, value));
    if next.start >= held.end {
        statistic.restart();
    }
    present(next.start.max(held.end)..next.end).for_each(|(row, value)| statistic.enter(row, value));
    let mut steps = 1 + (next.start - held.start) + (next.end - held.end);
    if statistic.is_spoiled() {
        statistic.restart();
        present(next.clone()).for_each(|(row, value)| statistic.enter(row, value));
        steps += next.len();
    }
    steps
}

/// The statistic of `values[starts[i]..ends[i]]` for each `i`. Neither end may move back.
fn slide(vm: &mut Vm, values: &Array, starts: Array, ends: Array, mut statistic: impl Statistic) -> Res<Array> {
    let (values, (starts, ends)) = (values.clone().numbers::<f64>(vm)?, paired::<i64, i64>(vm, starts, ends, 1)?);
    // One window may hold all the values.
    spend(vm, values.size(), 10)?;
    let result = Array::zeroed(vm, Kind::F64.into(), &[starts.size()])?;
    let (mut window, mut held) = (0, 0..0);
    while window < result.size() {
        let steps = result.fill_with(vm, |heap, results: &mut [f64]| {
            let (values, starts, ends) = (values.items(heap), starts.items::<i64>(heap), ends.items::<i64>(heap));
            let mut steps = 0;
            while window < results.len() && steps < STEPS_AT_A_TIME {
                let start = starts[window] as usize;
                let next = start..(ends[window] as usize).max(start);
                if next.start < held.start || next.end < held.end || next.end > values.len() {
                    return None;
                }
                steps += advance(&mut statistic, values, &held, &next);
                results[window] = statistic.result(window);
                (window, held) = (window + 1, next);
            }
            Some(steps)
        });
        spend(vm, steps.ok_or_else(|| error!(ValueError, "windows must move forward within the values"))?, 12)?;
    }
    Ok(result)
}

#[derive(Default)]
struct Sum {
    is_mean: bool,
    total: f64,
    /// The rounding errors of the values that have entered, and of those that have left.
    errors: [f64; 2],
    count: usize,
    negatives: usize,
    /// The last value, and how many times in a row it has entered. A window of one value gets an exact result.
    last: f64,
    repeats: usize,
}

impl Sum {
    fn add(&mut self, value: f64, side: usize) {
        let mut sum = Compensated { total: self.total, error: self.errors[side] };
        sum.add(value);
        (self.total, self.errors[side]) = (sum.total, sum.error);
    }
}

impl Statistic for Sum {
    fn restart(&mut self) {
        *self = Self { is_mean: self.is_mean, ..Self::default() };
    }

    fn enter(&mut self, _: usize, value: f64) {
        self.add(value, 0);
        self.count += 1;
        self.negatives += usize::from(value.is_sign_negative());
        self.repeats = if value == self.last { self.repeats + 1 } else { 1 };
        self.last = value;
    }

    fn leave(&mut self, _: usize, value: f64) {
        self.add(-value, 1);
        self.count -= 1;
        self.negatives -= usize::from(value.is_sign_negative());
    }

    fn result(&self, _: usize) -> f64 {
        let is_constant = self.repeats >= self.count;
        match (self.is_mean, self.count) {
            (false, 0) => 0.0,
            (false, count) if is_constant => self.last * count as f64,
            (false, _) => self.total,
            (true, 0) => f64::NAN,
            (true, _) if is_constant => self.last,
            (true, count) if self.negatives == 0 => (self.total / count as f64).max(0.0),
            (true, count) if self.negatives == count => (self.total / count as f64).min(0.0),
            (true, count) => self.total / count as f64,
        }
    }
}

pub fn sums(vm: &mut Vm, values: Array, starts: Array, ends: Array, is_mean: bool) -> Res<Array> {
    slide(vm, &values, starts, ends, Sum { is_mean, ..Sum::default() })
}

/// Welford's method, with a compensated mean.
#[derive(Default)]
struct Variance {
    ddof: f64,
    count: f64,
    mean: f64,
    squares: f64,
    errors: [f64; 2],
    is_spoiled: bool,
}

impl Variance {
    /// `sign` is 1 for a value that enters and -1 for one that leaves.
    fn change(&mut self, value: f64, sign: f64) {
        self.count += sign;
        if self.count == 0.0 {
            (self.mean, self.squares, self.is_spoiled) = (0.0, 0.0, false);
            return;
        }
        let error = &mut self.errors[usize::from(sign < 0.0)];
        let (earlier_mean, earlier_squares) = (self.mean - *error, self.squares);
        let corrected = value - *error;
        let step = corrected - self.mean;
        *error = step + self.mean - corrected;
        self.mean += sign * step / self.count;
        self.squares += sign * (value - earlier_mean) * (value - self.mean);
        self.is_spoiled |= self.squares < earlier_squares * f64::EPSILON * 1e3;
    }
}

impl Statistic for Variance {
    fn restart(&mut self) {
        *self = Self { ddof: self.ddof, ..Self::default() };
    }

    fn enter(&mut self, _: usize, value: f64) {
        self.change(value, 1.0);
    }

    fn leave(&mut self, _: usize, value: f64) {
        self.change(value, -1.0);
    }

    fn is_spoiled(&self) -> bool {
        self.is_spoiled
    }

    fn result(&self, _: usize) -> f64 {
        if self.count > self.ddof { (self.squares / (self.count - self.ddof)).max(0.0) } else { f64::NAN }
    }
}

pub fn variances(vm: &mut Vm, values: Array, starts: Array, ends: Array, ddof: f64) -> Res<Array> {
    slide(vm, &values, starts, ends, Variance { ddof, ..Variance::default() })
}

/// The sums of the second, third and fourth powers of the distances from the mean, updated by Pébay's formulas.
#[derive(Default)]
struct Shape {
    is_kurtosis: bool,
    count: f64,
    /// The values are measured from the first, so that a large mean costs no digits.
    origin: f64,
    mean: f64,
    powers: [f64; 3],
    /// The most that the sum of fourth powers has been since the restart.
    peak: f64,
}

impl Shape {
    /// `sign` is 1 for a value that enters and -1 for one that leaves.
    fn change(&mut self, value: f64, sign: f64) {
        let (before, after) = (self.count, self.count + sign);
        if before == 0.0 || after == 0.0 {
            *self = Self { is_kurtosis: self.is_kurtosis, count: after, origin: value, ..Self::default() };
            return;
        }
        let distance = value - self.origin - self.mean;
        let step = distance / after;
        let square = sign * distance * step * before;
        let [second, third, fourth] = self.powers;
        self.powers = [
            second + square,
            third + square * step * (before - sign) - 3.0 * sign * step * second,
            fourth + square * step * step * (before * before - sign * before + 1.0) + 6.0 * step * step * second
                - 4.0 * sign * step * third,
        ];
        (self.count, self.mean, self.peak) = (after, self.mean + sign * step, self.peak.max(self.powers[2]));
    }
}

impl Statistic for Shape {
    fn restart(&mut self) {
        *self = Self { is_kurtosis: self.is_kurtosis, ..Self::default() };
    }

    fn enter(&mut self, _: usize, value: f64) {
        self.change(value, 1.0);
    }

    fn leave(&mut self, _: usize, value: f64) {
        self.change(value, -1.0);
    }

    fn is_spoiled(&self) -> bool {
        self.powers[2] < self.peak * 1e-3
    }

    fn result(&self, _: usize) -> f64 {
        let (count, [second, third, fourth]) = (self.count, self.powers);
        if self.is_kurtosis {
            let excess = count * (count + 1.0) * fourth / (second * second) - 3.0 * (count - 1.0);
            (count - 1.0) / ((count - 2.0) * (count - 3.0)) * excess
        } else {
            third / (second * second.sqrt()) * (count * (count - 1.0).sqrt() / (count - 2.0))
        }
    }
}

/// The skewness or the excess kurtosis of each window.
pub fn shapes(vm: &mut Vm, values: Array, starts: Array, ends: Array, is_kurtosis: bool) -> Res<Array> {
    slide(vm, &values, starts, ends, Shape { is_kurtosis, ..Shape::default() })
}

/// The rows that may yet be the extreme of a window, the best first.
struct Extreme {
    greatest: bool,
    candidates: VecDeque<(usize, f64)>,
}

impl Statistic for Extreme {
    fn enter(&mut self, row: usize, value: f64) {
        let is_beaten = |other: f64| if self.greatest { other <= value } else { other >= value };
        while self.candidates.back().is_some_and(|&(_, other)| is_beaten(other)) {
            self.candidates.pop_back();
        }
        self.candidates.push_back((row, value));
    }

    fn leave(&mut self, row: usize, _: f64) {
        if self.candidates.front().is_some_and(|&(first, _)| first == row) {
            self.candidates.pop_front();
        }
    }

    fn result(&self, _: usize) -> f64 {
        self.candidates.front().map_or(f64::NAN, |&(_, value)| value)
    }
}

pub fn extremes(vm: &mut Vm, values: Array, starts: Array, ends: Array, greatest: bool) -> Res<Array> {
    let _candidates = vm.hold(values.size().saturating_mul(size_of::<(usize, f64)>()))?;
    let candidates = VecDeque::with_capacity(values.size());
    slide(vm, &values, starts, ends, Extreme { greatest, candidates })
}

/// Which of all the values, in sorted order, are in the window: a Fenwick tree of counts.
struct Ranked<'a> {
    sorted: &'a [f64],
    places: &'a [usize],
    counts: &'a mut [usize],
    wanted: &'a [i64],
}

impl Ranked<'_> {
    fn change(&mut self, row: usize, step: isize) {
        let mut node = self.places[row] + 1;
        while let Some(count) = self.counts.get_mut(node) {
            *count = count.wrapping_add_signed(step);
            node += 1 << node.trailing_zeros();
        }
    }
}

impl Statistic for Ranked<'_> {
    fn enter(&mut self, row: usize, _: f64) {
        self.change(row, 1);
    }

    fn leave(&mut self, row: usize, _: f64) {
        self.change(row, -1);
    }

    fn result(&self, window: usize) -> f64 {
        let (mut place, mut remaining) = (0, self.wanted.get(window).map_or(usize::MAX, |&rank| rank as usize));
        for bit in (0..=self.counts.len().ilog2()).rev() {
            if let Some(&count) = self.counts.get(place + (1 << bit)).filter(|&&count| count <= remaining) {
                place += 1 << bit;
                remaining -= count;
            }
        }
        self.sorted.get(place).copied().unwrap_or(f64::NAN)
    }
}

/// The value of each window that has `ranks[i]` smaller ones. `order` is the positions that sort all the values.
pub fn ranked(vm: &mut Vm, array: Array, order: Array, starts: Array, ends: Array, ranks: Array) -> Res<Array> {
    let ((values, _values), (wanted, _wanted)) = (array.to_vec::<f64>(vm)?, ranks.to_vec::<i64>(vm)?);
    let (order, _order) = order.to_vec::<i64>(vm)?;
    let (mut sorted, _sorted) = scratch(vm, values.len(), f64::NAN)?;
    let (mut places, _places) = scratch(vm, values.len(), 0)?;
    let (mut counts, _counts) = scratch(vm, values.len() + 1, 0)?;
    spend(vm, values.len() + starts.size(), 100)?;
    for (place, row) in order.iter().map(|&row| row as usize).enumerate().take(values.len()) {
        sorted[place] = *values.get(row).ok_or_else(|| error!(ValueError, "the order must be of the values"))?;
        places[row] = place;
    }
    slide(vm, &array, starts, ends, Ranked { sorted: &sorted, places: &places, counts: &mut counts, wanted: &wanted })
}
