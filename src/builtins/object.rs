//! `object`, and the members that built-in classes get from their flags.

use super::descriptors::Slot;
use super::dict;
use crate::eval::vm::Outcome;
use crate::prelude::*;
use crate::runtime::object::Key;

pub static OBJECT: Type = Type::new("object").inert().members(&[MEMBERS]).subclassable();

static MEMBERS: &[Native] = &[
    native!(repr, "object.__repr__(self)"),
    native!(Vm::repr_value, "object.__str__(self)"),
    native!(format, "object.__format__(self, format_spec, /)"),
    native!(hash, "object.__hash__(self)").known_as(Known::ObjectHash),
    native!(equal, "object.__eq__(self, value, /)").known_as(Known::ObjectEq),
    native!(not_equal, "object.__ne__(self, value, /)").known_as(Known::ObjectNe),
    native!(decline, "object.__lt__(self, value, /)"),
    native!(decline, "object.__le__(self, value, /)"),
    native!(decline, "object.__gt__(self, value, /)"),
    native!(decline, "object.__ge__(self, value, /)"),
    native!(delete_attribute, "object.__delattr__(self, name, /)"),
    native!(dir, "object.__dir__(self)"),
    native!(
        |vm: &mut Vm, this: Value| vm.call_library("copyreg", "_reduce_plainly", &[this]),
        "object.__reduce__(self)"
    ),
    native!(reduce_for_protocol, "object.__reduce_ex__(self, protocol, /)"),
    native!(get_state, "object.__getstate__(self)"),
    native!(raw init_subclass, "object.__init_subclass__(cls, ...)"),
    native!(decline, "object.__subclasshook__(cls, subclass, /)"),
    getter!(class, "object.__class__").known_as(Known::ObjectClass),
    setter!(set_class, "object.__class__"),
    getter!(dict, "object.__dict__"),
    setter!(set_dict, "object.__dict__"),
];

pub static ITERATOR_ITER: Native = native!(|_: &mut Vm, this: Value| Ok(this), "iterator.__iter__(self)");
pub static ITERATOR_NEXT: Native = native!(next, "iterator.__next__(self)");
pub static CLASS_GETITEM: Native = native!(generic_alias, "type.__class_getitem__(cls, item, /)");

fn next(vm: &mut Vm, iterator: Value) -> Res {
    match vm.step_to_end(iterator, Vm::step_builtin)? {
        Outcome::Yielded(item) => Ok(item),
        Outcome::Returned(value) => Err(super::generator::stop_iteration(vm, value)),
    }
}

/// `class[arguments]`
pub fn generic_alias(vm: &mut Vm, class: Value, arguments: Value) -> Res {
    vm.call_library("_aliases", "GenericAlias", &[class, arguments])
}

/// ` at 0x...`, as reprs show an identity.
pub fn address(vm: &mut Vm, value: Value) -> String {
    format!(" at {:#x}", vm.identity(value))
}

fn repr(vm: &mut Vm, this: Value) -> Res<String> {
    Ok(format!("<{} object{}>", vm.full_name(vm.type_of(this), &["builtins"]), address(vm, this)))
}

fn format(vm: &mut Vm, this: Value, spec: Text) -> Res {
    if !spec.is_empty() {
        fail!(TypeError, "unsupported format string passed to {}.__format__", vm.type_name(this));
    }
    vm.str_value(this)
}

pub fn hash(vm: &mut Vm, this: Value) -> Res<i64> {
    Ok(vm.identity(this) >> 4)
}

fn equal(_: &mut Vm, this: Value, other: Value) -> Res {
    Ok(if this == other { Value::True } else { Value::NotImplemented })
}

fn not_equal(vm: &mut Vm, this: Value, other: Value) -> Res {
    match vm.call_special(this, names::EQ, &[other])? {
        None | Some(Value::NotImplemented) => Ok(Value::NotImplemented),
        Some(answer) => Ok((!vm.truth(answer)?).into()),
    }
}

fn decline(_: &mut Vm, _this: Value, _other: Value) -> Res {
    Ok(Value::NotImplemented)
}

fn delete_attribute(vm: &mut Vm, this: Value, name: Value) -> Res<()> {
    let name = vm.attribute_name(name)?;
    vm.plain_set(this, name, Value::Unbound)
}

pub fn dir(vm: &mut Vm, this: Value) -> Res<ListId> {
    let list = vm.empty_list()?;
    for name in vm.attribute_names(this)? {
        let name = vm.new_string(name)?;
        vm.push(list, name)?;
    }
    Ok(list)
}

fn reduce_for_protocol(vm: &mut Vm, this: Value, protocol: i64) -> Res {
    let name = vm.name("__reduce__");
    if protocol < 2 || vm.special(this, name) != vm.lookup((&OBJECT).into(), name) {
        return vm.call_method(this, name, &[]);
    }
    vm.call_library("copyreg", "_reduce_by_new", &[this])
}

/// The attributes, or None if there are none. If any slot is filled, it is a pair of that and a dict of the slots.
fn get_state(vm: &mut Vm, this: Value) -> Res {
    let attributes = vm.attribute_snapshot(this, false)?;
    let attributes = if vm[attributes].is_empty() { Value::None } else { attributes.into() };
    let Value::Instance(id) = this else { return Ok(attributes) };
    let slots = dict::new(vm)?;
    let keys = vm.heap.shapes[vm[id].shape].keys.clone();
    for &key in keys.iter() {
        // A built-in class may keep slots of its own, which have no descriptor.
        if let Key::Slot(name) = key
            && vm.special(this, name).is_some_and(|found| vm.heap.object::<Slot>(found).is_some())
            && let Some(value) = vm.field(id, key)
        {
            let name = vm.name_str(name);
            dict::set(vm, slots, name.into(), value)?;
        }
    }
    if vm[slots].is_empty() { Ok(attributes) } else { vm.new_tuple(&[attributes, slots.into()]) }
}

fn init_subclass(vm: &mut Vm, args: Args<'_>) -> Res {
    let (class, args) = args.split_first();
    let name = if let Value::Class(id) = class { vm[id].qualified_name.to_string() } else { vm.class_name(class) };
    if !args.keywords.is_empty() {
        fail!(TypeError, "{name}.__init_subclass__() takes no keyword arguments");
    }
    if !args.is_empty() {
        fail!(TypeError, "{name}.__init_subclass__() takes no arguments ({} given)", args.positional.len());
    }
    Ok(Value::None)
}

fn class(vm: &mut Vm, this: Value) -> Res {
    Ok(vm.type_of(this))
}

fn set_class(vm: &mut Vm, this: Value, class: Value) -> Res<()> {
    match (this, vm.type_of(this), class) {
        (.., Value::Unbound) => fail!(TypeError, "can't delete __class__ attribute"),
        _ if !class.is_class() => {
            fail!(TypeError, "__class__ must be set to a class, not '{}' object", vm.type_name(class))
        }
        (Value::Instance(instance), Value::Class(old), Value::Class(new)) => vm.change_class(instance, old, new),
        (Value::Class(_) | Value::Module(_), _, Value::Class(_)) => {
            Err(unsupported!("object-model", "the __class__ of a class or a module cannot be assigned"))
        }
        _ => fail!(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses"),
    }
}

fn dict(vm: &mut Vm, this: Value) -> Res<DictId> {
    if !vm.accepts_attributes(this) {
        return Err(vm.no_attribute(this, names::DICT));
    }
    vm.attribute_dict(this)
}

fn set_dict(vm: &mut Vm, this: Value, dict: This<DictId>) -> Res<()> {
    if !vm.accepts_attributes(this) {
        return Err(vm.no_attribute(this, names::DICT));
    }
    vm.replace_attribute_dict(this, dict.value)
}
