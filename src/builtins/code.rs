//! Code objects. They describe a function, and have no instructions to show.

use std::sync::Arc;

use crate::builtins::functions::evaluation::{compile_text, only_for_packages};
use crate::builtins::object::address;
use crate::builtins::traceback::Location;
use crate::eval::code::{Code, CodeKind, Constant, Role};
use crate::eval::vm::whole_code;
use crate::prelude::*;
use crate::runtime::protocol::stable_hash;
use crate::state::sources::{load_code, save_code};
use crate::state::{Form, Parts, malformed};

#[derive(Clone)]
pub struct CodeObject(pub Arc<Code>);

impl Object for CodeObject {
    fn class(&self) -> &'static Type {
        &CODE
    }

    fn extra_bytes(&self) -> usize {
        match self.0.source.own_bytes() {
            0 => 0,
            text => (self.0.bytes() + text) / Arc::strong_count(&self.0),
        }
    }
}

impl FromArg for Arc<Code> {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.heap.object::<CodeObject>(value).map(|object| object.0.clone()).ok_or_else(|| mismatch("code", value))
    }
}

/// Code that may be given other variables. The library's may not, since it has more rights than any package.
pub struct Runnable(pub Arc<Code>);

impl FromArg for Runnable {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let code = Arc::<Code>::from_arg(vm, value)?;
        if code.source.is_library() {
            return Err(unsupported!("packages", "the code of one of the library's functions cannot be run apart"));
        }
        Ok(Self(code))
    }
}

macro_rules! field {
    ($name:literal, |$vm:pat_param, $code:ident| $value:expr) => {
        getter!(|$vm: &mut Vm, $code: Arc<Code>| $value, concat!("code.", $name))
    };
}

pub static CODE: Type = Type::new("code").inert().members(&[&[
    field!("co_name", |vm, code| vm.new_str(&code.name)),
    field!("co_qualname", |vm, code| vm.new_str(&code.qualified_name)),
    field!("co_filename", |vm, code| vm.new_str(&code.source.file_name)),
    field!("co_firstlineno", |vm, code| Location::new(&code, code.span).charged_line(vm)),
    field!("co_argcount", |_, code| Ok(usize::from(code.parameters.positional))),
    field!("co_posonlyargcount", |_, code| Ok(usize::from(code.parameters.positional_only))),
    field!("co_kwonlyargcount", |_, code| Ok(usize::from(code.parameters.keyword_only))),
    field!("co_nlocals", |_, code| Ok(code.locals.len() + code.far_locals.len())),
    field!("co_varnames", |vm, code| tuple_of(vm, code.locals.iter().chain(&code.far_locals))),
    field!("co_freevars", |vm, code| tuple_of(vm, code.captures.iter().map(|capture| &capture.name))),
    field!("co_names", |vm, code| tuple_of(vm, code.names.iter())),
    field!("co_flags", |_, code| Ok(flags(&code))),
    getter!(no_instructions, "code.co_code"),
    getter!(constants, "code.co_consts"),
    native!(replace, "code.replace(self, /, *, co_name=, co_qualname=, co_filename=)"),
    native!(equal, "code.__eq__(self, value, /)"),
    native!(hash, "code.__hash__(self)"),
    native!(repr, "code.__repr__(self)"),
]]);

fn tuple_of<'a>(vm: &mut Vm, names: impl Iterator<Item = &'a compact_str::CompactString>) -> Res {
    let names: Vec<Value> = names.map(|name| vm.interned(name).into()).collect();
    vm.charge(names.len())?;
    vm.new_tuple(&names)
}

/// With the values that `inspect` gives the `CO_` constants.
fn flags(code: &Code) -> i64 {
    let of_kind = match code.kind {
        CodeKind::Plain => 0,
        CodeKind::Generator => 0x20,
        CodeKind::Coroutine => 0x80,
        CodeKind::AsyncGenerator => 0x200,
    };
    let others = [
        (code.role == Role::Function, 0x3),
        (code.parameters.has_varargs, 0x4),
        (code.parameters.has_kwargs, 0x8),
        (code.qualified_name.contains("<locals>"), 0x10),
    ];
    others.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum::<i64>() + of_kind
}

/// The docstring, the literals that no instruction holds itself, and the code inside it.
fn constants(vm: &mut Vm, Runnable(code): Runnable) -> Res {
    vm.charge((code.span.end - code.span.start) as usize)?;
    let code = whole_code(&code)?;
    let mut values = Vec::from_iter(code.doc.as_deref().map(|doc| vm.new_str(doc)).transpose()?);
    for constant in code.constants.iter().filter(|it| !matches!(it, Constant::Keywords(_) | Constant::Keys(_))) {
        let value = vm.constant_value(constant)?;
        values.push(vm.rooted(value));
    }
    for child in code.children.iter().filter(|child| child.role != Role::Thunk) {
        values.push(vm.new_object(CodeObject(whole_code(child)?))?.into());
    }
    vm.new_tuple(&values)
}

fn no_instructions(_: &mut Vm) -> Res {
    Err(unsupported!("packages", "there is no bytecode to inspect"))
}

fn replace(
    vm: &mut Vm,
    Runnable(mut code): Runnable,
    name: Option<Text>,
    qualified_name: Option<Text>,
    file_name: Option<Text>,
) -> Res<Ref<CodeObject>> {
    only_for_packages(vm, "compile")?;
    if let Some(file_name) = file_name {
        let whole = compile_text(vm, &code.source.text, &file_name, code.source.mode)?;
        let twin = whole.descendants().find(|other| (other.span, other.role) == (code.span, code.role));
        code = twin.cloned().unwrap_or(code);
    }
    vm.charge_bytes(code.bytes())?;
    let mut changed = Code::clone(&code);
    for (field, text) in [(&mut changed.name, name), (&mut changed.qualified_name, qualified_name)] {
        if let Some(text) = text {
            vm.check_class_name(&text)?;
            *field = (*text).into();
        }
    }
    vm.new_object(CodeObject(Arc::new(changed)))
}

fn equal(vm: &mut Vm, this: Arc<Code>, other: Value) -> Res {
    let Ok(other) = Arc::<Code>::from_arg(vm, other) else { return Ok(Value::NotImplemented) };
    let is_same_place = (this.span, this.role, &this.name) == (other.span, other.role, &other.name);
    if !is_same_place || Arc::ptr_eq(&this.source, &other.source) {
        return Ok(is_same_place.into());
    }
    vm.charge_bytes(this.source.text.len())?;
    Ok((this.source.text == other.source.text).into())
}

fn hash(_: &mut Vm, this: Arc<Code>) -> Res<i64> {
    Ok((stable_hash(&this.name) >> 2).cast_signed() ^ i64::from(this.span.end))
}

fn repr(vm: &mut Vm, this: This<Arc<Code>>) -> Res<String> {
    let (code, address) = (&this.inner, address(vm, this.value));
    let line = Location::new(code, code.span).charged_line(vm)?;
    Ok(format!("<code object {}{address}, file \"{}\", line {line}>", code.name, code.source.file_name))
}

pub static FORM: Form = Form::new(&CODE, save, load);

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Runnable(code) = Runnable::from_arg(vm, value)?;
    Ok([&save_code(vm, &code)?[..], &[vm.new_str(&code.name)?]].concat())
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (mut code, name) = (whole_code(&load_code(vm, parts)?)?, parts.text(vm)?);
    if code.name.as_str() != &*name {
        vm.check_class_name(&name).map_err(|_| malformed())?;
        Arc::make_mut(&mut code).name = (*name).into();
    }
    Ok(Box::new(CodeObject(code)))
}
