//! The exceptional conditions that an operation can meet.

use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions(u16);

impl Conditions {
    pub const NONE: Self = Self(0);
    pub const INVALID: Self = Self(1);
    pub const SYNTAX: Self = Self(1 << 1);
    pub const IMPOSSIBLE: Self = Self(1 << 2);
    pub const UNDEFINED: Self = Self(1 << 3);
    pub const FLOAT: Self = Self(1 << 4);
    pub const DIVISION_BY_ZERO: Self = Self(1 << 5);
    pub const OVERFLOW: Self = Self(1 << 6);
    pub const UNDERFLOW: Self = Self(1 << 7);
    pub const SUBNORMAL: Self = Self(1 << 8);
    pub const INEXACT: Self = Self(1 << 9);
    pub const ROUNDED: Self = Self(1 << 10);
    pub const CLAMPED: Self = Self(1 << 11);

    /// The four conditions that share the signal `InvalidOperation`.
    pub const ANY_INVALID: Self = Self(0b1111);
    pub const DIGITS_LOST: Self = Self::INEXACT.with(Self::ROUNDED);

    /// The class of each condition, in the order in which an exception lists them.
    pub const NAMES: [(Self, &str); 12] = [
        (Self::INVALID, "InvalidOperation"),
        (Self::SYNTAX, "ConversionSyntax"),
        (Self::IMPOSSIBLE, "DivisionImpossible"),
        (Self::UNDEFINED, "DivisionUndefined"),
        (Self::FLOAT, "FloatOperation"),
        (Self::DIVISION_BY_ZERO, "DivisionByZero"),
        (Self::OVERFLOW, "Overflow"),
        (Self::UNDERFLOW, "Underflow"),
        (Self::SUBNORMAL, "Subnormal"),
        (Self::INEXACT, "Inexact"),
        (Self::ROUNDED, "Rounded"),
        (Self::CLAMPED, "Clamped"),
    ];

    /// Each signal's conditions and class, the most serious first.
    pub fn signals() -> impl Iterator<Item = (Self, &'static str)> {
        [(Self::ANY_INVALID, Self::NAMES[0].1)].into_iter().chain(Self::NAMES.into_iter().skip(4))
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Conditions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl BitOrAssign for Conditions {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Conditions {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
