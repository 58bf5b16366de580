//! The class of modules. Those that are imported are [`Value::Module`]s, and one that is made by hand is an instance.

use crate::builtins::{dict, namespace};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::state::Form;

pub static MODULE: Type = Type::new("module")
    .inert()
    .subclassable()
    .with_attributes()
    .blank(|vm| vm.new_object(Handmade).map(Value::from))
    .members(&[&[
        native!(init, "module.__init__(self, name, doc=)"),
        native!(repr, "module.__repr__(self)"),
        native!(dir, "module.__dir__(self)"),
        getter!(variables, "module.__dict__"),
    ]]);

/// What an instance of the class holds.
#[derive(Clone)]
struct Handmade;

impl Object for Handmade {
    fn class(&self) -> &'static Type {
        &MODULE
    }
}

pub static FORM: Form = Form::new(&MODULE, |_, _| Ok(Vec::new()), |_, _, _| Ok(Box::new(Handmade)));

impl FromArg for ModuleId {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        if let Value::Module(module) = value { Ok(module) } else { Err(mismatch("module", value)) }
    }
}

pub fn is_handmade(heap: &Heap, value: Value) -> bool {
    heap.object::<Handmade>(value).is_some()
}

fn init(vm: &mut Vm, this: This<Ref<Handmade>>, name: This<Text>, doc: Option<Value>) -> Res<()> {
    let given = [("__name__", name.value), ("__doc__", doc.unwrap_or(Value::None))];
    for (name, value) in given.into_iter().chain(["__package__", "__loader__", "__spec__"].map(|it| (it, Value::None)))
    {
        let name = vm.name(name);
        vm.set_own_attribute(this.value, name, value)?;
    }
    Ok(())
}

/// An attribute that the module itself has, without asking its `__getattr__`.
fn own(vm: &mut Vm, this: Value, name: &str) -> Option<Value> {
    let name = vm.name(name);
    if let Value::Module(module) = this { vm.globals.get(module, name) } else { vm.own_attribute(this, name) }
}

fn repr(vm: &mut Vm, this: Value) -> Res<String> {
    if let Value::Module(module) = this
        && !vm.is_open_module(module)
    {
        return Ok(format!("<module '{}' (built-in)>", vm.module_name(module)));
    }
    let name = vm.find_attr(this, names::NAME)?.map_or(Ok("'?'".into()), |name| vm.repr(name))?;
    Ok(match own(vm, this, "__file__").filter(|file| !file.is_none()) {
        Some(file) => format!("<module {name} from {}>", vm.repr(file)?),
        None => format!("<module {name}>"),
    })
}

fn dir(vm: &mut Vm, this: Value) -> Res {
    match (own(vm, this, "__dir__"), this) {
        (Some(hook), _) => vm.call(hook, &[]),
        (None, Value::Module(module)) if !vm.is_open_module(module) => {
            crate::builtins::object::dir(vm, this).map(Value::List)
        }
        _ => variables(vm, this),
    }
}

/// Of a library module it is a copy, so that nothing private can be reached or replaced through it.
fn variables(vm: &mut Vm, this: Value) -> Res {
    let module = match this {
        Value::Module(module) if vm.is_open_module(module) => return namespace::of(vm, module),
        Value::Module(module) => module,
        _ if is_handmade(&vm.heap, this) => return vm.attribute_dict(this).map(Value::Dict),
        _ => return Err(mismatch("module", this)),
    };
    let exports = dict::new(vm)?;
    for name in vm.public_names(module) {
        if let Some(value) = vm.find_attr(this, name.as_str())? {
            let key = vm.interned(&name);
            dict::set(vm, exports, key.into(), value)?;
        }
    }
    Ok(exports.into())
}
