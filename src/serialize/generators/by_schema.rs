//! The progress of one of the library's generators, as the state and the fields that the schema lists for it.

use hashbrown::HashMap;

use super::Progress;
use crate::builtins::function::Function;
use crate::eval::code::{Code, Op, Reg, Suspension};
use crate::eval::compile::liveness::is_needed;
use crate::prelude::*;
use crate::runtime::heap::Variable;
use crate::serialize::functions::{entry_of, stored_name};
use crate::state::Parts;
use crate::state::malformed;

/// In the order of the source, as the states of an entry are.
pub fn suspensions_of(code: &Code) -> Vec<Suspension> {
    let mut suspensions = code.suspensions.clone();
    suspensions.sort_by_key(|suspension| code.sites[suspension.at as usize].span.start);
    suspensions
}

/// Whether a variable is stored: each parameter at the start, and after that whatever may still be read.
pub fn is_stored(code: &Code, suspension: Option<Suspension>, variable: usize) -> bool {
    suspension.is_none_or(|suspension| is_needed(code, suspension.at as usize, variable as Reg))
}

/// Fails if the schema does not list the state that it is in.
pub(super) fn write(
    vm: &mut Vm,
    function: Id<Function>,
    code: &Code,
    progress: &Progress,
    parts: &mut Vec<Value>,
) -> Res<()> {
    let entry = entry_of(vm, function);
    let state_of = |suspension: Suspension| {
        let position = suspensions_of(code).iter().position(|known| known.at == suspension.at)?;
        entry?.states.get(position)?.as_ref()
    };
    let state = progress.suspension.map(|suspension| state_of(suspension).ok_or_else(malformed)).transpose()?;
    let variables = code.locals.iter().zip(&progress.variables).enumerate();
    let variables = variables
        .filter(|&(variable, _)| is_stored(code, progress.suspension, variable))
        .map(|(_, (name, &value))| (stored_name(entry, name), value));
    let held = state.iter().flat_map(|state| &state.held).map(String::as_str);
    let fields = variables.chain(held.zip(progress.temporaries.iter().copied()));
    let fields: Vec<_> = fields.map(|(key, value)| (vm.name(key), value)).collect();
    Parts::write_named(vm, parts, fields);
    parts.extend(state.map(|state| Value::from(vm.interned(&state.key))));
    Ok(())
}

pub(super) fn read(
    vm: &mut Vm,
    function: Id<Function>,
    code: &Code,
    is_suspended: bool,
    parts: &mut Parts<'_>,
) -> Res<Progress> {
    let entry = entry_of(vm, function);
    let stored: HashMap<Name, Value> = parts.named(vm)?.into_iter().collect();
    let field = |vm: &Vm, key: &str| vm.names.find(key).and_then(|key| stored.get(&key).copied()).unwrap_or_default();
    let variables = code.locals.iter().map(|name| field(vm, stored_name(entry, name))).collect();
    let mut progress = Progress { variables, suspension: None, temporaries: Vec::new() };
    if !is_suspended {
        return Ok(progress);
    }
    let key = parts.text(vm)?;
    let states = entry.into_iter().flat_map(|entry| &entry.states).zip(suspensions_of(code));
    let mut states = states.filter_map(|(state, suspension)| Some((state.as_ref()?, suspension)));
    let (state, suspension) = states.find(|(state, _)| state.key == *key).ok_or_else(malformed)?;
    progress.suspension = Some(suspension);
    progress.temporaries = state.held.iter().map(|key| field(vm, key)).collect();
    vm.charge_items(code.ops.len() * code.locals.len())?;
    for variable in (0..code.locals.len()).filter(|&variable| !is_stored(code, Some(suspension), variable)) {
        // Nothing reads it, but it has to be of the sort that the compiler counts on.
        let is_cell = code.ops.iter().any(|op| matches!(*op, Op::MakeCell { reg } if usize::from(reg) == variable));
        progress.variables[variable] = if is_cell { vm.alloc(Variable::default())?.into() } else { Value::None };
    }
    Ok(progress)
}
