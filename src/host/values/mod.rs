//! The conversion of values to and from a host's own, as far as it is the same for every host.
//!
//! A host walks the value itself, since it alone knows how to build and read its own kind. This module tells it what a
//! sandbox value amounts to, keeps the walk within bounds, and words the refusals.

pub mod makers;
mod outward;

use std::fmt::Display;

pub use outward::{Plain, SizeBudget};

use crate::builtins::exceptions::report::shorten;
use crate::builtins::int;
use crate::host::replay::note_failure;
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
        format!("{}, at {root}{path}{rest} (see docs/tools.md#values)", self.reason)
    }
}

impl Vm {
    /// Guards one level of a conversion, in either direction. `depth` counts the containers around this one.
    #[inline]
    pub fn convert_nested<T>(
        &mut self,
        depth: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Blocked>,
    ) -> Result<T, Blocked> {
        if depth >= MAX_DEPTH {
            return Err(Blocked::by_value(format!("the value is nested more than {MAX_DEPTH} deep")));
        }
        self.charge(1)?;
        self.nested(|vm| Ok(work(vm)))?
    }

    /// What to give for the value of a trailing expression that was `blocked`: its repr, if its type is the reason.
    pub fn stand_in_for(&mut self, value: Value, blocked: Blocked) -> Result<Text, crate::error::Error> {
        let text = match blocked {
            Blocked::Refused(refusal) if refusal.is_of_type => self.repr(value),
            blocked => Err(blocked.raise("the script's value")),
        };
        text.map_err(|raise| self.error_of(raise))
    }

    /// An int from hexadecimal digits, with an optional minus sign.
    pub fn int_from_hex(&mut self, text: &str) -> Res {
        let magnitude = int::from_digits(self, text.trim_start_matches('-'), 16)?;
        if text.starts_with('-') { self.unary(UnaryOp::Neg, magnitude) } else { Ok(magnitude) }
    }

    /// The exception that stands for the failure of the tool call with this ticket.
    ///
    /// `class` names a built-in exception. If it does not take these arguments, they are kept without being checked. Those
    /// of an `ExceptionGroup` are its message and, for each member, a tuple of a class's name and arguments.
    pub fn tool_exception(&mut self, class: &str, arguments: &[Value], ticket: u64) -> Raise {
        note_failure(self, builtin_exception(class).qualified_name, arguments);
        self.new_tool_exception(class, arguments, ticket).map_or_else(|stop| stop, Raise::thrown)
    }

    pub(crate) fn new_tool_exception(&mut self, class: &str, arguments: &[Value], ticket: u64) -> Res {
        let mut arguments = arguments.to_vec();
        if let ("ExceptionGroup", [_, members @ Value::Tuple(_)]) = (class, &mut arguments[..]) {
            let described = self.items(*members)?;
            let make = |member: Value| match self.heap.sequence(member) {
                Some(&[Value::Str(class), Value::Tuple(arguments)]) => {
                    let (class, arguments) = (self.text(class), self[arguments].to_vec());
                    self.nested(|vm| vm.new_tool_exception(&class, &arguments, ticket))
                }
                _ => Ok(member),
            };
            let made = described.into_iter().map(make).collect::<Res<_>>()?;
            *members = self.new_list(made)?;
        }
        let (is_group, class) = (class.ends_with("ExceptionGroup"), builtin_exception(class).into());
        let exception = match self.call(class, &arguments) {
            Err(raise) if !raise.is_stop() => {
                self.blank_exception(if is_group { (&exceptions::Exception).into() } else { class }, &arguments)
            }
            made => made,
        }?;
        self.update_exception(exception, |data| data.tool_failure = Some(ticket));
        Ok(exception)
    }
}

fn builtin_exception(name: &str) -> &'static Type {
    exceptions::ALL.iter().copied().find(|known| known.qualified_name == name).unwrap_or(&exceptions::Exception)
}
