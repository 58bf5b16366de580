//! `importlib`, and the search for mounted modules.

use crate::builtins::functions::evaluation::{pay_for_parsing, scope_of, syntax_error};
use crate::eval::code::{Mode, Origin};
use crate::eval::compile::{Options, compile_file};
use crate::eval::vm::{Loading, MAIN, Scope};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::native::mounts::{Item, MOUNT_ROOT};

pub static MODULES: &[Module] = &[
    Module::new("importlib").schema(include_str!("schema.txt")).not_in_strict().source(include_str!("importlib.py")),
    Module::new("importlib.abc").for_packages().source(include_str!("importlib_abc.py")),
    Module::new("importlib.machinery").for_packages().source(include_str!("importlib_machinery.py")),
    Module::new("importlib.metadata").for_packages().source(include_str!("importlib_metadata.py")),
    Module::new("importlib.resources").for_packages().source(include_str!("importlib_resources.py")),
    Module::new("importlib.util").not_in_strict().source(include_str!("importlib_util.py")),
    Module::new("pkgutil").for_packages().source(include_str!("pkgutil.py")),
    Module::new("_borrowed").source(include_str!("_borrowed.py")),
    Module::new("_importer").source(include_str!("_importer.py")),
    Module::new("_module_specs").source(include_str!("_module_specs.py")),
    Module::new("_mounts").natives(&[FUNCTIONS]),
    Module::new("_source_text").source(include_str!("_source_text.py")),
    Module::new("_unavailable").source(include_str!("_unavailable.py")),
];

/// What a look at the host's disk costs.
const LOOKUP_OPERATIONS: usize = 60;

static FUNCTIONS: &[Native] = &[
    constant!(|_: &mut Vm| Ok(MOUNT_ROOT), "_mounts.ROOT"),
    constant!(|_: &mut Vm| Ok(Value::Module(MAIN)), "_mounts.MAIN"),
    native!(
        |vm: &mut Vm, name: Text| vm.import_for_caller(&name, Value::Unbound),
        "_mounts.import_for_caller(name, /)"
    ),
    native!(is_in_library, "_mounts.is_in_library(name, /)"),
    native!(library_module, "_mounts.library_module(name, /)"),
    native!(loaded_library, "_mounts.loaded_library()"),
    native!(|vm: &mut Vm, name: Text| Ok(vm.library.mounts.offers(&name)), "_mounts.offers(name, /)"),
    native!(|vm: &mut Vm, name: Text| Ok(vm.library.mounts.is_unavailable(&name)), "_mounts.is_unavailable(name, /)"),
    native!(|vm: &mut Vm| Ok(imports_files(vm)), "_mounts.imports_files()"),
    native!(|vm: &mut Vm, module: Value| Ok(vm.gives_way(module)), "_mounts.gives_way(module, /)"),
    native!(is_file, "_mounts.is_file(path, /)"),
    native!(|vm: &mut Vm, path: Text| Ok(origin_of(vm, &path) == Origin::Package), "_mounts.is_packaged(path, /)"),
    native!(
        |vm: &mut Vm, name: Text, path: Text| vm.new_module(&name, origin_of(vm, &path)).map(Value::Module),
        "_mounts.new_module(name, path, /)"
    ),
    native!(run, "_mounts.run(module, path, text=, /)"),
    native!(forget, "_mounts.forget(module, /)"),
    native!(
        |vm: &mut Vm, module: Value| Ok(state_of(vm, module) == Some(Loading::NotStarted)),
        "_mounts.is_forgotten(module, /)"
    ),
    native!(
        |vm: &mut Vm, it: Value| Ok(matches!(it, Value::Module(id) if !vm.is_open_module(id))),
        "_mounts.is_library(module, /)"
    ),
];

/// Whether the caller has a module of this name in the library.
fn is_in_library(vm: &mut Vm, name: Text) -> Res<bool> {
    let is_trusted = vm.in_package() || vm.library.mounts.offers(&name) == Some(true);
    Ok(vm.may_import(&name) || is_trusted && vm.library.is_public(&name))
}

fn library_module(vm: &mut Vm, name: Text) -> Res<Option<Value>> {
    is_in_library(vm, name.clone())?.then(|| vm.import(&name).map(Value::Module)).transpose()
}

/// The modules of the library that are loaded, and that scripts may import.
fn loaded_library(vm: &mut Vm) -> Res {
    vm.charge_items(vm.globals.modules.len())?;
    let modules = vm.loaded_modules().filter(|&module| vm.may_import(vm.module_name(module)));
    vm.new_list(modules.map(Value::Module).collect())
}

fn imports_files(vm: &Vm) -> bool {
    vm.config.import_files && vm.has_file_system()
}

/// False for a mounted directory, and None where nothing is mounted.
fn is_file(vm: &mut Vm, path: Text) -> Res<Option<bool>> {
    vm.charge(LOOKUP_OPERATIONS + path.len())?;
    Ok(vm.library.mounts.item(&path).map(|item| item != Item::Directory))
}

fn origin_of(vm: &Vm, path: &str) -> Origin {
    vm.library.mounts.locate(path).map_or(Origin::Script, |(bundle, _)| bundle.origin)
}

/// Runs a mounted file, or the text of one of the script's files, among the variables of a module.
fn run(vm: &mut Vm, module: Value, path: Text, text: Option<Text>) -> Res<()> {
    let variables = match module {
        Value::Module(module) if vm.is_open_module(module) => Some(Scope::Module(module)),
        // Code that runs in a dict has the builtins of a package.
        Value::Instance(_) if vm.in_package() => vm.get_attr(module, names::DICT).map(|it| scope_of(vm, it))?,
        _ => None,
    };
    let Some(scope) = variables else { fail!(TypeError, "cannot run a file in a '{}' object", vm.type_name(module)) };
    let compiled = match text {
        Some(text) if imports_files(vm) => {
            pay_for_parsing(vm, text.len())?;
            Some(compile_file(&text, &path, Options { mode: Mode::File, ..vm.compile_options() }))
        }
        Some(_) => fail!(ImportError, "cannot import {path}: the host does not allow importing files"),
        None if !may_run(vm, &path) => fail!(ImportError, "cannot import {path}: only packages can use it"),
        None => vm.library.mounts.code(&path, vm.config.strict),
    };
    let Some(compiled) = compiled else { fail!(ImportError, "cannot read {path}") };
    let code = compiled.map_err(|fault| syntax_error(vm, &fault, &path))?;
    vm.run_imported(code, scope)
}

/// A script chooses where imports look, and what the host has not offered would run with a package's rights.
fn may_run(vm: &Vm, path: &str) -> bool {
    vm.in_package() || vm.library.mounts.offers_file(path)
}

fn state_of(vm: &Vm, module: Value) -> Option<Loading> {
    let is_mounted = |module: ModuleId| module != MAIN && vm.is_open_module(module);
    if let Value::Module(module) = module {
        is_mounted(module).then(|| vm.globals.modules[module.0].state)
    } else {
        None
    }
}

/// Lets the next module of that name take its place.
fn forget(vm: &mut Vm, module: Value) -> Res<()> {
    if let (Value::Module(id), Some(_)) = (module, state_of(vm, module)) {
        vm.globals.modules[id.0].state = Loading::NotStarted;
    }
    Ok(())
}
