//! Functions written in Python, and bound methods.

use smallvec::SmallVec;

use super::native_function::{BUILTIN_FUNCTION, METHOD_WRAPPER};
use super::object::address;
use crate::eval::vm::{Linked, Scope};
use crate::heap::{Trace, Variable};
use crate::prelude::*;
use crate::types::dict;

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

pub static FUNCTION: Type = Type::new("function").members(&[FUNCTION_MEMBERS]);

type FunctionId = Id<Function>;

/// A setter that stores any value in one of the details.
macro_rules! detail_setter {
    ($field:ident, $name:literal) => {
        setter!(
            |vm: &mut Vm, this: FunctionId, value: Value| {
                vm[this].details_mut().$field = value.bound().unwrap_or(Value::None);
                Ok(())
            },
            $name
        )
    };
}

static FUNCTION_MEMBERS: &[Native] = &[
    native!(raw call, "function.__call__(self, ...)"),
    native!(get, "function.__get__(self, instance, owner=, /)"),
    native!(repr, "function.__repr__(self)"),
    getter!(name, "function.__name__"),
    setter!(set_name, "function.__name__"),
    getter!(|vm: &mut Vm, this: FunctionId| Ok(vm.function_name(this)), "function.__qualname__"),
    setter!(set_qualified_name, "function.__qualname__"),
    getter!(module, "function.__module__"),
    detail_setter!(module, "function.__module__"),
    getter!(doc, "function.__doc__"),
    detail_setter!(doc, "function.__doc__"),
    getter!(|vm: &mut Vm, this: FunctionId| Ok(vm[this].defaults.bound()), "function.__defaults__"),
    setter!(set_defaults, "function.__defaults__"),
    getter!(|vm: &mut Vm, this: FunctionId| Ok(vm[this].detail(|it| it.keyword_defaults)), "function.__kwdefaults__"),
    setter!(set_keyword_defaults, "function.__kwdefaults__"),
    getter!(annotations, "function.__annotations__"),
    setter!(set_annotations, "function.__annotations__"),
    getter!(|vm: &mut Vm, this: FunctionId| Ok(vm[this].detail(|it| it.annotate)), "function.__annotate__"),
    setter!(set_annotate, "function.__annotate__"),
    getter!(type_parameters, "function.__type_params__"),
    setter!(set_type_parameters, "function.__type_params__"),
];

impl Vm {
    /// `function.__qualname__`
    pub fn function_name(&self, function: FunctionId) -> Text {
        let assigned = self[function].detail(|it| it.qualified_name).and_then(|name| self.as_text(name));
        assigned.unwrap_or_else(|| self.codes[self[function].code].code().qualified_name.as_str().into())
    }
}

/// The `__call__` of a class whose values the VM knows how to call.
pub fn call(vm: &mut Vm, args: Args<'_>) -> Res {
    match args.split_first() {
        (callable @ (Value::Function(_) | Value::Method(_) | Value::Native(_) | Value::Tool(_)), args) => {
            vm.call_with(callable, args)
        }
        (other, _) => Err(mismatch("function", other)),
    }
}

fn get(vm: &mut Vm, this: FunctionId, instance: Option<Value>, _owner: Value) -> Res {
    instance.map_or(Ok(this.into()), |instance| vm.new_method(this.into(), instance))
}

fn repr(vm: &mut Vm, this: FunctionId) -> Res<String> {
    Ok(format!("<function {}{}>", vm.function_name(this), address(vm, this.into())))
}

pub fn name(vm: &mut Vm, this: FunctionId) -> Res {
    let code = vm.codes[vm[this].code].code().clone();
    vm[this].detail(|it| it.name).map_or_else(|| vm.new_str(&code.name), Ok)
}

fn string_for(vm: &Vm, attribute: &str, value: Value) -> Res {
    vm.as_text(value).map(|_| value).ok_or_else(|| error!(TypeError, "{attribute} must be set to a string object"))
}

fn set_name(vm: &mut Vm, this: FunctionId, value: Value) -> Res<()> {
    vm[this].details_mut().name = string_for(vm, "__name__", value)?;
    Ok(())
}

fn set_qualified_name(vm: &mut Vm, this: FunctionId, value: Value) -> Res<()> {
    vm[this].details_mut().qualified_name = string_for(vm, "__qualname__", value)?;
    Ok(())
}

fn module(vm: &mut Vm, this: FunctionId) -> Res {
    if let Some(module) = vm[this].detail(|it| it.module) {
        return Ok(module);
    }
    let assigned = match vm.codes[vm[this].code].scope {
        Scope::Module(module) => vm.globals.get(module, names::NAME).ok_or(vm.module_name(module)),
        Scope::Generated(namespace) => dict::get_str(&vm.heap, namespace, "__name__").ok_or("__main__"),
    };
    assigned.or_else(|name| vm.new_str(name))
}

fn doc(vm: &mut Vm, this: FunctionId) -> Res {
    let code = vm.codes[vm[this].code].code().clone();
    vm[this].detail(|it| it.doc).map_or_else(|| code.doc.as_deref().into_value(vm), Ok)
}

fn set_defaults(vm: &mut Vm, this: FunctionId, value: Value) -> Res<()> {
    vm[this].defaults = match vm.heap.payload(value) {
        tuple @ Value::Tuple(_) => tuple,
        Value::None | Value::Unbound => Value::Unbound,
        _ => fail!(TypeError, "__defaults__ must be set to a tuple object"),
    };
    Ok(())
}

fn set_keyword_defaults(vm: &mut Vm, this: FunctionId, value: Option<Value>) -> Res<()> {
    if value.is_some_and(|value| !vm.is_a(value, &dict::DICT)) {
        fail!(TypeError, "__kwdefaults__ must be set to a dict object");
    }
    vm[this].details_mut().keyword_defaults = value.unwrap_or(Value::None);
    Ok(())
}

fn set_type_parameters(vm: &mut Vm, this: FunctionId, value: Value) -> Res<()> {
    if !matches!(vm.heap.payload(value), Value::Tuple(_)) {
        fail!(TypeError, "__type_params__ must be set to a tuple");
    }
    vm[this].details_mut().type_parameters = value;
    Ok(())
}

fn annotations(vm: &mut Vm, this: FunctionId) -> Res {
    let annotations = match (vm[this].detail(|it| it.annotations), vm[this].detail(|it| it.annotate)) {
        (Some(annotations), _) => annotations,
        (None, None | Some(Value::None)) => dict::new(vm)?.into(),
        (None, Some(annotate)) => vm.call(annotate, &[])?,
    };
    vm[this].details_mut().annotations = annotations;
    Ok(annotations)
}

fn set_annotations(vm: &mut Vm, this: FunctionId, value: Option<Value>) -> Res<()> {
    if value.is_some_and(|value| !vm.is_a(value, &dict::DICT)) {
        fail!(TypeError, "__annotations__ must be set to a dict object");
    }
    let details = vm[this].details_mut();
    (details.annotations, details.annotate) = (value.unwrap_or_default(), Value::Unbound);
    Ok(())
}

fn set_annotate(vm: &mut Vm, this: FunctionId, value: Option<Value>) -> Res<()> {
    let details = vm[this].details_mut();
    details.annotate = value.unwrap_or_default();
    if value.is_some() {
        details.annotations = Value::Unbound;
    }
    Ok(())
}

fn type_parameters(vm: &mut Vm, this: FunctionId) -> Res {
    vm[this].detail(|it| it.type_parameters).map_or_else(|| vm.new_tuple(&[]), Ok)
}

/// A callable with its first argument.
#[derive(Clone, Copy, Default)]
pub struct BoundMethod {
    pub function: Value,
    pub receiver: Value,
}

impl BoundMethod {
    pub fn class(&self) -> &'static Type {
        match self.function {
            Value::Native(native) if native.name.starts_with("__") => &METHOD_WRAPPER,
            Value::Native(_) => &BUILTIN_FUNCTION,
            _ => &METHOD,
        }
    }
}

impl Trace for BoundMethod {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.function, self.receiver]);
    }

    fn extra_bytes(&self) -> usize {
        0
    }
}

pub static METHOD: Type = Type::new("method")
    .members(&[METHOD_MEMBERS, BOUND_MEMBERS])
    .constructor(native!(new_method, "method(function, instance, /)"));

static METHOD_MEMBERS: &[Native] = &[
    native!(method_repr, "method.__repr__(self)"),
    getter!(|vm: &mut Vm, this: Id<BoundMethod>| Ok(vm[this].function), "method.__func__"),
    getter!(|vm: &mut Vm, this: Id<BoundMethod>| vm.get_attr(vm[this].function, names::DOC), "method.__doc__"),
];

/// Shared with natives, whether bound or not.
pub static BOUND_MEMBERS: &[Native] = &[
    native!(raw call, "method.__call__(self, ...)"),
    native!(method_equal, "method.__eq__(self, value, /)"),
    native!(method_hash, "method.__hash__(self)"),
    getter!(|vm: &mut Vm, this: Value| Ok(parts(vm, this).receiver.bound()), "method.__self__"),
];

pub fn parts(vm: &Vm, callable: Value) -> BoundMethod {
    if let Value::Method(id) = callable { vm[id] } else { BoundMethod { function: callable, receiver: Value::Unbound } }
}

fn new_method(vm: &mut Vm, function: Value, receiver: Value) -> Res {
    if !vm.is_callable(function) {
        fail!(TypeError, "first argument must be callable");
    }
    if receiver.is_none() {
        fail!(TypeError, "instance must not be None");
    }
    vm.new_method(function, receiver)
}

fn method_repr(vm: &mut Vm, this: Id<BoundMethod>) -> Res<String> {
    let function = vm[this].function;
    let name = vm
        .find_attr(function, names::QUALNAME)?
        .map_or_else(|| vm.find_attr(function, names::NAME), |name| Ok(Some(name)))?;
    let name = name.and_then(|name| vm.as_text(name));
    Ok(format!("<bound method {} of {}>", name.unwrap_or_else(|| "?".into()), vm.repr(vm[this].receiver)?))
}

fn method_equal(vm: &mut Vm, this: Value, other: Value) -> Res {
    let (Value::Method(this), Value::Method(other)) = (this, other) else { return Ok(Value::NotImplemented) };
    Ok((vm[this].receiver == vm[other].receiver && vm.equal(vm[this].function, vm[other].function)?).into())
}

fn method_hash(vm: &mut Vm, this: Value) -> Res<i64> {
    let Value::Method(id) = this else { return super::object::hash(vm, this) };
    Ok(vm.hash(vm[id].function)? ^ super::object::hash(vm, vm[id].receiver)?)
}
