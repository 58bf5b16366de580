//! How functions, types and modules written in Rust are declared.
//!
//! A native is an ordinary typed function and one line in a table:
//!
//! ```text
//! fn insert(vm: &mut Vm, list: ListId, index: i64, item: Value) -> Res<()> { ... }
//!
//! native!(insert, "list.insert(self, index, object, /)"),
//! ```
//!
//! The signature is Python's, with `name=` for an optional parameter. A first parameter `self` makes a method and
//! `cls` a class method. Conversions are in [`FromArg`] and [`IntoValue`]; a parameter of type [`Value`] is unbound
//! when its argument is absent.

mod args;
mod bind;
mod builtin_type;
mod convert;
mod invoke;
mod library;
mod module;
pub mod mounts;
mod signature;

pub use args::Args;
pub use bind::{plural, unexpected_keyword};
pub use builtin_type::{Depth, MatchKind, QuickStep, Type};
pub use convert::{FromArg, IntoValue, Opt, This, mismatch};
pub use invoke::Invoke;
pub use library::Library;
pub use module::{Assigner, Awaiting, Module};

use crate::eval::vm::Vm;
use crate::runtime::heap::{Heap, Value};
use crate::runtime::raise::Res;

pub type Body = fn(&mut Vm, Args<'_>) -> Res;

/// A shortcut that the VM tries on positional arguments without leaving its loop. It does a small, fixed amount of work
/// and gives the native's own result, or it changes nothing and returns [`Value::Unbound`].
pub type Quick = fn(&mut Heap, &[Value]) -> Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Method,
    ClassMethod,
    /// Reads an attribute of an instance.
    Getter,
    /// Assigns the attribute of the getter of the same name. The value is unbound for `del`.
    Setter,
    /// Computes an attribute of a class or a module, from no arguments.
    Constant,
}

/// Whether a native may run while tool calls are outstanding. Stored journals depend on which do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purity {
    /// It is pure if its class or its module is declared so.
    AsItsOwner,
    /// It changes nothing and reaches nothing outside.
    Pure,
    HasEffects,
}

/// A native whose meaning the machine relies on for a shortcut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    Len,
    DictGet,
    ListAppend,
    TupleIter,
    ObjectEq,
    ObjectNe,
    ObjectHash,
    ObjectClass,
    TypeInstanceCheck,
    MemberHash,
}

/// A function written in Rust.
pub struct Native {
    /// `list.insert`, `math.sqrt` or `len`.
    pub qualified_name: &'static str,
    /// The last part of `qualified_name`.
    pub name: &'static str,
    pub kind: Kind,
    parameters: signature::Parameters,
    body: Body,
    pub quick: Option<Quick>,
    pub purity: Purity,
    pub known: Option<Known>,
}

impl Native {
    /// Use the macros of this module.
    pub const fn new(signature: &'static str, kind: Option<Kind>, body: Body) -> Self {
        let (qualified_name, parameters) = signature::Parameters::parse(signature);
        let name = split_last_dot(qualified_name).1;
        let kind = match kind {
            Some(kind) => kind,
            None => parameters.kind(),
        };
        Self { qualified_name, name, kind, parameters, body, quick: None, purity: Purity::AsItsOwner, known: None }
    }

    /// It changes nothing and reaches nothing outside, so it need not wait for outstanding tool calls.
    pub const fn pure(mut self) -> Self {
        self.purity = Purity::Pure;
        self
    }

    /// For the odd one out in a class or a module that is declared pure.
    pub const fn with_effects(mut self) -> Self {
        self.purity = Purity::HasEffects;
        self
    }

    pub const fn known_as(mut self, known: Known) -> Self {
        self.known = Some(known);
        self
    }

    pub const fn quick(mut self, quick: Quick) -> Self {
        self.quick = Some(quick);
        self
    }

    /// The name of its type or module, or nothing for a builtin.
    pub fn owner(&self) -> &'static str {
        split_last_dot(self.qualified_name).0
    }
}

const fn split_last_dot(text: &'static str) -> (&'static str, &'static str) {
    let mut end = text.len();
    while end > 0 && text.as_bytes()[end - 1] != b'.' {
        end -= 1;
    }
    (text.split_at(end.saturating_sub(1)).0, text.split_at(end).1)
}

/// Statics are compared, hashed and shown by identity.
macro_rules! identity {
    ($static:ty) => {
        impl PartialEq for $static {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $static {}

        impl std::hash::Hash for $static {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $static {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.qualified_name)
            }
        }
    };
}

identity!(Native);
identity!(Type);

/// Declares a function or method. With `raw`, it is a `fn(&mut Vm, Args) -> Res` that binds its own arguments, and its
/// signature ends in `...`: `native!(raw update, "set.update(self, ...)")`.
macro_rules! native {
    (@typed $function:expr, $signature:expr, $kind:expr) => {
        $crate::runtime::native::Native::new($signature, $kind, |vm, args| {
            $crate::runtime::native::Invoke::invoke($function, vm, args.positional)
        })
    };
    (raw $function:expr, $signature:expr) => {
        $crate::runtime::native::Native::new($signature, None, $function)
    };
    ($function:expr, $signature:expr) => {
        $crate::runtime::native::native!(@typed $function, $signature, None)
    };
}

/// Declares an attribute that `fn(&mut Vm, this)` reads: `getter!(start, "range.start")`.
macro_rules! getter {
    ($function:expr, $name:expr) => {
        $crate::runtime::native::native!(@typed $function, $name, Some($crate::runtime::native::Kind::Getter))
    };
}

/// Makes a getter's attribute assignable through `fn(&mut Vm, this, value)`. For `del` the value is absent.
macro_rules! setter {
    ($function:expr, $name:expr) => {
        $crate::runtime::native::native!(@typed $function, $name, Some($crate::runtime::native::Kind::Setter))
    };
}

/// Declares an attribute of a module or class that `fn(&mut Vm)` computes once in each interpreter.
macro_rules! constant {
    ($function:expr, $name:expr) => {
        $crate::runtime::native::native!(@typed $function, $name, Some($crate::runtime::native::Kind::Constant))
    };
}

pub(crate) use {constant, getter, native, setter};
