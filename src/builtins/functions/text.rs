//! The builtins for text.

use crate::builtins::{bytes, format, str};
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm, value: Value| vm.repr_value(value), "repr(obj, /)").pure(),
    native!(str::ascii, "ascii(obj, /)").pure(),
    native!(format, "format(value, format_spec=, /)").pure(),
    native!(chr, "chr(i, /)").pure().quick(quick_chr),
    native!(ord, "ord(character, /)").pure().quick(quick_ord),
];

fn format(vm: &mut Vm, value: Value, Opt(spec): Opt<StrId>) -> Res {
    let spec = spec.map_or_else(|| vm.new_str_id(""), Ok)?;
    format::format(vm, value, spec)
}

fn chr(vm: &mut Vm, code: Value) -> Res {
    let code = vm.index(code)?.small_int().unwrap_or(-1);
    match vm.lone_character(code)? {
        Some(character) => vm.new_char(character),
        None => fail!(ValueError, "chr() arg not in range(0x110000)"),
    }
}

fn quick_chr(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Int(code @ 0..0x80)] => heap.ascii_char(code as u8),
        _ => Value::Unbound,
    }
}

fn ord(vm: &mut Vm, value: Value) -> Res {
    let payload = vm.heap.payload(value);
    let length = match (payload, bytes::as_slice(&vm.heap, value)) {
        (Value::Str(id), _) if vm[id].char_count() == 1 => return Ok(quick_ord(&mut vm.heap, &[payload])),
        (Value::Str(id), _) => vm[id].char_count(),
        (_, Some(content)) if !vm.is_a(value, &bytes::MEMORYVIEW) => match *content {
            [byte] => return Ok(Value::Int(byte.into())),
            _ => content.len(),
        },
        _ => fail!(TypeError, "ord() expected string of length 1, but {} found", vm.type_name(value)),
    };
    fail!(TypeError, "ord() expected a character, but string of length {length} found")
}

fn quick_ord(heap: &mut Heap, arguments: &[Value]) -> Value {
    let [Value::Str(id)] = *arguments else { return Value::Unbound };
    str::single_char(heap.str(id)).map_or(Value::Unbound, |character| Value::Int(heap.code_of(character).into()))
}
