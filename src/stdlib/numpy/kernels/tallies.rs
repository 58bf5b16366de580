//! Counting equal items, and repeating items by their counts.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::ordering::keys_of;
use crate::builtins::{dict, float};
use crate::prelude::*;
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, chunk_of, pieces};
use crate::stdlib::numpy::array::shapes::Order;
use crate::stdlib::numpy::array::{Array, items};
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::spend;

pub static HELPERS: &[Native] = &[
    native!(tally, "_numpy.tally(bins, weights, length, /)"),
    native!(repeated_indices, "_numpy.repeated_indices(counts, total, /)"),
    native!(factorize, "_numpy.factorize(a, /)"),
];

/// The number of items in each bin, or the sum of their weights. Bins past `length` are left out.
fn tally(vm: &mut Vm, bins: Array, weights: Option<Array>, length: i64) -> Res<Array> {
    let bins = bins.numbers::<i64>(vm)?;
    let weights = weights.map(|weights| weights.numbers::<f64>(vm)).transpose()?;
    if weights.as_ref().is_some_and(|weights| weights.size() != bins.size()) {
        fail!(ValueError, "The weights and list don't have the same length.");
    }
    let totals =
        Array::zeroed(vm, if weights.is_some() { Kind::F64 } else { Kind::I64 }.into(), &[length.max(0) as usize])?;
    for (start, count) in pieces(bins.size(), 8 * CHUNK) {
        spend(vm, count, if totals.size() > 1 << 16 { 10 } else { 2 })?;
        totals.fill_with(vm, |heap, totals: &mut [u64]| {
            let bins = &bins.items::<u64>(heap)[start..][..count];
            let Some(weights) = &weights else {
                return bins
                    .iter()
                    .for_each(|&bin| totals.get_mut(bin as usize).into_iter().for_each(|total| *total += 1));
            };
            let totals: &mut [f64] = bytemuck::cast_slice_mut(totals);
            for (&bin, weight) in bins.iter().zip(&weights.items::<f64>(heap)[start..]) {
                totals.get_mut(bin as usize).into_iter().for_each(|total| *total += weight);
            }
        });
    }
    Ok(totals)
}

/// Each index as often as its count says, up to `total` in all.
fn repeated_indices(vm: &mut Vm, counts: Array, total: i64) -> Res<Array> {
    let counts = counts.into_dtype(vm, Kind::I64.into())?;
    let indices = Array::zeroed(vm, Kind::I64.into(), &[total.max(0) as usize])?;
    let (mut reader, mut done) = (Reader::new(&counts, Kind::I64, counts.size().min(CHUNK)), 0);
    spend(vm, indices.size(), 1)?;
    for (start, count) in pieces(counts.size(), CHUNK) {
        spend(vm, count, 4)?;
        indices.fill_with(vm, |heap, indices: &mut [u64]| {
            for (index, &times) in (start as u64..).zip(bytemuck::cast_slice::<u8, i64>(reader.next(heap, count))) {
                let times = (times.max(0) as usize).min(indices.len() - done);
                indices[done..][..times].fill(index);
                done += times;
            }
        });
    }
    Ok(indices)
}

/// A code for each item, in order of first appearance, and the index at which each code first appears.
fn factorize(vm: &mut Vm, array: Array) -> Res {
    let array = array.raveled(vm)?;
    let (codes, firsts) = match array.dtype.kind {
        Kind::Object => factorize_objects(vm, &array)?,
        Kind::Str | Kind::Bytes => factorize_bytes(vm, &array)?,
        Kind::Complex => {
            let copy = array.converted(vm, array.dtype, Order::C)?;
            let plain = |number: [f64; 2]| {
                if number[0].is_nan() || number[1].is_nan() { [f64::NAN; 2] } else { number.map(|part| part + 0.0) }
            };
            copy.fill_with(vm, |_, numbers| numbers.iter_mut().for_each(|number| *number = plain(*number)));
            factorize_bytes(vm, &copy)?
        }
        _ => {
            let keys = keys_of(vm, &array, true)?;
            factorize_close(vm, &keys)?.map_or_else(|| factorize_bytes(vm, &keys), Ok)?
        }
    };
    let pair = [codes.into_value(vm)?, firsts.into_value(vm)?];
    vm.new_tuple(&pair)
}

/// Keys that lie close together need no hashing: each has its own place in a table. It gives up on any others.
fn factorize_close(vm: &mut Vm, keys: &Array) -> Res<Option<(Array, Array)>> {
    const UNSEEN: u32 = u32::MAX;
    spend(vm, keys.size(), 1)?;
    let bounds = |(low, high): (u64, u64), &key: &u64| (low.min(key), high.max(key));
    let (low, high) = keys.items(&vm.heap).iter().fold((u64::MAX, 0), bounds);
    let Some(span) = high.checked_sub(low).filter(|&span| span < (2 * keys.size() as u64).min(UNSEEN.into())) else {
        return Ok(None);
    };
    let (span, codes) = (span as usize + 1, Array::zeroed(vm, Kind::I64.into(), &keys.shape)?);
    let _hold = vm.hold(span * size_of::<u32>() + span.min(keys.size()) * size_of::<i64>())?;
    spend(vm, keys.size(), if span > 1 << 17 { 15 } else { 3 })?;
    let (mut table, mut firsts) = (vec![UNSEEN; span], Vec::with_capacity(span.min(keys.size())));
    codes.fill_with(vm, |heap, codes: &mut [i64]| {
        for (index, (code, key)) in codes.iter_mut().zip(keys.items::<u64>(heap)).enumerate() {
            let known = &mut table[(key - low) as usize];
            if *known == UNSEEN {
                *known = firsts.len() as u32;
                firsts.push(index as i64);
            }
            *code = (*known).into();
        }
    });
    Ok(Some((codes, Array::from_slice(vm, &firsts, &[firsts.len()])?)))
}

/// Items are equal if their bytes are. The hash has a seed that a script cannot know.
fn factorize_bytes(vm: &mut Vm, array: &Array) -> Res<(Array, Array)> {
    const ENTRY_BYTES: usize = 48;
    let (codes, width) = (Array::zeroed(vm, Kind::I64.into(), &array.shape)?, array.dtype.item_bytes());
    let (hasher, mut table, mut firsts) =
        (foldhash::fast::RandomState::default(), HashTable::<(u64, u64)>::new(), Vec::<i64>::new());
    let mut hold = None;
    for (start, count) in pieces(array.size(), 8 * chunk_of(array.dtype)) {
        spend(vm, count, width / 4 + if firsts.len() > 1 << 15 { 50 } else { 8 })?;
        drop(hold.take());
        hold = Some(vm.hold((firsts.len() + count) * ENTRY_BYTES)?);
        codes.fill_with(vm, |heap, codes: &mut [u64]| {
            let all: &[u8] = array.items(heap);
            let item = |index: usize| &all[index * width..][..width];
            for (index, code) in codes.iter_mut().enumerate().skip(start).take(count) {
                // An item of one word is its own key.
                let key = item(index).try_into().map_or_else(|_| hasher.hash_one(item(index)), u64::from_ne_bytes);
                let is_same = |&(known, code): &(u64, u64)| {
                    known == key && (width == 8 || item(firsts[code as usize] as usize) == item(index))
                };
                let entry = table.entry(hasher.hash_one(key), is_same, |known| hasher.hash_one(known.0));
                *code = entry.or_insert((key, firsts.len() as u64)).get().1;
                if *code == firsts.len() as u64 {
                    firsts.push(index as i64);
                }
            }
        });
    }
    Ok((codes, Array::from_slice(vm, &firsts, &[firsts.len()])?))
}

fn factorize_objects(vm: &mut Vm, array: &Array) -> Res<(Array, Array)> {
    let (codes, known, firsts) = (Array::zeroed(vm, Kind::I64.into(), &array.shape)?, dict::new(vm)?, vm.empty_list()?);
    for index in 0..array.size() {
        let scope = vm.scope();
        let item = items::read(vm, array, array.offset + index)?;
        let item = if float::of(&vm.heap, item).is_some_and(f64::is_nan) { f64::NAN.into() } else { item };
        let code = match dict::get(vm, known, item)? {
            Some(Value::Int(code)) => code,
            _ => {
                let code = vm[firsts].len();
                dict::set(vm, known, item, code.into())?;
                vm.push(firsts, index.into())?;
                code as i64
            }
        };
        vm[codes.buffer].cells_mut()[index] = code;
        vm.release(scope);
        vm.charge(1)?;
    }
    Ok((codes, crate::stdlib::numpy::array::ingest::ingest(vm, firsts.into(), Some(Kind::I64.into()))?))
}
