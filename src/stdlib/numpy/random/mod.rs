//! `numpy.random`. A seed gives numpy's own sequence.

mod continuous;
mod discrete;
mod draws;
mod integers;
mod laws;
#[path = "generated/layers.rs"]
mod layers;
mod stream;
mod ziggurat;

use self::stream::{Engine, Stream};
use super::array::Array;
use crate::prelude::*;
use crate::state::{Form, Parts, malformed};
use crate::stdlib::random::twister::{Twister, WORDS};

pub static MODULES: &[Module] = &[
    Module::new("numpy.random")
        .gathering("_numpy_missing")
        .schema(include_str!("schema.txt"))
        .source(include_str!("numpy_random.py")),
    Module::new("_numpy_streams").natives(&[FUNCTIONS, draws::FUNCTIONS]).types(&[&STREAM]).forms(&[FORMS]),
    part("_numpy_random_sources", include_str!("_numpy_random_sources.py")),
    part("_numpy_random_laws", include_str!("_numpy_random_laws.py")),
    part("_numpy_random_picking", include_str!("_numpy_random_picking.py")),
    part("_numpy_random_legacy", include_str!("_numpy_random_legacy.py")),
    part("_numpy_random_generator", include_str!("_numpy_random_generator.py")),
];

const fn part(name: &'static str, source: &'static str) -> Module {
    Module::new(name).part_of("numpy.random").source(source)
}

static STREAM: Type = Type::new("_numpy_streams.Stream");

impl Object for Stream {
    fn class(&self) -> &'static Type {
        &STREAM
    }

    fn extra_bytes(&self) -> usize {
        size_of::<Twister>()
    }
}

static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm| vm.new_object(Stream::new(Engine::Sfc([0; 4]))), "_numpy_streams.new_stream()"),
    native!(set_engine, "_numpy_streams.set_engine(stream, name, words, /)"),
    native!(engine_words, "_numpy_streams.engine_words(stream, /)"),
    native!(seed_twister, "_numpy_streams.seed_twister(stream, key, /)"),
    native!(spares, "_numpy_streams.spares(stream, /)"),
    native!(set_spares, "_numpy_streams.set_spares(stream, has_half, half, normal, /)"),
];

fn set_engine(vm: &mut Vm, stream: Ref<Stream>, name: Text, words: Array) -> Res<()> {
    let (words, _hold) = words.to_vec::<u64>(vm)?;
    vm[stream].engine = Engine::from_words(&name, &words).ok_or_else(|| error!(ValueError, "invalid state"))?;
    Ok(())
}

fn engine_words(vm: &mut Vm, stream: Ref<Stream>) -> Res<Array> {
    let words = vm[stream].engine.words();
    Array::from_slice(vm, &words, &[words.len()])
}

/// The key is one word, or an array of them.
fn seed_twister(vm: &mut Vm, stream: Ref<Stream>, key: Array) -> Res<()> {
    let (words, _hold) = key.to_vec::<u32>(vm)?;
    vm.charge_items(words.len() + 2 * WORDS)?;
    vm[stream] = Stream::new(match words[..] {
        [] => fail!(ValueError, "Seed must be non-empty"),
        [word] if key.ndim() == 0 => Engine::twister_from_word(word),
        _ => Engine::Twister(Box::new(Twister::seeded(&words))),
    });
    Ok(())
}

fn spares_of(stream: &Stream) -> [Value; 3] {
    [stream.has_half.into(), Value::Int(stream.half.into()), stream.spare_normal.map_or(Value::None, Value::from)]
}

fn spares(vm: &mut Vm, stream: Ref<Stream>) -> Res {
    vm.new_tuple(&spares_of(&vm[stream]))
}

fn set_spares(vm: &mut Vm, stream: Ref<Stream>, has_half: bool, half: i64, normal: Option<f64>) -> Res<()> {
    let half = u32::try_from(half).map_err(|_| error!(OverflowError, "value too large to convert to uint32_t"))?;
    let stream = &mut vm[stream];
    (stream.has_half, stream.half, stream.spare_normal) = (has_half, half, normal);
    Ok(())
}

static FORMS: &[Form] = &[Form::new(&STREAM, save, load).named("numpy.random.stream")];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let stream: Stream = vm.heap.object(value).cloned().ok_or_else(malformed)?;
    let words = stream.engine.words().into_iter().map(|word| Value::Int(word as i64));
    Ok([vm.new_str(stream.engine.name())?].into_iter().chain(spares_of(&stream)).chain(words).collect())
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let name: StrId = parts.take(&vm.heap)?;
    let has_half = parts.take(&vm.heap)?;
    let half = parts.take::<i64>(&vm.heap)?.try_into().map_err(|_| malformed())?;
    let spare_normal = match parts.take::<Value>(&vm.heap)? {
        Value::None => None,
        Value::Float(normal) => Some(normal.get()),
        _ => return Err(malformed()),
    };
    let count = if vm.heap.str(name) == "MT19937" { WORDS + 1 } else { 4 };
    let words: Vec<u64> = (0..count).map(|_| Ok(parts.take::<i64>(&vm.heap)? as u64)).collect::<Res<_>>()?;
    let engine = Engine::from_words(vm.heap.str(name), &words).ok_or_else(malformed)?;
    Ok(Box::new(Stream { has_half, half, spare_normal, ..Stream::new(engine) }))
}
