//! Makes the host's values that are not built-in scalars or containers, and notes how for the journal.

use hashbrown::HashMap;

use super::classes::KINDS;
use crate::builtins::{int, set};
use crate::host::replay::find_tape;
use crate::prelude::*;
use crate::state::malformed;

/// How the host made a value.
pub struct Recipe {
    pub kind: &'static str,
    pub parts: Vec<Value>,
}

/// Those of the values that the host has just made. The parts of a set are its items, in the order of adding.
pub type Recipes = HashMap<Value, Recipe>;

/// Makes a value of one of the [`KINDS`].
pub fn make_for_host(vm: &mut Vm, kind: &str, parts: &[Value]) -> Res {
    let kind = KINDS.iter().find(|known| known.name == kind).ok_or_else(malformed)?;
    let made = vm.call_library(kind.module, kind.maker, parts)?;
    note_recipe(vm, made, kind.name, parts);
    Ok(made)
}

pub fn set_for_host(vm: &mut Vm, is_frozen: bool, items: &[Value]) -> Res<SetId> {
    let made = set::new(vm, is_frozen)?;
    items.iter().try_for_each(|&item| set::add(vm, made, item))?;
    note_recipe(vm, made.into(), "set", items);
    Ok(made)
}

/// An int from hexadecimal digits, with an optional minus sign.
pub fn int_from_hex(vm: &mut Vm, text: &str) -> Res {
    let magnitude = int::from_digits(vm, text.trim_start_matches('-'), 16)?;
    if text.starts_with('-') { vm.unary(UnaryOp::Neg, magnitude) } else { Ok(magnitude) }
}

fn note_recipe(vm: &mut Vm, made: Value, kind: &'static str, parts: &[Value]) {
    if let Some(recipes) = find_tape(vm).and_then(|tape| tape.recipes.as_mut()) {
        recipes.entry(made).or_insert_with(|| Recipe { kind, parts: parts.to_vec() });
    }
}
