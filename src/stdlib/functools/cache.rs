//! The function that `lru_cache` and `cache` return.

use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::state::{Form, form};

#[derive(Clone, Copy)]
pub struct CachedFunction {
    function: Value,
    /// If there is a capacity, the least recently used entry is first.
    results: DictId,
    capacity: Option<usize>,
    is_typed: bool,
    hits: usize,
    misses: usize,
}

impl Object for CachedFunction {
    fn class(&self) -> &'static Type {
        &CACHED_FUNCTION
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.function, self.results.into()]);
    }
}

pub static CACHED_FUNCTION: Type = Type::new("functools._lru_cache_wrapper")
    .inert()
    .constructor(native!(new, "_lru_cache_wrapper(user_function, maxsize, typed, /)"))
    .with_attributes()
    .members(&[&[
        native!(raw call, "_lru_cache_wrapper.__call__(self, ...)"),
        native!(super::bind_as_method, "_lru_cache_wrapper.__get__(self, instance, owner=, /)"),
        native!(info, "_lru_cache_wrapper.cache_info(self)"),
        native!(clear, "_lru_cache_wrapper.cache_clear(self)"),
        native!(|vm: &mut Vm, this: Value| vm.get_attr(this, "__qualname__"), "_lru_cache_wrapper.__reduce__(self)"),
        native!(|_: &mut Vm, this: Value| Ok(this), "_lru_cache_wrapper.__copy__(self)"),
        native!(|_: &mut Vm, this: Value| Ok(this), "_lru_cache_wrapper.__deepcopy__(self, memo, /)"),
    ]]);

fn new(vm: &mut Vm, function: Value, capacity: Option<i64>, is_typed: bool) -> Res<Ref<CachedFunction>> {
    if !vm.is_callable(function) {
        fail!(TypeError, "the first argument must be callable");
    }
    let (results, capacity) = (dict::new(vm)?, capacity.map(|capacity| usize::try_from(capacity).unwrap_or(0)));
    vm.new_object(CachedFunction { function, results, capacity, is_typed, hits: 0, misses: 0 })
}

/// Checkpoints hold these keys: see `functools._lru_cache_wrapper` in the schema.
fn key_of(vm: &mut Vm, is_typed: bool, args: Args<'_>) -> Res {
    if args.keywords.is_empty() && !is_typed {
        return match *args.positional {
            [only @ (Value::Int(_) | Value::BigInt(_) | Value::Str(_))] => Ok(only),
            _ => vm.new_tuple(args.positional),
        };
    }
    let mut parts = Tuple::with_capacity(
        1 + args.positional.len() * (1 + usize::from(is_typed)) + args.keywords.len() * (2 + usize::from(is_typed)),
    );
    parts.extend_from_slice(args.positional);
    // A divider that no script has reason to pass keeps `f("a", 1)` apart from `f(a=1)`.
    parts.push((&super::partial::PLACEHOLDER).into());
    parts.extend(args.keywords.iter().flat_map(|&(name, value)| [vm.key_of_keyword(name), value]));
    if is_typed {
        let values = args.positional.iter().chain(args.keywords.iter().map(|(_, value)| value));
        parts.extend(values.map(|&value| vm.type_of(value)));
    }
    vm.charge_items(parts.len())?;
    Ok(vm.alloc(parts)?.into())
}

fn call(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let this = Ref::<CachedFunction>::from_arg(vm, this)?;
    let CachedFunction { function, results, capacity, is_typed, .. } = vm[this];
    if capacity == Some(0) {
        vm[this].misses += 1;
        if vm.can_hand_over() {
            return Err(super::call_in_thread(vm, function, args, None)?);
        }
        return vm.call_with(function, args);
    }
    let key = key_of(vm, is_typed, args)?;
    let entry = dict::Entry { key, hash: vm.hash(key)? };
    if let Some(position) = dict::find(vm, results, entry)? {
        let result = *vm[results].value_mut(position);
        vm[this].hits += 1;
        if capacity.is_some() {
            vm.root(result);
            dict::move_from(vm, results, position, true)?;
        }
        return Ok(result);
    }
    vm[this].misses += 1;
    if vm.can_hand_over() {
        return Err(super::call_in_thread(vm, function, args, Some((this.into(), key)))?);
    }
    let result = vm.call_with(function, args)?;
    keep_hashed(vm, this, entry, result)
}

/// For the library, once a thread's call has returned.
pub fn keep(vm: &mut Vm, this: Ref<CachedFunction>, key: Value, result: Value) -> Res {
    let entry = dict::Entry { key, hash: vm.hash(key)? };
    keep_hashed(vm, this, entry, result)
}

#[inline]
fn keep_hashed(vm: &mut Vm, this: Ref<CachedFunction>, entry: dict::Entry, result: Value) -> Res {
    let CachedFunction { results, capacity, .. } = vm[this];
    dict::set_hashed(vm, results, entry, result)?;
    if capacity.is_some_and(|capacity| vm[results].len() > capacity) {
        dict::pop_first(vm, results)?;
    }
    Ok(result)
}

fn info(vm: &mut Vm, this: Ref<CachedFunction>) -> Res {
    let CachedFunction { results, capacity, hits, misses, .. } = vm[this];
    let figures = [hits.into(), misses.into(), capacity.map_or(Value::None, Value::from), vm[results].len().into()];
    vm.call_library("functools", "_cache_info", &figures)
}

fn clear(vm: &mut Vm, this: Ref<CachedFunction>) -> Res<()> {
    (vm[this].hits, vm[this].misses) = (0, 0);
    vm.call_method(vm[this].results.into(), "clear", &[]).map(drop)
}

/// A checkpoint keeps the results, so that a cached tool call is not made again.
pub static FORMS: &[Form] =
    &[form!(CACHED_FUNCTION, CachedFunction [] { function, results, capacity, is_typed, hits, misses })];
