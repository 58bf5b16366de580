//! Finds the things of the builtins and the library by name, and the other way round.

use hashbrown::HashMap;

use crate::heap::ModuleId;
use crate::native::Kind;
use crate::prelude::*;
use crate::state::Node;
use crate::types::{function, generator, module, singletons, tool};

/// The module of the builtins, and of the classes that no module exports.
const BUILTINS: &str = "builtins";

static UNLISTED_CLASSES: &[&Type] = &[
    &singletons::NONE_TYPE,
    &singletons::NOT_IMPLEMENTED_TYPE,
    &singletons::ELLIPSIS_TYPE,
    &function::FUNCTION,
    &function::METHOD,
    &generator::GENERATOR,
    &generator::COROUTINE,
    &generator::ASYNC_GENERATOR,
    &module::MODULE,
    &tool::TOOL,
    &crate::types::dict::MAPPING_PROXY,
];

type Path = (&'static str, Vec<String>);

/// The name of each value that the loaded modules offer.
pub struct LibraryNames(HashMap<Value, Path>);

impl LibraryNames {
    pub fn gather(vm: &Vm) -> Self {
        let mut found: Vec<(Value, Path)> = Vec::new();
        for (index, loaded) in vm.globals.modules.iter().enumerate() {
            let Some(definition) = loaded.definition else { continue };
            let variables = vm.globals.variables(ModuleId(index));
            let variables = variables.filter(|&(_, value)| is_identified(value));
            found
                .extend(variables.map(|(name, value)| (value, (definition.name, vec![vm.name_text(name).to_owned()]))));
        }
        // A public name outlasts a private one.
        found.sort_by_key(|(_, (module, path))| module.starts_with('_') || path[0].starts_with('_'));
        for index in 0..found.len() {
            let (Value::Class(class), (module, path)) = found[index].clone() else { continue };
            let attributes = vm[class].attributes.iter().filter(|&(_, &value)| is_identified(value));
            found.extend(
                attributes
                    .map(|(&name, &value)| (value, (module, vec![path[0].clone(), vm.name_text(name).to_owned()]))),
            );
        }
        found.extend(
            vm.constants
                .iter()
                .filter(|(_, value)| is_identified(*value))
                .filter_map(|&(native, value)| Some((value, native_path(native)?))),
        );
        Self(found.into_iter().rev().collect())
    }

    pub fn node(&self, vm: &Vm, value: Value) -> Option<Node> {
        let (module, path) = match value {
            Value::NotImplemented => (BUILTINS, vec!["NotImplemented".to_owned()]),
            Value::Ellipsis => (BUILTINS, vec!["Ellipsis".to_owned()]),
            Value::Module(module) => (vm.module_name(module), Vec::new()),
            Value::Type(class) => class_path(class)?,
            Value::Native(native) => native_path(native)?,
            _ => self.0.get(&value)?.clone(),
        };
        Some(Node::Named { module: module.to_owned(), path })
    }
}

/// Whether it matters which object this is, so that a copy would not do.
fn is_identified(value: Value) -> bool {
    matches!(value, Value::Function(_) | Value::Class(_) | Value::Instance(_) | Value::Object(_))
}

fn builtin_classes() -> impl Iterator<Item = (&'static str, &'static Type)> {
    let listed = crate::builtins::names().filter_map(|name| match crate::builtins::find(name) {
        Some(Value::Type(class)) => Some(class),
        _ => None,
    });
    let own = listed.chain(UNLISTED_CLASSES.iter().copied()).map(|class| (BUILTINS, class));
    own.chain(crate::stdlib::modules().flat_map(|module| module.types.iter().map(|&class| (module.name, class))))
}

fn class_path(class: &'static Type) -> Option<Path> {
    builtin_classes().find(|&(_, known)| known == class).map(|(module, _)| (module, vec![class.name.to_owned()]))
}

fn native_path(native: &'static Native) -> Option<Path> {
    let name = native.name.to_owned();
    let is_value = |value: Option<Value>| value == Some(Value::Native(native));
    if is_value(crate::builtins::find(native.name)) {
        return Some((BUILTINS, vec![name]));
    }
    if let Some(module) =
        crate::stdlib::modules().find(|module| module.natives.iter().any(|table| table.contains(native)))
    {
        return Some((module.name, vec![name]));
    }
    let (module, class) =
        builtin_classes().find(|&(_, class)| is_value(crate::object::builtin_attribute(class, native.name)))?;
    Some((module, vec![class.name.to_owned(), name]))
}

pub fn resolve(vm: &mut Vm, module: &str, path: &[String]) -> Res {
    let missing = || error!(ValueError, "it names {module}.{}, which this release lacks", path.join("."));
    // Nothing that a script holds comes from there, and it has more power than a script.
    if module == "_sandbox" {
        return Err(missing());
    }
    let Some((first, rest)) = path.split_first() else {
        let is_allowed = crate::stdlib::is_importable(module, vm.limits.strict);
        return if is_allowed { vm.import(module).map(Value::Module) } else { Err(missing()) };
    };
    let mut value = if module == BUILTINS {
        let unlisted = UNLISTED_CLASSES.iter().find(|class| class.name == first).map(|&class| class.into());
        let is_allowed = crate::security::policy::refuse_name(first, vm.limits.strict).is_none();
        crate::builtins::find(first).or(unlisted).filter(|_| is_allowed).ok_or_else(missing)?
    } else {
        vm.import_member(module, first)?
    };
    for text in rest {
        let name = vm.script_name(text)?;
        value = match vm.own_class_attribute(value, name).ok_or_else(missing)? {
            Value::Native(native) if native.kind == Kind::Constant => vm.constant(native)?,
            attribute => attribute,
        };
    }
    match value {
        Value::Module(_) => Err(missing()),
        Value::Native(native) if native.owner() == "_sandbox" => Err(missing()),
        _ => Ok(value),
    }
}
