//! Exceptions: their classes, their objects, and the report of one that nothing caught.

mod base;
mod classes;
mod fields;
pub mod group;
mod os_error;
mod raising;
pub mod report;
mod source_excerpt;
mod stored;
mod suggestion;
mod syntax_place;
mod unicode;

pub use classes::*;
pub use stored::FORMS;

use crate::prelude::*;

/// The attributes that built-in exception classes add. Only the suggestion for a NameError reads `locals`.
const FIELDS: [&str; 25] = [
    "code",
    "value",
    "name",
    "obj",
    "msg",
    "path",
    "name_from",
    "filename",
    "filename2",
    "lineno",
    "offset",
    "text",
    "end_lineno",
    "end_offset",
    "print_file_and_line",
    "errno",
    "strerror",
    "encoding",
    "object",
    "start",
    "end",
    "reason",
    "message",
    "exceptions",
    "locals",
];

/// The payload of every exception. Absent parts are None.
#[derive(Clone)]
pub struct ExceptionData {
    /// A tuple.
    pub args: Value,
    pub cause: Value,
    pub context: Value,
    pub traceback: Value,
    pub suppress_context: bool,
    /// The attributes that particular classes add, such as `errno`.
    pub fields: Vec<(&'static str, Value)>,
    /// The host's number for the tool failure that this stands for.
    pub tool_failure: Option<u64>,
}

impl ExceptionData {
    pub fn new(args: Value) -> Self {
        let none = Value::None;
        Self {
            args,
            cause: none,
            context: none,
            traceback: none,
            suppress_context: false,
            fields: Vec::new(),
            tool_failure: None,
        }
    }

    pub fn field(&self, name: &str) -> Option<Value> {
        self.fields.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// Removes the field if `value` is unbound.
    pub fn set_field(&mut self, name: &'static str, value: Value) {
        self.fields.retain(|(known, _)| *known != name);
        self.fields.extend(value.bound().map(|value| (name, value)));
    }
}

impl Object for ExceptionData {
    fn class(&self) -> &'static Type {
        &BaseException
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.args, self.cause, self.context, self.traceback]);
        self.fields.iter().for_each(|&(_, value)| tracer.value(value));
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.fields[..])
    }
}

impl Vm {
    /// `None` unless the value is an exception object.
    pub fn exception(&self, value: Value) -> Option<&ExceptionData> {
        self.heap.object(value)
    }

    pub fn update_exception(&mut self, exception: Value, update: impl FnOnce(&mut ExceptionData)) {
        if let Some(data) = self.heap.downcast::<ExceptionData>(exception) {
            update(&mut self[data]);
        }
    }

    /// None where the exception lacks the field.
    pub fn exception_field(&self, exception: Value, name: &str) -> Value {
        self.exception(exception).and_then(|data| data.field(name)).unwrap_or(Value::None)
    }

    /// An instance of an exception class whose `__init__` has not run.
    pub fn blank_exception(&mut self, class: Value, arguments: &[Value]) -> Res {
        let args = self.new_tuple(arguments)?;
        let data = self.new_object(ExceptionData::new(args))?;
        self.new_instance(class, data.into())
    }
}
