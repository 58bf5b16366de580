//! `io.StringIO`.

use super::base::{TEXT_BASE, open_stream};
use super::text_buffer::TextBuffer;
use super::{Size, state};
use crate::builtins::str::{Str, count_chars};
use crate::prelude::*;
use crate::runtime::heap::MoveBlock;
use crate::state::malformed;
use crate::state::{Form, Part, Parts};

const LINE_BREAKS: [&str; 3] = ["\r", "\n", "\r\n"];

#[derive(Clone)]
pub(super) struct StringIO {
    buffer: TextBuffer,
    /// As the argument was given. For None and "", any of the three line breaks ends a line.
    newline: Option<&'static str>,
    /// Which of `LINE_BREAKS` have been written, if any of them ends a line.
    seen: [bool; 3],
    is_closed: bool,
}

impl Default for StringIO {
    fn default() -> Self {
        Self { buffer: TextBuffer::default(), newline: Some("\n"), seen: [false; 3], is_closed: false }
    }
}

impl AsMut<TextBuffer> for StringIO {
    fn as_mut(&mut self) -> &mut TextBuffer {
        &mut self.buffer
    }
}

impl Object for StringIO {
    fn class(&self) -> &'static Type {
        &STRING_IO
    }

    fn extra_bytes(&self) -> usize {
        self.buffer.text.capacity()
    }

    fn relocate(&mut self) {
        self.buffer.text.move_block();
    }
}

pub static STRING_IO: Type = Type::new("_io.StringIO")
    .inert()
    .rewindable()
    .base(&TEXT_BASE)
    .members(&[MEMBERS])
    .blank(|vm| Ok(vm.new_object(StringIO::default())?.into()))
    .subclassable()
    .with_attributes();

static MEMBERS: &[Native] = &[
    native!(initialise, "StringIO.__init__(self, /, initial_value=, newline=)"),
    native!(write, "StringIO.write(self, s, /)"),
    native!(getvalue, "StringIO.getvalue(self)"),
    native!(read, "StringIO.read(self, size=, /)"),
    native!(readline, "StringIO.readline(self, size=, /)"),
    native!(open_stream, "StringIO.__iter__(self)"),
    native!(next, "StringIO.__next__(self)"),
    native!(seek, "StringIO.seek(self, pos, whence=, /)"),
    native!(|vm: &mut Vm, Open(this): Open| Ok(vm[this].buffer.position), "StringIO.tell(self)"),
    native!(truncate, "StringIO.truncate(self, pos=, /)"),
    native!(close, "StringIO.close(self)"),
    native!(yes, "StringIO.readable(self)"),
    native!(yes, "StringIO.writable(self)"),
    native!(yes, "StringIO.seekable(self)"),
    getter!(|vm: &mut Vm, this: Ref<StringIO>| Ok(vm[this].is_closed), "StringIO.closed"),
    getter!(|_: &mut Vm, _: Open| Ok(false), "StringIO.line_buffering"),
    getter!(newlines, "StringIO.newlines"),
    native!(get_state, "StringIO.__getstate__(self)"),
    native!(set_state, "StringIO.__setstate__(self, state, /)"),
];

/// A stream that was open when the call began.
#[derive(Clone, Copy)]
struct Open(Ref<StringIO>);

impl FromArg for Open {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let this = Ref::<StringIO>::from_arg(vm, value)?;
        if vm[this].is_closed {
            fail!(ValueError, "I/O operation on closed file");
        }
        Ok(Self(this))
    }
}

fn yes(_: &mut Vm, _: Open) -> Res<bool> {
    Ok(true)
}

fn newline_of(vm: &mut Vm, newline: Value) -> Res<Option<&'static str>> {
    Ok(match (newline, vm.as_text(newline)) {
        (Value::Unbound, _) => Some("\n"),
        (Value::None, _) => None,
        (_, None) => fail!(TypeError, "newline must be str or None, not {}", vm.type_name(newline)),
        (_, Some(text)) => match LINE_BREAKS.into_iter().chain([""]).find(|known| **known == *text) {
            None => fail!(ValueError, "illegal newline value: {}", vm.repr(newline)?),
            known => known,
        },
    })
}

fn initialise(vm: &mut Vm, this: Ref<StringIO>, initial: Value, newline: Value) -> Res<()> {
    let newline = newline_of(vm, newline)?;
    let is_absent = matches!(initial, Value::Unbound | Value::None);
    if !is_absent && vm.as_text(initial).is_none() {
        fail!(TypeError, "initial_value must be str or None, not {}", vm.type_name(initial));
    }
    vm[this] = StringIO { newline, ..StringIO::default() };
    if !is_absent {
        write(vm, Open(this), initial)?;
        vm[this].buffer.seek(0);
    }
    Ok(())
}

fn close(vm: &mut Vm, this: Ref<StringIO>) -> Res<()> {
    vm[this] = StringIO { is_closed: true, ..StringIO::default() };
    Ok(())
}

/// Where the first line break of any kind begins, and its index in `LINE_BREAKS`.
fn any_line_break(text: &str) -> Option<(usize, usize)> {
    let start = memchr::memchr2(b'\r', b'\n', text.as_bytes())?;
    Some((start, LINE_BREAKS.iter().rposition(|line_break| text[start..].starts_with(line_break))?))
}

fn write(vm: &mut Vm, Open(this): Open, value: Value) -> Res<usize> {
    let Some(text) = vm.as_text(value) else {
        fail!(TypeError, "string argument expected, got '{}'", vm.type_name(value))
    };
    let newline = vm[this].newline;
    if newline == Some("\n") {
        TextBuffer::write(vm, this, &text, text.char_count())?;
        return Ok(text.char_count());
    }
    let (mut rest, mut translated) = (&*text, TextBuf::new());
    while let Some((start, kind)) = any_line_break(rest) {
        let (end, is_universal) = (start + LINE_BREAKS[kind].len(), matches!(newline, None | Some("")));
        vm.charge(1)?;
        vm[this].seen[kind] |= is_universal;
        let (kept, line_break) = match newline {
            None => (start, "\n"),
            Some(newline) if !is_universal && LINE_BREAKS[kind].ends_with('\n') => (end - 1, newline),
            Some(_) => (end, ""),
        };
        translated.push_str(vm, &rest[..kept])?;
        translated.push_str(vm, line_break)?;
        rest = &rest[end..];
    }
    translated.push_str(vm, rest)?;
    TextBuffer::write(vm, this, &translated, count_chars(&translated))?;
    Ok(text.char_count())
}

/// Copies the `length` bytes that `part` begins with.
#[inline]
fn copy(vm: &mut Vm, this: Ref<StringIO>, length: usize, part: fn(&TextBuffer) -> &str) -> Res {
    vm.reserve_text(length)?;
    let text = &part(&vm[this].buffer)[..length];
    let string = Str::copied(text, count_chars(text));
    Ok(vm.alloc(string)?.into())
}

fn getvalue(vm: &mut Vm, Open(this): Open) -> Res {
    copy(vm, this, vm[this].buffer.text.len(), |buffer| &buffer.text)
}

#[inline]
fn take(vm: &mut Vm, this: Ref<StringIO>, length: usize) -> Res {
    let text = copy(vm, this, length, TextBuffer::rest)?;
    vm[this].buffer.pass(length);
    Ok(text)
}

fn read(vm: &mut Vm, Open(this): Open, size: Size) -> Res {
    take(vm, this, vm[this].buffer.ahead(size.limit()).len())
}

/// The length of the first line, if it has its end.
fn line_end(newline: Option<&str>, text: &str) -> Option<usize> {
    match newline {
        Some("") => any_line_break(text).map(|(start, kind)| start + LINE_BREAKS[kind].len()),
        None | Some("\n") => memchr::memchr(b'\n', text.as_bytes()).map(|start| start + 1),
        Some(newline) => text.find(newline).map(|start| start + newline.len()),
    }
}

pub(super) fn take_whole_line(vm: &mut Vm, this: Ref<StringIO>) -> Res<Option<Value>> {
    line_end(vm[this].newline, vm[this].buffer.rest()).map(|length| take(vm, this, length)).transpose()
}

fn readline(vm: &mut Vm, Open(this): Open, size: Size) -> Res {
    let StringIO { buffer, newline, .. } = &vm[this];
    // The search stops near the size, so that a short read of a long line is quick. A character has up to 4 bytes.
    let rest = buffer.rest();
    let near = &rest[..rest.floor_char_boundary(size.limit().saturating_mul(4))];
    let line = &near[..line_end(*newline, near).unwrap_or(near.len())];
    let length = if size.limit() < line.len() { line.len().min(buffer.ahead(size.limit()).len()) } else { line.len() };
    take(vm, this, length)
}

fn next(vm: &mut Vm, this: This<Open>) -> Res {
    let line = match matches!(vm.type_of(this.value), Value::Class(_)) {
        true => vm.call_method(this.value, "readline", &[])?,
        false => readline(vm, this.inner, Size(None))?,
    };
    match vm.heap.payload(line) {
        Value::Str(text) if vm[text].char_count() == 0 => Err(error!(StopIteration)),
        Value::Str(_) => Ok(line),
        _ => fail!(OSError, "readline() should have returned a str object, not '{}'", vm.type_name(line)),
    }
}

fn seek(vm: &mut Vm, Open(this): Open, offset: i64, whence: Opt<i64>) -> Res<usize> {
    let buffer = &mut vm[this].buffer;
    let position = match (whence.0.unwrap_or(0), offset) {
        (0, ..0) => fail!(ValueError, "Negative seek position {offset}"),
        (0, _) => offset as usize,
        (1, 0) => buffer.position,
        (2, 0) => buffer.char_count,
        (1 | 2, _) => fail!(OSError, "Can't do nonzero cur-relative seeks"),
        (whence, _) => fail!(ValueError, "Invalid whence ({whence}, should be 0, 1 or 2)"),
    };
    let counted = buffer.seek(position);
    vm.charge_items(counted)?;
    Ok(position)
}

fn truncate(vm: &mut Vm, Open(this): Open, size: Size) -> Res<usize> {
    let buffer = &mut vm[this].buffer;
    let size = match size.0 {
        Some(size @ ..0) => fail!(ValueError, "Negative size value {size}"),
        Some(size) => size as usize,
        None => buffer.position,
    };
    let counted = buffer.truncate(size);
    vm.charge_items(counted)?;
    Ok(size)
}

fn newlines(vm: &mut Vm, Open(this): Open) -> Res {
    let seen = LINE_BREAKS.into_iter().zip(vm[this].seen).filter(|&(_, is_seen)| is_seen);
    match *seen.map(|(line_break, _)| vm.new_str(line_break)).collect::<Res<Vec<_>>>()? {
        [] => Ok(Value::None),
        [only] => Ok(only),
        ref several => vm.new_tuple(several),
    }
}

fn get_state(vm: &mut Vm, this: This<Open>) -> Res {
    let (newline, position) = (vm[this.inner.0].newline, vm[this.inner.0].buffer.position);
    let attributes = state::attributes(vm, this.value)?;
    let state = [getvalue(vm, this.inner)?, newline.into_value(vm)?, position.into(), attributes];
    vm.new_tuple(&state)
}

fn set_state(vm: &mut Vm, this: This<Open>, state: Value) -> Res<()> {
    let [text, newline, position, attributes] = state::items(vm, this.value, state)?;
    let (Open(stream), position) = (this.inner, state::position(vm, position, "third")?);
    initialise(vm, stream, Value::None, newline)?;
    if let Some(text) = Option::<Text>::from_arg(vm, text)? {
        TextBuffer::write(vm, stream, &text, text.char_count())?;
    }
    vm[stream].buffer.seek(position);
    state::restore_attributes(vm, this.value, attributes, "fourth")
}

pub const FORM: Form = Form::new(&STRING_IO, save, load).named("io.StringIO");

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<StringIO>::from_arg(vm, value)?;
    let text = copy(vm, this, vm[this].buffer.text.len(), |buffer| &buffer.text)?;
    let StringIO { buffer: TextBuffer { position, .. }, newline, seen, is_closed } = vm[this];
    let mut parts = vec![text, position.save(), is_closed.save(), newline.into_value(vm)?];
    parts.extend(seen.iter().map(Part::save));
    Ok(parts)
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let text = parts.text(vm)?;
    vm.reserve_text(text.len())?;
    let mut buffer = TextBuffer::of(&text, text.char_count());
    buffer.seek(parts.take(&vm.heap)?);
    let is_closed = parts.take(&vm.heap)?;
    let newline @ (Value::None | Value::Str(_)) = parts.optional()? else { return Err(malformed()) };
    let seen = [parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?];
    Ok(Box::new(StringIO { buffer, newline: newline_of(vm, newline)?, seen, is_closed }))
}
