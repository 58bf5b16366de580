//! How bytes are held, and how natives read them.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Arc, Weak};

use super::view::View;
use super::{BYTEARRAY, BYTES};
use crate::prelude::*;
use crate::runtime::heap::{Boxed, MoveBlock};

/// What an `Arc<Vec<u8>>` takes besides its content.
const HEADER_BYTES: usize = 2 * size_of::<usize>() + size_of::<Vec<u8>>();

/// The longest that a shortcut compares or hashes.
const SHORT_BYTES: usize = 128;

const MIN_GROWTH: usize = 16;
/// Spare capacity that is not worth giving back.
const SLACK: usize = 64;

#[derive(Clone)]
pub struct Bytes {
    content: Arc<Vec<u8>>,
    /// Zero until it is first needed.
    pub(super) hash: Cell<i64>,
}

impl Object for Bytes {
    fn class(&self) -> &'static Type {
        &BYTES
    }

    fn extra_bytes(&self) -> usize {
        HEADER_BYTES + self.content.capacity()
    }

    fn relocate(&mut self) {
        self.content.move_block();
    }
}

/// Its buffer is copied if it changes while a [`BytesLike`] reads it.
#[derive(Default)]
pub struct ByteArray {
    buffer: Arc<Vec<u8>>,
    /// The bytes before this are deleted, so that taking from the front is cheap.
    start: usize,
    /// Earlier buffers and their sizes, which count for as long as they have readers.
    retired: Vec<(Weak<Vec<u8>>, usize)>,
}

impl Clone for ByteArray {
    fn clone(&self) -> Self {
        Self { buffer: Arc::new(self.content().to_vec()), ..Self::default() }
    }
}

impl Object for ByteArray {
    fn class(&self) -> &'static Type {
        &BYTEARRAY
    }

    fn extra_bytes(&self) -> usize {
        let retired = self.retired.iter().filter(|(buffer, _)| buffer.strong_count() > 0).map(|(_, size)| size);
        HEADER_BYTES + self.buffer.capacity() + retired.sum::<usize>()
    }

    fn relocate(&mut self) {
        self.buffer.move_block();
    }
}

impl ByteArray {
    #[inline]
    pub fn content(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The buffer and where the content starts in it, unless something is reading it.
    #[inline]
    pub(super) fn unshared(&mut self) -> Option<(&mut Vec<u8>, usize)> {
        Some((Arc::get_mut(&mut self.buffer)?, self.start))
    }

    /// Gives the array a buffer of its own, with room for `additional` more bytes.
    #[inline]
    fn prepare(vm: &mut Vm, this: Ref<Self>, additional: usize) -> Res<&mut Self> {
        let buffer = &vm[this].buffer;
        if Arc::strong_count(buffer) > 1 || buffer.capacity() - buffer.len() < additional {
            Self::reallocate(vm, this, additional)?;
        }
        Ok(&mut vm[this])
    }

    fn reallocate(vm: &mut Vm, this: Ref<Self>, additional: usize) -> Res<()> {
        let (length, old_capacity) = (vm[this].content().len(), vm[this].buffer.capacity());
        let is_shared = Arc::strong_count(&vm[this].buffer) > 1;
        let spare = if additional == 0 { 0 } else { additional.max(length / 4).max(MIN_GROWTH) };
        let capacity = length.saturating_add(spare);
        vm.grow(if is_shared { capacity } else { capacity.saturating_sub(old_capacity) })?;
        vm.charge_bytes(capacity)?;
        let array = &mut vm[this];
        if let Some(buffer) = Arc::get_mut(&mut array.buffer) {
            buffer.drain(..array.start);
            buffer.shrink_to(capacity);
            buffer.reserve_exact(capacity - length);
        } else {
            let mut buffer = Vec::with_capacity(capacity);
            buffer.extend_from_slice(array.content());
            array.retired.retain(|(buffer, _)| buffer.strong_count() > 0);
            array.retired.push((Arc::downgrade(&array.buffer), old_capacity));
            array.buffer = Arc::new(buffer);
        }
        array.start = 0;
        Ok(())
    }

    #[inline]
    pub fn content_mut(vm: &mut Vm, this: Ref<Self>) -> Res<&mut [u8]> {
        let array = Self::prepare(vm, this, 0)?;
        Ok(&mut Arc::make_mut(&mut array.buffer)[array.start..])
    }

    #[inline]
    pub fn push(vm: &mut Vm, this: Ref<Self>, byte: u8) -> Res<()> {
        Arc::make_mut(&mut Self::prepare(vm, this, 1)?.buffer).push(byte);
        Ok(())
    }

    /// Makes `range` `length` bytes long, and returns those for the caller to fill.
    pub fn resize_range(vm: &mut Vm, this: Ref<Self>, range: Range<usize>, length: usize) -> Res<&mut [u8]> {
        let tail = vm[this].content().len() - range.end;
        let shrinks_front = range.start == 0 && length < range.len() && tail > 0;
        Self::prepare(vm, this, length.saturating_sub(range.len()))?;
        vm.charge_bytes(length + if shrinks_front || length == range.len() { 0 } else { tail / 4 })?;
        let array = &mut vm[this];
        let buffer = Arc::make_mut(&mut array.buffer);
        if shrinks_front {
            array.start += range.len() - length;
        } else if length != range.len() {
            let (old_end, new_end) = (array.start + range.end, array.start + range.start + length);
            buffer.resize(buffer.len().max(new_end + tail), 0);
            buffer.copy_within(old_end..old_end + tail, new_end);
            buffer.truncate(new_end + tail);
        }
        if array.buffer.capacity() > SLACK + 2 * array.content().len() {
            Self::reallocate(vm, this, 0)?;
        }
        Ok(&mut Self::content_mut(vm, this)?[range.start..][..length])
    }

    pub fn splice(vm: &mut Vm, this: Ref<Self>, range: Range<usize>, content: &[u8]) -> Res<()> {
        Self::resize_range(vm, this, range, content.len())?.copy_from_slice(content);
        Ok(())
    }
}

/// A bytes-like argument's content, free of any borrow of the VM.
#[derive(Clone, Default)]
pub struct BytesLike {
    buffer: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl BytesLike {
    /// For bytes, a bytearray, or a memoryview without gaps.
    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        locate(heap, value).map(|(buffer, range)| Self { buffer: buffer.clone(), range })
    }

    /// Also for a value whose class has `__buffer__`, such as an `array`.
    #[inline]
    pub fn of_any(vm: &mut Vm, value: Value) -> Res<Option<Self>> {
        match Self::of(&vm.heap, value) {
            None if matches!(value, Value::Instance(_) | Value::Object(_))
                && vm.heap.object::<View>(value).is_none() =>
            {
                Self::lent_by(vm, value, 0)
            }
            content => Ok(content),
        }
    }

    /// What the lender's `__buffer__` gives for these flags, if it has that method.
    #[cold]
    pub(super) fn lent_by(vm: &mut Vm, lender: Value, flags: i64) -> Res<Option<Self>> {
        let Some(view) = vm.call_special(lender, "__buffer__", &[Value::Int(flags)])? else { return Ok(None) };
        if vm.heap.object::<View>(view).is_none() {
            fail!(TypeError, "__buffer__ returned non-memoryview object");
        }
        let content = Self::from_arg(vm, view)?;
        vm.call_special(lender, "__release_buffer__", &[view])?;
        Ok(Some(content))
    }
}

impl From<Vec<u8>> for BytesLike {
    fn from(content: Vec<u8>) -> Self {
        Self { range: 0..content.len(), buffer: Arc::new(content) }
    }
}

impl std::ops::Deref for BytesLike {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.buffer[self.range.clone()]
    }
}

impl FromArg for BytesLike {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Self::of_any(vm, value)?.ok_or_else(|| match vm.heap.object::<View>(value) {
            Some(view) => match view.check(&vm.heap) {
                Ok(()) => error!(BufferError, "memoryview: underlying buffer is not C-contiguous"),
                Err(raise) => raise,
            },
            None => error!(TypeError, "a bytes-like object is required, not '{}'", vm.type_name(value)),
        })
    }
}

#[inline]
fn locate(heap: &Heap, value: Value) -> Option<(&Arc<Vec<u8>>, Range<usize>)> {
    if let Some(Bytes { content, .. }) = heap.object(value) {
        Some((content, 0..content.len()))
    } else if let Some(ByteArray { buffer, start, .. }) = heap.object(value) {
        Some((buffer, *start..buffer.len()))
    } else {
        locate_view(heap, heap.object(value)?)
    }
}

fn locate_view<'a>(heap: &'a Heap, view: &View) -> Option<(&'a Arc<Vec<u8>>, Range<usize>)> {
    let ((buffer, whole), part) = (locate(heap, view.object)?, view.range()?);
    (part.end <= whole.len()).then(|| (buffer, whole.start + part.start..whole.start + part.end))
}

/// The content of bytes, a bytearray, or a memoryview without gaps.
#[inline]
pub fn as_slice(heap: &Heap, value: Value) -> Option<&[u8]> {
    locate(heap, value).map(|(buffer, range)| &buffer[range])
}

/// The content of a bytearray, or of a writable memoryview without gaps.
pub fn as_mut_slice(vm: &mut Vm, value: Value) -> Res<Option<&mut [u8]>> {
    let (owner, part) = match vm.heap.object::<View>(value) {
        Some(view) if view.is_read_only || view.range().is_none() => return Ok(None),
        Some(view) => (view.object, view.range()),
        None => (value, None),
    };
    let Some(array) = vm.heap.downcast(owner) else { return Ok(None) };
    let content = ByteArray::content_mut(vm, array)?;
    Ok(content.get_mut(part.unwrap_or(0..content.len())))
}

/// The content of exactly a `bytes` that is short enough for a shortcut.
#[inline]
pub fn short(heap: &Heap, object: Id<Boxed>) -> Option<&[u8]> {
    heap[object].downcast::<Bytes>().map(|bytes| &bytes.content[..]).filter(|content| content.len() <= SHORT_BYTES)
}

/// The length of exactly a `bytes` or a `bytearray`.
pub fn exact_length(heap: &Heap, object: Id<Boxed>) -> Option<usize> {
    let length = heap[object].downcast::<Bytes>().map(|bytes| bytes.content.len());
    length.or_else(|| heap[object].downcast::<ByteArray>().map(|array| array.content().len()))
}

pub fn quick_hash(heap: &Heap, object: Id<Boxed>) -> Option<i64> {
    let Bytes { content, hash } = heap[object].downcast()?;
    if hash.get() == 0 {
        hash.set(heap.bytes_hash(Some(content).filter(|content| content.len() <= SHORT_BYTES)?));
    }
    Some(hash.get())
}

/// `bytes` or `bytearray`, for a value of either or of a subclass.
pub fn class_of(heap: &Heap, value: Value) -> Option<&'static Type> {
    let Value::Object(id) = heap.payload(value) else { return None };
    Some(heap[id].object().class()).filter(|&class| class == &BYTES || class == &BYTEARRAY)
}

/// Checks that this many bytes may be made, and pays for making them.
pub fn reserve(vm: &mut Vm, length: usize) -> Res<()> {
    vm.reserve(length)?;
    if length > isize::MAX as usize / 2 {
        fail!(MemoryError);
    }
    vm.charge_bytes(length)
}

pub fn new(vm: &mut Vm, content: &[u8]) -> Res {
    reserve(vm, content.len())?;
    from_vec(vm, content.to_vec())
}

pub fn from_vec(vm: &mut Vm, mut content: Vec<u8>) -> Res {
    content.shrink_to_fit();
    Ok(vm.new_object(Bytes { content: Arc::new(content), hash: Cell::new(0) })?.into())
}

/// Stores short bytes without rooting them or checking the limit.
pub fn put(heap: &mut Heap, content: Vec<u8>) -> Value {
    heap.put(Boxed::new(Box::new(Bytes { content: Arc::new(content), hash: Cell::new(0) }))).into()
}

pub fn new_bytearray(vm: &mut Vm, content: Vec<u8>) -> Res {
    Ok(vm.new_object(ByteArray { buffer: Arc::new(content), ..ByteArray::default() })?.into())
}
