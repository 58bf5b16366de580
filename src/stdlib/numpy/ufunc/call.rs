//! Calls a ufunc: offers the call to operands that override it, casts and broadcasts them, and stores the result.

use super::arithmetic::{POWER, RECIPROCAL, SQUARE};
use super::class::Function;
use super::elementary::SQRT;
use super::operand::Operand;
use super::resolve::{Plan, Way, resolve, unfit};
use super::{Rule, Ufunc, objects, running};
use crate::builtins::int::Int;
use crate::prelude::*;
use crate::stdlib::numpy::array::shapes::{Order, broadcast_all, broadcast_with, shown};
use crate::stdlib::numpy::array::{Array, Shape, checked_size, ingest, items};
use crate::stdlib::numpy::dtype::promotion::{Casting, can_cast, category};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::{library_error, shortcuts};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Function,
    /// `==` gives False where the function has no loop, and some powers take a shorter way.
    ArrayOperator,
    /// Integers also warn when they overflow.
    ScalarOperator,
}

#[derive(Clone, Copy)]
pub struct Options {
    /// The array to store the result in, or None.
    pub out: Value,
    pub dtype: Option<DType>,
    pub casting: Casting,
    pub caller: Caller,
}

impl Options {
    pub const PLAIN: Self =
        Self { out: Value::None, dtype: None, casting: Casting::SameKind, caller: Caller::Function };
}

/// Whether `value` has a say in what ufuncs do with it, as a Series has.
#[inline]
pub fn overrides(vm: &mut Vm, value: Value) -> bool {
    matches!(value, Value::Instance(_)) && matches!(vm.type_of(value), Value::Class(_)) && {
        let name = vm.name("__array_ufunc__");
        vm.special(value, name).is_some()
    }
}

/// Calls a function of `_numpy_ufunc_methods.py` with the ufunc and then `args`.
pub fn in_library(vm: &mut Vm, function: &str, ufunc: &'static Ufunc, first: &[Value], args: Args<'_>) -> Res {
    let (function, this) = (vm.import_member("_numpy_ufunc_methods", function)?, Function::value(vm, ufunc)?);
    vm.call_with(function, Args { positional: &[&[this], first, args.positional].concat(), ..args })
}

/// Offers a call of `method` to the operands that override it, if there are any.
#[inline]
pub fn offer(vm: &mut Vm, ufunc: &'static Ufunc, method: &str, args: Args<'_>) -> Res<Option<Value>> {
    if !args.positional.iter().any(|&value| overrides(vm, value)) {
        return Ok(None);
    }
    let method = vm.new_str(method)?;
    in_library(vm, "overridden", ufunc, &[method], args).map(Some)
}

/// `ufunc(*args)`
pub fn call(vm: &mut Vm, ufunc: &'static Ufunc, args: Args<'_>) -> Res {
    let (most, count) = (ufunc.inputs + if ufunc.rule == Rule::Twofold { 2 } else { 1 }, args.positional.len());
    if !(ufunc.inputs..=most).contains(&count) {
        fail!(
            TypeError,
            "{}() takes from {} to {most} positional arguments but {count} were given",
            ufunc.name,
            ufunc.inputs
        );
    }
    if let Some(result) = offer(vm, ufunc, "__call__", args)? {
        return Ok(result);
    }
    if ufunc.rule == Rule::Twofold {
        return in_library(vm, "twofold", ufunc, &[], args);
    }
    let (inputs, outputs) = args.positional.split_at(ufunc.inputs);
    if args.keywords.is_empty() && outputs.is_empty() {
        return apply(vm, ufunc, inputs, Options::PLAIN);
    }
    let [out, mask, dtype, casting, order, _] =
        args.named(vm, ufunc.name, ["out", "where", "dtype", "casting", "order", "subok"])?;
    let out = match (outputs, vm.heap.sequence(out)) {
        ([_], _) if out.is_bound() => {
            fail!(TypeError, "cannot specify 'out' as both a positional and keyword argument")
        }
        (&[out], _) | (_, Some(&[out])) => out,
        _ => out.bound().unwrap_or(Value::None),
    };
    let (order, target) =
        (Option::<Order>::from_arg(vm, order)?, if out == Value::Ellipsis { Value::None } else { out });
    let result = if matches!(mask, Value::Unbound | Value::True) {
        let (dtype, casting) =
            (Option::from_arg(vm, dtype)?, Option::from_arg(vm, casting)?.unwrap_or(Casting::SameKind));
        apply(vm, ufunc, inputs, Options { out: target, dtype, casting, caller: Caller::Function })?
    } else {
        let [dtype, casting] = [dtype, casting].map(|value| value.bound().unwrap_or(Value::None));
        in_library(vm, "call_where", ufunc, &[mask, target, dtype, casting], Args::new(inputs))?
    };
    match (Array::of(vm, result), order) {
        (Some(array), Some(order)) if target.is_none() && !order.suits(&array) => {
            array.converted(vm, array.dtype, order)?.into_value(vm)
        }
        (None, _) if out == Value::Ellipsis => Array::from_arg(vm, result)?.into_value(vm),
        _ => Ok(result),
    }
}

/// Applies it to values that do not override it.
pub fn apply(vm: &mut Vm, ufunc: &'static Ufunc, inputs: &[Value], options: Options) -> Res {
    vm.charge(2)?;
    let is_plain = options.out.is_none() && options.dtype.is_none() && options.casting == Casting::SameKind;
    if is_plain
        && !ufunc.is(&POWER)
        && let Some(result) = shortcuts::elementwise(vm, ufunc, inputs)?
    {
        return Ok(result);
    }
    match *inputs {
        [left, right] => {
            let mut operands = [Operand::from_arg(vm, left)?, Operand::from_arg(vm, right)?];
            match simpler_power(ufunc, &operands, options) {
                Some(simpler) => apply(vm, simpler, &[left], options),
                None => apply_to(vm, ufunc, &mut operands, options),
            }
        }
        _ => {
            let operand = Operand::from_arg(vm, inputs[0])?;
            apply_to(vm, ufunc, &mut [operand], options)
        }
    }
}

/// The ufunc that does what a power of an array does, more quickly and as numpy does it.
#[inline]
fn simpler_power(ufunc: &Ufunc, operands: &[Operand; 2], options: Options) -> Option<&'static Ufunc> {
    let [Operand::Array(Array { dtype, .. }), Operand::Weak(exponent, _)] = *operands else { return None };
    match exponent {
        _ if !ufunc.is(&POWER) || options.dtype.is_some() || !dtype.kind.is_number() => None,
        Value::Int(2) if dtype.kind != Kind::Bool || options.caller != Caller::Function => Some(&SQUARE),
        _ if !dtype.kind.is_inexact() => None,
        Value::Int(-1) => Some(&RECIPROCAL),
        Value::Float(number) if number.get() == 0.5 => Some(&SQRT),
        Value::Float(number) if number.get() == 2.0 => Some(&SQUARE),
        _ => None,
    }
}

/// A Python int that meets no dtype has the one that an array of it would have.
fn settle_big_integers(vm: &mut Vm, operands: &mut [Operand]) -> Res<()> {
    if let [Operand::Weak(value @ Value::BigInt(_), _)] = *operands {
        operands[0] = Operand::Array(ingest::ingest(vm, value, None)?);
    }
    Ok(())
}

/// Integers are compared by value, even where no dtype holds both.
fn exact_comparison(vm: &mut Vm, ufunc: &'static Ufunc, operands: &[Operand], plan: Plan) -> Res<Plan> {
    let kind = plan.operands[0].kind;
    let is_exact = |operand: &Operand| match *operand {
        Operand::Weak(value, _) => {
            Int::exact(value).and_then(|int| int.to_i128(&vm.heap)).is_some_and(|int| kind.range().contains(&int))
        }
        _ => true,
    };
    if !operands.iter().all(|operand| operand.dtype().kind.is_number() && category(operand.dtype().kind) <= 1)
        || kind.is_integer() && operands.iter().all(is_exact)
        || kind == Kind::I8 && operands.iter().all(|it| !it.sort().1)
        || kind == Kind::Bool
    {
        return Ok(plan);
    }
    let fits =
        |operand: &Operand| operand.dtype().kind != Kind::U64 && !matches!(operand, Operand::Weak(Value::BigInt(_), _));
    let wider = DType::from(if operands.iter().all(fits) { Kind::I64 } else { Kind::Object });
    resolve(vm, ufunc, &[(wider, false); 2], None)
}

fn apply_to(vm: &mut Vm, ufunc: &'static Ufunc, operands: &mut [Operand], options: Options) -> Res {
    vm.charge(if operands.iter().any(|operand| matches!(operand, Operand::Array(_))) { 8 } else { 0 })?;
    settle_big_integers(vm, operands)?;
    let sorts = [operands[0].sort(), operands[operands.len() - 1].sort()];
    let mut plan = resolve(vm, ufunc, &sorts[..operands.len()], options.dtype)?;
    if let Rule::Comparison(_) = ufunc.rule {
        plan = exact_comparison(vm, ufunc, operands, plan)?;
    }
    if matches!(plan.way, Way::Unequal) && options.caller == Caller::Function {
        return Err(unfit(vm, ufunc, &sorts));
    }
    let target = match options.out {
        Value::None => None,
        out => Some(Array::of(vm, out).ok_or_else(|| error!(TypeError, "return arrays must be of ArrayType"))?),
    };
    if options.dtype.is_some() || options.casting < Casting::SameKind || target.is_some() {
        check_casts(vm, ufunc, operands, target.as_ref(), plan, options.casting)?;
    }
    let shape = shape_of_result(operands, target.as_ref(), plan.result)?;
    let result = match plan.way {
        Way::Native(kernel) => {
            for (operand, dtype) in operands.iter_mut().zip(plan.operands) {
                prepare(vm, ufunc, operand, dtype, kernel.reads)?;
            }
            if target.is_none() && !operands.iter().any(|operand| matches!(operand, Operand::Array(_))) {
                return running::on_scalars(
                    vm,
                    ufunc,
                    kernel,
                    operands,
                    plan.result,
                    options.caller == Caller::ScalarOperator,
                )?
                .into_value(vm);
            }
            let direct = target.as_ref().filter(|target| target.dtype == plan.result);
            running::on_arrays(vm, ufunc, kernel, operands, plan.result, &shape, direct)?
        }
        _ => otherwise(vm, ufunc, plan, operands, &shape)?,
    };
    match target {
        Some(target) => target.assign(vm, result).map(|()| options.out),
        None => result.or_scalar(vm),
    }
}

#[inline]
fn shape_of_result(operands: &[Operand], target: Option<&Array>, dtype: DType) -> Res<Shape> {
    let (first, last) = (operands[0].shape(), operands[operands.len() - 1].shape());
    let mut shape = Shape::from_slice(first);
    if target.is_none() && (first == last || last.is_empty()) {
        return Ok(shape);
    }
    if !broadcast_with(&mut shape, last) || target.is_some_and(|target| !broadcast_with(&mut shape, &target.shape)) {
        let shapes: Vec<&[usize]> =
            operands.iter().map(Operand::shape).chain(target.map(|target| &target.shape[..])).collect();
        return broadcast_all(&shapes);
    }
    if let Some(target) = target.filter(|target| target.shape != shape) {
        let (own, needed) = (shown(&target.shape), shown(&shape));
        fail!(
            ValueError,
            "non-broadcastable output operand with shape {own} doesn't match the broadcast shape {needed}"
        );
    }
    checked_size(&shape, dtype).map(|_| shape)
}

fn check_casts(
    vm: &mut Vm,
    ufunc: &Ufunc,
    operands: &[Operand],
    target: Option<&Array>,
    plan: Plan,
    casting: Casting,
) -> Res<()> {
    let mut refuse = |what: String, from: DType, to: DType| {
        let (name, from, to, rule) = (ufunc.name, from.repr(), to.repr(), casting.name());
        Err(library_error(
            vm,
            "UFuncTypeError",
            &format!("Cannot cast ufunc '{name}' {what} from {from} to {to} with casting rule '{rule}'"),
        ))
    };
    if let Some(target) = target {
        target.check_writeable("output array")?;
    }
    if matches!(plan.way, Way::Library | Way::Unequal) {
        return Ok(());
    }
    for (number, (operand, to)) in operands.iter().zip(plan.operands).enumerate() {
        let (from, is_weak) = operand.sort();
        if !(ufunc.rule == Rule::Logical
            || is_weak && category(from.kind) <= category(to.kind)
            || can_cast(from, to, casting))
        {
            return refuse(if operands.len() > 1 { format!("input {number}") } else { "input".to_owned() }, from, to);
        }
    }
    match target {
        Some(target) if !can_cast(plan.result, target.dtype, casting) => {
            refuse("output".to_owned(), plan.result, target.dtype)
        }
        _ => Ok(()),
    }
}

/// Makes a scalar one of the kind that the loop reads. An array is cast here only if reading it so would not do.
#[inline]
fn prepare(vm: &mut Vm, ufunc: &Ufunc, operand: &mut Operand, dtype: DType, reads: Kind) -> Res<()> {
    let own = operand.dtype();
    let scalar = match *operand {
        Operand::Weak(value, _) if ufunc.rule == Rule::Logical => Scalar::from(vm.truth(value)?),
        Operand::Weak(value, _) => items::scalar_for(vm, dtype, value)?,
        Operand::Scalar(scalar) if own == dtype => scalar,
        Operand::Scalar(scalar) if dtype.kind.is_number() => scalar.cast(vm, dtype.kind)?,
        Operand::Array(_)
            if own == dtype
                || own.kind.is_number() && (dtype.kind == Kind::Bool || can_cast(own, dtype, Casting::Safe)) =>
        {
            return Ok(());
        }
        _ => {
            *operand = Operand::Array(operand.to_array(vm, dtype)?);
            return Ok(());
        }
    };
    *operand = Operand::Scalar(if reads.is_time() { scalar } else { scalar.cast_quietly(reads).0 });
    Ok(())
}

/// The ways that have no native loop.
fn otherwise(vm: &mut Vm, ufunc: &'static Ufunc, plan: Plan, operands: &[Operand], shape: &[usize]) -> Res<Array> {
    let mut arrays = Vec::new();
    if let Way::Objects | Way::Strings = plan.way {
        for operand in operands {
            arrays.extend(operand.to_array(vm, plan.operands[0])?.broadcast(shape));
        }
    }
    match (plan.way, ufunc.rule) {
        (Way::Objects, _) => objects::map(vm, ufunc, &arrays, plan.result),
        (Way::Strings, Rule::Comparison(op)) => objects::compare_strings(vm, op, &arrays[0], &arrays[1]),
        (Way::Unequal, Rule::Comparison(op)) => {
            let answer = Scalar::from(op == CompareOp::Ne).to_array(vm)?;
            answer.broadcast(shape).unwrap_or(answer).copied(vm)
        }
        _ => {
            let values: Vec<Value> =
                operands.iter().map(|operand| operand.clone().into_value(vm)).collect::<Res<_>>()?;
            let result = in_library(vm, "computed", ufunc, &[], Args::new(&values))?;
            Array::from_arg(vm, result)
        }
    }
}
