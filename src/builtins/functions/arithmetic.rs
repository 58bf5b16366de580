//! The builtins for numbers.

use crate::builtins::int::{self, Int};
use crate::builtins::{complex, float};
use crate::prelude::*;
use crate::runtime::heap::Tuple;

pub static FUNCTIONS: &[Native] = &[
    native!(abs, "abs(x, /)").pure().quick(quick_abs),
    native!(divmod, "divmod(x, y, /)").pure().quick(quick_divmod),
    native!(pow, "pow(base, exp, mod=)").pure(),
    native!(round, "round(number, ndigits=)").pure().quick(quick_round),
    native!(|vm: &mut Vm, number| prefixed(vm, number, 2, "0b"), "bin(number, /)").pure(),
    native!(|vm: &mut Vm, number| prefixed(vm, number, 8, "0o"), "oct(number, /)").pure(),
    native!(|vm: &mut Vm, number| prefixed(vm, number, 16, "0x"), "hex(number, /)").pure(),
];

pub fn abs(vm: &mut Vm, number: Value) -> Res {
    let result = vm.call_special(number, names::ABS, &[])?;
    result.ok_or_else(|| error!(TypeError, "bad operand type for abs(): '{}'", vm.type_name(number)))
}

fn quick_abs(_: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Int(int)] => int.checked_abs().map_or(Value::Unbound, Value::Int),
        [Value::Float(float)] => float.get().abs().into(),
        _ => Value::Unbound,
    }
}

fn divmod(vm: &mut Vm, dividend: Value, divisor: Value) -> Res {
    if let (Some(dividend), Some(divisor)) = (Int::exact(dividend), Int::exact(divisor)) {
        let (quotient, remainder) = int::div_mod(vm, dividend, divisor)?;
        return vm.new_tuple(&[quotient.into(), remainder.into()]);
    }
    let result = vm.binary_special(dividend, divisor, names::DIVMOD, names::RDIVMOD)?;
    if result == Value::NotImplemented {
        let (left, right) = (vm.type_name(dividend), vm.type_name(divisor));
        fail!(TypeError, "unsupported operand type(s) for divmod(): '{left}' and '{right}'");
    }
    Ok(result)
}

fn quick_divmod(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Int(dividend), Value::Int(divisor @ 1..)] if heap.has_room() => {
            let parts = [dividend.div_euclid(divisor), dividend.rem_euclid(divisor)].map(Value::Int);
            heap.put(Tuple::from_slice(&parts)).into()
        }
        _ => Value::Unbound,
    }
}

fn pow(vm: &mut Vm, base: Value, exponent: Value, modulus: Option<Value>) -> Res {
    let Some(modulus) = modulus else { return vm.binary(BinaryOp::Pow, base, exponent) };
    if let (Some(base), Some(exponent), Some(modulus)) = (Int::exact(base), Int::exact(exponent), Int::exact(modulus)) {
        return int::modular_power(vm, base, exponent, modulus).map(Value::from);
    }
    for (receiver, method, other) in vm.operand_order(base, exponent, names::POW, names::RPOW) {
        match vm.call_special(receiver, method, &[other, modulus])? {
            None | Some(Value::NotImplemented) => {}
            Some(result) => return Ok(result),
        }
    }
    // A float or complex modulus has its own complaint.
    if matches!(modulus, Value::Float(_)) || complex::parts(&vm.heap, modulus).is_some() {
        vm.call_special(modulus, names::POW, &[exponent, modulus])?;
    }
    let [base, exponent, modulus] = [base, exponent, modulus].map(|operand| vm.type_name(operand));
    fail!(TypeError, "unsupported operand type(s) for ** or pow(): '{base}', '{exponent}', '{modulus}'")
}

fn round(vm: &mut Vm, number: Value, digits: Option<Value>) -> Res {
    match number {
        Value::Float(float) => float::round(vm, float.get(), digits),
        Value::Int(small) => int::round(vm, Int::Small(small), digits).map(Value::from),
        _ => vm
            .call_special(number, names::ROUND, digits.as_slice())?
            .ok_or_else(|| error!(TypeError, "type {} doesn't define __round__ method", vm.type_name(number))),
    }
}

fn quick_round(_: &mut Heap, arguments: &[Value]) -> Value {
    let rounded = match *arguments {
        [Value::Float(float)] => float::round_by_scaling(float.get(), 0).map(|whole| Value::Int(whole as i64)),
        [Value::Float(float), Value::Int(digits)] => float::round_by_scaling(float.get(), digits).map(Value::from),
        [int @ Value::Int(_)] | [int @ Value::Int(_), Value::Int(0..)] => Some(int),
        _ => None,
    };
    rounded.unwrap_or_default()
}

fn prefixed(vm: &mut Vm, number: Value, radix: u8, prefix: &str) -> Res<String> {
    let int = Int::index(vm, number)?;
    let sign = if int.is_negative(&vm.heap) { "-" } else { "" };
    Ok([sign, prefix, &int::to_radix_string(vm, int.into(), radix)?].concat())
}
