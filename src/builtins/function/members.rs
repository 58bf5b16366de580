//! The attributes and methods of a function.

use super::Function;
use crate::builtins::dict;
use crate::builtins::object::address;
use crate::prelude::*;

pub static FUNCTION: Type = Type::new("function")
    .inert()
    .members(&[MEMBERS, super::reflection::MEMBERS])
    .constructor(super::reflection::CONSTRUCTOR);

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

static MEMBERS: &[Native] = &[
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
    Ok(vm.module_name_in(vm.codes[vm[this].code].scope))
}

pub(super) fn doc(vm: &mut Vm, this: FunctionId) -> Res {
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

/// A script's own `__annotate__` is given a format. The one that a `def` makes has no parameters.
pub fn call_annotate(vm: &mut Vm, annotate: Value) -> Res {
    const VALUE_FORMAT: Value = Value::Int(1);
    let has_no_parameters =
        matches!(annotate, Value::Function(id) if vm.codes[vm[id].code].code().parameters.total() == 0);
    let annotations = vm.call(annotate, if has_no_parameters { &[] } else { &[VALUE_FORMAT] })?;
    if !vm.is_a(annotations, &dict::DICT) {
        fail!(TypeError, "__annotate__ returned non-dict of type '{}'", vm.type_name(annotations));
    }
    Ok(annotations)
}

fn annotations(vm: &mut Vm, this: FunctionId) -> Res {
    let annotations = match (vm[this].detail(|it| it.annotations), vm[this].detail(|it| it.annotate)) {
        (Some(annotations), _) => annotations,
        (None, None | Some(Value::None)) => dict::new(vm)?.into(),
        (None, Some(annotate)) => call_annotate(vm, annotate)?,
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
    if value.is_some_and(|value| !vm.is_callable(value)) {
        fail!(TypeError, "__annotate__ must be callable or None");
    }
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
