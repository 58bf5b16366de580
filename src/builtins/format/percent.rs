//! The `%` operator of strings and bytes. Bytes are formatted as the text of the same code points.

use super::{Align, Sign, Spec, numbers, write_cut, write_padded};
use crate::builtins::bytes::{self, BytesLike};
use crate::builtins::codecs::latin1;
use crate::builtins::int::{self, Int};
use crate::builtins::{float, str};
use crate::prelude::*;

pub fn format_text(vm: &mut Vm, template: Text, values: Value) -> Res {
    Formatter::new(vm, &template, values, false).run(vm)?.finish(vm)
}

pub fn format_bytes(vm: &mut Vm, template: &[u8], values: Value) -> Res<Vec<u8>> {
    let template = latin1::widen(vm, template)?;
    let text = Formatter::new(vm, &template, values, true).run(vm)?;
    latin1::narrow(vm, &text)
}

/// The values that conversions have yet to take.
#[derive(Clone, Copy)]
enum Supply {
    Items { tuple: TupleId, next: usize },
    Single(Option<Value>),
}

struct Formatter<'a> {
    template: &'a str,
    rest: &'a str,
    supply: Supply,
    mapping: Option<Value>,
    is_bytes: bool,
}

impl<'a> Formatter<'a> {
    fn new(vm: &mut Vm, template: &'a str, values: Value, is_bytes: bool) -> Self {
        let (supply, is_mapping) = match vm.heap.payload(values) {
            Value::Tuple(tuple) => (Supply::Items { tuple, next: 0 }, false),
            Value::Str(_) | Value::Int(_) | Value::Float(_) => (Supply::Single(Some(values)), false),
            _ if is_bytes && bytes::class_of(&vm.heap, values).is_some() => (Supply::Single(Some(values)), false),
            Value::Object(id) if vm[id].object().class().takes_only_indices => {
                (Supply::Single(Some(values)), vm.overrides(values, "__getitem__"))
            }
            _ => (Supply::Single(Some(values)), vm.has_special(values, names::GETITEM)),
        };
        Self { template, rest: template, supply, mapping: is_mapping.then_some(values), is_bytes }
    }

    fn run(mut self, vm: &mut Vm) -> Res<TextBuf> {
        vm.charge_items(self.template.len() / 2)?;
        let mut out = TextBuf::new();
        let scope = vm.scope();
        while let Some(at) = self.rest.bytes().position(|byte| byte == b'%') {
            out.push_str(vm, &self.rest[..at])?;
            self.rest = &self.rest[at + 1..];
            if self.take(b'%') {
                out.push(vm, '%')?;
                continue;
            }
            vm.charge(1)?;
            let spec = self.take_spec(vm)?;
            let value = self.next_value(vm)?;
            self.write(vm, &mut out, value, spec)?;
            vm.release(scope);
        }
        if self.mapping.is_none() && self.try_next_value(vm).is_some() {
            let kind = if self.is_bytes { "bytes" } else { "string" };
            fail!(TypeError, "not all arguments converted during {kind} formatting");
        }
        out.push_str(vm, self.rest)?;
        Ok(out)
    }

    fn try_next_value(&mut self, vm: &Vm) -> Option<Value> {
        match &mut self.supply {
            Supply::Items { tuple, next } => vm[*tuple].get(*next).copied().inspect(|_| *next += 1),
            Supply::Single(value) => value.take(),
        }
    }

    fn next_value(&mut self, vm: &Vm) -> Res {
        self.try_next_value(vm).ok_or_else(|| error!(TypeError, "not enough arguments for format string"))
    }

    #[inline]
    fn take(&mut self, wanted: u8) -> bool {
        self.rest.strip_prefix(char::from(wanted)).map(|rest| self.rest = rest).is_some()
    }

    /// Reads what follows `%(`, and makes the mapping's item the next value.
    fn take_key(&mut self, vm: &mut Vm) -> Res<()> {
        let Some(mapping) = self.mapping else { fail!(TypeError, "format requires a mapping") };
        let mut depth = 1usize;
        let closes = |byte: u8| {
            depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
            depth == 0
        };
        let Some(end) = self.rest.bytes().position(closes) else { fail!(ValueError, "incomplete format key") };
        let key = &self.rest[..end];
        let key = if self.is_bytes {
            latin1::narrow(vm, key).and_then(|key| bytes::from_vec(vm, key))?
        } else {
            vm.new_str(key)?
        };
        self.supply = Supply::Single(Some(vm.get_item(mapping, key)?));
        self.rest = &self.rest[end + 1..];
        Ok(())
    }

    /// Reads a width or a precision of at most `limit`, from digits or from the value for a `*`.
    fn take_count(&mut self, vm: &Vm, name: &str, limit: i64, c_type: &str) -> Res<i64> {
        if self.take(b'*') {
            let Some(int) = Int::of(&vm.heap, self.next_value(vm)?) else { fail!(TypeError, "* wants int") };
            let count = int.small().filter(|count| (-limit - 1..=limit).contains(count));
            return count.ok_or_else(|| error!(OverflowError, "Python int too large to convert to C {c_type}"));
        }
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        let count = if digits.is_empty() { Some(0) } else { digits.parse().ok() };
        count.filter(|&count| count <= limit).ok_or_else(|| error!(ValueError, "{name} too big"))
    }

    fn take_spec(&mut self, vm: &mut Vm) -> Res<Spec> {
        if self.take(b'(') {
            self.take_key(vm)?;
        }
        let mut spec = Spec::default();
        while let Some(flag) = self.rest.bytes().next() {
            match flag {
                b'-' => spec.align = Some(Align::Left),
                b'+' => spec.sign = Some(Sign::Plus),
                b' ' => spec.sign = spec.sign.or(Some(Sign::Space)),
                b'#' => spec.is_alternate = true,
                b'0' => spec.pads_with_zeros = true,
                _ => break,
            }
            self.rest = &self.rest[1..];
        }
        let width = self.take_count(vm, "width", i64::MAX, "ssize_t")?;
        spec.width = width.unsigned_abs() as usize;
        if width < 0 {
            spec.align = Some(Align::Left);
        }
        spec.pads_with_zeros &= spec.align.is_none();
        if self.take(b'.') {
            let name = if self.is_bytes { "prec" } else { "precision" };
            spec.precision = Some(self.take_count(vm, name, i32::MAX.into(), "int")?.max(0) as usize);
        }
        let mut characters = self.rest.strip_prefix(['h', 'l', 'L']).unwrap_or(self.rest).chars();
        spec.kind = characters.next().ok_or_else(|| error!(ValueError, "incomplete format"))?;
        self.rest = characters.as_str();
        Ok(spec)
    }

    fn write(&self, vm: &mut Vm, out: &mut TextBuf, value: Value, spec: Spec) -> Res<()> {
        let text_spec = Spec { pads_with_zeros: false, align: spec.align.or(Some(Align::Right)), ..spec };
        let text = match (spec.kind, self.is_bytes) {
            ('d' | 'i' | 'u' | 'o' | 'x' | 'X', _) => {
                let int = integer(vm, value, spec.kind)?;
                return numbers::write_integer(vm, out, int, &spec);
            }
            ('e'..='g' | 'E'..='G', _) => {
                let float = match float::to_f64(vm, value) {
                    Err(raise) if self.is_bytes && !raise.is_stop() => {
                        fail!(TypeError, "float argument required, not {}", vm.type_name(value))
                    }
                    float => float?,
                };
                return numbers::write_real(vm, out, float, &spec);
            }
            ('c', is_bytes) => {
                let character = if is_bytes { byte(vm, value)?.into() } else { character(vm, value)? };
                return write_padded(vm, out, character.encode_utf8(&mut [0; 4]), 1, &text_spec, Align::Right);
            }
            ('s' | 'b', true) => {
                let content = content(vm, value)?;
                let content = &content[..content.len().min(spec.precision.unwrap_or(usize::MAX))];
                let text = latin1::widen(vm, content)?;
                return write_padded(vm, out, &text, content.len(), &text_spec, Align::Right);
            }
            ('s', false) if spec.width == 0 && spec.precision.is_none() => return vm.write_str(out, value),
            ('s', false) => vm.str_value(value)?,
            ('r', false) => vm.repr_value(value)?,
            ('a' | 'r', _) => str::ascii(vm, value)?,
            (kind, _) => {
                let shown = if ('\x1f'..='~').contains(&kind) || self.is_bytes { kind } else { '?' };
                let index = str::count_chars(&self.template[..self.template.len() - self.rest.len()]) - 1;
                fail!(ValueError, "unsupported format character '{shown}' ({:#x}) at index {index}", u32::from(kind));
            }
        };
        let text = Text::from_arg(vm, text)?;
        write_cut(vm, out, &text, &text_spec)
    }
}

/// The decimal conversions also take what has `__int__`.
fn integer(vm: &mut Vm, value: Value, kind: char) -> Res<Int> {
    if let Some(int) = Int::of(&vm.heap, value) {
        return Ok(int);
    }
    let is_decimal = matches!(kind, 'd' | 'i' | 'u');
    let converted = if is_decimal && vm.has_special(value, names::INT) {
        vm.call(Value::Type(&int::INT), &[value])
    } else {
        vm.index(value)
    };
    match converted {
        Err(raise) if raise.is(vm, &exceptions::TypeError) => {
            let wanted = if is_decimal { "a real number" } else { "an integer" };
            fail!(TypeError, "%{kind} format: {wanted} is required, not {}", vm.type_name(value))
        }
        converted => Int::index(vm, converted?),
    }
}

fn character(vm: &mut Vm, value: Value) -> Res<char> {
    let found = match vm.as_text(value) {
        Some(text) => match str::single_char(&text) {
            Some(character) => return Ok(character),
            None => format!("a string of length {}", text.char_count()),
        },
        None => match vm.to_clamped_index(value) {
            Ok(Some(code)) => return numbers::character(vm, code),
            Err(raise) if !raise.is(vm, &exceptions::TypeError) => return Err(raise),
            _ => vm.type_name(value),
        },
    };
    fail!(TypeError, "%c requires an int or a unicode character, not {found}")
}

fn byte(vm: &mut Vm, value: Value) -> Res<u8> {
    let found = match bytes::class_of(&vm.heap, value).zip(bytes::as_slice(&vm.heap, value)) {
        Some((_, &[byte])) => return Ok(byte),
        Some((class, content)) => format!("a {} object of length {}", class.name, content.len()),
        None => match vm.to_clamped_index(value)? {
            Some(code) => return u8::try_from(code).map_err(|_| error!(OverflowError, "%c arg not in range(256)")),
            None => vm.type_name(value),
        },
    };
    fail!(TypeError, "%c requires an integer in range(256) or a single byte, not {found}")
}

fn content(vm: &mut Vm, value: Value) -> Res<BytesLike> {
    let converted = if bytes::class_of(&vm.heap, value).is_some() { None } else { bytes::by_protocol(vm, value)? };
    bytes::buffer_content(vm, converted.unwrap_or(value))?.ok_or_else(|| {
        let found = vm.type_name(value);
        error!(TypeError, "%b requires a bytes-like object, or an object that implements __bytes__, not '{found}'")
    })
}
