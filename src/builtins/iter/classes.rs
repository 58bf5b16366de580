//! The classes of the iterators, and the members that they share.

use super::Iter;
use super::adapters::{ENUMERATE, FILTER, MAP, REVERSED, ZIP};
use crate::builtins::dict::Part;
use crate::builtins::sequence::item_is_less;
use crate::prelude::*;

macro_rules! iterator_class {
    ($name:literal $(, $member:expr)*) => {
        Type::new($name).inert().iterator($crate::builtins::iter::classes::step).passing_on_end_value().members(&[&[
            native!($crate::builtins::iter::copying::reduce, concat!($name, ".__reduce__(self)")),
            native!($crate::builtins::iter::copying::set_state, concat!($name, ".__setstate__(self, state, /)")),
            $($member,)*
        ]])
    };
}

/// The class of an iterator that can tell how many items it has left.
macro_rules! sized_class {
    ($name:literal) => {
        iterator_class!(
            $name,
            native!($crate::builtins::iter::classes::length_hint, concat!($name, ".__length_hint__(self)"))
        )
    };
}

pub(super) use {iterator_class, sized_class};

static LIST_ITERATOR: Type = sized_class!("list_iterator");
static LIST_REVERSE_ITERATOR: Type = sized_class!("list_reverseiterator");
static TUPLE_ITERATOR: Type = sized_class!("tuple_iterator");
static STR_ITERATOR: Type = sized_class!("str_iterator");
static STR_ASCII_ITERATOR: Type = sized_class!("str_ascii_iterator");
static RANGE_ITERATOR: Type = sized_class!("range_iterator");
static LONG_RANGE_ITERATOR: Type = sized_class!("longrange_iterator");
static KEY_ITERATOR: Type = sized_class!("dict_keyiterator");
static VALUE_ITERATOR: Type = sized_class!("dict_valueiterator");
static ITEM_ITERATOR: Type = sized_class!("dict_itemiterator");
static REVERSE_KEY_ITERATOR: Type = sized_class!("dict_reversekeyiterator");
static REVERSE_VALUE_ITERATOR: Type = sized_class!("dict_reversevalueiterator");
static REVERSE_ITEM_ITERATOR: Type = sized_class!("dict_reverseitemiterator");
static SET_ITERATOR: Type = sized_class!("set_iterator");
static ITERATOR: Type = sized_class!("iterator");
static CALLABLE_ITERATOR: Type = iterator_class!("callable_iterator");

/// Those that are not among the builtins.
pub static CLASSES: &[&Type] = &[
    &LIST_ITERATOR,
    &LIST_REVERSE_ITERATOR,
    &TUPLE_ITERATOR,
    &STR_ITERATOR,
    &STR_ASCII_ITERATOR,
    &RANGE_ITERATOR,
    &LONG_RANGE_ITERATOR,
    &KEY_ITERATOR,
    &VALUE_ITERATOR,
    &ITEM_ITERATOR,
    &REVERSE_KEY_ITERATOR,
    &REVERSE_VALUE_ITERATOR,
    &REVERSE_ITEM_ITERATOR,
    &SET_ITERATOR,
    &ITERATOR,
    &CALLABLE_ITERATOR,
];

impl Iter {
    pub fn class(&self) -> &'static Type {
        match *self {
            Self::Exhausted(class) => class,
            Self::List { .. } => &LIST_ITERATOR,
            Self::ReversedList { .. } => &LIST_REVERSE_ITERATOR,
            Self::Tuple { .. } => &TUPLE_ITERATOR,
            Self::Str { is_ascii: true, .. } => &STR_ASCII_ITERATOR,
            Self::Str { .. } => &STR_ITERATOR,
            Self::Range { .. } => &RANGE_ITERATOR,
            Self::LongRange { .. } => &LONG_RANGE_ITERATOR,
            Self::Dict { part, is_backward, .. } => match (part, is_backward) {
                (Part::Keys, false) => &KEY_ITERATOR,
                (Part::Values, false) => &VALUE_ITERATOR,
                (Part::Items, false) => &ITEM_ITERATOR,
                (Part::Keys, true) => &REVERSE_KEY_ITERATOR,
                (Part::Values, true) => &REVERSE_VALUE_ITERATOR,
                (Part::Items, true) => &REVERSE_ITEM_ITERATOR,
            },
            Self::Set { .. } => &SET_ITERATOR,
            Self::Free | Self::Indices { .. } => &ITERATOR,
            Self::Reversed { .. } => &REVERSED,
            Self::Calls { .. } => &CALLABLE_ITERATOR,
            Self::Enumerate { .. } => &ENUMERATE,
            Self::Zip { .. } => &ZIP,
            Self::Map { .. } => &MAP,
            Self::Filter { .. } => &FILTER,
        }
    }
}

pub(super) fn step(vm: &mut Vm, iterator: Value) -> Res<Option<Value>> {
    let iterator = Id::from_arg(vm, iterator)?;
    super::next(vm, iterator)
}

pub(super) fn length_hint(vm: &mut Vm, iterator: Id<Iter>) -> Res {
    let unless_past = |remaining: usize, length: usize| if remaining > length { 0 } else { remaining };
    let state = vm[iterator];
    let remaining = match state {
        Iter::List { list, position } => vm[list].len().saturating_sub(position),
        Iter::Tuple { tuple, position } => vm[tuple].len().saturating_sub(position),
        Iter::ReversedList { list, remaining } => unless_past(remaining, vm[list].len()),
        Iter::Reversed { sequence, remaining } => unless_past(remaining, vm.len(sequence)?),
        Iter::Str { remaining, .. } => remaining,
        Iter::Range { remaining, .. } => remaining as usize,
        Iter::LongRange { range, position } if item_is_less(vm, position, vm[range].length)? => {
            return vm.binary(BinaryOp::Sub, vm[range].length, position);
        }
        Iter::Dict { dict, walk, .. } if vm[dict].len() == walk.length => walk.remaining,
        Iter::Set { set, walk } if vm[set].len() == walk.length => walk.remaining,
        Iter::Indices { sequence, .. } if !vm.has_special(sequence, names::LEN) => return Ok(Value::NotImplemented),
        Iter::Indices { sequence, position } => vm.len(sequence)?.saturating_sub(position),
        _ => 0,
    };
    Ok(remaining.into())
}
