//! Errors on their way up the native stack.

use std::fmt;

use crate::eval::vm::Vm;
use crate::runtime::heap::Value;
use crate::runtime::native::Type;
use crate::security::Limit;

pub type Res<T = Value> = Result<T, Raise>;

/// Boxed, so that a `Res<Value>` stays two words.
#[derive(Debug)]
pub struct Raise(pub Box<Fault>);

#[derive(Debug)]
pub enum Fault {
    /// A built-in exception that has no object yet, and needs none if a native handles it.
    Message { class: &'static Type, message: String },
    /// An exception object that has not yet been given its context.
    Thrown(Value),
    /// An exception object that is passing through frames.
    Unwinding(Value),
    /// An argument of the wrong type. The caller of the native words it, since it knows the names.
    Argument { position: usize, expected: &'static str, found: Value },
    /// Ends the run. Scripts cannot catch it, and no `finally` runs.
    Stop(Stop),
}

#[derive(Debug)]
pub enum Stop {
    Limit {
        limit: Limit,
        message: String,
    },
    Security(String),
    /// The host asked for the run to end, and knows why.
    Host,
}

impl From<Fault> for Raise {
    #[cold]
    fn from(fault: Fault) -> Self {
        Self(Box::new(fault))
    }
}

impl From<Stop> for Raise {
    #[cold]
    fn from(stop: Stop) -> Self {
        Fault::Stop(stop).into()
    }
}

impl Raise {
    /// An empty message gives an exception without arguments.
    #[cold]
    #[inline(never)]
    pub fn new(class: &'static Type, message: fmt::Arguments<'_>) -> Self {
        Fault::Message { class, message: message.to_string() }.into()
    }

    /// Raises an exception object.
    pub fn thrown(exception: Value) -> Self {
        Fault::Thrown(exception).into()
    }

    /// Whether `except class` would catch it.
    pub fn is(&self, vm: &Vm, class: &'static Type) -> bool {
        match *self.0 {
            Fault::Message { class: own, .. } => own.derives_from(class),
            Fault::Thrown(exception) | Fault::Unwinding(exception) => vm.is_a(exception, class),
            Fault::Argument { .. } => crate::builtins::exceptions::TypeError.derives_from(class),
            Fault::Stop(_) => false,
        }
    }

    pub fn is_stop(&self) -> bool {
        matches!(*self.0, Fault::Stop(_))
    }
}

/// A built-in exception with a formatted message: `error!(ValueError, "bad {x}")`.
macro_rules! error {
    ($class:ident) => {
        $crate::runtime::raise::error!($class, "")
    };
    ($class:ident, $($format:tt)+) => {
        $crate::runtime::raise::Raise::new(&$crate::builtins::exceptions::$class, format_args!($($format)+))
    };
}

/// Returns an [`error!`].
macro_rules! fail {
    ($($error:tt)+) => {
        return Err($crate::runtime::raise::error!($($error)+))
    };
}

/// The NotImplementedError for something that CPython does and we do not: `unsupported!("anchor", "what ...")`.
macro_rules! unsupported {
    ($anchor:literal, $($format:tt)+) => {
        $crate::runtime::raise::error!(NotImplementedError, "{} (see CONFORMANCE.md#{})", format_args!($($format)+), $anchor)
    };
}

pub(crate) use {error, fail, unsupported};
