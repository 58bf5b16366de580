//! `format`, `str.format` and `%`.

mod digits;
pub mod fields;
mod layout;
mod numbers;
pub mod percent;
mod quick;
mod spec;

pub use layout::{Number, write_number, write_padded};
pub use quick::quick_format;
pub use spec::{Align, Sign, Spec};

use crate::builtins::{complex, float, str};
use crate::prelude::*;

/// `format(value, spec)`: an exact str, or what a `__format__` returned.
pub fn format(vm: &mut Vm, value: Value, spec: StrId) -> Res {
    let text = vm.text(spec);
    let mut out = TextBuf::new();
    match value {
        Value::Str(_) | Value::Int(_) | Value::Float(_) if text.is_empty() => vm.str_value(value),
        _ if write_builtin(vm, &mut out, value, &text)? => out.finish(vm),
        _ => call_format(vm, value, spec.into()),
    }
}

/// Appends `format(value, spec)`.
pub fn write(vm: &mut Vm, out: &mut TextBuf, value: Value, spec: &str) -> Res<()> {
    if write_builtin(vm, out, value, spec)? {
        return Ok(());
    }
    let spec = vm.new_str(spec)?;
    let formatted = call_format(vm, value, spec)?;
    let formatted = StrId::from_arg(vm, formatted)?;
    out.push_id(vm, formatted)
}

/// Returns false, having done nothing, unless the value is an exact int, float or string.
fn write_builtin(vm: &mut Vm, out: &mut TextBuf, value: Value, spec: &str) -> Res<bool> {
    match value {
        Value::Str(_) | Value::Int(_) | Value::Float(_) if spec.is_empty() => vm.write_str(out, value)?,
        Value::Str(id) => write_text(vm, out, value, id, spec)?,
        Value::Int(_) => numbers::write_int(vm, out, value, spec)?,
        Value::Float(float) => numbers::write_float(vm, out, value, float.get(), spec)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn call_format(vm: &mut Vm, value: Value, spec: Value) -> Res {
    match vm.call_special(value, names::FORMAT, &[spec])? {
        Some(result) if matches!(vm.heap.payload(result), Value::Str(_)) => Ok(result),
        Some(result) => fail!(TypeError, "__format__ must return a str, not {}", vm.type_name(result)),
        None => fail!(TypeError, "Type {} doesn't define __format__", vm.type_name(value)),
    }
}

/// The `__format__` of a built-in type, for which an empty spec means `str(value)`.
fn formatted(vm: &mut Vm, value: Value, spec: &str, write: impl FnOnce(&mut Vm, &mut TextBuf) -> Res<()>) -> Res {
    if spec.is_empty() {
        return vm.str_value(value);
    }
    let mut out = TextBuf::new();
    write(vm, &mut out)?;
    out.finish(vm)
}

pub fn format_str(vm: &mut Vm, this: This<StrId>, spec: Text) -> Res {
    formatted(vm, this.value, &spec, |vm, out| write_text(vm, out, this.value, this.inner, &spec))
}

/// For an int, a bool or an instance of a subclass.
pub fn format_int(vm: &mut Vm, value: Value, spec: &str) -> Res {
    formatted(vm, value, spec, |vm, out| numbers::write_int(vm, out, value, spec))
}

pub fn format_float(vm: &mut Vm, value: Value, spec: &str) -> Res {
    let float = float::of(&vm.heap, value).ok_or_else(|| mismatch("float", value))?;
    formatted(vm, value, spec, |vm, out| numbers::write_float(vm, out, value, float, spec))
}

pub fn format_complex(vm: &mut Vm, value: Value, spec: &str) -> Res {
    let parts = complex::parts(&vm.heap, value).ok_or_else(|| mismatch("complex", value))?;
    formatted(vm, value, spec, |vm, out| numbers::write_complex(vm, out, value, parts, spec))
}

fn write_text(vm: &mut Vm, out: &mut TextBuf, value: Value, string: StrId, spec: &str) -> Res<()> {
    let spec = Spec::parse(vm, value, spec, 's')?;
    let refused = match spec {
        Spec { kind: 's', sign: Some(Sign::Space), .. } => "Space",
        Spec { kind: 's', sign: Some(_), .. } => "Sign",
        Spec { kind: 's', drops_negative_zero: true, .. } => "Negative zero coercion (z)",
        Spec { kind: 's', is_alternate: true, .. } => "Alternate form (#)",
        Spec { kind: 's', align: Some(Align::AfterSign), .. } => "'=' alignment",
        Spec { kind: 's', .. } => {
            let text = vm.text(string);
            return write_cut(vm, out, &text, &spec);
        }
        _ => return Err(spec.unknown_kind(vm, value)),
    };
    fail!(ValueError, "{refused} not allowed in string format specifier")
}

/// Appends text that is cut to the precision and padded to the width.
fn write_cut(vm: &mut Vm, out: &mut TextBuf, text: &Text, spec: &Spec) -> Res<()> {
    match spec.precision.filter(|&precision| precision < text.char_count()) {
        Some(count) => {
            write_padded(vm, out, &text[..str::advance(text.as_bytes(), 0, count)], count, spec, Align::Left)
        }
        None => write_padded(vm, out, text, text.char_count(), spec, Align::Left),
    }
}

/// A character of a format, as error messages show it.
fn shown_code(code: char) -> String {
    if ('!'..='\x7f').contains(&code) { code.into() } else { format!("\\x{:x}", u32::from(code)) }
}
