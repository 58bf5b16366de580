//! Bytes as the methods that they share with strings see them.

use std::ops::Range;

use super::convert::byte_in_range;
use super::{BYTEARRAY, BYTES, BytesLike, as_slice, class_of};
use crate::builtins::str::common::{Subject, Unit};
use crate::prelude::*;

pub struct BytesSubject {
    /// Without any instance of a subclass around it.
    value: Value,
    class: Option<&'static Type>,
    content: BytesLike,
}

impl BytesSubject {
    /// A bytearray if the receiver is one, and else bytes.
    pub fn like(&self, vm: &mut Vm, content: Vec<u8>) -> Res {
        if self.is_mutable() { super::new_bytearray(vm, content) } else { super::from_vec(vm, content) }
    }
}

impl FromArg for BytesSubject {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let content = BytesLike::from_arg(vm, value)?;
        Ok(Self { value: vm.heap.payload(value), class: class_of(&vm.heap, value), content })
    }
}

impl Subject for BytesSubject {
    const IS_TEXT: bool = false;

    #[inline]
    fn bytes(&self) -> &[u8] {
        &self.content
    }

    fn unit_count(&self) -> usize {
        self.content.len()
    }

    fn offset(&self, _: &Vm, index: usize) -> usize {
        index
    }

    fn index(&self, _: &Vm, offset: usize) -> usize {
        offset
    }

    #[inline]
    fn unit_at(&self, offset: usize) -> Option<(char, usize)> {
        self.content.get(offset).map(|&byte| (byte.into(), 1))
    }

    #[inline]
    fn unit_before(&self, offset: usize) -> Option<(char, usize)> {
        self.unit_at(offset.checked_sub(1)?)
    }

    #[inline]
    fn is_space(unit: char) -> bool {
        matches!(unit, '\t'..='\r' | ' ')
    }

    fn is_line_break(unit: char) -> bool {
        matches!(unit, '\n' | '\r')
    }

    fn accepts(heap: &Heap, value: Value) -> bool {
        as_slice(heap, value).is_some()
    }

    fn needle(vm: &mut Vm, value: Value) -> Res<Self> {
        if Self::accepts(&vm.heap, value) || vm.is_a(value, &super::MEMORYVIEW) {
            return Self::from_arg(vm, value);
        }
        match vm.to_clamped_index(value)? {
            Some(code) => Ok(Self { value, class: None, content: vec![byte_in_range(code, "byte")?].into() }),
            None => fail!(TypeError, "argument should be integer or bytes-like object, not '{}'", vm.type_name(value)),
        }
    }

    fn filler(vm: &mut Vm, value: Value, method: &str) -> Res<Unit> {
        const WANTED: &str = "argument 2 must be a byte string of length 1";
        match class_of(&vm.heap, value).zip(as_slice(&vm.heap, value)) {
            Some((_, content @ [_])) => Ok(Unit::from_slice(content)),
            Some((class, content)) => {
                fail!(TypeError, "{method}(): {WANTED}, not a {} object of length {}", class.name, content.len())
            }
            None if value.is_none() => fail!(TypeError, "{method}() {WANTED}, not None"),
            None => fail!(TypeError, "{method}() {WANTED}, not {}", vm.type_name(value)),
        }
    }

    fn piece(&self, vm: &mut Vm, range: Range<usize>) -> Res {
        if range.len() == self.content.len() && self.class == Some(&BYTES) {
            return Ok(self.value);
        }
        super::reserve(vm, range.len())?;
        self.like(vm, self.content[range].to_vec())
    }

    fn is_mutable(&self) -> bool {
        self.class == Some(&BYTEARRAY)
    }

    fn build(&self, vm: &mut Vm, content: Vec<u8>) -> Res {
        self.like(vm, content)
    }

    fn repeated(&self, vm: &mut Vm, times: usize) -> Res {
        self.like(vm, self.content.repeat(times))
    }

    fn push_pieces(&self, vm: &mut Vm, list: ListId, ranges: &[Range<usize>]) -> Res<()> {
        let scope = vm.scope();
        for range in ranges {
            let piece = self.piece(vm, range.clone())?;
            vm.push(list, piece)?;
        }
        vm.release(scope);
        Ok(())
    }
}
