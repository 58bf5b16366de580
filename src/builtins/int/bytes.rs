//! Integers to and from bytes.

use super::{BigInt, Int, cost};
use crate::builtins::bytes;
use crate::prelude::*;

/// The shortest little-endian two's complement form; nothing for zero.
pub fn to_signed_bytes(heap: &Heap, int: Int) -> Vec<u8> {
    let limbs = int.big(heap).to_twos_complement_limbs_asc();
    let mut bytes: Vec<u8> = limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect();
    while let [.., 0..0x80, 0] | [.., 0x80..=0xff, 0xff] = bytes[..] {
        bytes.pop();
    }
    bytes
}

/// From little-endian two's complement.
pub fn from_signed_bytes(vm: &mut Vm, bytes: &[u8]) -> Res<Int> {
    from_little_endian(vm, bytes, true)
}

fn from_little_endian(vm: &mut Vm, bytes: &[u8], is_signed: bool) -> Res<Int> {
    let fill = if is_signed && bytes.last().is_some_and(|&last| last >= 0x80) { 0xff } else { 0 };
    vm.charge_items(bytes.len() / 2)?;
    let length = bytes.iter().rposition(|&byte| byte != fill).map_or(0, |last| last + 1);
    cost::admit(vm, length.saturating_sub(1) as u64 * 8, 0)?;
    let to_limb = |chunk: &[u8]| {
        let mut limb = [fill; 8];
        limb[..chunk.len()].copy_from_slice(chunk);
        u64::from_le_bytes(limb)
    };
    let limbs = bytes[..length].chunks(8).chain([&[][..]]).map(to_limb).collect();
    Int::store(vm, BigInt::from_owned_twos_complement_limbs_asc(limbs))
}

fn is_big_endian(order: Opt<Text>) -> Res<bool> {
    match order.0.as_deref() {
        None | Some("big") => Ok(true),
        Some("little") => Ok(false),
        Some(_) => fail!(ValueError, "byteorder must be either 'little' or 'big'"),
    }
}

pub fn to_bytes(vm: &mut Vm, this: Int, length: Opt<i64>, order: Opt<Text>, is_signed: bool) -> Res {
    let is_big_endian = is_big_endian(order)?;
    let Ok(length) = usize::try_from(length.0.unwrap_or(1)) else {
        fail!(ValueError, "length argument must be non-negative")
    };
    let is_negative = this.is_negative(&vm.heap);
    if is_negative && !is_signed {
        fail!(OverflowError, "can't convert negative int to unsigned");
    }
    vm.reserve(length)?;
    vm.charge_items(length.max(this.bit_length(&vm.heap) as usize / 8) / 2)?;
    let mut content = to_signed_bytes(&vm.heap, this);
    if !is_signed && content.last() == Some(&0) {
        content.pop();
    }
    if content.len() > length {
        fail!(OverflowError, "int too big to convert");
    }
    content.reserve_exact(length - content.len());
    content.resize(length, if is_negative { 0xff } else { 0 });
    if is_big_endian {
        content.reverse();
    }
    bytes::from_vec(vm, content)
}

pub fn from_bytes(vm: &mut Vm, class: Value, source: Value, order: Opt<Text>, is_signed: bool) -> Res {
    let is_big_endian = is_big_endian(order)?;
    let is_custom = vm.overrides(source, names::BYTES);
    let source = if !is_custom && bytes::as_slice(&vm.heap, source).is_some() {
        source
    } else if is_custom || (vm.is_iterable(source) && vm.as_text(source).is_none()) {
        vm.call(Value::Type(&bytes::BYTES), &[source])?
    } else {
        fail!(TypeError, "cannot convert '{}' object to bytes", vm.type_name(source))
    };
    let _copy = vm.hold(bytes::as_slice(&vm.heap, source).map_or(0, <[u8]>::len))?;
    let mut content = bytes::as_slice(&vm.heap, source).unwrap_or_default().to_vec();
    if is_big_endian {
        content.reverse();
    }
    let int = from_little_endian(vm, &content, is_signed)?.into();
    if class == Value::Type(&super::INT) { Ok(int) } else { vm.call(class, &[int]) }
}
