//! The functions of integers.

use crate::builtins::int::{Int, theory};
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(raw | vm, args | fold(vm, args, "math.gcd", Int::ZERO, theory::gcd), "math.gcd(...)").quick(quick_gcd),
    native!(raw | vm, args | fold(vm, args, "math.lcm", Int::ONE, theory::lcm), "math.lcm(...)"),
    native!(isqrt, "math.isqrt(n, /)").quick(quick_isqrt),
    native!(factorial, "math.factorial(n, /)"),
    native!(comb, "math.comb(n, k, /)"),
    native!(perm, "math.perm(n, k=, /)"),
];

fn fold(vm: &mut Vm, args: Args<'_>, name: &str, start: Int, step: fn(&mut Vm, Int, Int) -> Res<Int>) -> Res {
    args.named(vm, name, [])?;
    let pin = vm.pin(start.into());
    let scope = vm.scope();
    let mut result = start;
    for &argument in args.positional {
        vm.charge(1)?;
        let int = Int::index(vm, argument)?;
        result = step(vm, result, int)?;
        vm.repin(pin, result.into());
        vm.release(scope);
    }
    Ok(result.into())
}

fn quick_gcd(_: &mut Heap, arguments: &[Value]) -> Value {
    let &[Value::Int(left), Value::Int(right)] = arguments else { return Value::Unbound };
    i64::try_from(theory::small_gcd(left, right)).map_or(Value::Unbound, Value::Int)
}

fn isqrt(vm: &mut Vm, number: Value) -> Res<Int> {
    let number = Int::index(vm, number)?;
    if number.is_negative(&vm.heap) {
        fail!(ValueError, "isqrt() argument must be nonnegative");
    }
    theory::square_root(vm, number)
}

fn quick_isqrt(_: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Int(number @ 0..)] => Value::Int(number.isqrt()),
        _ => Value::Unbound,
    }
}

/// For an int that is not negative. `what` starts the error, as in "k must".
fn count(int: Int, what: &str) -> Res<u64> {
    int.small().map(i64::unsigned_abs).ok_or_else(|| error!(OverflowError, "{what} not exceed {}", i64::MAX))
}

fn factorial(vm: &mut Vm, number: Value) -> Res<Int> {
    let number = Int::index(vm, number)?;
    if number.is_negative(&vm.heap) {
        fail!(ValueError, "factorial() not defined for negative values");
    }
    theory::factorial(vm, count(number, "factorial() argument should")?)
}

/// `None` if more are chosen than there are.
fn choice(vm: &mut Vm, total: Value, chosen: Value) -> Res<Option<(Int, Int)>> {
    let (total, chosen) = (Int::index(vm, total)?, Int::index(vm, chosen)?);
    for (name, int) in [("n", total), ("k", chosen)] {
        if int.is_negative(&vm.heap) {
            fail!(ValueError, "{name} must be a non-negative integer");
        }
    }
    chosen.charge_scan(vm)?;
    Ok(chosen.compare(&vm.heap, total).is_le().then_some((total, chosen)))
}

fn comb(vm: &mut Vm, total: Value, chosen: Value) -> Res<Int> {
    let Some((total, chosen)) = choice(vm, total, chosen)? else { return Ok(Int::ZERO) };
    let rest = total.apply(vm, BinaryOp::Sub, chosen)?;
    let fewer = if rest.compare(&vm.heap, chosen).is_lt() { rest } else { chosen };
    theory::combinations(vm, total, count(fewer, "min(n - k, k) must")?)
}

fn perm(vm: &mut Vm, total: Value, chosen: Option<Value>) -> Res<Int> {
    let Some(chosen) = chosen else { return factorial(vm, total) };
    let Some((total, chosen)) = choice(vm, total, chosen)? else { return Ok(Int::ZERO) };
    theory::permutations(vm, total, count(chosen, "k must")?)
}
