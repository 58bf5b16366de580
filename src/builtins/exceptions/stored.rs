//! An exception's own data in a checkpoint. Its class and attributes are those of the instance around it.

use super::{BaseException, ExceptionData, FIELDS};
use crate::prelude::*;
use crate::state::malformed;
use crate::state::{Form, Parts};

pub static FORMS: &[Form] = &[Form::new(&BaseException, save, load)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let data = vm.heap.object::<ExceptionData>(value).ok_or_else(malformed)?.clone();
    let mut parts = vec![data.args, data.cause, data.context, data.traceback, data.suppress_context.into()];
    let fields: Vec<_> = data.fields.iter().map(|&(name, value)| (vm.name(name), value)).collect();
    Parts::write_named(vm, &mut parts, fields);
    Ok(parts)
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let mut data = ExceptionData::new(parts.take::<TupleId>(&vm.heap)?.into());
    (data.cause, data.context) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    (data.traceback, data.suppress_context) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    if ![data.cause, data.context].iter().all(|&other| other.is_none() || vm.is_a(other, &BaseException)) {
        return Err(malformed());
    }
    for (name, value) in parts.named(vm)? {
        data.set_field(FIELDS.iter().find(|&&known| known == vm.name_text(name)).ok_or_else(malformed)?, value);
    }
    Ok(Box::new(data))
}
