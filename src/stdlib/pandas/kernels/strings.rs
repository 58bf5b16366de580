//! Makes, reads and sorts the tables of text columns.

use super::{array_of, scratch};
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::spend;
use crate::stdlib::pandas::lists::{item, length};
use crate::stdlib::pandas::texts::{Interner, PACKED_FROM, Table};

/// Strings that are longer than this on average are not worth copying.
const LONG_TEXT_BYTES: usize = 256;

/// Whether a table has only exact strings and the usual missing values, and is worth packing.
fn is_plain(vm: &mut Vm, table: &Table) -> Res<bool> {
    let Table::Listed(list) = *table else { return Ok(true) };
    spend(vm, vm[list].len(), 8)?;
    let bytes = vm[list].iter().try_fold(0_usize, |bytes, &value| match value {
        Value::Str(text) => Some(bytes.saturating_add(vm.str(text).len())),
        Value::None | Value::Float(_) => Some(bytes),
        _ => None,
    });
    Ok(bytes.is_some_and(|bytes| bytes <= LONG_TEXT_BYTES * vm[list].len()))
}

/// A code for each entry of some tables, or -1 for a missing value, and one table of the distinct strings. It gives up
/// with None unless the tables are plain.
pub fn encode(vm: &mut Vm, sources: Value) -> Res {
    let mut total = 0_usize;
    for number in 0..length(vm, sources)? {
        vm.charge(1)?;
        let source = item(vm, sources, number)?;
        let source = Table::from_arg(vm, source)?;
        if !is_plain(vm, &source)? {
            return Ok(Value::None);
        }
        total = total.saturating_add(source.len(&vm.heap));
    }
    let (mut codes, _hold) = scratch(vm, total, -1_i32)?;
    let mut unfilled = codes.iter_mut();
    // A short table keeps the objects that it was given.
    let (mut interner, firsts) = (Interner::default(), vm.empty_list()?);
    for number in 0..length(vm, sources)? {
        let source = item(vm, sources, number)?;
        let source = Table::from_arg(vm, source)?;
        for (position, code) in (0..source.len(&vm.heap)).zip(&mut unfilled) {
            let Some(text) = source.find(&vm.heap, position) else { continue };
            let (found, cost) = (interner.find(text.as_bytes()), 1 + text.len() / 32);
            vm.charge(cost)?;
            *code = match found {
                Some(found) => found,
                None => {
                    if interner.len() < PACKED_FROM {
                        let first = source.value(vm, position)?;
                        vm.push(firsts, first)?;
                    }
                    source.with_text(vm, position, |vm, text| interner.add(vm, text))?
                }
            } as i32;
        }
    }
    let table = if interner.len() < PACKED_FROM { firsts.into() } else { interner.finish(vm, 0)? };
    let parts = [array_of(vm, &codes)?.into_value(vm)?, table];
    vm.new_tuple(&parts)
}

/// A list of the entries at `codes`, with `missing` for each negative one.
pub fn take(vm: &mut Vm, table: Table, codes: Array, missing: Value) -> Res {
    let codes = codes.numbers::<i32>(vm)?;
    spend(vm, codes.size(), 12)?;
    let taken = vm.empty_list()?;
    let scope = vm.scope();
    for row in 0..codes.size() {
        let code = usize::try_from(codes.items::<i32>(&vm.heap)[row]);
        let entry = code.map_or(Ok(missing), |code| table.value(vm, code))?;
        vm.push(taken, entry)?;
        vm.release(scope);
    }
    Ok(taken.into())
}

/// Positions in a table, in the order of their strings. It gives up with None where bytes do not sort as characters do.
pub fn order(vm: &mut Vm, table: Table, positions: Array) -> Res<Option<Array>> {
    if vm.heap.has_surrogates {
        return Ok(None);
    }
    let (mut positions, _hold) = positions.to_vec::<i32>(vm)?;
    let _keys_hold = vm.hold(positions.len() * size_of::<(u64, &str, i32)>())?;
    spend(vm, positions.len(), 10)?;
    let size_of_entry = |&position: &i32| table.get(&vm.heap, position as usize).map(str::len);
    let bytes: usize = positions.iter().map(size_of_entry).sum::<Res<_>>()?;
    let rounds = positions.len().max(1).ilog2() as usize + 1;
    spend(vm, rounds, positions.len() * 8 + bytes / 8)?;
    let keyed = |&position: &i32| {
        let text = table.find(&vm.heap, position as usize).unwrap_or_default();
        let mut start = [0; 8];
        start.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
        (u64::from_be_bytes(start), text, position)
    };
    let mut keys: Vec<_> = positions.iter().map(keyed).collect();
    keys.sort_unstable();
    positions.iter_mut().zip(keys).for_each(|(position, key)| *position = key.2);
    array_of(vm, &positions).map(Some)
}

/// The values of a list, without most of the strings, numbers and Nones. Every type that it has is among them.
pub fn type_samples(vm: &mut Vm, values: Value) -> Res {
    let Value::List(list) = values else { return Ok(values) };
    spend(vm, vm[list].len(), 6)?;
    let (samples, mut is_seen) = (vm.empty_list()?, [false; 5]);
    for position in 0..vm[list].len() {
        let value = vm[list][position];
        let kind = match value {
            Value::Str(_) => 0,
            Value::Int(_) => 1,
            Value::Float(_) => 2,
            Value::True | Value::False => 3,
            Value::None => 4,
            _ => return Ok(values),
        };
        if !std::mem::replace(&mut is_seen[kind], true) {
            vm.push(samples, value)?;
        }
    }
    Ok(samples.into())
}
