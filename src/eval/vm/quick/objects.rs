//! The instructions of the hot loop that make small objects. They stand apart so that the loop keeps its registers.

use super::calls::Window;
use super::lookups::special_function;
use super::patterns;
use crate::builtins::dict::{self, Dict};
use crate::builtins::format::quick_format;
use crate::builtins::function::{BoundMethod, Function};
use crate::builtins::generator::State;
use crate::builtins::iter::Iter;
use crate::builtins::sequence::quick_bound;
use crate::builtins::set::{self, Set};
use crate::builtins::short_sequences::{SHORT, concatenate, repeat};
use crate::eval::code::{CaptureFrom, CodeKind, Conversion, Intrinsic, Op, Reg};
use crate::eval::vm::{Frame, Linked};
use crate::prelude::*;
use crate::runtime::heap::{Arena, Tuple, Variable};
use crate::runtime::object::{Cache, Class, Instance};
use crate::security::Effort;

/// The longest dict or set display that is built here.
const MAX_HASHED_ITEMS: u8 = 4;

/// Runs the instruction; or returns `None`, having changed nothing that is reachable.
#[inline(never)]
pub fn make(
    heap: &mut Heap,
    effort: &mut Effort,
    (codes, cache): (&Arena<Linked>, &Cache),
    frame: &Frame,
    registers: &mut Window,
    op: &Op,
) -> Option<()> {
    if !heap.has_room() {
        return None;
    }
    let at = |register: Reg| registers[usize::from(register)];
    let span = |first: Reg, count: usize| &registers[usize::from(first)..][..count];
    let (dst, value) = match *op {
        Op::Add { dst, left, right, in_place } => match (at(left), at(right)) {
            (Value::Str(left), Value::Str(right)) => {
                effort.count(Effort::SHORTCUT);
                (dst, heap.quick_concat(left, right).bound()?)
            }
            (left, right) if !in_place => (dst, concatenate(heap, left, right).bound()?),
            _ => return None,
        },
        Op::Mul { dst, left, right, in_place: false } => (dst, repeat(heap, at(left), at(right)).bound()?),
        Op::MulInt { dst, left, right, in_place: false } => {
            (dst, repeat(heap, at(left), Value::Int(right.into())).bound()?)
        }
        Op::BuildTuple { dst, first, count } => (dst, new_tuple(heap, span(first, count.into()))),
        Op::BuildList { dst, first, count } => (dst, heap.put(span(first, count.into()).to_vec()).into()),
        Op::BuildRecord { dst, first, keys } => {
            effort.count(Effort::SEARCH);
            let Value::Dict(template) = codes.alive(frame.code).constants[keys as usize] else { return None };
            (dst, heap.put(heap[template].with_values(span(first, heap[template].len()))).into())
        }
        Op::BuildDict { dst, first, count: count @ ..=MAX_HASHED_ITEMS } => {
            effort.count(Effort::STEP.times(count.into()));
            let dict = heap.put_blank::<Dict>();
            let mut pairs = span(first, 2 * usize::from(count)).chunks_exact(2);
            (dst, pairs.all(|pair| dict::quick_set(heap, dict, pair[0], pair[1])).then_some(dict)?.into())
        }
        Op::BuildSet { dst, first, count: count @ ..=MAX_HASHED_ITEMS } => {
            effort.count(Effort::SHORTCUT.times(count.into()));
            let set = heap.put(Set::empty(false));
            (dst, span(first, count.into()).iter().all(|&item| set::quick_add(heap, set, item)).then_some(set)?.into())
        }
        Op::BuildString { dst, first, count } => (dst, heap.quick_build_string(span(first, count.into())).bound()?),
        Op::FormatWithSpec { dst, src, spec, conversion: Conversion::None } => {
            (dst, quick_format(heap, at(src), at(spec)).bound()?)
        }
        Op::GetSlice { dst, object, bounds } => (dst, slice(heap, at(object), span(bounds, 3))?),
        Op::GetIter { dst, src } if let Value::Iter(_) = at(src) => (dst, at(src)),
        Op::GetIter { dst, src } => (dst, heap.put(Iter::over(heap, at(src))?).into()),
        Op::MakeCell { reg } => (reg, heap.put(Variable(at(reg))).into()),
        Op::MakeFunction { dst, index } => (dst, function(heap, codes, frame, registers, index)?),
        Op::Intrinsic { first, which: Intrinsic::KeywordsMerge, .. } => {
            return merge(heap, at(first + 1), at(first + 2));
        }
        Op::Intrinsic { first, which: Intrinsic::DictUpdate, .. } => return merge(heap, at(first), at(first + 1)),
        Op::Intrinsic { dst, first, count, which: Intrinsic::MatchSequence } => {
            (dst, patterns::sequence(heap, span(first, count.into()))?)
        }
        Op::Intrinsic { dst, first, count, which: Intrinsic::MatchMapping } => {
            effort.count(Effort::SHORTCUT);
            (dst, patterns::mapping(heap, span(first, count.into()))?)
        }
        Op::Intrinsic { dst, first, which, .. } => (dst, intrinsic(heap, cache, which, at(first))?),
        _ => return None,
    };
    registers[usize::from(dst)] = value;
    Some(())
}

/// `**more` in a call or a display, if one of the two dicts is empty and the other short.
fn merge(heap: &mut Heap, target: Value, more: Value) -> Option<()> {
    let (Value::Dict(target), Value::Dict(more)) = (target, more) else { return None };
    (heap[more].is_empty() || dict::quick_fill(heap, target, more)).then_some(())
}

/// The common cases of those that take one operand.
fn intrinsic(heap: &mut Heap, cache: &Cache, which: Intrinsic, operand: Value) -> Option<Value> {
    let name = match which {
        Intrinsic::Awaitable | Intrinsic::AwaitableFromEnter | Intrinsic::AwaitableFromExit => {
            let Value::Generator(id) = operand else { return None };
            return (heap[id].kind == CodeKind::Coroutine && heap[id].state == State::Created).then_some(operand);
        }
        Intrinsic::YieldFromIter => {
            return matches!(operand, Value::Generator(id) if heap[id].can_step()).then_some(operand);
        }
        Intrinsic::LoadEnter => names::ENTER,
        Intrinsic::LoadExit => names::EXIT,
        Intrinsic::LoadAsyncEnter => names::AENTER,
        Intrinsic::LoadAsyncExit => names::AEXIT,
        _ => return None,
    };
    let function = special_function(heap, cache, operand, name)?.into();
    Some(heap.put(BoundMethod { function, receiver: operand }).into())
}

#[inline(always)]
fn slice(heap: &mut Heap, object: Value, bounds: &[Value]) -> Option<Value> {
    let &[start, stop, Value::None] = bounds else { return reversed_part(heap, object, bounds) };
    if let Value::Str(text) = object {
        return heap.quick_substring(text, start, stop).bound();
    }
    let items = heap.sequence(object)?;
    let (start, stop) = (quick_bound(start, items.len(), 0)?, quick_bound(stop, items.len(), items.len())?);
    let part = items.get(start..stop).filter(|part| part.len() <= SHORT)?;
    Some(match object {
        Value::List(_) => heap.put(part.to_vec()).into(),
        _ if part.len() == items.len() => object,
        _ => {
            let part = Tuple::from_slice(part);
            heap.put(part).into()
        }
    })
}

/// `items[start::-1]` of a list.
#[inline(never)]
fn reversed_part(heap: &mut Heap, object: Value, bounds: &[Value]) -> Option<Value> {
    let (Value::List(list), &[start, Value::None, Value::Int(-1)]) = (object, bounds) else { return None };
    let part = match start {
        Value::None => &heap[list][..],
        _ => heap[list].get(..=usize::try_from(start.small_int()?).ok()?)?,
    };
    let part: Vec<Value> = Some(part).filter(|part| part.len() <= SHORT)?.iter().rev().copied().collect();
    Some(heap.put(part).into())
}

#[inline(always)]
fn function(heap: &mut Heap, codes: &Arena<Linked>, frame: &Frame, registers: &Window, index: u32) -> Option<Value> {
    let code = Some(codes.alive(frame.code).children[index as usize]).filter(|&child| child != Id::DANGLING)?;
    let mut function = Function::new(code);
    for capture in Some(&codes[code].code().captures).filter(|captures| captures.len() <= SHORT)? {
        function.captures.push(match capture.from {
            CaptureFrom::Register(register) if let Value::Cell(cell) = registers[usize::from(register)] => cell,
            CaptureFrom::Captured(index) => heap[frame.function].captures[index as usize],
            _ => return None,
        });
    }
    Some(heap.put(function).into())
}

#[inline(never)]
pub fn new_instance(heap: &mut Heap, class: Id<Class>) -> Value {
    let (shape, id) = (heap[class].shape, heap.put_blank::<Instance>());
    heap[id].shape = shape;
    id.into()
}

/// Short tuples are built where they will stay, without a call to `memcpy`.
#[inline(always)]
pub fn new_tuple(heap: &mut Heap, items: &[Value]) -> Value {
    match *items {
        [] => heap.put_made(Tuple::new),
        [first] => heap.put_made(|| Tuple::from_buf_and_len([first, Value::Unbound, Value::Unbound], 1)),
        [first, second] => heap.put_made(|| Tuple::from_buf_and_len([first, second, Value::Unbound], 2)),
        [first, second, third] => heap.put_made(|| Tuple::from_buf([first, second, third])),
        _ => heap.put(Tuple::from_slice(items)),
    }
    .into()
}
