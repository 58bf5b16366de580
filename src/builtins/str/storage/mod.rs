//! How strings are held and read.

mod buffer;
mod create;

use std::cell::Cell;
use std::hash::BuildHasher;
use std::sync::Arc;

use compact_str::CompactString;

use self::buffer::Buffer;
use super::offsets::{Landmarks, SCANNED_BYTES};
use super::text::Characters;
use crate::prelude::*;
use crate::runtime::heap::{Arena, MoveBlock, Trace};

/// The longest string that needs no allocation of its own.
pub const INLINE_BYTES: usize = size_of::<CompactString>();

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
    Wide(Box<Wide>),
    /// The first `length` bytes of a shared buffer.
    Prefix {
        buffer: Id<Buffer>,
        length: usize,
    },
}

/// A long text that is not all ASCII, so that finding a character takes landmarks.
#[derive(Clone)]
struct Wide {
    text: Arc<str>,
    landmarks: Landmarks,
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
        let storage = if text.len() > SCANNED_BYTES && text.len() != char_count {
            Storage::Wide(Box::new(Wide { text, landmarks: Landmarks::default() }))
        } else {
            Storage::Whole(text)
        };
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
            Storage::Wide(wide) => size_of::<Wide>() + ARC_HEADER_BYTES + wide.text.len() + wide.landmarks.bytes(),
            _ => 0,
        }
    }

    fn relocate(&mut self) {
        match &mut self.storage {
            Storage::Whole(text) => text.move_block(),
            Storage::Wide(wide) => {
                wide.text.move_block();
                *wide = wide.clone();
            }
            _ => {}
        }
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
            Storage::Wide(wide) => &wide.text,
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
            Storage::Wide(wide) => Characters::Whole(wide.text.clone()),
            Storage::Prefix { buffer, length } => Characters::Prefix(self.strings.buffer(*buffer).clone(), *length),
        };
        Text { characters, char_count: string.char_count }
    }

    #[inline]
    pub(super) fn landmarks(&self, id: StrId) -> Option<&Landmarks> {
        match &self[id].storage {
            Storage::Wide(wide) => Some(&wide.landmarks),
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

    /// It has 32 bits and is never zero, so that a [`Str`] can cache it.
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
}
