//! The instruction set.
//!
//! A frame sees a window of 256 registers, so a `u8` operand needs no bounds check. Parameters come first, then
//! locals, then temporaries in stack order. Unless its doc says otherwise, an instruction reads all its operands
//! before it writes `dst`, and leaves `dst` alone when it raises: `dst` may be an operand or a variable.
//!
//! `name` operands index [`Code::names`](super::Code::names); linking rewrites them to the interpreter's own ids.

use super::{BinaryOp, CompareOp, Conversion, FunctionPart, Intrinsic, UnaryOp};

/// A register of the current frame.
pub type Reg = u8;

/// One instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Op {
    Move { dst: Reg, src: Reg },
    LoadNone { dst: Reg },
    LoadBool { dst: Reg, value: bool },
    LoadInt { dst: Reg, value: i32 },
    LoadConst { dst: Reg, index: u32 },
    /// Makes `dst` unbound. Storing such a register into a cell or a far slot unbinds that.
    Clear { dst: Reg },
    /// Raises UnboundLocalError when `src` is unbound. No other instruction checks its registers.
    CheckBound { src: Reg, name: u32 },
    /// Reads a local that did not fit the window, unchecked.
    LoadFar { dst: Reg, slot: u32 },
    StoreFar { src: Reg, slot: u32 },
    /// Reads a global, else a tool or a builtin, else raises NameError (or refuses the name).
    LoadGlobal { dst: Reg, name: u32 },
    StoreGlobal { src: Reg, name: u32 },
    DeleteGlobal { name: u32 },
    /// Replaces the content of `reg`, bound or not, with a new cell that holds it.
    MakeCell { reg: Reg },
    /// Reads the cell in register `cell`; UnboundLocalError when it is empty.
    LoadCell { dst: Reg, cell: Reg, name: u32 },
    StoreCell { src: Reg, cell: Reg },
    /// Reads the running function's captured cell; NameError when it is empty.
    LoadCaptured { dst: Reg, index: u32 },
    StoreCaptured { src: Reg, index: u32 },
    /// Reads from the class namespace in register `namespace`; `dst` becomes unbound when the name is absent.
    LoadName { dst: Reg, namespace: Reg, name: u32 },
    StoreName { src: Reg, namespace: Reg, name: u32 },
    DeleteName { namespace: Reg, name: u32 },

    // The common operators have instructions of their own. `in_place` selects `+=` over `+`.
    Add { dst: Reg, left: Reg, right: Reg, in_place: bool },
    Sub { dst: Reg, left: Reg, right: Reg, in_place: bool },
    Mul { dst: Reg, left: Reg, right: Reg, in_place: bool },
    Div { dst: Reg, left: Reg, right: Reg, in_place: bool },
    FloorDiv { dst: Reg, left: Reg, right: Reg, in_place: bool },
    Mod { dst: Reg, left: Reg, right: Reg, in_place: bool },
    AddInt { dst: Reg, left: Reg, right: i32, in_place: bool },
    SubInt { dst: Reg, left: Reg, right: i32, in_place: bool },
    MulInt { dst: Reg, left: Reg, right: i32, in_place: bool },
    /// `right` is positive.
    FloorDivInt { dst: Reg, left: Reg, right: i32, in_place: bool },
    /// `right` is positive.
    ModInt { dst: Reg, left: Reg, right: i32, in_place: bool },
    Binary { dst: Reg, left: Reg, right: Reg, op: BinaryOp, in_place: bool },
    Unary { dst: Reg, src: Reg, op: UnaryOp },
    Not { dst: Reg, src: Reg },
    Compare { dst: Reg, left: Reg, right: Reg, op: CompareOp },
    Is { dst: Reg, left: Reg, right: Reg, negate: bool },
    Contains { dst: Reg, item: Reg, container: Reg, negate: bool },

    // Jumps go forward. Only `Loop`, `WhileLoop` and `ForLoop` go back, and they pay `cost` operations.
    Jump { target: u32 },
    /// Jumps when the truth of `src` is `when`.
    JumpIf { src: Reg, when: bool, target: u32 },
    JumpIfNone { src: Reg, when: bool, target: u32 },
    JumpIfBound { src: Reg, when: bool, target: u32 },
    /// Jumps when the truth of the comparison is `test`'s `when`.
    JumpIfCompare { left: Reg, right: Reg, test: super::Test, target: u32 },
    JumpIfCompareInt { left: Reg, right: i8, test: super::Test, target: u32 },
    JumpIfContains { item: Reg, container: Reg, when: bool, target: u32 },
    /// A plain back edge: `async for`, and `while` in library code.
    Loop { cost: u16, target: u32 },
    /// The back edge of `while`. Counts turns in `counter`, an int that is zero when the loop is entered.
    WhileLoop { counter: Reg, cost: u16, target: u32 },
    /// Turns the iterable in `state` into loop state that fills `state..state + 3`.
    ForPrepare { state: Reg },
    /// Stands at the foot of a loop: puts the next item in `dst` and jumps back to the body at `target`, or falls
    /// through at the end. `cost` saturates; a longer body adds `Charge`.
    ForLoop { dst: Reg, state: Reg, cost: u8, target: u32 },
    /// `ForLoop` for a target of two parts: the item is unpacked into `dst` and `dst + 1`.
    ForLoopPair { dst: Reg, state: Reg, cost: u8, target: u32 },
    /// Pays for a loop body too long for its back edge's `cost`.
    Charge { cost: u32 },
    /// Calls `iter()`. A generator expression does this to its outermost iterable.
    GetIter { dst: Reg, src: Reg },

    GetAttr { dst: Reg, object: Reg, name: u32 },
    SetAttr { object: Reg, src: Reg, name: u32 },
    DeleteAttr { object: Reg, name: u32 },
    GetItem { dst: Reg, object: Reg, key: Reg },
    /// `GetItem` with a constant key.
    GetItemConst { dst: Reg, object: Reg, index: u32 },
    SetItem { object: Reg, key: Reg, src: Reg },
    DeleteItem { object: Reg, key: Reg },
    /// `object[a:b:c]`, with the three bounds (None where absent) from register `bounds` on.
    GetSlice { dst: Reg, object: Reg, bounds: Reg },

    BuildTuple { dst: Reg, first: Reg, count: u8 },
    BuildList { dst: Reg, first: Reg, count: u8 },
    BuildSet { dst: Reg, first: Reg, count: u8 },
    /// `count` pairs, key before value.
    BuildDict { dst: Reg, first: Reg, count: u8 },
    /// A dict whose keys are the [`Constant::Keys`](super::Constant::Keys) at `keys`, with values from `first` on.
    BuildRecord { dst: Reg, first: Reg, keys: u32 },
    BuildSlice { dst: Reg, bounds: Reg },
    ListAppend { list: Reg, src: Reg },
    SetAdd { set: Reg, src: Reg },
    /// Spreads `src` over `count` registers from `first` on. Writes none of them unless it can write all.
    Unpack { first: Reg, src: Reg, count: u8 },
    /// Formats one f-string field. The result is fit only for `BuildString`.
    Format { dst: Reg, src: Reg, conversion: Conversion },
    FormatWithSpec { dst: Reg, src: Reg, spec: Reg, conversion: Conversion },
    /// Joins strings and results of `Format`.
    BuildString { dst: Reg, first: Reg, count: u8 },

    // A call takes the top of the temporaries: the callable in `base`, a slot for a receiver in `base + 1`, and `count`
    // arguments from `base + 2` on. The callee's frame overlaps them, so all registers from `base` on are lost.
    /// Fills `base` and `base + 1` for a `CallMethod` of `object.name`. `object` may be either of them.
    LoadMethod { base: Reg, object: Reg, name: u32 },
    /// `LoadMethod` for `super().name`: reads whatever `super` names from `base`, the enclosing class from `base + 1`
    /// and the first argument from `base + 2`.
    LoadSuperMethod { base: Reg, name: u32 },
    /// The receiver slot need not be written.
    Call { dst: Reg, base: Reg, count: u8 },
    CallMethod { dst: Reg, base: Reg, count: u8 },
    /// The last arguments are passed by the names in the [`Constant::Keywords`](super::Constant::Keywords) at `names`.
    CallKeywords { dst: Reg, base: Reg, count: u8, names: u32 },
    CallMethodKeywords { dst: Reg, base: Reg, count: u8, names: u32 },
    /// The callable in `base`, an iterable of arguments in `base + 1`, and a fresh dict or None in `base + 2`.
    CallSpread { dst: Reg, base: Reg },
    /// Makes a function of the child code `index`, capturing the cells that it lists.
    MakeFunction { dst: Reg, index: u32 },
    SetFunctionPart { function: Reg, src: Reg, part: FunctionPart },
    Return { src: Reg },
    ReturnNone,

    /// Suspends with `src`; what is sent arrives in `dst`.
    Yield { dst: Reg, src: Reg },
    /// The loop of `yield from` and `await`: drives the iterator in `state` until it returns into `dst`.
    /// `state + 1` carries sent values, and is None at first.
    Delegate { dst: Reg, state: Reg },

    /// `raise src`
    Raise { src: Reg },
    /// `raise src from cause`
    RaiseFrom { src: Reg, cause: Reg },
    /// A bare `raise`.
    RaiseActive,
    /// Sends the caught exception in `src` on its way, adding neither context nor a traceback entry.
    Reraise { src: Reg },
    /// Jumps unless the exception matches the class or tuple of classes in `classes`.
    JumpIfNoMatch { exception: Reg, classes: Reg, target: u32 },
    /// Waits for parallel tool calls, so that a failure lands in the right `try`. Stands before each `try` and `with`
    /// body (outside its handler), and on every normal way out of a handler's range (inside it).
    Settle,

    /// Only linking makes this. It takes the place of an instruction that names an attribute which the policy refuses.
    Refuse { name: u32 },
    // Only linking makes these, for code that `exec` has given a mapping in place of a module. If the name `is_local`,
    // the mapping of local variables comes first.
    LoadMapped { dst: Reg, is_local: bool, name: u32 },
    StoreMapped { src: Reg, is_local: bool, name: u32 },
    DeleteMapped { is_local: bool, name: u32 },

    /// A rare operation on the `count` registers from `first` on, which it leaves unchanged.
    Intrinsic { dst: Reg, first: Reg, count: u8, which: Intrinsic },
}

const _: () = assert!(size_of::<Op>() == 8);
