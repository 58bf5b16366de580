//! Picks the loop of a ufunc, and the dtypes that its operands and its result have.

use super::arithmetic::{ABSOLUTE, ADD, GCD, LCM, MULTIPLY, NEGATIVE, POSITIVE, SIGN, SUBTRACT};
use super::elementary::ISNAT;
use super::loops::Loop;
use super::operand::Sort;
use super::{OnObjects, Rule, Ufunc};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::promotion::{category, promote, promote_numbers, promote_weakly};
use crate::stdlib::numpy::dtype::{DType, Kind, lacking};
use crate::stdlib::numpy::library_error;

#[derive(Clone, Copy)]
pub struct Kernel {
    pub inner: &'static Loop,
    /// The kinds that the loop reads and writes, which may be wider than the dtypes.
    pub reads: Kind,
    pub writes: Kind,
}

#[derive(Clone, Copy)]
pub enum Way {
    Native(Kernel),
    Objects,
    Strings,
    /// The operands cannot be equal.
    Unequal,
    Library,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub way: Way,
    pub operands: [DType; 2],
    pub result: DType,
}

impl Plan {
    fn new(way: Way, operands: DType, result: DType) -> Self {
        Self { way, operands: [operands; 2], result }
    }
}

#[cold]
pub fn no_loop(ufunc: &Ufunc) -> Raise {
    error!(
        TypeError,
        "ufunc '{}' not supported for the input types, and the inputs could not be safely coerced to any supported types according to the casting rule ''safe''",
        ufunc.name
    )
}

#[cold]
pub fn unfit(vm: &mut Vm, ufunc: &Ufunc, sorts: &[Sort]) -> Raise {
    let (name, dtypes) = (ufunc.name, sorts.iter().map(|sort| sort.0.repr()).collect::<Vec<_>>());
    let message = match &dtypes[..] {
        [left, right] if sorts.iter().any(|sort| sort.0.kind.is_time()) => {
            format!("ufunc '{name}' cannot use operands with types {left} and {right}")
        }
        _ => format!(
            "ufunc '{name}' did not contain a loop with signature matching types ({}) -> None",
            dtypes.join(", ")
        ),
    };
    library_error(vm, "UFuncTypeError", &message)
}

/// `wanted` is the argument `dtype`.
#[inline]
pub fn resolve(vm: &mut Vm, ufunc: &'static Ufunc, sorts: &[Sort], wanted: Option<DType>) -> Res<Plan> {
    if sorts.iter().all(|sort| sort.0.kind.is_number()) && wanted.is_none_or(|dtype| dtype.kind.is_number()) {
        return of_numbers(ufunc, sorts, wanted.map(|dtype| dtype.kind));
    }
    let has = |test: fn(Kind) -> bool| sorts.iter().any(|sort| test(sort.0.kind));
    let (is_object, is_comparison) = (|kind| kind == Kind::Object, matches!(ufunc.rule, Rule::Comparison(_)));
    match wanted.map(|dtype| dtype.kind) {
        Some(Kind::Bool) if ufunc.rule == Rule::Logical => of_numbers(ufunc, sorts, None),
        Some(kind) if kind.is_number() && !is_comparison => of_numbers(ufunc, sorts, Some(kind)),
        kind if has(is_object) || kind.is_some_and(is_object) => match ufunc.on_objects {
            OnObjects::Nothing => Err(no_loop(ufunc)),
            _ => Ok(Plan::new(
                Way::Objects,
                Kind::Object.into(),
                if is_comparison && kind != Some(Kind::Object) { Kind::Bool } else { Kind::Object }.into(),
            )),
        },
        _ if ufunc.rule == Rule::Logical => of_numbers(ufunc, sorts, None),
        _ if has(Kind::is_text) => of_strings(vm, ufunc, sorts),
        _ => of_times(vm, ufunc, sorts, wanted),
    }
}

#[inline]
fn common_kind(sorts: &[Sort]) -> Res<Kind> {
    Ok(match *sorts {
        [(strong, false), (weak, true)] | [(weak, true), (strong, false)] => {
            promote_weakly(strong, weak.kind)?.unwrap_or(strong).kind
        }
        [(left, _), (right, _)] => promote_numbers(left.kind, right.kind),
        _ => sorts[0].0.kind,
    })
}

/// The float that holds each of the operands.
fn floating_kind(sorts: &[Sort]) -> Res<Kind> {
    let common = common_kind(sorts)?;
    if common.is_inexact() {
        return Ok(common);
    }
    let strong = sorts.iter().filter(|sort| {
        !sort.1 || category(common) > sorts.iter().filter(|it| !it.1).map(|it| category(it.0.kind)).max().unwrap_or(0)
    });
    match strong.map(|sort| sort.0.kind.bytes()).max().unwrap_or(8) {
        1 => Err(lacking("float16, which this gives for bools and 8-bit integers unless they are cast first,")),
        2 => Ok(Kind::F32),
        _ => Ok(Kind::F64),
    }
}

#[inline]
fn of_numbers(ufunc: &'static Ufunc, sorts: &[Sort], wanted: Option<Kind>) -> Res<Plan> {
    let kind = match (ufunc.rule, wanted) {
        (Rule::Twofold, _) => return Ok(Plan::new(Way::Library, sorts[0].0, sorts[0].0)),
        (Rule::Comparison(_) | Rule::Test | Rule::Logical, Some(kind)) if kind != Kind::Bool => {
            return Err(no_loop(ufunc));
        }
        (Rule::Logical, _) => Kind::Bool,
        (Rule::Comparison(_), _) => common_kind(sorts)?,
        (Rule::Test, _) | (Rule::Double, None) => promote_numbers(common_kind(sorts)?, Kind::F64),
        (Rule::Magnitude, Some(_)) if sorts[0].0.kind == Kind::Complex => Kind::Complex,
        (Rule::Floating | Rule::Quotient | Rule::Double | Rule::Scaling, Some(kind)) if !kind.is_inexact() => {
            return Err(no_loop(ufunc));
        }
        (_, Some(kind)) => kind,
        (Rule::Floating, _) => floating_kind(sorts)?,
        (Rule::Scaling, _) if category(sorts[1].0.kind) > 1 || sorts[1].0.kind == Kind::U64 => {
            return Err(no_loop(ufunc));
        }
        (Rule::Scaling, _) if sorts[0] == (Kind::I64.into(), true) && !sorts[1].1 => {
            return Err(lacking("float16, which this gives for an int,"));
        }
        (Rule::Scaling, _) => floating_kind(&sorts[..1])?,
        (Rule::Quotient, _) => Some(common_kind(sorts)?).filter(|kind| kind.is_inexact()).unwrap_or(Kind::F64),
        _ => common_kind(sorts)?,
    };
    let kind = if kind == Kind::Bool && ufunc.loop_for(kind).is_none() { in_place_of_bool(ufunc)? } else { kind };
    let wide = match kind {
        Kind::F32 => Kind::F64,
        _ if kind.is_integer() && kind != Kind::U64 => Kind::I64,
        _ => kind,
    };
    let Some((reads, inner)) = [kind, wide].into_iter().find_map(|kind| Some((kind, ufunc.loop_for(kind)?))) else {
        return match ufunc.left_to_library.contains(&kind) {
            true => Ok(Plan::new(Way::Library, kind.into(), kind.into())),
            false if ufunc.is(&ISNAT) => {
                fail!(TypeError, "ufunc 'isnat' is only defined for np.datetime64 and np.timedelta64.")
            }
            false => Err(no_loop(ufunc)),
        };
    };
    let (writes, result) = match ufunc.rule {
        Rule::Comparison(_) | Rule::Test => (Kind::Bool, Kind::Bool),
        Rule::Counting => (Kind::U8, Kind::U8),
        Rule::Magnitude if kind == Kind::Complex => (Kind::F64, Kind::F64),
        _ => (reads, kind),
    };
    let second = if ufunc.rule == Rule::Scaling { Kind::I64 } else { kind };
    Ok(Plan {
        way: Way::Native(Kernel { inner, reads, writes }),
        operands: [kind.into(), second.into()],
        result: result.into(),
    })
}

fn in_place_of_bool(ufunc: &Ufunc) -> Res<Kind> {
    if ufunc.is(&SUBTRACT) {
        fail!(
            TypeError,
            "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` operator, or the logical_xor function instead."
        );
    }
    if ufunc.is(&NEGATIVE) {
        fail!(
            TypeError,
            "The numpy boolean negative, the `-` operator, is not supported, use the `~` operator or the logical_not function instead."
        );
    }
    if [&SIGN, &GCD, &LCM].iter().any(|other| ufunc.is(other)) { Err(no_loop(ufunc)) } else { Ok(Kind::I8) }
}

fn of_strings(vm: &mut Vm, ufunc: &'static Ufunc, sorts: &[Sort]) -> Res<Plan> {
    let &[(left, _), (right, _)] = sorts else { return Err(no_loop(ufunc)) };
    let longer = DType { chars: left.chars.max(right.chars), ..left };
    match ufunc.rule {
        Rule::Comparison(_) if left.kind == right.kind => Ok(Plan::new(Way::Strings, longer, Kind::Bool.into())),
        Rule::Comparison(op) if op.is_equality() => Ok(Plan::new(Way::Unequal, left, Kind::Bool.into())),
        _ if ufunc.is(&ADD) && left.kind == right.kind => Ok(Plan::new(
            Way::Objects,
            Kind::Object.into(),
            DType::text(left.kind, left.chars as usize + right.chars as usize)?,
        )),
        _ if ufunc.is(&MULTIPLY) && (left.kind.is_integer() || right.kind.is_integer()) => {
            fail!(TypeError, "Use numpy.strings.multiply to multiply strings")
        }
        _ => Err(unfit(vm, ufunc, sorts)),
    }
}

fn of_times(vm: &mut Vm, ufunc: &'static Ufunc, sorts: &[Sort], wanted: Option<DType>) -> Res<Plan> {
    if ufunc.rule == Rule::Twofold || ufunc.left_to_library.contains(&Kind::Timedelta) {
        return Ok(Plan::new(Way::Library, sorts[0].0, sorts[0].0));
    }
    let inner = ufunc.loop_for(Kind::Timedelta).ok_or_else(|| no_loop(ufunc))?;
    // An integer is a span of whatever unit it meets.
    let as_time =
        |dtype: DType| if dtype.kind.is_integer() || dtype.kind == Kind::Bool { Kind::Timedelta.into() } else { dtype };
    let (left, right) = (as_time(sorts[0].0), as_time(sorts[sorts.len() - 1].0));
    let is_arithmetic = [&ADD, &SUBTRACT, &NEGATIVE, &POSITIVE, &ABSOLUTE].iter().any(|other| ufunc.is(other));
    let result = match (left.kind, right.kind) {
        (Kind::Timedelta, Kind::Timedelta) => Some(Kind::Timedelta),
        (Kind::Datetime, Kind::Datetime) if ufunc.is(&SUBTRACT) => Some(Kind::Timedelta),
        (Kind::Datetime, Kind::Datetime) if !is_arithmetic => Some(Kind::Datetime),
        (Kind::Datetime, Kind::Timedelta) if is_arithmetic => Some(Kind::Datetime),
        (Kind::Timedelta, Kind::Datetime) if ufunc.is(&ADD) => Some(Kind::Datetime),
        _ => None,
    };
    let (Some(result), Some(common)) = (result, promote(left, right)) else {
        return match ufunc.rule {
            Rule::Comparison(op) if op.is_equality() => Ok(Plan::new(Way::Unequal, left, Kind::Bool.into())),
            _ => Err(unfit(vm, ufunc, sorts)),
        };
    };
    let unit = wanted.filter(|dtype| !dtype.is_open()).map_or(common.unit, |dtype| dtype.unit);
    let result = if matches!(ufunc.rule, Rule::Comparison(_) | Rule::Test) {
        Kind::Bool.into()
    } else {
        DType::time(result, unit)
    };
    let way = Way::Native(Kernel { inner, reads: Kind::Timedelta, writes: result.kind });
    Ok(Plan { way, operands: [DType::time(left.kind, unit), DType::time(right.kind, unit)], result })
}
