//! Exceptions: their classes, their objects, and the report of one that nothing caught.

mod base;
mod classes;
mod fields;
pub mod group;
mod os_error;
pub mod report;
mod source_excerpt;
mod stored;
mod suggestion;
mod unicode;

pub use classes::*;
pub use stored::FORMS;

use crate::prelude::*;
use crate::raise::Fault;

/// The attributes that built-in exception classes add.
pub const FIELDS: [&str; 25] = [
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

    /// Calls an exception class, and raises the result.
    pub fn raise(&mut self, class: impl Into<Value>, arguments: &[Value]) -> Raise {
        let made = self.call(class.into(), arguments);
        let exception = made.and_then(|made| self.exception_from(made, "exceptions must derive from BaseException"));
        exception.map_or_else(|raise| raise, Raise::thrown)
    }

    /// The exception object of an error, rooted. An error that ends the run passes through.
    pub fn catch(&mut self, raise: Raise) -> Res {
        let exception = match *raise.0 {
            Fault::Stop(_) => return Err(raise),
            Fault::Unwinding(exception) => return Ok(self.rooted(exception)),
            Fault::Thrown(exception) => self.rooted(exception),
            Fault::Message { class, message } if message.is_empty() => self.blank_exception(class.into(), &[])?,
            Fault::Message { class, message } => {
                let message = self.new_string(message)?;
                let exception = self.blank_exception(class.into(), &[message])?;
                if class.derives_from(&ImportError) || class.derives_from(&SyntaxError) {
                    self.update_exception(exception, |data| data.set_field("msg", message));
                }
                exception
            }
            Fault::Argument { expected, found, .. } => {
                return self.catch(error!(TypeError, "expected {expected}, not {}", self.type_name(found)));
            }
        };
        self.set_context(exception)?;
        Ok(exception)
    }

    /// Links a new exception to the one being handled, without making a cycle.
    fn set_context(&mut self, exception: Value) -> Res<()> {
        const LONGEST_SEARCH: usize = 2000;
        self.charge_items(self.frames.len())?;
        let Some(active) = self.active_exception().filter(|&active| active != exception) else { return Ok(()) };
        let context_of = |link: &Value| self.exception(*link).map(|data| data.context);
        let mut steps = 0;
        let mut chain = std::iter::successors(Some(active), context_of).take(LONGEST_SEARCH).inspect(|_| steps += 1);
        if let Some(link) = chain.find(|link| context_of(link) == Some(exception)) {
            self.update_exception(link, |data| data.context = Value::None);
        }
        self.update_exception(exception, |data| data.context = active);
        self.charge(steps / 2)
    }

    /// Changes the exception of an error, and sends it on.
    fn amend(&mut self, raise: Raise, change: impl FnOnce(&mut Self, Value) -> Res<()>) -> Raise {
        match self.catch(raise).and_then(|exception| change(self, exception).map(|()| exception)) {
            Ok(exception) => Fault::Unwinding(exception).into(),
            Err(raise) => raise,
        }
    }

    /// Gives the exception those of the fields that it lacks.
    pub fn with_fields(&mut self, raise: Raise, fields: &[(&'static str, Value)]) -> Raise {
        fields.iter().for_each(|&(_, value)| self.root(value));
        self.amend(raise, |vm, exception| {
            vm.update_exception(exception, |data| {
                for &(name, value) in fields {
                    data.set_field(name, data.field(name).unwrap_or(value));
                }
            });
            Ok(())
        })
    }

    pub fn add_note(&mut self, raise: Raise, note: &str) -> Raise {
        self.amend(raise, |vm, exception| {
            let note = vm.new_str(note)?;
            base::add_note(vm, exception, note)
        })
    }

    /// `raise raise from cause`, as inside the handler of `cause`.
    pub fn caused_by(&mut self, raise: Raise, cause: Raise) -> Raise {
        match self.catch(cause) {
            Ok(cause) => self.amend(raise, |vm, exception| {
                vm.update_exception(exception, |data| {
                    (data.cause, data.context, data.suppress_context) = (cause, cause, true)
                });
                Ok(())
            }),
            Err(stop) => stop,
        }
    }
}
