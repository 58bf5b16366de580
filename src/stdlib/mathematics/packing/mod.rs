//! `struct`.

mod codec;
mod layout;

use std::sync::Arc;

use layout::Layout;

use crate::prelude::*;
use crate::serialize::{Form, Parts, Stage};
use crate::types::bytes::{self, BytesLike};

pub static NATIVES: &[&[Native]] = &[FUNCTIONS];
pub static TYPES: &[&Type] = &[&STRUCT, &ERROR];

static ERROR: Type = Type::exception("struct.error", &exceptions::Exception);

/// Returns a `struct.error`.
macro_rules! refuse {
    ($($format:tt)+) => {
        return Err(Raise::new(&$crate::stdlib::mathematics::packing::ERROR, format_args!($($format)+)))
    };
}

use refuse;

/// A function of a format, and the method of `Struct` that does the same.
macro_rules! both {
    ($($function:ident $name:literal $parameters:literal,)*) => {
        static FUNCTIONS: &[Native] = &[
            native!(|_: &mut Vm, Format(layout)| Ok(layout.size), "struct.calcsize(format, /)"),
            native!(raw |vm, args| with_format(vm, args, pack), "struct.pack(...)"),
            native!(raw |vm, args| with_format(vm, args, pack_into), "struct.pack_into(...)"),
            $(native!($function::<Format>, concat!("struct.", $name, "(format, ", $parameters, ")")),)*
        ];

        static UNPACKING_METHODS: &[Native] =
            &[$(native!($function::<Struct>, concat!("Struct.", $name, "(self, ", $parameters, ")")),)*];
    };
}

both! {
    unpack "unpack" "buffer, /",
    unpack_from "unpack_from" "/, buffer, offset=",
    iter_unpack "iter_unpack" "buffer, /",
}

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
    .members(&[METHODS, UNPACKING_METHODS])
    .constructor(native!(|vm: &mut Vm, Format(layout)| vm.new_object(Compiled(Some(layout))), "Struct(format)"))
    .blank(|vm| vm.new_object(Compiled::default()).map(Value::from))
    .subclassable();

static METHODS: &[Native] = &[
    native!(init, "Struct.__init__(self, format)"),
    native!(repr, "Struct.__repr__(self)"),
    native!(reduce, "Struct.__reduce__(self)"),
    native!(raw | vm, args | with_receiver(vm, args, pack), "Struct.pack(self, ...)"),
    native!(raw | vm, args | with_receiver(vm, args, pack_into), "Struct.pack_into(self, ...)"),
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
    let arguments = vm.new_tuple(&[format])?;
    vm.new_tuple(&[vm.type_of(this.value), arguments])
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

/// Where `size` bytes start in a buffer of `length`, given an offset that may count from the end.
fn start_within(is_packing: bool, size: usize, length: usize, offset: i64) -> Res<usize> {
    let (function, verb, shortage) =
        if is_packing { ("pack_into", "pack", "no space") } else { ("unpack_from", "unpack", "not enough data") };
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
    let start = start_within(true, layout.size, content.len(), offset)?;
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
    let start = start_within(false, layout.size, buffer.len(), offset.0.unwrap_or(0))?;
    codec::unpack(vm, &layout, &buffer[start..])
}

#[derive(Clone)]
struct Unpacker {
    layout: Arc<Layout>,
    buffer: Value,
    position: usize,
}

impl Object for Unpacker {
    fn class(&self) -> &'static Type {
        &UNPACKER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.buffer);
    }

    fn extra_bytes(&self) -> usize {
        self.layout.bytes()
    }
}

static UNPACKER: Type = Type::new("_struct.unpack_iterator").members(&[UNPACKER_METHODS]).iterator(next_record);

static UNPACKER_METHODS: &[Native] = &[native!(records_left, "unpack_iterator.__length_hint__(self)")];

fn iter_unpack<Source: Into<Struct>>(vm: &mut Vm, source: Source, buffer: This<BytesLike>) -> Res<Ref<Unpacker>> {
    let Struct(layout) = source.into();
    match buffer.inner.len().checked_rem(layout.size) {
        None => refuse!("cannot iteratively unpack with a struct of length 0"),
        Some(0) => vm.new_object(Unpacker { layout, buffer: buffer.value, position: 0 }),
        Some(_) => refuse!("iterative unpacking requires a buffer of a multiple of {} bytes", layout.size),
    }
}

fn records_left(vm: &mut Vm, this: Ref<Unpacker>) -> Res<usize> {
    let Unpacker { layout, buffer, position } = &vm[this];
    Ok(bytes::as_slice(&vm.heap, *buffer).map_or(0, <[u8]>::len).saturating_sub(*position) / layout.size)
}

fn next_record(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    let this = Ref::<Unpacker>::from_arg(vm, this)?;
    let Unpacker { layout, buffer, position } = vm[this].clone();
    let _copy = vm.hold(layout.size)?;
    let content = bytes::as_slice(&vm.heap, buffer).unwrap_or_default();
    let Some(record) = content.get(position..position + layout.size).map(<[u8]>::to_vec) else { return Ok(None) };
    vm[this].position += layout.size;
    codec::unpack(vm, &layout, &record).map(Some)
}

pub static FORMS: &[Form] =
    &[Form::reduced(&STRUCT, None), Form::new(&UNPACKER, save_unpacker, load_unpacker).stage(Stage::Derived)];

fn save_unpacker(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<Unpacker>::from_arg(vm, value)?;
    let Unpacker { layout, buffer, position } = vm[this].clone();
    Ok(vec![vm.new_text(layout.format.clone())?, buffer, position.into()])
}

fn load_unpacker(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let format = parts.take(&vm.heap)?;
    let layout = Some(Layout::parse(vm, format)?).filter(|layout| layout.size > 0);
    let layout = Arc::new(layout.ok_or_else(crate::serialize::cbor::malformed)?);
    Ok(Box::new(Unpacker { layout, buffer: parts.take(&vm.heap)?, position: parts.take(&vm.heap)? }))
}
