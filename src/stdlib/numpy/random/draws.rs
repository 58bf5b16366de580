//! The natives that fill arrays with draws. Each takes a stream, and whether to use `RandomState`'s algorithms.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::discrete::binomial;
use super::integers::{Bounded, masked};
use super::laws::{Parameters, Rule, Sampler, law};
use super::stream::{PATIENCE, Stream};
use crate::prelude::*;
use crate::security::Hold;
use crate::stdlib::numpy::array::access::Element;
use crate::stdlib::numpy::array::reader::pieces;
use crate::stdlib::numpy::array::shapes::{Lengths, broadcast_with, shown_as_tuple};
use crate::stdlib::numpy::array::{Array, Shape};
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::dtype::promotion::{Casting, check_cast};

pub static FUNCTIONS: &[Native] = &[
    native!(draw, "_numpy_streams.draw(stream, is_legacy, law, size, parameters=, /)"),
    native!(bounded, "_numpy_streams.bounded(stream, is_legacy, width, size, low, most, /)"),
    native!(raw_bits, "_numpy_streams.raw_bits(stream, size, /)"),
    native!(orders, "_numpy_streams.orders(stream, shape, /)"),
    native!(distinct, "_numpy_streams.distinct(stream, population, count, is_shuffled, /)"),
    native!(multinomial, "_numpy_streams.multinomial(stream, is_legacy, trials, chances, /)"),
];

/// The draws between two charges.
const BATCH: usize = 512;
/// About how many nanoseconds one rejected try takes.
const TRY_COST: usize = 25;

/// Makes one batch of draws that take about `nanoseconds`, and pays for them and their rejections.
#[inline(always)]
fn batch<R>(vm: &mut Vm, stream: Ref<Stream>, nanoseconds: usize, work: impl FnOnce(&mut Stream) -> R) -> Res<R> {
    let stream = &mut vm[stream];
    stream.patience = PATIENCE;
    let result = work(stream);
    let left = stream.patience;
    vm.charge((nanoseconds + (PATIENCE - left) as usize * TRY_COST) / 50)?;
    if left == 0 {
        return Err(unsupported!(
            "numpy",
            "a draw whose parameters or state make it reject nearly every try is not supported"
        ));
    }
    Ok(result)
}

/// Fills a batch of 8-byte items, given the index of the first.
type Filler<'a> = &'a mut dyn FnMut(&mut Stream, usize, &mut [u64]);

fn filled(vm: &mut Vm, stream: Ref<Stream>, kind: Kind, shape: &[usize], cost: usize, fill: Filler<'_>) -> Res<Array> {
    let (result, mut items) = (Array::zeroed(vm, kind.into(), shape)?, [0; BATCH]);
    for (start, count) in pieces(result.size(), BATCH) {
        batch(vm, stream, count * cost, |stream| fill(stream, start, &mut items[..count]))?;
        result.fill_with(vm, |_, out: &mut [u64]| out[start..][..count].copy_from_slice(&items[..count]));
    }
    Ok(result)
}

/// The shape of a result: `size`, which the parameters must fit, or else the one that they broadcast to.
fn shape_for(size: Option<Lengths>, parameters: &[Array]) -> Res<Shape> {
    let shapes: Vec<&[usize]> =
        size.iter().map(|it| &it.0[..]).chain(parameters.iter().map(|it| &it.shape[..])).collect();
    let mut shape = Shape::new();
    for (second, other) in shapes.iter().enumerate() {
        if !broadcast_with(&mut shape, other) {
            let first = shapes.iter().position(|it| !broadcast_with(&mut Shape::from_slice(it), other)).unwrap_or(0);
            fail!(
                ValueError,
                "shape mismatch: objects cannot be broadcast to a single shape.  Mismatch is between arg {first} with shape {} and arg {second} with shape {}.",
                shown_as_tuple(shapes[first]),
                shown_as_tuple(other)
            );
        }
    }
    if size.is_some() && shapes[0] != &shape[..] {
        let (size, shape) = (shown_as_tuple(shapes[0]), shown_as_tuple(&shape));
        fail!(ValueError, "Output size {size} is not compatible with broadcast dimensions of inputs {shape}.");
    }
    Ok(shape)
}

/// A parameter's value for each item of a result, or its only value.
struct Column<T> {
    items: Vec<T>,
    _hold: Hold,
}

impl<T: Element> Column<T> {
    fn new(vm: &mut Vm, array: &Array, shape: &[usize]) -> Res<Self> {
        let spread = array.broadcast(shape).filter(|_| array.size() != 1);
        spread.as_ref().unwrap_or(array).to_vec(vm).map(|(items, _hold)| Self { items, _hold })
    }

    #[inline]
    fn at(&self, index: usize) -> T {
        self.items[index.min(self.items.len() - 1)]
    }
}

#[inline]
fn check((name, rule): (&str, Rule), x: f64, is_in_array: bool) -> Res<()> {
    if rule.allows(x) { Ok(()) } else { Err(error!(ValueError, "{}", rule.complaint(name, x, is_in_array))) }
}

fn draw(vm: &mut Vm, stream: Ref<Stream>, is_legacy: bool, name: StrId, size: Option<Lengths>, given: Value) -> Res {
    let given: SmallVec<[Value; 3]> = SmallVec::from_slice(vm.heap.sequence(given).unwrap_or_default());
    let Some(law) = law(vm.heap.str(name)).filter(|law| law.rules.len() == given.len()) else {
        fail!(ValueError, "there is no such distribution");
    };
    let plain = |value: &Value| match *value {
        Value::Float(number) => Some(number.get()),
        Value::Int(int) => Some(int as f64),
        _ => None,
    };
    let mut arrays = Vec::new();
    if !given.iter().all(|value| plain(value).is_some()) {
        for &value in &given {
            let array = Array::from_arg(vm, value)?;
            if value.is_none() {
                fail!(TypeError, "must be real number, not NoneType");
            }
            if vm.heap.object::<Array>(value).is_some() || array.dtype.kind == Kind::Complex {
                check_cast(array.dtype, Kind::F64.into(), Casting::Safe)?;
            }
            arrays.push(array.numbers::<f64>(vm)?);
        }
    }
    let is_varied = arrays.iter().any(|array| array.ndim() > 0);
    let mut parameters = Parameters::default();
    for (index, &rule) in law.rules.iter().enumerate() {
        vm.charge_items(arrays.get(index).map_or(0, Array::size))?;
        let only = plain(&given[index]);
        for &x in arrays.get(index).map_or(only.as_slice(), |array| array.items(&vm.heap)) {
            check(rule, x, is_varied)?;
            parameters[index] = x;
        }
    }
    vm[stream].is_legacy = is_legacy;
    if size.is_none() && !is_varied {
        return batch(vm, stream, law.cost, |stream| match law.sampler {
            Sampler::Real(sample) => sample(stream, &parameters).into(),
            Sampler::Count(sample) => Value::Int(sample(stream, &parameters)),
        });
    }
    let arrays = if is_varied { &arrays[..] } else { &[] };
    let shape = shape_for(size, arrays)?;
    let columns = arrays.iter().map(|array| Column::<f64>::new(vm, array, &shape)).collect::<Res<Vec<_>>>()?;
    let kind = if matches!(law.sampler, Sampler::Real(_)) { Kind::F64 } else { Kind::I64 };
    let fill = &mut |stream: &mut Stream, start: usize, out: &mut [u64]| {
        if let (Sampler::Real(sample), true) = (law.sampler, columns.is_empty()) {
            return out.iter_mut().for_each(|out| *out = sample(stream, &parameters).to_bits());
        }
        for (index, out) in (start..).zip(out) {
            columns.iter().zip(&mut parameters).for_each(|(column, parameter)| *parameter = column.at(index));
            *out = match law.sampler {
                Sampler::Real(sample) => sample(stream, &parameters).to_bits(),
                Sampler::Count(sample) => sample(stream, &parameters) as u64,
            };
        }
    };
    filled(vm, stream, kind, &shape, law.cost * (1 + usize::from(is_legacy)) + 2 * columns.len(), fill)?.into_value(vm)
}

/// Integers from `low` to `low + most`, modulo `2 ** 64`, as `int64`.
fn bounded(
    vm: &mut Vm,
    stream: Ref<Stream>,
    is_legacy: bool,
    width: i64,
    size: Option<Lengths>,
    low: Value,
    most: Value,
) -> Res {
    let (1 | 8 | 16 | 32 | 64) = width else { fail!(ValueError, "there is no such width") };
    let mut source = Bounded::new(width as u32);
    vm[stream].is_legacy = is_legacy;
    if let (None, Value::Int(low), Value::Int(most)) = (&size, low, most) {
        return batch(vm, stream, 0, |stream| Value::Int(low.wrapping_add_unsigned(source.draw(stream, most as u64))));
    }
    let arrays = [Array::from_arg(vm, low)?, Array::from_arg(vm, most)?];
    let shape = shape_for(size, &arrays)?;
    let (low, most) = (Column::<u64>::new(vm, &arrays[0], &shape)?, Column::<u64>::new(vm, &arrays[1], &shape)?);
    let fill = &mut |stream: &mut Stream, start: usize, out: &mut [u64]| {
        if let (&[low], &[most]) = (&low.items[..], &most.items[..]) {
            return source.fill(stream, low, most, out);
        }
        (start..).zip(out).for_each(|(at, out)| *out = low.at(at).wrapping_add(source.draw(stream, most.at(at))));
    };
    filled(vm, stream, Kind::I64, &shape, 4, fill)?.into_value(vm)
}

fn raw_bits(vm: &mut Vm, stream: Ref<Stream>, Lengths(shape): Lengths) -> Res<Array> {
    filled(vm, stream, Kind::U64, &shape, 4, &mut |stream, _, out| out.fill_with(|| stream.raw()))
}

/// Fisher and Yates's shuffle of the items from `first` on, starting at the end.
fn shuffle(
    vm: &mut Vm,
    stream: Ref<Stream>,
    items: &mut [i64],
    first: usize,
    pick: fn(&mut Stream, u64) -> u64,
) -> Res<()> {
    let (mut others, cost) = ([0; BATCH], if items.len() > 1 << 16 { 20 } else { 6 });
    for (done, count) in pieces(items.len().saturating_sub(first), BATCH) {
        let places = (0..items.len() - done).rev().take(count);
        // The picks come first, so that the exchanges can wait for memory together.
        batch(vm, stream, 50 + count * cost, |stream| {
            places.clone().zip(&mut others).for_each(|(place, other)| *other = pick(stream, place as u64));
        })?;
        places.zip(others).for_each(|(place, other)| items.swap(place, other as usize));
    }
    Ok(())
}

/// An array whose rows are each a shuffled range.
fn orders(vm: &mut Vm, stream: Ref<Stream>, Lengths(shape): Lengths) -> Res<Array> {
    let result = Array::zeroed(vm, Kind::I64.into(), &shape)?;
    let length = shape.last().copied().unwrap_or(1).min(result.size());
    let _hold = vm.hold(length * size_of::<i64>())?;
    let mut row = Vec::new();
    for start in (0..result.size()).step_by(length.max(1)) {
        vm.charge(1)?;
        row.clear();
        row.extend(0..length as i64);
        shuffle(vm, stream, &mut row, 1, masked)?;
        result.fill_with(vm, |_, out: &mut [i64]| out[start..][..length].copy_from_slice(&row));
    }
    Ok(result)
}

/// `count` different integers below `population`. Many are the end of a shuffled range; few come by Floyd's method.
fn distinct(vm: &mut Vm, stream: Ref<Stream>, population: i64, count: i64, is_shuffled: bool) -> Res<Array> {
    if !(0..=population).contains(&count) {
        fail!(ValueError, "negative dimensions are not allowed");
    }
    let (population, count) = (population as usize, count as usize);
    let pick: fn(&mut Stream, u64) -> u64 = |stream, most| Bounded::new(64).draw(stream, most);
    vm[stream].is_legacy = false;
    if population > 10_000 && count > population / if is_shuffled { 50 } else { 20 } {
        let _hold = vm.hold(population.saturating_mul(size_of::<i64>()))?;
        vm.charge_items(population)?;
        let mut all: Vec<i64> = (0..population as i64).collect();
        shuffle(vm, stream, &mut all, (population - count).max(1), pick)?;
        return Array::from_slice(vm, &all[population - count..], &[count]);
    }
    let _hold = vm.hold(count.saturating_mul(4 * size_of::<i64>()))?;
    let (mut taken, mut picked) = (HashSet::with_capacity(count), Vec::with_capacity(count));
    for most in population - count..population {
        let drawn = batch(vm, stream, 50, |stream| pick(stream, most as u64))?;
        let fresh = if taken.contains(&drawn) { most as u64 } else { drawn };
        taken.insert(fresh);
        picked.push(fresh as i64);
    }
    if is_shuffled {
        shuffle(vm, stream, &mut picked, 1, pick)?;
    }
    Array::from_slice(vm, &picked, &[count])
}

/// `chances` has a row for each item of `trials`, or one for all. Each count is a binomial draw from what is left.
fn multinomial(vm: &mut Vm, stream: Ref<Stream>, is_legacy: bool, trials: Array, chances: Array) -> Res<Array> {
    let outcomes = chances.shape.last().copied().unwrap_or(1);
    let shape: Shape = trials.shape.iter().copied().chain([outcomes]).collect();
    let ((trials, _trials_hold), (chances, _chances_hold)) = (trials.to_vec::<i64>(vm)?, chances.to_vec::<f64>(vm)?);
    if chances.is_empty() {
        return Array::zeroed(vm, Kind::I64.into(), &shape);
    }
    let (mut trials_left, mut chance_left) = (0, 1.0);
    vm[stream].is_legacy = is_legacy;
    filled(vm, stream, Kind::I64, &shape, 50, &mut |stream, start, out| {
        for (index, out) in (start..).zip(out) {
            let (outcome, chance) = (index % outcomes, chances[index % chances.len()]);
            if outcome == 0 {
                (trials_left, chance_left) = (trials[index / outcomes], 1.0);
            }
            let is_settled = outcome + 1 == outcomes || trials_left <= 0;
            let count =
                if is_settled { trials_left } else { binomial(stream, trials_left as f64, chance / chance_left) };
            (*out, trials_left, chance_left) = (count as u64, trials_left.saturating_sub(count), chance_left - chance);
        }
    })
}
