//! Finds the things of the builtins and the library by name, and the other way round.
//!
//! A checkpoint may name only what a script could come to hold under the importer's policy.

use hashbrown::HashMap;

use super::cbor::malformed;
use super::forms::CATALOGUE;
use crate::eval::vm::Patches;
use crate::heap::ModuleId;
use crate::native::Kind;
use crate::prelude::*;
use crate::security::policy;
use crate::state::kind;
use crate::stdlib::is_importable;

const BUILTINS: &str = "builtins";

/// The private functions that the library leaves where a script's values can hold them. No other may be named.
pub const HELD_FUNCTIONS: &[(&str, &str)] = &[
    ("_aliases", "_starred"),
    ("_enum_tools", "_check_continuous"),
    ("_enum_tools", "_check_named_flags"),
    ("_enum_tools", "_check_unique"),
    ("_enum_type", "_dataclass_value_repr"),
    ("_protocols", "_guarded_init"),
    ("_protocols", "_has_members"),
    ("_structure", "new_tuple"),
    ("_structure", "repr_fields"),
    ("_typing_tools", "_called_overload"),
    ("asyncio", "_wake"),
    ("copy", "_new_instance"),
    ("logging", "_log_warning"),
    ("random", "_below_from_floats"),
];

/// A module, one of its variables, and perhaps an attribute of the class in that.
#[derive(Clone, Copy)]
pub struct Place {
    pub module: ModuleId,
    pub name: Name,
    pub attribute: Option<Name>,
}

/// Whether it matters which object this is, so that a copy would not do.
fn is_identified(value: Value) -> bool {
    matches!(value, Value::Function(_) | Value::Class(_) | Value::Instance(_) | Value::Object(_) | Value::Native(_))
}

/// Whether a class has had this attribute since it was made. Other values may be what it has worked out since.
fn is_definition(vm: &Vm, class: Value, value: Value) -> bool {
    let is_descriptor =
        matches!(vm.heap.payload(value), Value::Object(id) if vm[id].object().class().own_member("__get__").is_some());
    matches!(value, Value::Function(_) | Value::Class(_) | Value::Native(_))
        || is_descriptor
        || vm.type_of(value) == class
}

/// Whether a checkpoint may name this, though its module does not offer it. Any class is to be had through `type`.
fn may_be_private(module: &str, name: &str, value: Value) -> bool {
    !matches!(module, "_sandbox" | "sys")
        && (matches!(value, Value::Class(_) | Value::Instance(_)) || HELD_FUNCTIONS.contains(&(module, name)))
}

/// The best name of each value that the loaded modules began with.
pub struct LibraryNames {
    pub places: HashMap<Value, Place>,
}

impl LibraryNames {
    pub fn gather(vm: &mut Vm) -> Self {
        let patches = vm.local::<Patches>().clone();
        let mut found = Vec::new();
        for module in (0..vm.globals.modules.len()).map(ModuleId) {
            let Some(definition) = vm.globals.modules[module.0].definition else { continue };
            let mut members: Vec<(Name, Value)> = vm.globals.originals(module).collect();
            for native in definition.natives.iter().copied().flatten() {
                let constant = vm.constants.iter().find(|(known, _)| *known == native).map(|&(_, value)| value);
                members.push((vm.name(native.name), constant.unwrap_or(Value::Native(native))));
            }
            let public: hashbrown::HashSet<String> = match is_importable(definition.name, false) {
                true => vm.public_names(module).into_iter().collect(),
                false => hashbrown::HashSet::new(),
            };
            for (name, value) in members.into_iter().filter(|&(_, value)| is_identified(value)) {
                let text = vm.name_text(name);
                let rank = (!public.contains(text), !may_be_private(definition.name, text, value));
                found.push((rank, value, Place { module, name, attribute: None }));
            }
        }
        for index in 0..found.len() {
            let (rank, Value::Class(class), place) = found[index] else { continue };
            let attributes = vm[class].attributes.iter().map(|(&name, &value)| (name, value));
            let untouched = attributes.filter(|&(name, _)| !patches.0.contains_key(&(Value::Class(class), name)));
            let replaced = patches.0.iter().filter(|((owner, _), _)| *owner == Value::Class(class));
            for (name, value) in untouched.chain(replaced.map(|(&(_, name), &original)| (name, original))) {
                found.extend(is_definition(vm, class.into(), value).then_some((
                    (rank.0, false),
                    value,
                    Place { attribute: Some(name), ..place },
                )));
            }
        }
        found.sort_by_key(|&((is_private, is_barred), _, place)| {
            (is_private, is_private && is_barred, place.attribute.is_some())
        });
        Self { places: found.into_iter().rev().map(|(_, value, place)| (value, place)).collect() }
    }

    /// The kind and the parts of the node of a value that is known by name.
    pub fn path(&self, vm: &mut Vm, value: Value) -> Res<Option<(u8, Vec<String>)>> {
        let path = |kind, names: &[&str]| Some((kind, names.iter().map(|&name| name.to_owned()).collect()));
        let member = |native: &'static Native| {
            let owner = CATALOGUE.owners.get(&native)?;
            path(kind::BUILTIN, &[CATALOGUE.names[owner], native.name])
        };
        let builtin = match value {
            Value::NotImplemented => path(kind::NAMED, &[BUILTINS, "NotImplemented"]),
            Value::Ellipsis => path(kind::NAMED, &[BUILTINS, "Ellipsis"]),
            Value::Module(module) if is_importable(vm.module_name(module), false) => {
                path(kind::NAMED, &[vm.module_name(module)])
            }
            Value::Type(class) => CATALOGUE.names.get(&class).and_then(|name| path(kind::BUILTIN, &[name])),
            Value::Native(native) if crate::builtins::find(native.name) == Some(value) => {
                path(kind::NAMED, &[BUILTINS, native.name])
            }
            Value::Native(native) => member(native),
            Value::Object(_) => {
                vm.constants.iter().filter(|&&(_, known)| known == value).find_map(|&(native, _)| member(native))
            }
            _ => None,
        };
        let (None, Some(&Place { module, name, attribute })) = (&builtin, self.places.get(&value)) else {
            return Ok(builtin);
        };
        let owner = vm.globals.originals(module).find(|&(known, _)| known == name).map_or(value, |(_, owner)| owner);
        let module = match exporter_of(vm, module, name, owner)? {
            Some(public) => public,
            None if may_be_private(vm.module_name(module), vm.name_text(name), owner) => module,
            None => return Ok(None),
        };
        let names =
            [vm.module_name(module), vm.name_text(name)].into_iter().chain(attribute.map(|name| vm.name_text(name)));
        Ok(path(kind::NAMED, &names.collect::<Vec<_>>()))
    }
}

/// The module that offers a value under this name: its own, or the one that loads its own on demand.
fn exporter_of(vm: &mut Vm, module: ModuleId, name: Name, value: Value) -> Res<Option<ModuleId>> {
    let offers = |vm: &Vm, module| is_importable(vm.module_name(module), false) && vm.is_public(module, name);
    if offers(vm, module) {
        return Ok(Some(module));
    }
    let declared = vm.globals.get(module, names::NAME).and_then(|declared| vm.as_text(declared));
    if let Some(declared) = declared.filter(|declared| is_importable(declared, false)) {
        vm.import(&declared)?;
    }
    for other in (0..vm.globals.modules.len()).map(ModuleId) {
        let is_patched = vm.local::<Patches>().0.contains_key(&(Value::Module(other), name));
        if offers(vm, other) && (is_patched || vm.module_attribute(other, name, false)? == Some(value)) {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

pub fn resolve(vm: &mut Vm, kind: u8, path: &[&str]) -> Res {
    vm.charge(20)?;
    let strict = vm.limits.strict;
    let (value, attribute) = match (kind, path) {
        (kind::BUILTIN, [class, member @ ..]) => (CATALOGUE.classes.get(class).map(|&class| class.into()), member),
        (kind::NAMED, [BUILTINS, name]) => {
            (crate::builtins::find(name).filter(|_| policy::refuse_name(name, strict).is_none()), &[][..])
        }
        (kind::NAMED, [module]) => {
            (is_importable(module, strict).then(|| vm.import(module).map(Value::Module)).transpose()?, &[][..])
        }
        (kind::NAMED, [module, name, attribute @ ..]) => (module_member(vm, module, name)?, attribute),
        _ => return Err(malformed()),
    };
    let value = match (value, attribute) {
        (Some(owner), [attribute]) => {
            let name = vm.script_name(attribute)?;
            match vm.own_class_attribute(owner, name) {
                Some(Value::Native(native)) if native.kind == Kind::Constant => Some(vm.constant(native)?),
                found => found.filter(|&found| is_identified(found)),
            }
        }
        (value, []) => value,
        _ => return Err(malformed()),
    };
    value.ok_or_else(|| error!(ValueError, "it names {}, which is not available", path.join(".")))
}

fn module_member(vm: &mut Vm, module: &str, text: &str) -> Res<Option<Value>> {
    if crate::stdlib::find(module).is_none() {
        return Ok(None);
    }
    let (id, name) = (vm.import(module)?, vm.computed_name(text)?);
    let is_offered = is_importable(module, vm.limits.strict) && vm.is_public(id, name);
    match vm.module_attribute(id, name, true) {
        Err(raise) if !raise.is_stop() => Ok(None),
        found => {
            Ok(found?.filter(|&value| is_identified(value) && (is_offered || may_be_private(module, text, value))))
        }
    }
}
