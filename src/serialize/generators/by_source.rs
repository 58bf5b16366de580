//! The progress of a script's generator, in terms of its source, which the checkpoint holds.

use hashbrown::HashMap;

use super::Progress;
use crate::eval::code::{Code, Suspension};
use crate::prelude::*;
use crate::state::Parts;
use crate::state::malformed;

/// Where a suspension starts and ends in its function's text.
fn place_of(code: &Code, suspension: &Suspension) -> [i64; 2] {
    let span = code.sites[suspension.at as usize].span;
    [span.start, span.end].map(|offset| i64::from(offset) - i64::from(code.span.start))
}

pub(super) fn write(vm: &mut Vm, code: &Code, progress: &Progress, parts: &mut Vec<Value>) {
    let variables = code.locals.iter().chain(&code.far_locals).zip(&progress.variables);
    let variables: Vec<_> = variables.map(|(name, &value)| (vm.name(name), value)).collect();
    Parts::write_named(vm, parts, variables);
    let Some(suspension) = progress.suspension else { return };
    let place = place_of(code, &suspension);
    let earlier = code.suspensions.iter().filter(|known| known.at < suspension.at && place_of(code, known) == place);
    parts.extend([Value::Int(place[0]), Value::Int(place[1]), earlier.count().into()]);
    parts.extend(&progress.temporaries);
}

pub(super) fn read(vm: &mut Vm, code: &Code, is_suspended: bool, parts: &mut Parts<'_>) -> Res<Progress> {
    let stored: HashMap<Name, Value> = parts.named(vm)?.into_iter().collect();
    let variable = |name: &str| vm.names.find(name).and_then(|name| stored.get(&name).copied()).unwrap_or_default();
    let variables = code.locals.iter().chain(&code.far_locals).map(|name| variable(name)).collect();
    if !is_suspended {
        return Ok(Progress { variables, suspension: None, temporaries: Vec::new() });
    }
    let (place, earlier): ([i64; 2], _) = ([parts.take(&vm.heap)?, parts.take(&vm.heap)?], parts.take(&vm.heap)?);
    let mut namesakes = code.suspensions.iter().filter(|known| place_of(code, known) == place);
    let suspension = *namesakes.nth(earlier).ok_or_else(malformed)?;
    Ok(Progress { variables, suspension: Some(suspension), temporaries: std::mem::take(&mut parts.0).to_vec() })
}
