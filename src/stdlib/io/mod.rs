//! `io`: streams in memory.

mod base;
mod bytes_stream;
mod lines;
mod state;
mod text_buffer;
mod text_stream;

use crate::prelude::*;
use crate::state::Form;

pub static MODULES: &[Module] = &[
    Module::new("io")
        .schema(include_str!("schema.txt"))
        .not_starred(&["open"])
        .types(TYPES)
        .forms(FORMS)
        .source(include_str!("io.py")),
    Module::new("_file_objects").part_of("_io").source(include_str!("_file_objects.py")),
    Module::new("_io_protocols").part_of("io").source(include_str!("_io_protocols.py")),
    Module::new("_lines").natives(&[lines::FUNCTIONS]),
    Module::new("_io_text").part_of("_io").source(include_str!("_io_text.py")),
    Module::new("_io_wrappers").part_of("_io").source(include_str!("_io_wrappers.py")),
];

pub static FORMS: &[&[Form]] = &[base::FORMS, &[bytes_stream::FORM, text_stream::FORM]];

pub static TYPES: &[&Type] = &[
    &base::IO_BASE,
    &base::RAW_BASE,
    &base::BUFFERED_BASE,
    &base::TEXT_BASE,
    &bytes_stream::BYTES_IO,
    &text_stream::STRING_IO,
    &UNSUPPORTED_OPERATION,
];

static UNSUPPORTED_OPERATION: Type =
    Type::exception("io.UnsupportedOperation", &exceptions::OSError).second_base(&exceptions::ValueError);

/// An argument that is an integer or None.
#[derive(Clone, Copy)]
struct Size(Option<i64>);

impl Size {
    /// A negative size, like None, is no limit.
    fn limit(self) -> usize {
        self.0.and_then(|size| usize::try_from(size).ok()).unwrap_or(usize::MAX)
    }
}

impl FromArg for Size {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        if matches!(value, Value::Unbound | Value::None) {
            return Ok(Self(None));
        }
        match vm.try_index(value)? {
            Some(int) => Ok(Self(Some(vm.to_index(int)?))),
            None => fail!(TypeError, "argument should be integer or None, not '{}'", vm.type_name(value)),
        }
    }
}

/// The capacity to give a buffer that must hold `length` bytes. The growth is counted against the limit.
#[inline]
fn grown_capacity(vm: &mut Vm, capacity: usize, length: usize) -> Res<usize> {
    if length <= capacity {
        return Ok(capacity);
    }
    /// A buffer doubles up to this size, and then grows by a quarter.
    const LARGE_BYTES: usize = 1 << 20;
    let spare = if capacity < LARGE_BYTES { capacity } else { capacity / 4 };
    let grown = length.max(capacity + spare);
    vm.grow(grown - capacity)?;
    Ok(grown)
}
