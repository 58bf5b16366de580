//! The native base of `random.Random`: the generator, and the methods that scripts call in loops.

pub mod twister;

use malachite_base::num::conversion::traits::PowerOf2Digits;
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::natural::Natural;
use twister::{Twister, WORDS};

use crate::builtins::int::{self, BigInt};
use crate::prelude::*;
use crate::security::Limit;
use crate::state::malformed;
use crate::state::{Form, Parts};

pub static MODULES: &[Module] = &[
    Module::new("_random_extras").part_of("random").for_packages().source(include_str!("_random_extras.py")),
    Module::new("random")
        .with_extras("_random_extras")
        .schema(include_str!("schema.txt"))
        .types(&[&TWISTER])
        .forms(&[FORMS])
        .source(include_str!("random.py")),
    Module::new("_random_samplers").source(include_str!("_random_samplers.py")),
];

impl Object for Twister {
    fn class(&self) -> &'static Type {
        &TWISTER
    }
}

pub static TWISTER: Type = Type::new("_random.Twister").inert().members(&[METHODS]).blank(blank).subclassable();

static METHODS: &[Native] = &[
    native!(random, "Random.random(self)"),
    native!(getrandbits, "Random.getrandbits(self, k, /)"),
    native!(randrange, "Random.randrange(self, start, stop=, step=)"),
    native!(randint, "Random.randint(self, a, b)"),
    native!(choice, "Random.choice(self, seq)"),
    native!(shuffle, "Random.shuffle(self, x)"),
    native!(uniform, "Random.uniform(self, a, b)"),
    native!(below_from_bits, "Random._randbelow(self, n, /)"),
    native!(reseed, "Random._reseed(self, key, /)"),
    native!(export, "Random._export(self)"),
    native!(restore, "Random._restore(self, state, /)"),
];

type Generator = This<Ref<Twister>>;

/// A state that is not all zeros, for `seed` to replace.
fn blank(vm: &mut Vm) -> Res {
    Ok(vm.new_object(Twister { words: [u32::MAX; WORDS], position: WORDS })?.into())
}

/// Whether it is exactly a `Random`, with no attribute but `gauss_next`. Otherwise any method may have been replaced,
/// so they are called by name.
#[inline]
fn is_plain(vm: &Vm, this: Generator) -> bool {
    let (Value::Instance(instance), Value::Class(class)) = (this.value, vm.type_of(this.value)) else { return false };
    // The only class of the library that has just `Twister` and `object` above it is `Random`.
    vm[class].is_library
        && vm[class].mro.len() == 3
        && matches!(vm[instance].values[..], [Value::None | Value::Float(_)])
}

fn random(vm: &mut Vm, this: Ref<Twister>) -> Res<f64> {
    Ok(vm[this].float())
}

fn getrandbits(vm: &mut Vm, this: Ref<Twister>, count: Value) -> Res {
    let count = vm.index(count)?;
    let count = match int::to_big(&vm.heap, count).unwrap_or_default() {
        count if count < 0 => fail!(ValueError, "Cannot convert negative int"),
        count => u64::try_from(&count).map_err(|_| error!(OverflowError, "Python int too large for C uint64_t"))?,
    };
    if count < 64 {
        return Ok(Value::Int(vm[this].bits(count as u32) as i64));
    }
    if count > vm.config.max_int_bits {
        return Err(vm.limit_exceeded(Limit::INT_BITS));
    }
    vm.reserve(count as usize / 4)?;
    vm.charge_items(count as usize / 16)?;
    let twister = &mut vm[this];
    let limbs: Vec<u64> = (0..count).step_by(64).map(|done| twister.bits((count - done).min(64) as u32)).collect();
    BigInt::from(Natural::from_power_of_2_digits_asc(64, limbs.into_iter()).unwrap_or_default()).into_value(vm)
}

/// An index below `limit`, which is positive. Each try is charged, since a restored state may never give one.
#[inline]
fn plain_below(vm: &mut Vm, twister: Ref<Twister>, limit: u64) -> Res<u64> {
    loop {
        let draw = vm[twister].bits(u64::BITS - limit.leading_zeros());
        if draw < limit {
            return Ok(draw);
        }
        vm.charge(1)?;
    }
}

fn below_from_bits(vm: &mut Vm, this: Generator, limit: Value) -> Res {
    if let (Value::Int(limit @ 1..), true) = (limit, is_plain(vm, this)) {
        return Ok(Value::Int(plain_below(vm, this.inner, limit as u64)? as i64));
    }
    let Some(size) = int::to_big(&vm.heap, limit) else { return Err(mismatch("int", limit)) };
    let (count, scope) = (Value::Int(size.significant_bits() as i64), vm.scope());
    loop {
        let draw = vm.call_method(this.value, "getrandbits", &[count])?;
        if vm.compare_bool(CompareOp::Lt, draw, limit)? {
            return Ok(draw);
        }
        vm.release(scope);
    }
}

#[inline]
fn below(vm: &mut Vm, this: Generator, limit: Value) -> Res {
    if is_plain(vm, this) {
        below_from_bits(vm, this, limit)
    } else {
        vm.call_method(this.value, "_randbelow", &[limit])
    }
}

/// One of `start`, `start + step` and so on, before `stop`; `None` if there is none. All three are ints.
fn pick(vm: &mut Vm, this: Generator, start: Value, stop: Value, step: Value) -> Res<Option<Value>> {
    if let (Value::Int(start), Value::Int(stop), Value::Int(1), true) = (start, stop, step, is_plain(vm, this)) {
        let offset = if start < stop { Some(plain_below(vm, this.inner, stop.abs_diff(start))?) } else { None };
        return Ok(offset.map(|offset| start.wrapping_add_unsigned(offset).into()));
    }
    let distance = vm.binary(BinaryOp::Sub, start, stop)?;
    let negated_count = vm.binary(BinaryOp::FloorDiv, distance, step)?;
    if !vm.compare_bool(CompareOp::Lt, negated_count, Value::Int(0))? {
        return Ok(None);
    }
    let count = vm.binary(BinaryOp::Sub, Value::Int(0), negated_count)?;
    let index = below(vm, this, count)?;
    let offset = vm.binary(BinaryOp::Mul, index, step)?;
    vm.binary(BinaryOp::Add, start, offset).map(Some)
}

fn empty_range(vm: &mut Vm, function: &str, arguments: &[Value]) -> Res {
    let arguments = vm.new_tuple(arguments)?;
    fail!(ValueError, "empty range in {function}{}", vm.repr(arguments)?)
}

fn randrange(vm: &mut Vm, this: Generator, start: Value, stop: Option<Value>, step: Value) -> Res {
    let (start, step) = (vm.index(start)?, step.bound().unwrap_or(Value::Int(1)));
    let Some(stop) = stop else {
        if step != Value::Int(1) {
            fail!(TypeError, "Missing a non-None stop argument");
        }
        let picked = pick(vm, this, Value::Int(0), start, step)?;
        return picked.ok_or_else(|| error!(ValueError, "empty range for randrange()"));
    };
    let (stop, step) = (vm.index(stop)?, vm.index(step)?);
    if step == Value::Int(0) {
        fail!(ValueError, "zero step for randrange()");
    }
    match pick(vm, this, start, stop, step)? {
        Some(picked) => Ok(picked),
        None if step == Value::Int(1) => empty_range(vm, "randrange", &[start, stop]),
        None => empty_range(vm, "randrange", &[start, stop, step]),
    }
}

fn randint(vm: &mut Vm, this: Generator, low: Value, high: Value) -> Res {
    let (low, high) = (vm.index(low)?, vm.index(high)?);
    let stop = match high {
        Value::Int(high) if high < i64::MAX => Value::Int(high + 1),
        _ => vm.binary(BinaryOp::Add, high, Value::Int(1))?,
    };
    pick(vm, this, low, stop, Value::Int(1))?.map_or_else(|| empty_range(vm, "randint", &[low, high]), Ok)
}

fn choice(vm: &mut Vm, this: Generator, items: Value) -> Res {
    let length = vm.len(items)?;
    if length == 0 {
        fail!(IndexError, "Cannot choose from an empty sequence");
    }
    let index = below(vm, this, length.into())?;
    vm.get_item(items, index)
}

/// The Fisher-Yates shuffle, from the end.
fn shuffle(vm: &mut Vm, this: Generator, items: Value) -> Res<()> {
    let (length, is_plain, scope) = (vm.len(items)?, is_plain(vm, this), vm.scope());
    for last in (1..length).rev() {
        vm.charge(1)?;
        if let (Value::List(list), true) = (items, is_plain) {
            let other = plain_below(vm, this.inner, last as u64 + 1)?;
            vm[list].swap(last, other as usize);
            continue;
        }
        let (last, other) = (last.into(), below(vm, this, (last + 1).into())?);
        let (moved, displaced) = (vm.get_item(items, other)?, vm.get_item(items, last)?);
        vm.set_item(items, last, moved)?;
        vm.set_item(items, other, displaced)?;
        vm.release(scope);
    }
    Ok(())
}

fn uniform(vm: &mut Vm, this: Generator, low: Value, high: Value) -> Res {
    let width = vm.binary(BinaryOp::Sub, high, low)?;
    let draw =
        if is_plain(vm, this) { vm[this.inner].float().into() } else { vm.call_method(this.value, "random", &[])? };
    let offset = vm.binary(BinaryOp::Mul, width, draw)?;
    vm.binary(BinaryOp::Add, low, offset)
}

/// The key is the absolute value of an int, in 32-bit words.
fn reseed(vm: &mut Vm, this: Ref<Twister>, key: Value) -> Res<()> {
    let key = int::to_big(&vm.heap, key).ok_or_else(|| mismatch("int", key))?;
    let mut words: Vec<u32> = key.unsigned_abs_ref().to_power_of_2_digits_asc(32);
    words.resize(words.len().max(1), 0);
    vm.charge_items(words.len() + 2 * WORDS)?;
    vm[this] = Twister::seeded(&words);
    Ok(())
}

/// The words and then the position, as `getstate` lists them.
fn state_of(Twister { words, position }: &Twister) -> Vec<Value> {
    words.iter().map(|&word| Value::Int(word.into())).chain([(*position).into()]).collect()
}

fn export(vm: &mut Vm, this: Ref<Twister>) -> Res {
    vm.charge_items(WORDS)?;
    vm.new_tuple(&state_of(&vm[this]))
}

fn restore(vm: &mut Vm, this: Ref<Twister>, state: Value) -> Res<()> {
    vm.charge(WORDS)?;
    let Value::Tuple(state) = vm.heap.payload(state) else { fail!(TypeError, "state vector must be a tuple") };
    if vm[state].len() != WORDS + 1 {
        fail!(ValueError, "state vector is the wrong size");
    }
    let item = |index: usize| {
        int::to_big(&vm.heap, vm[state][index]).ok_or_else(|| error!(TypeError, "an integer is required"))
    };
    let mut words = [0; WORDS];
    for (index, word) in words.iter_mut().enumerate() {
        let int = item(index)?;
        *word = match u64::try_from(&int) {
            Ok(wide) => wide as u32,
            Err(_) if int < 0 => fail!(OverflowError, "can't convert negative value to unsigned int"),
            Err(_) => fail!(OverflowError, "Python int too large to convert to C unsigned long"),
        };
    }
    let Ok(position @ 0..=WORDS) = usize::try_from(&item(WORDS)?) else { fail!(ValueError, "invalid state") };
    vm[this] = Twister { words, position };
    Ok(())
}

pub static FORMS: &[Form] = &[Form::new(&TWISTER, save, load).named("random.mersenne_twister")];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    vm.heap.object(value).map(state_of).ok_or_else(malformed)
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let mut words = [0; WORDS];
    for word in &mut words {
        *word = parts.take::<i64>(&vm.heap)?.try_into().map_err(|_| malformed())?;
    }
    let position @ 0..=WORDS = parts.take(&vm.heap)? else { return Err(malformed()) };
    Ok(Box::new(Twister { words, position }))
}
