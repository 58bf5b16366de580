//! The exception classes that add a few attributes.

use super::base::{self, Data, arguments};
use crate::prelude::*;

/// A table of these members, and a getter and a setter for each field. A field that was never set reads as None.
macro_rules! with_fields {
    ($class:literal, [$($field:literal),*], [$($member:expr),* $(,)?]) => {
        &[
            $($member,)*
            $(
                getter!(|vm: &mut Vm, this: Data| Ok(vm[this].field($field)), concat!($class, ".", $field)),
                setter!(
                    |vm: &mut Vm, this: Data, value: Value| {
                        vm[this].set_field($field, value);
                        Ok(())
                    },
                    concat!($class, ".", $field)
                ),
            )*
        ]
    };
}

pub(super) use with_fields;

pub const SYSTEM_EXIT: &[Native] =
    with_fields!("SystemExit", ["code"], [native!(raw init_exit, "SystemExit.__init__(self, ...)")]);

pub const STOP_ITERATION: &[Native] =
    with_fields!("StopIteration", ["value"], [native!(raw init_stop, "StopIteration.__init__(self, ...)")]);

pub const KEY_ERROR: &[Native] = &[native!(key_text, "KeyError.__str__(self)")];

pub const ATTRIBUTE_ERROR: &[Native] = with_fields!(
    "AttributeError",
    ["name", "obj"],
    [
        native!(raw init_attribute, "AttributeError.__init__(self, ...)"),
        native!(reduce_attribute, "AttributeError.__reduce__(self)"),
    ]
);

pub const NAME_ERROR: &[Native] =
    with_fields!("NameError", ["name"], [native!(raw init_name, "NameError.__init__(self, ...)")]);

pub const IMPORT_ERROR: &[Native] = with_fields!(
    "ImportError",
    ["msg", "name", "path", "name_from"],
    [
        native!(raw init_import, "ImportError.__init__(self, ...)"),
        native!(import_text, "ImportError.__str__(self)"),
        native!(reduce_import, "ImportError.__reduce__(self)"),
    ]
);

pub const SYNTAX_ERROR: &[Native] = with_fields!(
    "SyntaxError",
    ["msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset", "print_file_and_line"],
    [native!(raw init_syntax, "SyntaxError.__init__(self, ...)"), native!(syntax_text, "SyntaxError.__str__(self)")]
);

fn init_exit(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, given) = base::init(vm, args, [])?;
    let code = if given.len() > 1 { vm[this].args } else { given.first().copied().unwrap_or_default() };
    vm[this].set_field("code", code);
    Ok(Value::None)
}

fn init_stop(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, given) = base::init(vm, args, [])?;
    vm[this].set_field("value", given.first().copied().unwrap_or_default());
    Ok(Value::None)
}

fn key_text(vm: &mut Vm, this: Data) -> Res {
    if let [key] = *arguments(vm, this) { vm.repr_value(key) } else { base::text(vm, this) }
}

fn init_attribute(vm: &mut Vm, args: Args<'_>) -> Res {
    base::init(vm, args, ["name", "obj"]).map(|_| Value::None)
}

fn reduce_attribute(vm: &mut Vm, this: This<Data>) -> Res {
    base::reduced(vm, this.value, vm[this.inner].args, &["name", "args"])
}

fn init_name(vm: &mut Vm, args: Args<'_>) -> Res {
    base::init(vm, args, ["name"]).map(|_| Value::None)
}

fn init_import(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, given) = base::init(vm, args, ["name", "path", "name_from"])?;
    vm[this].set_field("msg", if let &[message] = given { message } else { Value::Unbound });
    Ok(Value::None)
}

fn import_text(vm: &mut Vm, this: Data) -> Res {
    match vm[this].field("msg") {
        Some(message @ Value::Str(_)) => Ok(message),
        _ => base::text(vm, this),
    }
}

fn reduce_import(vm: &mut Vm, this: This<Data>) -> Res {
    base::reduced(vm, this.value, vm[this.inner].args, &["name", "path", "name_from"])
}

fn init_syntax(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, given) = base::init(vm, args, [])?;
    vm[this].set_field("msg", given.first().copied().unwrap_or_default());
    if let &[_, details] = given {
        let details = vm.items(details)?;
        match details.len() {
            count @ 0..=3 => fail!(TypeError, "function takes at least 4 arguments ({count} given)"),
            5 => fail!(TypeError, "end_offset must be provided when end_lineno is provided"),
            count @ 7.. => fail!(TypeError, "function takes at most 6 arguments ({count} given)"),
            _ => {}
        }
        for (name, value) in
            ["filename", "lineno", "offset", "text", "end_lineno", "end_offset"].into_iter().zip(details)
        {
            vm[this].set_field(name, value);
        }
    }
    Ok(Value::None)
}

fn syntax_text(vm: &mut Vm, this: Value) -> Res<String> {
    let message = vm.to_text(vm.exception_field(this, "msg"))?;
    let path = vm.as_text(vm.exception_field(this, "filename"));
    Ok(match (path.as_deref().and_then(|path| path.rsplit('/').next()), vm.exception_field(this, "lineno")) {
        (Some(file), Value::Int(line)) => format!("{message} ({file}, line {line})"),
        (Some(file), _) => format!("{message} ({file})"),
        (None, Value::Int(line)) => format!("{message} (line {line})"),
        (None, _) => message.to_string(),
    })
}
