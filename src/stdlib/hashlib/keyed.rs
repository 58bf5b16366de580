//! Key derivation (RFC 8018), and the comparison of digests.

use super::algorithms::State;
use super::{BLOCK_OPERATIONS, find_algorithm, in_pieces};
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;

pub static HMAC_FUNCTIONS: &[Native] = &[native!(compare_digest, "hmac.compare_digest(a, b, /)")];

/// Replaces `message` with its digest, continuing from `prefix`.
fn rehash(prefix: &dyn State, message: &mut [u8]) {
    let mut state = prefix.duplicate();
    state.update(message);
    state.finish(message);
}

fn positive(int: i64, what: &str) -> Res<usize> {
    match i32::try_from(int) {
        _ if int < 1 => fail!(ValueError, "{what} must be greater than 0."),
        Ok(int) => Ok(int as usize),
        Err(_) => fail!(OverflowError, "{what} is too great."),
    }
}

pub fn pbkdf2_hmac(
    vm: &mut Vm,
    name: Text,
    password: BytesLike,
    salt: BytesLike,
    rounds: i64,
    length: Option<i64>,
) -> Res {
    let algorithm = find_algorithm(&name)?;
    let size = algorithm.digest_size;
    if size == 0 {
        fail!(ValueError, "[Provider routines] xof digests not allowed");
    }
    let (rounds, length) =
        (positive(rounds, "iteration value")?, positive(length.unwrap_or(size as i64), "key length")?);

    let mut key = vec![0; algorithm.block_size];
    if let Some(start) = key.get_mut(..password.len()) {
        start.copy_from_slice(&password);
    } else {
        let mut state = (algorithm.start)();
        in_pieces(vm, &password, &mut |piece| state.update(piece))?;
        state.finish(&mut key[..size]);
    }
    let [inner, outer] = [0x36, 0x5c].map(|pad| {
        let mut state = (algorithm.start)();
        state.update(&key.iter().map(|byte| byte ^ pad).collect::<Vec<_>>());
        state
    });
    let mut salted = inner.clone();
    in_pieces(vm, &salt, &mut |piece| salted.update(piece))?;

    vm.reserve(length)?;
    vm.charge_bytes(length)?;
    let (mut derived, mut link) = (vec![0; length], vec![0; size]);
    for (block, number) in derived.chunks_mut(size).zip(1u32..) {
        let mut first = salted.clone();
        first.update(&number.to_be_bytes());
        first.finish(&mut link);
        for round in 0..rounds {
            vm.charge(BLOCK_OPERATIONS * algorithm.block_size / 64)?;
            if round > 0 {
                rehash(&*inner, &mut link);
            }
            rehash(&*outer, &mut link);
            block.iter_mut().zip(&link).for_each(|(sum, byte)| *sum ^= byte);
        }
    }
    bytes::from_vec(vm, derived)
}

/// Takes the same time wherever the first difference is.
fn same_bytes(vm: &mut Vm, left: &[u8], right: &[u8]) -> Res<bool> {
    vm.charge_bytes(left.len())?;
    Ok(left.iter().zip(right).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0 && left.len() == right.len())
}

fn compare_digest(vm: &mut Vm, left: Value, right: Value) -> Res<bool> {
    if let (Some(left), Some(right)) = (vm.as_text(left), vm.as_text(right)) {
        if !left.is_ascii() || !right.is_ascii() {
            fail!(TypeError, "comparing strings with non-ASCII characters is not supported");
        }
        return same_bytes(vm, left.as_bytes(), right.as_bytes());
    }
    if [left, right].iter().all(|&value| bytes::as_slice(&vm.heap, value).is_none()) {
        let (left, right) = (vm.type_name(left), vm.type_name(right));
        fail!(TypeError, "unsupported operand types(s) or combination of types: '{left}' and '{right}'");
    }
    let (left, right) = (BytesLike::from_arg(vm, left)?, BytesLike::from_arg(vm, right)?);
    same_bytes(vm, &left, &right)
}
