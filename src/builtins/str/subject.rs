//! A string as the methods that it shares with bytes see it.

use std::ops::Range;

use super::common::{Subject, Unit};
use super::{Str, count_chars};
use crate::prelude::*;
use crate::unicode;

pub struct StrSubject {
    id: StrId,
    text: Text,
}

impl StrSubject {
    #[inline]
    pub fn new(vm: &Vm, id: StrId) -> Self {
        Self { id, text: vm.text(id) }
    }
}

impl FromArg for StrSubject {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        StrId::from_arg(vm, value).map(|id| Self::new(vm, id))
    }
}

impl Subject for StrSubject {
    const IS_TEXT: bool = true;

    #[inline]
    fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    #[inline]
    fn unit_count(&self) -> usize {
        self.text.char_count()
    }

    fn offset(&self, vm: &Vm, index: usize) -> usize {
        vm.heap.byte_offset(self.id, index)
    }

    fn index(&self, vm: &Vm, offset: usize) -> usize {
        vm.heap.char_offset(self.id, offset)
    }

    #[inline]
    fn unit_at(&self, offset: usize) -> Option<(char, usize)> {
        self.text.get(offset..)?.chars().next().map(|unit| (unit, unit.len_utf8()))
    }

    #[inline]
    fn unit_before(&self, offset: usize) -> Option<(char, usize)> {
        self.text.get(..offset)?.chars().next_back().map(|unit| (unit, unit.len_utf8()))
    }

    #[inline]
    fn is_space(unit: char) -> bool {
        unicode::is_space(unit)
    }

    fn is_line_break(unit: char) -> bool {
        matches!(unit, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
    }

    #[inline]
    fn accepts(heap: &Heap, value: Value) -> bool {
        matches!(heap.payload(value), Value::Str(_))
    }

    #[inline]
    fn needle(vm: &mut Vm, value: Value) -> Res<Self> {
        Self::from_arg(vm, value)
    }

    fn filler(vm: &mut Vm, value: Value, _: &str) -> Res<Unit> {
        match vm.as_text(value) {
            Some(text) if text.char_count() == 1 => Ok(Unit::from_slice(text.as_bytes())),
            Some(_) => fail!(TypeError, "The fill character must be exactly one character long"),
            None => fail!(TypeError, "The fill character must be a unicode character, not {}", vm.type_name(value)),
        }
    }

    #[inline]
    fn piece(&self, vm: &mut Vm, range: Range<usize>) -> Res {
        if range.len() == self.text.len() {
            return Ok(self.id.into());
        }
        let piece = &self.text[range];
        vm.new_counted_str(piece, if self.text.is_ascii() { piece.len() } else { count_chars(piece) })
    }

    fn build(&self, vm: &mut Vm, content: Vec<u8>) -> Res {
        vm.new_string(String::from_utf8(content).expect("a result is made of whole characters"))
    }

    fn repeated(&self, vm: &mut Vm, times: usize) -> Res {
        vm.new_string(self.text.repeat(times))
    }

    fn push_pieces(&self, vm: &mut Vm, list: ListId, ranges: &[Range<usize>]) -> Res<()> {
        let bytes = ranges.iter().map(Range::len).sum::<usize>();
        vm.reserve_text(bytes)?;
        let (heap, text, is_ascii) = (&mut vm.heap, &*self.text, self.text.is_ascii());
        for range in ranges {
            let piece = &text[range.clone()];
            let string = match *piece.as_bytes() {
                [code] => heap.ascii_char(code),
                _ if piece.len() == text.len() => self.id.into(),
                _ => heap.put(Str::copied(piece, if is_ascii { piece.len() } else { count_chars(piece) })).into(),
            };
            heap[list].push(string);
        }
        Ok(())
    }
}
