//! The next line of a stream that has read ahead. In Python it would cost several operations, and files have many lines.

use super::text_stream::{StringIO, take_whole_line};
use crate::builtins::bytes::{self, ByteArray};
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(next_text_line, "_lines.next_text_line(self, /)"),
    native!(next_binary_line, "_lines.next_binary_line(self, /)"),
];

/// The stream's store of what it has read ahead, once its own `_next_line` has said that lines may be taken from there.
fn read_ahead<T: Object>(vm: &mut Vm, stream: Value, name: &'static str) -> Res<Option<Ref<T>>> {
    if vm.get_attr(stream, "_is_iterating")? != Value::True {
        return Ok(None);
    }
    vm.get_attr(stream, name).map(|store| vm.heap.downcast(store))
}

fn next_text_line(vm: &mut Vm, stream: Value) -> Res {
    match read_ahead::<StringIO>(vm, stream, "_text")?.map(|text| take_whole_line(vm, text)).transpose()?.flatten() {
        Some(line) => Ok(line),
        None => vm.call_method(stream, "_next_line", &[]),
    }
}

fn next_binary_line(vm: &mut Vm, stream: Value) -> Res {
    if let Some(ahead) = read_ahead::<ByteArray>(vm, stream, "_ahead")?
        && let Some(last) = memchr::memchr(b'\n', vm[ahead].content())
    {
        bytes::reserve(vm, last)?;
        let line = vm[ahead].content()[..=last].to_vec();
        ByteArray::splice(vm, ahead, 0..line.len(), &[])?;
        return bytes::from_vec(vm, line);
    }
    vm.call_method(stream, "_next_line", &[])
}
