//! The operators and other small operands of instructions.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    MatMul,
    Div,
    FloorDiv,
    Mod,
    Pow,
    LShift,
    RShift,
    And,
    Xor,
    Or,
}

impl BinaryOp {
    /// The operator as it is written.
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "@", "/", "//", "%", "**", "<<", ">>", "&", "^", "|"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Neg,
    Pos,
    Invert,
}

/// A rich comparison. Each discriminant is the set of outcomes that satisfy it: less 1, equal 2, greater 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Lt = 1,
    Eq = 2,
    Le = 3,
    Gt = 4,
    Ne = 5,
    Ge = 6,
}

impl CompareOp {
    /// The operator as it is written.
    pub fn symbol(self) -> &'static str {
        ["<", "==", "<=", ">", "!=", ">="][self as usize - 1]
    }

    /// The comparison that gives the same answer with the operands swapped.
    pub fn swapped(self) -> Self {
        match self {
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
            symmetric => symmetric,
        }
    }

    /// Whether operands in this order satisfy the comparison.
    #[inline]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        (self as u8 >> (order as i8 + 1)) & 1 != 0
    }

    /// [`holds`](Self::holds) where the operands may be unordered, as NaN is.
    #[inline]
    pub fn holds_partial(self, order: Option<std::cmp::Ordering>) -> bool {
        order.map_or(self == Self::Ne, |order| self.holds(order))
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }
}

/// A comparison and the result on which to jump, in one byte.
///
/// The low three bits are the outcomes on which to jump, so that ordered operands need one shift and no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test(u8);

impl Test {
    const NEGATED: u8 = 8;

    pub fn new(op: CompareOp, when: bool) -> Self {
        Self(if when { op as u8 } else { (op as u8 ^ 7) | Self::NEGATED })
    }

    pub fn when(self) -> bool {
        self.0 & Self::NEGATED == 0
    }

    pub fn op(self) -> CompareOp {
        use CompareOp::{Eq, Ge, Gt, Le, Lt, Ne};
        let outcomes = if self.when() { self.0 } else { !self.0 & 7 };
        [Lt, Eq, Le, Gt, Ne, Ge][usize::from(outcomes) - 1]
    }

    /// Whether to jump for operands in this order.
    #[inline]
    pub fn jumps(self, order: std::cmp::Ordering) -> bool {
        (self.0 >> (order as i8 + 1)) & 1 != 0
    }
}

/// The `!s`, `!r` or `!a` of a replacement field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    None,
    Str,
    Repr,
    Ascii,
}

/// What a `def` evaluates besides its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionPart {
    /// A tuple.
    Defaults,
    /// A dict.
    KeywordDefaults,
    /// A function of no arguments that returns the dict of annotations.
    Annotate,
    /// A tuple.
    TypeParameters,
}
