//! `str.format` and `str.format_map`.

use super::shown_code;
use super::spec::take_count;
use crate::builtins::str;
use crate::prelude::*;

/// A spec may hold fields, but their specs may not.
const MAX_DEPTH: usize = 2;

enum Source<'a> {
    Arguments(Args<'a>),
    Mapping(Value),
}

#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    Manual,
    Automatic { next: usize },
}

struct Formatter<'a> {
    source: Source<'a>,
    numbering: Numbering,
}

/// `{name!conversion:spec}`
#[derive(Default)]
struct Field<'a> {
    name: &'a str,
    conversion: Option<char>,
    spec: &'a str,
}

pub fn format(vm: &mut Vm, args: Args<'_>) -> Res {
    let (template, args) = args.split_first();
    let template = Text::from_arg(vm, template)?;
    Formatter::run(vm, &template, Source::Arguments(args))
}

pub fn format_map(vm: &mut Vm, template: Text, mapping: Value) -> Res {
    Formatter::run(vm, &template, Source::Mapping(mapping))
}

impl<'a> Field<'a> {
    /// Reads what follows an opening brace, and the closing one.
    fn take(rest: &mut &'a str) -> Res<Self> {
        let text = *rest;
        let mut in_brackets = false;
        let ends_name = |byte: u8| {
            in_brackets = if in_brackets { byte != b']' } else { byte == b'[' };
            !in_brackets && matches!(byte, b'{' | b'}' | b':' | b'!')
        };
        let Some(end) = text.bytes().position(ends_name) else {
            fail!(ValueError, "expected '}}' before end of string")
        };
        let mut field = Self { name: &text[..end], ..Self::default() };
        let mut characters = text[end..].chars();
        let mut delimiter = characters.next();
        if delimiter == Some('!') {
            let Some(conversion) = characters.next() else {
                fail!(ValueError, "end of string while looking for conversion specifier");
            };
            field.conversion = Some(conversion).filter(|&conversion| conversion != '\0');
            delimiter = characters.next();
            if !matches!(delimiter, None | Some(':' | '}')) {
                fail!(ValueError, "expected ':' after conversion specifier");
            }
        }
        *rest = characters.as_str();
        match delimiter {
            Some('{') => fail!(ValueError, "unexpected '{{' in field name"),
            Some('}') => return Ok(field),
            _ => {}
        }
        let mut depth = 1usize;
        let closes = |byte: u8| {
            depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
            depth == 0
        };
        let Some(end) = rest.bytes().position(closes) else { fail!(ValueError, "unmatched '{{' in format spec") };
        (field.spec, *rest) = (&rest[..end], &rest[end + 1..]);
        Ok(field)
    }
}

/// The number that a whole part of a field name spells.
fn as_number(mut text: &str) -> Res<Option<usize>> {
    Ok(take_count(&mut text)?.filter(|_| text.is_empty()))
}

/// Splits before the first `.` or `[`.
fn split_step(path: &str) -> (&str, &str) {
    path.split_at(path.bytes().position(|byte| matches!(byte, b'.' | b'[')).unwrap_or(path.len()))
}

impl<'a> Formatter<'a> {
    fn run(vm: &mut Vm, template: &str, source: Source<'a>) -> Res {
        vm.charge_items(template.len() / 2)?;
        let mut out = TextBuf::new();
        Self { source, numbering: Numbering::Undecided }.write(vm, &mut out, template, 1)?;
        out.finish(vm)
    }

    fn write(&mut self, vm: &mut Vm, out: &mut TextBuf, mut rest: &str, depth: usize) -> Res<()> {
        if depth > MAX_DEPTH {
            fail!(ValueError, "Max string recursion exceeded");
        }
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
            let (brace, next) = (rest.as_bytes()[at], rest.as_bytes().get(at + 1).copied());
            if next == Some(brace) {
                out.push_str(vm, &rest[..=at])?;
                rest = &rest[at + 2..];
            } else if brace == b'}' || next.is_none() {
                fail!(ValueError, "Single '{}' encountered in format string", char::from(brace));
            } else {
                out.push_str(vm, &rest[..at])?;
                rest = &rest[at + 1..];
                let scope = vm.scope();
                self.write_field(vm, out, Field::take(&mut rest)?, depth)?;
                vm.release(scope);
            }
        }
        out.push_str(vm, rest)
    }

    fn write_field(&mut self, vm: &mut Vm, out: &mut TextBuf, field: Field<'_>, depth: usize) -> Res<()> {
        vm.charge(1)?;
        let (first, path) = split_step(field.name);
        let value = self.argument(vm, first)?;
        let value = follow(vm, value, path)?;
        let value = match field.conversion {
            None => value,
            Some('s') => vm.str_value(value)?,
            Some('r') => vm.repr_value(value)?,
            Some('a') => str::ascii(vm, value)?,
            Some(other) => fail!(ValueError, "Unknown conversion specifier {}", shown_code(other)),
        };
        if !field.spec.contains('{') {
            return super::write(vm, out, value, field.spec);
        }
        let mut spec = TextBuf::new();
        self.write(vm, &mut spec, field.spec, depth + 1)?;
        super::write(vm, out, value, &spec)
    }

    /// The position that the first part of a field name stands for; `None` for a keyword.
    fn position(&mut self, name: &str) -> Res<Option<usize>> {
        const AUTOMATIC: &str = "automatic field numbering";
        const MANUAL: &str = "manual field specification";
        let position = as_number(name)?;
        match (self.numbering, position) {
            (Numbering::Automatic { .. }, Some(_)) => fail!(ValueError, "cannot switch from {AUTOMATIC} to {MANUAL}"),
            (_, Some(_)) => self.numbering = Numbering::Manual,
            _ if !name.is_empty() => {}
            (Numbering::Manual, None) => fail!(ValueError, "cannot switch from {MANUAL} to {AUTOMATIC}"),
            (numbering, None) => {
                let position = if let Numbering::Automatic { next } = numbering { next } else { 0 };
                self.numbering = Numbering::Automatic { next: position + 1 };
                return Ok(Some(position));
            }
        }
        Ok(position)
    }

    fn argument(&mut self, vm: &mut Vm, name: &str) -> Res {
        match (self.position(name)?, &self.source) {
            (Some(_), Source::Mapping(_)) => fail!(ValueError, "Format string contains positional fields"),
            (Some(position), Source::Arguments(args)) => args.positional.get(position).copied().ok_or_else(|| {
                error!(IndexError, "Replacement index {position} out of range for positional args tuple")
            }),
            (None, &Source::Mapping(mapping)) => {
                let key = vm.new_str(name)?;
                vm.get_item(mapping, key)
            }
            (None, Source::Arguments(args)) => {
                vm.charge_items(args.keywords.len().saturating_mul(1 + name.len() / 16))?;
                if let Some(&(_, value)) = args.keywords.iter().find(|&&(keyword, _)| vm.str(keyword) == name) {
                    return Ok(value);
                }
                let key = vm.new_str(name)?;
                Err(vm.raise(&exceptions::KeyError, &[key]))
            }
        }
    }
}

/// Applies a run of `.attribute` and `[key]`.
fn follow(vm: &mut Vm, mut value: Value, mut path: &str) -> Res {
    while !path.is_empty() {
        vm.charge(1)?;
        let (is_attribute, (step, rest)) = if let Some(after) = path.strip_prefix('.') {
            (true, split_step(after))
        } else if let Some(after) = path.strip_prefix('[') {
            (false, after.split_once(']').ok_or_else(|| error!(ValueError, "Missing ']' in format string"))?)
        } else {
            fail!(ValueError, "Only '.' or '[' may follow ']' in format field specifier");
        };
        if step.is_empty() {
            fail!(ValueError, "Empty attribute in format string");
        }
        value = if is_attribute {
            let name = vm.script_name(step)?;
            vm.get_attr(value, name)?
        } else {
            let key = as_number(step)?.map_or_else(|| vm.new_str(step), |index| Ok(index.into()))?;
            vm.get_item(value, key)?
        };
        path = rest;
    }
    Ok(value)
}
