//! Makes the function of a `def` or a lambda.

use super::frame::forged;
use crate::builtins::function::Function;
use crate::eval::code::{CaptureFrom, FunctionPart};
use crate::prelude::*;

impl Vm {
    pub(super) fn make_function(&mut self, index: u32) -> Res {
        let frame = *self.frame();
        let code = self.child_code(frame.code, index as usize);
        let mut function = Function::new(code);
        for capture in &self.codes[code].code().captures {
            let cell = match capture.from {
                CaptureFrom::Register(register) => self.register(register),
                CaptureFrom::Far(slot) => self[frame.far][slot as usize],
                CaptureFrom::Captured(index) => self[frame.function].captures[index as usize].into(),
            };
            let Value::Cell(cell) = cell else { return Err(forged()) };
            function.captures.push(cell);
        }
        self.charge_items(function.captures.len())?;
        Ok(self.alloc(function)?.into())
    }

    pub(super) fn set_function_part(&mut self, function: Value, part: FunctionPart, value: Value) -> Res<()> {
        let Value::Function(id) = function else { return Err(forged()) };
        let function = &mut self[id];
        match part {
            FunctionPart::Defaults => function.defaults = value,
            FunctionPart::KeywordDefaults => function.details_mut().keyword_defaults = value,
            FunctionPart::Annotate => function.details_mut().annotate = value,
            FunctionPart::TypeParameters => function.details_mut().type_parameters = value,
        }
        Ok(())
    }
}
