//! The members that many classes declare alike: operators, comparisons and `__reduce__`.

use crate::prelude::*;

/// A table of operators and their reflections, which call `apply(vm, op, left, right)`. The receiver is a `$this`.
macro_rules! operators {
    ($class:literal, $this:ty, $apply:path, $($name:literal $op:ident),+) => {
        &[$(
            native!(
                |vm: &mut Vm, this: This<$this>, other: Value| $apply(vm, BinaryOp::$op, this.value, other),
                concat!($class, ".__", $name, "__(self, value, /)")
            ),
            native!(
                |vm: &mut Vm, this: This<$this>, other: Value| $apply(vm, BinaryOp::$op, other, this.value),
                concat!($class, ".__r", $name, "__(self, value, /)")
            ),
        )+]
    };
}

/// A table of the six comparisons, which call `compare(vm, op, this, other)`. The receiver is a `$this`.
macro_rules! comparisons {
    ($class:literal, $this:ty, $compare:path) => {
        comparisons!($class, $this, $compare, "eq" Eq, "ne" Ne, "lt" Lt, "le" Le, "gt" Gt, "ge" Ge)
    };
    ($class:literal, $this:ty, $compare:path, $($name:literal $op:ident),+) => {
        &[$(native!(
            |vm: &mut Vm, this: $this, other: Value| $compare(vm, CompareOp::$op, this, other),
            concat!($class, ".__", $name, "__(self, value, /)")
        )),+]
    };
}

pub(crate) use {comparisons, operators};

/// The state for a container's `__reduce__`: the attributes of an instance of a subclass, else None.
pub fn instance_state(vm: &mut Vm, value: Value) -> Res {
    if matches!(value, Value::Instance(_)) { vm.call_method(value, "__getstate__", &[]) } else { Ok(Value::None) }
}

/// What `__reduce__` returns for a value that `function(*arguments)` makes.
pub fn reduced(vm: &mut Vm, function: Value, arguments: &[Value]) -> Res {
    let arguments = vm.new_tuple(arguments)?;
    vm.new_tuple(&[function, arguments])
}
