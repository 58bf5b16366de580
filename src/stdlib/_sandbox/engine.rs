//! `_sandbox`: what library code in Python needs from the engine. Scripts cannot import it.

use crate::builtins::descriptors::Slot;
use crate::builtins::exceptions::report;
use crate::builtins::traceback::{self, Location};
use crate::builtins::*;
use crate::eval::compile::compile;
use crate::eval::vm::{MAIN, Scope, Stream};
use crate::prelude::*;
use crate::runtime::object::Key;

pub static FUNCTIONS: &[Native] = &[
    native!(refuse, "_sandbox.unsupported(anchor, message, /)"),
    native!(define_function, "_sandbox.define_function(source, namespace, /)"),
    native!(
        |vm: &mut Vm, owner: Value| class::own_annotations(vm, owner, true),
        "_sandbox.class_annotations(owner, /)"
    ),
    native!(
        |vm: &mut Vm| vm.charge_items(vm.frames.len()).map(|()| vm.active_exception()),
        "_sandbox.current_exception()"
    ),
    native!(format_exception, "_sandbox.format_exception(exc, chain=)"),
    native!(summarise_exception, "_sandbox.summarise_exception(exc, /)"),
    native!(traceback_entries, "_sandbox.traceback_entries(tb, /)"),
    native!(|vm: &mut Vm| location_list(vm, vm.script_stack().collect()), "_sandbox.stack()"),
    native!(|vm: &mut Vm| Ok(vm.module_name_in(vm.caller_scope())), "_sandbox.caller_module()"),
    native!(|vm: &mut Vm, name: Text| Ok(vm.global_in(vm.caller_scope(), &name)), "_sandbox.caller_global(name, /)"),
    native!(globals_around, "_sandbox.globals_around(owner=, /)"),
    native!(place_of_caller, "_sandbox.place_of_caller(level, /)"),
    native!(calling_text, "_sandbox.calling_text()"),
    native!(|vm: &mut Vm| Ok(vm.in_package()), "_sandbox.in_package()"),
    native!(|vm: &mut Vm, base: Value| class::subclasses_among(vm, base, |_| true), "_sandbox.subclasses(class, /)"),
    native!(allows_attribute, "_sandbox.allows_attribute(name, /)"),
    native!(is_library_class, "_sandbox.is_library_class(class, /)"),
    native!(|vm: &mut Vm, text: Text| vm.write(Stream::Stderr, &text), "_sandbox.write_stderr(text, /)"),
    native!(
        |vm: &mut Vm, stream: Stream, text: Text| vm.write_direct(stream, &text),
        "_sandbox.write_direct(stream, text, /)"
    ),
    native!(
        |vm: &mut Vm, stream: Stream| Ok(vm.output.redirections[stream as usize].bound()),
        "_sandbox.redirection(stream, /)"
    ),
    native!(swap_stream, "_sandbox.swap_stream(stream, target, /)"),
    native!(random_bytes, "_sandbox.random_bytes(count, /)"),
    native!(|vm: &mut Vm, object: Value| vm.attribute_snapshot(object, true), "_sandbox.instance_state(obj, /)"),
    native!(|vm: &mut Vm, object: Value| Ok(vm.accepts_attributes(object)), "_sandbox.has_dict(obj, /)"),
    native!(set_instance_state, "_sandbox.set_instance_state(obj, state, /)"),
    native!(
        |vm: &mut Vm, it: Value, dict: DictId| vm.replace_attribute_dict(it, dict.into()),
        "_sandbox.set_dict(obj, dict, /)"
    ),
    native!(recursion_limit, "_sandbox.recursion_limit(limit=, /)"),
    native!(digit_cap, "_sandbox.digit_cap(cap=, /)"),
    constant!(types, "_sandbox.TYPES"),
];

fn refuse(_: &mut Vm, anchor: Text, message: Text) -> Res {
    fail!(NotImplementedError, "{message} (see CONFORMANCE.md#{anchor})")
}

/// The function has a script's privileges, whatever text a script may have smuggled into `source`.
fn define_function(vm: &mut Vm, source: Text, namespace: DictId) -> Res {
    vm.charge(source.len())?;
    let code = compile(&source, vm.compile_options()).map_err(|fault| error!(SyntaxError, "{}", fault.message))?;
    let Some(name) = code.children.iter().find(|child| child.role == crate::eval::code::Role::Function) else {
        fail!(SyntaxError, "expected the definition of a function");
    };
    let name = vm.name(&name.name);
    let namespace = dict::copy(vm, namespace)?;
    vm.run_module(code, Scope::Generated(namespace))?;
    Ok(vm.take_generated(name))
}

fn format_exception(vm: &mut Vm, exception: Value, chain: Opt<bool>) -> Res<ListId> {
    report::render(vm, exception, chain.0.unwrap_or(true)).and_then(|chunks| text_list(vm, chunks))
}

fn summarise_exception(vm: &mut Vm, exception: Value) -> Res<ListId> {
    report::summary(vm, exception).and_then(|lines| text_list(vm, lines))
}

fn text_list(vm: &mut Vm, chunks: Vec<String>) -> Res<ListId> {
    let list = vm.empty_list()?;
    for chunk in chunks {
        let chunk = vm.new_string(chunk)?;
        vm.push(list, chunk)?;
    }
    Ok(list)
}

fn traceback_entries(vm: &mut Vm, entry: Value) -> Res<ListId> {
    location_list(vm, traceback::locations(&vm.heap, entry).cloned().collect())
}

fn location_list(vm: &mut Vm, locations: Vec<Location>) -> Res<ListId> {
    vm.charge(4 * locations.len())?;
    let list = vm.empty_list()?;
    for location in locations {
        let entry = location.to_tuple(vm)?;
        vm.push(list, entry)?;
    }
    Ok(list)
}

/// A copy of the globals that a function or a class was defined among, or else of those of the calling script.
fn globals_around(vm: &mut Vm, owner: Value) -> Res<DictId> {
    let scope = match function::parts(vm, owner).function {
        Value::Function(id) if !vm.codes[vm[id].code].is_library => Some(vm.codes[vm[id].code].scope),
        Value::Class(_) => {
            let name = vm.own_class_attribute(owner, names::MODULE).and_then(|name| vm.as_text(name));
            name.and_then(|name| vm.open_module_named(&name)).map(Scope::Module)
        }
        _ => None,
    };
    match scope.filter(|scope| !matches!(scope, Scope::Generated(_))).unwrap_or(vm.caller_scope()) {
        Scope::Module(module) => namespace::snapshot(vm, module),
        Scope::Mapping(globals) => dict::copy(vm, globals),
        Scope::Generated(_) => namespace::snapshot(vm, MAIN),
    }
}

/// The file, the line and the module of a frame, counted from 1 outwards. None if only the library is running.
fn place_of_caller(vm: &mut Vm, level: i64) -> Res {
    vm.charge(vm.frames.len())?;
    let entries: Vec<_> = vm.frame_entries().collect();
    let level = usize::try_from(level).unwrap_or(0).max(1);
    let Some((position, entry)) = entries.get(entries.len().saturating_sub(level)) else { return Ok(Value::None) };
    let module = vm.module_name_in(vm.codes[vm.frames[*position].code].scope);
    let place = [vm.new_str(&entry.location.source.file_name)?, entry.location.charged_line(vm)?.into(), module];
    vm.new_tuple(&place)
}

/// The source of the expression by which a script has called the library. It is empty if no script is running.
fn calling_text(vm: &mut Vm) -> Res {
    vm.charge_items(vm.frames.len())?;
    let Some(Location { source, span, .. }) = vm.script_stack().next_back() else { return vm.new_str("") };
    let text = source.text.get(span.start as usize..span.end as usize).unwrap_or_default();
    vm.charge_bytes(text.len())?;
    vm.new_str(text)
}

fn allows_attribute(vm: &mut Vm, name: Text) -> Res<bool> {
    Ok(crate::security::policy::refuse_attribute(&name, vm.config.strict).is_none() || vm.in_package())
}

fn is_library_class(vm: &mut Vm, class: Value) -> Res<bool> {
    Ok(!matches!(class, Value::Class(id) if !vm[id].is_library))
}

/// By its file descriptor.
impl FromArg for Stream {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        Ok(if value == Value::Int(2) { Self::Stderr } else { Self::Stdout })
    }
}

/// Sends what is written to the stream to `target`, or with None to the host. Returns the previous target.
fn swap_stream(vm: &mut Vm, stream: Stream, target: Option<Value>) -> Res<Option<Value>> {
    Ok(std::mem::replace(&mut vm.output.redirections[stream as usize], target.unwrap_or_default()).bound())
}

fn random_bytes(vm: &mut Vm, count: i64) -> Res {
    let count = usize::try_from(count).map_err(|_| error!(ValueError, "negative argument not allowed"))?;
    vm.reserve(count)?;
    vm.charge_bytes(count.saturating_mul(4))?;
    let content = std::iter::repeat_with(|| vm.random_u64().to_le_bytes()).flatten().take(count).collect();
    bytes::from_vec(vm, content)
}

/// Sets attributes and slots without calling `__setattr__` or a property.
fn set_instance_state(vm: &mut Vm, object: Value, state: DictId) -> Res<()> {
    for (key, value) in vm.keywords_of(state)? {
        let name = vm.computed_name(&vm.text(key))?;
        let is_slot = vm.special(object, name).is_some_and(|found| vm.heap.object::<Slot>(found).is_some());
        match object {
            Value::Instance(id) if is_slot => drop(vm.set_field(id, Key::Slot(name), value)?),
            _ if vm.accepts_attributes(object) => vm.set_own_attribute(object, name, value)?,
            _ => return Err(vm.no_attribute(object, name)),
        }
    }
    Ok(())
}

/// A script can lower the limit, and raise it again as far as the configured one.
fn recursion_limit(vm: &mut Vm, limit: Option<i64>) -> Res<usize> {
    if let Some(limit) = limit {
        vm.meter.depth_limit = usize::try_from(limit).unwrap_or(1).min(vm.config.max_recursion_depth);
    }
    Ok(vm.meter.depth_limit)
}

fn digit_cap(vm: &mut Vm, cap: Option<i64>) -> Res<usize> {
    let int::DigitCap(current) = vm.local();
    *current = cap.and_then(|cap| usize::try_from(cap).ok()).unwrap_or(*current);
    Ok(*current)
}

/// The built-in classes that have no name in `builtins`, by their names in `types`.
fn types(vm: &mut Vm) -> Res<DictId> {
    let classes: [(&str, &'static Type); 22] = [
        ("FunctionType", &function::FUNCTION),
        ("LambdaType", &function::FUNCTION),
        ("MethodType", &function::METHOD),
        ("GeneratorType", &generator::GENERATOR),
        ("CoroutineType", &generator::COROUTINE),
        ("AsyncGeneratorType", &generator::ASYNC_GENERATOR),
        ("ModuleType", &module::MODULE),
        ("MappingProxyType", &dict::MAPPING_PROXY),
        ("BuiltinFunctionType", &native_function::BUILTIN_FUNCTION),
        ("BuiltinMethodType", &native_function::BUILTIN_FUNCTION),
        ("MethodWrapperType", &native_function::METHOD_WRAPPER),
        ("MethodDescriptorType", &native_function::METHOD_DESCRIPTOR),
        ("WrapperDescriptorType", &native_function::WRAPPER_DESCRIPTOR),
        ("ClassMethodDescriptorType", &native_function::CLASSMETHOD_DESCRIPTOR),
        ("GetSetDescriptorType", &native_function::GETSET_DESCRIPTOR),
        ("MemberDescriptorType", &descriptors::MEMBER_DESCRIPTOR),
        ("TracebackType", &traceback::TRACEBACK),
        ("CodeType", &code::CODE),
        ("CellType", &singletons::CELL),
        ("NoneType", &singletons::NONE_TYPE),
        ("NotImplementedType", &singletons::NOT_IMPLEMENTED_TYPE),
        ("EllipsisType", &singletons::ELLIPSIS_TYPE),
    ];
    let table = dict::new(vm)?;
    for (name, class) in classes {
        let key = vm.new_str(name)?;
        dict::set(vm, table, key, class.into())?;
    }
    Ok(table)
}
