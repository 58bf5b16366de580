//! Which dtype holds the values of two others, and which casts are allowed.

use super::{DType, Kind, lacking};
use crate::prelude::*;
use crate::stdlib::numpy::library_error;
use crate::stdlib::numpy::time::Unit;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Casting {
    No,
    Equivalent,
    Safe,
    SameKind,
    Unsafe,
}

impl Casting {
    const NAMED: [(Self, &str); 5] = [
        (Self::No, "no"),
        (Self::Equivalent, "equiv"),
        (Self::Safe, "safe"),
        (Self::SameKind, "same_kind"),
        (Self::Unsafe, "unsafe"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

impl FromArg for Casting {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let name = Text::from_arg(vm, value)?;
        match Self::NAMED.iter().find(|(_, known)| **known == *name) {
            Some(&(casting, _)) => Ok(casting),
            None if &*name == "same_value" => Err(unsupported!("numpy", "casting='same_value' is not supported")),
            None => {
                fail!(ValueError, "casting must be one of 'no', 'equiv', 'safe', 'same_kind', 'unsafe' (got '{name}')")
            }
        }
    }
}

/// Bools, integers, floats and complex numbers, in that order.
pub fn category(kind: Kind) -> u8 {
    match kind {
        Kind::Bool => 0,
        Kind::F32 | Kind::F64 => 2,
        Kind::Complex => 3,
        _ => 1,
    }
}

pub fn promote_numbers(left: Kind, right: Kind) -> Kind {
    let key = |kind: Kind| (category(kind), kind.bytes(), kind.is_signed());
    let (low, high) = if key(left) <= key(right) { (left, right) } else { (right, left) };
    match high {
        Kind::F32 if low.is_integer() && low.bytes() > 2 => Kind::F64,
        _ if !(low.is_signed() && high.is_unsigned()
            || low.is_unsigned() && low.bytes() == high.bytes() && high.is_signed()) =>
        {
            high
        }
        _ => match high.bytes() {
            1 => Kind::I16,
            2 => Kind::I32,
            4 => Kind::I64,
            _ => Kind::F64,
        },
    }
}

/// The characters that any value of a dtype takes as a string.
pub fn text_length(dtype: DType) -> u32 {
    match dtype.kind {
        Kind::Bool | Kind::U16 => 5,
        Kind::I8 => 4,
        Kind::I16 => 6,
        Kind::I32 => 11,
        Kind::I64 | Kind::Timedelta => 21,
        Kind::U8 => 3,
        Kind::U32 => 10,
        Kind::U64 => 20,
        Kind::F32 | Kind::F64 => 32,
        Kind::Complex | Kind::Object => 64,
        Kind::Str | Kind::Bytes => dtype.chars,
        Kind::Datetime => dtype.unit.text_length(),
    }
}

fn is_count(kind: Kind) -> bool {
    kind.is_number() && promote_numbers(kind, Kind::I64) == Kind::I64
}

/// `None` if only an object holds both.
pub fn promote(left: DType, right: DType) -> Option<DType> {
    let either = |test: fn(Kind) -> bool| test(left.kind) || test(right.kind);
    let both = |test: fn(Kind) -> bool| test(left.kind) && test(right.kind);
    Some(match (left.kind, right.kind) {
        _ if left == right => left,
        _ if both(Kind::is_number) => promote_numbers(left.kind, right.kind).into(),
        (Kind::Object, _) | (_, Kind::Object) => Kind::Object.into(),
        _ if both(Kind::is_time) => {
            let is_incommensurable = |span: DType, other: DType| {
                span.kind == Kind::Timedelta && span.unit.is_calendar() && other.unit.is_fixed()
            };
            if is_incommensurable(left, right) || is_incommensurable(right, left) {
                return None;
            }
            let kind = if left.kind == right.kind { left.kind } else { Kind::Datetime };
            DType::time(kind, left.unit.finer(right.unit))
        }
        (Kind::Timedelta, other) if is_count(other) => left,
        (other, Kind::Timedelta) if is_count(other) => right,
        _ if either(Kind::is_time) => return None,
        _ => {
            let kind = if either(|kind| kind == Kind::Str) { Kind::Str } else { Kind::Bytes };
            DType { chars: text_length(left).max(text_length(right)), ..kind.into() }
        }
    })
}

pub fn common(vm: &mut Vm, left: DType, right: DType) -> Res<DType> {
    promote(left, right).ok_or_else(|| no_common_dtype(vm, left, right))
}

#[cold]
pub fn no_common_dtype(vm: &mut Vm, left: DType, right: DType) -> Raise {
    let message =
        format!("The DType {} could not be promoted by {}: no dtype but object holds both.", left.repr(), right.repr());
    library_error(vm, "DTypePromotionError", &message)
}

/// The dtype for an array's `strong` dtype and a Python number whose own would be `weak`. The number only raises the
/// category. `None` if they have no common dtype.
pub fn promote_weakly(strong: DType, weak: Kind) -> Res<Option<DType>> {
    Ok(match strong.kind {
        Kind::F32 if weak == Kind::Complex => return Err(lacking("complex64")),
        kind if kind.is_number() => Some(if category(kind) >= category(weak) { strong } else { weak.into() }),
        Kind::Object => Some(strong),
        Kind::Timedelta if category(weak) <= 1 => Some(strong),
        _ => None,
    })
}

/// The strictest rule that allows the cast.
fn needed(from: DType, to: DType) -> Casting {
    let by = |is_safe, is_same_kind| match (is_safe, is_same_kind) {
        (true, _) => Casting::Safe,
        (_, true) => Casting::SameKind,
        _ => Casting::Unsafe,
    };
    match (from.kind, to.kind) {
        _ if from == to => Casting::No,
        (_, Kind::Object) => Casting::Safe,
        (old, new) if old.is_number() && new.is_number() => {
            let rank = |kind| (category(kind), Kind::is_signed(kind));
            by(promote_numbers(old, new) == new, rank(old) <= rank(new))
        }
        (Kind::Str, Kind::Bytes) => Casting::Unsafe,
        (old, new) if new.is_text() && (old.is_text() || old.is_number()) => {
            by(to.chars == 0 || to.chars >= text_length(from), true)
        }
        (old, new) if old.is_time() && old == new => {
            let is_commensurable = old == Kind::Datetime || from.unit.is_calendar() == to.unit.is_calendar();
            let is_possible = from.unit == Unit::Generic || to.unit != Unit::Generic && is_commensurable;
            by(is_possible && from.unit.finer(to.unit) == to.unit, is_possible)
        }
        (old, Kind::Timedelta) => by(is_count(old), old == Kind::U64),
        _ => Casting::Unsafe,
    }
}

#[inline]
pub fn can_cast(from: DType, to: DType, casting: Casting) -> bool {
    from == to || needed(from, to) <= casting
}

pub fn check_cast(from: DType, to: DType, casting: Casting) -> Res<()> {
    if !can_cast(from, to, casting) {
        let (from, to, rule) = (from.repr(), to.repr(), casting.name());
        fail!(TypeError, "Cannot cast array data from {from} to {to} according to the rule '{rule}'");
    }
    Ok(())
}
