//! The two-word value that registers and containers hold.

use super::{Boxed, Id, Variable};
use crate::builtins::dict::Dict;
use crate::builtins::function::{BoundMethod, Function};
use crate::builtins::generator::Generator;
use crate::builtins::int::BigInt;
use crate::builtins::iter::Iter;
use crate::builtins::set::Set;
use crate::builtins::str::Str;
use crate::runtime::native::{Native, Type};
use crate::runtime::object::{Class, Instance, Name};

pub type List = Vec<Value>;
pub type Tuple = smallvec::SmallVec<[Value; 3]>;

pub type StrId = Id<Str>;
pub type TupleId = Id<Tuple>;
pub type ListId = Id<List>;
pub type DictId = Id<Dict>;
pub type SetId = Id<Set>;

/// A Python value. `==` on it is Python's `is`.
///
/// Every payload is one integer word, so that a value travels in two machine registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// An empty variable or an absent argument. Scripts never see it.
    #[default]
    Unbound,
    Int(i64),
    Float(Float),
    None,
    False,
    True,
    NotImplemented,
    Ellipsis,
    Native(&'static Native),
    Type(&'static Type),
    Module(ModuleId),
    Tool(ToolId),
    Str(StrId),
    /// Never in the range of `Int`.
    BigInt(Id<BigInt>),
    Tuple(TupleId),
    List(ListId),
    Dict(DictId),
    /// A set or a frozenset.
    Set(SetId),
    /// One of the built-in iterators that loops step without leaving the VM.
    Iter(Id<Iter>),
    Function(Id<Function>),
    Method(Id<BoundMethod>),
    /// A generator, coroutine or asynchronous generator.
    Generator(Id<Generator>),
    Cell(Id<Variable>),
    Class(Id<Class>),
    Instance(Id<Instance>),
    /// Any other type that is written in Rust.
    Object(Id<Boxed>),
}

const _: () = assert!(size_of::<Value>() == 16);

/// A float, held as its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// A loaded module of one interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleId(pub usize);

/// A host tool, or a namespace of tools, known by its dotted name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ToolId(u64);

impl ToolId {
    pub fn new(name: Name) -> Self {
        Self(u64::from(name.0))
    }

    pub fn name(self) -> Name {
        Name(self.0 as u32)
    }
}

impl Value {
    #[inline(always)]
    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    #[inline(always)]
    pub fn is_bound(self) -> bool {
        !matches!(self, Self::Unbound)
    }

    /// `None` for an unbound value.
    #[inline(always)]
    pub fn bound(self) -> Option<Self> {
        self.is_bound().then_some(self)
    }

    /// The same value. Looking at the tag makes the compiler move it as two words: a loop of plain copies becomes a call
    /// of `memcpy`, and one wide move stalls behind the two stores that made the value.
    #[inline(always)]
    pub fn copy_by_words(self) -> Self {
        self.bound().unwrap_or_default()
    }

    /// The value of a small int or a bool.
    #[inline(always)]
    pub fn small_int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::False => Some(0),
            Self::True => Some(1),
            _ => None,
        }
    }

    pub fn is_class(self) -> bool {
        matches!(self, Self::Type(_) | Self::Class(_))
    }

    /// Whether the collector manages it.
    #[inline(always)]
    pub fn is_on_heap(self) -> bool {
        !matches!(
            self,
            Self::Unbound
                | Self::Int(_)
                | Self::Float(_)
                | Self::None
                | Self::False
                | Self::True
                | Self::NotImplemented
                | Self::Ellipsis
                | Self::Native(_)
                | Self::Type(_)
                | Self::Module(_)
                | Self::Tool(_)
        )
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(flag: bool) -> Self {
        if flag { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(int: i64) -> Self {
        Self::Int(int)
    }
}

/// For lengths and positions, which the memory limit keeps far below `i64::MAX`.
impl From<usize> for Value {
    #[inline(always)]
    fn from(size: usize) -> Self {
        Self::Int(size as i64)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(float: f64) -> Self {
        Self::Float(Float(float.to_bits()))
    }
}

impl From<&'static Type> for Value {
    fn from(class: &'static Type) -> Self {
        Self::Type(class)
    }
}
