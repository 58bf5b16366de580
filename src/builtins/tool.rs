//! The class of the host's tools. A script holds only a tool's name.

use crate::prelude::*;

pub static TOOL: Type = Type::new("tool").inert().members(&[&[
    native!(raw super::function::call, "tool.__call__(self, ...)"),
    native!(|vm: &mut Vm, this: Value| Ok(format!("<tool {}>", name(vm, this)?)), "tool.__repr__(self)"),
    getter!(name, "tool.__name__"),
    getter!(name, "tool.__qualname__"),
    getter!(doc, "tool.__doc__"),
]]);

fn name(vm: &mut Vm, this: Value) -> Res<String> {
    let Value::Tool(tool) = this else { return Err(mismatch("tool", this)) };
    Ok(vm.name_text(tool.name()).to_owned())
}

fn doc(vm: &mut Vm, this: Value) -> Res<Option<String>> {
    let name = name(vm, this)?;
    Ok(vm.tool_manual(&name)?.map(|manual| manual.description.clone()).filter(|text| !text.is_empty()))
}
