//! Finds the name under which a thing of the builtins or the library is stored: Python's public one, or the schema's.

use hashbrown::{HashMap, HashSet};

use super::forms::CATALOGUE;
use super::library_lookup::{BUILTINS, Listed, public_value};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::state::Patches;
use crate::state::kind;
use crate::state::{functions_inside, is_identified};

/// The kind and the parts of the node of a value that is known by name.
pub struct Path {
    pub kind: u8,
    pub names: Vec<&'static str>,
    /// The names that follow, which the interpreter holds.
    pub attributes: Vec<Name>,
}

impl Path {
    fn new(kind: u8, names: &[&'static str]) -> Self {
        Self { kind, names: names.to_vec(), attributes: Vec::new() }
    }

    fn then(mut self, attributes: impl IntoIterator<Item = Name>) -> Self {
        self.attributes.extend(attributes);
        self
    }
}

/// A variable of a module.
#[derive(Clone, Copy)]
pub struct Home {
    pub module: ModuleId,
    pub name: Name,
}

/// An attribute of a class, or the function that is the `accessor` of the descriptor there.
#[derive(Clone, Copy)]
pub struct Member {
    class: Value,
    attribute: Name,
    accessor: Option<Name>,
}

/// Where the values that the loaded modules began with are to be found.
#[derive(Default)]
pub struct LibraryNames {
    pub homes: HashMap<Value, Vec<Home>>,
    pub members: HashMap<Value, Vec<Member>>,
    pub listed: Listed,
    /// The library's classes, in the order in which they were defined.
    classes: Vec<Value>,
}

impl LibraryNames {
    pub fn gather(vm: &mut Vm) -> Self {
        let mut names = Self { listed: Listed::gather(vm), ..Self::default() };
        for module in (0..vm.globals.modules.len()).map(ModuleId) {
            names.add_module(vm, module);
        }
        for class in names.classes.clone() {
            for (attribute, value) in vm.original_attributes(class).to_vec() {
                let inside =
                    functions_inside(vm, value).into_iter().map(|(accessor, function)| (Some(accessor), function));
                for (accessor, value) in inside.chain([(None, value)]) {
                    let accessor = accessor.map(|accessor| vm.name(accessor));
                    names.members.entry(value).or_default().push(Member { class, attribute, accessor });
                }
            }
        }
        names
    }

    fn add_module(&mut self, vm: &mut Vm, module: ModuleId) {
        let Some(definition) = vm.globals.modules[module.0].definition else { return };
        let mut variables: Vec<(Name, Value)> = vm.globals.originals(module).collect();
        for native in definition.natives.iter().copied().flatten() {
            let constant = vm.constants.iter().find(|(known, _)| *known == native).map(|&(_, value)| value);
            variables.push((vm.name(native.name), constant.unwrap_or(Value::Native(native))));
        }
        let public: HashSet<String> = vm.public_names(module).into_iter().collect();
        for (name, value) in variables.into_iter().filter(|&(_, value)| is_identified(value)) {
            let homes = self.homes.entry(value).or_default();
            if homes.is_empty() && matches!(value, Value::Class(_)) {
                self.classes.push(value);
            }
            let is_offered = !definition.is_private() && public.contains(vm.name_text(name));
            homes.insert(if is_offered { 0 } else { homes.len() }, Home { module, name });
        }
    }

    /// Whether the library counts on there being just one of this, so that a copy would not do.
    pub fn is_unique(&self, value: Value) -> bool {
        self.homes.contains_key(&value) || self.members.contains_key(&value)
    }

    pub fn path(&self, vm: &mut Vm, value: Value) -> Res<Option<Path>> {
        if let Some(path) = builtin_path(vm, value) {
            return Ok(Some(path));
        }
        if let Some(path) = self.public_path(vm, value)?.or_else(|| self.listed_path(value)) {
            return Ok(Some(path));
        }
        for &member in self.members.get(&value).into_iter().flatten() {
            if self.is_public_attribute(vm, member)
                && let Some(owner) = self.owner_path(vm, member)?
            {
                return Ok(Some(owner.then([member.attribute]).then(member.accessor)));
            }
        }
        Ok(None)
    }

    fn public_path(&self, vm: &mut Vm, value: Value) -> Res<Option<Path>> {
        // What the schema lists keeps that name, whatever second name the extras for packages give it.
        let is_listed = self.listed.entry(value).is_some();
        let is_extras = |module: &Module| module.is_for_packages && module.shown_name != module.name;
        for &home in self.homes.get(&value).into_iter().flatten() {
            let exporter = exporter_of(vm, home, value)?;
            if let Some(module) = exporter.filter(|&it| !(is_listed && vm.definition_of(it).is_some_and(is_extras))) {
                return Ok(Some(Path::new(kind::NAMED, &[vm.module_name(module)]).then([home.name])));
            }
        }
        Ok(None)
    }

    fn listed_path(&self, value: Value) -> Option<Path> {
        self.listed.entry(value).map(|entry| Path::new(kind::LISTED, &[entry.name]))
    }

    fn is_public_attribute(&self, vm: &Vm, member: Member) -> bool {
        let name = vm.name_text(member.attribute);
        let is_declared = || self.listed.entry(member.class).is_some_and(|entry| entry.public.contains(&name));
        !name.starts_with('_') || name.ends_with('_') || is_declared()
    }

    /// A public class that has the member, by inheritance if need be, or else a listed one.
    fn owner_path(&self, vm: &mut Vm, member: Member) -> Res<Option<Path>> {
        let defines = |vm: &Vm, class: Value| vm.own_class_attribute(class, member.attribute).is_some();
        let inherits = |class: &Value| {
            vm.mro(*class).into_iter().find(|&base| base == member.class || defines(vm, base)) == Some(member.class)
        };
        let heirs: Vec<Value> = self.classes.iter().copied().filter(inherits).collect();
        for &heir in &heirs {
            if let Some(path) = self.public_path(vm, heir)? {
                return Ok(Some(path));
            }
        }
        Ok(heirs.into_iter().find_map(|heir| self.listed_path(heir)))
    }
}

fn builtin_path(vm: &Vm, value: Value) -> Option<Path> {
    let member = |native: &'static Native| {
        Some(Path::new(kind::BUILTIN, &[CATALOGUE.names[CATALOGUE.owners.get(&native)?], native.name]))
    };
    match value {
        Value::NotImplemented => Some(Path::new(kind::NAMED, &[BUILTINS, "NotImplemented"])),
        Value::Ellipsis => Some(Path::new(kind::NAMED, &[BUILTINS, "Ellipsis"])),
        Value::Module(module) if !vm.is_private_module(module) => {
            Some(Path::new(kind::NAMED, &[vm.module_name(module)]))
        }
        Value::Type(class) => CATALOGUE.names.get(&class).map(|name| Path::new(kind::BUILTIN, &[name])),
        Value::Native(native) if crate::builtins::functions::find(native.name) == Some(value) => {
            Some(Path::new(kind::NAMED, &[BUILTINS, native.name]))
        }
        Value::Native(native) => member(native),
        Value::Object(_) => {
            vm.constants.iter().filter(|&&(_, known)| known == value).find_map(|&(native, _)| member(native))
        }
        _ => None,
    }
}

/// The module that offers a value under the name that it has at home: that module, or one that loads it on demand.
fn exporter_of(vm: &mut Vm, Home { module, name }: Home, value: Value) -> Res<Option<ModuleId>> {
    let offers = |vm: &Vm, module| !vm.is_private_module(module) && vm.is_public(module, name);
    if offers(vm, module) {
        return Ok(Some(module));
    }
    let class = if value.is_class() { value } else { vm.type_of(value) };
    let of_class = vm.own_class_attribute(class, names::MODULE).and_then(|name| vm.as_text(name));
    for declared in [Some(vm.shown_module_name(module)), of_class.as_deref()].into_iter().flatten() {
        if vm.library.is_public(declared) {
            vm.import(declared)?;
        }
    }
    for other in (0..vm.globals.modules.len()).map(ModuleId) {
        let is_patched = vm.local::<Patches>().0.contains(&(Value::Module(other), name));
        if offers(vm, other) && (is_patched || public_value(vm, other, name)? == Some(value)) {
            return Ok(Some(other));
        }
    }
    Ok(None)
}
