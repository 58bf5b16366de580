//! Reads rows from lines of text.

use super::dialect::{self, Dialect, Quoting};
use super::{Settings, csv_error, subject};
use crate::builtins::str::count_chars;
use crate::builtins::{dict, float};
use crate::prelude::*;
use crate::state::{Form, Stage, form};

/// A row starts with room for as many fields as the last had, up to this.
const MAX_EXPECTED_FIELDS: usize = 256;

#[derive(Clone)]
struct Reader {
    lines: Value,
    dialect: Ref<Dialect>,
    line_count: usize,
    /// The length of the previous row, which the next is likely to have too.
    width: usize,
    /// Holds the key table that the rows of a `DictReader` share.
    template: Option<DictId>,
}

impl Object for Reader {
    fn class(&self) -> &'static Type {
        &READER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.lines, self.dialect.into(), self.template.map_or(Value::None, Value::Dict)]);
    }
}

static READER: Type = Type::new("_csv.reader").inert().iterator(next).members(&[&[
    getter!(|vm: &mut Vm, this: Ref<Reader>| Ok(vm[this].dialect), "reader.dialect"),
    getter!(|vm: &mut Vm, this: Ref<Reader>| Ok(vm[this].line_count), "reader.line_num"),
]]);

pub fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let lines = vm.iter(subject("reader", args)?)?;
    let dialect = dialect::from_arguments(vm, args.split_first().1)?;
    Ok(vm.new_object(Reader { lines, dialect, line_count: 0, width: 0, template: None })?.into())
}

pub const FORM: Form = form!(READER, Reader [] { lines, dialect, line_count } with _type { width: 0, template: None })
    .stage(Stage::Derived)
    .named("csv.reader");

/// The next row: as a dict if it has one field for each name, and else as it is.
pub fn next_record(vm: &mut Vm, reader: Value, names: Value) -> Res {
    let Some(row) = vm.next(reader)? else { fail!(StopIteration) };
    Ok(record(vm, reader, names, row)?.map_or(row, Value::Dict))
}

/// `dict(zip(names, row))` with a shared key table; None unless `names` is a list of distinct strings, one a field.
fn record(vm: &mut Vm, reader: Value, names: Value, row: Value) -> Res<Option<DictId>> {
    let (Some(reader), Some(keys), Value::List(row)) =
        (vm.heap.downcast::<Reader>(reader), vm.heap.sequence(names), row)
    else {
        return Ok(None);
    };
    let count = keys.len();
    if count != vm[row].len() {
        return Ok(None);
    }
    let is_current = |template: &DictId| vm[*template].iter().map(|entry| entry.0).eq(keys.iter().copied());
    let template = match vm[reader].template.filter(is_current) {
        Some(template) => template,
        None => {
            let keys = keys.iter().map(|&key| if let Value::Str(key) = key { Some(key) } else { None });
            let Some(keys) = keys.collect::<Option<Vec<_>>>() else { return Ok(None) };
            let template = dict::template(vm, &keys)?;
            vm[reader].template = Some(template);
            template
        }
    };
    vm.charge_items(count)?;
    if vm[template].len() != count {
        return Ok(None);
    }
    vm.reserve(size_of_val(vm[row].as_slice()))?;
    let record = vm[template].with_values(&vm[row]);
    vm.alloc(record).map(Some)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    RowStart,
    FieldStart,
    Bare,
    BareEscape,
    /// A bare field with an escaped line break, which the end of a line does not end.
    BareContinued,
    Quoted,
    QuotedEscape,
    /// After a quote that either closes the field or is doubled.
    QuoteSeen,
    LineBreak,
}

struct Row {
    dialect: Dialect,
    field_limit: i64,
    state: State,
    fields: ListId,
    field: TextBuf,
    field_length: usize,
    is_quoted: bool,
}

fn next(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    let this = Ref::<Reader>::from_arg(vm, this)?;
    let Reader { lines, dialect, width, .. } = vm[this];
    let mut row = Row {
        dialect: vm[dialect].clone(),
        field_limit: vm.local::<Settings>().field_limit,
        state: State::RowStart,
        fields: vm.alloc(Vec::with_capacity(width.min(MAX_EXPECTED_FIELDS)))?,
        field: TextBuf::new(),
        field_length: 0,
        is_quoted: false,
    };
    let scope = vm.scope();
    loop {
        let Some(line) = vm.next(lines)? else { return row.end_of_input(vm) };
        let Some(text) = vm.as_text(line) else {
            let kind = vm.type_name(line);
            return Err(csv_error(format_args!(
                "iterator should return strings, not {kind} (the file should be opened in text mode)"
            )));
        };
        vm[this].line_count += 1;
        row.line(vm, &text)?;
        vm.release(scope);
        if row.state == State::RowStart {
            vm[this].width = vm[row.fields].len();
            return Ok(Some(row.fields.into()));
        }
    }
}

impl Row {
    fn line(&mut self, vm: &mut Vm, mut text: &str) -> Res<()> {
        vm.charge_items(text.len())?;
        let scope = vm.scope();
        loop {
            let (plain, rest) = self.dialect.split_plain(text);
            let mut characters = rest.chars();
            let special = characters.next();
            vm.release(scope);
            let ends_field = special == Some(self.dialect.delimiter) || matches!(special, None | Some('\r' | '\n'));
            let is_ordinary = plain.starts_with(|first| first != ' ' || !self.dialect.skips_initial_space);
            if matches!(self.state, State::RowStart | State::FieldStart) && is_ordinary && ends_field {
                // The usual field is taken straight from the line.
                self.check_length(plain)?;
                self.save(vm, plain)?;
                self.state = self.after_field(special);
            } else {
                self.plain(vm, plain)?;
                self.step(vm, special)?;
            }
            if special.is_none() {
                return Ok(());
            }
            text = characters.as_str();
        }
    }

    /// Takes characters that are not marks of the dialect.
    fn plain(&mut self, vm: &mut Vm, mut text: &str) -> Res<()> {
        while !matches!(self.state, State::Bare | State::BareContinued | State::Quoted) {
            let mut characters = text.chars();
            let Some(first) = characters.next() else { break };
            self.step(vm, Some(first))?;
            text = characters.as_str();
        }
        self.add(vm, text)
    }

    /// Takes one character, or the end of the line.
    fn step(&mut self, vm: &mut Vm, next: Option<char>) -> Res<()> {
        use State::*;
        let dialect = &self.dialect;
        let is_break = matches!(next, Some('\r' | '\n'));
        let is_quote = next.is_some() && next == dialect.quote && dialect.quoting != Quoting::None;
        let is_escape = next.is_some() && next == dialect.escape;
        let ends_field = is_break || next.is_none_or(|character| character == dialect.delimiter);
        let (state, keeps_character) = match self.state {
            RowStart | LineBreak if is_break || next.is_none() => (self.after_field(next), false),
            LineBreak => {
                let advice = "do you need to open the file with newline=''?";
                return Err(csv_error(format_args!("new-line character seen in unquoted field - {advice}")));
            }
            RowStart | FieldStart if is_quote => {
                self.is_quoted = true;
                (Quoted, false)
            }
            RowStart | FieldStart | Bare | BareContinued if is_escape => (BareEscape, false),
            RowStart | FieldStart if next == Some(' ') && dialect.skips_initial_space => (FieldStart, false),
            BareContinued | Quoted if next.is_none() => return Ok(()),
            RowStart | FieldStart | Bare | BareContinued | QuoteSeen if ends_field => {
                self.save_gathered(vm)?;
                (self.after_field(next), false)
            }
            BareEscape if is_break => (BareContinued, true),
            BareContinued => (BareContinued, true),
            Quoted if is_escape => (QuotedEscape, false),
            Quoted if is_quote => (if dialect.doubles_quotes { QuoteSeen } else { Bare }, false),
            Quoted | QuotedEscape => (Quoted, true),
            QuoteSeen if is_quote => (Quoted, true),
            QuoteSeen if dialect.is_strict => {
                let quote = dialect.quote.unwrap_or_default();
                return Err(csv_error(format_args!("'{}' expected after '{quote}'", dialect.delimiter)));
            }
            RowStart | FieldStart | Bare | BareEscape | QuoteSeen => (Bare, true),
        };
        self.state = state;
        if keeps_character { self.add(vm, next.unwrap_or('\n').encode_utf8(&mut [0; 4])) } else { Ok(()) }
    }

    fn after_field(&self, end: Option<char>) -> State {
        match end {
            None => State::RowStart,
            Some(character) if character == self.dialect.delimiter => State::FieldStart,
            Some(_) => State::LineBreak,
        }
    }

    #[inline]
    fn check_length(&self, addition: &str) -> Res<()> {
        let exceeds = |length: usize| length > 0 && (self.field_length + length) as i64 > self.field_limit;
        if exceeds(addition.len()) && exceeds(count_chars(addition)) {
            return Err(csv_error(format_args!("field larger than field limit ({})", self.field_limit)));
        }
        Ok(())
    }

    fn add(&mut self, vm: &mut Vm, text: &str) -> Res<()> {
        self.check_length(text)?;
        self.field_length += count_chars(text);
        self.field.push_str(vm, text)
    }

    fn save_gathered(&mut self, vm: &mut Vm) -> Res<()> {
        self.save(vm, &self.field)?;
        self.field.truncate(0);
        (self.field_length, self.is_quoted) = (0, false);
        Ok(())
    }

    #[inline]
    fn save(&self, vm: &mut Vm, text: &str) -> Res<()> {
        vm.charge(1)?;
        let quoting = self.dialect.quoting;
        let mut field = vm.new_str(text)?;
        if !self.is_quoted && text.is_empty() && quoting.marks_none() {
            field = Value::None;
        } else if !self.is_quoted && !text.is_empty() && matches!(quoting, Quoting::NonNumeric | Quoting::Strings) {
            field = vm.call(Value::Type(&float::FLOAT), &[field])?;
        }
        vm.push(self.fields, field)
    }

    fn end_of_input(&mut self, vm: &mut Vm) -> Res<Option<Value>> {
        if self.field.is_empty() && self.state != State::Quoted {
            return Ok(None);
        }
        if self.dialect.is_strict {
            return Err(csv_error("unexpected end of data"));
        }
        self.save_gathered(vm)?;
        Ok(Some(self.fields.into()))
    }
}
