//! Converts the arguments of a call that fits its tool's signature.

use std::sync::Arc;

use interpretthis::engine::{Blocked, HOOK_OPERATIONS, Slot, Value, Vm};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::Halt;
use crate::host::Shared;
use crate::inward::HOST_CODE_OPERATIONS;
use crate::outward::Outward;
use crate::toolbox::Function;
use crate::{gil, sizes};

/// The bits of a parameter that takes anything as it is.
const UNCHECKED: u8 = u8::MAX;

/// The price of checking one element of an argument against its annotation.
const CHECK_OPERATIONS: usize = 4;

/// The arguments that stay positional, and the keywords.
pub type Arguments = (Py<PyTuple>, Py<PyDict>);

/// Also gives the memory that they take. A refusal comes with its argument.
pub fn copy_arguments(
    py: Python<'_>,
    vm: &mut Vm,
    shared: &Arc<Shared>,
    function: &Function,
    arguments: &[(Slot, Value)],
) -> Result<(Arguments, usize), (Option<Slot>, Halt)> {
    let mut outward = Outward::new(py, vm, shared);
    let (mut positional, keywords) = (Vec::new(), PyDict::new(py));
    let mut copy = |slot, value| {
        let object = copy_argument(py, vm, &mut outward, function, slot, value)?;
        match slot {
            Slot::Position(_) => positional.push(object),
            Slot::Parameter(index) => keywords.set_item(&function.parameter_names()[index], object)?,
            Slot::Keyword(name) => keywords.set_item(outward.convert(vm, name.into())?, object)?,
        }
        Ok(())
    };
    for &(slot, value) in arguments {
        copy(slot, value).map_err(|halt| (Some(slot), halt))?;
    }
    vm.surcharge(HOST_CODE_OPERATIONS * outward.assembled);
    let bytes = outward.host_bytes() + sizes::of_dict(keywords.len()) + positional.len() * sizes::ITEM;
    let positional = if positional.is_empty() { Ok(PyTuple::empty(py)) } else { PyTuple::new(py, positional) };
    let positional = positional.map_err(|error| (None, error.into()))?;
    Ok(((positional.unbind(), keywords.unbind()), bytes))
}

/// The copy of one argument, checked against its parameter's annotation and converted to it.
pub fn copy_argument<'py>(
    py: Python<'py>,
    vm: &mut Vm,
    outward: &mut Outward<'py, '_>,
    function: &Function,
    slot: Slot,
    value: Value,
) -> Result<Bound<'py, PyAny>, Halt> {
    let signature = function.signature();
    let index = match slot {
        Slot::Position(index) if index >= signature.positional => signature.names.len(),
        Slot::Position(index) | Slot::Parameter(index) => index,
        Slot::Keyword(_) => signature.names.len() + 1,
    };
    let plain_types = function.plain_types()[index];
    let is_checked = plain_types != UNCHECKED && plain_types & bit_of(value) == 0;
    outward.keep_tags(is_checked);
    let earlier_elements = outward.elements();
    let object = outward.convert(vm, value)?;
    if !is_checked {
        return Ok(object);
    }
    let elements = if let Value::Str(_) = value { 0 } else { outward.elements() - earlier_elements };
    vm.charge(HOOK_OPERATIONS + CHECK_OPERATIONS * elements)?;
    let convert = function.tool.bind(py).getattr(intern!(py, "_convert"))?;
    gil::call(&convert, (index, object, outward.has_tags)).map_err(|error| {
        match error.value(py).getattr(intern!(py, "path")).and_then(|path| path.extract::<String>()) {
            Ok(path) => Blocked::by_type(error.value(py).to_string()).within(path).into(),
            Err(_) => error.into(),
        }
    })
}

/// As the package's `Parameters` numbers the types.
fn bit_of(value: Value) -> u8 {
    match value {
        Value::None => 1,
        Value::False | Value::True => 2,
        Value::Int(_) | Value::BigInt(_) => 4,
        Value::Float(_) => 8,
        Value::Str(_) => 16,
        _ => 0,
    }
}
