//! Checks a script's call against a tool's signature, and converts the arguments.

use interpretthis::engine::{Args, Blocked, Res, Vm};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{Halt, stop};
use crate::host::PythonHost;
use crate::outward::Outward;

/// The arguments that stay positional, and the keywords.
pub type Arguments = (Py<PyTuple>, Py<PyDict>);

/// A call whose arguments fit, and are Python's objects.
pub struct BoundCall<'py> {
    /// Of the tool, in the registry.
    pub position: usize,
    pub positional: Bound<'py, PyTuple>,
    pub keywords: Bound<'py, PyDict>,
    /// The expanded size of the arguments.
    pub bytes: usize,
}

impl PythonHost {
    pub fn bind<'py>(&mut self, py: Python<'py>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<BoundCall<'py>> {
        if self.signal.is_cancelled() || self.reason.is_some() {
            return Err(stop());
        }
        let position = self.toolbox.registry().position(name).ok_or_else(stop)?;
        let mut label = String::new();
        self.convert(py, vm, position, args, &mut label).map_err(|halt| match halt {
            Halt::Blocked(blocked) => blocked.raise(format_args!("{name}() argument {label}")),
            Halt::Python(error) => self.abort(error),
        })
    }

    /// See `Host::rehearse_call`.
    pub fn rehearse(&mut self, py: Python<'_>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Vec<String>> {
        let call = self.bind(py, vm, name, args)?;
        let names = self.toolbox.registry()[call.position].signature.get().map(|signature| &signature.names[..]);
        let by_name = names.unwrap_or_default().get(call.positional.len()..args.positional.len());
        Ok(by_name.unwrap_or_default().to_vec())
    }

    /// On a refusal, `label` names the argument.
    fn convert<'py>(
        &self,
        py: Python<'py>,
        vm: &mut Vm,
        position: usize,
        args: Args<'_>,
        label: &mut String,
    ) -> Result<BoundCall<'py>, Halt> {
        let (signature, names) = self.toolbox.signature(py, position)?;
        signature.check(vm, &self.toolbox.registry()[position].name, args)?;
        // Records show positional arguments under this name, and a keyword must not hide them from an approver.
        if args.keywords.iter().any(|&(name, _)| vm.str(name) == "*") {
            label.push('*');
            return Err(Blocked::by_type("this is not a name for an argument".to_owned()).into());
        }
        let mut outward = Outward::new(py, vm, &self.signal);
        let (mut positional, keywords) = (Vec::new(), PyDict::new(py));
        let kept = signature.kept_positional(args.positional.len());
        for (index, &value) in args.positional.iter().enumerate() {
            let name = signature.names[..signature.positional].get(index);
            let value = outward.convert(vm, value);
            let value = value.inspect_err(|_| *label = name.cloned().unwrap_or_else(|| (index + 1).to_string()))?;
            if index < kept { positional.push(value) } else { keywords.set_item(&names[index], value)? }
        }
        for &(name, value) in args.keywords {
            let value = outward.convert(vm, value).inspect_err(|_| *label = vm.str(name).to_owned())?;
            match signature.names.iter().position(|known| known == vm.str(name)) {
                Some(index) => keywords.set_item(&names[index], value)?,
                None => keywords.set_item(outward.convert(vm, name.into())?, value)?,
            }
        }
        Ok(BoundCall { position, positional: PyTuple::new(py, positional)?, keywords, bytes: outward.size() })
    }
}
