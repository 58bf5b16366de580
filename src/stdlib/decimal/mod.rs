//! `decimal`: the Python objects around the arithmetic in [`math`].

mod construct;
mod context;
mod current;
mod format;
mod math;
mod operations;
mod protocols;
mod signals;
mod stored;

use crate::prelude::*;
use math::{DIGITS_PER_WORD, FREE_DIGITS, Number};

pub static MODULES: &[Module] = &[
    Module::new("decimal")
        .schema(include_str!("schema.txt"))
        .natives(FUNCTIONS)
        .types(TYPES)
        .forms(&[FORMS])
        .source(include_str!("decimal.py")),
    Module::new("_decimal_contexts").natives(&[current::SWITCHES]),
    Module::new("_decimal_views")
        .part_of("decimal")
        .natives(&[SIGNAL_ACCESS])
        .source(include_str!("_decimal_views.py")),
];
pub(super) use signals::SIGNAL_ACCESS;
pub(super) use stored::FORMS;

use crate::builtins::int;

pub static DECIMAL: Type = Type::new("decimal.Decimal")
    .inert()
    .pure()
    .members(&[construct::METHODS, operations::OPERATORS, operations::DECIMAL_METHODS, protocols::METHODS])
    .constructor(native!(construct::new, "Decimal(value=, context=)"))
    .subclassable();

pub(super) static TYPES: &[&Type] = &[&DECIMAL, &context::CONTEXT];
pub(super) static FUNCTIONS: &[&[Native]] = &[current::FUNCTIONS];

#[derive(Clone)]
pub struct Decimal(Number);

impl Object for Decimal {
    fn class(&self) -> &'static Type {
        &DECIMAL
    }

    fn extra_bytes(&self) -> usize {
        // One word of the coefficient is inline.
        if self.0.digits() <= DIGITS_PER_WORD as i64 { 0 } else { self.0.digits() as usize / 2 + 8 }
    }
}

impl IntoValue for Number {
    #[inline]
    fn into_value(self, vm: &mut Vm) -> Res {
        Ok(vm.new_object(Decimal(self))?.into())
    }
}

/// The value of a Decimal or an int.
#[inline]
fn operand(vm: &mut Vm, value: Value) -> Res<Option<Number>> {
    if let Some(Decimal(number)) = vm.heap.object(value) {
        let number = number.clone();
        if number.digits() > FREE_DIGITS {
            vm.charge_bytes(number.digits() as usize)?;
        }
        return Ok(Some(number));
    }
    if let Some(int) = value.small_int() {
        return Ok(Some(int.into()));
    }
    int::to_big(&vm.heap, value).map(|int| Number::from_int(vm, &int)).transpose()
}

fn unconvertible(vm: &Vm, value: Value) -> Raise {
    error!(TypeError, "conversion from {} to Decimal is not supported", vm.type_name(value))
}

impl FromArg for Number {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        operand(vm, value)?.ok_or_else(|| unconvertible(vm, value))
    }
}
