//! Converts the arguments of a call that fits its tool's signature.

use std::sync::Arc;

use interpretthis::engine::{Slot, Value, Vm};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::Halt;
use crate::host::Shared;
use crate::outward::Outward;
use crate::sizes;
use crate::toolbox::Function;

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
        let object = outward.convert(vm, value)?;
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
    let bytes = outward.host_bytes() + sizes::of_dict(keywords.len()) + positional.len() * sizes::ITEM;
    let positional = PyTuple::new(py, positional).map_err(|error| (None, error.into()))?;
    Ok(((positional.unbind(), keywords.unbind()), bytes))
}
