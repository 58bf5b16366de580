//! `UnicodeEncodeError`, `UnicodeDecodeError` and `UnicodeTranslateError`.

use super::base::{self, Data};
use super::classes::{UnicodeDecodeError, UnicodeTranslateError};
use super::fields::with_fields;
use crate::builtins::bytes;
use crate::prelude::*;

pub const MEMBERS: &[Native] = with_fields!(
    "UnicodeError",
    ["encoding", "object", "start", "end", "reason"],
    [native!(raw init, "UnicodeError.__init__(self, ...)"), native!(text, "UnicodeError.__str__(self)"),]
);

fn init(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, given) = base::init(vm, args, [])?;
    let exception = args.positional[0];
    let names =
        &["encoding", "object", "start", "end", "reason"][usize::from(vm.is_a(exception, &UnicodeTranslateError))..];
    if given.len() != names.len() {
        fail!(TypeError, "function takes exactly {} arguments ({} given)", names.len(), given.len());
    }
    for (position, (&name, &value)) in names.iter().zip(given).enumerate() {
        let value = match name {
            "start" | "end" => vm.to_index(value)?.into(),
            "object" if vm.is_a(exception, &UnicodeDecodeError) => {
                let content = bytes::BytesLike::from_arg(vm, value)?;
                if vm.is_a(value, &bytes::BYTES) { value } else { bytes::new(vm, &content)? }
            }
            _ if vm.as_text(value).is_some() => value,
            _ => fail!(TypeError, "argument {} must be str, not {}", position + 1, vm.type_name(value)),
        };
        vm[this].set_field(name, value);
    }
    Ok(Value::None)
}

fn text(vm: &mut Vm, this: This<Data>) -> Res<String> {
    if vm[this.inner].field("object").is_none() {
        return Ok(String::new());
    }
    let encoding = vm.to_text(vm.exception_field(this.value, "encoding"))?;
    let reason = vm.to_text(vm.exception_field(this.value, "reason"))?;
    let [start, end] =
        ["start", "end"].map(|name| vm.exception_field(this.value, name).small_int().unwrap_or_default());
    let (object, last) = (vm.exception_field(this.value, "object"), end.saturating_sub(1));
    // The position, if the error is about just one.
    let only = usize::try_from(start).ok().filter(|_| start == last);
    vm.charge_bytes(only.unwrap_or_default().min(vm.heap.quick_len(object).unwrap_or_default()))?;
    let (action, unit, single) = if vm.is_a(this.value, &UnicodeDecodeError) {
        let byte = only.and_then(|at| bytes::as_slice(&vm.heap, object)?.get(at).copied());
        (format!("'{encoding}' codec can't decode"), "byte", byte.map(|byte| format!("{byte:#04x}")))
    } else {
        let action = if vm.is_a(this.value, &UnicodeTranslateError) {
            "can't translate".to_owned()
        } else {
            format!("'{encoding}' codec can't encode")
        };
        (
            action,
            "character",
            only.and_then(|at| vm.as_text(object)?.chars().nth(at)).map(|it| escaped(vm.heap.code_of(it))),
        )
    };
    Ok(match single {
        Some(single) => format!("{action} {unit} {single} in position {start}: {reason}"),
        None => format!("{action} {unit}s in position {start}-{last}: {reason}"),
    })
}

fn escaped(code: u32) -> String {
    match code {
        code @ ..0x100 => format!("'\\x{code:02x}'"),
        code @ ..0x1_0000 => format!("'\\u{code:04x}'"),
        code => format!("'\\U{code:08x}'"),
    }
}
