//! Concatenation that appends in place.
//!
//! Without reference counts, `s += x` cannot know that the old `s` is dead. So a long string that came from
//! concatenation is a prefix of a shared buffer, and appending to the longest prefix extends the buffer in place.

use std::cell::Cell;
use std::sync::Arc;

use super::{ARC_HEADER_BYTES, Landmarks, MAX_BYTES, Storage, Str, Strings, count_chars};
use crate::prelude::*;
use crate::runtime::heap::{Arena, MoveBlock, Swept, Trace};

/// Concatenations shorter than this are copied.
const BUFFER_BYTES: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Buffer {
    /// Absent only in a free slot of the arena.
    text: Option<Arc<String>>,
    /// During a collection, the length of the longest live prefix.
    live_length: Cell<usize>,
    pub(super) landmarks: Landmarks,
}

impl Trace for Buffer {
    fn trace(&self, _: &mut Tracer) {}

    fn extra_bytes(&self) -> usize {
        self.text.as_ref().map_or(0, |text| ARC_HEADER_BYTES + size_of::<String>() + text.capacity())
            + self.landmarks.bytes()
    }

    fn relocate(&mut self) {
        self.text.iter_mut().for_each(MoveBlock::move_block);
    }
}

impl Strings {
    /// Keeps the buffer of a live string through a collection.
    #[inline]
    pub fn mark(&self, string: &Str) {
        if let Storage::Prefix { buffer, length } = string.storage {
            self.buffers.mark(buffer);
            let live_length = &self.buffers[buffer].live_length;
            live_length.set(live_length.get().max(length));
        }
    }

    /// Frees dead buffers and the dead ends of live ones.
    pub fn sweep(&mut self) -> Swept {
        for buffer in self.buffers.iter_mut() {
            let live_length = buffer.live_length.take();
            if let Some(text) = buffer.text.as_mut().and_then(Arc::get_mut).filter(|_| live_length > 0) {
                text.truncate(live_length);
                buffer.landmarks.truncate(live_length);
                text.shrink_to(live_length + live_length / 4);
            }
        }
        self.buffers.sweep()
    }

    pub fn unused_bytes(&self) -> usize {
        self.buffers.unused_bytes()
    }

    pub fn shrink(&mut self) {
        self.buffers.shrink();
    }

    pub fn relocate(&mut self) {
        self.buffers.relocate();
    }

    pub(super) fn buffer(&self, buffer: Id<Buffer>) -> &Arc<String> {
        self.buffers[buffer].text.as_ref().expect("only free slots are empty")
    }
}

impl Heap {
    /// Starts a buffer with this text, and gives the string of its first `length` bytes.
    pub(super) fn buffered(&mut self, text: Arc<String>, length: usize, char_count: usize) -> Str {
        let buffer = Buffer { text: Some(text), ..Buffer::default() };
        self.bytes += Arena::<Buffer>::SLOT_BYTES + buffer.extra_bytes();
        Str::new(Storage::Prefix { buffer: self.strings.buffers.insert(buffer), length }, char_count)
    }

    /// Tells which strings share a buffer.
    #[inline]
    pub fn buffer_of(&self, id: StrId) -> Option<usize> {
        if let Storage::Prefix { buffer, .. } = self[id].storage { Some(buffer.index()) } else { None }
    }

    /// `left + right`, if `right` is short and the buffer of `left` has room for it; else unbound.
    pub fn quick_extend(&mut self, left: StrId, right: StrId) -> Value {
        let (added, char_count) = (self.str(right).len(), self[left].char_count() + self[right].char_count());
        let fits = |text: &String| text.len() + added <= text.capacity().min(MAX_BYTES);
        if !(1..=BUFFER_BYTES).contains(&added)
            || !self.has_room()
            || !self.extendable(left).is_some_and(|(_, text)| fits(text))
        {
            return Value::Unbound;
        }
        let mut tail = self.strings.take_spare();
        tail.push_str(self.str(right));
        let (buffer, text) = self.extendable(left).expect("it has just been found");
        text.push_str(&tail);
        let length = text.len();
        self.strings.keep_spare(tail);
        self.put(Str::new(Storage::Prefix { buffer, length }, char_count)).into()
    }

    /// The buffer that ends where this string does, if nothing else is reading it.
    fn extendable(&mut self, id: StrId) -> Option<(Id<Buffer>, &mut String)> {
        let Storage::Prefix { buffer, length } = self[id].storage else { return None };
        let text = Arc::get_mut(self.strings.buffers[buffer].text.as_mut()?)?;
        (text.len() == length).then_some((buffer, text))
    }
}

impl Vm {
    /// `left + right`, in amortised time proportional to `right` when `left` is itself such a sum.
    pub fn concat(&mut self, left: StrId, right: StrId) -> Res {
        if let Some(short) = self.heap.quick_concat(left, right).bound() {
            return Ok(self.rooted(short));
        }
        let (head_length, tail) = (self.str(left).len(), self.text(right));
        if tail.is_empty() || head_length == 0 {
            return Ok(if head_length == 0 { right } else { left }.into());
        }
        let length = head_length + tail.len();
        let char_count = self[left].char_count() + tail.char_count();
        let string = if let Some(buffer) = self.extend(left, &tail)? {
            Str::new(Storage::Prefix { buffer, length }, char_count)
        } else {
            self.reserve_text(length)?;
            let text = [self.str(left), &tail].concat();
            if length < BUFFER_BYTES {
                return self.new_counted_str(&text, char_count);
            }
            self.heap.buffered(Arc::new(text), length, char_count)
        };
        Ok(self.alloc(string)?.into())
    }

    /// Appends to the buffer of a string and returns it; `None` if the string cannot grow in place.
    fn extend(&mut self, string: StrId, tail: &str) -> Res<Option<Id<Buffer>>> {
        let Some((_, text)) = self.heap.extendable(string) else { return Ok(None) };
        let (length, old_capacity) = (text.len() + tail.len(), text.capacity());
        if length > MAX_BYTES {
            return Ok(None);
        }
        let capacity = length + length / 4;
        if length > old_capacity {
            self.reserve(capacity - old_capacity)?;
        }
        self.charge_bytes(tail.len())?;
        // A collection may have shrunk the buffer meanwhile.
        let Some((buffer, text)) = self.heap.extendable(string) else { return Ok(None) };
        let old_capacity = text.capacity();
        if length > old_capacity {
            text.reserve_exact(capacity - text.len());
        }
        text.push_str(tail);
        self.heap.bytes += text.capacity() - old_capacity;
        Ok(Some(buffer))
    }
}

/// A checkpoint keeps prefixes shared, since copies of them might not fit in memory.
impl Vm {
    /// A string of its own with all that is in this one's buffer.
    pub fn longest_in_buffer(&mut self, id: StrId) -> Res<StrId> {
        let Storage::Prefix { buffer, .. } = self[id].storage else { return Ok(id) };
        self.new_str_id(&self.heap.strings.buffer(buffer).clone())
    }

    /// Makes each target so many bytes of the start of a string, in one buffer for each such string. Returns false if a
    /// length does not fit.
    pub fn restore_prefixes(&mut self, mut prefixes: Vec<(StrId, usize, StrId)>) -> Res<bool> {
        prefixes.sort_unstable_by_key(|&(whole, length, _)| (whole.index(), length));
        for group in prefixes.chunk_by(|left, right| left.0 == right.0) {
            self.reserve_text(self.str(group[0].0).len())?;
            let text = Arc::new(self.str(group[0].0).to_owned());
            let Storage::Prefix { buffer, .. } = self.heap.buffered(text.clone(), 0, 0).storage else {
                return Ok(false);
            };
            let (mut counted, mut char_count) = (0, 0);
            for &(_, length, target) in group {
                let Some(more) = text.get(counted..length).filter(|_| length > 0) else { return Ok(false) };
                (counted, char_count) = (length, char_count + count_chars(more));
                self[target] = Str::new(Storage::Prefix { buffer, length }, char_count);
            }
        }
        Ok(true)
    }
}
