//! The calls of the hot loop that need more than their arguments in order. Declining changes nothing that is reachable.

use super::calls::Window;
use super::objects::new_tuple;
use crate::builtins::dict::{self, Dict};
use crate::builtins::function::Function;
use crate::builtins::generator::Generator;
use crate::eval::code::{CodeKind, WINDOW};
use crate::eval::vm::{Frame, Linked, Resume};
use crate::prelude::*;

/// The most parameters, and the most arguments, of such a call.
const MAX_ARGUMENTS: usize = 10;

/// The arguments of a call. The last of `values` go by the names in the tuple `names`, if it is one.
struct Arguments {
    values: [Value; MAX_ARGUMENTS],
    count: usize,
    names: Value,
}

impl Arguments {
    #[inline(always)]
    fn new(given: &[Value], names: Value) -> Option<Self> {
        let mut values = [Value::Unbound; MAX_ARGUMENTS];
        values.get_mut(..given.len())?.iter_mut().zip(given).for_each(|(slot, &value)| *slot = value.copy_by_words());
        Some(Self { values, count: given.len(), names })
    }
}

pub enum Bound {
    /// The registers are the callee's locals.
    Frame,
    Generator(Id<Generator>),
    Declined,
}

/// Binds the `count` arguments in the registers from `first` on.
#[inline(never)]
pub fn bind(
    heap: &mut Heap,
    function: Id<Function>,
    callee: &Linked,
    registers: &mut Window,
    (first, count): (usize, usize),
    names: Value,
) -> Bound {
    match Arguments::new(&registers[first..first + count], names) {
        Some(arguments) => bind_arguments(heap, function, callee, registers, first, &arguments),
        None => Bound::Declined,
    }
}

/// Binds `*items, **keywords`, if there are no keywords.
#[inline(never)]
pub fn bind_spread(
    heap: &mut Heap,
    function: Id<Function>,
    callee: &Linked,
    registers: &mut Window,
    base: usize,
) -> Bound {
    let (items, keywords) = (registers[base + 1], registers[base + 2]);
    let items = heap.sequence(items).filter(|_| heap.quick_truth(keywords) == Some(false));
    match items.and_then(|items| Arguments::new(items, Value::None)) {
        Some(arguments) => bind_arguments(heap, function, callee, registers, base + 2, &arguments),
        None => Bound::Declined,
    }
}

fn bind_arguments(
    heap: &mut Heap,
    function: Id<Function>,
    callee: &Linked,
    registers: &mut Window,
    first: usize,
    arguments: &Arguments,
) -> Bound {
    let (kind, local_count) = (callee.code().kind, usize::from(callee.local_count));
    let mut parameters = [Value::Unbound; MAX_ARGUMENTS];
    let is_possible = callee.binds_quickly && first + local_count <= WINDOW && heap.has_room();
    if !is_possible || fill(heap, function, callee, arguments, &mut parameters).is_none() {
        return Bound::Declined;
    }
    let locals = (0..local_count).map(|position| parameters.get(position).copied().unwrap_or_default());
    if kind == CodeKind::Plain {
        registers[first..].iter_mut().zip(locals).for_each(|(register, local)| *register = local);
        return Bound::Frame;
    }
    let mut saved = Vec::with_capacity(usize::from(callee.register_count));
    saved.extend(locals);
    let frame = Frame::new(heap[function].code, function, 0, 0, Resume::Native);
    Bound::Generator(heap.put(Generator::new(kind, frame, saved)))
}

/// Gives each parameter its value in `slots`. `None` for a call that is wrong or needs the general rules.
#[inline(always)]
fn fill(
    heap: &mut Heap,
    function: Id<Function>,
    callee: &Linked,
    arguments: &Arguments,
    slots: &mut [Value],
) -> Option<()> {
    let parameters = callee.code().parameters;
    let (positional, named) = (usize::from(parameters.positional), parameters.named());
    let slots = slots.get_mut(..parameters.total())?;
    let keyword_count = heap.sequence(arguments.names).map_or(0, <[Value]>::len);
    let (in_order, by_name) = arguments.values[..arguments.count].split_at(arguments.count - keyword_count);
    let (given, extra) = in_order.split_at(in_order.len().min(positional));
    slots.iter_mut().zip(given).for_each(|(slot, &value)| *slot = value.copy_by_words());
    if parameters.has_varargs {
        slots[named] = new_tuple(heap, extra);
    } else if !extra.is_empty() {
        return None;
    }
    let rest = parameters.has_kwargs.then(|| heap.put_blank::<Dict>());
    if let Some(rest) = rest {
        *slots.last_mut()? = rest.into();
    }
    for (position, &value) in by_name.iter().enumerate() {
        let name = heap.sequence(arguments.names)?[position];
        match callee.parameter_names.iter().position(|&known| Value::Str(known) == name) {
            Some(at) if at < usize::from(parameters.positional_only) || slots[at].is_bound() => return None,
            Some(at) => slots[at] = value,
            None => dict::quick_set(heap, rest?, name, value).then_some(())?,
        }
    }
    for (at, slot) in slots[..named].iter_mut().enumerate().skip(given.len()) {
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
