//! The classes of None, NotImplemented and Ellipsis, and of closure cells.

use crate::prelude::*;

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

pub static CELL: Type = Type::new("cell").inert();

fn refuse_truth(_: &mut Vm) -> Res {
    fail!(TypeError, "NotImplemented should not be used in a boolean context")
}
