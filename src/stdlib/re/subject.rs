//! The string or bytes that a pattern is applied to, and the search through it.

use std::ops::Range;
use std::sync::Arc;

use super::cache::Cache;
use super::found::Match;
use super::pattern::Pattern;
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;
use crate::stdlib::re::engine::{Goal, Matcher, Origin, Program, Source, UNSET};

pub enum Content {
    Text(Text),
    Bytes(BytesLike),
}

impl Content {
    #[inline]
    pub fn find(vm: &Vm, value: Value) -> Option<Self> {
        vm.as_text(value).map(Self::Text).or_else(|| BytesLike::of(&vm.heap, value).map(Self::Bytes))
    }

    #[inline]
    pub fn of(vm: &Vm, value: Value) -> Res<Self> {
        Self::find(vm, value)
            .ok_or_else(|| error!(TypeError, "expected string or bytes-like object, got '{}'", vm.type_name(value)))
    }

    pub fn of_template(vm: &Vm, value: Value) -> Res<Self> {
        Self::find(vm, value).ok_or_else(|| {
            error!(TypeError, "decoding to str: need a bytes-like object, {} found", vm.type_name(value))
        })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    pub fn is_bytes(&self) -> bool {
        matches!(self, Self::Bytes(_))
    }

    /// Whether offsets in bytes and in characters differ.
    #[inline]
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Text(text) if !text.is_ascii())
    }

    pub fn source(&self) -> Source<'_> {
        Source { bytes: self.bytes(), is_bytes: self.is_bytes() }
    }

    /// A bytearray may have shrunk since `range` was found.
    fn clamped(&self, range: Range<usize>) -> &[u8] {
        let bytes = self.bytes();
        bytes.get(range.start..range.end.min(bytes.len())).unwrap_or_default()
    }

    #[inline]
    pub fn slice(&self, vm: &mut Vm, range: Range<usize>) -> Res {
        match self {
            Self::Text(text) if text.is_ascii() => {
                let piece = text.get(range).unwrap_or_default();
                vm.new_counted_str(piece, piece.len())
            }
            Self::Text(text) => vm.new_str(text.get(range).unwrap_or_default()),
            Self::Bytes(_) => bytes::new(vm, self.clamped(range)),
        }
    }

    /// Bytes are gathered as Latin-1, until [`finish`](Self::finish).
    #[inline]
    pub fn append(&self, vm: &mut Vm, out: &mut TextBuf, range: Range<usize>) -> Res<()> {
        if let Self::Text(text) = self {
            return out.push_str(vm, text.get(range).unwrap_or_default());
        }
        let bytes = self.clamped(range);
        vm.charge_items(bytes.len())?;
        out.room(vm, 2 * bytes.len())?.extend(bytes.iter().map(|&byte| char::from(byte)));
        Ok(())
    }

    /// Makes a value of this content's kind.
    pub fn finish(&self, vm: &mut Vm, out: TextBuf) -> Res {
        if !self.is_bytes() {
            return out.finish(vm);
        }
        vm.reserve(out.len())?;
        bytes::from_vec(vm, out.chars().map(|character| character as u8).collect())
    }
}

/// Where a group matched, among the spans of a match.
#[inline]
pub fn group_range(spans: &[u32], group: usize) -> Option<Range<usize>> {
    let (start, end) = (spans[2 * group], spans[2 * group + 1]);
    (end != UNSET).then_some(start as usize..end as usize)
}

/// Where the character `index` of a subject begins, within the subject's bounds.
#[inline]
pub fn byte_offset(heap: &Heap, string: Value, index: i64) -> u32 {
    let index = index.max(0) as usize;
    match heap.payload(string) {
        Value::Str(id) => heap.byte_offset(id, index) as u32,
        _ => bytes::as_slice(heap, string).map_or(0, |bytes| bytes.len().min(index) as u32),
    }
}

/// How far a pattern has got through a string.
#[derive(Clone, Copy)]
pub struct Progress {
    pub pattern: Ref<Pattern>,
    pub string: Value,
    /// The arguments `pos` and `endpos`, in bytes.
    pub window: [u32; 2],
    pub next_byte: u32,
    pub was_empty: bool,
}

impl Progress {
    /// A position in the string as scripts count it.
    #[inline]
    pub fn index(&self, heap: &Heap, byte: u32) -> usize {
        match heap.payload(self.string) {
            Value::Str(id) => heap.char_offset(id, byte as usize),
            _ => byte as usize,
        }
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.pattern.into(), self.string]);
    }
}

/// Finds successive matches.
pub struct Search {
    pub program: Arc<Program>,
    pub content: Content,
    pub progress: Progress,
    matcher: Matcher,
}

impl Search {
    /// `bounds` are the arguments `pos` and `endpos`.
    #[inline]
    pub fn new(vm: &mut Vm, pattern: Ref<Pattern>, string: Value, bounds: [Option<i64>; 2]) -> Res<Self> {
        let content = Content::of(vm, string)?;
        super::cache::keep_current(vm, pattern)?;
        let program = vm[pattern].program.clone();
        match (program.is_bytes, content.is_bytes()) {
            (true, false) => fail!(TypeError, "cannot use a bytes pattern on a string-like object"),
            (false, true) => fail!(TypeError, "cannot use a string pattern on a bytes-like object"),
            _ => {}
        }
        let byte_count = content.bytes().len();
        if byte_count >= UNSET as usize {
            fail!(OverflowError, "string is too long");
        }
        let offset = |index| byte_offset(&vm.heap, string, index);
        let window = [bounds[0].map_or(0, offset), bounds[1].map_or(byte_count as u32, offset)];
        let progress = Progress { pattern, string, window, next_byte: window[0], was_empty: false };
        Ok(Self { program, content, progress, matcher: std::mem::take(&mut vm.local::<Cache>().matcher) })
    }

    pub fn resume(vm: &mut Vm, progress: Progress) -> Res<Self> {
        Ok(Self { progress, ..Self::new(vm, progress.pattern, progress.string, [None; 2])? })
    }

    /// Hands back the matcher's memory for the next search.
    #[inline]
    pub fn finish(self, vm: &mut Vm) -> Progress {
        vm.local::<Cache>().matcher = self.matcher;
        self.progress
    }

    /// Finds the next match and returns its extent. An empty match is never found twice.
    #[inline]
    pub fn next(&mut self, vm: &mut Vm, goal: Goal) -> Res<Option<Range<usize>>> {
        let (bytes, progress) = (self.content.bytes(), &mut self.progress);
        let text = &bytes[..bytes.len().min(progress.window[1] as usize)];
        let origin = Origin { first: progress.next_byte as usize, must_advance: progress.was_empty };
        if !self.matcher.find(vm, &self.program, text, self.content.is_wide(), origin, goal)? {
            return Ok(None);
        }
        let spans = self.matcher.spans(&self.program);
        (progress.next_byte, progress.was_empty) = (spans[1], spans[0] == spans[1]);
        Ok(group_range(spans, 0))
    }

    #[inline]
    pub fn spans(&self) -> &[u32] {
        self.matcher.spans(&self.program)
    }

    /// A group of the latest match; `None` if it took no part.
    #[inline]
    pub fn group(&self, vm: &mut Vm, group: usize) -> Res<Option<Value>> {
        group_range(self.spans(), group).map(|range| self.content.slice(vm, range)).transpose()
    }

    /// The latest match as an object.
    #[inline]
    pub fn new_match(&self, vm: &mut Vm) -> Res {
        let (spans, last_group) = (self.spans().into(), self.matcher.last_group());
        Ok(vm.new_object(Match { origin: self.progress, spans, last_group })?.into())
    }
}
