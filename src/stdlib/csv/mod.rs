//! `csv`: dialects, readers and writers.

mod dialect;
mod reader;
mod writer;

use crate::builtins::dict;
use crate::eval::vm::Local;
use crate::prelude::*;
use crate::state::Form;
use dialect::Dialect;

pub static MODULES: &[Module] = &[
    Module::new("csv")
        .schema(include_str!("schema.txt"))
        .not_starred(&["StringIO"])
        .natives(&[FUNCTIONS])
        .types(&[&ERROR])
        .forms(&[FORMS])
        .source(include_str!("csv.py")),
    Module::new("_csv_sniffer").part_of("csv").source(include_str!("_csv_sniffer.py")),
];

pub static ERROR: Type = Type::exception("_csv.Error", &exceptions::Exception);

pub static FUNCTIONS: &[Native] = &[
    native!(raw reader::new, "_csv.reader(...)"),
    native!(raw writer::new, "_csv.writer(...)"),
    native!(raw register_dialect, "_csv.register_dialect(...)"),
    native!(unregister_dialect, "_csv.unregister_dialect(name)"),
    native!(registered, "_csv.get_dialect(name)"),
    native!(list_dialects, "_csv.list_dialects()"),
    native!(field_size_limit, "_csv.field_size_limit(new_limit=)"),
    native!(check_dialect, "_csv._check_dialect(dialect, /)"),
    native!(reader::next_record, "_csv._next_record(reader, names, /)"),
];

#[cold]
fn csv_error(message: impl std::fmt::Display) -> Raise {
    Raise::new(&ERROR, format_args!("{message}"))
}

const DEFAULT_FIELD_LIMIT: i64 = 128 << 10;

#[derive(Clone)]
struct Settings {
    /// By name. Made on first use.
    dialects: Option<DictId>,
    field_limit: i64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { dialects: None, field_limit: DEFAULT_FIELD_LIMIT }
    }
}

impl Local for Settings {
    fn trace(&self, tracer: &mut Tracer) {
        if let Some(dialects) = self.dialects {
            tracer.value(dialects);
        }
    }
}

fn dialects(vm: &mut Vm) -> Res<DictId> {
    if let Some(dialects) = vm.local::<Settings>().dialects {
        return Ok(dialects);
    }
    let dialects = dict::new(vm)?;
    for (name, dialect) in Dialect::standard() {
        let (name, dialect) = (vm.new_str(name)?, vm.new_object(dialect)?);
        dict::set(vm, dialects, name, dialect.into())?;
    }
    vm.local::<Settings>().dialects = Some(dialects);
    Ok(dialects)
}

/// The first argument of a call like `reader(source, dialect, **options)`.
fn subject(function: &str, args: Args<'_>) -> Res {
    match *args.positional {
        [] => fail!(TypeError, "{function} expected at least 1 argument, got 0"),
        [subject] | [subject, _] => Ok(subject),
        ref all => fail!(TypeError, "{function} expected at most 2 arguments, got {}", all.len()),
    }
}

fn register_dialect(vm: &mut Vm, args: Args<'_>) -> Res {
    let name = subject("register_dialect", args)?;
    if vm.as_text(name).is_none() {
        fail!(TypeError, "dialect name must be a string");
    }
    let (dialect, dialects) = (dialect::from_arguments(vm, args.split_first().1)?, dialects(vm)?);
    dict::set(vm, dialects, name, dialect.into())?;
    Ok(Value::None)
}

fn unregister_dialect(vm: &mut Vm, name: Value) -> Res<()> {
    let dialects = dialects(vm)?;
    dict::remove(vm, dialects, name)?.map(drop).ok_or_else(|| csv_error("unknown dialect"))
}

fn registered(vm: &mut Vm, name: Value) -> Res {
    let dialects = dialects(vm)?;
    let dialect = dict::get(vm, dialects, name)?.ok_or_else(|| csv_error("unknown dialect"))?;
    Ok(vm.rooted(dialect))
}

fn list_dialects(vm: &mut Vm) -> Res<ListId> {
    let dialects = dialects(vm)?;
    vm.collect(dialects.into())
}

fn check_dialect(vm: &mut Vm, dialect: Value) -> Res<()> {
    dialect::from_arguments(vm, Args::new(&[dialect])).map(drop)
}

fn field_size_limit(vm: &mut Vm, new_limit: Value) -> Res<i64> {
    let old_limit = vm.local::<Settings>().field_limit;
    match new_limit {
        Value::Unbound => {}
        Value::Int(limit) => vm.local::<Settings>().field_limit = limit,
        Value::BigInt(_) => fail!(OverflowError, "Python int too large to convert to C ssize_t"),
        _ => fail!(TypeError, "limit must be an integer"),
    }
    Ok(old_limit)
}

pub static FORMS: &[Form] = &[dialect::FORM, reader::FORM, writer::FORM];
