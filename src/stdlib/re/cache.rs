//! What an interpreter keeps between calls: the patterns it has compiled, and a matcher's working memory.

use hashbrown::HashTable;

use super::pattern::Pattern;
use super::subject::Content;
use crate::eval::vm::Local;
use crate::prelude::*;
use crate::runtime::protocol::spread_hash;
use crate::stdlib::re::engine::{self, Matcher};

/// The cache starts afresh when its patterns would outgrow this. They count against the script's memory.
const MAX_BYTES: usize = 2 << 20;

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    source: Value,
    /// As they were given.
    flags: u32,
    pattern: Ref<Pattern>,
}

#[derive(Clone, Default)]
pub struct Cache {
    entries: HashTable<Entry>,
    pattern_bytes: usize,
    /// Taken out while it is in use.
    pub matcher: Matcher,
}

impl Local for Cache {
    fn trace(&self, tracer: &mut Tracer) {
        for entry in &self.entries {
            tracer.value(entry.pattern);
        }
    }

    fn extra_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>() + self.matcher.bytes()
    }

    /// A pattern from a checkpoint becomes the one that its source compiles to.
    fn moved(&mut self, from: Value, to: Value) {
        if let Value::Object(to) = to {
            let entries = self.entries.iter_mut().filter(|entry| Value::from(entry.pattern) == from);
            entries.for_each(|entry| entry.pattern = Ref::assume(to));
        }
    }
}

pub fn purge(vm: &mut Vm) -> Res<()> {
    *vm.local::<Cache>() = Cache::default();
    Ok(())
}

pub fn compile(vm: &mut Vm, source: Value, flags: Value) -> Res<Ref<Pattern>> {
    if let Some(pattern) = vm.heap.downcast(source) {
        if vm.truth(flags)? {
            fail!(ValueError, "cannot process flags argument with a compiled pattern");
        }
        return Ok(pattern);
    }
    let source_hash = match source {
        Value::Str(id) => vm.heap.str_hash(id),
        _ if vm.is_a(source, &crate::builtins::str::STR) || vm.is_a(source, &crate::builtins::bytes::BYTES) => {
            vm.hash(vm.heap.payload(source))?
        }
        _ => {
            vm.hash(source)?;
            fail!(TypeError, "first argument must be string or compiled pattern")
        }
    };
    let flags = flag_bits(vm, flags)?;
    let hash = spread_hash(source_hash ^ i64::from(flags));
    let same_key = |entry: &Entry| entry.hash == hash && entry.flags == flags;
    if let Some(&entry) = vm.local::<Cache>().entries.find(hash, same_key)
        && (entry.source == source || is_same_source(vm, entry, source)?)
    {
        vm.root(entry.pattern);
        return Ok(entry.pattern);
    }

    let content = Content::of(vm, source)?;
    let program =
        engine::compile(vm, content.source(), flags).map_err(|fault| super::pattern_error(vm, fault, source))?;
    let bytes = program.bytes + content.bytes().len();
    let pattern = vm.new_object(Pattern::new(source, program, vm.heap.has_surrogates))?;
    let cache = vm.local::<Cache>();
    if cache.pattern_bytes + bytes > MAX_BYTES {
        cache.entries.clear();
        cache.pattern_bytes = 0;
    }
    cache.pattern_bytes += bytes;
    cache.entries.entry(hash, same_key, |entry| entry.hash).insert(Entry { hash, source, flags, pattern });
    Ok(pattern)
}

/// Compiles a pattern again if strings have come to hold surrogates since, or have ceased to.
#[inline]
pub fn keep_current(vm: &mut Vm, pattern: Ref<Pattern>) -> Res<()> {
    if vm[pattern].knows_surrogates == vm.heap.has_surrogates {
        return Ok(());
    }
    let (source, flags) = (vm[pattern].source, vm[pattern].program.flags);
    let content = Content::of(vm, source)?;
    let program =
        engine::compile(vm, content.source(), flags).map_err(|fault| super::pattern_error(vm, fault, source))?;
    vm[pattern] = Pattern::new(source, program, vm.heap.has_surrogates);
    Ok(())
}

fn is_same_source(vm: &mut Vm, entry: Entry, source: Value) -> Res<bool> {
    let (cached, wanted) = (vm.heap.payload(entry.source), vm.heap.payload(source));
    Ok(vm.type_of(entry.source) == vm.type_of(source) && vm.equal(cached, wanted)?)
}

fn flag_bits(vm: &mut Vm, flags: Value) -> Res<u32> {
    let bits = match vm.heap.payload(flags).small_int() {
        Some(bits) => bits,
        None => {
            // For the error that CPython gives first.
            vm.binary(BinaryOp::And, flags, Value::Int(0))?;
            vm.to_index(flags)?
        }
    };
    match i32::try_from(bits) {
        Ok(bits) if bits as u32 & engine::flags::DEBUG != 0 && bits > 0 => {
            Err(unsupported!("regular-expressions", "re.DEBUG is not supported"))
        }
        Ok(bits) => Ok(bits as u32),
        Err(_) => fail!(OverflowError, "Python int too large to convert to C int"),
    }
}
