//! Cyclic redundancy checks.

use crate::builtins::bytes::BytesLike;
use crate::prelude::*;
use crate::stdlib::binascii::in_pieces;

/// Row `n` holds the effect of a byte that is followed by `n` others, so that eight are taken at a time.
static CRC32_TABLES: [[u32; 256]; 8] = {
    let mut tables = [[0; 256]; 8];
    let mut byte = 0;
    while byte < 256 {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 64 {
            crc = (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
            tables[bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

/// The low 32 bits of any integer.
fn starting_value(vm: &mut Vm, value: Value) -> Res<u32> {
    let int = vm.index(value.bound().unwrap_or(Value::Int(0)))?;
    let low = vm.binary(BinaryOp::And, int, Value::Int(u32::MAX.into()))?;
    Ok(vm.to_index(low)? as u32)
}

pub fn crc32(vm: &mut Vm, data: BytesLike, start: Value) -> Res<i64> {
    let mut crc = !starting_value(vm, start)?;
    in_pieces(vm, &data, &mut |piece| {
        let (words, rest) = piece.as_chunks();
        for &word in words {
            let mixed = (u64::from_le_bytes(word) ^ u64::from(crc)).to_be_bytes();
            crc = mixed.iter().zip(&CRC32_TABLES).fold(0, |sum, (&byte, table)| sum ^ table[usize::from(byte)]);
        }
        for &byte in rest {
            crc = (crc >> 8) ^ CRC32_TABLES[0][usize::from(crc as u8 ^ byte)];
        }
    })?;
    Ok((!crc).into())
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
