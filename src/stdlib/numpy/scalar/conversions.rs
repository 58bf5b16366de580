//! Making scalars, and turning them into Python's own values.

use super::{Scalar, classes, text};
use crate::builtins::members::reduced;
use crate::builtins::{complex, float, format, int};
use crate::prelude::*;
use crate::stdlib::numpy::array::{Array, ingest, items};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::time::{Conversion, NAT, Unit};
use crate::stdlib::numpy::ufunc::loops::floats;

pub static COMMON: &[Native] = &[
    native!(|_: &mut Vm, this| Ok(text::repr(this)), "generic.__repr__(self)"),
    native!(|_: &mut Vm, this| Ok(text::str(this)), "generic.__str__(self)"),
    native!(formatted, "generic.__format__(self, format_spec, /)"),
    native!(hash, "generic.__hash__(self)"),
    native!(truth, "generic.__bool__(self)"),
    native!(to_int, "generic.__int__(self)"),
    native!(to_float, "generic.__float__(self)"),
    native!(reduce, "generic.__reduce__(self)"),
    native!(|_: &mut Vm, this: Value| Ok(this), "generic.__copy__(self)"),
    native!(|_: &mut Vm, this: Value| Ok(this), "generic.__deepcopy__(self, memo, /)"),
    native!(subscript, "generic.__getitem__(self, key, /)"),
];

pub static NUMBERS: &[Native] = &[native!(round, "number.__round__(self, ndigits=)")];

pub static INDEX: &[Native] = &[native!(to_int, "integer.__index__(self)")];

pub static INTEGERS: &[Native] = &[
    getter!(|_: &mut Vm, this: Value| Ok(this), "integer.numerator"),
    getter!(|_: &mut Vm, _: Scalar| Ok(1_i64), "integer.denominator"),
    native!(|_: &mut Vm, _: Scalar| Ok(true), "integer.is_integer(self)"),
    native!(|vm: &mut Vm, this| as_plain(vm, this, "bit_count"), "integer.bit_count(self)"),
];

pub static FLOATS: &[Native] = &[
    native!(|vm: &mut Vm, this| as_plain(vm, this, "is_integer"), "floating.is_integer(self)"),
    native!(|vm: &mut Vm, this| as_plain(vm, this, "as_integer_ratio"), "floating.as_integer_ratio(self)"),
];

pub static TEXTS: &[Native] = &[
    native!(text_repr, "character.__repr__(self)"),
    native!(text_str, "character.__str__(self)"),
    native!(|vm: &mut Vm, this: Value| vm.nested(|vm| vm.truth(vm.heap.payload(this))), "character.__bool__(self)"),
    native!(|vm: &mut Vm, this| parsed(vm, this, &int::INT), "character.__int__(self)"),
    native!(|vm: &mut Vm, this| parsed(vm, this, &float::FLOAT), "character.__float__(self)"),
    native!(|vm: &mut Vm, this: Value| Ok(vm.heap.payload(this)), "character.item(self)"),
];

/// What calling the class of that kind does.
pub fn construct(vm: &mut Vm, kind: Kind, value: Value, second: Value) -> Res {
    let mut dtype = DType::from(kind);
    let value = match (kind, value) {
        (Kind::Complex, _) if second.is_bound() => vm.call(Value::Type(&complex::COMPLEX), &[value, second])?,
        (Kind::Object | Kind::Datetime, Value::Unbound) => Value::None,
        (Kind::Str | Kind::Bytes, Value::Unbound) => vm.new_str("")?,
        (_, Value::Unbound) => Value::Int(0),
        _ => value,
    };
    if kind.is_time() {
        dtype.unit = Option::<Text>::from_arg(vm, second)?.map_or(Ok(Unit::Generic), |code| Unit::named(&code))?;
        return items::time_for(vm, dtype, value)?.into_value(vm);
    }
    if kind.is_text() {
        let text = items::text_for(vm, kind, value)?;
        return vm.new_instance(classes::of(kind).into(), text);
    }
    if kind.is_number() && matches!(value, Value::Int(_) | Value::Float(_) | Value::Str(_)) {
        return items::scalar_for(vm, dtype, value)?.into_value(vm);
    }
    let source = Scalar::of(&vm.heap, value).map_or(Ok(value), |scalar| scalar.to_array(vm)?.into_value(vm))?;
    ingest::ingest(vm, source, Some(dtype))?.or_scalar(vm)
}

fn as_plain(vm: &mut Vm, this: Scalar, method: &str) -> Res {
    let plain = this.plain(vm)?;
    vm.call_method(plain, method, &[])
}

fn parsed(vm: &mut Vm, this: Value, class: &'static Type) -> Res {
    vm.nested(|vm| vm.call(class.into(), &[vm.heap.payload(this)]))
}

/// Without the NULs at its end, which an array takes for padding.
fn unpadded(vm: &mut Vm, text: Value) -> Res {
    let padding = if let Value::Str(_) = text { vm.new_str("\0")? } else { crate::builtins::bytes::new(vm, b"\0")? };
    vm.call_method(text, "rstrip", &[padding])
}

fn text_str(vm: &mut Vm, this: Value) -> Res {
    let text = unpadded(vm, vm.heap.payload(this))?;
    vm.str_value(text)
}

fn text_repr(vm: &mut Vm, this: Value) -> Res<String> {
    let class = vm.builtin_base(vm.type_of(this));
    let inner = vm.heap.payload(this);
    if inner == this {
        return Err(mismatch("numpy.character", this));
    }
    let inner = unpadded(vm, inner)?;
    Ok(format!("np.{}({})", class.name, vm.repr(inner)?))
}

fn formatted(vm: &mut Vm, this: Scalar, spec: StrId) -> Res {
    let shown = match this.dtype.kind {
        kind if kind.is_time() || vm.str(spec).is_empty() && kind != Kind::F32 => vm.new_string(text::str(this))?,
        _ => this.plain(vm)?,
    };
    format::format(vm, shown, spec)
}

fn hash(vm: &mut Vm, this: This<Scalar>) -> Res<i64> {
    let Scalar { dtype, bits } = this.inner;
    let like = match this.value {
        Value::Instance(_) => vm.heap.payload(this.value),
        _ if dtype.kind == Kind::F32 => this.inner.float().into(),
        _ if dtype.kind.is_number() => this.inner.plain(vm)?,
        _ if bits[0] as i64 == NAT => return Ok(vm.identity(this.value)),
        // Equal times in different units, and Python's own, have one hash.
        _ => {
            let is_month = dtype.kind == Kind::Timedelta && dtype.unit.is_calendar();
            let unit = if is_month { Unit::Month } else { Unit::Micro };
            let count = Conversion::new(dtype.kind, dtype.unit, unit).apply(bits[0] as i64).unwrap_or(0);
            Scalar { dtype: DType::time(dtype.kind, unit), bits: [count as u64, 0] }.plain(vm)?
        }
    };
    vm.hash(like)
}

fn truth(_: &mut Vm, this: Scalar) -> Res<bool> {
    Ok(this.cast_quietly(Kind::Bool).0.bits[0] != 0)
}

fn to_int(vm: &mut Vm, this: Scalar) -> Res {
    match this.integer() {
        Some(int) => int::from_i128(vm, int),
        None => {
            let plain = if this.dtype.kind.is_time() { this } else { this.cast(vm, Kind::F64)? }.plain(vm)?;
            vm.call(Value::Type(&int::INT), &[plain])
        }
    }
}

fn to_float(vm: &mut Vm, this: Scalar) -> Res {
    if this.dtype.kind.is_time() {
        let plain = this.plain(vm)?;
        return vm.call(Value::Type(&float::FLOAT), &[plain]);
    }
    this.cast(vm, Kind::F64)?.plain(vm)
}

fn reduce(vm: &mut Vm, this: Scalar) -> Res {
    let class = classes::of(this.dtype.kind).into();
    if this.dtype.kind.is_time() {
        let unit = vm.new_str(this.dtype.unit.code())?;
        return reduced(vm, class, &[Value::Int(this.bits[0] as i64), unit]);
    }
    let plain = this.plain(vm)?;
    reduced(vm, class, &[plain])
}

fn subscript(vm: &mut Vm, this: Value, key: Value) -> Res {
    let array = Array::from_arg(vm, this)?.into_value(vm)?;
    vm.get_item(array, key).map_err(|raise| match raise.is(vm, &exceptions::IndexError) {
        true => error!(IndexError, "invalid index to scalar variable."),
        false => raise,
    })
}

fn round(vm: &mut Vm, this: This<Scalar>, digits: Option<i64>) -> Res {
    let kind = this.inner.dtype.kind;
    match digits {
        _ if kind == Kind::Complex || kind.is_time() => {
            fail!(TypeError, "type {} doesn't define __round__ method", vm.type_name(this.value))
        }
        None => as_plain(vm, this.inner, "__round__"),
        Some(digits @ 0..=15) if kind == Kind::F64 && this.inner.float().abs() < 1e200 => {
            let scale = 10_i64.pow(digits as u32) as f64;
            Scalar::from(floats::nearest_even(this.inner.float() * scale) / scale).into_value(vm)
        }
        Some(digits) => vm.call_library("_numpy_rounding", "round", &[this.value, digits.into()]),
    }
}
