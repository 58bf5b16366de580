//! Remembers where attributes were found.
//!
//! One table serves all the code of an interpreter, and its natives too, so a site that sees many classes is as quick
//! as one that sees one. In front of it, each site has a copy of the entry that it used last, which the processor can
//! fetch before it knows the receiver. It holds handles weakly: every full collection empties it.

use std::cell::Cell;

use super::{Class, Shape};
use crate::builtins::function::Function;
use crate::eval::code::Op;
use crate::prelude::*;
use crate::runtime::heap::ModuleId;

/// The table starts small, and grows for a program of many classes.
const LEAST_ENTRIES: usize = 1 << 10;
const MOST_ENTRIES: usize = 1 << 14;
const WAYS: usize = 4;
const SITES: usize = 512;

/// The low three bits of a [`Layout`]. In the address of a built-in class they are zero.
enum Question {
    SearchClass = 1,
    ReadInstance,
    WriteInstance,
    ReadClass,
    ReadModule,
    CallClass,
    ReadSuper,
}

/// What is being asked of which kind of receiver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout(u64);

impl Layout {
    const EMPTY: Self = Self(0);

    #[inline(always)]
    fn tagged(index: usize, question: Question) -> Self {
        Self((index as u64) << 3 | question as u64)
    }

    /// A search of a built-in class and its bases. A `Type` is aligned to eight bytes.
    #[inline(always)]
    pub fn builtin(class: &'static Type) -> Self {
        Self(std::ptr::from_ref(class).addr() as u64)
    }

    /// An attribute of a built-in class itself, as in `int.from_bytes`.
    #[inline(always)]
    pub fn read_builtin(class: &'static Type) -> Self {
        Self(!Self::builtin(class).0 & !7 | 1 << 63)
    }

    /// A search of a class and its bases.
    #[inline(always)]
    pub fn class(class: Id<Class>) -> Self {
        Self::tagged(class.index(), Question::SearchClass)
    }

    #[inline(always)]
    pub fn read_instance(shape: Id<Shape>) -> Self {
        Self::tagged(shape.index(), Question::ReadInstance)
    }

    #[inline(always)]
    pub fn write_instance(shape: Id<Shape>) -> Self {
        Self::tagged(shape.index(), Question::WriteInstance)
    }

    #[inline(always)]
    pub fn read_class(class: Id<Class>) -> Self {
        Self::tagged(class.index(), Question::ReadClass)
    }

    /// Library code sees more of a module than scripts do.
    #[inline(always)]
    pub fn read_module(module: ModuleId, is_library: bool) -> Self {
        Self::tagged(module.0 << 1 | usize::from(is_library), Question::ReadModule)
    }

    #[inline(always)]
    pub fn call_class(class: Id<Class>) -> Self {
        Self::tagged(class.index(), Question::CallClass)
    }

    /// A search of the bases of `receiver` that come after `start`. Both indices must fit 30 bits.
    #[inline(always)]
    pub fn read_super(start: Id<Class>, receiver: Id<Shape>) -> Self {
        // Only the low half picks the entry, so both go into it.
        let both = (receiver.index() + 97 * start.index()) % (1 << 30);
        Self((start.index() as u64) << 33 | (both as u64) << 3 | Question::ReadSuper as u64)
    }
}

/// What to do for a [`Layout`] and a name.
#[derive(Clone, Copy)]
pub enum Action {
    /// The answer itself; for a search, unbound if there is none.
    Value(Value),
    /// The instance's value at this index.
    Field(usize),
    /// The item of the instance's tuple at this index.
    Item(usize),
    /// Writing adds a value and gives the instance this shape.
    Append(Id<Shape>),
    /// A function to bind to the receiver; for a call of a class, its `__init__`.
    Method(Id<Function>),
    NativeMethod(&'static Native),
    /// A function to call on the receiver.
    Property(Id<Function>),
    /// The global in this slot.
    Global(usize),
    /// The number among the class's own attributes, which another number may simply replace.
    Counter,
    /// There is no shortcut.
    General,
}

impl Action {
    /// The function or native to call with the receiver as its first argument.
    #[inline(always)]
    pub fn method(self) -> Option<Value> {
        match self {
            Self::Method(function) => Some(function.into()),
            Self::NativeMethod(native) => Some(Value::Native(native)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    layout: Layout,
    name: Name,
    action: Action,
}

const VACANT: Entry = Entry { layout: Layout::EMPTY, name: Name(0), action: Action::General };

#[derive(Clone)]
struct Tables {
    /// Its length is a power of two.
    entries: Box<[Entry]>,
    /// How many have dropped out since it last grew.
    dropped: usize,
    /// By the address of the instruction.
    sites: [Cell<Entry>; SITES],
}

/// Allocated on first use, and given back between runs.
#[derive(Clone, Default)]
pub struct Cache {
    tables: Option<Box<Tables>>,
    /// The names of class attributes that are counters. No entry holds a number for one.
    counters: Vec<Name>,
}

/// A key lives at this index, or at one of the `WAYS - 1` beside it.
#[inline(always)]
fn index(entries: &[Entry], layout: Layout, name: Name) -> usize {
    let key = (layout.0 as u32).wrapping_mul(0x61C8_8647).wrapping_add(name.0.wrapping_mul(0xC2B2_AE3D));
    ((u64::from(key) * entries.len() as u64) >> 32) as usize
}

#[cold]
#[inline(never)]
fn find_beside(entries: &[Entry], index: usize, layout: Layout, name: Name) -> Option<&Action> {
    let mut others = (1..WAYS).map(|way| &entries[index ^ way]);
    others.find(|entry| entry.layout == layout && entry.name == name).map(|entry| &entry.action)
}

impl Tables {
    #[cold]
    fn new() -> Box<Self> {
        let entries = vec![VACANT; LEAST_ENTRIES].into();
        Box::new(Self { entries, dropped: 0, sites: [const { Cell::new(VACANT) }; SITES] })
    }

    /// The new entry takes the first place and moves the others along. The oldest drops out.
    fn place(&mut self, entry: Entry) {
        let (index, mut moving) = (index(&self.entries, entry.layout, entry.name), entry);
        for way in 0..WAYS {
            moving = std::mem::replace(&mut self.entries[index ^ way], moving);
            if moving.layout == Layout::EMPTY || (moving.layout == entry.layout && moving.name == entry.name) {
                return;
            }
        }
        self.dropped += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![VACANT; 4 * self.entries.len()].into();
        let old: Box<[Entry]> = std::mem::replace(&mut self.entries, larger);
        old.iter().filter(|entry| entry.layout != Layout::EMPTY).for_each(|&entry| self.place(entry));
        self.dropped = 0;
    }
}

impl Cache {
    #[inline(always)]
    pub fn get(&self, layout: Layout, name: Name) -> Option<&Action> {
        let entries = &self.tables.as_deref()?.entries;
        let index = index(entries, layout, name);
        let entry = entries.get(index)?;
        if entry.layout == layout && entry.name == name {
            return Some(&entry.action);
        }
        find_beside(entries, index, layout, name)
    }

    /// [`get`](Self::get) for an instruction.
    #[inline(always)]
    pub fn get_at(&self, site: &Op, layout: Layout, name: Name) -> Option<Action> {
        let site = &self.tables.as_deref()?.sites[std::ptr::from_ref(site).addr() / size_of::<Op>() % SITES];
        let last = site.get();
        if last.layout == layout && last.name == name {
            return Some(last.action);
        }
        std::hint::cold_path();
        let action = *self.get(layout, name)?;
        // A later entry may replace one that has no shortcut.
        if !matches!(action, Action::General) {
            site.set(Entry { layout, name, action });
        }
        Some(action)
    }

    pub fn insert(&mut self, layout: Layout, name: Name, action: Action) {
        if matches!(action, Action::Value(Value::Int(_) | Value::Float(_))) && self.is_counter(name) {
            return;
        }
        let tables = self.tables.get_or_insert_with(Tables::new);
        if tables.dropped > tables.entries.len() / 4 && tables.entries.len() < MOST_ENTRIES {
            tables.grow();
        }
        tables.place(Entry { layout, name, action });
    }

    /// How many more entries a search of the whole table passes than it does at first.
    pub fn growth(&self) -> usize {
        self.tables.as_ref().map_or(0, |tables| tables.entries.len() - LEAST_ENTRIES)
    }

    /// [`forget`](Self::forget) for a class that nothing else's entries rest on.
    pub(super) fn forget_of(&mut self, class: Id<Class>, name: Name) {
        let Some(Tables { entries, .. }) = self.tables.as_deref_mut() else { return };
        let keys = [(Layout::class(class), name), (Layout::read_class(class), name)];
        for (layout, name) in keys.into_iter().chain([(Layout::call_class(class), names::INIT)]) {
            let index = index(entries, layout, name);
            for entry in &mut entries[index & !(WAYS - 1)..][..WAYS] {
                if entry.layout == layout && entry.name == name {
                    entry.layout = Layout::EMPTY;
                }
            }
        }
    }

    /// Forgets what a change to a class's attribute `name` may have made untrue.
    pub(super) fn forget(&mut self, name: Name) {
        let Some(Tables { entries, sites, .. }) = self.tables.as_deref_mut() else { return };
        for entry in entries.iter_mut().chain(sites.iter_mut().map(Cell::get_mut)) {
            if name.is_special() || entry.name == name {
                entry.layout = Layout::EMPTY;
            }
        }
    }

    /// For a class attribute that is not yet a counter, and whose number is being replaced by another.
    pub(super) fn stop_keeping_numbers(&mut self, name: Name) {
        const MAX_COUNTERS: usize = 16;
        self.forget(name);
        self.counters.extend((self.counters.len() < MAX_COUNTERS).then_some(name));
    }

    pub(super) fn is_counter(&self, name: Name) -> bool {
        self.counters.contains(&name)
    }

    /// Forgets everything, and keeps the size that it has grown to.
    pub fn empty(&mut self) {
        // Any entry may rest on a special name.
        self.forget(names::INIT);
        self.counters.clear();
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

impl Vm {
    /// For a change that has to look at every entry.
    pub(super) fn pay_to_search_cache(&mut self) {
        /// What the table costs at its least size.
        const LEAST_OPERATIONS: usize = 16;
        self.surcharge(LEAST_OPERATIONS);
        self.owe_items(self.cache.growth());
    }

    /// For a change to a descriptor, on which the entry of any class may rest.
    pub fn empty_cache(&mut self) {
        self.pay_to_search_cache();
        self.cache.empty();
    }
}
