//! `builtins`, for packages.

use crate::builtins::{dict, functions};
use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("builtins")
    .for_packages()
    .natives(&[&[native!(table, "builtins._native_builtins()")]])
    .source(include_str!("builtins.py"))];

fn table(vm: &mut Vm) -> Res<DictId> {
    let table = dict::new(vm)?;
    for name in functions::names() {
        let key = vm.interned(name);
        dict::set(vm, table, key.into(), functions::find(name).unwrap_or(Value::None))?;
    }
    Ok(table)
}
