//! `numpy.dtype`, and the spellings of a dtype.

use super::promotion::{Casting, can_cast, common};
use super::{DType, Kind, lacking};
use crate::builtins::members::{comparisons, reduced};
use crate::builtins::{bytes, complex, float, int, str};
use crate::prelude::*;
use crate::stdlib::numpy::State;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::scalar::classes;
use crate::stdlib::numpy::time::Unit;
use crate::stdlib::numpy::ufunc::operand::{self, Operand};

pub static DTYPE: Type = Type::new("numpy.dtype")
    .inert()
    .pure()
    .generic()
    .members(&[MEMBERS, comparisons!("dtype", DType, compare)])
    .constructor(native!(construct, "dtype(dtype, align=, copy=, metadata=)"));

static MEMBERS: &[Native] = &[
    native!(|_: &mut Vm, this: DType| Ok(this.repr()), "dtype.__repr__(self)"),
    native!(|_: &mut Vm, this: DType| Ok(this.to_string()), "dtype.__str__(self)"),
    native!(|_: &mut Vm, this: DType| Ok(hash(this)), "dtype.__hash__(self)"),
    native!(reduce, "dtype.__reduce__(self)"),
    native!(|_: &mut Vm| -> Res { Err(lacking("with another byte order")) }, "dtype.newbyteorder(self, new_order=, /)"),
    getter!(|_: &mut Vm, this: DType| Ok(this.name()), "dtype.name"),
    getter!(|_: &mut Vm, this: DType| Ok(this.code()), "dtype.str"),
    getter!(|vm: &mut Vm, this: DType| vm.new_char(this.kind.family()), "dtype.kind"),
    getter!(|vm: &mut Vm, this: DType| vm.new_char(this.kind.letter()), "dtype.char"),
    getter!(|_: &mut Vm, this: DType| Ok(classes::of(this.kind)), "dtype.type"),
    getter!(|_: &mut Vm, this: DType| Ok(this.item_bytes()), "dtype.itemsize"),
    getter!(|_: &mut Vm, this: DType| Ok(this.kind.bytes().min(8)), "dtype.alignment"),
    getter!(|_: &mut Vm, this: DType| Ok(if this.code().starts_with('|') { "|" } else { "=" }), "dtype.byteorder"),
    getter!(|_: &mut Vm, this: DType| Ok(this.kind == Kind::Object), "dtype.hasobject"),
    getter!(|_: &mut Vm, this: DType| Ok(this), "dtype.base"),
    getter!(|_: &mut Vm, _: DType| Ok(true), "dtype.isnative"),
    getter!(|_: &mut Vm, _: DType| Ok(0_i64), "dtype.ndim"),
    getter!(|vm: &mut Vm, _: DType| vm.new_tuple(&[]), "dtype.shape"),
    getter!(|_: &mut Vm, _: DType| Ok(()), "dtype.names"),
    getter!(|_: &mut Vm, _: DType| Ok(()), "dtype.fields"),
    getter!(|_: &mut Vm, _: DType| Ok(()), "dtype.subdtype"),
    getter!(|_: &mut Vm, _: DType| Ok(()), "dtype.metadata"),
];

pub static FUNCTIONS: &[Native] = &[
    native!(common, "numpy.promote_types(type1, type2, /)"),
    native!(raw result_type, "numpy.result_type(...)"),
    native!(may_cast, "numpy.can_cast(from_, to, casting=)"),
    native!(datetime_data, "numpy.datetime_data(dtype, /)"),
];

impl Object for DType {
    fn class(&self) -> &'static Type {
        &DTYPE
    }

    fn quick_hash(&self) -> Option<i64> {
        Some(hash(*self))
    }
}

/// There is one object for each plain dtype, so `is` compares them as it does in numpy.
impl IntoValue for DType {
    fn into_value(self, vm: &mut Vm) -> Res {
        let slot = self.kind as usize;
        if let Some(known) = vm.local::<State>().dtypes.get(slot).and_then(|known| known.bound()) {
            return Ok(known);
        }
        let made = vm.new_object(self)?.into();
        if let Some(known) = vm.local::<State>().dtypes.get_mut(slot) {
            *known = made;
        }
        Ok(made)
    }
}

impl FromArg for DType {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        if let Some(dtype) = plainly(vm, value)? {
            return Ok(dtype);
        }
        match value {
            Value::List(_) | Value::Dict(_) | Value::Tuple(_) => Err(lacking("with fields or a shape")),
            _ if vm.heap.object::<Array>(value).is_some() => fail!(TypeError, "Cannot construct a dtype from an array"),
            _ => match vm.find_attr(value, "dtype")?.and_then(|inner| vm.heap.object(inner)) {
                Some(&dtype) => Ok(dtype),
                None => fail!(TypeError, "Cannot interpret '{}' as a data type", vm.repr(value)?),
            },
        }
    }
}

/// A dtype, a class, a name or None.
fn plainly(vm: &Vm, value: Value) -> Res<Option<DType>> {
    let builtin = [
        (&int::INT, Kind::I64),
        (&float::FLOAT, Kind::F64),
        (&int::BOOL, Kind::Bool),
        (&complex::COMPLEX, Kind::Complex),
        (&str::STR, Kind::Str),
        (&bytes::BYTES, Kind::Bytes),
    ];
    Ok(Some(match vm.heap.payload(value) {
        Value::None | Value::Unbound => Kind::F64.into(),
        Value::Str(name) => parse(vm.str(name))?,
        Value::Type(class) => match builtin.iter().find(|(known, _)| *known == class) {
            Some(&(_, kind)) => kind.into(),
            None => classes::kind_of(class)?.unwrap_or(Kind::Object).into(),
        },
        Value::Class(_) => Kind::Object.into(),
        _ => return Ok(vm.heap.object(value).copied()),
    }))
}

pub fn parse(spelling: &str) -> Res<DType> {
    // Callers do not pay for the text. Only a structured dtype could have so long a name.
    if spelling.len() > 200 {
        return Err(lacking("with a name of over 200 bytes"));
    }
    let unknown = || error!(TypeError, "data type '{spelling}' not understood");
    let text = spelling.strip_prefix(['<', '=', '|']).unwrap_or(spelling);
    for (kind, codes) in [(Kind::Datetime, ["M8", "M"]), (Kind::Timedelta, ["m8", "m"])] {
        let (head, unit) = text.strip_suffix(']').and_then(|text| text.split_once('[')).unwrap_or((text, "generic"));
        if head == kind.name() || codes.contains(&head) {
            return Ok(DType::time(kind, Unit::named(unit)?));
        }
    }
    let kind = match text {
        "int" | "int_" | "intp" | "long" | "longlong" | "q" | "p" | "n" => Kind::I64,
        "uint" | "uintp" | "ulong" | "ulonglong" | "Q" | "P" | "N" => Kind::U64,
        "float" | "double" => Kind::F64,
        "complex" | "cdouble" => Kind::Complex,
        "single" => Kind::F32,
        "intc" => Kind::I32,
        "uintc" => Kind::U32,
        "short" => Kind::I16,
        "ushort" => Kind::U16,
        "byte" => Kind::I8,
        "ubyte" => Kind::U8,
        "bool_" => Kind::Bool,
        "object_" => Kind::Object,
        "str" | "str_" | "unicode" | "U" => Kind::Str,
        "bytes" | "bytes_" | "S" => Kind::Bytes,
        "float16" | "half" | "e" | "f2" | "complex64" | "csingle" | "F" | "c8" | "float128" | "longdouble" | "g"
        | "f16" | "complex256" | "clongdouble" | "G" | "c32" | "T" | "void" => return Err(lacking(spelling)),
        _ if text.starts_with(['>', 'V'])
            || text.contains([',', '('])
            || text.starts_with(|it: char| it.is_ascii_digit()) =>
        {
            return Err(lacking(spelling));
        }
        _ => {
            let mut characters = text.chars();
            let (first, rest) = (characters.next().ok_or_else(unknown)?, characters.as_str());
            let size = rest.parse::<usize>().ok();
            if let (Some(kind), Some(chars)) =
                ([Kind::Str, Kind::Bytes].into_iter().find(|it| it.letter() == first), size)
            {
                return DType::text(kind, chars);
            }
            let is_meant = |kind: &Kind| {
                kind.name() == text
                    || rest.is_empty() && kind.letter() == first
                    || kind.family() == first && size == Some(kind.bytes())
            };
            Kind::PLAIN.into_iter().find(is_meant).ok_or_else(unknown)?
        }
    };
    Ok(kind.into())
}

fn construct(_: &mut Vm, dtype: DType, _align: bool, _copy: bool, metadata: Option<Value>) -> Res<DType> {
    if metadata.is_some() { Err(lacking("with metadata")) } else { Ok(dtype) }
}

fn hash(dtype: DType) -> i64 {
    (i64::from(dtype.chars) << 16 | (dtype.unit as i64) << 8 | dtype.kind as i64) + 1
}

fn reduce(vm: &mut Vm, this: DType) -> Res {
    let code = vm.new_string(this.code())?;
    reduced(vm, Value::Type(&DTYPE), &[code])
}

fn compare(vm: &mut Vm, op: CompareOp, this: DType, other: Value) -> Res {
    // No array has a dtype that we lack, so such a one is simply unequal.
    let Ok(Some(other)) = plainly(vm, other) else { return Ok(Value::NotImplemented) };
    let (is_less, is_greater) = (can_cast(this, other, Casting::Safe), can_cast(other, this, Casting::Safe));
    let order = match (is_less, is_greater) {
        _ if this == other => Some(std::cmp::Ordering::Equal),
        (true, _) => Some(std::cmp::Ordering::Less),
        (_, true) => Some(std::cmp::Ordering::Greater),
        _ => None,
    };
    Ok(op.holds_partial(order).into())
}

fn result_type(vm: &mut Vm, args: Args<'_>) -> Res {
    args.named(vm, "result_type", [])?;
    let mut sorts = Vec::new();
    for &value in args.positional {
        sorts.push(match Operand::known(vm, value) {
            Some(operand) => operand.sort(),
            None => (DType::from_arg(vm, value)?, false),
        });
    }
    if sorts.is_empty() {
        fail!(ValueError, "at least one array or dtype is required");
    }
    operand::result_type(vm, &sorts)?.into_value(vm)
}

fn may_cast(vm: &mut Vm, from: Value, to: DType, casting: Option<Casting>) -> Res<bool> {
    let from = match Operand::known(vm, from).map(|operand| operand.sort()) {
        Some((_, true)) => fail!(TypeError, "can_cast() does not support Python ints, floats, and complex"),
        Some((dtype, _)) => dtype,
        None => DType::from_arg(vm, from)?,
    };
    Ok(can_cast(from, to, casting.unwrap_or(Casting::Safe)))
}

fn datetime_data(vm: &mut Vm, dtype: DType) -> Res {
    if !dtype.kind.is_time() {
        fail!(TypeError, "cannot get datetime metadata from non-datetime type");
    }
    let unit = vm.new_str(dtype.unit.code())?;
    vm.new_tuple(&[unit, Value::Int(1)])
}
