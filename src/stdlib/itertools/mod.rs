//! `itertools`.

mod combinatorics;
mod endless;
mod grouping;
mod joining;
mod mapping;
mod selecting;
mod tee;

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("itertools").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).types(TYPES).forms(FORMS)];

pub static FUNCTIONS: &[Native] = &[native!(tee::tee, "itertools.tee(iterable, n=, /)")];

pub static FORMS: &[&[crate::state::Form]] = &[
    combinatorics::FORMS,
    endless::FORMS,
    grouping::FORMS,
    joining::FORMS,
    mapping::FORMS,
    selecting::FORMS,
    tee::FORMS,
];

pub static TYPES: &[&Type] = &[
    &combinatorics::COMBINATIONS,
    &combinatorics::COMBINATIONS_WITH_REPLACEMENT,
    &combinatorics::PERMUTATIONS,
    &combinatorics::PRODUCT,
    &endless::COUNT,
    &endless::CYCLE,
    &endless::REPEAT,
    &grouping::BATCHED,
    &grouping::GROUP_BY,
    &grouping::PAIRWISE,
    &joining::CHAIN,
    &joining::ZIP_LONGEST,
    &mapping::ACCUMULATE,
    &mapping::STAR_MAP,
    &selecting::COMPRESS,
    &selecting::DROP_WHILE,
    &selecting::FILTER_FALSE,
    &selecting::SLICE,
    &selecting::TAKE_WHILE,
];

/// The class of an iterator that `$new` makes and `$next` steps, where `$next` takes a `Ref` to its state.
macro_rules! class {
    ($name:literal, $new:expr, $next:expr) => {
        class!($name, $next).constructor($new).subclassable()
    };
    ($name:literal, $next:expr) => {
        Type::new(concat!("itertools.", $name)).inert().iterator(|vm, this| {
            let this = Ref::from_arg(vm, this)?;
            $next(vm, this)
        })
    };
}

/// Makes a struct the state of an iterator of `$class`, whose values are in these fields.
macro_rules! state {
    ($state:ty, $class:ident, $($field:ident),*) => {
        impl Object for $state {
            fn class(&self) -> &'static Type {
                &$class
            }

            fn trace(&self, tracer: &mut Tracer) {
                $(tracer.value(self.$field);)*
            }
        }
    };
}

use {class, state};

/// The next item of a source that is unbound once it has been let go. Script code may let it go meanwhile.
#[inline]
fn pull(vm: &mut Vm, source: Value) -> Res<Option<Value>> {
    if !source.is_bound() {
        return Ok(None);
    }
    vm.root(source);
    vm.next(source)
}

/// `left + right`, with small ints in line.
#[inline]
fn add(vm: &mut Vm, left: Value, right: Value) -> Res {
    quick_sum(left, right).map_or_else(|| vm.binary(BinaryOp::Add, left, right), Ok)
}

#[inline]
fn quick_sum(left: Value, right: Value) -> Option<Value> {
    let (Value::Int(left), Value::Int(right)) = (left, right) else { return None };
    left.checked_add(right).map(Value::Int)
}
