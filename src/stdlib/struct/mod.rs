//! `struct`.

mod codec;
mod floats;
mod iterator;
mod layout;

use std::sync::Arc;

use iterator::iter_unpack;
use layout::Layout;

use crate::builtins::bytes::{self, BytesLike};
use crate::builtins::members::reduced;
use crate::prelude::*;
use crate::state::{Form, Parts, malformed};

pub static MODULES: &[Module] =
    &[Module::new("struct").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).types(TYPES).forms(&[FORMS])];

pub static TYPES: &[&Type] = &[&STRUCT, &ERROR];

static ERROR: Type = Type::exception("struct.error", &exceptions::Exception);

/// Returns a `struct.error`.
macro_rules! refuse {
    ($($format:tt)+) => {
        return Err(Raise::new(&$crate::stdlib::r#struct::ERROR, format_args!($($format)+)))
    };
}

use refuse;

pub static FUNCTIONS: &[Native] = &[
    native!(|_: &mut Vm, Format(layout)| Ok(layout.size), "struct.calcsize(format, /)"),
    native!(raw | vm, args | with_format(vm, args, pack), "struct.pack(...)"),
    native!(raw | vm, args | with_format(vm, args, pack_into), "struct.pack_into(...)"),
    native!(unpack::<Format>, "struct.unpack(format, buffer, /)"),
    native!(unpack_from::<Format>, "struct.unpack_from(format, /, buffer, offset=)"),
    native!(iter_unpack::<Format>, "struct.iter_unpack(format, buffer, /)"),
];

/// A format argument.
struct Format(Arc<Layout>);

impl FromArg for Format {
    fn from_arg(vm: &mut Vm, format: Value) -> Res<Self> {
        Layout::parse(vm, format).map(|layout| Self(Arc::new(layout)))
    }
}

/// Without a layout until `__init__` has run.
#[derive(Clone, Default)]
struct Compiled(Option<Arc<Layout>>);

impl Object for Compiled {
    fn class(&self) -> &'static Type {
        &STRUCT
    }

    fn extra_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |layout| layout.bytes())
    }
}

/// The receiver of a method.
struct Struct(Arc<Layout>);

impl FromArg for Struct {
    fn from_arg(vm: &mut Vm, this: Value) -> Res<Self> {
        let compiled = vm.heap.object::<Compiled>(this).ok_or_else(|| mismatch("Struct", this))?;
        compiled.0.clone().map(Self).ok_or_else(|| error!(RuntimeError, "Struct object is not initialized"))
    }
}

impl From<Format> for Struct {
    fn from(Format(layout): Format) -> Self {
        Self(layout)
    }
}

static STRUCT: Type = Type::new("_struct.Struct")
    .inert()
    .members(&[METHODS])
    .constructor(native!(|vm: &mut Vm, Format(layout)| vm.new_object(Compiled(Some(layout))), "Struct(format)"))
    .blank(|vm| vm.new_object(Compiled::default()).map(Value::from))
    .subclassable();

static METHODS: &[Native] = &[
    native!(init, "Struct.__init__(self, format)"),
    native!(repr, "Struct.__repr__(self)"),
    native!(reduce, "Struct.__reduce__(self)"),
    native!(raw | vm, args | with_receiver(vm, args, pack), "Struct.pack(self, ...)"),
    native!(raw | vm, args | with_receiver(vm, args, pack_into), "Struct.pack_into(self, ...)"),
    native!(unpack::<Struct>, "Struct.unpack(self, buffer, /)"),
    native!(unpack_from::<Struct>, "Struct.unpack_from(self, /, buffer, offset=)"),
    native!(iter_unpack::<Struct>, "Struct.iter_unpack(self, buffer, /)"),
    getter!(|_: &mut Vm, Struct(layout)| Ok(layout.format.clone()), "Struct.format"),
    getter!(|_: &mut Vm, Struct(layout)| Ok(layout.size), "Struct.size"),
];

fn init(vm: &mut Vm, this: Ref<Compiled>, Format(layout): Format) -> Res<()> {
    vm.grow(layout.bytes())?;
    vm[this].0 = Some(layout);
    Ok(())
}

fn repr(vm: &mut Vm, this: This<Struct>) -> Res<String> {
    let format = vm.new_text(this.inner.0.format.clone())?;
    Ok(format!("{}({})", vm.class_name(vm.type_of(this.value)), vm.repr(format)?))
}

fn reduce(vm: &mut Vm, this: This<Struct>) -> Res {
    let format = vm.new_text(this.inner.0.format.clone())?;
    reduced(vm, vm.type_of(this.value), &[format])
}

type Packer = fn(&mut Vm, &Layout, &[Value]) -> Res;

fn with_format(vm: &mut Vm, args: Args<'_>, packer: Packer) -> Res {
    args.named(vm, "_struct.pack", [])?;
    let [format, values @ ..] = args.positional else { fail!(TypeError, "missing format argument") };
    let layout = Layout::parse(vm, *format)?;
    packer(vm, &layout, values)
}

fn with_receiver(vm: &mut Vm, args: Args<'_>, packer: Packer) -> Res {
    args.named(vm, "Struct.pack", [])?;
    let (this, args) = args.split_first();
    let Struct(layout) = Struct::from_arg(vm, this)?;
    packer(vm, &layout, args.positional)
}

fn check_count(function: &str, layout: &Layout, values: &[Value]) -> Res<()> {
    if values.len() != layout.values {
        refuse!("{function} expected {} items for packing (got {})", layout.values, values.len());
    }
    Ok(())
}

fn pack(vm: &mut Vm, layout: &Layout, values: &[Value]) -> Res {
    check_count("pack", layout, values)?;
    let packed = codec::pack(vm, layout, values)?;
    bytes::from_vec(vm, packed)
}

/// What the errors about an offset say.
struct Wording {
    function: &'static str,
    verb: &'static str,
    shortage: &'static str,
}

const PACKING: Wording = Wording { function: "pack_into", verb: "pack", shortage: "no space" };
const UNPACKING: Wording = Wording { function: "unpack_from", verb: "unpack", shortage: "not enough data" };

/// Where `size` bytes start in a buffer of `length`, given an offset that may count from the end.
fn start_within(wording: Wording, size: usize, length: usize, offset: i64) -> Res<usize> {
    let Wording { function, verb, shortage } = wording;
    let distance = offset.unsigned_abs() as usize;
    if offset < 0 && distance < size {
        refuse!("{shortage} to {verb} {size} bytes at offset {offset}");
    }
    if offset < 0 && distance > length {
        refuse!("offset {offset} out of range for {length}-byte buffer");
    }
    let start = if offset < 0 { length - distance } else { distance };
    if start + size > length {
        refuse!(
            "{function} requires a buffer of at least {} bytes for {verb}ing {size} bytes at offset {start} (actual \
             buffer size is {length})",
            start + size
        );
    }
    Ok(start)
}

fn pack_into(vm: &mut Vm, layout: &Layout, arguments: &[Value]) -> Res {
    let &[buffer, offset, ref values @ ..] = arguments else {
        refuse!("pack_into expected {} argument", if arguments.is_empty() { "buffer" } else { "offset" })
    };
    check_count("pack_into", layout, values)?;
    let (offset, packed) = (vm.to_index(offset)?, codec::pack(vm, layout, values)?);
    let Some(content) = bytes::as_mut_slice(vm, buffer)? else {
        fail!(TypeError, "argument must be read-write bytes-like object, not {}", vm.type_name(buffer))
    };
    let start = start_within(PACKING, layout.size, content.len(), offset)?;
    content[start..start + layout.size].copy_from_slice(&packed);
    Ok(Value::None)
}

fn unpack<Source: Into<Struct>>(vm: &mut Vm, source: Source, buffer: BytesLike) -> Res {
    let Struct(layout) = source.into();
    if buffer.len() != layout.size {
        refuse!("unpack requires a buffer of {} bytes", layout.size);
    }
    codec::unpack(vm, &layout, &buffer)
}

fn unpack_from<Source: Into<Struct>>(vm: &mut Vm, source: Source, buffer: BytesLike, offset: Opt<i64>) -> Res {
    let Struct(layout) = source.into();
    let start = start_within(UNPACKING, layout.size, buffer.len(), offset.0.unwrap_or(0))?;
    codec::unpack(vm, &layout, &buffer[start..])
}

pub static FORMS: &[Form] = &[Form::new(&STRUCT, save, load), iterator::FORM];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Compiled(layout) = vm.heap.object::<Compiled>(value).ok_or_else(malformed)?.clone();
    Ok(vec![layout.map_or(Ok(Value::Unbound), |layout| vm.new_text(layout.format.clone()))?])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let format: Option<StrId> = parts.take(&vm.heap)?;
    Ok(Box::new(Compiled(format.map(|format| Layout::parse(vm, format.into()).map(Arc::new)).transpose()?)))
}
