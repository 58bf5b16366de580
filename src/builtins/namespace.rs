//! What `globals()` gives: a mapping whose items are the variables of a module.

use crate::builtins::dict;
use crate::builtins::members::comparisons;
use crate::eval::vm::MAIN;
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::state::{Form, Parts, malformed};

#[derive(Clone)]
pub struct Namespace(pub ModuleId);

impl Object for Namespace {
    fn class(&self) -> &'static Type {
        &NAMESPACE
    }
}

pub static NAMESPACE: Type = Type::new("globals")
    .match_kind(MatchKind::Mapping)
    .members(&[MEMBERS, comparisons!("globals", Variables, compare)])
    .unhashable();

/// The module of a [`Namespace`].
#[derive(Clone, Copy)]
struct Variables(ModuleId);

impl FromArg for Variables {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Ref::<Namespace>::from_arg(vm, value).map(|this| Self(vm[this].0))
    }
}

/// A method that reads, and so can work on a copy.
macro_rules! on_copy {
    ($signature:literal, |$vm:ident, $copy:ident $(, $argument:ident)*| $body:expr) => {
        native!(
            |$vm: &mut Vm, this: Variables $(, $argument: Value)*| {
                let $copy = Value::Dict(snapshot($vm, this.0)?);
                $body
            },
            concat!("globals.", $signature)
        )
    };
}

static MEMBERS: &[Native] = &[
    native!(item, "globals.__getitem__(self, key, /)"),
    native!(assign, "globals.__setitem__(self, key, value, /)"),
    native!(
        |vm: &mut Vm, this: Variables, key: Value| pop(vm, this, key, Value::Unbound).map(drop),
        "globals.__delitem__(self, key, /)"
    ),
    native!(
        |vm: &mut Vm, this: Variables, key: Value| Ok(find(vm, this, key)?.is_some()),
        "globals.__contains__(self, key, /)"
    ),
    native!(get, "globals.get(self, key, default=, /)"),
    native!(set_default, "globals.setdefault(self, key, default=, /)"),
    native!(pop, "globals.pop(self, key, default=, /)"),
    native!(raw update, "globals.update(self, ...)"),
    native!(in_place_or, "globals.__ior__(self, value, /)"),
    native!(clear, "globals.clear(self)"),
    native!(repr, "globals.__repr__(self)"),
    getter!(|_: &mut Vm, _: Variables| Ok(Value::Type(&dict::DICT)), "globals.__class__"),
    on_copy!("__len__(self)", |vm, copy| vm.len(copy)),
    on_copy!("__iter__(self)", |vm, copy| vm.iter(copy)),
    on_copy!("__reversed__(self)", |vm, copy| vm.call_method(copy, "__reversed__", &[])),
    on_copy!("__or__(self, value, /)", |vm, copy, other| plain(vm, other).and_then(|it| vm.binary(
        BinaryOp::Or,
        copy,
        it
    ))),
    on_copy!("__ror__(self, value, /)", |vm, copy, other| vm.binary(BinaryOp::Or, other, copy)),
    on_copy!("keys(self)", |vm, copy| vm.call_method(copy, "keys", &[])),
    on_copy!("values(self)", |vm, copy| vm.call_method(copy, "values", &[])),
    on_copy!("items(self)", |vm, copy| vm.call_method(copy, "items", &[])),
    on_copy!("copy(self)", |vm, copy| Ok(copy)),
    on_copy!("__copy__(self)", |vm, copy| Ok(copy)),
];

/// The one namespace of a module that is not the library's.
pub fn of(vm: &mut Vm, module: ModuleId) -> Res {
    if !vm.globals.modules[module.0].namespace.is_bound() {
        vm.globals.modules[module.0].namespace = vm.new_object(Namespace(module))?.into();
    }
    Ok(vm.globals.modules[module.0].namespace)
}

/// A dict of the variables as they are now.
pub fn snapshot(vm: &mut Vm, module: ModuleId) -> Res<DictId> {
    let implied = [(names::NAME, vm.interned(vm.shown_module_name(module)).into()), (names::DOC, Value::None)];
    let variables: Vec<_> = implied.into_iter().chain(vm.globals.variables(module)).collect();
    let slot_count = vm.globals.slots_of(module).len();
    vm.charge(slot_count)?;
    let copy = dict::new(vm)?;
    for (name, value) in variables {
        let key = vm.name_str(name);
        dict::set(vm, copy, key.into(), value)?;
    }
    Ok(copy)
}

/// A dict in place of a namespace, and any other value as it is.
pub fn plain(vm: &mut Vm, value: Value) -> Res {
    match vm.heap.object::<Namespace>(value) {
        Some(&Namespace(module)) => snapshot(vm, module).map(Value::Dict),
        None => Ok(value),
    }
}

/// The script's tools can be looked up too, though they are not listed.
fn find(vm: &mut Vm, Variables(module): Variables, key: Value) -> Res<Option<Value>> {
    let Some(text) = vm.as_text(key) else { return dict::hashed(vm, key).map(|_| None) };
    vm.charge_bytes(text.len())?;
    if let Some(value) = vm.names.find(&text).and_then(|name| vm.globals.get(module, name)) {
        return Ok(Some(vm.rooted(value)));
    }
    Ok(match &*text {
        "__name__" => Some(vm.interned(vm.shown_module_name(module)).into()),
        "__doc__" => Some(Value::None),
        name if module == MAIN && !name.contains('.') => vm.tool_named(name),
        _ => None,
    })
}

fn item(vm: &mut Vm, this: Variables, key: Value) -> Res {
    find(vm, this, key)?.ok_or_else(|| dict::key_error(vm, key))
}

fn get(vm: &mut Vm, this: Variables, key: Value, default: Option<Value>) -> Res<Option<Value>> {
    Ok(find(vm, this, key)?.or(default))
}

fn assign(vm: &mut Vm, Variables(module): Variables, key: Value, value: Value) -> Res<()> {
    let Some(text) = vm.as_text(key) else {
        fail!(TypeError, "the name of a variable must be a string, not '{}'", vm.type_name(key));
    };
    let name = vm.computed_name(&text)?;
    vm.assign_global(module, name, value)
}

fn set_default(vm: &mut Vm, this: Variables, key: Value, default: Option<Value>) -> Res {
    let default = default.unwrap_or(Value::None);
    find(vm, this, key)?.map_or_else(|| assign(vm, this, key, default).map(|()| default), Ok)
}

fn pop(vm: &mut Vm, this: Variables, key: Value, default: Value) -> Res {
    match find(vm, this, key)? {
        Some(value) => assign(vm, this, key, Value::Unbound).map(|()| value),
        None => default.bound().ok_or_else(|| dict::key_error(vm, key)),
    }
}

fn update(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let (this, additions) = (Variables::from_arg(vm, this)?, dict::new(vm)?);
    dict::fill(vm, additions, args, "update")?;
    dict::try_each_entry(vm, additions, &mut |vm, entry, value| assign(vm, this, entry.key, value).map(|()| true))?;
    Ok(Value::None)
}

fn in_place_or(vm: &mut Vm, this: Value, other: Value) -> Res {
    update(vm, Args::new(&[this, other])).map(|_| this)
}

fn clear(vm: &mut Vm, Variables(module): Variables) -> Res<()> {
    vm.globals.unbind_all(module);
    let count = vm.globals.slots_of(module).len();
    vm.charge_items(count)
}

fn repr(vm: &mut Vm, this: Value) -> Res<TextBuf> {
    TextBuf::written(|out| {
        let is_shown = vm.guard_repr(this, |vm| plain(vm, this).and_then(|copy| vm.write_repr(out, copy)))?;
        if is_shown { Ok(()) } else { out.push_str(vm, "{...}") }
    })
}

fn compare(vm: &mut Vm, op: CompareOp, this: Variables, other: Value) -> Res {
    let (copy, other) = (snapshot(vm, this.0)?, plain(vm, other)?);
    vm.nested(|vm| vm.compare(op, copy.into(), other))
}

pub static FORMS: &[Form] = &[Form::new(&NAMESPACE, save, load)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Variables(module) = Variables::from_arg(vm, value)?;
    Ok(vec![if module == MAIN { Value::None } else { Value::Module(module) }])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    match parts.optional()? {
        Value::None => Ok(Box::new(Namespace(MAIN))),
        Value::Module(module) if vm.definition_of(module).is_none() => Ok(Box::new(Namespace(module))),
        _ => Err(malformed()),
    }
}
