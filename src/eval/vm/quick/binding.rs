//! The calls of the hot loop that need more than their arguments in order. Declining changes nothing that is reachable.

use super::calls::Window;
use super::objects::{new_instance, new_tuple};
use crate::builtins::dict::{self, Dict};
use crate::builtins::function::Function;
use crate::builtins::generator::Generator;
use crate::eval::code::{CodeKind, Op, WINDOW};
use crate::eval::vm::{Frame, Linked, Resume};
use crate::prelude::*;
use crate::runtime::heap::Arena;
use crate::runtime::object::{Action, Cache, Layout};

/// The most parameters, and the most arguments, of such a call.
const MAX_ARGUMENTS: usize = 12;

pub enum Bound {
    /// The registers from `first` on are the locals of a frame that is to be pushed.
    Frame {
        function: Id<Function>,
        first: u8,
        resume: Resume,
    },
    /// The call has made this generator, at this cost.
    Generator(Id<Generator>, u32),
    Declined,
}

/// Where the arguments of a call are, besides its receiver.
#[derive(Clone, Copy)]
enum Arguments {
    /// In registers. The last go by the names in this tuple, if it is one.
    Listed { first: usize, count: usize, names: Value },
    /// In a list or a tuple, and in a dict or None.
    Spread { items: Value, keywords: Value },
}

/// Binds the arguments of a call instruction, if a function written in Python is to get them.
#[inline(never)]
pub fn bind(
    heap: &mut Heap,
    (codes, cache): (&Arena<Linked>, &Cache),
    caller: &Linked,
    registers: &mut Window,
    op: &Op,
) -> Bound {
    let listed =
        |base: u8, count: u8, names| Arguments::Listed { first: usize::from(base) + 2, count: count.into(), names };
    let (base, is_method, arguments) = match *op {
        Op::Call { base, count, .. } => (base, false, listed(base, count, Value::None)),
        Op::CallMethod { base, count, .. } => (base, true, listed(base, count, Value::None)),
        Op::CallKeywords { base, count, names, .. } => {
            (base, false, listed(base, count, caller.constants[names as usize]))
        }
        Op::CallMethodKeywords { base, count, names, .. } => {
            (base, true, listed(base, count, caller.constants[names as usize]))
        }
        Op::CallSpread { base, .. } => {
            let (items, keywords) = (registers[usize::from(base) + 1], registers[usize::from(base) + 2]);
            (base, false, Arguments::Spread { items, keywords })
        }
        _ => return Bound::Declined,
    };
    let receiver = if is_method { registers[usize::from(base) + 1] } else { Value::Unbound };
    if !heap.has_room() {
        return Bound::Declined;
    }
    let target = target(heap, cache, registers[usize::from(base)], receiver);
    target.and_then(|target| enter(heap, codes, target, arguments, registers, base + 1)).unwrap_or(Bound::Declined)
}

/// The function that a call comes to, its first argument or unbound, and what its return means.
type Target = (Id<Function>, Value, Resume);

#[inline(always)]
fn target(heap: &mut Heap, cache: &Cache, callable: Value, receiver: Value) -> Option<Target> {
    match callable {
        Value::Function(function) => Some((function, receiver, Resume::Caller)),
        _ if receiver.is_bound() => None,
        Value::Method(id) if let Value::Function(function) = heap[id].function => {
            Some((function, heap[id].receiver, Resume::Caller))
        }
        Value::Class(class) if let Some(&Action::Method(init)) = cache.get(Layout::call_class(class), names::INIT) => {
            Some((init, new_instance(heap, class), Resume::Constructor))
        }
        _ => None,
    }
}

#[inline(always)]
fn enter(
    heap: &mut Heap,
    codes: &Arena<Linked>,
    (function, receiver, resume): Target,
    arguments: Arguments,
    registers: &mut Window,
    first: u8,
) -> Option<Bound> {
    let code = heap[function].code;
    let callee = &codes[code];
    let (kind, local_count) = (callee.code().kind, usize::from(callee.local_count));
    let is_possible = callee.binds_quickly && usize::from(first) + local_count <= WINDOW;
    if !is_possible || kind != CodeKind::Plain && resume == Resume::Constructor {
        return None;
    }
    let mut parameters = [Value::Unbound; MAX_ARGUMENTS];
    let parameters = parameters.get_mut(..callee.code().parameters.total())?;
    fill(heap, function, callee, receiver, (arguments, registers), parameters)?;
    if kind == CodeKind::Plain {
        set_locals(&mut registers[usize::from(first)..][..local_count], parameters);
        if resume == Resume::Constructor {
            registers[usize::from(first) - 1] = receiver;
        }
        return Some(Bound::Frame { function, first, resume });
    }
    let mut saved = Vec::with_capacity(usize::from(callee.register_count));
    saved.resize(local_count, Value::Unbound);
    set_locals(&mut saved, parameters);
    let generator = Generator::new(kind, Frame::new(code, function, 0, 0, Resume::Native), saved);
    Some(Bound::Generator(heap.put(generator), callee.cost))
}

#[inline(always)]
fn set_locals(locals: &mut [Value], parameters: &[Value]) {
    let (own, others) = locals.split_at_mut(parameters.len());
    own.iter_mut().zip(parameters).for_each(|(local, value)| *local = value.copy_by_words());
    others.fill(Value::Unbound);
}

/// Gives each parameter its value in `slots`. `None` for a call that is wrong or needs the general rules.
#[inline(always)]
fn fill(
    heap: &mut Heap,
    function: Id<Function>,
    callee: &Linked,
    receiver: Value,
    (arguments, registers): (Arguments, &Window),
    slots: &mut [Value],
) -> Option<()> {
    let parameters = callee.code().parameters;
    let (positional, named) = (usize::from(parameters.positional), parameters.named());
    let (in_order, keyword_count) = match arguments {
        Arguments::Listed { first, count, names } => {
            let keyword_count = heap.sequence(names).map_or(0, <[Value]>::len);
            (&registers[first..first + count - keyword_count], keyword_count)
        }
        Arguments::Spread { items, keywords: Value::Dict(keywords) } => (heap.sequence(items)?, heap[keywords].len()),
        Arguments::Spread { items, keywords } => (heap.sequence(items).filter(|_| keywords.is_none())?, 0),
    };
    let in_order_count = in_order.len();
    let count = in_order_count + usize::from(receiver.is_bound());
    if count + keyword_count > MAX_ARGUMENTS || count > positional && !parameters.has_varargs {
        return None;
    }
    let given = receiver.bound().into_iter().chain(in_order.iter().map(|value| value.copy_by_words()));
    if parameters.has_varargs {
        let mut all = [Value::Unbound; MAX_ARGUMENTS];
        all.iter_mut().zip(given).for_each(|(slot, value)| *slot = value);
        let (own, extra) = all[..count].split_at(count.min(positional));
        slots.iter_mut().zip(own).for_each(|(slot, value)| *slot = value.copy_by_words());
        slots[named] = new_tuple(heap, extra);
    } else {
        slots.iter_mut().zip(given).for_each(|(slot, value)| *slot = value);
    }
    let rest = parameters.has_kwargs.then(|| heap.put_blank::<Dict>());
    if let Some(rest) = rest {
        *slots.last_mut()? = rest.into();
    }
    for position in 0..keyword_count {
        let (name, value) = match arguments {
            Arguments::Listed { first, names, .. } => {
                (heap.sequence(names)?[position], registers[first + in_order_count + position])
            }
            Arguments::Spread { keywords: Value::Dict(keywords), .. } => heap[keywords].entry_at(position)?,
            Arguments::Spread { .. } => return None,
        };
        let Value::Str(text) = name else { return None };
        let mut known = callee.parameter_names.iter();
        // A name that is written in a call is the parameter's very string. One from a dict need not be.
        let at = match known.clone().position(|&known| known == text) {
            None if matches!(arguments, Arguments::Spread { .. }) => {
                known.position(|&known| heap.str(known) == heap.str(text))
            }
            at => at,
        };
        match at {
            Some(at) if at < usize::from(parameters.positional_only) || slots[at].is_bound() => return None,
            Some(at) => slots[at] = value,
            None => dict::quick_set(heap, rest?, name, value).then_some(())?,
        }
    }
    for (at, slot) in slots[..named].iter_mut().enumerate().skip(count.min(positional)) {
        if !slot.is_bound() {
            let function = &heap[function];
            *slot = if at < positional {
                *heap.sequence(function.defaults)?.iter().nth_back(positional - 1 - at)?
            } else {
                let Value::Dict(defaults) = function.details.as_ref()?.keyword_defaults else { return None };
                dict::quick_get(heap, defaults, callee.parameter_names[at].into())?.bound()?
            };
        }
    }
    Some(())
}
