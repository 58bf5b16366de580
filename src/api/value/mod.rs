//! The values that a Rust host gives to scripts and gets from them.

mod crossing;
mod deserialize;
mod serialize;

use std::fmt;

pub(crate) use crossing::{copy_in, copy_out};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A copy of a Python value, owned by the host.
///
/// It is a tree: what a script shares is copied for each place where it appears, and a cycle cannot leave the sandbox.
///
/// ```
/// use interpretthis::Value;
///
/// let value = Value::encode(&vec![("a", 1.5)])?;
/// assert_eq!(value, Value::List(vec![Value::Tuple(vec!["a".into(), 1.5.into()])]));
/// assert_eq!(value.decode::<Vec<(String, f64)>>()?, [("a".to_owned(), 1.5)]);
/// # Ok::<(), interpretthis::ValueError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `None`.
    #[default]
    None,
    /// A `bool`.
    Bool(bool),
    /// An `int` that fits. A larger one is [`Format::BigInt`].
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `complex`: the real and the imaginary part.
    Complex(f64, f64),
    /// A `str`.
    Str(String),
    /// `bytes`, or a `bytearray` on the way out.
    Bytes(Vec<u8>),
    /// A `list`, or a `deque` on the way out.
    List(Vec<Value>),
    /// A `tuple`, or a named tuple on the way out.
    Tuple(Vec<Value>),
    /// A `set`.
    Set(Vec<Value>),
    /// A `frozenset`.
    FrozenSet(Vec<Value>),
    /// A `dict`, in its order, or the fields of a dataclass on the way out.
    Dict(Vec<(Value, Value)>),
    /// A value that Rust has no standard type for, as exact text. Serde sees the text.
    Formatted(Format, String),
}

/// The Python type of a [`Value::Formatted`], and the form of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An `int`, in decimal digits.
    BigInt,
    /// A `Decimal`, such as `19.90`.
    Decimal,
    /// A `Fraction`, such as `1/3`.
    Fraction,
    /// A `UUID`, with hyphens.
    Uuid,
    /// A `date`, such as `2026-03-01`.
    Date,
    /// A `time`, such as `09:30:00` or `09:30:00+01:00`.
    Time,
    /// A `datetime`, such as `2026-03-01T09:30:00` or `2026-03-01T09:30:00+01:00[Europe/Paris]`.
    DateTime,
    /// A `timedelta`, in seconds, such as `-90.500000`.
    TimeDelta,
}

impl Value {
    /// Converts from any type that serde can serialise. Structs become dicts, and enums follow serde's own tagging.
    pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Self, ValueError> {
        value.serialize(serialize::Encoder)
    }

    /// Converts to any type that serde can deserialise.
    pub fn decode<T: DeserializeOwned>(self) -> Result<T, ValueError> {
        T::deserialize(self)
    }

    /// The value of a string key, if this is a dict that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Dict(entries) = self else { return None };
        entries.iter().find(|(known, _)| matches!(known, Self::Str(known) if known == key)).map(|(_, value)| value)
    }
}

/// Why [`Value::encode`] or [`Value::decode`] failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError(String);

impl fmt::Display for ValueError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ValueError {}

macro_rules! from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

from! {
    bool => Bool,
    i32 => Int,
    u32 => Int,
    i64 => Int,
    f64 => Float,
    &str => Str,
    String => Str,
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::None
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
