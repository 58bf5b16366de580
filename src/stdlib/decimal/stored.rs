//! The forms in which checkpoints hold decimals and contexts.

use super::DECIMAL;
use super::context::{CONTEXT, Context};
use super::current::{CONTEXT_MANAGER, ContextManager};
use super::math::{Conditions, MAX_EMAX, MAX_PRECISION, Rounding, Settings};
use crate::prelude::*;
use crate::state::malformed;
use crate::state::{Form, Part, Parts, form};

pub static FORMS: &[Form] = &[
    Form::textual(&DECIMAL),
    Form::new(&CONTEXT, save_context, load_context),
    form!(CONTEXT_MANAGER, ContextManager [] { inside, outside }),
];

fn save_context(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Context { settings, flags, traps } = *vm.heap.object(value).ok_or_else(malformed)?;
    let Settings { precision, emin, emax, rounding, clamp, capitals } = settings;
    let rounding = vm.interned(rounding.name()).into();
    let mut parts = vec![precision.save(), rounding, emin.save(), emax.save(), capitals.save(), clamp.save()];
    for conditions in [flags, traps] {
        let met = Conditions::NAMES.into_iter().filter(|(condition, _)| condition.meets(conditions));
        Parts::write_rows(&mut parts, met.map(|(_, name)| [vm.interned(name).into()]));
    }
    Ok(parts)
}

fn load_conditions(vm: &Vm, parts: &mut Parts<'_>) -> Res<Conditions> {
    parts.rows::<1>(&vm.heap)?.iter().try_fold(Conditions::NONE, |all, row| {
        let name = Parts(row).text(vm)?;
        let known = Conditions::NAMES.into_iter().find(|(_, known)| **known == *name);
        Ok(all | known.ok_or_else(malformed)?.0)
    })
}

fn load_context(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let settings = Settings {
        precision: parts.take(&vm.heap)?,
        rounding: Rounding::named(&parts.text(vm)?).ok_or_else(malformed)?,
        emin: parts.take(&vm.heap)?,
        emax: parts.take(&vm.heap)?,
        capitals: parts.take(&vm.heap)?,
        clamp: parts.take(&vm.heap)?,
    };
    let is_in_range = (1..=MAX_PRECISION).contains(&settings.precision)
        && (-MAX_EMAX..=0).contains(&settings.emin)
        && (0..=MAX_EMAX).contains(&settings.emax);
    if !is_in_range {
        return Err(malformed());
    }
    Ok(Box::new(Context { settings, flags: load_conditions(vm, parts)?, traps: load_conditions(vm, parts)? }))
}
