//! Cyclic redundancy checks.

use crate::builtins::bytes::BytesLike;
use crate::prelude::*;
use crate::stdlib::binascii::in_pieces;

/// The low 32 bits of any integer.
fn starting_value(vm: &mut Vm, value: Value) -> Res<u32> {
    let int = vm.index(value.bound().unwrap_or(Value::Int(0)))?;
    let low = vm.binary(BinaryOp::And, int, Value::Int(u32::MAX.into()))?;
    Ok(vm.to_index(low)? as u32)
}

pub fn crc32(vm: &mut Vm, data: BytesLike, start: Value) -> Res<i64> {
    let mut hasher = crc32fast::Hasher::new_with_initial(starting_value(vm, start)?);
    in_pieces(vm, &data, &mut |piece| hasher.update(piece))?;
    Ok(hasher.finalize().into())
}

/// CRC-CCITT, with the polynomial 0x1021.
pub fn crc_hqx(vm: &mut Vm, data: BytesLike, start: Value) -> Res<i64> {
    let mut crc = starting_value(vm, start)? as u16;
    in_pieces(vm, &data, &mut |piece| {
        for &byte in piece {
            let top = (crc >> 8) ^ u16::from(byte);
            let quotient = top ^ (top >> 4);
            crc = (crc << 8) ^ (quotient << 12) ^ (quotient << 5) ^ quotient;
        }
    })?;
    Ok(crc.into())
}
