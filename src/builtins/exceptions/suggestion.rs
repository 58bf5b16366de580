//! What to write in place of a name or an attribute that does not exist.

use crate::builtins::dict;
use crate::eval::vm::MAIN;
use crate::prelude::*;
use crate::runtime::object::suggest::{closest, search_cost};

/// The habits of other languages: the classes that lack an attribute, its names, and what Python has for it.
const FOREIGN_ATTRIBUTES: &[(&[&str], &[&str], &str)] = &[
    (&["list", "tuple", "str", "dict", "set"], &["length", "size", "len"], "len(x)"),
    (&["list", "tuple", "str", "dict", "set"], &["includes", "contains", "has", "has_key"], "item in x"),
    (&["list"], &["push", "add"], "x.append(item)"),
    (&["set"], &["push", "append"], "x.add(item)"),
    (&["list", "tuple"], &["join"], "separator.join(x)"),
    (&["list", "tuple"], &["map", "filter"], "a list comprehension"),
    (&["str"], &["trim"], "x.strip()"),
    (&["str"], &["toLowerCase"], "x.lower()"),
    (&["str"], &["toUpperCase"], "x.upper()"),
    (&["dict"], &["entries", "iteritems"], "x.items()"),
];

/// What follows the message of a NameError or an AttributeError.
pub fn suggestion(vm: &mut Vm, exception: Value) -> Res<String> {
    let Some(name) = vm.as_text(vm.exception_field(exception, "name")) else { return Ok(String::new()) };
    let object = vm.exception(exception).and_then(|data| data.field("obj"));
    if let Some(advice) = advice(vm, exception, &name, object) {
        return Ok(advice);
    }
    let mut candidates = match object {
        Some(object) => vm.attribute_names(object)?,
        None if vm.is_a(exception, &exceptions::NameError) => visible_names(vm, exception),
        None => return Ok(String::new()),
    };
    // The report at the end of a run is made once, and should not turn a plain mistake into a limit.
    if !vm.frames.is_empty() {
        vm.charge(candidates.len() + search_cost(&name, candidates.len()))?;
    }
    candidates.retain(|candidate| name.starts_with('_') || !candidate.starts_with('_'));
    let near = closest(&name, candidates.iter().map(String::as_str)).map(|near| format!(". Did you mean: '{near}'?"));
    let is_module = object.is_none() && (vm.may_import(&name) || vm.library.mounts.offers(&name) == Some(true));
    Ok(match (near, object) {
        (Some(near), _) if is_module => format!("{near} Or did you forget to import '{name}'?"),
        (None, _) if is_module => format!(". Did you forget to import '{name}'?"),
        (None, Some(Value::Module(module))) if vm.definition_of(module).is_some_and(|it| it.explainer.is_none()) => {
            format!(". It has: {} (see CONFORMANCE.md#modules)", candidates.join(", "))
        }
        (near, _) => near.unwrap_or_default(),
    })
}

fn visible_names(vm: &Vm, exception: Value) -> Vec<String> {
    let globals = vm.globals.variables(MAIN).map(|(name, _)| vm.name_text(name).to_owned());
    let tools = vm.tool_names().into_iter().filter_map(|name| name.split('.').next().map(str::to_owned));
    let builtins = crate::builtins::functions::names()
        .filter(|name| crate::security::policy::refuse_name(name, vm.config.strict).is_none());
    let builtins = ["True", "False", "None"].into_iter().chain(builtins);
    locals(vm, exception).chain(globals).chain(tools).chain(builtins.map(str::to_owned)).collect()
}

/// A suggestion that does not rest on a likeness of spelling.
fn advice(vm: &Vm, exception: Value, name: &str, object: Option<Value>) -> Option<String> {
    let Some(object) = object else {
        if !vm.is_a(exception, &exceptions::NameError) {
            return None;
        }
        let attribute = locals(vm, exception).find(|local| local.strip_prefix("self.") == Some(name));
        let meant = attribute.or_else(|| matches!(name, "null" | "nil" | "undefined").then(|| "None".to_owned()))?;
        return Some(format!(". Did you mean: '{meant}'?"));
    };
    if matches!(object, Value::Dict(dict) if dict::get_str(&vm.heap, dict, name).is_some()) {
        return Some(format!(". It has that key: write x['{name}']"));
    }
    let class = vm.type_name(object);
    let (.., instead) =
        FOREIGN_ATTRIBUTES.iter().find(|(classes, names, _)| classes.contains(&&*class) && names.contains(&name))?;
    Some(format!(". Write {instead}"))
}

/// The variables of the function that raised a NameError, and `self.name` if that exists.
fn locals(vm: &Vm, exception: Value) -> impl Iterator<Item = String> {
    let locals = vm.heap.sequence(vm.exception_field(exception, "locals")).unwrap_or_default();
    locals.iter().filter_map(|&name| vm.as_text(name)).map(|name| name.to_string())
}
