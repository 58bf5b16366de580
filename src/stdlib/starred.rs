//! Which of a module's public names `from module import *` binds.

/// What a script may read, though CPython leaves it out of `__all__`. To bind it could overwrite a variable.
const LEFT_OUT: &[(&str, &[&str])] = &[
    ("calendar", &["error", "mdays", "prweek", "week"]),
    ("collections", &["abc"]),
    ("contextlib", &["AsyncContextDecorator"]),
    ("copy", &["error"]),
    ("csv", &["StringIO"]),
    ("enum", &["show_flag_values"]),
    ("glob", &["has_magic"]),
    ("json", &["decoder", "detect_encoding", "encoder"]),
    ("json.decoder", &["scanstring"]),
    ("logging", &["Filterer", "RootLogger", "root"]),
    ("os", &["PathLike"]),
    ("re", &["DEBUG", "Scanner"]),
    ("typing", &["KT", "T", "T_co", "T_contra", "VT", "VT_co", "V_co"]),
    ("urllib.parse", &["scheme_chars", "unwrap", "uses_netloc", "uses_params", "uses_relative"]),
    ("warnings", &["WarningMessage", "filters"]),
];

pub fn is_starred(module: &str, name: &str) -> bool {
    // This is the built-in, which exists only in a workspace.
    let is_open = (module, name) == ("io", "open");
    let is_left_out = LEFT_OUT.iter().any(|(known, names)| *known == module && names.contains(&name));
    !(name.starts_with("__") || is_open || is_left_out)
}
