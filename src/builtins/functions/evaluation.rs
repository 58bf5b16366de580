//! `eval`, `exec`, `compile` and `__import__`. They work only when a mounted package calls them.

use std::sync::Arc;

use crate::builtins::code::{CodeObject, Runnable};
use crate::builtins::namespace::Namespace;
use crate::builtins::{bytes, dict};
use crate::eval::code::{Code, Mode, Origin, Role};
use crate::eval::compile::{CompileError, CompileErrorKind, Options, compile_file};
use crate::eval::vm::Scope;
use crate::prelude::*;
use crate::security::policy;

/// What compiling costs besides an operation for each byte.
const COMPILE_OPERATIONS: usize = 100;
/// The memory that compiling may take for each byte.
const TREE_BYTES: usize = 32;
/// `ast.PyCF_ONLY_AST`
const ONLY_TREE: i64 = 0x400;

pub static FUNCTIONS: &[Native] = &[
    native!(eval, "eval(source, /, globals=, locals=)"),
    native!(exec, "exec(source, /, globals=, locals=)"),
    native!(compile, "compile(source, filename, mode, flags=, dont_inherit=, optimize=)"),
    native!(raw import, "__import__(...)"),
];

/// A script that has come by one of these builtins is refused as if it had named it.
pub fn only_for_packages(vm: &Vm, builtin: &str) -> Res<()> {
    if vm.in_package() { Ok(()) } else { Err(vm.refusal(policy::refuse_name(builtin, false).unwrap_or_default())) }
}

/// The scope whose variables are the items of `globals`.
pub fn scope_of(vm: &Vm, globals: Value) -> Option<Scope> {
    match (vm.heap.object::<Namespace>(globals), vm.heap.payload(globals)) {
        (Some(&Namespace(module)), _) => Some(Scope::Module(module)),
        (None, Value::Dict(dict)) => Some(Scope::Mapping(dict)),
        _ => None,
    }
}

/// Pays for reading a text of this length into a tree.
pub fn pay_for_parsing(vm: &mut Vm, bytes: usize) -> Res<()> {
    let bytes = bytes.min(vm.config.max_source_bytes);
    vm.charge(COMPILE_OPERATIONS + bytes)?;
    vm.reserve(bytes * TREE_BYTES)
}

/// Compiles text that a package has given.
pub fn compile_text(vm: &mut Vm, text: &str, file_name: &str, mode: Mode) -> Res<Arc<Code>> {
    pay_for_parsing(vm, text.len() + file_name.len())?;
    // Only the files of packages are of that mode, since checkpoints go by it.
    let mode = if matches!(mode, Mode::File | Mode::Script) { Mode::Exec } else { mode };
    let options = Options { origin: Origin::Package, mode, strict: false, ..vm.compile_options() };
    compile_file(text, file_name, options).map_err(|fault| syntax_error(vm, &fault, file_name))
}

/// The exception for source that does not compile.
pub fn syntax_error(vm: &mut Vm, fault: &CompileError, file_name: &str) -> Raise {
    let class = match fault.kind {
        CompileErrorKind::Indentation => &exceptions::IndentationError,
        CompileErrorKind::Tab => &exceptions::TabError,
        CompileErrorKind::Security => {
            return vm.refusal(format!("{file_name}, line {}: {}", fault.line, fault.message));
        }
        CompileErrorKind::Syntax | CompileErrorKind::Limit(_) => &exceptions::SyntaxError,
    };
    let arguments = (|| {
        let [line, column, end_column] = [fault.line, fault.column, fault.end_column].map(|it| Value::Int(it.into()));
        let (file, text) = (vm.new_str(file_name)?, vm.new_string(format!("{}\n", fault.line_text))?);
        Ok([vm.new_str(&fault.message)?, vm.new_tuple(&[file, line, column, text, line, end_column])?])
    })();
    arguments.map_or_else(|stop| stop, |arguments| vm.raise(class, &arguments))
}

/// None if it is neither a string nor bytes.
fn source_text(vm: &mut Vm, source: Value) -> Res<Option<Text>> {
    if bytes::as_slice(&vm.heap, source).is_none() {
        return Ok(vm.as_text(source));
    }
    let text = vm.call_library("_source_text", "decode", &[source])?;
    Ok(vm.as_text(text))
}

fn eval(vm: &mut Vm, source: Value, globals: Option<Value>, locals: Option<Value>) -> Res {
    run(vm, ("eval", Mode::Eval), source, globals, locals)
}

fn exec(vm: &mut Vm, source: Value, globals: Option<Value>, locals: Option<Value>) -> Res<()> {
    run(vm, ("exec", Mode::Exec), source, globals, locals).map(drop)
}

fn run(vm: &mut Vm, (name, mode): (&str, Mode), source: Value, globals: Option<Value>, locals: Option<Value>) -> Res {
    only_for_packages(vm, name)?;
    let (globals, locals) = match (globals, locals) {
        (Some(globals), locals) => (globals, locals.unwrap_or(globals)),
        (None, Some(locals)) => (vm.caller_globals()?, locals),
        (None, None) => (vm.caller_globals()?, vm.caller_locals()?),
    };
    let Some(scope) = scope_of(vm, globals) else {
        fail!(TypeError, "{name}() globals must be a dict, not {}", vm.type_name(globals));
    };
    if !vm.has_special(locals, names::GETITEM) {
        fail!(TypeError, "locals must be a mapping or None, not {}", vm.type_name(locals));
    }
    if let Scope::Mapping(globals) = scope
        && dict::get_str(&vm.heap, globals, "__builtins__").is_none()
    {
        let (key, builtins) = (vm.interned("__builtins__"), vm.import_member("builtins", "_table")?);
        dict::set(vm, globals, key.into(), builtins)?;
    }
    let code = match source_text(vm, source)? {
        Some(text) if mode == Mode::Eval => compile_text(vm, text.trim_start_matches([' ', '\t']), "<string>", mode)?,
        Some(text) => compile_text(vm, &text, "<string>", mode)?,
        None if vm.heap.object::<CodeObject>(source).is_some() => Runnable::from_arg(vm, source)?.0,
        None => fail!(TypeError, "{name}() arg 1 must be a string, bytes or code object"),
    };
    if !code.captures.is_empty() {
        fail!(TypeError, "code object passed to {name}() may not contain free variables");
    }
    // A subclass of dict has a say in reading variables only as the locals.
    let is_apart = code.role == Role::Module && (locals != globals || matches!(locals, Value::Instance(_)));
    vm.charge(8 + code.ops.len() / 4)?;
    vm.run_mapped(code, scope, if is_apart { locals } else { Value::Unbound })
}

fn compile(vm: &mut Vm, source: Value, file: Value, mode: This<Text>, flags: Option<i64>, _: Value, _: Value) -> Res {
    only_for_packages(vm, "compile")?;
    let (file_name, text) = (vm.to_text(file)?, source_text(vm, source)?);
    let kind = match &*mode.inner {
        "exec" => Mode::Exec,
        "eval" => Mode::Eval,
        "single" => Mode::Single,
        _ => fail!(ValueError, "compile() mode must be 'exec', 'eval' or 'single'"),
    };
    if flags.is_some_and(|flags| flags & ONLY_TREE != 0) {
        return vm.call_library("ast", "parse", &[source, file, mode.value]);
    }
    let text = match text {
        Some(text) => text,
        None => vm.call_library("ast", "_text_to_compile", &[source]).and_then(|text| Text::from_arg(vm, text))?,
    };
    let code = compile_text(vm, &text, &file_name, kind)?;
    Ok(vm.new_object(CodeObject(code))?.into())
}

fn import(vm: &mut Vm, args: Args<'_>) -> Res {
    only_for_packages(vm, "__import__")?;
    let function = vm.import_member("_importer", "import_by_call")?;
    vm.call_with(function, args)
}
