//! `bytes` and `bytearray`.

use crate::prelude::*;

pub static BYTES: Type = Type::new("bytes");
pub static BYTEARRAY: Type = Type::new("bytearray");
pub static MEMORYVIEW: Type = Type::new("memoryview");

pub fn new(_vm: &mut Vm, _bytes: &[u8]) -> Res { todo!() }
pub fn from_vec(_vm: &mut Vm, _bytes: Vec<u8>) -> Res { todo!() }
pub fn new_bytearray(_vm: &mut Vm, _bytes: Vec<u8>) -> Res { todo!() }
/// The content of any bytes-like value.
pub fn as_slice(_heap: &Heap, _value: Value) -> Option<&[u8]> { todo!() }

/// A bytes-like argument's content, free of any borrow of the VM.
#[derive(Clone)]
pub struct BytesLike(std::sync::Arc<Vec<u8>>);
impl std::ops::Deref for BytesLike { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
impl FromArg for BytesLike { fn from_arg(_vm: &mut Vm, _value: Value) -> Res<Self> { todo!() } }
