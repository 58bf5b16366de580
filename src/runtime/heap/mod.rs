//! Values, the arenas that hold them, and the collector.

mod arena;
mod boxed;
mod collector;
mod estimate;
mod relocate;
mod strays;
mod value;

pub use arena::{Arena, Id, Swept, Trace};
pub use boxed::{Boxed, Object, Ref};
pub use collector::Tracer;
pub use relocate::{AROUND_RELOCATION, MoveBlock, shares_a_page};
pub use value::{DictId, List, ListId, ModuleId, SetId, StrId, ToolId, Tuple, TupleId, Value};

use crate::builtins::dict::Dict;
use crate::builtins::function::{BoundMethod, Function};
use crate::builtins::generator::Generator;
use crate::builtins::int::BigInt;
use crate::builtins::iter::Iter;
use crate::builtins::set::Set;
use crate::builtins::str::{Str, Strings};
use crate::builtins::tuple::RecentHashes;
use crate::runtime::object::{Class, Instance, Shape};

/// A variable that closures share.
#[derive(Clone, Default)]
pub struct Variable(pub Value);

/// A type with an arena and a [`Value`] variant of its own.
pub trait Stored: Trace {
    fn arena(heap: &Heap) -> &Arena<Self>;
    fn arena_mut(heap: &mut Heap) -> &mut Arena<Self>;
    fn value(id: Id<Self>) -> Value;
    fn id(value: Value) -> Option<Id<Self>>;
}

macro_rules! heap {
    ($($field:ident: $object:ty => $variant:ident,)*) => {
        /// The objects of one interpreter. The arenas are public so that two can be borrowed at once.
        #[derive(Clone, Default)]
        pub struct Heap {
            $(pub $field: Arena<$object>,)*
            pub shapes: Arena<Shape>,
            /// The first shape of each built-in class that has instances.
            pub builtin_shapes: Vec<Id<Shape>>,
            pub strings: Strings,
            pub tuple_hashes: RecentHashes,
            /// Whether a class has ever defined `__class__`, as a proxy does. Until then `isinstance` need not ask.
            pub has_proxies: bool,
            /// Whether the [stand-ins](crate::unicode::surrogates) in its strings are surrogates.
            pub has_surrogates: bool,
            /// What survived the last collection, and all that was allocated since.
            pub bytes: usize,
            /// The value of `bytes` at which the next collection is due.
            pub threshold: usize,
            /// An estimate of the freed memory that survivors keep from the allocator, until they are relocated.
            pub pinned_bytes: usize,
            /// Set while only the young objects are being collected.
            pub spares_old: bool,
            /// Counts the changes to classes' special methods, each of which outdates every [`Likeness`](crate::runtime::object::Likeness).
            pub special_changes: u64,
        }

        $(impl Stored for $object {
            #[inline(always)]
            fn arena(heap: &Heap) -> &Arena<Self> {
                &heap.$field
            }

            #[inline(always)]
            fn arena_mut(heap: &mut Heap) -> &mut Arena<Self> {
                &mut heap.$field
            }

            #[inline(always)]
            fn value(id: Id<Self>) -> Value {
                Value::$variant(id)
            }

            fn id(value: Value) -> Option<Id<Self>> {
                if let Value::$variant(id) = value { Some(id) } else { None }
            }
        })*

        impl Heap {
            /// Marks one object and reports what it holds.
            #[inline]
            fn mark(&self, value: Value, tracer: &mut Tracer) {
                match value {
                    $(Value::$variant(id) => {
                        if let Some(object) = self.$field.mark(id) {
                            Trace::trace(object, tracer);
                        }
                    })*
                    _ => {}
                }
            }

            /// The objects that `value` holds directly.
            pub fn children(&self, value: Value) -> Vec<Value> {
                Tracer::list(self, |tracer| match value {
                    $(Value::$variant(id) => Trace::trace(&self.$field[id], tracer),)*
                    _ => {}
                })
            }

            /// The memory of one object, without what it refers to.
            fn bytes_of(&self, value: Value) -> usize {
                match value {
                    $(Value::$variant(id) => Arena::<$object>::SLOT_BYTES + Trace::extra_bytes(&self.$field[id]),)*
                    _ => 0,
                }
            }

            /// Whether `value` needs no storage, or its object has not been freed.
            pub fn is_alive(&self, value: Value) -> bool {
                match value {
                    $(Value::$variant(id) => self.$field.contains(id),)*
                    _ => true,
                }
            }

            /// During a collection, whether it is to be kept.
            pub fn is_marked(&self, value: Value) -> bool {
                match value {
                    _ if self.spares_old && Self::generation_of(value) != self.strs.young_generation() => true,
                    $(Value::$variant(id) => self.$field.is_marked(id),)*
                    _ => true,
                }
            }

            /// None for a value that needs no storage.
            #[inline(always)]
            fn generation_of(value: Value) -> Option<u32> {
                match value {
                    $(Value::$variant(id) => Some(id.generation()),)*
                    _ => None,
                }
            }

            /// Reports the young objects that old ones hold.
            ///
            /// The cache of attributes refers to classes and shapes, so those are left for a full collection, which
            /// empties it.
            pub fn trace_from_old(&self, tracer: &mut Tracer) {
                self.classes.keep_young(tracer);
                self.shapes.keep_young(tracer);
                self.shapes.trace_changed(tracer);
                $(self.$field.trace_changed(tracer);)*
            }

            /// Frees the young objects that are not marked, and returns their bytes.
            pub fn sweep_young(&mut self) -> usize {
                self.shapes.sweep_young() $(+ self.$field.sweep_young())*
            }

            fn sweep_arenas(&mut self) -> Swept {
                self.shapes.sweep() $(+ self.$field.sweep())*
            }

            /// The most objects that there can be.
            pub fn objects_bound(&self) -> usize {
                0 $(+ self.$field.slot_count())*
            }

            /// The bytes of the holes between live objects.
            pub fn free_bytes(&self) -> usize {
                0 $(+ self.$field.free_bytes())*
            }

            /// The bytes that [`shrink`](Self::shrink) might give back.
            pub fn unused_bytes(&self) -> usize {
                self.strings.unused_bytes() $(+ self.$field.unused_bytes())*
            }

            /// Gives back the room for new objects, and most of the holes.
            pub fn shrink(&mut self) {
                self.strings.shrink();
                self.tuple_hashes = RecentHashes::default();
                $(self.$field.shrink();)*
            }

            /// Packs together the blocks that live objects own.
            pub fn relocate(&mut self) {
                let mut work = || {
                    self.strings.relocate();
                    $(self.$field.relocate();)*
                };
                match AROUND_RELOCATION.get() {
                    Some(around) => around(&mut work),
                    None => work(),
                }
                self.pinned_bytes = 0;
            }
        }
    };
}

heap! {
    strs: Str => Str,
    big_ints: BigInt => BigInt,
    tuples: Tuple => Tuple,
    lists: List => List,
    dicts: Dict => Dict,
    sets: Set => Set,
    iters: Iter => Iter,
    functions: Function => Function,
    methods: BoundMethod => Method,
    generators: Generator => Generator,
    cells: Variable => Cell,
    classes: Class => Class,
    instances: Instance => Instance,
    objects: Boxed => Object,
}

impl Heap {
    /// Whether a small object may be [`put`](Self::put) without first collecting or checking the limit.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.bytes < self.threshold
    }

    /// Stores an object without rooting it or checking the limit. For quick paths; all else uses `Vm::alloc`.
    #[inline(always)]
    pub fn put<T: Stored>(&mut self, object: T) -> Id<T> {
        self.bytes += Arena::<T>::SLOT_BYTES + object.extra_bytes();
        T::arena_mut(self).insert(object)
    }

    /// [`put`](Self::put) for the default value, which is what a free slot holds already.
    #[inline(always)]
    pub fn put_blank<T: Stored>(&mut self) -> Id<T> {
        self.bytes += Arena::<T>::SLOT_BYTES;
        T::arena_mut(self).claim().0
    }

    /// [`put`](Self::put) for an object that owns no memory, which can then be written straight into its slot.
    #[inline(always)]
    pub fn put_made<T: Stored>(&mut self, make: impl FnOnce() -> T) -> Id<T> {
        self.bytes += Arena::<T>::SLOT_BYTES;
        let (id, object) = T::arena_mut(self).claim();
        std::mem::forget(std::mem::replace(object, make()));
        id
    }

    /// The built-in value inside an instance of a subclass of a built-in type; any other value itself.
    #[inline]
    pub fn payload(&self, value: Value) -> Value {
        match value {
            Value::Instance(id) => self[id].payload.bound().unwrap_or(value),
            _ => value,
        }
    }

    /// The items of an exact list or tuple.
    #[inline]
    pub fn sequence(&self, value: Value) -> Option<&[Value]> {
        match value {
            Value::List(id) => Some(&self[id]),
            Value::Tuple(id) => Some(&self[id]),
            _ => None,
        }
    }
}

impl<T: Stored> From<Id<T>> for Value {
    #[inline(always)]
    fn from(id: Id<T>) -> Self {
        T::value(id)
    }
}

impl<T: Stored> std::ops::Index<Id<T>> for Heap {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &T::arena(self)[id]
    }
}

impl<T: Stored> std::ops::IndexMut<Id<T>> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut T::arena_mut(self)[id]
    }
}

impl Trace for Variable {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.0);
    }

    fn extra_bytes(&self) -> usize {
        0
    }
}

impl Trace for List {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(self);
    }

    fn extra_bytes(&self) -> usize {
        self.capacity() * size_of::<Value>()
    }

    fn relocate(&mut self) {
        self.move_block();
    }
}

impl Trace for Tuple {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(self);
    }

    fn extra_bytes(&self) -> usize {
        if self.spilled() { self.capacity() * size_of::<Value>() } else { 0 }
    }

    fn relocate(&mut self) {
        self.move_block();
    }
}
