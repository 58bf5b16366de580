//! The conversion of values to and from a host's own, as far as it is the same for every host.
//!
//! A host walks the value itself, since it alone knows how to build and read its own kind. This module tells it what a
//! sandbox value amounts to, keeps the walk within bounds, and words the refusals.

pub mod classes;
pub mod failures;
pub mod makers;
mod outward;

use std::fmt::Display;

pub use outward::{Plain, SizeBudget};

use crate::builtins::exceptions::report::shorten;
use crate::prelude::*;

/// How deeply a value may be nested. Hosts recurse when they print, compare or drop one.
const MAX_DEPTH: usize = 200;

/// The most steps of a path that a refusal shows.
const MAX_STEPS_SHOWN: usize = 12;

/// Why a value did not cross.
pub enum Blocked {
    /// The run passed a limit, or script code that the conversion called raised.
    Raised(Raise),
    Refused(Box<Refusal>),
}

/// What is wrong with a value, and where in it.
pub struct Refusal {
    /// Whether it is a TypeError. A value that is too deep or too large is a ValueError.
    pub is_of_type: bool,
    reason: String,
    /// Subscripts and attributes, innermost first.
    steps: Vec<String>,
}

impl From<Raise> for Blocked {
    fn from(raise: Raise) -> Self {
        Self::Raised(raise)
    }
}

impl Blocked {
    #[cold]
    pub fn by_type(reason: String) -> Self {
        Self::Refused(Box::new(Refusal { is_of_type: true, reason, steps: Vec::new() }))
    }

    #[cold]
    pub fn by_value(reason: String) -> Self {
        Self::Refused(Box::new(Refusal { is_of_type: false, reason, steps: Vec::new() }))
    }

    /// Whether the value's type is the reason. The script's value has the repr of such a part in its place.
    pub fn is_of_type(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.is_of_type)
    }

    /// Notes that the refused value lies one step further in, such as `[3]` or `.name`.
    #[cold]
    pub fn within(mut self, step: impl Display) -> Self {
        if let Self::Refused(refusal) = &mut self {
            refusal.steps.push(shorten(&step.to_string()));
        }
        self
    }

    /// As an exception in the script. `root` names the whole value.
    pub fn raise(self, root: impl Display) -> Raise {
        match self {
            Self::Raised(raise) => raise,
            Self::Refused(refusal) if refusal.is_of_type => error!(TypeError, "{}", refusal.message(root)),
            Self::Refused(refusal) => error!(ValueError, "{}", refusal.message(root)),
        }
    }
}

impl Refusal {
    pub fn message(&self, root: impl Display) -> String {
        let path: String = self.steps.iter().rev().take(MAX_STEPS_SHOWN).map(String::as_str).collect();
        let rest = if self.steps.len() > MAX_STEPS_SHOWN { "..." } else { "" };
        format!("{}, at {root}{path}{rest} (see docs/values.md)", self.reason)
    }
}

/// Guards one level of a conversion, in either direction. `depth` counts the containers around this one.
#[inline]
pub fn convert_nested<T>(
    vm: &mut Vm,
    depth: usize,
    work: impl FnOnce(&mut Vm) -> Result<T, Blocked>,
) -> Result<T, Blocked> {
    if depth >= MAX_DEPTH {
        return Err(Blocked::by_value(format!("the value is nested more than {MAX_DEPTH} deep")));
    }
    vm.charge(1)?;
    vm.nested(|vm| Ok(work(vm)))?
}
