//! `OSError`, which picks a subclass from its error number.

use super::base::{self, Data};
use super::classes::*;
use super::fields::with_fields;
use crate::prelude::*;

pub const MEMBERS: &[Native] = with_fields!(
    "OSError",
    ["errno", "strerror", "filename", "filename2"],
    [
        native!(raw new, "OSError.__new__(...)"),
        native!(raw init, "OSError.__init__(self, ...)"),
        native!(text, "OSError.__str__(self)"),
        native!(reduce, "OSError.__reduce__(self)"),
        getter!(characters_written, "OSError.characters_written"),
    ]
);

/// After the number and the message may come a file name, a number of Windows that is ignored, and a second file name.
const MAX_FILE_ARGUMENTS: usize = 3;

/// The numbers are Linux's, on every host.
fn class_for(number: i64) -> &'static Type {
    match number {
        1 | 13 => &PermissionError,
        2 => &FileNotFoundError,
        3 => &ProcessLookupError,
        4 => &InterruptedError,
        10 => &ChildProcessError,
        11 | 114 | 115 => &BlockingIOError,
        17 => &FileExistsError,
        20 => &NotADirectoryError,
        21 => &IsADirectoryError,
        32 | 108 => &BrokenPipeError,
        103 => &ConnectionAbortedError,
        104 => &ConnectionResetError,
        110 => &TimeoutError,
        111 => &ConnectionRefusedError,
        _ => &OSError,
    }
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (class, args) = base::class_argument(vm, args, &OSError)?;
    let class = match args.positional {
        &[number, _, ref rest @ ..] if rest.len() <= MAX_FILE_ARGUMENTS && class == Value::Type(&OSError) => {
            vm.heap.payload(number).small_int().map_or(class, |number| class_for(number).into())
        }
        _ => class,
    };
    let error = vm.blank_exception(class, args.positional)?;
    if vm.overrides(error, names::NEW) {
        let data = Data::from_arg(vm, error)?;
        fill(vm, error, data, args.positional)?;
    } else if vm.overrides(error, names::INIT) {
        // Unlike other exceptions, it keeps only the arguments that reach `OSError.__init__`.
        let data = Data::from_arg(vm, error)?;
        vm[data].args = vm.new_tuple(&[])?;
    }
    Ok(error)
}

/// If a subclass has a `__new__` of its own, the arguments that it passed on are the ones that count.
fn init(vm: &mut Vm, args: Args<'_>) -> Res {
    if !vm.overrides(args.split_first().0, names::NEW) {
        let (this, given) = base::init(vm, args, [])?;
        fill(vm, args.positional[0], this, given)?;
    }
    Ok(Value::None)
}

fn fill(vm: &mut Vm, error: Value, this: Data, given: &[Value]) -> Res<()> {
    if let [number, message, rest @ ..] = given
        && rest.len() <= MAX_FILE_ARGUMENTS
    {
        vm[this].set_field("errno", *number);
        vm[this].set_field("strerror", *message);
        if let Some(&file) = rest.first().filter(|file| !file.is_none())
            && written_count(vm, error, given).is_none()
        {
            vm[this].set_field("filename", file);
            vm[this].set_field("filename2", rest.get(2).copied().filter(|file| !file.is_none()).unwrap_or_default());
            vm[this].args = vm.new_tuple(&given[..2])?;
        }
    }
    Ok(())
}

/// A BlockingIOError takes a number in the place of the file name.
fn written_count(vm: &Vm, error: Value, given: &[Value]) -> Option<i64> {
    given.get(2)?.small_int().filter(|_| vm.type_of(error) == Value::Type(&BlockingIOError))
}

fn characters_written(vm: &mut Vm, this: This<Data>) -> Res<i64> {
    written_count(vm, this.value, base::arguments(vm, this.inner))
        .ok_or_else(|| error!(AttributeError, "characters_written"))
}

/// The file names are kept out of `args`, but the constructor needs them.
fn reduce(vm: &mut Vm, this: This<Data>) -> Res {
    let data = &vm[this.inner];
    let args = match (base::arguments(vm, this.inner), data.field("filename"), data.field("filename2")) {
        (&[number, message], Some(file), Some(other)) => vm.new_tuple(&[number, message, file, Value::None, other])?,
        (&[number, message], Some(file), None) => vm.new_tuple(&[number, message, file])?,
        _ => data.args,
    };
    base::reduced(vm, this.value, args, &[])
}

fn text(vm: &mut Vm, this: Data) -> Res {
    let [number, message, file, second_file] =
        ["errno", "strerror", "filename", "filename2"].map(|name| vm[this].field(name));
    if file.is_none() && (number.is_none() || message.is_none()) {
        return base::text(vm, this);
    }
    [number, message, file, second_file].into_iter().flatten().for_each(|part| vm.root(part));
    let mut out = TextBuf::new();
    for (before, part) in [("[Errno ", number), ("] ", message)] {
        out.push_str(vm, before)?;
        vm.write_str(&mut out, part.unwrap_or(Value::None))?;
    }
    for (before, file) in [(": ", file), (" -> ", file.and(second_file))] {
        if let Some(file) = file {
            out.push_str(vm, before)?;
            vm.write_repr(&mut out, file)?;
        }
    }
    out.finish(vm)
}
