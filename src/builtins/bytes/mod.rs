//! `bytes`, `bytearray` and `memoryview`.

mod array;
mod comparison;
mod convert;
mod hex;
mod items;
mod iterator;
mod methods;
pub mod quick;
mod storage;
mod subject;
mod view;

pub use array::BYTEARRAY;
pub use convert::{buffer_content, by_protocol};
pub use iterator::{FORMS as ITERATOR_FORMS, quick_next};
pub use storage::{
    ByteArray, Bytes, BytesLike, as_mut_slice, as_slice, class_of, exact_length, from_vec, new, new_bytearray, put,
    quick_hash, reserve, short,
};
pub use view::{FORM as MEMORYVIEW_FORM, MEMORYVIEW};

use self::methods::{byte_methods, write_literal};
use self::subject::BytesSubject;
use crate::builtins::members::comparisons;
use crate::builtins::str::common::{Subject, common_methods};
use crate::prelude::*;

pub static BYTES: Type = Type::new("bytes")
    .inert()
    .pure()
    .matching_itself()
    .members(&[METHODS, BYTE_METHODS, COMMON_METHODS, COMPARISONS])
    .constructor(native!(construct, "bytes(source=, encoding=, errors=)"))
    .subclassable()
    .sequence();

static COMMON_METHODS: &[Native] = common_methods!("bytes", BytesSubject);
static COMPARISONS: &[Native] = comparisons!("bytes", BytesSubject, comparison::of_bytes);
static BYTE_METHODS: &[Native] = byte_methods!("bytes");

static METHODS: &[Native] = &[
    native!(repr, "bytes.__repr__(self, /)"),
    native!(repr, "bytes.__str__(self, /)"),
    native!(hash, "bytes.__hash__(self, /)"),
    native!(|_: &mut Vm, this: Ref<Bytes>| Ok(this), "bytes.__bytes__(self, /)"),
    native!(|vm: &mut Vm, this: Ref<Bytes>| vm.new_tuple(&[this.into()]), "bytes.__getnewargs__(self, /)"),
];

fn construct(vm: &mut Vm, Opt(source): Opt, Opt(encoding): Opt<Text>, Opt(errors): Opt<Text>) -> Res {
    if let (Some(source), None, None) = (source, &encoding, &errors)
        && let Some(converted) = by_protocol(vm, source)?
    {
        return Ok(converted);
    }
    let content = convert::construct(vm, &BYTES, source, encoding.as_deref(), errors.as_deref())?;
    from_vec(vm, content)
}

fn repr(vm: &mut Vm, this: BytesSubject) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    write_literal(vm, &mut out, this.bytes(), &BYTES)?;
    Ok(out)
}

fn hash(vm: &mut Vm, this: Ref<Bytes>) -> Res<i64> {
    if vm[this].hash.get() == 0 {
        let content = BytesLike::from_arg(vm, this.into())?;
        let hash = hash_content(vm, &content)?;
        vm[this].hash.set(hash);
    }
    Ok(vm[this].hash.get())
}

fn hash_content(vm: &mut Vm, content: &[u8]) -> Res<i64> {
    vm.charge_bytes(content.len())?;
    Ok(vm.heap.bytes_hash(content))
}
