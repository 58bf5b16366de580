//! The built-in descriptors.

mod property;
mod slot;
mod wrappers;

pub use property::{PROPERTY, Property};
pub use slot::{MEMBER_DESCRIPTOR, Slot};
pub use wrappers::{CLASSMETHOD, ClassMethod, STATICMETHOD, StaticMethod};

use crate::prelude::*;
use crate::state::Form;

pub static FORMS: &[Form] = &[property::FORM, slot::FORM, wrappers::CLASSMETHOD_FORM, wrappers::STATICMETHOD_FORM];

fn is_abstract(vm: &mut Vm, function: Value) -> Res<bool> {
    vm.find_attr(function, names::ISABSTRACTMETHOD)?.map_or(Ok(false), |flag| vm.truth(flag))
}
