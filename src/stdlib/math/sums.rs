//! Sums, products and norms, in more than a float's precision.

use smallvec::SmallVec;

use crate::builtins::float::{self, quick_f64};
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(fsum, "math.fsum(seq, /)"),
    native!(prod, "math.prod(iterable, /, *, start=)"),
    native!(sumprod, "math.sumprod(p, q, /)"),
    native!(dist, "math.dist(p, q, /)"),
    native!(raw hypot, "math.hypot(...)").quick(quick_hypot),
];

/// The rounded sum, and its error.
fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let (large, small) = if a.abs() < b.abs() { (b, a) } else { (a, b) };
    let sum = large + small;
    (sum, small - (sum - large))
}

/// The rounded product, and its error.
fn exact_product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    (product, a.mul_add(b, -product))
}

/// Shewchuk's exact sum: floats of rising size whose bits do not overlap.
#[derive(Default)]
struct Expansion(SmallVec<[f64; 16]>);

impl Expansion {
    /// False if the sum is no longer finite.
    fn add(&mut self, mut carried: f64) -> bool {
        self.0.retain(|part| {
            (carried, *part) = exact_sum(carried, *part);
            *part != 0.0
        });
        if carried != 0.0 {
            self.0.push(carried);
        }
        carried.is_finite()
    }

    fn rounded(mut self) -> f64 {
        let mut total = self.0.pop().unwrap_or(0.0);
        while let Some(part) = self.0.pop() {
            let error;
            (total, error) = exact_sum(total, part);
            if error != 0.0 {
                // An error of half a unit is a tie only if the smaller parts do not push the same way.
                let is_pushed = self.0.last().is_some_and(|&next| (next < 0.0) == (error < 0.0));
                let beyond = total + 2.0 * error;
                return if is_pushed && beyond - total == 2.0 * error { beyond } else { total };
            }
        }
        total
    }
}

fn fsum(vm: &mut Vm, numbers: Value) -> Res<f64> {
    let (mut sum, mut infinities, mut nans) = (Expansion::default(), 0.0, 0.0);
    vm.for_each(numbers, |vm, number| {
        let x = float::to_f64(vm, number)?;
        if !x.is_finite() {
            *(if x.is_nan() { &mut nans } else { &mut infinities }) += x;
            sum.0.clear();
        } else if !sum.add(x) {
            fail!(OverflowError, "intermediate overflow in fsum");
        }
        vm.charge(sum.0.len() / 16)
    })?;
    if infinities.is_nan() {
        fail!(ValueError, "-inf + inf in fsum");
    }
    Ok(if infinities + nans == 0.0 { sum.rounded() } else { infinities + nans })
}

fn prod(vm: &mut Vm, factors: Value, start: Opt) -> Res {
    let mut product = start.0.unwrap_or(Value::Int(1));
    let pin = vm.pin(product);
    vm.for_each(factors, |vm, factor| {
        product = vm.binary(BinaryOp::Mul, product, factor)?;
        vm.repin(pin, product);
        Ok(())
    })?;
    Ok(product)
}

/// A sum of products in three floats' precision.
#[derive(Clone, Copy, Default)]
struct DotProduct([f64; 3]);

impl DotProduct {
    /// `None` unless one is a float, the other a float or a small int, and the sum stays finite.
    fn plus(self, left: Value, right: Value) -> Option<Self> {
        let (a, b) = match (left, right) {
            (Value::Float(a), Value::Float(b)) => (a.get(), b.get()),
            (Value::Float(a), int) | (int, Value::Float(a)) => (a.get(), int.small_int()? as f64),
            _ => return None,
        };
        let [high, middle, low] = self.0;
        let (product, product_error) = exact_product(a, b);
        let (high, high_error) = exact_sum(high, product);
        let (middle, first_error) = exact_sum(middle, product_error);
        let (middle, second_error) = exact_sum(middle, high_error);
        high.is_finite().then_some(Self([high, middle, low + first_error + second_error]))
    }

    fn rounded(self) -> f64 {
        let [high, middle, low] = self.0;
        let (sum, error) = exact_sum(middle, high);
        low + error + sum
    }
}

/// As in CPython, extra precision is used for one run of floats, which only products of ints may precede.
fn sumprod(vm: &mut Vm, left: Value, right: Value) -> Res {
    let (left, right) = (vm.iter(left)?, vm.iter(right)?);
    let (mut total, mut precise, mut is_precise) = (Value::Int(0), None::<DotProduct>, true);
    let pin = vm.pin(total);
    let scope = vm.scope();
    loop {
        vm.repin(pin, total);
        vm.release(scope);
        let pair = match (vm.next(left)?, vm.next(right)?) {
            (Some(a), Some(b)) => Some((a, b)),
            (None, None) => None,
            _ => fail!(ValueError, "Inputs are not the same length"),
        };
        if is_precise && let Some(sum) = pair.and_then(|(a, b)| precise.unwrap_or_default().plus(a, b)) {
            precise = Some(sum);
            continue;
        }
        is_precise &= precise.is_none() && matches!(pair, Some((Value::Int(_), Value::Int(_))));
        if let Some(sum) = precise.take() {
            total = vm.binary(BinaryOp::Add, total, sum.rounded().into())?;
        }
        let Some((a, b)) = pair else { return Ok(total) };
        let product = vm.binary(BinaryOp::Mul, a, b)?;
        total = vm.binary(BinaryOp::Add, total, product)?;
    }
}

/// The Euclidean norm, all but always correctly rounded.
fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
    if largest.is_finite() && coordinates.iter().any(|x| x.is_nan()) {
        return f64::NAN;
    }
    if largest == 0.0 || largest.is_infinite() {
        return largest;
    }
    // Scaling by a power of two is exact, and keeps the squares and their errors in range.
    let scale = match largest {
        1e100.. => libm::scalbn(1.0, -600),
        ..1e-100 => libm::scalbn(1.0, 600),
        _ => 1.0,
    };
    let (mut sum, mut error) = (0.0, 0.0);
    for x in coordinates {
        let (square, square_error) = exact_product(x * scale, x * scale);
        let sum_error;
        (sum, sum_error) = exact_sum(sum, square);
        error += square_error + sum_error;
    }
    // One step of Newton's method takes in what the square root could not see.
    let root = (sum + error).sqrt();
    (root + (root.mul_add(-root, sum) + error) / (2.0 * root)) / scale
}

fn floats(vm: &mut Vm, numbers: &[Value]) -> Res<SmallVec<[f64; 4]>> {
    vm.charge(numbers.len() / 4)?;
    numbers.iter().map(|&number| float::to_f64(vm, number)).collect()
}

fn hypot(vm: &mut Vm, args: Args<'_>) -> Res {
    args.named(vm, "math.hypot", [])?;
    Ok(norm(&floats(vm, args.positional)?).into())
}

fn quick_hypot(_: &mut Heap, arguments: &[Value]) -> Value {
    let &[x, y] = arguments else { return Value::Unbound };
    quick_f64(x).zip(quick_f64(y)).map_or(Value::Unbound, |(x, y)| norm(&[x, y]).into())
}

fn dist(vm: &mut Vm, from: Value, to: Value) -> Res<f64> {
    let (from, to) = (vm.items(from)?, vm.items(to)?);
    if from.len() != to.len() {
        fail!(ValueError, "both points must have the same number of dimensions");
    }
    let mut differences = floats(vm, &from)?;
    for (difference, end) in differences.iter_mut().zip(floats(vm, &to)?) {
        *difference -= end;
    }
    Ok(norm(&differences))
}
