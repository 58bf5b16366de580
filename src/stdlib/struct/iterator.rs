//! What `iter_unpack` returns.

use std::sync::Arc;

use super::layout::Layout;
use super::{Struct, codec, refuse};
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;
use crate::state::{Form, Parts, malformed};

#[derive(Clone)]
pub(super) struct Unpacker {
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

static UNPACKER: Type = Type::new("_struct.unpack_iterator").inert().members(&[UNPACKER_METHODS]).iterator(next_record);

static UNPACKER_METHODS: &[Native] = &[native!(records_left, "unpack_iterator.__length_hint__(self)")];

pub(super) fn iter_unpack<Source: Into<Struct>>(
    vm: &mut Vm,
    source: Source,
    buffer: This<BytesLike>,
) -> Res<Ref<Unpacker>> {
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

pub const FORM: Form = Form::new(&UNPACKER, save, load);

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<Unpacker>::from_arg(vm, value)?;
    let Unpacker { layout, buffer, position } = vm[this].clone();
    Ok(vec![vm.new_text(layout.format.clone())?, buffer, position.into()])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let format: StrId = parts.take(&vm.heap)?;
    let layout = Some(Layout::parse(vm, format.into())?).filter(|layout| layout.size > 0);
    let layout = Arc::new(layout.ok_or_else(malformed)?);
    Ok(Box::new(Unpacker { layout, buffer: parts.take(&vm.heap)?, position: parts.take(&vm.heap)? }))
}
