//! Sorting and searching along the last axis.
//!
//! Numbers and times are turned into unsigned keys that have their order, so one sort serves all of them. NaN and NaT
//! come last. Strings are compared as they are. `_numpy_ordering.py` ranks any other items first.

use crate::prelude::*;
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, pieces};
use crate::stdlib::numpy::array::shapes::Order;
use crate::stdlib::numpy::array::{Array, items};
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::spend;
use crate::stdlib::numpy::time::NAT;

pub static HELPERS: &[Native] = &[
    native!(sorted_lanes, "_numpy.sorted_lanes(a, kth=, /)"),
    native!(sorting_indices, "_numpy.sorting_indices(a, /)"),
    native!(search_sorted, "_numpy.search_sorted(a, values, is_right, /)"),
];

const SIGN: u64 = 1 << 63;
/// The most items that are sorted without a look at the clock: about 50 ms.
const LONGEST_SORT: usize = 1 << 20;

/// The kind of 64 bits that holds the items of this one, and has keys.
pub fn keyed_kind(kind: Kind) -> Res<Kind> {
    Ok(match kind {
        Kind::F32 | Kind::F64 => Kind::F64,
        Kind::U64 | Kind::Datetime | Kind::Timedelta => kind,
        _ if kind.is_integer() || kind == Kind::Bool => Kind::I64,
        _ => fail!(TypeError, "items of dtype {} have no keys", kind.name()),
    })
}

/// With `joins_zeros`, both zeros have one key.
fn to_keys(kind: Kind, words: &mut [u64], joins_zeros: bool) {
    let zero = if joins_zeros { 0.0 } else { -0.0 };
    match kind {
        Kind::F64 => words.iter_mut().for_each(|word| {
            let number = f64::from_bits(*word) + zero;
            let bits = if number.is_nan() { f64::NAN } else { number }.to_bits();
            *word = bits ^ ((bits as i64 >> 63) as u64 | SIGN);
        }),
        Kind::U64 => {}
        _ => words.iter_mut().for_each(|word| *word = (*word ^ SIGN).wrapping_sub(kind.is_time().into())),
    }
}

fn from_keys(kind: Kind, words: &mut [u64]) {
    match kind {
        Kind::F64 => words.iter_mut().for_each(|word| *word ^= (!*word as i64 >> 63) as u64 | SIGN),
        Kind::U64 => {}
        _ => words.iter_mut().for_each(|word| *word = word.wrapping_add(kind.is_time().into()) ^ SIGN),
    }
}

/// A copy in C's order whose items are 64 bits wide, and are then overwritten with their keys.
pub fn keys_of(vm: &mut Vm, array: &Array, joins_zeros: bool) -> Res<Array> {
    let kind = keyed_kind(array.dtype.kind)?;
    let keys = array.converted(vm, if kind.is_time() { array.dtype } else { kind.into() }, Order::C)?;
    spend(vm, keys.size(), 1)?;
    keys.fill_with(vm, |_, words| to_keys(kind, words, joins_zeros));
    Ok(keys)
}

fn sorting_cost(length: usize) -> usize {
    2 + length.max(1).ilog2() as usize
}

/// A long run is halved around its median first, so that no step takes long. `weight` is the time of one comparison.
fn sort_by<T>(
    vm: &mut Vm,
    items: &mut [T],
    weight: usize,
    order: impl Fn(&T, &T) -> std::cmp::Ordering + Copy,
) -> Res<()> {
    if items.len() <= (LONGEST_SORT / weight).max(2) {
        spend(vm, items.len(), sorting_cost(items.len()) * weight)?;
        items.sort_unstable_by(order);
        return Ok(());
    }
    spend(vm, items.len(), 3 * weight)?;
    let (low, _, high) = items.select_nth_unstable_by(items.len() / 2, order);
    sort_by(vm, low, weight, order).and_then(|()| sort_by(vm, high, weight, order))
}

fn sort<T: Ord>(vm: &mut Vm, keys: &mut [T]) -> Res<()> {
    sort_by(vm, keys, size_of::<T>() / 8, T::cmp)
}

fn lane_length(array: &Array) -> usize {
    array.shape.last().copied().unwrap_or(1).max(1)
}

/// Starting on a lane takes longer than sorting a short one, which is too cheap to be charged on its own.
fn pay_for_lanes(vm: &mut Vm, array: &Array) -> Res<()> {
    spend(vm, array.size() / lane_length(array), 40)
}

/// With `kth`, a sorted array of indices, a long lane is only put in order around those.
fn sorted_lanes(vm: &mut Vm, array: Array, kth: Option<Array>) -> Res<Array> {
    /// numpy sorts a lane up to this length whole, and so do we, which makes small results print alike.
    const SHORT: usize = 256;
    pay_for_lanes(vm, &array)?;
    let (keys, length) = (keys_of(vm, &array, false)?, lane_length(&array));
    let kth = kth.filter(|kth| length > SHORT && kth.size() <= 8).map(|kth| kth.to_vec::<u64>(vm)).transpose()?;
    let mut buffer = std::mem::take(&mut vm[keys.buffer]);
    let words = &mut buffer.cells_mut::<u64>()[..keys.size()];
    for lane in words.chunks_exact_mut(length) {
        let Some((kth, _)) = &kth else {
            sort(vm, lane)?;
            continue;
        };
        let mut done = 0;
        for &index in kth.iter().filter(|&&index| index < length as u64) {
            if let Some(rank) = (index as usize).checked_sub(done) {
                spend(vm, length - done, 6)?;
                lane[done..].select_nth_unstable(rank);
                done += rank + 1;
            }
        }
    }
    from_keys(keys.dtype.kind, words);
    vm[keys.buffer] = buffer;
    keys.into_dtype(vm, array.dtype)
}

/// Equal items keep their order.
fn sorting_indices(vm: &mut Vm, array: Array) -> Res<Array> {
    pay_for_lanes(vm, &array)?;
    if array.dtype.kind.is_text() {
        return sorting_indices_of_texts(vm, array);
    }
    let (keys, length) = (keys_of(vm, &array, true)?, lane_length(&array));
    let _hold = vm.hold(length.min(array.size()) * size_of::<u128>())?;
    let (mut buffer, mut pairs) = (std::mem::take(&mut vm[keys.buffer]), Vec::new());
    let index_bits = length.next_power_of_two().ilog2();
    for lane in buffer.cells_mut::<u64>()[..keys.size()].chunks_exact_mut(length) {
        spend(vm, length, 3)?;
        let (least, most) = lane.iter().fold((u64::MAX, 0), |(least, most), &key| (key.min(least), key.max(most)));
        // Where the keys lie close together, one word has room for a key and its index.
        if (most - least).leading_zeros() >= index_bits {
            lane.iter_mut().zip(0..).for_each(|(key, index)| *key = (*key - least) << index_bits | index);
            sort(vm, lane)?;
            lane.iter_mut().for_each(|key| *key &= (1 << index_bits) - 1);
            continue;
        }
        pairs.clear();
        pairs.extend(lane.iter().zip(0..).map(|(&key, index)| u128::from(key) << 64 | index));
        sort(vm, &mut pairs)?;
        lane.iter_mut().zip(&pairs).for_each(|(index, &pair)| *index = pair as u64);
    }
    vm[keys.buffer] = buffer;
    Ok(Array { dtype: Kind::I64.into(), ..keys })
}

fn sorting_indices_of_texts(vm: &mut Vm, array: Array) -> Res<Array> {
    let (texts, length, dtype) = (array.clone().contiguous(vm)?, lane_length(&array), array.dtype);
    let indices = Array::zeroed(vm, Kind::I64.into(), &array.shape)?;
    let (content, mut buffer) = (vm[texts.buffer].clone(), std::mem::take(&mut vm[indices.buffer]));
    for (lane, start) in
        buffer.cells_mut::<u64>()[..indices.size()].chunks_exact_mut(length).zip((texts.offset..).step_by(length))
    {
        let text = |index: u64| content.bytes(dtype, start + index as usize, 1);
        lane.iter_mut().zip(0..).for_each(|(place, index)| *place = index);
        sort_by(vm, lane, 12 + dtype.chars as usize / 2, |&left, &right| {
            items::order_of_texts(dtype, text(left), text(right)).then(left.cmp(&right))
        })?;
    }
    vm[indices.buffer] = buffer;
    Ok(indices)
}

/// `array` has one axis, and `values` has its dtype.
fn search_sorted(vm: &mut Vm, array: Array, values: Array, is_right: bool) -> Res<Array> {
    if array.ndim() != 1 || array.dtype != values.dtype {
        fail!(ValueError, "object too deep for desired array");
    }
    let (dtype, length) = (array.dtype, array.size());
    let position = |index: usize| array.offset.wrapping_add_signed(index as isize * array.strides[0]);
    let first_that = |is_before: &dyn Fn(usize) -> std::cmp::Ordering| {
        let (mut low, mut high) = (0, length);
        while low < high {
            let middle = low + (high - low) / 2;
            let order = is_before(position(middle));
            (low, high) = if order.is_lt() || is_right && order.is_eq() { (middle + 1, high) } else { (low, middle) };
        }
        low as u64
    };
    if dtype.kind.is_text() {
        let (found, mut cursor) = (Array::zeroed(vm, Kind::I64.into(), &values.shape)?, values.cursor());
        for index in 0..values.size() {
            spend(vm, sorting_cost(length), 25 + dtype.chars as usize)?;
            let wanted = vm[values.buffer].bytes(dtype, cursor.step(), 1);
            let place = first_that(&|at| items::order_of_texts(dtype, vm[array.buffer].bytes(dtype, at, 1), wanted));
            vm[found.buffer].cells_mut()[index] = place;
        }
        return Ok(found);
    }
    let (kind, keys) = (keyed_kind(dtype.kind)?, keys_of(vm, &values, true)?);
    // For many values it pays to make the keys of the whole array.
    let table = (keys.size() > length / 32).then(|| keys_of(vm, &array, true)).transpose()?;
    for (start, count) in pieces(keys.size(), CHUNK) {
        spend(vm, count, sorting_cost(length) * if table.is_some() { 5 } else { 20 })?;
        keys.fill_with(vm, |heap, keys: &mut [u64]| {
            for key in &mut keys[start..][..count] {
                let wanted = *key;
                *key = match &table {
                    Some(table) if is_right => {
                        table.items::<u64>(heap).partition_point(|&known| known <= wanted) as u64
                    }
                    Some(table) => table.items::<u64>(heap).partition_point(|&known| known < wanted) as u64,
                    None => first_that(&|at| {
                        let mut known = [crate::stdlib::numpy::scalar::Scalar::at(&heap[array.buffer], dtype, at)
                            .cast_quietly(kind)
                            .0
                            .bits[0]];
                        to_keys(kind, &mut known, true);
                        known[0].cmp(&wanted)
                    }),
                };
            }
        });
    }
    Ok(Array { dtype: Kind::I64.into(), ..keys })
}

/// The first place of the best item of a piece, and a key by which the best of several pieces is the greatest.
fn best_of(kind: Kind, words: &[u64], is_least: bool) -> (usize, u64) {
    use crate::stdlib::numpy::ufunc::loops::floats::extreme;
    let first = |wanted: u64| words.iter().position(|&word| word == wanted).unwrap_or(0);
    let flip = if is_least { u64::MAX } else { 0 };
    if kind == Kind::F64 {
        let mut best = [words[0]];
        (if is_least { extreme::<true> } else { extreme::<false> })(
            bytemuck::bytes_of_mut(&mut best),
            bytemuck::cast_slice(words),
        );
        let number = f64::from_bits(best[0]);
        to_keys(kind, &mut best, true);
        return (usize::MAX, if number.is_nan() { u64::MAX } else { best[0] ^ flip });
    }
    if kind.is_time() && words.contains(&(NAT as u64)) {
        return (first(NAT as u64), u64::MAX);
    }
    let flip = flip ^ if kind == Kind::U64 { 0 } else { SIGN };
    let best = words.iter().map(|word| word ^ flip).max().unwrap_or(0);
    (first(best ^ flip), best)
}

/// `argmax` or `argmin` along the last axis, which is not empty. A NaN wins.
pub fn extreme_indices(vm: &mut Vm, array: Array, is_least: bool) -> Res<Array> {
    let (kind, length) = (keyed_kind(array.dtype.kind)?, lane_length(&array));
    let found = Array::zeroed(vm, Kind::I64.into(), &array.shape[..array.ndim().saturating_sub(1)])?;
    let mut reader = Reader::new(&array, kind, length.min(CHUNK));
    for lane in 0..array.size() / length {
        let mut best: Option<(usize, u64)> = None;
        for (start, count) in pieces(length, CHUNK) {
            spend(vm, count + 50, 1 + reader.cost(count))?;
            let words: &[u64] = bytemuck::cast_slice(reader.next(&vm.heap, count));
            let (mut place, key) = best_of(kind, words, is_least);
            if best.is_some_and(|(_, known)| key <= known) {
                continue;
            }
            if kind == Kind::F64 {
                let mut wanted = [if is_least { !key } else { key }];
                from_keys(kind, &mut wanted);
                let is_best = |number: f64| number.is_nan() || number == f64::from_bits(wanted[0]);
                place = words.iter().position(|&word| is_best(f64::from_bits(word))).unwrap_or(0);
            }
            best = Some((start + place, key));
        }
        vm[found.buffer].cells_mut()[lane] = best.map_or(0, |(place, _)| place as u64);
    }
    Ok(found)
}
