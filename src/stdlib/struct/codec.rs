//! Values to and from packed bytes.

use super::floats::{float_bits, float_from_bits};
use super::layout::{Kind, Layout, Run};
use super::refuse;
use crate::builtins::bytes::{self, BYTEARRAY, BYTES};
use crate::builtins::int::{self, Int};
use crate::builtins::{complex, float};
use crate::prelude::*;

/// There are as many values as the layout takes.
pub fn pack(vm: &mut Vm, layout: &Layout, values: &[Value]) -> Res<Vec<u8>> {
    let _result = vm.hold(layout.size)?;
    vm.charge_bytes(layout.size)?;
    vm.charge(values.len() / 2)?;
    let mut packed = vec![0; layout.size];
    for ((run, place), &value) in layout.slots().zip(values) {
        write(vm, run, layout.is_big_endian, &mut packed[place], value)?;
    }
    Ok(packed)
}

/// There are at least as many bytes as the layout takes.
pub fn unpack(vm: &mut Vm, layout: &Layout, packed: &[u8]) -> Res {
    let _values = vm.hold(layout.values.saturating_mul(size_of::<Value>()))?;
    vm.charge_bytes(layout.size)?;
    vm.charge(layout.values / 2)?;
    let mut values = Vec::with_capacity(layout.values);
    for (run, place) in layout.slots() {
        values.push(read(vm, run.kind, layout.is_big_endian, &packed[place])?);
    }
    vm.new_tuple(&values)
}

fn write_word(slot: &mut [u8], is_big_endian: bool, word: u64) {
    slot.copy_from_slice(&word.to_le_bytes()[..slot.len()]);
    if is_big_endian {
        slot.reverse();
    }
}

fn read_word(slot: &[u8], is_big_endian: bool) -> u64 {
    let append = |word, &byte| word << 8 | u64::from(byte);
    if is_big_endian { slot.iter().fold(0, append) } else { slot.iter().rev().fold(0, append) }
}

fn write(vm: &mut Vm, run: &Run, is_big_endian: bool, slot: &mut [u8], value: Value) -> Res<()> {
    let word = match run.kind {
        Kind::Padding => 0,
        Kind::Bytes | Kind::Pascal => return write_bytes(vm, run, slot, value),
        Kind::Character => match bytes::as_slice(&vm.heap, value) {
            Some(&[byte]) if vm.is_a(value, &BYTES) => byte.into(),
            _ => refuse!("char format requires a bytes object of length 1"),
        },
        Kind::Bool => vm.truth(value)?.into(),
        Kind::Signed | Kind::Unsigned | Kind::Pointer => integer_bits(vm, run, value)?,
        Kind::Float => {
            let number = float::to_f64(vm, value).or_else(|raise| reword(vm, raise, "float"))?;
            let bits = float_bits(number, run.width);
            if number.is_finite() && float_from_bits(bits, run.width).is_infinite() {
                if Int::of(&vm.heap, value).is_some() {
                    refuse!("int too large to convert");
                }
                fail!(OverflowError, "float too large to pack with {} format", run.code);
            }
            bits
        }
        Kind::Complex => {
            let number = complex::to_complex(vm, value).or_else(|raise| reword(vm, raise, "complex"))?;
            for (half, part) in slot.chunks_mut(run.width / 2).zip([number.real, number.imaginary]) {
                write_word(half, is_big_endian, float_bits(part, run.width / 2));
            }
            return Ok(());
        }
    };
    write_word(slot, is_big_endian, word);
    Ok(())
}

fn reword<T>(vm: &Vm, raise: Raise, class: &str) -> Res<T> {
    if raise.is(vm, &exceptions::Exception) { refuse!("required argument is not a {class}") } else { Err(raise) }
}

fn write_bytes(vm: &Vm, run: &Run, slot: &mut [u8], value: Value) -> Res<()> {
    let content = bytes::as_slice(&vm.heap, value).filter(|_| vm.is_a(value, &BYTES) || vm.is_a(value, &BYTEARRAY));
    let Some(content) = content else { refuse!("argument for '{}' must be a bytes object", run.code) };
    let (prefix, body) = slot.split_at_mut(usize::from(run.kind == Kind::Pascal).min(run.width));
    let length = content.len().min(body.len());
    prefix.fill(length.min(255) as u8);
    body[..length].copy_from_slice(&content[..length]);
    Ok(())
}

fn integer_bits(vm: &mut Vm, run: &Run, value: Value) -> Res<u64> {
    let Some(int) = vm.try_index(value)?.and_then(Int::exact) else { refuse!("required argument is not an integer") };
    let half = 1i128 << (8 * run.width - 1);
    let least = if run.kind == Kind::Unsigned { 0 } else { -half };
    let most = if run.kind == Kind::Signed { half - 1 } else { 2 * half - 1 };
    match int.to_i128(&vm.heap) {
        Some(number) if (least..=most).contains(&number) => Ok(number as u64),
        _ if run.kind == Kind::Pointer => refuse!("int too large to convert"),
        _ => refuse!("'{}' format requires {least} <= number <= {most}", run.code),
    }
}

fn read(vm: &mut Vm, kind: Kind, is_big_endian: bool, slot: &[u8]) -> Res {
    let word = || read_word(slot, is_big_endian);
    let real = |slot: &[u8]| float_from_bits(read_word(slot, is_big_endian), slot.len());
    match (kind, slot) {
        (Kind::Pascal, [length, body @ ..]) => bytes::new(vm, &body[..body.len().min(usize::from(*length))]),
        (Kind::Padding | Kind::Character | Kind::Bytes | Kind::Pascal, _) => bytes::new(vm, slot),
        (Kind::Bool, _) => Ok((word() != 0).into()),
        (Kind::Unsigned | Kind::Pointer, _) => int::from_i128(vm, word().into()),
        (Kind::Signed, _) => {
            let unused = 64 - 8 * slot.len();
            Ok(Value::Int((word() << unused) as i64 >> unused))
        }
        (Kind::Float, _) => Ok(float::with_identity(vm, real(slot)).into()),
        (Kind::Complex, _) => complex::new(vm, real(&slot[..slot.len() / 2]), real(&slot[slot.len() / 2..])),
    }
}
