//! The types of an array's items.

pub mod class;
pub mod promotion;

use std::fmt;

use super::time::Unit;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F32,
    F64,
    Complex,
    Object,
    Str,
    Bytes,
    Datetime,
    Timedelta,
}

impl Kind {
    /// Those whose dtype has neither a length nor a unit.
    pub const PLAIN: [Self; 13] = {
        use Kind::*;
        [Bool, I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, Complex, Object]
    };

    /// Its name, the letter of its family, its own letter, and the bytes of one item or one character.
    const fn facts(self) -> (&'static str, char, char, usize) {
        match self {
            Self::Bool => ("bool", 'b', '?', 1),
            Self::I8 => ("int8", 'i', 'b', 1),
            Self::I16 => ("int16", 'i', 'h', 2),
            Self::I32 => ("int32", 'i', 'i', 4),
            Self::I64 => ("int64", 'i', 'l', 8),
            Self::U8 => ("uint8", 'u', 'B', 1),
            Self::U16 => ("uint16", 'u', 'H', 2),
            Self::U32 => ("uint32", 'u', 'I', 4),
            Self::U64 => ("uint64", 'u', 'L', 8),
            Self::F32 => ("float32", 'f', 'f', 4),
            Self::F64 => ("float64", 'f', 'd', 8),
            Self::Complex => ("complex128", 'c', 'D', 16),
            Self::Object => ("object", 'O', 'O', 8),
            Self::Str => ("str", 'U', 'U', 4),
            Self::Bytes => ("bytes", 'S', 'S', 1),
            Self::Datetime => ("datetime64", 'M', 'M', 8),
            Self::Timedelta => ("timedelta64", 'm', 'm', 8),
        }
    }

    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// What `dtype.kind` gives.
    pub const fn family(self) -> char {
        self.facts().1
    }

    pub const fn letter(self) -> char {
        self.facts().2
    }

    /// The bytes of one item, or of one character of a string.
    pub const fn bytes(self) -> usize {
        self.facts().3
    }

    /// Bools count as numbers.
    pub const fn is_number(self) -> bool {
        self as u8 <= Self::Complex as u8
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    pub const fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32 | Self::U64)
    }

    pub const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    pub const fn is_inexact(self) -> bool {
        matches!(self, Self::F32 | Self::F64 | Self::Complex)
    }

    pub const fn is_text(self) -> bool {
        matches!(self, Self::Str | Self::Bytes)
    }

    pub const fn is_time(self) -> bool {
        matches!(self, Self::Datetime | Self::Timedelta)
    }

    /// The values of an integer kind.
    pub const fn range(self) -> std::ops::RangeInclusive<i128> {
        let count = 1_i128 << (8 * self.bytes());
        if self.is_signed() { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DType {
    pub kind: Kind,
    /// That of a time.
    pub unit: Unit,
    /// The length of a string. Zero asks for the length to be found, and no array has it.
    pub chars: u32,
}

impl From<Kind> for DType {
    #[inline]
    fn from(kind: Kind) -> Self {
        Self { kind, unit: Unit::Generic, chars: 0 }
    }
}

impl DType {
    pub fn text(kind: Kind, chars: usize) -> Res<Self> {
        match u32::try_from(chars) {
            Ok(chars) if chars as usize * kind.bytes() <= i32::MAX as usize => Ok(Self { chars, ..kind.into() }),
            _ => fail!(TypeError, "string too large to store inside array."),
        }
    }

    pub fn time(kind: Kind, unit: Unit) -> Self {
        Self { unit, ..kind.into() }
    }

    #[inline]
    pub fn item_bytes(self) -> usize {
        self.kind.bytes() * if self.kind.is_text() { self.chars as usize } else { 1 }
    }

    /// Whether its length or unit is left to the values.
    pub fn is_open(self) -> bool {
        self.kind.is_text() && self.chars == 0 || self.kind.is_time() && self.unit == Unit::Generic
    }

    /// The same, with the length that a string has when none is given.
    pub fn sized(self) -> Self {
        Self { chars: self.chars.max(self.kind.is_text().into()), ..self }
    }

    fn suffix(self) -> String {
        if self.unit == Unit::Generic { String::new() } else { format!("[{}]", self.unit.code()) }
    }

    pub fn name(self) -> String {
        match self.chars {
            0 => format!("{}{}", self.kind.name(), self.suffix()),
            _ => format!("{}{}", self.kind.name(), 8 * self.item_bytes()),
        }
    }

    /// What `dtype.str` gives, such as `<f8`.
    pub fn code(self) -> String {
        let order = if self.kind.bytes() == 1 { '|' } else { '<' };
        match self.kind {
            Kind::Object => "|O".to_owned(),
            kind if kind.is_text() => format!("{order}{}{}", kind.family(), self.chars),
            kind => format!("{order}{}{}{}", kind.family(), kind.bytes(), self.suffix()),
        }
    }

    pub fn repr(self) -> String {
        let inner = match self.kind {
            kind if kind.is_number() => self.name(),
            kind if kind.is_text() && self.chars == 0 => self.code().replace('0', ""),
            _ => self.code(),
        };
        format!("dtype('{}')", inner.trim_start_matches('|'))
    }
}

impl fmt::Display for DType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&if self.kind.is_text() { self.code() } else { self.name() })
    }
}

/// The error for a dtype that numpy has and we do not.
#[cold]
pub fn lacking(name: &str) -> Raise {
    unsupported!("numpy", "numpy's dtype {name} is not supported")
}
