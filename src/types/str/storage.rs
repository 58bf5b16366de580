//! How strings are held.
//!
//! Without reference counts, `s += x` cannot know that the old `s` is dead. So a long string that came from
//! concatenation is a prefix of a shared buffer, and appending to the longest prefix extends the buffer in place.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::sync::Arc;

use compact_str::CompactString;

use super::offsets::{Landmarks, SCANNED_BYTES};
use super::text::Characters;
use crate::heap::{Arena, Trace};
use crate::prelude::*;

/// The longest string that needs no allocation of its own.
pub const INLINE_BYTES: usize = size_of::<CompactString>();

/// Concatenations shorter than this are copied.
const BUFFER_BYTES: usize = 256;

/// The largest buffer that is kept for use again.
const SPARE_BYTES: usize = 512;

const ARC_HEADER_BYTES: usize = 2 * size_of::<usize>();

/// Lengths are held in 32 bits.
pub const MAX_BYTES: usize = u32::MAX as usize;

#[derive(Clone, Default)]
pub struct Str {
    storage: Storage,
    char_count: u32,
    /// Zero until it is first needed.
    hash: Cell<u32>,
}

#[derive(Clone)]
enum Storage {
    Inline(CompactString),
    Whole(Arc<str>),
    /// Long, and not all ASCII.
    Wide(Box<(Arc<str>, Landmarks)>),
    Prefix {
        buffer: Id<Buffer>,
        length: usize,
    },
}

impl Default for Storage {
    fn default() -> Self {
        Self::Inline(CompactString::const_new(""))
    }
}

impl Str {
    #[inline]
    pub fn char_count(&self) -> usize {
        self.char_count as usize
    }

    #[inline]
    fn new(storage: Storage, char_count: usize) -> Self {
        Self { storage, char_count: char_count as u32, hash: Cell::new(0) }
    }

    /// `text` has `char_count` characters and at most [`MAX_BYTES`] bytes.
    #[inline]
    pub fn copied(text: &str, char_count: usize) -> Self {
        if text.len() <= INLINE_BYTES {
            Self::new(Storage::Inline(text.into()), char_count)
        } else {
            Self::shared(text.into(), char_count)
        }
    }

    fn shared(text: Arc<str>, char_count: usize) -> Self {
        let is_wide = text.len() > SCANNED_BYTES && text.len() != char_count;
        let storage =
            if is_wide { Storage::Wide(Box::new((text, Landmarks::default()))) } else { Storage::Whole(text) };
        Self::new(storage, char_count)
    }
}

impl Trace for Str {
    /// The tracer marks a string's buffer itself.
    fn trace(&self, _: &mut Tracer) {}

    #[inline]
    fn extra_bytes(&self) -> usize {
        match &self.storage {
            Storage::Whole(text) => ARC_HEADER_BYTES + text.len(),
            Storage::Wide(wide) => size_of_val(&**wide) + ARC_HEADER_BYTES + wide.0.len() + wide.1.bytes(),
            _ => 0,
        }
    }
}

#[derive(Clone, Default)]
struct Buffer {
    text: Option<Arc<String>>,
    /// During a collection, the length of the longest live prefix.
    live_length: Cell<usize>,
    landmarks: Landmarks,
}

impl Trace for Buffer {
    fn trace(&self, _: &mut Tracer) {}

    fn extra_bytes(&self) -> usize {
        self.text.as_ref().map_or(0, |text| ARC_HEADER_BYTES + size_of::<String>() + text.capacity())
            + self.landmarks.bytes()
    }
}

/// What the strings of one heap share.
#[derive(Clone, Default)]
pub struct Strings {
    buffers: Arena<Buffer>,
    /// The one-character ASCII strings made so far, by code. They are never freed.
    pub characters: Vec<Value>,
    pub hash_seed: u64,
    /// Empty buffers, kept so that building a short string allocates nothing.
    spares: [String; 2],
}

impl Strings {
    /// An empty buffer, which [`Vm::new_string`] takes back.
    #[inline]
    pub fn take_spare(&mut self) -> String {
        std::mem::take(&mut self.spares[usize::from(self.spares[0].capacity() == 0)])
    }

    #[inline]
    pub fn keep_spare(&mut self, mut text: String) {
        if text.capacity() <= SPARE_BYTES {
            text.clear();
            self.spares[usize::from(self.spares[0].capacity() != 0)] = text;
        }
    }

    #[inline]
    pub fn mark(&self, string: &Str) {
        if let Storage::Prefix { buffer, length } = string.storage {
            self.buffers.mark(buffer);
            let live_length = &self.buffers[buffer].live_length;
            live_length.set(live_length.get().max(length));
        }
    }

    /// Frees dead buffers and the dead ends of live ones, and returns the bytes of the rest.
    pub fn sweep(&mut self) -> usize {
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

    fn buffer(&self, buffer: Id<Buffer>) -> &Arc<String> {
        self.buffers[buffer].text.as_ref().expect("only free slots are empty")
    }
}

#[inline]
pub fn count_chars(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

impl Heap {
    #[inline(always)]
    pub fn str(&self, id: StrId) -> &str {
        match &self[id].storage {
            Storage::Inline(text) => text,
            Storage::Whole(text) => text,
            long => self.long_str(long),
        }
    }

    #[inline(never)]
    fn long_str<'a>(&'a self, storage: &'a Storage) -> &'a str {
        match storage {
            Storage::Wide(wide) => &wide.0,
            Storage::Prefix { buffer, length } => &self.strings.buffer(*buffer)[..*length],
            _ => unreachable!("the caller reads the other forms"),
        }
    }

    #[inline]
    pub fn text(&self, id: StrId) -> Text {
        let string = &self[id];
        let characters = match &string.storage {
            Storage::Inline(text) => Characters::Inline(text.clone()),
            Storage::Whole(text) => Characters::Whole(text.clone()),
            Storage::Wide(wide) => Characters::Whole(wide.0.clone()),
            Storage::Prefix { buffer, length } => Characters::Prefix(self.strings.buffer(*buffer).clone(), *length),
        };
        Text { characters, char_count: string.char_count }
    }

    #[inline]
    pub(super) fn landmarks(&self, id: StrId) -> Option<&Landmarks> {
        match &self[id].storage {
            Storage::Wide(wide) => Some(&wide.1),
            Storage::Prefix { buffer, .. } => Some(&self.strings.buffers[*buffer].landmarks),
            _ => None,
        }
    }

    #[inline]
    pub fn str_hash(&self, id: StrId) -> i64 {
        let cached = &self[id].hash;
        if cached.get() == 0 {
            cached.set(self.text_hash(self.str(id)) as u32);
        }
        i64::from(cached.get())
    }

    /// The hash that a string of this text has.
    pub fn text_hash(&self, text: &str) -> i64 {
        self.bytes_hash(text.as_bytes())
    }

    /// Never zero.
    pub fn bytes_hash(&self, bytes: &[u8]) -> i64 {
        let hash = foldhash::fast::FixedState::with_seed(self.strings.hash_seed).hash_one(bytes);
        i64::from((hash as u32).max(1))
    }

    /// The string of one ASCII character, without a new allocation each time.
    #[inline]
    pub fn ascii_char(&mut self, code: u8) -> Value {
        match self.strings.characters.get(usize::from(code)) {
            Some(&string @ Value::Str(_)) => string,
            _ => self.first_ascii_char(code),
        }
    }

    #[cold]
    fn first_ascii_char(&mut self, code: u8) -> Value {
        let string = self.put(Str::copied(char::from(code).encode_utf8(&mut [0; 4]), 1)).into();
        self.strings.characters.resize(128, Value::Unbound);
        self.strings.characters[usize::from(code)] = string;
        string
    }

    fn buffered(&mut self, text: Arc<String>, length: usize, char_count: usize) -> Str {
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
    #[inline]
    pub fn str(&self, id: StrId) -> &str {
        self.heap.str(id)
    }

    /// The text of a string, free of any borrow of the VM.
    #[inline]
    pub fn text(&self, id: StrId) -> Text {
        self.heap.text(id)
    }

    /// The text of a string or an instance of a subclass of str.
    #[inline]
    pub fn as_text(&self, value: Value) -> Option<Text> {
        match self.heap.payload(value) {
            Value::Str(id) => Some(self.text(id)),
            _ => None,
        }
    }

    /// Checks that a string of this many bytes may be made, and pays for making it.
    #[inline]
    pub fn reserve_text(&mut self, bytes: usize) -> Res<()> {
        self.reserve(bytes)?;
        if bytes > MAX_BYTES {
            fail!(OverflowError, "string is too long");
        }
        self.charge_bytes(bytes)
    }

    pub fn new_str(&mut self, text: &str) -> Res {
        self.new_counted_str(text, count_chars(text))
    }

    /// For a text that is known to have `char_count` characters.
    #[inline]
    pub fn new_counted_str(&mut self, text: &str, char_count: usize) -> Res {
        match text.as_bytes() {
            [code] => Ok(self.heap.ascii_char(*code)),
            _ => Ok(self.copy_str(text, char_count)?.into()),
        }
    }

    pub fn new_char(&mut self, character: char) -> Res {
        self.new_counted_str(character.encode_utf8(&mut [0; 4]), 1)
    }

    pub fn new_str_id(&mut self, text: &str) -> Res<StrId> {
        self.copy_str(text, count_chars(text))
    }

    #[inline]
    fn copy_str(&mut self, text: &str, char_count: usize) -> Res<StrId> {
        if text.len() > INLINE_BYTES {
            self.reserve_text(text.len())?;
        }
        self.alloc(Str::copied(text, char_count))
    }

    /// A long `text` is moved, not copied.
    pub fn new_string(&mut self, mut text: String) -> Res {
        if text.len() < 16 * BUFFER_BYTES {
            let string = self.new_str(&text);
            self.heap.strings.keep_spare(text);
            return string;
        }
        text.shrink_to_fit();
        self.reserve_text(text.len())?;
        let (length, char_count) = (text.len(), count_chars(&text));
        let string = self.heap.buffered(Arc::new(text), length, char_count);
        Ok(self.alloc(string)?.into())
    }

    pub fn new_text(&mut self, text: Text) -> Res {
        let char_count = text.char_count();
        let string = match text.characters {
            Characters::Inline(text) => Str::new(Storage::Inline(text), char_count),
            Characters::Whole(text) => Str::shared(text, char_count),
            Characters::Prefix(text, length) => return self.new_str(&text[..length]),
        };
        Ok(self.alloc(string)?.into())
    }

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
