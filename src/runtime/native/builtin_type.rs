//! A class written in Rust: process-wide and immutable.

use super::{Kind, Native, split_last_dot};
use crate::prelude::*;

/// Steps an iterator; `None` at its end. It is given the payload if the iterator is an instance of a subclass.
pub type Next = fn(&mut Vm, Value) -> Res<Option<Value>>;

/// A step of an iterator that needs no VM, and does a small, fixed amount of work.
///
/// Where it gives nothing, as it does at the end, [`Next`] then does what it would have done without it.
pub type QuickStep<Item> = fn(&mut Heap, Value, Depth) -> Option<Item>;

/// How many more iterators a [`QuickStep`] may go through.
#[derive(Clone, Copy)]
pub struct Depth(u8);

impl Depth {
    pub const TOP: Self = Self(3);

    pub fn below(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

/// Which patterns of `match` take a value apart. The numbers are those of `__match_kind__` in `collections.abc`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchKind {
    Sequence = 1,
    Mapping = 2,
}

/// All its behaviour, operators included, is in its members, under Python's own names (`__add__`, `__repr__`).
pub struct Type {
    /// `int` or `collections.deque`.
    pub qualified_name: &'static str,
    pub name: &'static str,
    /// Absent for `object` and its direct subclasses.
    pub base: Option<&'static Type>,
    pub second_base: Option<&'static Type>,
    pub members: &'static [&'static [Native]],
    pub constructor: Option<Native>,
    pub blank: Option<fn(&mut Vm) -> Res>,
    pub next: Option<Next>,
    pub quick_item: Option<QuickStep<Value>>,
    /// For a loop that unpacks two values from each item.
    pub quick_pair: Option<QuickStep<(Value, Value)>>,
    /// An iterator that ends with the value with which its source has ended.
    pub passes_on_end_value: bool,
    pub is_subclassable: bool,
    pub is_unhashable: bool,
    pub is_uniterable: bool,
    pub is_sequence: bool,
    pub is_generic: bool,
    pub has_attributes: bool,
    pub is_pure: bool,
    pub is_inert: bool,
    pub is_rewindable: bool,
    pub match_kind: Option<MatchKind>,
    pub matches_itself: bool,
    pub takes_only_indices: bool,
}

impl Type {
    pub const fn new(qualified_name: &'static str) -> Self {
        Self {
            qualified_name,
            name: split_last_dot(qualified_name).1,
            base: None,
            second_base: None,
            members: &[],
            constructor: None,
            blank: None,
            next: None,
            quick_item: None,
            quick_pair: None,
            passes_on_end_value: false,
            is_subclassable: false,
            is_unhashable: false,
            is_uniterable: false,
            is_sequence: false,
            is_generic: false,
            has_attributes: false,
            is_pure: false,
            is_inert: false,
            is_rewindable: false,
            match_kind: None,
            matches_itself: false,
            takes_only_indices: false,
        }
    }

    /// An exception class.
    pub const fn exception(qualified_name: &'static str, base: &'static Self) -> Self {
        Self::new(qualified_name).base(base).subclassable().with_attributes().inert()
    }

    pub const fn base(mut self, base: &'static Self) -> Self {
        self.base = Some(base);
        self
    }

    pub const fn second_base(mut self, base: &'static Self) -> Self {
        self.second_base = Some(base);
        self
    }

    /// Tables of methods, getters, setters and constants.
    pub const fn members(mut self, members: &'static [&'static [Native]]) -> Self {
        self.members = members;
        self
    }

    /// What calling exactly this class does. Unless there is a [`blank`](Self::blank) or a `__new__` member, it also
    /// makes the payload of a subclass's instance.
    pub const fn constructor(mut self, constructor: Native) -> Self {
        self.constructor = Some(constructor);
        self
    }

    /// For a mutable type: what `__new__` makes, whatever the arguments, for the member `__init__` to fill.
    pub const fn blank(mut self, blank: fn(&mut Vm) -> Res) -> Self {
        self.blank = Some(blank);
        self
    }

    /// Makes it an iterator, and so provides `__iter__` and `__next__`. An iterator is [`rewindable`](Self::rewindable).
    pub const fn iterator(mut self, next: Next) -> Self {
        self.next = Some(next);
        self.is_rewindable = true;
        self
    }

    pub const fn quick_items(mut self, step: QuickStep<Value>) -> Self {
        self.quick_item = Some(step);
        self
    }

    pub const fn quick_pairs(mut self, step: QuickStep<(Value, Value)>) -> Self {
        self.quick_pair = Some(step);
        self
    }

    pub const fn passing_on_end_value(mut self) -> Self {
        self.passes_on_end_value = true;
        self
    }

    pub const fn subclassable(mut self) -> Self {
        self.is_subclassable = true;
        self
    }

    /// Its `__hash__` is None.
    pub const fn unhashable(mut self) -> Self {
        self.is_unhashable = true;
        self
    }

    /// Having `__getitem__` does not make it, or its subclasses, iterable.
    pub const fn uniterable(mut self) -> Self {
        self.is_uniterable = true;
        self
    }

    /// Its `+` and `*` concatenate and repeat: they are tried after the other operand's, and raise for a wrong type.
    pub const fn sequence(mut self) -> Self {
        self.is_sequence = true;
        self
    }

    /// Provides `__class_getitem__`, as in `list[int]`.
    pub const fn generic(mut self) -> Self {
        self.is_generic = true;
        self
    }

    /// Its values accept any attribute: they are instances around a payload, made by `Vm::new_instance`.
    pub const fn with_attributes(mut self) -> Self {
        self.has_attributes = true;
        self
    }

    /// Each of its members is [pure](Native::pure), unless that says otherwise.
    pub const fn pure(mut self) -> Self {
        self.is_pure = true;
        self
    }

    /// Making or using one of its values runs no code but that of the values in it, and has no effect outside. So
    /// neither need wait for outstanding tool calls.
    pub const fn inert(mut self) -> Self {
        self.is_inert = true;
        self
    }

    /// Reading one of its values may change it. It is copied first if a tool call that is outstanding could yet fail.
    pub const fn rewindable(mut self) -> Self {
        self.is_rewindable = true;
        self
    }

    /// Its subclasses have the same.
    pub const fn match_kind(mut self, kind: MatchKind) -> Self {
        self.match_kind = Some(kind);
        self
    }

    /// Its one positional pattern, as in `int(n)`, is for the subject itself. So is that of its subclasses.
    pub const fn matching_itself(mut self) -> Self {
        self.matches_itself = true;
        self
    }

    /// Its `__getitem__` takes neither slices nor keys, so `%` does not take it for a mapping.
    pub const fn taking_only_indices(mut self) -> Self {
        self.takes_only_indices = true;
        self
    }

    /// Itself and its first base, and so on.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.base)
    }

    pub fn module(&self) -> &'static str {
        Some(split_last_dot(self.qualified_name).0).filter(|module| !module.is_empty()).unwrap_or("builtins")
    }

    pub fn derives_from(&self, ancestor: &Self) -> bool {
        let mut class = self;
        while class != ancestor && !class.second_base.is_some_and(|base| base.derives_from(ancestor)) {
            let Some(base) = class.base else { return ancestor == &crate::builtins::object::OBJECT };
            class = base;
        }
        true
    }

    pub fn own_members(&self) -> impl Iterator<Item = &'static Native> + use<> {
        self.members.iter().copied().flatten()
    }

    pub fn own_member(&self, name: &str) -> Option<&'static Native> {
        self.own_members().find(|member| member.name == name && member.kind != Kind::Setter)
    }
}
