//! Writes values as JSON.

use smallvec::SmallVec;

use super::all_arguments;
use super::strings::write_quoted;
use crate::builtins::{dict, float, int, list};
use crate::prelude::*;

/// More than the text of any float or small int.
const NUMBER_BYTES: usize = 32;

struct Writer<'a> {
    out: TextBuf,
    /// For `iterencode`: receives the text, in CPython's pieces.
    chunks: Option<ListId>,
    skips_keys: bool,
    ascii_only: bool,
    checks_cycles: bool,
    allows_nan: bool,
    sorts_keys: bool,
    indent: Option<&'a str>,
    item_separator: &'a str,
    key_separator: &'a str,
    default: Value,
    /// The containers and converted objects that enclose the current value.
    path: SmallVec<[Value; 8]>,
    depth: usize,
}

/// The text, or a list of its pieces.
pub fn encode(vm: &mut Vm, args: Args<'_>) -> Res {
    let [value, skips, ascii_only, checks, allows_nan, sorts, indent, items, keys, default, in_chunks] =
        all_arguments(args);
    let indent = indent_text(vm, indent)?;
    let (key_separator, item_separator) = (separator(vm, keys, 5)?, separator(vm, items, 6)?);
    let mut writer = Writer {
        out: TextBuf::new(),
        chunks: if vm.truth(in_chunks)? { Some(vm.empty_list()?) } else { None },
        skips_keys: vm.truth(skips)?,
        ascii_only: vm.truth(ascii_only)?,
        checks_cycles: vm.truth(checks)?,
        allows_nan: vm.truth(allows_nan)?,
        sorts_keys: vm.truth(sorts)?,
        indent: indent.as_deref(),
        item_separator: &item_separator,
        key_separator: &key_separator,
        default,
        path: SmallVec::new(),
        depth: 0,
    };
    writer.value(vm, value)?;
    writer.cut(vm)?;
    match writer.chunks {
        Some(chunks) => Ok(chunks.into()),
        None => writer.out.finish(vm),
    }
}

fn indent_text(vm: &mut Vm, indent: Value) -> Res<Option<Text>> {
    if indent.is_none() || vm.as_text(indent).is_some() {
        return Ok(vm.as_text(indent));
    }
    let space = vm.new_str(" ")?;
    let spaces = vm.binary(BinaryOp::Mul, space, indent)?;
    Text::from_arg(vm, spaces).map(Some)
}

/// `position` is the one that CPython's message gives.
fn separator(vm: &Vm, value: Value, position: usize) -> Res<Text> {
    let wrong = || error!(TypeError, "make_encoder() argument {position} must be str, not {}", vm.type_name(value));
    vm.as_text(value).ok_or_else(wrong)
}

#[inline(always)]
fn is_scalar(value: Value) -> bool {
    use Value::*;
    matches!(value, Str(_) | Int(_) | BigInt(_) | Float(_) | True | False | None)
}

/// Says where in the value an error arose.
#[cold]
fn locate(vm: &mut Vm, raise: Raise, container: Value, item: Option<Value>) -> Raise {
    if raise.is_stop() {
        return raise;
    }
    let note = |vm: &mut Vm| -> Res<String> {
        let place = match item {
            Some(item) => format!("item {}", vm.repr(item)?),
            None => "object".to_owned(),
        };
        Ok(format!("when serializing {} {place}", vm.type_name(container)))
    };
    // The note may run script code, which the exception must outlive.
    let located = vm.catch(raise).and_then(|exception| Ok((exception, note(vm)?)));
    match located {
        Ok((exception, note)) => vm.add_note(Raise::thrown(exception), &note),
        Err(raise) => raise,
    }
}

impl Writer<'_> {
    /// Separators are short, and are copied most quickly a character at a time.
    #[inline(always)]
    fn put(&mut self, vm: &mut Vm, text: &str) -> Res<()> {
        let room = self.out.room(vm, text.len())?;
        match *text.as_bytes() {
            [only @ ..0x80] => room.push(only.into()),
            [first @ ..0x80, b' '] => {
                room.push(first.into());
                room.push(' ');
            }
            _ => room.push_str(text),
        }
        Ok(())
    }

    /// Ends a chunk.
    #[inline(always)]
    fn cut(&mut self, vm: &mut Vm) -> Res<()> {
        match self.chunks {
            Some(chunks) if !self.out.is_empty() => {
                let chunk = std::mem::take(&mut self.out).finish(vm)?;
                vm.push(chunks, chunk)
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn new_line(&mut self, vm: &mut Vm) -> Res<()> {
        let Some(indent) = self.indent else { return Ok(()) };
        vm.charge_items(self.depth)?;
        let room = self.out.room(vm, indent.len().saturating_mul(self.depth).saturating_add(1))?;
        room.push('\n');
        (0..self.depth).for_each(|_| room.push_str(indent));
        Ok(())
    }

    #[inline(always)]
    fn value(&mut self, vm: &mut Vm, value: Value) -> Res<()> {
        vm.charge(1)?;
        match vm.heap.payload(value) {
            Value::Str(string) => write_quoted(vm, &mut self.out, string, self.ascii_only),
            plain if self.bare(vm, plain)? => Ok(()),
            _ => vm.nested(|vm| self.compound(vm, value)),
        }
    }

    /// Writes None, a bool or a number; returns false for anything else.
    #[inline(always)]
    fn bare(&mut self, vm: &mut Vm, value: Value) -> Res<bool> {
        match value {
            Value::None => self.out.push_str(vm, "null")?,
            Value::True => self.out.push_str(vm, "true")?,
            Value::False => self.out.push_str(vm, "false")?,
            Value::Int(int) => self.out.push_str(vm, itoa::Buffer::new().format(int))?,
            Value::BigInt(_) => int::write_decimal(vm, &mut self.out, value)?,
            Value::Float(float) if float.get().is_finite() => {
                float::write_repr(self.out.room(vm, NUMBER_BYTES)?, float.get());
            }
            Value::Float(_) if !self.allows_nan => {
                fail!(ValueError, "Out of range float values are not JSON compliant: {}", vm.repr(value)?)
            }
            Value::Float(float) if float.get().is_nan() => self.out.push_str(vm, "NaN")?,
            Value::Float(float) => self.out.push_str(vm, if float.get() > 0.0 { "Infinity" } else { "-Infinity" })?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn compound(&mut self, vm: &mut Vm, value: Value) -> Res<()> {
        self.cut(vm)?;
        if self.checks_cycles {
            vm.charge_items(self.path.len())?;
            if self.path.contains(&value) {
                fail!(ValueError, "Circular reference detected");
            }
        }
        // Script code may take it out of its container.
        let scope = vm.scope();
        vm.root(value);
        self.path.push(value);
        match (value, vm.heap.payload(value)) {
            (Value::List(_) | Value::Tuple(_), _) => self.array(vm, value, value)?,
            (_, Value::List(_) | Value::Tuple(_)) => {
                let items = vm.collect(value)?;
                self.array(vm, value, items.into())?;
            }
            (Value::Dict(_), _) => self.object(vm, value)?,
            _ if vm.is_a(value, &dict::DICT) => self.object(vm, value)?,
            _ if self.default.is_none() => {
                let class = vm.type_of(value);
                fail!(TypeError, "Object of type {} is not JSON serializable", vm.class_name(class))
            }
            _ => {
                let converted = vm.call(self.default, &[value])?;
                self.value(vm, converted).map_err(|raise| locate(vm, raise, value, None))?;
            }
        }
        self.path.pop();
        vm.release(scope);
        Ok(())
    }

    fn close(&mut self, vm: &mut Vm, has_items: bool, bracket: char) -> Res<()> {
        self.depth -= 1;
        if has_items {
            self.new_line(vm)?;
            self.cut(vm)?;
        }
        self.out.push(vm, bracket)
    }

    /// `items` is an exact list or tuple, which may change meanwhile.
    fn array(&mut self, vm: &mut Vm, container: Value, items: Value) -> Res<()> {
        self.out.push(vm, '[')?;
        self.depth += 1;
        let mut index = 0;
        while let Some(&item) = vm.heap.sequence(items).and_then(|items| items.get(index)) {
            if index > 0 {
                self.put(vm, self.item_separator)?;
            }
            self.new_line(vm)?;
            self.value(vm, item).map_err(|raise| locate(vm, raise, container, Some(index.into())))?;
            self.cut(vm)?;
            index += 1;
        }
        self.close(vm, index > 0, ']')
    }

    fn object(&mut self, vm: &mut Vm, container: Value) -> Res<()> {
        self.out.push(vm, '{')?;
        self.depth += 1;
        let mut has_items = false;
        match container {
            Value::Dict(object) if !self.sorts_keys => {
                let (scope, mut position) = (vm.scope(), 0);
                while let Some((key, value, next)) = vm[object].entry_from(position) {
                    vm.charge_items(next - position)?;
                    vm.root(key);
                    position = next;
                    has_items |= self.member(vm, container, (key, value), has_items)?;
                    vm.release(scope);
                }
            }
            Value::Dict(object) => {
                let keys = vm.collect(container)?;
                list::sort(vm, keys, Value::None, false)?;
                for index in 0..vm[keys].len() {
                    let key = vm[keys][index];
                    if let Some(value) = dict::get(vm, object, key)? {
                        has_items |= self.member(vm, container, (key, value), has_items)?;
                    }
                }
            }
            _ => {
                let pairs = vm.call_method(container, "items", &[])?;
                let pairs = vm.collect(pairs)?;
                if self.sorts_keys {
                    list::sort(vm, pairs, Value::None, false)?;
                }
                for index in 0..vm[pairs].len() {
                    let pair = vm.heap.payload(vm[pairs][index]);
                    let (Value::Tuple(_), Some(&[key, value])) = (pair, vm.heap.sequence(pair)) else {
                        fail!(ValueError, "items must return 2-tuples")
                    };
                    has_items |= self.member(vm, container, (key, value), has_items)?;
                }
            }
        }
        self.close(vm, has_items, '}')
    }

    /// Returns false if the member is skipped. It `follows` another if one has been written.
    #[inline(always)]
    fn member(&mut self, vm: &mut Vm, container: Value, (key, value): (Value, Value), follows: bool) -> Res<bool> {
        let plain_key = vm.heap.payload(key);
        if !is_scalar(plain_key) {
            if self.skips_keys {
                return vm.charge(1).map(|()| false);
            }
            fail!(TypeError, "keys must be str, int, float, bool or None, not {}", vm.type_name(key));
        }
        self.cut(vm)?;
        if follows {
            self.put(vm, self.item_separator)?;
        }
        self.new_line(vm)?;
        self.cut(vm)?;
        if let Value::Str(string) = plain_key {
            write_quoted(vm, &mut self.out, string, self.ascii_only)?;
        } else {
            self.out.push(vm, '"')?;
            self.bare(vm, plain_key)?;
            self.out.push(vm, '"')?;
        }
        self.cut(vm)?;
        self.put(vm, self.key_separator)?;
        self.cut(vm)?;
        self.value(vm, value).map_err(|raise| locate(vm, raise, container, Some(key)))?;
        self.cut(vm)?;
        Ok(true)
    }
}
