//! Which temporaries of a suspended frame matter, and what for. A checkpoint stores just these.

use super::generate::{falls_through, target_of};
use crate::eval::code::{CaptureFrom, Code, Constant, Op, Reg, Site};

/// What a temporary is next used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// The variable of a comprehension, which may be unbound.
    Variable,
    Value,
    Cell,
    /// The turns of a `while` loop.
    Counter,
    /// The three registers of a `for` loop, from this one on.
    Loop,
    /// A function and its receiver, in this register and the next.
    Method,
}

/// The temporaries that the frame may read after it has suspended at the instruction `at`, in the order of evaluation.
pub fn held_temporaries(code: &Code, at: usize) -> Vec<(Reg, Use)> {
    let registers = code.locals.len() as Reg..code.sites[at].live;
    registers.filter_map(|register| Some((register, next_use(code, at, register)?))).collect()
}

/// Whether the frame may read this variable after it has suspended at the instruction `at`.
pub fn is_needed(code: &Code, at: usize, variable: Reg) -> bool {
    next_use(code, at, variable).is_some()
}

fn next_use(code: &Code, at: usize, register: Reg) -> Option<Use> {
    let (mut is_seen, mut pending, mut found) = (vec![false; code.ops.len()], vec![at], None);
    let mut is_start = true;
    while let Some(index) = pending.pop() {
        let (mut op, site) = (code.ops[index], code.sites[index]);
        if register >= site.live || !is_start && std::mem::replace(&mut is_seen[index], true) {
            continue;
        }
        // A `yield` has read its operand by the time it suspends.
        let has_read = std::mem::take(&mut is_start) && matches!(op, Op::Yield { .. });
        if let Some(usage) = reads(code, op, register).filter(|_| !has_read).or_else(|| handles(code, site, register)) {
            found = found.max(Some(usage));
            continue;
        }
        let handler = code.handlers.get(site.handler as usize).filter(|handler| handler.exception != register);
        pending.extend(handler.map(|handler| handler.target as usize));
        if !writes(op, register) {
            pending.extend(falls_through(op).then_some(index + 1).filter(|&next| next < code.ops.len()));
            pending.extend(target_of(&mut op).map(|target| *target as usize));
        }
    }
    found
}

/// Any instruction in a handler may ask which exception is being handled.
fn handles(code: &Code, site: Site, register: Reg) -> Option<Use> {
    let handler = |index: u32| code.handlers.get(index as usize);
    let mut chain = std::iter::successors(handler(site.handling), |inner| handler(inner.outer_handling));
    chain.any(|handler| handler.exception == register).then_some(Use::Value)
}

fn within(register: Reg, first: Reg, count: usize) -> bool {
    register.checked_sub(first).is_some_and(|offset| usize::from(offset) < count)
}

#[rustfmt::skip]
fn reads(code: &Code, op: Op, register: Reg) -> Option<Use> {
    let is = |operand: Reg, usage| (operand == register).then_some(usage);
    let any = |operands: &[Reg]| operands.contains(&register).then_some(Use::Value);
    let run = |first: Reg, count: usize| within(register, first, count).then_some(Use::Value);
    let arguments = |base: Reg, count: u8| run(base.saturating_add(2), count.into());
    match op {
        Op::LoadNone { .. } | Op::LoadBool { .. } | Op::LoadInt { .. } | Op::LoadConst { .. } | Op::Clear { .. }
        | Op::LoadFar { .. } | Op::LoadGlobal { .. } | Op::DeleteGlobal { .. } | Op::LoadCaptured { .. }
        | Op::Jump { .. } | Op::Loop { .. } | Op::Charge { .. } | Op::ReturnNone | Op::RaiseActive | Op::Settle
        | Op::Refuse { .. } | Op::LoadMapped { .. } | Op::StoreMapped { .. } | Op::DeleteMapped { .. } => None,

        Op::CheckBound { src, .. } | Op::JumpIfBound { src, .. } | Op::MakeCell { reg: src } => is(src, Use::Variable),
        Op::LoadCell { cell, .. } => is(cell, Use::Cell),
        Op::StoreCell { src, cell } => is(cell, Use::Cell).or(any(&[src])),
        Op::MakeFunction { index, .. } => code.children[index as usize].captures.iter().find_map(|capture| {
            if let CaptureFrom::Register(cell) = capture.from { is(cell, Use::Cell) } else { None }
        }),
        Op::WhileLoop { counter, .. } => is(counter, Use::Counter),
        Op::ForLoop { state, .. } | Op::ForLoopPair { state, .. } => is(state, Use::Loop),

        Op::Move { src, .. } | Op::StoreFar { src, .. } | Op::StoreGlobal { src, .. } | Op::StoreCaptured { src, .. }
        | Op::Unary { src, .. } | Op::Not { src, .. } | Op::JumpIf { src, .. } | Op::JumpIfNone { src, .. }
        | Op::GetIter { src, .. } | Op::Unpack { src, .. } | Op::Format { src, .. } | Op::Return { src }
        | Op::Yield { src, .. } | Op::Raise { src } | Op::Reraise { src }
        | Op::ForPrepare { state: src } | Op::Delegate { state: src, .. }
        | Op::LoadName { namespace: src, .. } | Op::DeleteName { namespace: src, .. }
        | Op::AddInt { left: src, .. } | Op::SubInt { left: src, .. } | Op::MulInt { left: src, .. }
        | Op::FloorDivInt { left: src, .. } | Op::ModInt { left: src, .. } | Op::JumpIfCompareInt { left: src, .. }
        | Op::GetAttr { object: src, .. } | Op::DeleteAttr { object: src, .. } | Op::GetItemConst { object: src, .. }
        | Op::LoadMethod { object: src, .. } => any(&[src]),

        Op::Add { left, right, .. } | Op::Sub { left, right, .. } | Op::Mul { left, right, .. }
        | Op::Div { left, right, .. } | Op::FloorDiv { left, right, .. } | Op::Mod { left, right, .. }
        | Op::Binary { left, right, .. } | Op::Compare { left, right, .. } | Op::Is { left, right, .. }
        | Op::JumpIfCompare { left, right, .. }
        | Op::Contains { item: left, container: right, .. } | Op::JumpIfContains { item: left, container: right, .. }
        | Op::StoreName { src: left, namespace: right, .. } | Op::SetAttr { object: left, src: right, .. }
        | Op::GetItem { object: left, key: right, .. } | Op::DeleteItem { object: left, key: right }
        | Op::ListAppend { list: left, src: right } | Op::SetAdd { set: left, src: right }
        | Op::FormatWithSpec { src: left, spec: right, .. } | Op::SetFunctionPart { function: left, src: right, .. }
        | Op::RaiseFrom { src: left, cause: right }
        | Op::JumpIfNoMatch { exception: left, classes: right, .. } => any(&[left, right]),
        Op::SetItem { object, key, src } => any(&[object, key, src]),

        Op::BuildTuple { first, count, .. } | Op::BuildList { first, count, .. } | Op::BuildSet { first, count, .. }
        | Op::BuildString { first, count, .. } | Op::Intrinsic { first, count, .. } => run(first, count.into()),
        Op::BuildDict { first, count, .. } => run(first, 2 * usize::from(count)),
        Op::BuildRecord { first, keys, .. } => match &code.constants[keys as usize] {
            Constant::Keys(keys) => run(first, keys.len()),
            _ => None,
        },
        Op::GetSlice { object, bounds, .. } => any(&[object]).or(run(bounds, 3)),
        Op::BuildSlice { bounds: first, .. } | Op::LoadSuperMethod { base: first, .. }
        | Op::CallSpread { base: first, .. } => run(first, 3),
        Op::Call { base, count, .. } | Op::CallKeywords { base, count, .. } => any(&[base]).or(arguments(base, count)),
        Op::CallMethod { base, count, .. } | Op::CallMethodKeywords { base, count, .. } => {
            is(base, Use::Method).or(arguments(base, count))
        }
    }
}

#[rustfmt::skip]
fn writes(op: Op, register: Reg) -> bool {
    match op {
        Op::Move { dst, .. } | Op::LoadNone { dst } | Op::LoadBool { dst, .. } | Op::LoadInt { dst, .. }
        | Op::LoadConst { dst, .. } | Op::Clear { dst } | Op::LoadFar { dst, .. } | Op::LoadGlobal { dst, .. }
        | Op::LoadCell { dst, .. } | Op::LoadCaptured { dst, .. } | Op::LoadName { dst, .. }
        | Op::Add { dst, .. } | Op::Sub { dst, .. } | Op::Mul { dst, .. } | Op::Div { dst, .. }
        | Op::FloorDiv { dst, .. } | Op::Mod { dst, .. } | Op::AddInt { dst, .. } | Op::SubInt { dst, .. }
        | Op::MulInt { dst, .. } | Op::FloorDivInt { dst, .. } | Op::ModInt { dst, .. } | Op::Binary { dst, .. }
        | Op::Unary { dst, .. } | Op::Not { dst, .. } | Op::Compare { dst, .. } | Op::Is { dst, .. }
        | Op::Contains { dst, .. } | Op::ForLoop { dst, .. } | Op::GetIter { dst, .. } | Op::GetAttr { dst, .. }
        | Op::GetItem { dst, .. } | Op::GetItemConst { dst, .. } | Op::GetSlice { dst, .. }
        | Op::BuildTuple { dst, .. } | Op::BuildList { dst, .. } | Op::BuildSet { dst, .. } | Op::BuildDict { dst, .. }
        | Op::BuildRecord { dst, .. } | Op::BuildSlice { dst, .. } | Op::Format { dst, .. }
        | Op::FormatWithSpec { dst, .. } | Op::BuildString { dst, .. } | Op::Call { dst, .. }
        | Op::CallMethod { dst, .. } | Op::CallKeywords { dst, .. } | Op::CallMethodKeywords { dst, .. }
        | Op::CallSpread { dst, .. } | Op::MakeFunction { dst, .. } | Op::Yield { dst, .. } | Op::Delegate { dst, .. }
        | Op::Intrinsic { dst, .. } => dst == register,
        Op::ForLoopPair { dst: first, .. } | Op::LoadMethod { base: first, .. }
        | Op::LoadSuperMethod { base: first, .. } => within(register, first, 2),
        Op::ForPrepare { state } => within(register, state, 3),
        Op::Unpack { first, count, .. } => within(register, first, count.into()),

        Op::CheckBound { .. } | Op::StoreFar { .. } | Op::StoreGlobal { .. } | Op::DeleteGlobal { .. }
        | Op::MakeCell { .. } | Op::StoreCell { .. } | Op::StoreCaptured { .. } | Op::StoreName { .. }
        | Op::DeleteName { .. } | Op::Jump { .. } | Op::JumpIf { .. } | Op::JumpIfNone { .. } | Op::JumpIfBound { .. }
        | Op::JumpIfCompare { .. } | Op::JumpIfCompareInt { .. } | Op::JumpIfContains { .. } | Op::Loop { .. }
        | Op::WhileLoop { .. } | Op::Charge { .. } | Op::SetAttr { .. } | Op::DeleteAttr { .. } | Op::SetItem { .. }
        | Op::DeleteItem { .. } | Op::ListAppend { .. } | Op::SetAdd { .. } | Op::SetFunctionPart { .. }
        | Op::Return { .. } | Op::ReturnNone | Op::Raise { .. } | Op::RaiseFrom { .. } | Op::RaiseActive
        | Op::Reraise { .. } | Op::JumpIfNoMatch { .. } | Op::Settle | Op::Refuse { .. }
        | Op::LoadMapped { .. } | Op::StoreMapped { .. } | Op::DeleteMapped { .. } => false,
    }
}
