//! Objects of the types that have no arena of their own.

use std::any::Any;
use std::marker::PhantomData;

use super::{Heap, Id, Trace, Tracer, Value};
use crate::runtime::native::Type;

/// The data of a type written in Rust. Its behaviour is in the members of its [`Type`].
pub trait Object: Any + Send + CloneObject {
    fn class(&self) -> &'static Type;

    /// Reports every value that this one holds.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// A number that orders it among the objects of its class that have one, exactly as their comparisons do.
    fn rank(&self) -> Option<i128> {
        None
    }

    /// What its class's `__hash__` gives, if that takes no VM.
    fn quick_hash(&self) -> Option<i64> {
        None
    }

    /// The memory that it owns besides `size_of::<Self>()`. It must be quick to work out.
    fn extra_bytes(&self) -> usize {
        0
    }

    /// Moves that memory, if a script chooses its size. See [`MoveBlock`](super::MoveBlock).
    fn relocate(&mut self) {}
}

/// Lets a heap be cloned and relocated. Deriving `Clone` provides it.
pub trait CloneObject {
    fn clone_object(&self) -> Box<dyn Object>;

    /// The same object in a new block.
    fn moved(self: Box<Self>) -> Box<dyn Object>;
}

impl<T: Object + Clone> CloneObject for T {
    fn clone_object(&self) -> Box<dyn Object> {
        Box::new(self.clone())
    }

    fn moved(self: Box<Self>) -> Box<dyn Object> {
        Box::new(*self)
    }
}

/// The arena entry of an [`Object`].
#[derive(Default)]
pub struct Boxed(Option<Box<dyn Object>>);

impl Boxed {
    pub fn new(object: Box<dyn Object>) -> Self {
        Self(Some(object))
    }

    #[inline]
    pub fn object(&self) -> &dyn Object {
        self.0.as_deref().expect("only free slots are empty")
    }

    #[inline]
    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (self.0.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn downcast_mut<T: Object>(&mut self) -> Option<&mut T> {
        (self.0.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Boxed {
    fn clone(&self) -> Self {
        Self(self.0.as_deref().map(CloneObject::clone_object))
    }
}

impl Trace for Boxed {
    fn trace(&self, tracer: &mut Tracer) {
        self.object().trace(tracer);
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(self.object()) + self.object().extra_bytes()
    }

    fn relocate(&mut self) {
        self.0 = self.0.take().map(CloneObject::moved);
        self.0.iter_mut().for_each(|object| object.relocate());
    }
}

/// A handle to an [`Object`] that is known to be a `T`.
pub struct Ref<T>(Id<Boxed>, PhantomData<fn() -> T>);

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<T> {}

impl<T> From<Ref<T>> for Value {
    #[inline]
    fn from(object: Ref<T>) -> Self {
        Self::Object(object.0)
    }
}

impl<T> Ref<T> {
    /// The caller has just stored a `T` there.
    pub(crate) fn assume(id: Id<Boxed>) -> Self {
        Self(id, PhantomData)
    }
}

impl Heap {
    /// The `T` that `value` is, or that it carries as an instance of a subclass.
    #[inline]
    pub fn downcast<T: Object>(&self, value: Value) -> Option<Ref<T>> {
        match self.payload(value) {
            Value::Object(id) if self[id].downcast::<T>().is_some() => Some(Ref::assume(id)),
            _ => None,
        }
    }

    /// [`downcast`](Self::downcast) and borrow in one step.
    #[inline]
    pub fn object<T: Object>(&self, value: Value) -> Option<&T> {
        match self.payload(value) {
            Value::Object(id) => self[id].downcast(),
            _ => None,
        }
    }
}

impl<T: Object> std::ops::Index<Ref<T>> for Heap {
    type Output = T;

    #[inline]
    fn index(&self, object: Ref<T>) -> &T {
        self[object.0].downcast().expect("a Ref keeps its type")
    }
}

impl<T: Object> std::ops::IndexMut<Ref<T>> for Heap {
    #[inline]
    fn index_mut(&mut self, object: Ref<T>) -> &mut T {
        self[object.0].downcast_mut().expect("a Ref keeps its type")
    }
}
