//! Subscripts and membership.

use super::common::{Subject, buffer, scan};
use super::subject::StrSubject;
use crate::builtins::sequence::{position, sized_index};
use crate::builtins::slice::{Selection, Slice};
use crate::prelude::*;

impl Heap {
    /// The character at an index, which may count from the end.
    #[inline]
    pub fn char_at(&self, string: StrId, index: i64) -> Option<char> {
        let offset = self.byte_offset(string, position(index, self[string].char_count())?);
        self.str(string)[offset..].chars().next()
    }
}

/// `string[key]`, for an index or a slice.
pub fn get_item(vm: &mut Vm, string: StrId, key: Value) -> Res {
    if let Value::Int(index) = key
        && let Some(character) = vm.heap.quick_character(string, index).bound()
    {
        return Ok(vm.rooted(character));
    }
    let index = match (key, vm.heap.object::<Slice>(key)) {
        (Value::Int(index), _) => Some(index),
        (_, Some(&slice)) => return get_slice(vm, string, slice),
        _ => sized_index(vm, key, &exceptions::IndexError)?,
    };
    let Some(index) = index else { fail!(TypeError, "string indices must be integers, not '{}'", vm.type_name(key)) };
    let Some(character) = vm.heap.char_at(string, index) else { fail!(IndexError, "string index out of range") };
    vm.new_char(character)
}

pub fn get_slice(vm: &mut Vm, string: StrId, slice: Slice) -> Res {
    let selection @ Selection { start, step, count } = slice.bounds(vm)?.select(vm[string].char_count());
    if count == 0 {
        return vm.new_str("");
    }
    let offset = vm.heap.byte_offset(string, start);
    if step == 1 || count == 1 {
        let end = vm.heap.byte_offset(string, start + count);
        return StrSubject::new(vm, string).piece(vm, offset..end);
    }
    let text = vm.text(string);
    vm.charge_items(count)?;
    if text.is_ascii() {
        let (bytes, mut out) = (text.as_bytes(), buffer::<StrSubject>(vm, count)?);
        if step == -1 {
            out.extend_from_slice(&bytes[start + 1 - count..=start]);
            out.reverse();
        } else {
            out.extend(selection.positions().map(|at| bytes[at]));
        }
        return StrSubject::new(vm, string).build(vm, out);
    }
    let mut out = TextBuf::new();
    if step == -1 {
        let run = &text[vm.heap.byte_offset(string, start + 1 - count)..vm.heap.byte_offset(string, start + 1)];
        out.room(vm, run.len())?.extend(run.chars().rev());
    } else {
        vm.charge(count / 2)?;
        for index in selection.positions() {
            let character = vm.heap.char_at(string, index as i64).unwrap_or_default();
            out.push(vm, character)?;
        }
    }
    out.finish(vm)
}

/// `part in string`
pub fn contains(vm: &mut Vm, string: StrId, part: Value) -> Res<bool> {
    if let Some(is_found) = vm.heap.quick_has_substring(string.into(), part) {
        return Ok(is_found);
    }
    let Some(part) = vm.as_text(part) else {
        fail!(TypeError, "'in <string>' requires string as left operand, not {}", vm.type_name(part));
    };
    let text = vm.text(string);
    Ok(scan::find(vm, text.as_bytes(), part.as_bytes())?.is_some())
}
