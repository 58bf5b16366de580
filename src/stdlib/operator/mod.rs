//! `operator`: the operators as functions.

mod getters;

pub use getters::FORMS;

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("operator")
    .schema(include_str!("schema.txt"))
    .natives(&[ARITHMETIC, FUNCTIONS])
    .types(TYPES)
    .forms(&[FORMS])
    .source(include_str!("operator.py"))];

pub static TYPES: &[&Type] = &[&getters::ATTRIBUTE_GETTER, &getters::ITEM_GETTER, &getters::METHOD_CALLER];

macro_rules! binary {
    ($method:ident, $operation:expr, $name:literal) => {
        native!(
            |vm: &mut Vm, left: Value, right: Value| vm.$method($operation, left, right),
            concat!("_operator.", $name, "(a, b, /)")
        )
    };
}

macro_rules! arithmetic {
    ($($operation:ident $plain:literal $in_place:literal),* $(,)?) => {
        &[$(binary!(binary, BinaryOp::$operation, $plain), binary!(in_place, BinaryOp::$operation, $in_place)),*]
    };
}

pub static ARITHMETIC: &[Native] = arithmetic![
    Add "add" "iadd", Sub "sub" "isub", Mul "mul" "imul", MatMul "matmul" "imatmul", Div "truediv" "itruediv",
    FloorDiv "floordiv" "ifloordiv", Mod "mod" "imod", Pow "pow" "ipow", LShift "lshift" "ilshift",
    RShift "rshift" "irshift", And "and_" "iand", Xor "xor" "ixor", Or "or_" "ior",
];

pub static FUNCTIONS: &[Native] = &[
    binary!(compare, CompareOp::Lt, "lt"),
    binary!(compare, CompareOp::Le, "le"),
    binary!(compare, CompareOp::Eq, "eq"),
    binary!(compare, CompareOp::Ne, "ne"),
    binary!(compare, CompareOp::Gt, "gt"),
    binary!(compare, CompareOp::Ge, "ge"),
    native!(|vm: &mut Vm, a: Value| vm.unary(UnaryOp::Neg, a), "_operator.neg(a, /)"),
    native!(|vm: &mut Vm, a: Value| vm.unary(UnaryOp::Pos, a), "_operator.pos(a, /)"),
    native!(|vm: &mut Vm, a: Value| vm.unary(UnaryOp::Invert, a), "_operator.inv(a, /)"),
    native!(|vm: &mut Vm, a: Value| vm.unary(UnaryOp::Invert, a), "_operator.invert(a, /)"),
    native!(absolute, "_operator.abs(a, /)"),
    native!(|vm: &mut Vm, a: Value| vm.index(a), "_operator.index(a, /)"),
    native!(|_: &mut Vm, a: bool| Ok(a), "_operator.truth(a, /)"),
    native!(|_: &mut Vm, a: bool| Ok(!a), "_operator.not_(a, /)"),
    native!(|_: &mut Vm, a: Value, b: Value| Ok(a == b), "_operator.is_(a, b, /)"),
    native!(|_: &mut Vm, a: Value, b: Value| Ok(a != b), "_operator.is_not(a, b, /)"),
    native!(|_: &mut Vm, a: Value| Ok(a.is_none()), "_operator.is_none(a, /)"),
    native!(|_: &mut Vm, a: Value| Ok(!a.is_none()), "_operator.is_not_none(a, /)"),
    native!(|vm: &mut Vm, a: Value, b: Value| vm.contains(a, b), "_operator.contains(a, b, /)"),
    native!(|vm: &mut Vm, a: Value, b: Value| vm.get_item(a, b), "_operator.getitem(a, b, /)"),
    native!(|vm: &mut Vm, a: Value, b: Value, c: Value| vm.set_item(a, b, c), "_operator.setitem(a, b, c, /)"),
    native!(|vm: &mut Vm, a: Value, b: Value| vm.delete_item(a, b), "_operator.delitem(a, b, /)"),
    native!(concat, "_operator.concat(a, b, /)"),
    native!(concat_in_place, "_operator.iconcat(a, b, /)"),
    native!(count_of, "_operator.countOf(a, b, /)"),
    native!(index_of, "_operator.indexOf(a, b, /)"),
    native!(length_hint, "_operator.length_hint(obj, default=, /)"),
    native!(raw call, "_operator.call(obj, /, ...)"),
];

fn absolute(vm: &mut Vm, number: Value) -> Res {
    vm.call(crate::builtins::functions::find("abs").unwrap_or(Value::None), &[number])
}

fn require_sequence(vm: &mut Vm, value: Value) -> Res<()> {
    if !vm.has_special(value, "__getitem__") || matches!(vm.heap.payload(value), Value::Dict(_)) {
        fail!(TypeError, "'{}' object can't be concatenated", vm.type_name(value));
    }
    Ok(())
}

fn concat(vm: &mut Vm, left: Value, right: Value) -> Res {
    require_sequence(vm, left)?;
    vm.binary(BinaryOp::Add, left, right)
}

fn concat_in_place(vm: &mut Vm, left: Value, right: Value) -> Res {
    require_sequence(vm, left)?;
    vm.in_place(BinaryOp::Add, left, right)
}

fn require_iterable(vm: &mut Vm, value: Value) -> Res<()> {
    if !vm.is_iterable(value) {
        fail!(TypeError, "argument of type '{}' is not iterable", vm.type_name(value));
    }
    Ok(())
}

fn count_of(vm: &mut Vm, items: Value, wanted: Value) -> Res<usize> {
    require_iterable(vm, items)?;
    let mut count = 0;
    vm.for_each(items, |vm, item| vm.equal(item, wanted).map(|is_equal| count += usize::from(is_equal)))?;
    Ok(count)
}

fn index_of(vm: &mut Vm, items: Value, wanted: Value) -> Res<usize> {
    require_iterable(vm, items)?;
    let mut visited = 0;
    let is_absent = vm.try_each(items, |vm, item| {
        visited += 1;
        Ok(!vm.equal(item, wanted)?)
    })?;
    if is_absent {
        fail!(ValueError, "sequence.index(x): x not in sequence");
    }
    Ok(visited - 1)
}

fn length_hint(vm: &mut Vm, object: Value, default: Opt<i64>) -> Res<i64> {
    Ok(vm.length_hint(object)?.or(default.0).unwrap_or(0))
}

fn call(vm: &mut Vm, args: Args<'_>) -> Res {
    let (function, args) = args.split_first();
    vm.nested(|vm| vm.call_with(function, args))
}
