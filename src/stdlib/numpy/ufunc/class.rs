//! `numpy.ufunc`.

use super::call::{call, in_library, offer};
use super::{Rule, Ufunc, accumulate, at, objects, reduce};
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;

pub static UFUNC: Type = Type::new("numpy.ufunc").inert().members(&[&[
    native!(
        raw | vm,
        args | receive(vm, args).and_then(|(ufunc, args)| call(vm, ufunc, args)),
        "ufunc.__call__(self, ...)"
    ),
    native!(raw reduce, "ufunc.reduce(self, ...)"),
    native!(raw accumulate, "ufunc.accumulate(self, ...)"),
    native!(raw | vm, args | left_to_library(vm, "outer", args), "ufunc.outer(self, ...)"),
    native!(raw | vm, args | left_to_library(vm, "at", args), "ufunc.at(self, ...)"),
    native!(raw | vm, args | left_to_library(vm, "reduceat", args), "ufunc.reduceat(self, ...)"),
    native!(|_: &mut Vm, Function(this)| Ok(format!("<ufunc '{}'>", this.name)), "ufunc.__repr__(self)"),
    native!(|_: &mut Vm, this: Value| Ok(this), "ufunc.__copy__(self)"),
    native!(|_: &mut Vm, this: Value| Ok(this), "ufunc.__deepcopy__(self, memo, /)"),
    getter!(|_: &mut Vm, Function(this)| Ok(this.name), "ufunc.__name__"),
    getter!(|_: &mut Vm, Function(this)| Ok(this.inputs), "ufunc.nin"),
    getter!(|_: &mut Vm, Function(this)| Ok(outputs(this)), "ufunc.nout"),
    getter!(|_: &mut Vm, Function(this)| Ok(this.inputs + outputs(this)), "ufunc.nargs"),
    getter!(|_: &mut Vm, _: Function| Ok(()), "ufunc.signature"),
    getter!(identity, "ufunc.identity"),
]]);

pub static HELPERS: &[Native] = &[
    native!(at::apply_at, "_numpy.apply_at(ufunc, target, positions, values, /)"),
    native!(
        |vm: &mut Vm, Function(ufunc), left, right| objects::apply(vm, ufunc, left, right),
        "_numpy.on_objects(ufunc, left, right=, /)"
    ),
];

#[derive(Clone, Copy)]
pub struct Function(pub &'static Ufunc);

impl Object for Function {
    fn class(&self) -> &'static Type {
        &UFUNC
    }
}

impl FromArg for Function {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.heap.object(value).copied().ok_or_else(|| mismatch("numpy.ufunc", value))
    }
}

impl Function {
    /// The object that the module offers for it, whatever a script has assigned to that name.
    pub fn value(vm: &mut Vm, ufunc: &Ufunc) -> Res {
        let mut natives = crate::stdlib::numpy::MODULES[0].natives.iter().copied().flatten();
        natives.find(|native| native.name == ufunc.name).map_or(Ok(Value::None), |constant| vm.constant(constant))
    }
}

fn outputs(ufunc: &Ufunc) -> usize {
    if ufunc.rule == Rule::Twofold { 2 } else { 1 }
}

fn identity(_: &mut Vm, Function(this): Function) -> Res {
    Ok(match this.identity {
        None => Value::None,
        Some(identity) if this.rule == Rule::Logical => (identity != 0.0).into(),
        Some(identity) if identity.is_finite() => Value::Int(identity as i64),
        Some(identity) => identity.into(),
    })
}

#[inline]
fn receive<'a>(vm: &mut Vm, args: Args<'a>) -> Res<(&'static Ufunc, Args<'a>)> {
    let (this, args) = args.split_first();
    Ok((Function::from_arg(vm, this)?.0, args))
}

/// Each argument by its position, wherever it was given. The first is required.
fn bound<const N: usize>(vm: &Vm, method: &str, args: Args<'_>, names: [&str; N]) -> Res<[Value; N]> {
    let mut values = args.named(vm, method, names)?;
    if args.positional.len() > N {
        fail!(
            TypeError,
            "{method}() takes from 1 to {N} positional arguments but {} were given",
            args.positional.len()
        );
    }
    for ((place, &value), name) in values.iter_mut().zip(args.positional).zip(names) {
        if std::mem::replace(place, value).is_bound() {
            fail!(TypeError, "argument for {method}() given by name ('{name}') and position");
        }
    }
    if !values[0].is_bound() {
        fail!(TypeError, "{method}() missing required argument 'array' (pos 0)");
    }
    Ok(values)
}

fn reduce(vm: &mut Vm, args: Args<'_>) -> Res {
    let (ufunc, args) = receive(vm, args)?;
    if let Some(result) = offer(vm, ufunc, "reduce", args)? {
        return Ok(result);
    }
    let mut values = bound(vm, "reduce", args, ["array", "axis", "dtype", "out", "keepdims", "initial", "where"])?;
    values[1] = values[1].bound().unwrap_or(Value::Int(0));
    reduce::reduce(vm, ufunc, values)
}

fn accumulate(vm: &mut Vm, args: Args<'_>) -> Res {
    let (ufunc, args) = receive(vm, args)?;
    if let Some(result) = offer(vm, ufunc, "accumulate", args)? {
        return Ok(result);
    }
    let [array, axis, dtype, out] = bound(vm, "accumulate", args, ["array", "axis", "dtype", "out"])?;
    let array = Array::from_arg(vm, array)?;
    if axis == Value::None && array.ndim() > 1 {
        fail!(ValueError, "accumulate does not allow multiple axes");
    }
    let axis = Option::<i64>::from_arg(vm, axis)?.unwrap_or(0);
    accumulate::accumulate(vm, ufunc, array, axis, dtype, out)
}

fn left_to_library(vm: &mut Vm, method: &str, args: Args<'_>) -> Res {
    let (ufunc, args) = receive(vm, args)?;
    offer(vm, ufunc, method, args)?.map_or_else(|| in_library(vm, method, ufunc, &[], args), Ok)
}
