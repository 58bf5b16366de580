//! Draws from discrete distributions. Counts are floats here, and at most `2 ** 53`, so they are exact.

use super::stream::Stream;
use super::{continuous, integers};

const LARGEST: f64 = i64::MAX as f64;

/// A count that does not fit becomes the smallest integer, as in numpy on x86-64.
fn truncated(count: f64) -> i64 {
    if count < LARGEST { count as i64 } else { i64::MIN }
}

fn log_factorial(count: f64) -> f64 {
    libm::lgamma(count + 1.0)
}

pub fn poisson(stream: &mut Stream, mean: f64) -> i64 {
    if mean >= 10.0 {
        return poisson_by_rejection(stream, mean);
    }
    if mean == 0.0 {
        return 0;
    }
    let (least, mut product, mut count) = ((-mean).exp(), stream.float(), 0);
    while product > least && stream.may_try() {
        product *= stream.uniform();
        count += 1;
    }
    count
}

/// Hörmann's transformed rejection, PTRS (1993).
fn poisson_by_rejection(stream: &mut Stream, mean: f64) -> i64 {
    let b = 0.931 + 2.53 * mean.sqrt();
    let a = -0.059 + 0.02483 * b;
    while stream.may_try() {
        let (u, v) = (stream.uniform() - 0.5, stream.uniform());
        let margin = 0.5 - u.abs();
        let count = ((2.0 * a / margin + b) * u + mean + 0.43).floor();
        if margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2.0) {
            return truncated(count);
        }
        if count < 0.0 || (margin < 0.013 && v > margin) {
            continue;
        }
        let height = v.ln() + (1.1239 + 1.1328 / (b - 3.4)).ln() - (a / (margin * margin) + b).ln();
        if height <= log_poisson_mass(stream.is_legacy, count, mean) {
            return count as i64;
        }
    }
    0
}

/// For a large mean the three terms nearly cancel. `RandomState`'s draws depend on how they are then rounded.
fn log_poisson_mass(is_legacy: bool, count: f64, mean: f64) -> f64 {
    let stirling = |x: f64| (1.0 / 12.0 - (1.0 / x) * (1.0 / x) / 360.0) / x + 0.5 * std::f64::consts::TAU.ln();
    let (next, excess) = (count + 1.0, count - mean);
    match (count < 1000.0, is_legacy) {
        (true, _) => -mean + count * mean.ln() - log_factorial(count),
        (false, true) => -mean + count * mean.ln() - (stirling(next) + (next - 0.5) * next.ln() - next),
        (false, false) => excess - count * (excess / mean).ln_1p() - 0.5 * count.ln() - stirling(count),
    }
}

pub fn binomial(stream: &mut Stream, trials: f64, chance: f64) -> i64 {
    if !stream.is_legacy && (trials == 0.0 || chance == 0.0) {
        return 0;
    }
    let rarer = if chance <= 0.5 { chance } else { 1.0 - chance };
    let method = if rarer * trials <= 30.0 { binomial_by_inversion } else { binomial_by_rejection };
    let count = method(stream, trials, rarer);
    (if chance <= 0.5 { count } else { trials - count }) as i64
}

fn binomial_by_inversion(stream: &mut Stream, n: f64, p: f64) -> f64 {
    let q = 1.0 - p;
    if stream.binomial_memo.0 != (n, p, stream.is_legacy) {
        let logarithm = if stream.is_legacy { q.ln() } else { (-p).ln_1p() };
        stream.binomial_memo = ((n, p, stream.is_legacy), (n * logarithm).exp());
    }
    let none = stream.binomial_memo.1;
    let bound = n.min(n * p + 10.0 * (n * p * q + 1.0).sqrt());
    let (mut count, mut mass, mut u) = (0.0, none, stream.uniform());
    while u > mass && stream.may_try() {
        count += 1.0;
        if count > bound {
            (count, mass, u) = (0.0, none, stream.uniform());
        } else {
            u -= mass;
            mass = ((n - count + 1.0) * p * mass) / (count * q);
        }
    }
    count
}

/// Kachitvichyanukul and Schmeiser's BTPE (1988): a triangle, two parallelograms and two exponential tails.
fn binomial_by_rejection(stream: &mut Stream, n: f64, p: f64) -> f64 {
    let (q, peak) = (1.0 - p, n * p + p);
    let mode = peak.floor();
    let triangle = (2.195 * (n * p * q).sqrt() - 4.6 * q).floor() + 0.5;
    let middle = mode + 0.5;
    let (left, right) = (middle - triangle, middle + triangle);
    let c = 0.134 + 20.5 / (15.3 + mode);
    let rate = |a: f64| a * (1.0 + a / 2.0);
    let (left_rate, right_rate) = (rate((peak - left) / (peak - left * p)), rate((right - peak) / (right * q)));
    let body = triangle * (1.0 + 2.0 * c);
    let with_left_tail = body + c / left_rate;
    let total = with_left_tail + c / right_rate;
    while stream.may_try() {
        let (u, v) = (stream.uniform() * total, stream.uniform());
        if u <= triangle {
            return (middle - triangle * v + u).floor();
        }
        let (count, height) = if u <= body {
            let x = left + (u - triangle) / c;
            (x.floor(), v * c + 1.0 - (mode - x + 0.5).abs() / triangle)
        } else if u <= with_left_tail {
            ((left + v.ln() / left_rate).floor(), v * (u - body) * left_rate)
        } else {
            ((right - v.ln() / right_rate).floor(), v * (u - with_left_tail) * right_rate)
        };
        if height <= 1.0 && (0.0..=n).contains(&count) && is_under_binomial(stream, n, p, mode, count, height) {
            return count;
        }
    }
    0.0
}

/// Whether `height` is at most the probability of `count` divided by that of the mode.
fn is_under_binomial(stream: &mut Stream, n: f64, p: f64, mode: f64, count: f64, height: f64) -> bool {
    let (q, distance) = (1.0 - p, (count - mode).abs());
    let variance = n * p * q;
    if distance <= 20.0 || distance >= variance / 2.0 - 1.0 {
        let (odds, mut ratio, mut step) = (p / q, 1.0, count.min(mode) + 1.0);
        while step <= count.max(mode) && stream.may_try() {
            let factor = odds * (n + 1.0) / step - odds;
            ratio = if count > mode { ratio * factor } else { ratio / factor };
            step += 1.0;
        }
        return height <= ratio;
    }
    let slack = (distance / variance) * ((distance * (distance / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5);
    let (estimate, height) = (-distance * distance / (2.0 * variance), height.ln());
    if height < estimate - slack || height > estimate + slack {
        return height < estimate;
    }
    let correction = |x: f64| {
        let square = x * x;
        let leading = if stream.is_legacy { 13680.0 } else { 13860.0 };
        (leading - (462.0 - (132.0 - (99.0 - 140.0 / square) / square) / square) / square) / x / 166_320.0
    };
    let (x, f, z, w) = (count + 1.0, mode + 1.0, n + 1.0 - mode, n - count + 1.0);
    let main = (mode + 0.5) * (f / x).ln() + (n - mode + 0.5) * (z / w).ln() + (count - mode) * (w * p / (x * q)).ln();
    // The paper adds all four corrections, and `RandomState` keeps to it.
    let sign = if stream.is_legacy { 1.0 } else { -1.0 };
    height <= main + correction(f) + correction(z) + sign * correction(x) + sign * correction(w)
}

pub fn negative_binomial(stream: &mut Stream, successes: f64, chance: f64) -> i64 {
    let mean = (1.0 - chance) / chance * continuous::gamma(stream, successes);
    poisson(stream, mean)
}

pub fn geometric(stream: &mut Stream, chance: f64) -> i64 {
    if chance < 1.0 / 3.0 {
        if stream.is_legacy {
            return truncated(((-stream.uniform()).ln_1p() / (1.0 - chance).ln()).ceil().abs());
        }
        return (-continuous::exponential(stream) / (-chance).ln_1p()).ceil() as i64;
    }
    let (u, mut mass, mut total, mut trials) = (stream.uniform(), chance, chance, 1);
    while u > total && stream.may_try() {
        mass *= 1.0 - chance;
        total += mass;
        trials += 1;
    }
    trials
}

/// Devroye's rejection method (1986).
pub fn zipf(stream: &mut Stream, exponent: f64) -> i64 {
    if exponent >= 1025.0 && !stream.is_legacy {
        return 1;
    }
    let excess = exponent - 1.0;
    let (b, least) = (excess.exp2(), LARGEST.powf(-excess));
    while stream.may_try() {
        let (u, v) = (stream.uniform(), stream.uniform());
        let u = if stream.is_legacy { 1.0 - u } else { u * least + (1.0 - u) };
        let x = u.powf(-1.0 / excess).floor();
        let t = (1.0 + 1.0 / x).powf(excess);
        if (1.0..=LARGEST).contains(&x) && v * x * (t - 1.0) / (b - 1.0) <= t / b {
            return x as i64;
        }
    }
    0
}

/// Kemp's second accelerated generator (1981).
pub fn log_series(stream: &mut Stream, p: f64) -> i64 {
    let rate = if stream.is_legacy { (1.0 - p).ln() } else { (-p).ln_1p() };
    while stream.may_try() {
        let v = stream.uniform();
        if v >= p {
            return 1;
        }
        let power = rate * stream.uniform();
        let q = if stream.is_legacy { 1.0 - power.exp() } else { -power.exp_m1() };
        if v > q * q {
            return if v >= q { 1 } else { 2 };
        }
        let count = (1.0 + v.ln() / q.ln()).floor();
        if count >= 1.0 && v != 0.0 {
            return count as i64;
        }
    }
    0
}

pub fn hypergeometric(stream: &mut Stream, good: f64, bad: f64, sample: f64) -> i64 {
    let method = match stream.is_legacy {
        true if sample <= 10.0 => hypergeometric_by_floats,
        false if sample < 10.0 || sample > good + bad - 10.0 => hypergeometric_by_integers,
        _ => hypergeometric_by_ratio,
    };
    method(stream, good, bad, sample) as i64
}

/// Takes the items one at a time, following the rarer kind.
fn hypergeometric_by_floats(stream: &mut Stream, good: f64, bad: f64, sample: f64) -> f64 {
    let (mut rare, mut to_take) = (good.min(bad), sample);
    while rare > 0.0 && to_take > 0.0 {
        rare -= (stream.uniform() + rare / (good + bad - sample + to_take)).floor();
        to_take -= 1.0;
    }
    let taken = good.min(bad) - rare;
    if good > bad { sample - taken } else { taken }
}

/// Takes the sample, or else what is left out of it, one item at a time.
fn hypergeometric_by_integers(stream: &mut Stream, good: f64, bad: f64, sample: f64) -> f64 {
    let takes_the_rest = sample > ((good + bad) / 2.0).floor();
    let (mut total, mut good_left) = (good + bad, good);
    let mut to_take = if takes_the_rest { total - sample } else { sample };
    while to_take > 0.0 && good_left > 0.0 && total > good_left {
        total -= 1.0;
        good_left -= f64::from((integers::masked(stream, total as u64) as f64) < good_left);
        to_take -= 1.0;
    }
    if total == good_left {
        good_left -= to_take;
    }
    if takes_the_rest { good_left } else { good - good_left }
}

/// Stadlober's ratio of uniforms, HRUA (1989).
fn hypergeometric_by_ratio(stream: &mut Stream, good: f64, bad: f64, sample: f64) -> f64 {
    let (total, rare, common) = (good + bad, good.min(bad), good.max(bad));
    let (taken, p) = (sample.min(total - sample), rare / total);
    let centre = taken * p + 0.5;
    let q = if stream.is_legacy { 1.0 - p } else { common / total };
    let spread = ((total - taken) * if stream.is_legacy { sample } else { taken } * p * q / (total - 1.0) + 0.5).sqrt();
    let width = 1.715_527_769_921_413_5 * spread + 0.898_916_162_058_898_8;
    let weight = |k: f64| [k, rare - k, taken - k, common - taken + k].into_iter().map(log_factorial).sum::<f64>();
    let at_mode = weight(((taken + 1.0) * (rare + 1.0) / (total + 2.0)).floor());
    let bound = (taken.min(rare) + 1.0).min((centre + 16.0 * spread).floor());
    while stream.may_try() {
        let (u, v) = (stream.uniform(), stream.uniform());
        let x = centre + width * (v - 0.5) / u;
        if !(0.0..bound).contains(&x) {
            continue;
        }
        let t = at_mode - weight(x.floor());
        if u * (4.0 - u) - 3.0 <= t || (u * (u - t) < 1.0 && 2.0 * u.ln() <= t) {
            let count = if good > bad { taken - x.floor() } else { x.floor() };
            return if taken < sample { good - count } else { count };
        }
    }
    0.0
}
