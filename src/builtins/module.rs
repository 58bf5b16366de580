//! The class of modules.

use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::heap::ModuleId;

pub static MODULE: Type = Type::new("module")
    .inert()
    .members(&[&[native!(repr, "module.__repr__(self)"), getter!(exports, "module.__dict__")]]);

impl FromArg for ModuleId {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        if let Value::Module(module) = value { Ok(module) } else { Err(mismatch("module", value)) }
    }
}

fn repr(vm: &mut Vm, this: ModuleId) -> Res<String> {
    Ok(format!("<module '{}' (built-in)>", vm.module_name(this)))
}

/// A copy, so that nothing private can be reached or replaced through it.
fn exports(vm: &mut Vm, this: ModuleId) -> Res<DictId> {
    let exports = dict::new(vm)?;
    for name in vm.public_names(this) {
        if let Some(value) = vm.find_attr(Value::Module(this), name.as_str())? {
            let key = vm.interned(&name);
            dict::set(vm, exports, key.into(), value)?;
        }
    }
    Ok(exports)
}
