//! The names and attributes that scripts may not use.
//!
//! These lists are the second line of defence. The first is that there is nothing behind them to reach.

/// Builtins that reach only sandbox objects. `strict = false` admits them.
const REFLECTION_NAMES: [&str; 7] = ["getattr", "setattr", "delattr", "vars", "dir", "globals", "locals"];

/// Names that are not builtins. `strict = false` leaves them undefined, as CPython does.
const MODULE_NAMES: [&str; 5] = ["file", "os", "shutil", "sys", "subprocess"];

/// Attributes that reach only sandbox objects. `strict = false` admits them.
const REFLECTION_ATTRIBUTES: [&str; 4] = ["__class__", "__dict__", "__bases__", "__mro__"];

const REFUSED_ATTRIBUTES: [&str; 7] =
    ["__subclasses__", "__globals__", "__code__", "__closure__", "__builtins__", "__spec__", "__loader__"];

/// They are refused only where there are no files.
pub const FILE_NAMES: [&str; 4] = ["open", "file", "os", "shutil"];

/// The builtins that can see the variables of their caller.
pub const NAMES_THAT_SEE_VARIABLES: [&str; 6] = ["globals", "locals", "vars", "dir", "eval", "exec"];

/// Why a script may not use the builtin `name`, and what to write instead. A name the script bound is not asked about.
pub fn refuse_name(name: &str, strict: bool) -> Option<String> {
    if !strict && (REFLECTION_NAMES.contains(&name) || MODULE_NAMES.contains(&name)) {
        return None;
    }
    let instead = match name {
        "eval" | "exec" | "compile" => "write the code directly, and parse data with json.loads, int or float",
        "__import__" => "use an import statement",
        "getattr" => "write obj.name, with hasattr(obj, 'name') for a default, or keep the values in a dict",
        "setattr" => "write obj.name = value, or keep the values in a dict",
        "delattr" => "write del obj.name",
        "globals" | "locals" => "keep the values in a dict",
        "vars" | "dir" => "name the attributes, or use dataclasses.asdict",
        _ if FILE_NAMES.contains(&name) => "there is no file system; use the tools and variables provided",
        "input" => "there is no standard input; use the tools and variables provided",
        "sys" | "subprocess" => "there is no process to reach; use print and the tools provided",
        _ => return None,
    };
    Some(format!("the name '{name}' is not allowed: {instead} (see CONFORMANCE.md#refused-names)"))
}

pub fn is_refused_attribute(name: &str, strict: bool) -> bool {
    name.starts_with("__") && (REFUSED_ATTRIBUTES.contains(&name) || strict && REFLECTION_ATTRIBUTES.contains(&name))
}

/// Why a script may not use the attribute `name`.
pub fn refuse_attribute(name: &str, strict: bool) -> Option<String> {
    if !is_refused_attribute(name, strict) {
        return None;
    }
    let instead = match name {
        "__class__" => ": write type(obj)",
        "__dict__" => ": name the attributes, or use dataclasses.asdict",
        "__bases__" | "__mro__" => ": use isinstance or issubclass",
        "__subclasses__" => ": keep a list of the classes, which __init_subclass__ can add to",
        _ => "",
    };
    Some(format!("the attribute '{name}' is not allowed{instead} (see CONFORMANCE.md#refused-attributes)"))
}
