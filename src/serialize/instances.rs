//! Instances of classes written in Python, and of the built-in classes whose values take attributes.

use hashbrown::HashMap;

use super::Parts;
use super::cbor::malformed;
use super::import::Unmade;
use crate::object::{Instance, Key, builtin_class_of};
use crate::prelude::*;
use crate::types::object::OBJECT;

/// A library class whose private attributes are not stored. They follow from arguments for its function in `_stored`.
pub struct ValueClass {
    maker: &'static str,
    module: &'static str,
    class: &'static str,
    /// The first `arguments` of them hold the arguments.
    attributes: &'static [&'static str],
    arguments: usize,
}

const fn value_class(
    maker: &'static str,
    (module, class): (&'static str, &'static str),
    attributes: &'static [&'static str],
    arguments: usize,
) -> ValueClass {
    ValueClass { maker, module, class, attributes, arguments }
}

const PATH: &[&str] = &["_text", "_drive", "_root", "_names"];
const NETWORK: &[&str] = &["_first", "_prefix", "_last", "_size"];

static VALUE_CLASSES: &[ValueClass] = &[
    value_class("fraction", ("fractions", "Fraction"), &["_numerator", "_denominator"], 2),
    value_class("normal_distribution", ("statistics", "NormalDist"), &["_mu", "_sigma"], 2),
    value_class("windows_path", ("pathlib", "PureWindowsPath"), PATH, 1),
    value_class("posix_path", ("pathlib", "PurePath"), PATH, 1),
    value_class("ipv4_address", ("ipaddress", "IPv4Address"), &["_ip", "_scope"], 1),
    value_class("ipv6_address", ("ipaddress", "IPv6Address"), &["_ip", "_scope"], 2),
    value_class("ipv4_network", ("ipaddress", "IPv4Network"), NETWORK, 2),
    value_class("ipv6_network", ("ipaddress", "IPv6Network"), NETWORK, 2),
];

/// Whether this attribute of a value class, or of a base that it shares with its kin, is left out of checkpoints.
#[cfg(test)]
pub fn is_derived(class: &str, attribute: &str) -> bool {
    let is_kin = |known: &ValueClass| known.class.ends_with(class.trim_start_matches('_'));
    VALUE_CLASSES.iter().any(|known| is_kin(known) && known.attributes.contains(&attribute))
}

/// The value class of each class that has been met.
pub type Known = HashMap<Value, Option<&'static ValueClass>>;

fn value_class_of(vm: &Vm, class: Value) -> Option<&'static ValueClass> {
    let is_library = |base: &Value| matches!(*base, Value::Class(id) if vm[id].is_library);
    let names: Vec<String> = vm.mro(class).into_iter().filter(is_library).map(|base| vm.full_name(base, &[])).collect();
    VALUE_CLASSES
        .iter()
        .find(|known| names.iter().any(|name| name.split_once('.') == Some((known.module, known.class))))
}

fn fields(vm: &Vm, id: Id<Instance>) -> Vec<(Key, Value)> {
    vm.heap.shapes[vm[id].shape].keys.iter().copied().zip(vm[id].values.iter().copied()).collect()
}

fn is_named(vm: &Vm, key: Key, names: &[&str]) -> bool {
    matches!(key, Key::Attribute(name) | Key::Slot(name) if names.contains(&vm.name_text(name)))
}

pub fn save(vm: &mut Vm, known: &mut Known, id: Id<Instance>, parts: &mut Vec<Value>) -> Res<()> {
    let (class, mut fields) = (vm.type_of(id.into()), fields(vm, id));
    let recipe = known.entry(class).or_insert_with(|| value_class_of(vm, class)).and_then(|it| {
        // One that was never initialised, or that a script has tampered with, is stored as any other instance is.
        let is_plain = |value: &Value| !value.is_on_heap() || matches!(value, Value::Str(_) | Value::BigInt(_));
        let argument =
            |name: &&str| fields.iter().find(|&&(key, _)| is_named(vm, key, &[name])).map(|&(_, value)| value);
        let arguments = it.attributes[..it.arguments].iter().map(|name| argument(name).filter(is_plain));
        Some((it, arguments.collect::<Option<Vec<_>>>()?))
    });
    match recipe {
        Some((value_class, arguments)) => {
            fields.retain(|&(key, _)| !is_named(vm, key, value_class.attributes));
            let maker = [vm.interned(value_class.maker).into()];
            Parts::write_rows(parts, maker.into_iter().chain(arguments).map(|part| [part]));
        }
        None => Parts::write_rows::<1>(parts, []),
    }
    parts.extend([class, vm[id].payload, vm.field(id, Key::Dict).unwrap_or_default()]);
    let slots =
        fields.iter().filter_map(|&(key, value)| if let Key::Slot(name) = key { Some((name, value)) } else { None });
    Parts::write_named(vm, parts, slots);
    let attributes = fields
        .iter()
        .filter_map(|&(key, value)| if let Key::Attribute(name) = key { Some((name, value)) } else { None });
    Parts::write_named(vm, parts, attributes);
    Ok(())
}

/// Whether the engine could have made an instance of this class around this payload.
fn is_possible(vm: &Vm, class: Value, payload: Value) -> bool {
    let own_class = match payload {
        Value::Unbound => Some(&OBJECT),
        Value::Object(_) if let Some(unmade) = vm.heap.object::<Unmade>(payload) => unmade.0,
        Value::Int(_) | Value::BigInt(_) | Value::Float(_) | Value::Str(_) | Value::Object(_) => {
            builtin_class_of(&vm.heap, payload)
        }
        Value::Tuple(_) | Value::List(_) | Value::Dict(_) | Value::Set(_) => builtin_class_of(&vm.heap, payload),
        // Its class is not known yet, and all that reads one checks what it finds.
        Value::Iter(_) => return matches!(class, Value::Class(id) if vm[id].builtin.next.is_some()),
        _ => None,
    };
    let builtin = vm.builtin_base(class);
    let is_bare = |own: &Type| class == Value::Type(builtin) && builtin == own && !builtin.has_attributes;
    class.is_class()
        && own_class
            .is_some_and(|own| if own == &OBJECT { builtin == own } else { builtin.derives_from(own) && !is_bare(own) })
}

/// Returns false if it still has to be [constructed](construct).
pub fn load(vm: &mut Vm, id: Id<Instance>, parts: &mut Parts<'_>) -> Res<bool> {
    let recipe = parts.rows::<1>(&vm.heap)?;
    let (class, payload, dict) = (parts.take(&vm.heap)?, parts.optional()?, parts.take::<Option<DictId>>(&vm.heap)?);
    if !is_possible(vm, class, payload) {
        return Err(malformed());
    }
    vm[id] = Instance::new(vm.first_shape(class), payload);
    let slots = parts.named(vm)?.into_iter().map(|(name, value)| (Key::Slot(name), value));
    for (key, value) in slots.chain(dict.map(|dict| (Key::Dict, dict.into()))) {
        vm.set_field(id, key, value)?;
    }
    let attributes = parts.named(vm)?;
    if dict.is_some() && !attributes.is_empty() {
        return Err(malformed());
    }
    attributes.into_iter().try_for_each(|(name, value)| vm.set_own_attribute(id.into(), name, value))?;
    Ok(recipe.is_empty())
}

/// Gives an instance of a value class the private attributes that this release has.
pub fn construct(vm: &mut Vm, id: Id<Instance>, parts: &mut Parts<'_>) -> Res<()> {
    let mut recipe = Parts(parts.rows::<1>(&vm.heap)?.as_flattened());
    parts.0 = &[];
    let maker = recipe.text(vm)?;
    let value_class = VALUE_CLASSES.iter().find(|known| known.maker == &*maker).ok_or_else(malformed)?;
    let Value::Instance(model) = vm.call_library("_stored", value_class.maker, recipe.rest()?)? else {
        return Err(malformed());
    };
    for (key, value) in fields(vm, model) {
        match key {
            _ if !is_named(vm, key, value_class.attributes) => {}
            Key::Attribute(name) => vm.set_own_attribute(id.into(), name, value)?,
            _ => drop(vm.set_field(id, key, value)?),
        }
    }
    Ok(())
}
