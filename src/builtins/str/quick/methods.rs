//! Shortcuts for the commonest methods of short exact strings. Each gives what the method would, or gives up.

use std::ops::Range;

use super::{Made, SHORT};
use crate::builtins::str::common::edit::Ends;
use crate::builtins::str::common::scan;
use crate::builtins::str::{append, case, count_chars};
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::unicode;

/// Declares shortcuts whose bodies give up with `?`.
macro_rules! shortcuts {
    ($($name:ident($heap:ident, $arguments:ident) $body:block)*) => {$(
        pub fn $name($heap: &mut Heap, $arguments: &[Value]) -> Value {
            #[inline(always)]
            fn attempt($heap: &mut Heap, $arguments: &[Value]) -> Option<Value> $body
            attempt($heap, $arguments).unwrap_or_default()
        }
    )*};
}

/// For ASCII text. `changes` tells which bytes `convert` would change.
#[inline]
fn recase(heap: &mut Heap, arguments: &[Value], changes: fn(&u8) -> bool, convert: fn(&mut str)) -> Option<Value> {
    let [this @ Value::Str(id)] = *arguments else { return None };
    let text = heap.short_str(this).filter(|text| text.len() == heap[id].char_count())?;
    if !text.as_bytes().iter().any(changes) {
        return Some(this);
    }
    Some(heap.put_written(|heap, out| {
        append(out, heap.str(id));
        convert(out);
        Some(out.len())
    }))
}

/// Handles white space and sets of ASCII characters.
#[inline]
fn trim(heap: &mut Heap, arguments: &[Value], ends: Ends) -> Option<Value> {
    let (this @ Value::Str(id), units) = (*arguments.first()?, &arguments[1..]) else { return None };
    let text = heap.short_str(this)?;
    let units = match *units {
        [] => None,
        [units] => {
            let add = |set: u128, byte: u8| Some(set | 1u128.checked_shl(byte.into())?);
            Some(heap.short_str(units)?.bytes().try_fold(0, add)?)
        }
        _ => return None,
    };
    let is_trimmed = |unit: char| match units {
        Some(set) => set.checked_shr(unit.into()).is_some_and(|bits| bits & 1 == 1),
        None => unicode::is_space(unit),
    };
    let rest = if ends != Ends::Right { text.trim_start_matches(is_trimmed) } else { text };
    let rest = if ends != Ends::Left { rest.trim_end_matches(is_trimmed) } else { rest };
    if rest.len() == text.len() {
        return Some(this);
    }
    let made = Made::of(rest, if text.len() == heap[id].char_count() { rest.len() } else { count_chars(rest) });
    Some(heap.put_str(made))
}

#[inline]
fn has_affix(heap: &Heap, arguments: &[Value], has: fn(&[u8], &[u8]) -> bool) -> Option<Value> {
    const MOST_AFFIXES: usize = 8;
    let [Value::Str(this), ref affix] = *arguments else { return None };
    let affixes = if let Value::Tuple(id) = *affix { &heap[id][..] } else { std::slice::from_ref(affix) };
    for &affix in Some(affixes).filter(|affixes| affixes.len() <= MOST_AFFIXES)? {
        if has(heap.str(this).as_bytes(), heap.short_str(affix)?.as_bytes()) {
            return Some(Value::True);
        }
    }
    Some(Value::False)
}

#[inline]
fn all(heap: &Heap, arguments: &[Value], holds: fn(char) -> bool) -> Option<Value> {
    let [this] = *arguments else { return None };
    heap.short_str(this).map(|text| (!text.is_empty() && text.chars().all(holds)).into())
}

#[inline]
fn is_only(heap: &Heap, arguments: &[Value], has_case: fn(char) -> bool) -> Option<Value> {
    let [this] = *arguments else { return None };
    Some(case::is_only(heap.short_str(this)?.chars(), has_case).into())
}

/// Pads the left or the right end. A sign stays in front of zeros.
#[inline]
fn pad(heap: &mut Heap, arguments: &[Value], end: Ends, filler: char) -> Option<Value> {
    let [this @ Value::Str(id), Value::Int(width)] = *arguments else { return None };
    let width = usize::try_from(width).ok().filter(|&width| width <= SHORT)?;
    let padding = width.saturating_sub(heap[id].char_count());
    if padding == 0 {
        return Some(this);
    }
    Some(heap.put_written(|heap, out| {
        let text = heap.str(id);
        let sign_length = usize::from(filler == '0' && text.starts_with(['+', '-']));
        let (before, after) = text.split_at(if end == Ends::Left { sign_length } else { text.len() });
        append(out, before);
        out.extend(std::iter::repeat_n(filler, padding));
        append(out, after);
        Some(width)
    }))
}

/// The text of a short string of ASCII, whose offsets are its indices.
#[inline]
fn short_ascii(heap: &Heap, value: Value) -> Option<&str> {
    let Value::Str(id) = value else { return None };
    heap.short_str(value).filter(|text| text.len() == heap[id].char_count())
}

/// A part of such a string.
#[inline]
fn piece(heap: &mut Heap, whole: Value, range: Range<usize>) -> Option<Value> {
    let text = heap.short_str(whole)?;
    if range.len() == text.len() {
        return Some(whole);
    }
    let made = Made::of(&text[range.clone()], range.len());
    heap.put_str(made).bound()
}

/// `end` is where the search starts, and where the text goes if it has no separator.
#[inline]
fn cut_in_three(heap: &mut Heap, arguments: &[Value], end: Ends) -> Option<Value> {
    let [this, separator] = *arguments else { return None };
    let (text, needle) = (short_ascii(heap, this)?.as_bytes(), heap.short_str(separator)?.as_bytes());
    let found = match *needle {
        [byte] if end == Ends::Right => memchr::memrchr(byte, text),
        [_, ..] if end == Ends::Left => scan::position(text, needle),
        _ => return None,
    };
    let (length, width) = (text.len(), needle.len());
    let parts = match found {
        Some(at) => [piece(heap, this, 0..at)?, separator, piece(heap, this, at + width..length)?],
        None => {
            let empty = piece(heap, this, 0..0)?;
            if end == Ends::Left { [this, empty, empty] } else { [empty, empty, this] }
        }
    };
    heap.has_room().then(|| heap.put_made(|| Tuple::from_buf(parts)).into())
}

shortcuts! {
    partition(heap, arguments) { cut_in_three(heap, arguments, Ends::Left) }
    rpartition(heap, arguments) { cut_in_three(heap, arguments, Ends::Right) }

    isascii(heap, arguments) {
        let [this @ Value::Str(_)] = *arguments else { return None };
        Some((heap.short_str(this)?.is_ascii()).into())
    }

    rfind(heap, arguments) {
        let [this, part] = *arguments else { return None };
        let [wanted] = *heap.short_str(part)?.as_bytes() else { return None };
        Some(memchr::memrchr(wanted, short_ascii(heap, this)?.as_bytes()).map_or(Value::Int(-1), Value::from))
    }

    split(heap, arguments) {
        const MOST_CUTS: usize = 7;
        let (this, separator, limit) = match *arguments {
            [this, separator] => (this, separator, usize::MAX),
            [this, separator, Value::Int(limit @ 0..)] => (this, separator, limit as usize),
            _ => return None,
        };
        let (text, needle) = (short_ascii(heap, this)?.as_bytes(), heap.short_str(separator)?.as_bytes());
        let (length, width) = (text.len(), Some(needle.len()).filter(|&width| width > 0)?);
        let (mut cuts, mut count, mut from) = ([0; MOST_CUTS], 0, 0);
        while count < limit && let Some(at) = scan::position(&text[from..], needle) {
            *cuts.get_mut(count)? = from + at;
            (count, from) = (count + 1, from + at + width);
        }
        let (mut pieces, mut from) = (Vec::with_capacity(count + 1), 0);
        for &cut in cuts[..count].iter().chain([&length]) {
            pieces.push(piece(heap, this, from..cut)?);
            from = cut + width;
        }
        heap.has_room().then(|| heap.put(pieces).into())
    }

    new(heap, arguments) {
        matches!(arguments, [Value::Str(_) | Value::Int(_)]).then(|| heap.quick_build_string(arguments))
    }

    lower(heap, arguments) { recase(heap, arguments, u8::is_ascii_uppercase, str::make_ascii_lowercase) }
    upper(heap, arguments) { recase(heap, arguments, u8::is_ascii_lowercase, str::make_ascii_uppercase) }
    strip(heap, arguments) { trim(heap, arguments, Ends::Both) }
    lstrip(heap, arguments) { trim(heap, arguments, Ends::Left) }
    rstrip(heap, arguments) { trim(heap, arguments, Ends::Right) }
    startswith(heap, arguments) { has_affix(heap, arguments, <[u8]>::starts_with) }
    endswith(heap, arguments) { has_affix(heap, arguments, <[u8]>::ends_with) }
    isalpha(heap, arguments) { all(heap, arguments, unicode::is_alpha) }
    isalnum(heap, arguments) { all(heap, arguments, unicode::is_alnum) }
    isdigit(heap, arguments) { all(heap, arguments, unicode::is_digit) }
    isspace(heap, arguments) { all(heap, arguments, unicode::is_space) }
    isupper(heap, arguments) { is_only(heap, arguments, unicode::is_upper) }
    islower(heap, arguments) { is_only(heap, arguments, unicode::is_lower) }
    ljust(heap, arguments) { pad(heap, arguments, Ends::Right, ' ') }
    rjust(heap, arguments) { pad(heap, arguments, Ends::Left, ' ') }
    zfill(heap, arguments) { pad(heap, arguments, Ends::Left, '0') }

    find(heap, arguments) {
        let [this @ Value::Str(id), part] = *arguments else { return None };
        let found = scan::position(heap.short_str(this)?.as_bytes(), heap.short_str(part)?.as_bytes());
        Some(found.map_or(Value::Int(-1), |offset| heap.char_offset(id, offset).into()))
    }

    count(heap, arguments) {
        let [this, part] = *arguments else { return None };
        let [wanted] = *heap.short_str(part)?.as_bytes() else { return None };
        Some(memchr::memchr_iter(wanted, heap.short_str(this)?.as_bytes()).count().into())
    }

    join(heap, arguments) {
        const MOST_ITEMS: usize = 16;
        let [separator @ Value::Str(separator_id), items] = *arguments else { return None };
        Some(heap.put_written(|heap, out| {
            let items = heap.sequence(items).filter(|items| items.len() <= MOST_ITEMS)?;
            let separator = heap.short_str(separator)?;
            let mut char_count = heap[separator_id].char_count() * items.len().saturating_sub(1);
            for (position, &item) in items.iter().enumerate() {
                let Value::Str(id) = item else { return None };
                let text = Some(heap.str(id)).filter(|text| out.len() + text.len() <= 2 * SHORT)?;
                if position > 0 {
                    append(out, separator);
                }
                append(out, text);
                char_count += heap[id].char_count();
            }
            Some(char_count)
        }))
    }

    encode(heap, arguments) {
        let [this] = *arguments else { return None };
        let content = heap.short_str(this).filter(|text| heap.has_room() && !heap.holds_surrogate(text))?.as_bytes().to_vec();
        Some(crate::builtins::bytes::put(heap, content))
    }

    decode(heap, arguments) {
        let [this] = *arguments else { return None };
        let content = crate::builtins::bytes::as_slice(heap, this).filter(|content| content.len() <= SHORT)?;
        let text = str::from_utf8(content).ok().filter(|text| !heap.holds_surrogate(text))?;
        Some(heap.put_str(Made::of(text, count_chars(text))))
    }

    replace(heap, arguments) {
        let [this, old, new] = *arguments else { return None };
        heap.short_str(new).filter(|new| new.len() <= SHORT / 8)?;
        let first = scan::position(heap.short_str(this)?.as_bytes(), heap.short_str(old)?.as_bytes());
        if first.is_none() {
            return Some(this);
        }
        Some(heap.put_written(|heap, out| {
            const MOST_REPLACEMENTS: usize = 16;
            let (mut rest, new) = (heap.short_str(this)?, heap.short_str(new)?);
            let (old, mut next) = (heap.short_str(old).filter(|old| !old.is_empty())?, first);
            for _ in 0..MOST_REPLACEMENTS {
                let Some(at) = next else { break };
                append(out, &rest[..at]);
                append(out, new);
                rest = &rest[at + old.len()..];
                next = scan::position(rest.as_bytes(), old.as_bytes());
            }
            append(out, rest);
            next.is_none().then(|| count_chars(out))
        }))
    }
}
