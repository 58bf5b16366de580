//! `io.BytesIO`.

use std::ops::Range;

use super::base::{BUFFERED_BASE, closed_error, read_lines_past};
use super::{Size, grown_capacity, state};
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;
use crate::state::malformed;
use crate::state::{Form, Part, Parts};

#[derive(Clone, Default)]
struct BytesIO {
    content: Vec<u8>,
    /// It may be past the end.
    position: usize,
    is_closed: bool,
}

impl BytesIO {
    /// At most `count` bytes from the position.
    fn ahead(&self, count: usize) -> Range<usize> {
        let length = self.content.len();
        self.position.min(length)..self.position.saturating_add(count).min(length)
    }
}

impl Object for BytesIO {
    fn class(&self) -> &'static Type {
        &BYTES_IO
    }

    fn extra_bytes(&self) -> usize {
        self.content.capacity()
    }
}

pub static BYTES_IO: Type = Type::new("_io.BytesIO")
    .inert()
    .rewindable()
    .base(&BUFFERED_BASE)
    .members(&[MEMBERS])
    .blank(|vm| Ok(vm.new_object(BytesIO::default())?.into()))
    .subclassable()
    .with_attributes();

static MEMBERS: &[Native] = &[
    native!(initialise, "BytesIO.__init__(self, /, initial_bytes=)"),
    native!(write, "BytesIO.write(self, b, /)"),
    native!(getvalue, "BytesIO.getvalue(self)"),
    native!(getbuffer, "BytesIO.getbuffer(self)"),
    native!(read, "BytesIO.read(self, size=, /)"),
    native!(read, "BytesIO.read1(self, size=, /)"),
    native!(readline, "BytesIO.readline(self, size=, /)"),
    native!(readlines, "BytesIO.readlines(self, size=, /)"),
    native!(|_: &mut Vm, this: Value| Ok(this), "BytesIO.__iter__(self)"),
    native!(next, "BytesIO.__next__(self)"),
    native!(seek, "BytesIO.seek(self, pos, whence=, /)"),
    native!(|vm: &mut Vm, Open(this): Open| Ok(vm[this].position), "BytesIO.tell(self)"),
    native!(truncate, "BytesIO.truncate(self, size=, /)"),
    native!(|_: &mut Vm, _: Open| Ok(()), "BytesIO.flush(self)"),
    native!(close, "BytesIO.close(self)"),
    native!(yes, "BytesIO.readable(self)"),
    native!(yes, "BytesIO.writable(self)"),
    native!(yes, "BytesIO.seekable(self)"),
    getter!(|vm: &mut Vm, this: Ref<BytesIO>| Ok(vm[this].is_closed), "BytesIO.closed"),
    native!(get_state, "BytesIO.__getstate__(self)"),
    native!(set_state, "BytesIO.__setstate__(self, state, /)"),
];

/// A stream that was open when the call began.
#[derive(Clone, Copy)]
struct Open(Ref<BytesIO>);

impl FromArg for Open {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let this = Ref::<BytesIO>::from_arg(vm, value)?;
        if vm[this].is_closed { Err(closed_error()) } else { Ok(Self(this)) }
    }
}

fn yes(_: &mut Vm, _: Open) -> Res<bool> {
    Ok(true)
}

fn initialise(vm: &mut Vm, this: Ref<BytesIO>, initial: Option<Value>) -> Res<()> {
    vm[this] = BytesIO::default();
    if let Some(initial) = initial {
        write(vm, Open(this), initial)?;
        vm[this].position = 0;
    }
    Ok(())
}

fn close(vm: &mut Vm, this: Ref<BytesIO>) -> Res<()> {
    vm[this] = BytesIO { is_closed: true, ..BytesIO::default() };
    Ok(())
}

fn write(vm: &mut Vm, Open(this): Open, data: Value) -> Res<usize> {
    let data = BytesLike::from_arg(vm, data)?;
    if data.is_empty() {
        return Ok(0);
    }
    let (start, length) = (vm[this].position, vm[this].content.len());
    let end = start.saturating_add(data.len());
    let capacity = grown_capacity(vm, vm[this].content.capacity(), end)?;
    vm.charge_bytes(end - start.min(length))?;
    let stream = &mut vm[this];
    stream.content.reserve_exact(capacity - length);
    stream.content.resize(length.max(end), 0);
    stream.content[start..end].copy_from_slice(&data);
    stream.position = end;
    Ok(data.len())
}

fn copy(vm: &mut Vm, this: Ref<BytesIO>, range: Range<usize>) -> Res {
    vm.reserve(range.len())?;
    vm.charge_bytes(range.len())?;
    bytes::from_vec(vm, vm[this].content[range].to_vec())
}

fn getvalue(vm: &mut Vm, Open(this): Open) -> Res {
    copy(vm, this, 0..vm[this].content.len())
}

/// A read-only view of a copy, so that a write through it fails rather than being lost.
fn getbuffer(vm: &mut Vm, this: Open) -> Res {
    let content = getvalue(vm, this)?;
    vm.call(Value::Type(&bytes::MEMORYVIEW), &[content])
}

fn take(vm: &mut Vm, this: Ref<BytesIO>, count: usize) -> Res {
    let range = vm[this].ahead(count);
    let taken = copy(vm, this, range.clone())?;
    vm[this].position += range.len();
    Ok(taken)
}

fn read(vm: &mut Vm, Open(this): Open, size: Size) -> Res {
    take(vm, this, size.limit())
}

fn readline(vm: &mut Vm, Open(this): Open, size: Size) -> Res {
    let ahead = &vm[this].content[vm[this].ahead(size.limit())];
    take(vm, this, memchr::memchr(b'\n', ahead).map_or(ahead.len(), |end| end + 1))
}

fn readlines(vm: &mut Vm, Open(this): Open, hint: Option<Value>) -> Res<ListId> {
    let hint = match hint {
        Some(hint) if !vm.is_a(hint, &crate::builtins::int::INT) => {
            fail!(TypeError, "integer argument expected, got '{}'", vm.type_name(hint))
        }
        hint => vm.to_index(hint.unwrap_or(Value::Int(0)))?,
    };
    read_lines_past(vm, this.into(), Size(Some(hint.saturating_sub(1))).limit())
}

fn next(vm: &mut Vm, this: Open) -> Res {
    if vm[this.0].ahead(1).is_empty() { Err(error!(StopIteration)) } else { readline(vm, this, Size(None)) }
}

fn seek(vm: &mut Vm, Open(this): Open, offset: i64, whence: Opt<i64>) -> Res<usize> {
    let stream = &mut vm[this];
    let origin = match whence.0.unwrap_or(0) {
        0 if offset < 0 => fail!(ValueError, "negative seek value {offset}"),
        0 => 0,
        1 => stream.position,
        2 => stream.content.len(),
        whence => fail!(ValueError, "invalid whence ({whence}, should be 0, 1 or 2)"),
    };
    let Some(position) = (origin as i64).checked_add(offset) else { fail!(OverflowError, "new position too large") };
    stream.position = position.max(0) as usize;
    Ok(stream.position)
}

fn truncate(vm: &mut Vm, Open(this): Open, size: Size) -> Res<usize> {
    let stream = &mut vm[this];
    let size = match size.0 {
        Some(size @ ..0) => fail!(ValueError, "negative size value {size}"),
        size => size.map_or(stream.position, |size| size as usize),
    };
    stream.content.truncate(size);
    stream.content.shrink_to(size.saturating_mul(2));
    Ok(size)
}

fn get_state(vm: &mut Vm, this: This<Open>) -> Res {
    let state = [getvalue(vm, this.inner)?, vm[this.inner.0].position.into(), state::attributes(vm, this.value)?];
    vm.new_tuple(&state)
}

fn set_state(vm: &mut Vm, this: This<Open>, state: Value) -> Res<()> {
    let [content, position, attributes] = state::items(vm, this.value, state)?;
    initialise(vm, this.inner.0, Some(content))?;
    vm[this.inner.0].position = state::position(vm, position, "second")?;
    state::restore_attributes(vm, this.value, attributes, "third")
}

pub const FORM: Form = Form::new(&BYTES_IO, save, load).named("io.BytesIO");

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<BytesIO>::from_arg(vm, value)?;
    Ok(vec![copy(vm, this, 0..vm[this].content.len())?, vm[this].position.save(), vm[this].is_closed.save()])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let content = BytesLike::of(&vm.heap, parts.optional()?).ok_or_else(malformed)?;
    bytes::reserve(vm, content.len())?;
    let (position, is_closed) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    Ok(Box::new(BytesIO { content: content.to_vec(), position, is_closed }))
}
