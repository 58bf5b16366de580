//! The base classes of streams. Their methods work through the methods that a subclass provides.

use super::{Size, UNSUPPORTED_OPERATION};
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;
use crate::state::{Form, form};

const READ_SIZE: i64 = 128 << 10;

/// The payload of a stream whose class is written in Python.
#[derive(Clone)]
struct Stream {
    class: &'static Type,
    is_closed: bool,
}

impl Object for Stream {
    fn class(&self) -> &'static Type {
        self.class
    }
}

fn blank(vm: &mut Vm, class: &'static Type) -> Res {
    Ok(vm.new_object(Stream { class, is_closed: false })?.into())
}

const fn stream_class(name: &'static str, members: &'static [&'static [Native]]) -> Type {
    Type::new(name).inert().members(members).subclassable().with_attributes()
}

pub static IO_BASE: Type = stream_class("io.IOBase", &[MEMBERS]).blank(|vm| blank(vm, &IO_BASE));
pub static RAW_BASE: Type = stream_class("io.RawIOBase", &[RAW]).base(&IO_BASE).blank(|vm| blank(vm, &RAW_BASE));
pub static TEXT_BASE: Type = stream_class("io.TextIOBase", &[TEXT]).base(&IO_BASE).blank(|vm| blank(vm, &TEXT_BASE));
pub static BUFFERED_BASE: Type =
    stream_class("io.BufferedIOBase", &[BUFFERED]).base(&IO_BASE).blank(|vm| blank(vm, &BUFFERED_BASE));

pub static FORMS: &[Form] = &[
    form!(IO_BASE, Stream [] { is_closed } with class { class: class }),
    form!(RAW_BASE, Stream [] { is_closed } with class { class: class }),
    form!(TEXT_BASE, Stream [] { is_closed } with class { class: class }),
    form!(BUFFERED_BASE, Stream [] { is_closed } with class { class: class }),
];

/// A method that is left to subclasses.
macro_rules! lacking {
    ($class:literal, $name:literal) => {
        native!(
            raw | _,
            _ | Err(Raise::new(&UNSUPPORTED_OPERATION, format_args!($name))),
            concat!($class, ".", $name, "(self, ...)")
        )
    };
}

fn no(_: &mut Vm, _: Value) -> Res<bool> {
    Ok(false)
}

fn nothing(_: &mut Vm, _: Value) -> Res<()> {
    Ok(())
}

static MEMBERS: &[Native] = &[
    native!(raw | _, _ | Ok(Value::None), "IOBase.__init__(self, ...)"),
    getter!(|vm: &mut Vm, this: Value| Ok(is_marked_closed(vm, this)), "IOBase.closed"),
    native!(close, "IOBase.close(self)"),
    native!(flush, "IOBase.flush(self)"),
    native!(open_stream, "IOBase.__enter__(self)"),
    native!(raw | vm, args | vm.call_method(args.split_first().0, "close", &[]), "IOBase.__exit__(self, ...)"),
    native!(open_stream, "IOBase.__iter__(self)"),
    native!(next, "IOBase.__next__(self)"),
    native!(|vm: &mut Vm, this: Value| open_stream(vm, this).map(|_| false), "IOBase.isatty(self)"),
    native!(no, "IOBase.readable(self)"),
    native!(no, "IOBase.writable(self)"),
    native!(no, "IOBase.seekable(self)"),
    native!(
        |vm: &mut Vm, this: Value| vm.call_method(this, "seek", &[Value::Int(0), Value::Int(1)]),
        "IOBase.tell(self)"
    ),
    native!(readline, "IOBase.readline(self, size=, /)"),
    native!(readlines, "IOBase.readlines(self, hint=, /)"),
    native!(writelines, "IOBase.writelines(self, lines, /)"),
    native!(super::state::reduce, "IOBase.__reduce__(self)"),
    lacking!("IOBase", "seek"),
    lacking!("IOBase", "truncate"),
    lacking!("IOBase", "fileno"),
];

static RAW: &[Native] = &[
    native!(read_raw, "RawIOBase.read(self, size=, /)"),
    native!(read_all, "RawIOBase.readall(self)"),
    native!(raw | _, _ | Err(error!(NotImplementedError)), "RawIOBase.readinto(self, ...)"),
    native!(raw | _, _ | Err(error!(NotImplementedError)), "RawIOBase.write(self, ...)"),
];

static BUFFERED: &[Native] = &[
    native!(
        |vm: &mut Vm, this: Value, to: Value| read_into(vm, this, to, "read"),
        "BufferedIOBase.readinto(self, buffer, /)"
    ),
    native!(
        |vm: &mut Vm, this: Value, to: Value| read_into(vm, this, to, "read1"),
        "BufferedIOBase.readinto1(self, buffer, /)"
    ),
    lacking!("BufferedIOBase", "read"),
    lacking!("BufferedIOBase", "read1"),
    lacking!("BufferedIOBase", "write"),
    lacking!("BufferedIOBase", "detach"),
];

static TEXT: &[Native] = &[
    getter!(nothing, "TextIOBase.encoding"),
    getter!(nothing, "TextIOBase.errors"),
    getter!(nothing, "TextIOBase.newlines"),
    lacking!("TextIOBase", "read"),
    lacking!("TextIOBase", "readline"),
    lacking!("TextIOBase", "write"),
    lacking!("TextIOBase", "detach"),
];

#[cold]
pub fn closed_error() -> Raise {
    error!(ValueError, "I/O operation on closed file.")
}

fn is_marked_closed(vm: &Vm, this: Value) -> bool {
    vm.heap.object::<Stream>(this).is_some_and(|stream| stream.is_closed)
}

/// The stream itself, unless its `closed` is true.
pub fn open_stream(vm: &mut Vm, this: Value) -> Res {
    let is_closed = vm.get_attr(this, "closed")?;
    if vm.truth(is_closed)? { Err(closed_error()) } else { Ok(this) }
}

fn flush(vm: &mut Vm, this: Value) -> Res<()> {
    if is_marked_closed(vm, this) { Err(closed_error()) } else { Ok(()) }
}

fn close(vm: &mut Vm, this: Value) -> Res<()> {
    let Some(stream) = vm.heap.downcast::<Stream>(this).filter(|&stream| !vm[stream].is_closed) else { return Ok(()) };
    let flushed = vm.call_method(this, "flush", &[]);
    vm[stream].is_closed = true;
    flushed.map(drop)
}

fn next(vm: &mut Vm, this: Value) -> Res {
    let line = vm.call_method(this, "readline", &[])?;
    if vm.len(line)? == 0 { Err(error!(StopIteration)) } else { Ok(line) }
}

/// Gathers what `read(size)` gives, until that is nothing or `is_enough` says so of the bytes so far.
fn gather(vm: &mut Vm, this: Value, size: i64, is_enough: &dyn Fn(&[u8]) -> bool) -> Res {
    let gathered = bytes::new_bytearray(vm, Vec::new())?;
    let scope = vm.scope();
    while !bytes::as_slice(&vm.heap, gathered).is_some_and(is_enough) {
        let piece = vm.call_method(this, "read", &[size.into()])?;
        if !vm.is_a(piece, &bytes::BYTES) && !piece.is_none() {
            fail!(OSError, "read() should have returned a bytes object, not '{}'", vm.type_name(piece));
        }
        if !vm.truth(piece)? {
            break;
        }
        vm.call_method(gathered, "extend", &[piece])?;
        vm.release(scope);
    }
    vm.call(Value::Type(&bytes::BYTES), &[gathered])
}

fn readline(vm: &mut Vm, this: Value, size: Size) -> Res {
    gather(vm, this, 1, &|line| line.len() >= size.limit() || line.ends_with(b"\n"))
}

fn read_all(vm: &mut Vm, this: Value) -> Res {
    gather(vm, this, READ_SIZE, &|_| false)
}

fn readlines(vm: &mut Vm, this: Value, hint: Size) -> Res<ListId> {
    read_lines_past(vm, this, if hint.0 == Some(0) { usize::MAX } else { hint.limit() })
}

/// Reads lines until their length in all is more than `length`.
pub fn read_lines_past(vm: &mut Vm, this: Value, length: usize) -> Res<ListId> {
    let (lines, mut total) = (vm.empty_list()?, 0_usize);
    vm.try_each(this, |vm, line| {
        vm.push(lines, line)?;
        total = total.saturating_add(vm.len(line)?);
        Ok(total <= length)
    })?;
    Ok(lines)
}

fn writelines(vm: &mut Vm, this: Value, lines: Value) -> Res<()> {
    open_stream(vm, this)?;
    let write = vm.get_attr(this, "write")?;
    vm.for_each(lines, |vm, line| vm.call(write, &[line]).map(drop))
}

fn read_raw(vm: &mut Vm, this: Value, size: Opt<i64>) -> Res {
    let Some(size) = size.0.filter(|&size| size >= 0) else { return vm.call_method(this, "readall", &[]) };
    let buffer = vm.call(Value::Type(&bytes::BYTEARRAY), &[size.into()])?;
    let count = vm.call_method(this, "readinto", &[buffer])?;
    if count.is_none() {
        return Ok(count);
    }
    let (count, filled) = (vm.to_index(count)?, BytesLike::from_arg(vm, buffer)?);
    match usize::try_from(count).ok().and_then(|count| filled.get(..count)) {
        Some(filled) => bytes::new(vm, filled),
        None => fail!(ValueError, "readinto returned {count} outside buffer size {size}"),
    }
}

fn read_into(vm: &mut Vm, this: Value, target: Value, read: &str) -> Res<usize> {
    let is_writable = vm.is_a(target, &bytes::BYTEARRAY)
        || (vm.is_a(target, &bytes::MEMORYVIEW) && vm.get_attr(target, "readonly")? == Value::False);
    let Some(room) = bytes::as_slice(&vm.heap, target).filter(|_| is_writable).map(<[u8]>::len) else {
        fail!(TypeError, "readinto() argument must be read-write bytes-like object, not {}", vm.type_name(target));
    };
    let data = vm.call_method(this, read, &[room.into()])?;
    if !vm.is_a(data, &bytes::BYTES) {
        fail!(TypeError, "read() should return bytes");
    }
    let count = vm.len(data)?;
    if count > room {
        fail!(ValueError, "read() returned too much data: {room} bytes requested, {count} returned");
    }
    let head =
        vm.new_object(crate::builtins::slice::Slice { start: Value::None, stop: count.into(), step: Value::None })?;
    vm.set_item(target, head.into(), data)?;
    Ok(count)
}
