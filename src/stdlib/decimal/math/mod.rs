//! The General Decimal Arithmetic specification, apart from Python's objects.

mod arithmetic;
mod calculator;
mod conditions;
mod digits;
mod exponents;
mod logarithms;
mod logical;
mod number;
mod order;
mod power;
mod text;

pub use calculator::{Calculator, MAX_EMAX, MAX_PRECISION, Rounding, Settings};
pub use conditions::Conditions;
pub use digits::{DIGITS_PER_WORD, FREE_DIGITS, charge_digits, power_of_ten};
pub use number::{Kind, Number};
pub use text::{Layout, Notation, write_exponent};
