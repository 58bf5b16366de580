//! `timedelta`.

use super::arguments::Signature;
use super::{by_value, copied, field};
use crate::builtins::float;
use crate::builtins::int::{self, Int};
use crate::builtins::members::{comparisons, operators, reduced};
use crate::builtins::number::division_by_zero;
use crate::prelude::*;
use crate::stdlib::datetime::civil::SECONDS_PER_DAY;
use crate::stdlib::datetime::timestamp::MICROSECONDS_PER_SECOND;

pub const MICROSECONDS_PER_DAY: i64 = SECONDS_PER_DAY * MICROSECONDS_PER_SECOND;
const MAX_DAYS: i32 = 999_999_999;

/// Only the days may be negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Delta {
    pub days: i32,
    pub seconds: u32,
    pub microseconds: u32,
}

impl Object for Delta {
    fn class(&self) -> &'static Type {
        &TIMEDELTA
    }

    fn rank(&self) -> Option<i128> {
        Some(self.total())
    }
}

by_value!(Delta, TIMEDELTA, copied);

pub static TIMEDELTA: Type = Type::new("datetime.timedelta")
    .inert()
    .pure()
    .members(&[METHODS, OPERATORS, COMPARISONS])
    .constructor(native!(raw new, "timedelta(...)"))
    .subclassable();

static OPERATORS: &[Native] = operators!(
    "timedelta", Delta, apply, "add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod
);

static COMPARISONS: &[Native] = comparisons!("timedelta", Delta, compare);

static METHODS: &[Native] = &[
    native!(
        |vm: &mut Vm, this: This<Delta>| Ok(this.inner.repr(&vm.type_name(this.value))),
        "timedelta.__repr__(self)"
    ),
    native!(to_text, "timedelta.__str__(self)"),
    native!(hash, "timedelta.__hash__(self)"),
    native!(|_: &mut Vm, this: Delta| Ok(this != Delta::ZERO), "timedelta.__bool__(self)"),
    native!(|_: &mut Vm, this: Delta| Ok(this), "timedelta.__pos__(self)"),
    native!(|_: &mut Vm, this: Delta| Delta::from_microseconds(-this.total()), "timedelta.__neg__(self)"),
    native!(|_: &mut Vm, this: Delta| Delta::from_microseconds(this.total().abs()), "timedelta.__abs__(self)"),
    native!(
        |vm: &mut Vm, this: This<Delta>, other| div_mod(vm, this.value, other),
        "timedelta.__divmod__(self, value, /)"
    ),
    native!(
        |vm: &mut Vm, this: This<Delta>, other| div_mod(vm, other, this.value),
        "timedelta.__rdivmod__(self, value, /)"
    ),
    native!(reduce, "timedelta.__reduce__(self)"),
    native!(total_seconds, "timedelta.total_seconds(self)"),
    field!("timedelta.days", |this: Delta| this.days),
    field!("timedelta.seconds", |this: Delta| this.seconds),
    field!("timedelta.microseconds", |this: Delta| this.microseconds),
    constant!(|_: &mut Vm| Ok(Delta { days: -MAX_DAYS, ..Delta::ZERO }), "timedelta.min"),
    constant!(|_: &mut Vm| Ok(Delta { days: MAX_DAYS, seconds: 86_399, microseconds: 999_999 }), "timedelta.max"),
    constant!(|_: &mut Vm| Ok(Delta::MICROSECOND), "timedelta.resolution"),
];

fn too_large() -> Raise {
    error!(OverflowError, "Python int too large to convert to C int")
}

impl Delta {
    pub const ZERO: Self = Self { days: 0, seconds: 0, microseconds: 0 };
    pub const MICROSECOND: Self = Self { microseconds: 1, ..Self::ZERO };

    /// For any span that fits an `i64`.
    pub fn short(microseconds: i64) -> Self {
        let rest = microseconds.rem_euclid(MICROSECONDS_PER_DAY);
        Self {
            days: microseconds.div_euclid(MICROSECONDS_PER_DAY) as i32,
            seconds: (rest / MICROSECONDS_PER_SECOND) as u32,
            microseconds: (rest % MICROSECONDS_PER_SECOND) as u32,
        }
    }

    pub fn from_microseconds(microseconds: i128) -> Res<Self> {
        if let Ok(short) = i64::try_from(microseconds) {
            return Ok(Self::short(short));
        }
        let day = i128::from(MICROSECONDS_PER_DAY);
        let days = i32::try_from(microseconds.div_euclid(day)).map_err(|_| too_large())?;
        if days.unsigned_abs() > MAX_DAYS.unsigned_abs() {
            fail!(OverflowError, "days={days}; must have magnitude <= {MAX_DAYS}");
        }
        Ok(Self { days, ..Self::short(microseconds.rem_euclid(day) as i64) })
    }

    /// The microseconds past the whole days.
    fn within_day(self) -> i64 {
        i64::from(self.seconds) * MICROSECONDS_PER_SECOND + i64::from(self.microseconds)
    }

    /// In microseconds.
    pub fn total(self) -> i128 {
        i128::from(self.days) * i128::from(MICROSECONDS_PER_DAY) + i128::from(self.within_day())
    }

    pub fn repr(self, class: &str) -> String {
        let fields = ["days", "seconds", "microseconds"].into_iter().zip(self.numbers());
        let shown: Vec<_> =
            fields.filter(|field| field.1 != 0).map(|(name, count)| format!("{name}={count}")).collect();
        format!("{class}({})", if shown.is_empty() { "0".into() } else { shown.join(", ") })
    }

    pub fn numbers(self) -> [i64; 3] {
        [self.days.into(), self.seconds.into(), self.microseconds.into()]
    }
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<7> = Signature {
        function: Some("__new__"),
        names: ["days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"],
        required: 0,
        positional: 7,
    };
    /// Each parameter's position and unit, smallest first: the order shows in the rounding of floats.
    const UNITS: [(usize, i64); 7] = [
        (2, 1),
        (3, 1000),
        (1, MICROSECONDS_PER_SECOND),
        (4, 60 * MICROSECONDS_PER_SECOND),
        (5, 3600 * MICROSECONDS_PER_SECOND),
        (0, MICROSECONDS_PER_DAY),
        (6, 7 * MICROSECONDS_PER_DAY),
    ];
    let values = SIGNATURE.bind(vm, args)?;
    // Whole microseconds, and the fractions of one that floats leave.
    let (mut total, mut leftover) = (0i128, 0.0);
    for (at, unit) in UNITS.into_iter().filter(|&(at, _)| values[at].is_bound()) {
        let whole = if let Some(int) = Int::of(&vm.heap, values[at]) {
            int
        } else if let Some(amount) = float::of(&vm.heap, values[at]) {
            let fraction = amount.fract() * unit as f64;
            total = total.saturating_add((fraction as i64).into());
            leftover += fraction.fract();
            int::from_f64(vm, amount)?
        } else {
            let (name, class) = (SIGNATURE.names[at], vm.type_name(values[at]));
            fail!(TypeError, "unsupported type for timedelta {name} component: {class}")
        };
        let amount = whole.to_i128(&vm.heap).and_then(|whole| whole.checked_mul(unit.into()));
        total = amount.and_then(|amount| total.checked_add(amount)).ok_or_else(too_large)?;
    }
    if leftover != 0.0 {
        // A tie goes to the even total.
        let parity = if leftover.fract().abs() == 0.5 { (total & 1) as f64 } else { 0.0 };
        total = total.saturating_add(((leftover + parity).round_ties_even() - parity) as i128);
    }
    Delta::from_microseconds(total)?.into_value(vm)
}

fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    match (op, copied::<Delta>(&vm.heap, left), copied::<Delta>(&vm.heap, right)) {
        (BinaryOp::Add, Some(a), Some(b)) => Delta::from_microseconds(a.total() + b.total())?.into_value(vm),
        (BinaryOp::Sub, Some(a), Some(b)) => Delta::from_microseconds(a.total() - b.total())?.into_value(vm),
        (BinaryOp::Div | BinaryOp::FloorDiv, Some(a), Some(b)) => ratio(vm, op, a.total(), b.total()),
        (BinaryOp::Mod, Some(a), Some(b)) => remainder(a, b)?.into_value(vm),
        (BinaryOp::Mul | BinaryOp::Div | BinaryOp::FloorDiv, Some(delta), None) => scale(vm, op, delta, right),
        (BinaryOp::Mul, None, Some(delta)) => scale(vm, op, delta, left),
        _ => Ok(Value::NotImplemented),
    }
}

fn ratio(vm: &mut Vm, op: BinaryOp, dividend: i128, divisor: i128) -> Res {
    let (dividend, divisor) = (Int::wide(vm, dividend)?, Int::wide(vm, divisor)?);
    Ok(int::binary(vm, op, dividend, divisor)?.unwrap_or(Value::NotImplemented))
}

fn remainder(dividend: Delta, divisor: Delta) -> Res<Delta> {
    let rest = dividend.total().checked_rem_euclid(divisor.total()).ok_or_else(division_by_zero)?;
    Delta::from_microseconds(if rest > 0 && divisor.days < 0 { rest + divisor.total() } else { rest })
}

/// Multiplies or divides by a number, exactly, and rounds to a microsecond.
fn scale(vm: &mut Vm, op: BinaryOp, delta: Delta, number: Value) -> Res {
    let (numerator, denominator) = match (Int::of(&vm.heap, number), float::of(&vm.heap, number)) {
        (Some(int), _) => (int, Int::ONE),
        (_, Some(float)) if op != BinaryOp::FloorDiv => int::ratio_of(vm, float)?,
        _ => return Ok(Value::NotImplemented),
    };
    let (factor, divisor) = if op == BinaryOp::Mul { (numerator, denominator) } else { (denominator, numerator) };
    let product = Int::wide(vm, delta.total())?.apply(vm, BinaryOp::Mul, factor)?;
    let result = match op {
        _ if divisor == Int::ONE => product,
        BinaryOp::FloorDiv => product.apply(vm, op, divisor)?,
        _ => int::divide_to_even(vm, product, divisor)?,
    };
    Delta::from_microseconds(result.to_i128(&vm.heap).ok_or_else(too_large)?)?.into_value(vm)
}

fn div_mod(vm: &mut Vm, left: Value, right: Value) -> Res {
    let (Some(dividend), Some(divisor)) = (copied::<Delta>(&vm.heap, left), copied::<Delta>(&vm.heap, right)) else {
        return Ok(Value::NotImplemented);
    };
    let quotient = ratio(vm, BinaryOp::FloorDiv, dividend.total(), divisor.total())?;
    let remainder = remainder(dividend, divisor)?.into_value(vm)?;
    vm.new_tuple(&[quotient, remainder])
}

fn compare(vm: &mut Vm, op: CompareOp, this: Delta, other: Value) -> Res {
    Ok(copied(&vm.heap, other).map_or(Value::NotImplemented, |other| op.holds(this.cmp(&other)).into()))
}

fn total_seconds(vm: &mut Vm, this: Delta) -> Res {
    ratio(vm, BinaryOp::Div, this.total(), MICROSECONDS_PER_SECOND.into())
}

pub fn hash(vm: &mut Vm, this: Delta) -> Res<i64> {
    let state = vm.new_tuple(&this.numbers().map(Value::Int))?;
    vm.hash(state)
}

fn reduce(vm: &mut Vm, this: This<Delta>) -> Res {
    reduced(vm, vm.type_of(this.value), &this.inner.numbers().map(Value::Int))
}

fn to_text(_: &mut Vm, Delta { days, seconds, microseconds }: Delta) -> Res<String> {
    let days = match days {
        0 => String::new(),
        _ => format!("{days} day{}, ", crate::runtime::native::plural(days.unsigned_abs() as usize)),
    };
    let fraction = if microseconds == 0 { String::new() } else { format!(".{microseconds:06}") };
    Ok(format!("{days}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60))
}
