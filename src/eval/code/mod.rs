//! Compiled code: what the compiler makes and the VM runs. It is immutable and knows nothing of any heap.

mod intrinsic;
mod op;
mod operators;
mod source;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

pub use intrinsic::Intrinsic;
pub use op::{Op, Reg};
pub use operators::{BinaryOp, CompareOp, Conversion, FunctionPart, Test, UnaryOp};
pub use source::{Mode, Origin, SCRIPT_NAME, Source};

/// The registers that a frame can address. Far slots lie behind them.
pub const WINDOW: usize = 256;

/// A loop turn or a call costs one operation, and one more for each so many instructions in its body.
pub const INSTRUCTIONS_PER_OPERATION: usize = 32;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// The body of a module, function, class, lambda, generator expression or annotation.
#[derive(Clone, Debug)]
pub struct Code {
    pub source: Arc<Source>,
    /// Where it stands. With `role` this identifies it within its source, in every release.
    pub span: Span,
    pub role: Role,
    pub kind: CodeKind,
    pub name: CompactString,
    pub qualified_name: CompactString,
    pub doc: Option<Box<str>>,
    pub parameters: Parameters,
    /// The variables in registers `0..locals.len()`, parameters first. All but the parameters are unbound on entry.
    pub locals: Vec<CompactString>,
    /// The variables in far slots, unbound on entry.
    pub far_locals: Vec<CompactString>,
    /// Those of its comprehensions, if it names `locals` or the like.
    pub inline_variables: Vec<InlineVariable>,
    /// The registers in use, temporaries included: at most `WINDOW - 1`.
    pub register_count: u8,
    pub captures: Vec<Capture>,
    /// Ends with an instruction that does not fall through.
    pub ops: Vec<Op>,
    /// One for each of `ops`.
    pub sites: Vec<Site>,
    pub handlers: Vec<Handler>,
    /// In the order of the instructions.
    pub suspensions: Vec<Suspension>,
    pub constants: Vec<Constant>,
    pub names: Vec<CompactString>,
    pub children: Vec<Arc<Code>>,
    /// For the top level of what `exec` runs: the names that are declared `global` anywhere in it.
    pub declared_globals: Box<[CompactString]>,
    /// Set if it has a placeholder for its body. Its variables, instructions and children are then not the real ones.
    pub deferred: Option<Box<Deferred>>,
}

/// What it takes to compile the body of a package's function later.
#[derive(Clone, Debug)]
pub struct Deferred {
    /// Where the line of the `def` begins.
    pub start: usize,
    /// What has to stand before that line.
    pub header: Box<str>,
    pub whole: OnceLock<Result<Arc<Code>, String>>,
}

impl Code {
    /// Itself and all the code inside it, in the order of the source.
    pub fn descendants(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|code| pending.extend(code.children.iter().rev())))
    }

    /// The memory that it takes, without its children and its source.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.ops[..]) + size_of_val(&self.sites[..])
    }
}

/// What a piece of code is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Returns the value of a trailing expression statement, else None.
    Module,
    /// A `def`, a lambda or a generator expression.
    Function,
    ClassBody,
    /// Lazily evaluated: annotations, bounds and defaults of type parameters, the value of an alias.
    Thunk,
}

/// What calling the code gives. A module with a top-level `await` is a coroutine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    Plain,
    Generator,
    Coroutine,
    AsyncGenerator,
}

/// The parameters fill the first registers: positional, keyword-only, `*args`, `**kwargs`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parameters {
    pub positional_only: u8,
    /// Includes the positional-only ones.
    pub positional: u8,
    pub keyword_only: u8,
    pub has_varargs: bool,
    pub has_kwargs: bool,
}

impl Parameters {
    /// How many can be passed one by one.
    pub fn named(self) -> usize {
        usize::from(self.positional) + usize::from(self.keyword_only)
    }

    pub fn total(self) -> usize {
        self.named() + usize::from(self.has_varargs) + usize::from(self.has_kwargs)
    }
}

/// A variable of a comprehension, which is in a temporary while the code in `span` runs.
#[derive(Clone, Debug)]
pub struct InlineVariable {
    pub name: CompactString,
    pub register: Reg,
    pub span: Span,
}

/// A variable of an enclosing function.
#[derive(Clone, Debug)]
pub struct Capture {
    pub name: CompactString,
    pub from: CaptureFrom,
}

/// Where the frame that runs `MakeFunction` holds a cell.
#[derive(Clone, Copy, Debug)]
pub enum CaptureFrom {
    Register(Reg),
    Far(u32),
    Captured(u32),
}

/// What is statically known at one instruction.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// What a traceback underlines.
    pub span: Span,
    /// The index in [`Code::handlers`] of the innermost handler, or [`Site::NO_HANDLER`].
    pub handler: u32,
    /// The registers below this are allocated, every operand among them. The collector and a suspending generator keep
    /// just these.
    pub live: u8,
    /// The `exception` registers of the enclosing `except`, `finally` and `with` exits form a chain through
    /// [`Handler::outer_handling`]; this is the index in [`Code::handlers`] of the innermost, or [`Site::NO_HANDLER`].
    ///
    /// The first of them that holds an exception is the one being handled, so entering and leaving a handler costs
    /// nothing at run time. A `finally` reached without an exception must have put something else there.
    pub handling: u32,
}

impl Site {
    pub const NO_HANDLER: u32 = u32::MAX;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RegisterSet([u64; WINDOW / 64]);

impl RegisterSet {
    pub fn contains(&self, reg: Reg) -> bool {
        self.0[usize::from(reg / 64)] >> (reg % 64) & 1 != 0
    }

    pub fn set(&mut self, reg: Reg, is_member: bool) {
        let word = &mut self.0[usize::from(reg / 64)];
        *word = *word & !(1 << (reg % 64)) | u64::from(is_member) << (reg % 64);
    }

    pub fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| words(self.0[at], other.0[at])))
    }
}

/// An instruction at which a frame can be left waiting.
#[derive(Clone, Copy, Debug)]
pub struct Suspension {
    pub at: u32,
    /// The variables that are certainly bound there.
    pub bound: RegisterSet,
}

/// Where an exception goes: into the register `exception`, and on at `target`.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub target: u32,
    pub exception: Reg,
    /// [`Site::handling`] as it is outside this handler's statement.
    pub outer_handling: u32,
}

#[derive(Clone, Debug)]
pub enum Constant {
    None,
    Bool(bool),
    Ellipsis,
    Int(i64),
    /// The digits, without sign, prefix or underscores, of an integer too large for `Int`.
    BigInt {
        digits: Box<str>,
        radix: u8,
    },
    Float(f64),
    Imaginary(f64),
    Str(CompactString),
    Bytes(Box<[u8]>),
    Tuple(Vec<Constant>),
    /// Stands for a set display that is only searched or iterated over.
    FrozenSet(Vec<Constant>),
    /// The names of a call's keyword arguments.
    Keywords(Vec<CompactString>),
    /// The distinct string keys of a dict display.
    Keys(Vec<CompactString>),
}

impl Constant {
    /// Whether it has text with a [stand-in](crate::unicode::surrogates).
    pub fn has_stand_in(&self) -> bool {
        let mut pending = smallvec::SmallVec::<[&Self; 8]>::from_elem(self, 1);
        while let Some(constant) = pending.pop() {
            let texts = match constant {
                Self::Str(text) => std::slice::from_ref(text),
                Self::Keys(texts) => texts,
                Self::Tuple(items) | Self::FrozenSet(items) => {
                    pending.extend(items);
                    continue;
                }
                _ => continue,
            };
            if texts.iter().any(|text| !text.is_ascii() && crate::unicode::surrogates::has_stand_in(text)) {
                return true;
            }
        }
        false
    }
}
