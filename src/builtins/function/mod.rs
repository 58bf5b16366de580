//! Functions written in Python.

mod members;
mod method;
mod reflection;

pub use members::{FUNCTION, call, call_annotate, name};
pub use method::{BOUND_MEMBERS, BoundMethod, METHOD, parts};
pub use reflection::globals_of;
use smallvec::SmallVec;

use crate::eval::vm::Linked;
use crate::prelude::*;
use crate::runtime::heap::{Trace, Variable};

#[derive(Clone, Default)]
pub struct Function {
    pub code: Id<Linked>,
    pub captures: SmallVec<[Id<Variable>; 2]>,
    /// A tuple, or anything else for none.
    pub defaults: Value,
    pub details: Option<Box<Details>>,
}

/// What most functions lack. Each is unbound until it is set.
#[derive(Clone, Default)]
pub struct Details {
    pub keyword_defaults: Value,
    pub annotate: Value,
    pub annotations: Value,
    pub type_parameters: Value,
    pub name: Value,
    pub qualified_name: Value,
    pub module: Value,
    pub doc: Value,
    pub attributes: Value,
}

/// The attribute that each of [`Details::parts`] stands for.
pub const DETAIL_NAMES: [&str; 9] = [
    "__kwdefaults__",
    "__annotate__",
    "__annotations__",
    "__type_params__",
    "__name__",
    "__qualname__",
    "__module__",
    "__doc__",
    "__dict__",
];

impl Details {
    /// In the order of [`DETAIL_NAMES`].
    pub fn parts(&mut self) -> [&mut Value; 9] {
        let Self {
            keyword_defaults,
            annotate,
            annotations,
            type_parameters,
            name,
            qualified_name,
            module,
            doc,
            attributes,
        } = self;
        [keyword_defaults, annotate, annotations, type_parameters, name, qualified_name, module, doc, attributes]
    }
}

impl Function {
    pub fn new(code: Id<Linked>) -> Self {
        Self { code, ..Self::default() }
    }

    /// Each attribute that it has been given and holds itself: `__defaults__`, `__dict__` and the like.
    pub fn named_parts(&self) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        let details = self.details.as_deref().cloned().unwrap_or_default().parts().map(|part| *part);
        let parts = DETAIL_NAMES.into_iter().zip(details).chain([("__defaults__", self.defaults)]);
        parts.filter(|(_, value)| value.is_bound())
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    fn detail(&self, read: fn(&Details) -> Value) -> Option<Value> {
        read(self.details.as_ref()?).bound()
    }
}

impl Trace for Function {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.code(self.code);
        self.captures.iter().for_each(|&cell| tracer.value(cell));
        tracer.value(self.defaults);
        if let Some(details) = &self.details {
            Details::clone(details).parts().into_iter().for_each(|part| tracer.value(*part));
        }
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.captures[..]) + self.details.as_ref().map_or(0, |_| size_of::<Details>())
    }
}
