//! Writes rows as lines of text.

use super::dialect::{self, Dialect, Quoting};
use super::{csv_error, subject};
use crate::prelude::*;
use crate::state::{Form, Stage, form};

#[derive(Clone)]
struct Writer {
    write: Value,
    dialect: Ref<Dialect>,
}

impl Object for Writer {
    fn class(&self) -> &'static Type {
        &WRITER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.write, self.dialect.into()]);
    }
}

static WRITER: Type = Type::new("_csv.writer").inert().members(&[&[
    native!(write_row, "writer.writerow(self, row, /)"),
    native!(write_rows, "writer.writerows(self, rows, /)"),
    getter!(|vm: &mut Vm, this: Ref<Writer>| Ok(vm[this].dialect), "writer.dialect"),
]]);

pub fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let write = vm.find_attr(subject("writer", args)?, "write")?;
    let Some(write) = write.filter(|&write| vm.is_callable(write)) else {
        fail!(TypeError, "argument 1 must have a \"write\" method")
    };
    let dialect = dialect::from_arguments(vm, args.split_first().1)?;
    Ok(vm.new_object(Writer { write, dialect })?.into())
}

pub const FORM: Form = form!(WRITER, Writer [] { write, dialect }).stage(Stage::Derived).named("csv.writer");

fn write_rows(vm: &mut Vm, this: Ref<Writer>, rows: Value) -> Res<()> {
    vm.for_each(rows, |vm, row| write_row(vm, this, row).map(drop))
}

fn write_row(vm: &mut Vm, this: Ref<Writer>, row: Value) -> Res {
    if !vm.is_iterable(row) {
        return Err(csv_error(format_args!("iterable expected, not {}", vm.type_name(row))));
    }
    let Writer { write, dialect } = vm[this];
    let dialect = vm[dialect].clone();
    let (mut line, mut scratch) = (TextBuf::new(), TextBuf::new());
    let (mut count, mut last_is_none) = (0_usize, false);
    vm.for_each(row, |vm, field| {
        if count > 0 {
            line.push(vm, dialect.delimiter)?;
        }
        (count, last_is_none) = (count + 1, field.is_none());
        let is_quoted = always_quotes(vm, dialect.quoting, field);
        if let Some(text) = vm.as_text(field) {
            return write_field(vm, &mut line, &dialect, Some(&text), is_quoted);
        }
        if field.is_none() {
            return write_field(vm, &mut line, &dialect, None, is_quoted);
        }
        scratch.truncate(0);
        vm.write_str(&mut scratch, field)?;
        write_field(vm, &mut line, &dialect, Some(&scratch), is_quoted)
    })?;
    if count > 0 && line.is_empty() {
        if !can_quote_empty(&dialect, last_is_none) {
            return Err(csv_error("single empty field record must be quoted"));
        }
        write_field(vm, &mut line, &dialect, Some(""), true)?;
    }
    line.push_str(vm, &dialect.line_terminator)?;
    let line = line.finish(vm)?;
    vm.call(write, &[line])
}

fn always_quotes(vm: &mut Vm, quoting: Quoting, field: Value) -> bool {
    match quoting {
        Quoting::Minimal | Quoting::None => false,
        Quoting::All => true,
        Quoting::NotNull => !field.is_none(),
        Quoting::Strings => matches!(vm.heap.payload(field), Value::Str(_)),
        Quoting::NonNumeric => {
            !["__index__", "__int__", "__float__"].into_iter().any(|name| vm.has_special(field, name))
                && !vm.is_a(field, &crate::builtins::complex::COMPLEX)
        }
    }
}

fn can_quote_empty(dialect: &Dialect, is_none: bool) -> bool {
    dialect.quoting != Quoting::None && !(is_none && dialect.quoting.marks_none())
}

/// What a character needs in a field.
enum Need {
    Nothing,
    Quotes,
    Doubling,
    Escape,
}

fn need(dialect: &Dialect, character: char) -> Need {
    let (is_quote, is_escape) = (Some(character) == dialect.quote, Some(character) == dialect.escape);
    let separates = [dialect.delimiter, '\r', '\n'].contains(&character) || dialect.line_terminator.contains(character);
    if !(is_quote || is_escape || separates) {
        Need::Nothing
    } else if dialect.quoting == Quoting::None || is_escape || (is_quote && !dialect.doubles_quotes) {
        Need::Escape
    } else if is_quote {
        Need::Doubling
    } else {
        Need::Quotes
    }
}

/// `field` is absent for None.
fn write_field(
    vm: &mut Vm,
    line: &mut TextBuf,
    dialect: &Dialect,
    field: Option<&str>,
    mut is_quoted: bool,
) -> Res<()> {
    let text = field.unwrap_or_default();
    if text.is_empty() && dialect.delimiter == ' ' && dialect.skips_initial_space {
        if !can_quote_empty(dialect, field.is_none()) {
            return Err(csv_error("empty field must be quoted if delimiter is a space and skipinitialspace is true"));
        }
        is_quoted = true;
    }
    let (plain, rest) = dialect.split_plain(text);
    vm.charge_items(rest.len().saturating_mul(1 + dialect.line_terminator.len() / 16))?;
    is_quoted |= rest.chars().any(|character| matches!(need(dialect, character), Need::Quotes | Need::Doubling));
    let quote = dialect.quote.filter(|_| is_quoted);
    if let Some(quote) = quote {
        line.push(vm, quote)?;
    }
    line.push_str(vm, plain)?;
    for character in rest.chars() {
        match (need(dialect, character), dialect.escape) {
            (Need::Nothing | Need::Quotes, _) => {}
            (Need::Doubling, _) => line.push(vm, character)?,
            (Need::Escape, Some(escape)) => line.push(vm, escape)?,
            (Need::Escape, None) => return Err(csv_error("need to escape, but no escapechar set")),
        }
        line.push(vm, character)?;
    }
    quote.map_or(Ok(()), |quote| line.push(vm, quote))
}
