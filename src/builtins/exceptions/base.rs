//! The members of `BaseException`.

use super::ExceptionData;
use crate::builtins::dict;
use crate::builtins::traceback::Traceback;
use crate::prelude::*;

pub type Data = Ref<ExceptionData>;

pub const MEMBERS: &[Native] = &[
    native!(raw new, "BaseException.__new__(...)"),
    native!(raw init_plain, "BaseException.__init__(self, ...)"),
    native!(text, "BaseException.__str__(self)"),
    native!(repr, "BaseException.__repr__(self)"),
    native!(reduce, "BaseException.__reduce__(self)"),
    native!(set_state, "BaseException.__setstate__(self, state, /)"),
    native!(with_traceback, "BaseException.with_traceback(self, tb, /)"),
    native!(add_note, "BaseException.add_note(self, note, /)"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].args), "BaseException.args"),
    setter!(set_args, "BaseException.args"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].cause), "BaseException.__cause__"),
    setter!(set_cause, "BaseException.__cause__"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].context), "BaseException.__context__"),
    setter!(set_context, "BaseException.__context__"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].suppress_context), "BaseException.__suppress_context__"),
    setter!(set_suppress_context, "BaseException.__suppress_context__"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].traceback), "BaseException.__traceback__"),
    setter!(with_traceback, "BaseException.__traceback__"),
];

/// The class that a `__new__` was called for, and the other arguments.
pub fn class_argument<'a>(vm: &Vm, args: Args<'a>, base: &'static Type) -> Res<(Value, Args<'a>)> {
    let (class, args) = args.split_first();
    if !vm.is_subclass(class, base.into()) {
        fail!(TypeError, "{0}.__new__({1}): {1} is not a subtype of {0}", base.name, vm.class_name(class));
    }
    Ok((class, args))
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (class, args) = class_argument(vm, args, &exceptions::BaseException)?;
    vm.blank_exception(class, args.positional)
}

/// Stores the positional arguments, and the keyword arguments that `fields` names. Returns the payload and the positional
/// arguments after `self`.
pub fn init<'a, const N: usize>(vm: &mut Vm, args: Args<'a>, fields: [&'static str; N]) -> Res<(Data, &'a [Value])> {
    let (this, args) = args.split_first();
    let data = Data::from_arg(vm, this)?;
    let values =
        if args.keywords.is_empty() { [Value::Unbound; N] } else { args.named(vm, &vm.type_name(this), fields)? };
    fields.into_iter().zip(values).for_each(|(name, value)| vm[data].set_field(name, value));
    if arguments(vm, data) != args.positional {
        vm[data].args = vm.new_tuple(args.positional)?;
    }
    Ok((data, args.positional))
}

fn init_plain(vm: &mut Vm, args: Args<'_>) -> Res {
    init(vm, args, []).map(|_| Value::None)
}

pub fn arguments(vm: &Vm, this: Data) -> &[Value] {
    vm.heap.sequence(vm[this].args).unwrap_or_default()
}

pub fn text(vm: &mut Vm, this: Data) -> Res {
    match *arguments(vm, this) {
        [] => vm.new_str(""),
        [only] => vm.str_value(only),
        _ => vm.str_value(vm[this].args),
    }
}

fn repr(vm: &mut Vm, this: This<Data>) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    out.push_str(vm, &vm.class_name(vm.type_of(this.value)))?;
    if let [only] = *arguments(vm, this.inner) {
        out.push(vm, '(')?;
        vm.write_repr(&mut out, only)?;
        out.push(vm, ')')?;
    } else {
        vm.write_repr(&mut out, vm[this.inner].args)?;
    }
    Ok(out)
}

fn reduce(vm: &mut Vm, this: This<Data>) -> Res {
    reduced(vm, this.value, vm[this.inner].args, &[])
}

/// What `__reduce__` gives: the class, the `args` to call it with, and any attributes to set, `fields` among them.
pub fn reduced(vm: &mut Vm, this: Value, args: Value, fields: &[&str]) -> Res {
    let state = vm.attribute_snapshot(this, false)?;
    for &name in fields {
        let Some(data) = vm.exception(this) else { break };
        if let Some(value) = if name == "args" { Some(data.args) } else { data.field(name) } {
            let name = vm.interned(name);
            dict::set(vm, state, name.into(), value)?;
        }
    }
    let parts = [vm.type_of(this), args, state.into()];
    vm.new_tuple(&parts[..if vm[state].is_empty() { 2 } else { 3 }])
}

fn set_state(vm: &mut Vm, this: Value, state: Option<Value>) -> Res<()> {
    let Some(state) = state else { return Ok(()) };
    let Value::Dict(state) = vm.heap.payload(state) else { fail!(TypeError, "state is not a dictionary") };
    for (name, value) in vm.keywords_of(state)? {
        // The name may be a new one, and the attribute goes through the general rules.
        vm.charge(2)?;
        let name = vm.attribute_name(name.into())?;
        vm.set_attr(this, name, value)?;
    }
    Ok(())
}

/// The value given to the setter of an attribute that cannot be deleted.
fn present(attribute: &str, value: Value) -> Res {
    value.bound().ok_or_else(|| error!(TypeError, "{attribute} may not be deleted"))
}

fn with_traceback(vm: &mut Vm, this: This<Data>, traceback: Value) -> Res {
    if !present("__traceback__", traceback)?.is_none() && vm.heap.object::<Traceback>(traceback).is_none() {
        fail!(TypeError, "__traceback__ must be a traceback or None");
    }
    vm[this.inner].traceback = traceback;
    Ok(this.value)
}

pub fn add_note(vm: &mut Vm, this: Value, note: Value) -> Res<()> {
    if vm.as_text(note).is_none() {
        fail!(TypeError, "add_note() argument must be str, not {}", vm.type_name(note));
    }
    match vm.find_attr(this, names::NOTES)?.map(|notes| vm.heap.payload(notes)) {
        Some(Value::List(notes)) => vm.push(notes, note),
        Some(_) => fail!(TypeError, "Cannot add note: __notes__ is not a list"),
        None => {
            let notes = vm.new_list(vec![note])?;
            vm.set_attr(this, names::NOTES, notes)
        }
    }
}

fn set_args(vm: &mut Vm, this: Data, value: Value) -> Res<()> {
    let items = vm.items(present("args", value)?)?;
    vm[this].args = vm.new_tuple(&items)?;
    Ok(())
}

/// Checks a new cause or context.
fn link(vm: &Vm, role: &str, value: Value) -> Res {
    if !present(&format!("__{role}__"), value)?.is_none() && vm.exception(value).is_none() {
        fail!(TypeError, "exception {role} must be None or derive from BaseException");
    }
    Ok(value)
}

fn set_cause(vm: &mut Vm, this: Data, value: Value) -> Res<()> {
    vm[this].cause = link(vm, "cause", value)?;
    vm[this].suppress_context = true;
    Ok(())
}

fn set_context(vm: &mut Vm, this: Data, value: Value) -> Res<()> {
    vm[this].context = link(vm, "context", value)?;
    Ok(())
}

fn set_suppress_context(vm: &mut Vm, this: Data, value: Value) -> Res<()> {
    if !matches!(value, Value::True | Value::False) {
        fail!(TypeError, "attribute value type must be bool");
    }
    vm[this].suppress_context = value == Value::True;
    Ok(())
}
