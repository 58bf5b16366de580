//! The names and attributes that scripts may not use.
//!
//! These lists are the second line of defence. The first is that there is nothing behind them to reach.

/// Builtins that reach only sandbox objects. `strict = false` admits them.
const REFLECTION_NAMES: [&str; 5] = ["getattr", "setattr", "delattr", "vars", "dir"];

/// Attributes that reach only sandbox objects. `strict = false` admits reading them.
const REFLECTION_ATTRIBUTES: [&str; 2] = ["__class__", "__dict__"];

const REFUSED_ATTRIBUTES: [&str; 9] = [
    "__bases__",
    "__subclasses__",
    "__mro__",
    "__globals__",
    "__code__",
    "__closure__",
    "__builtins__",
    "__spec__",
    "__loader__",
];

/// Whether an attribute is read, or assigned or deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// They are refused only where there are no files.
pub const FILE_NAMES: [&str; 4] = ["open", "file", "os", "shutil"];

/// Why a script may not use the builtin `name`, and what to write instead. A name the script bound is not asked about.
pub fn refuse_name(name: &str, strict: bool) -> Option<String> {
    if !strict && REFLECTION_NAMES.contains(&name) {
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

/// Why a script may not use the attribute `name`.
pub fn refuse_attribute(name: &str, access: Access, strict: bool) -> Option<String> {
    if !name.starts_with("__") {
        return None;
    }
    let admitted = !strict && access == Access::Read;
    if !REFUSED_ATTRIBUTES.contains(&name) && (admitted || !REFLECTION_ATTRIBUTES.contains(&name)) {
        return None;
    }
    let instead = match name {
        "__class__" => ": write type(obj)",
        "__dict__" => ": name the attributes, or use dataclasses.asdict",
        "__bases__" | "__mro__" | "__subclasses__" => ": use isinstance or issubclass",
        _ => "",
    };
    Some(format!("the attribute '{name}' is not allowed{instead} (see CONFORMANCE.md#refused-attributes)"))
}
