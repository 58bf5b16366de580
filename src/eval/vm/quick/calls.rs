//! A frame's registers, and the calls of the hot loop that pass their arguments in order.

use super::shorthand::aside;
use crate::builtins::function::Function;
use crate::eval::code::WINDOW;
use crate::eval::vm::Linked;
use crate::prelude::*;

pub type Window = [Value; WINDOW];

#[inline(always)]
pub fn window(stack: &mut [Value], base: usize) -> &mut Window {
    (&mut stack[base..base + WINDOW]).try_into().expect("the length is a window's")
}

/// Turns the `count` arguments from `first` on into the callee's locals: adds defaults, and unbinds the rest.
#[inline(always)]
pub fn fill_locals(
    heap: &Heap,
    function: &Function,
    callee: &Linked,
    registers: &mut Window,
    first: usize,
    count: usize,
) -> bool {
    let Some(arity) = callee.simple_arity.map(usize::from) else { return false };
    let end = first + usize::from(callee.local_count);
    if end > WINDOW
        || count != arity && !aside!(add_defaults(heap, function, &mut registers[first..first + arity], count))
    {
        return false;
    }
    for local in first + arity..end {
        // The remainder changes nothing, and spares the bounds check.
        registers[local % WINDOW] = Value::Unbound;
    }
    true
}

#[inline(never)]
fn add_defaults(heap: &Heap, function: &Function, parameters: &mut [Value], given: usize) -> bool {
    let defaults = heap.sequence(function.defaults).unwrap_or_default();
    let Some(missing) = parameters.get_mut(given..).filter(|missing| missing.len() <= defaults.len()) else {
        return false;
    };
    for (parameter, &default) in missing.iter_mut().rev().zip(defaults.iter().rev()) {
        *parameter = default;
    }
    true
}
