//! Universal functions: what each one is, and how it is applied to arrays.

pub mod accumulate;
pub mod arithmetic;
mod at;
mod call;
pub mod class;
pub mod elementary;
pub mod logic;
pub mod loops;
mod objects;
pub mod operand;
pub mod operators;
pub mod reduce;
pub mod resolve;
pub mod running;

use self::loops::Loop;
use super::dtype::Kind;
use crate::prelude::*;

/// How the dtypes of the operands decide the loop and the dtype of the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// Their common dtype. Bools count as `int8` unless there is a loop for them.
    Common,
    /// The smallest float that holds each of them.
    Floating,
    /// As `Common`, but integers become `float64`.
    Quotient,
    /// `float64` or `complex128`.
    Double,
    /// As `Common`, but a complex operand gives a real result.
    Magnitude,
    /// As `Floating` for the first. The second is an integer.
    Scaling,
    /// As `Common`, with a `uint8` result.
    Counting,
    /// Their common dtype, with a bool for a result.
    Comparison(CompareOp),
    /// As `Double`, with a bool for a result.
    Test,
    /// The truth of each.
    Logical,
    /// It has two results, and `_numpy_ufunc_methods.py` works them out.
    Twofold,
}

/// What a ufunc does with Python's objects.
#[derive(Clone, Copy)]
pub enum OnObjects {
    Nothing,
    /// Calls the method of the first that has the ufunc's name.
    Method,
    Operator(BinaryOp),
    /// The second is unbound for a ufunc of one operand.
    Function(fn(&mut Vm, Value, Value) -> Res),
}

#[derive(Clone, Copy)]
pub struct Ufunc {
    pub name: &'static str,
    pub inputs: usize,
    pub rule: Rule,
    /// A kind that has none uses that of the widest of its family. Both kinds of time use that of `Timedelta`.
    pub loops: &'static [(Kind, Loop)],
    pub on_objects: OnObjects,
    /// The time for one real item.
    pub nanoseconds: usize,
    pub identity: Option<f64>,
    /// Whether a reduction may take the items in any order, and so several axes.
    pub is_reorderable: bool,
    /// It makes no infinity or NaN out of other numbers.
    pub is_quiet: bool,
    /// Whether an infinite result for these finite operands is a division by zero, and not an overflow.
    pub is_pole: fn(f64, f64) -> bool,
    /// Whether a zero for operands that are not zero is an underflow.
    pub may_vanish: bool,
    /// The kinds for which `_numpy_ufunc_methods.py` has the loop.
    pub left_to_library: &'static [Kind],
}

impl Ufunc {
    pub const fn new(name: &'static str, inputs: usize, rule: Rule, loops: &'static [(Kind, Loop)]) -> Self {
        Self {
            name,
            inputs,
            rule,
            loops,
            on_objects: OnObjects::Method,
            nanoseconds: 1,
            identity: None,
            is_reorderable: false,
            is_quiet: matches!(rule, Rule::Comparison(_) | Rule::Test | Rule::Logical | Rule::Magnitude),
            is_pole: |_, _| false,
            may_vanish: false,
            left_to_library: &[],
        }
    }

    pub const fn on_objects(self, on_objects: OnObjects) -> Self {
        Self { on_objects, ..self }
    }

    pub const fn operator(self, op: BinaryOp) -> Self {
        self.on_objects(OnObjects::Operator(op))
    }

    pub const fn function(self, function: fn(&mut Vm, Value, Value) -> Res) -> Self {
        self.on_objects(OnObjects::Function(function))
    }

    pub const fn taking(self, nanoseconds: usize) -> Self {
        Self { nanoseconds, ..self }
    }

    pub const fn identity(self, identity: f64) -> Self {
        Self { identity: Some(identity), ..self.reorderable() }
    }

    pub const fn reorderable(self) -> Self {
        Self { is_reorderable: true, ..self }
    }

    pub const fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    pub const fn pole(self, is_pole: fn(f64, f64) -> bool) -> Self {
        Self { is_pole, ..self }
    }

    pub const fn vanishing(self) -> Self {
        Self { may_vanish: true, ..self }
    }

    pub const fn leaving(self, left_to_library: &'static [Kind]) -> Self {
        Self { left_to_library, ..self }
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    #[inline]
    pub fn loop_for(&self, kind: Kind) -> Option<&'static Loop> {
        self.loops.iter().find(|known| known.0 == kind).map(|known| &known.1)
    }
}

/// Declares ufuncs, and the table `CONSTANTS` by which the module offers them.
macro_rules! ufuncs {
    ($($static:ident $name:literal $inputs:literal $rule:expr, [$($($kind:ident)|+: $loop:expr),* $(,)?] $(.$refinement:ident($($argument:expr)?))*;)*) => {
        $(pub static $static: Ufunc = Ufunc::new($name, $inputs, $rule, &[$($((Kind::$kind, $loop),)+)*])$(.$refinement($($argument)?))*;)*

        pub static CONSTANTS: &[Native] = &[$(constant!(|vm: &mut Vm| vm.new_object(super::class::Function(&$static)), concat!("numpy.", $name))),*];
    };
}

pub(crate) use ufuncs;
