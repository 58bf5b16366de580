//! Ufuncs on arrays of Python's objects and of strings, an item at a time.

use super::{OnObjects, Rule, Ufunc};
use crate::prelude::*;
use crate::stdlib::numpy::array::reader::{chunk_of, pieces};
use crate::stdlib::numpy::array::{Array, items};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::spend;

pub fn absolute(vm: &mut Vm, value: Value, _: Value) -> Res {
    let found = vm.call_special(value, names::ABS, &[])?;
    found.ok_or_else(|| error!(TypeError, "bad operand type for abs(): '{}'", vm.type_name(value)))
}

pub fn sign(vm: &mut Vm, value: Value, _: Value) -> Res {
    for (op, sign) in [(CompareOp::Lt, -1), (CompareOp::Gt, 1), (CompareOp::Eq, 0)] {
        if vm.compare_bool(op, value, Value::Int(0))? {
            return Ok(Value::Int(sign));
        }
    }
    fail!(TypeError, "unorderable types for comparison")
}

pub fn greater(vm: &mut Vm, left: Value, right: Value) -> Res {
    Ok(if vm.compare_bool(CompareOp::Ge, left, right)? { left } else { right })
}

pub fn lesser(vm: &mut Vm, left: Value, right: Value) -> Res {
    Ok(if vm.compare_bool(CompareOp::Le, left, right)? { left } else { right })
}

/// The result for one item, or one pair. Both are rooted by the caller.
pub fn apply(vm: &mut Vm, ufunc: &Ufunc, left: Value, right: Value) -> Res {
    vm.charge(1)?;
    vm.nested(|vm| match (ufunc.rule, ufunc.on_objects) {
        (Rule::Comparison(op), _) => vm.compare(op, left, right),
        (_, OnObjects::Operator(op)) => vm.binary(op, left, right),
        (_, OnObjects::Function(function)) => function(vm, left, right),
        _ if right.is_bound() => vm.call_method(left, ufunc.name, &[right]),
        _ => match vm.find_attr(left, ufunc.name)? {
            Some(method) => vm.call(method, &[]),
            None => {
                let (class, name) = (vm.type_name(left), ufunc.name);
                fail!(
                    TypeError,
                    "loop of ufunc does not support argument 0 of type {class} which has no callable {name} method"
                )
            }
        },
    })
}

/// `operands` hold objects and have one shape.
pub fn map(vm: &mut Vm, ufunc: &Ufunc, operands: &[Array], dtype: DType) -> Res<Array> {
    let result = Array::zeroed(vm, dtype, &operands[0].shape)?;
    let mut cursors: Vec<_> = operands.iter().map(Array::cursor).collect();
    for position in 0..result.size() {
        let (scope, mut values) = (vm.scope(), [Value::Unbound; 2]);
        for ((value, operand), cursor) in values.iter_mut().zip(operands).zip(&mut cursors) {
            *value = items::read(vm, operand, cursor.step())?;
        }
        let item = apply(vm, ufunc, values[0], values[1])?;
        vm.root(item);
        items::write(vm, &result, position, item)?;
        vm.release(scope);
    }
    Ok(result)
}

/// Both have one shape and one dtype.
pub fn compare_strings(vm: &mut Vm, op: CompareOp, left: &Array, right: &Array) -> Res<Array> {
    let (result, dtype) = (Array::zeroed(vm, Kind::Bool.into(), &left.shape)?, left.dtype);
    let (mut lefts, mut rights) = (left.cursor(), right.cursor());
    for (start, count) in pieces(result.size(), chunk_of(dtype)) {
        spend(vm, count, 8 + dtype.chars as usize)?;
        result.fill_with(vm, |heap, answers: &mut [u8]| {
            for answer in &mut answers[start..][..count] {
                let first = heap[left.buffer].bytes(dtype, lefts.step(), 1);
                let second = heap[right.buffer].bytes(dtype, rights.step(), 1);
                *answer = op.holds(items::order_of_texts(dtype, first, second)).into();
            }
        });
    }
    Ok(result)
}
