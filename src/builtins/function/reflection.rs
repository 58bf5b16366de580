//! What packages can see of a function's insides. One of the library's shows only its parameters.

use super::{Function, members};
use crate::builtins::code::{CodeObject, Runnable};
use crate::builtins::dict;
use crate::builtins::functions::evaluation::{only_for_packages, scope_of};
use crate::prelude::*;
use crate::runtime::heap::Variable;

type FunctionId = Id<Function>;

pub const CONSTRUCTOR: Native = native!(new, "function(code, globals, name=, argdefs=, closure=, kwdefaults=)");

pub static MEMBERS: &[Native] = &[
    getter!(code, "function.__code__"),
    setter!(set_code, "function.__code__"),
    getter!(globals, "function.__globals__"),
    getter!(closure, "function.__closure__"),
];

fn code(vm: &mut Vm, this: FunctionId) -> Res<Ref<CodeObject>> {
    vm.guard_attribute("__code__")?;
    vm.new_object(CodeObject(crate::eval::vm::whole_code(vm.codes[vm[this].code].code())?))
}

fn set_code(vm: &mut Vm, this: FunctionId, Runnable(code): Runnable) -> Res<()> {
    vm.guard_attribute("__code__")?;
    let old = vm[this].code;
    if vm.codes[old].is_library {
        return Err(unsupported!("packages", "the code of one of the library's functions cannot be replaced"));
    }
    let (name, doc) = (members::name(vm, this)?, members::doc(vm, this)?);
    let (wanted, found) = (vm[this].captures.len(), code.captures.len());
    if wanted != found {
        fail!(ValueError, "{}() requires a code object with {wanted} free vars, not {found}", vm.to_text(name)?);
    }
    let qualified_name = vm.new_text(vm.function_name(this))?;
    let details = vm[this].details_mut();
    (details.name, details.qualified_name, details.doc) = (name, qualified_name, doc);
    vm[this].code = vm.adopt_code(code, vm.codes[old].scope);
    vm.cache.clear();
    vm.charge(200)
}

fn globals(vm: &mut Vm, this: FunctionId) -> Res {
    vm.guard_attribute("__globals__")?;
    globals_of(vm, this)
}

pub fn globals_of(vm: &mut Vm, function: FunctionId) -> Res {
    let linked = &vm.codes[vm[function].code];
    let scope = linked.scope;
    if !linked.is_library {
        return vm.globals_of(scope);
    }
    let (stand_in, key, name) = (dict::new(vm)?, vm.name_str(names::NAME), vm.module_name_in(scope));
    dict::set(vm, stand_in, key.into(), name).map(|()| stand_in.into())
}

fn closure(vm: &mut Vm, this: FunctionId) -> Res {
    vm.guard_attribute("__closure__")?;
    let cells: Vec<Value> = vm[this].captures.iter().map(|&cell| cell.into()).collect();
    if cells.is_empty() || vm.codes[vm[this].code].is_library { Ok(Value::None) } else { vm.new_tuple(&cells) }
}

fn new(
    vm: &mut Vm,
    Runnable(code): Runnable,
    globals: Value,
    name: Option<Value>,
    defaults: Option<Value>,
    cells: Option<TupleId>,
    keyword_defaults: Option<Value>,
) -> Res {
    only_for_packages(vm, "exec")?;
    let scope = scope_of(vm, globals).ok_or_else(|| mismatch("dict", globals))?;
    let cells = cells.map(|cells| vm[cells].to_vec()).unwrap_or_default();
    if cells.len() != code.captures.len() {
        fail!(ValueError, "{} requires closure of length {}, not {}", code.name, code.captures.len(), cells.len());
    }
    let captures = cells.into_iter().map(|cell| Id::<Variable>::from_arg(vm, cell)).collect::<Res<_>>()?;
    vm.charge(8)?;
    let code = vm.adopt_code(code, scope);
    let function = vm.alloc(Function { captures, ..Function::new(code) })?.into();
    for (attribute, value) in [("__name__", name), ("__defaults__", defaults), ("__kwdefaults__", keyword_defaults)] {
        value.map_or(Ok(()), |value| vm.set_attr(function, attribute, value))?;
    }
    Ok(function)
}
