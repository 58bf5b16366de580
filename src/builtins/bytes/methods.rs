//! The methods of both bytes and bytearray that strings do not share.

use super::subject::BytesSubject;
use super::{BYTES, BytesLike, as_slice, reserve};
use crate::builtins::str::common::Subject;
use crate::builtins::str::{CHUNK_BYTES, case, joined_items, repr};
use crate::builtins::{codecs, format, sequence};
use crate::prelude::*;
use crate::unicode;

/// The table of these methods for one type.
#[rustfmt::skip]
macro_rules! byte_methods {
    ($class:literal) => {{
        use $crate::builtins::bytes::{hex, items, iterator, methods, subject::BytesSubject};
        use $crate::builtins::str::{common::{edit, search}, quick};
        &[
            native!(methods::decode, concat!($class, ".decode(self, /, encoding=, errors=)")).quick(quick::decode),
            native!(methods::join, concat!($class, ".join(self, iterable, /)")),
            native!(methods::translate, concat!($class, ".translate(self, table, /, delete=)")),
            native!(methods::maketrans, concat!($class, ".maketrans(frm, to, /)")),
            native!(hex::hex, concat!($class, ".hex(self, /, sep=, bytes_per_sep=)")),
            native!(hex::fromhex, concat!($class, ".fromhex(cls, string, /)")),
            native!(search::find::<BytesSubject>, concat!($class, ".find(self, sub, start=, end=, /)")),
            native!(search::count::<BytesSubject>, concat!($class, ".count(self, sub, start=, end=, /)")).pure(),
            native!(search::rfind::<BytesSubject>, concat!($class, ".rfind(self, sub, start=, end=, /)")),
            native!($crate::builtins::str::common::split::split::<BytesSubject>, concat!($class, ".split(self, /, sep=, maxsplit=)")),
            native!($crate::builtins::str::common::split::partition::<BytesSubject>, concat!($class, ".partition(self, sep, /)")),
            native!($crate::builtins::str::common::split::rpartition::<BytesSubject>, concat!($class, ".rpartition(self, sep, /)")),
            native!(edit::ljust::<BytesSubject>, concat!($class, ".ljust(self, width, fillchar=, /)")),
            native!(edit::rjust::<BytesSubject>, concat!($class, ".rjust(self, width, fillchar=, /)")),
            native!(edit::zfill::<BytesSubject>, concat!($class, ".zfill(self, width, /)")),
            native!(edit::replace::<BytesSubject>, concat!($class, ".replace(self, old, new, count=, /)")),
            native!(edit::strip::<BytesSubject>, concat!($class, ".strip(self, bytes=, /)")),
            native!(edit::lstrip::<BytesSubject>, concat!($class, ".lstrip(self, bytes=, /)")),
            native!(edit::rstrip::<BytesSubject>, concat!($class, ".rstrip(self, bytes=, /)")),
            native!(search::startswith::<BytesSubject>, concat!($class, ".startswith(self, prefix, start=, end=, /)")),
            native!(search::endswith::<BytesSubject>, concat!($class, ".endswith(self, suffix, start=, end=, /)")),
            native!(methods::lower, concat!($class, ".lower(self, /)")),
            native!(methods::upper, concat!($class, ".upper(self, /)")),
            native!(methods::capitalize, concat!($class, ".capitalize(self, /)")),
            native!(methods::title, concat!($class, ".title(self, /)")),
            native!(methods::swapcase, concat!($class, ".swapcase(self, /)")),
            native!(methods::isalnum, concat!($class, ".isalnum(self, /)")),
            native!(methods::isalpha, concat!($class, ".isalpha(self, /)")),
            native!(methods::isascii, concat!($class, ".isascii(self, /)")),
            native!(methods::isdigit, concat!($class, ".isdigit(self, /)")),
            native!(methods::islower, concat!($class, ".islower(self, /)")),
            native!(methods::isspace, concat!($class, ".isspace(self, /)")),
            native!(methods::istitle, concat!($class, ".istitle(self, /)")),
            native!(methods::isupper, concat!($class, ".isupper(self, /)")),
            native!(methods::add, concat!($class, ".__add__(self, other, /)")),
            native!(methods::percent, concat!($class, ".__mod__(self, values, /)")),
            native!(methods::reflected_percent, concat!($class, ".__rmod__(self, template, /)")),
            native!(items::len, concat!($class, ".__len__(self, /)")),
            native!(items::get_item, concat!($class, ".__getitem__(self, key, /)")),
            native!(items::contains, concat!($class, ".__contains__(self, part, /)")),
            native!(iterator::iter, concat!($class, ".__iter__(self, /)")),
        ]
    }};
}

pub(super) use byte_methods;

/// Appends `b'...'`. A bytearray escapes apostrophes even between double quotes.
pub fn write_literal(vm: &mut Vm, out: &mut TextBuf, content: &[u8], class: &Type) -> Res<()> {
    let quote = repr::quote_for(content);
    out.room(vm, content.len() + 3)?.extend(['b', quote]);
    for chunk in content.chunks(CHUNK_BYTES) {
        vm.charge_items(chunk.len())?;
        for character in chunk.iter().copied().map(char::from) {
            let room = out.room(vm, 4)?;
            match character {
                '\'' if quote == '"' && class == &BYTES => room.push(character),
                '\'' | '\\' | ..' ' | '\x7f'.. => repr::push_escape(room, character.into()),
                _ => room.push(character),
            }
        }
    }
    out.push(vm, quote)
}

pub fn decode(vm: &mut Vm, this: BytesLike, Opt(encoding): Opt<Text>, Opt(errors): Opt<Text>) -> Res {
    codecs::decode(vm, &this, encoding.as_deref(), errors.as_deref())
}

/// The right operand of `+` or `+=`.
pub fn addend(vm: &mut Vm, this: Value, other: Value) -> Res<BytesLike> {
    BytesLike::of_any(vm, other)?
        .ok_or_else(|| error!(TypeError, "can't concat {} to {}", vm.type_name(other), vm.type_name(this)))
}

pub fn add(vm: &mut Vm, this: This<BytesSubject>, other: Value) -> Res {
    let (left, right) = (this.inner.bytes(), addend(vm, this.value, other)?);
    reserve(vm, left.len() + right.len())?;
    this.inner.like(vm, [left, &right].concat())
}

pub fn percent(vm: &mut Vm, this: BytesSubject, values: Value) -> Res {
    let content = format::percent::format_bytes(vm, this.bytes(), values)?;
    this.like(vm, content)
}

pub fn reflected_percent(vm: &mut Vm, this: Value, template: Value) -> Res {
    match super::class_of(&vm.heap, template) {
        class if class == super::class_of(&vm.heap, this) => {
            BytesSubject::from_arg(vm, template).and_then(|template| percent(vm, template, this))
        }
        _ => Ok(Value::NotImplemented),
    }
}

pub fn join(vm: &mut Vm, separator: BytesSubject, iterable: Value) -> Res {
    let parts = joined_items(vm, iterable)?;
    let count = sequence::items(vm, parts).len();
    vm.charge(count / 2)?;
    let mut length = separator.unit_count().saturating_mul(count.saturating_sub(1));
    for (position, &item) in sequence::items(vm, parts).iter().enumerate() {
        let Some(content) = as_slice(&vm.heap, item) else {
            fail!(TypeError, "sequence item {position}: expected a bytes-like object, {} found", vm.type_name(item));
        };
        length = length.saturating_add(content.len());
    }
    reserve(vm, length)?;
    let mut out = Vec::with_capacity(length);
    for (position, &item) in sequence::items(vm, parts).iter().enumerate() {
        out.extend_from_slice(if position > 0 { separator.bytes() } else { &[] });
        out.extend_from_slice(as_slice(&vm.heap, item).unwrap_or_default());
    }
    separator.like(vm, out)
}

fn identity_table() -> Vec<u8> {
    (0..=u8::MAX).collect()
}

pub fn maketrans(vm: &mut Vm, from: BytesLike, to: BytesLike) -> Res {
    if from.len() != to.len() {
        fail!(ValueError, "maketrans arguments must have same length");
    }
    vm.charge_items(from.len())?;
    let mut table = identity_table();
    from.iter().zip(&*to).for_each(|(&from, &to)| table[usize::from(from)] = to);
    super::from_vec(vm, table)
}

pub fn translate(vm: &mut Vm, this: BytesSubject, table: Option<BytesLike>, Opt(deleted): Opt<BytesLike>) -> Res {
    let (table, deleted) = (table.unwrap_or_else(|| identity_table().into()), deleted.unwrap_or_default());
    let Ok(table) = <&[u8; 256]>::try_from(&*table) else {
        fail!(ValueError, "translation table must be 256 characters long");
    };
    vm.charge_items((this.unit_count() + deleted.len()) / 2)?;
    reserve(vm, this.unit_count())?;
    let mut is_kept = [true; 256];
    deleted.iter().for_each(|&byte| is_kept[usize::from(byte)] = false);
    let mut out = this.bytes().to_vec();
    if !deleted.is_empty() {
        out.retain(|&byte| is_kept[usize::from(byte)]);
    }
    out.iter_mut().for_each(|byte| *byte = table[usize::from(*byte)]);
    this.like(vm, out)
}

/// `is_upper` is given the byte before and the letter, and chooses the letter's case.
#[inline]
fn recase(vm: &mut Vm, this: &BytesSubject, is_upper: impl Fn(Option<u8>, u8) -> bool) -> Res {
    reserve(vm, this.unit_count())?;
    vm.charge_items(this.unit_count() / 4)?;
    let mut previous = None;
    let convert = |&byte: &u8| {
        if is_upper(previous.replace(byte), byte) { byte.to_ascii_uppercase() } else { byte.to_ascii_lowercase() }
    };
    this.like(vm, this.bytes().iter().map(convert).collect())
}

macro_rules! conversions {
    ($($name:ident: $is_upper:expr,)*) => {$(
        pub fn $name(vm: &mut Vm, this: BytesSubject) -> Res {
            recase(vm, &this, $is_upper)
        }
    )*};
}

conversions! {
    lower: |_, _| false,
    upper: |_, _| true,
    capitalize: |previous, _| previous.is_none(),
    title: |previous, _| !previous.is_some_and(|byte| byte.is_ascii_alphabetic()),
    swapcase: |_, byte| byte.is_ascii_lowercase(),
}

fn all(content: &[u8], holds: impl Fn(&u8) -> bool) -> bool {
    !content.is_empty() && content.iter().all(holds)
}

/// Bytes outside ASCII have no case.
fn letters(content: &[u8]) -> impl Iterator<Item = char> {
    content.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { ' ' })
}

macro_rules! predicates {
    ($($name:ident: |$content:ident| $holds:expr,)*) => {$(
        pub fn $name(vm: &mut Vm, $content: BytesLike) -> Res<bool> {
            vm.charge_items($content.len() / 2)?;
            Ok($holds)
        }
    )*};
}

predicates! {
    isalnum: |content| all(&content, u8::is_ascii_alphanumeric),
    isalpha: |content| all(&content, u8::is_ascii_alphabetic),
    isascii: |content| content.is_ascii(),
    isdigit: |content| all(&content, u8::is_ascii_digit),
    isspace: |content| all(&content, |&byte| BytesSubject::is_space(byte.into())),
    islower: |content| case::is_only(letters(&content), unicode::is_lower),
    isupper: |content| case::is_only(letters(&content), unicode::is_upper),
    istitle: |content| case::is_title(letters(&content)),
}
