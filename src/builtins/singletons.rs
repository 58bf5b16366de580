//! The classes of None, NotImplemented and Ellipsis, and of closure cells.

use crate::prelude::*;
use crate::runtime::heap::Variable;

pub static NONE_TYPE: Type =
    Type::new("NoneType").inert().constructor(native!(|_: &mut Vm| Ok(()), "NoneType()")).members(&[&[
        native!(|_: &mut Vm| Ok("None"), "NoneType.__repr__(self)"),
        native!(|_: &mut Vm| Ok(false), "NoneType.__bool__(self)"),
        native!(|vm: &mut Vm| vm.hash(Value::None), "NoneType.__hash__(self)"),
    ]]);

pub static NOT_IMPLEMENTED_TYPE: Type = Type::new("NotImplementedType")
    .inert()
    .constructor(native!(|_: &mut Vm| Ok(Value::NotImplemented), "NotImplementedType()"))
    .members(&[&[
        native!(|_: &mut Vm| Ok("NotImplemented"), "NotImplementedType.__repr__(self)"),
        native!(refuse_truth, "NotImplementedType.__bool__(self)"),
    ]]);

pub static ELLIPSIS_TYPE: Type = Type::new("ellipsis")
    .inert()
    .constructor(native!(|_: &mut Vm| Ok(Value::Ellipsis), "EllipsisType()"))
    .members(&[&[native!(|_: &mut Vm| Ok("Ellipsis"), "ellipsis.__repr__(self)")]]);

pub static CELL: Type = Type::new("cell")
    .inert()
    .constructor(native!(|vm: &mut Vm, value: Value| vm.alloc(Variable(value)), "cell(contents=, /)"))
    .members(&[&[getter!(contents, "cell.cell_contents"), setter!(set_contents, "cell.cell_contents")]]);

impl FromArg for Id<Variable> {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        if let Value::Cell(cell) = value { Ok(cell) } else { Err(mismatch("cell", value)) }
    }
}

fn contents(vm: &mut Vm, this: Id<Variable>) -> Res {
    vm[this].0.bound().ok_or_else(|| error!(ValueError, "Cell is empty"))
}

fn set_contents(vm: &mut Vm, this: Id<Variable>, value: Value) -> Res<()> {
    vm[this].0 = value;
    Ok(())
}

fn refuse_truth(_: &mut Vm) -> Res {
    fail!(TypeError, "NotImplemented should not be used in a boolean context")
}
