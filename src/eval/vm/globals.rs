//! The variables of modules, and what an unbound one falls back to.

use indexmap::IndexMap;

use super::ToolKind;
use crate::heap::{ModuleId, ToolId};
use crate::native::Kind;
use crate::object::{Action, Layout};
use crate::prelude::*;
use crate::raise::Stop;
use crate::security::policy;

/// The script's own module.
pub const MAIN: ModuleId = ModuleId(0);
/// The module of generated functions. It has no variables, so they see only builtins.
pub(super) const GENERATED: ModuleId = ModuleId(1);

#[derive(Clone, Copy)]
pub struct Global {
    pub value: Value,
    /// The native of the module, the tool or the builtin of this name, once it has been looked for.
    pub fallback: Value,
    name: Name,
    module: u32,
}

#[derive(Clone, Default)]
pub struct LoadedModule {
    pub definition: Option<&'static Module>,
    slots: IndexMap<Name, usize, foldhash::fast::FixedState>,
    pub state: Loading,
    /// What its first slots held once it had loaded. These are the values that a checkpoint can name.
    originals: Vec<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Loading {
    #[default]
    NotStarted,
    Running,
    Done,
}

#[derive(Clone)]
pub struct Globals {
    pub slots: Vec<Global>,
    pub modules: Vec<LoadedModule>,
    /// The script's slots whose fallback depends on the tools and settings of this run.
    borrowed: Vec<usize>,
}

impl Default for Globals {
    fn default() -> Self {
        Self { slots: Vec::new(), modules: vec![LoadedModule::default(); 2], borrowed: Vec::new() }
    }
}

impl Globals {
    /// The slot of a variable, made if need be.
    pub fn slot(&mut self, module: ModuleId, name: Name) -> usize {
        *self.modules[module.0].slots.entry(name).or_insert_with(|| {
            self.slots.push(Global { value: Value::Unbound, fallback: Value::Unbound, name, module: module.0 as u32 });
            self.slots.len() - 1
        })
    }

    pub fn get(&self, module: ModuleId, name: Name) -> Option<Value> {
        self.slots[*self.modules[module.0].slots.get(&name)?].value.bound()
    }

    pub fn set(&mut self, module: ModuleId, name: Name, value: Value) {
        let slot = self.slot(module, name);
        self.slots[slot].value = value;
    }

    /// The bound variables of a module.
    pub fn variables(&self, module: ModuleId) -> impl Iterator<Item = (Name, Value)> {
        self.modules[module.0].slots.iter().filter_map(|(&name, &slot)| Some((name, self.slots[slot].value.bound()?)))
    }

    pub fn slots_of(&self, module: ModuleId) -> impl ExactSizeIterator<Item = usize> {
        self.modules[module.0].slots.values().copied()
    }

    pub(super) fn keep_originals(&mut self, module: ModuleId) {
        self.modules[module.0].originals = self.slots_of(module).map(|slot| self.slots[slot].value).collect();
    }

    /// Sets a variable that the module makes on demand, and that counts as if it had been there from the start.
    pub fn set_original(&mut self, module: ModuleId, name: Name, value: Value) {
        self.set(module, name, value);
        let LoadedModule { slots, originals, .. } = &mut self.modules[module.0];
        originals.resize(slots.len(), Value::Unbound);
        originals[slots.get_index_of(&name).expect("it has just been set")] = value;
    }

    pub fn original(&self, module: ModuleId, name: Name) -> Option<Value> {
        let LoadedModule { slots, originals, .. } = &self.modules[module.0];
        originals.get(slots.get_index_of(&name)?)?.bound()
    }

    pub fn originals(&self, module: ModuleId) -> impl Iterator<Item = (Name, Value)> {
        let LoadedModule { slots, originals, .. } = &self.modules[module.0];
        slots.keys().copied().zip(originals.iter().copied()).filter(|(_, value)| value.is_bound())
    }

    pub fn forget_fallbacks(&mut self) {
        for slot in self.borrowed.drain(..) {
            self.slots[slot].fallback = Value::Unbound;
        }
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        self.slots.iter().for_each(|global| tracer.values(&[global.value, global.fallback]));
        self.modules.iter().for_each(|module| tracer.values(&module.originals));
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.slots[..])
    }
}

fn native_member(definition: &Module, name: &str) -> Option<Value> {
    let native = definition.natives.iter().copied().flatten().find(|native| native.name == name);
    native
        .map(Value::Native)
        .or_else(|| definition.types.iter().find(|class| class.name == name).map(|&class| class.into()))
}

impl Vm {
    /// Reads a global whose slot holds nothing yet.
    pub(super) fn load_global(&mut self, slot: usize) -> Res {
        let Global { value, fallback, name, module } = self.globals.slots[slot];
        if let Some(value) = value.bound().or(fallback.bound()) {
            return Ok(value);
        }
        let module = ModuleId(module as usize);
        let found = match self.module_native(module, name)? {
            Some(found) => found,
            None if name == names::NAME => self.interned(self.module_name(module)).into(),
            None => self.outer_name(module, name)?,
        };
        if self.globals.modules[module.0].definition.is_none() {
            self.globals.borrowed.push(slot);
        }
        self.globals.slots[slot].fallback = found;
        Ok(found)
    }

    /// A tool or a builtin.
    fn outer_name(&mut self, module: ModuleId, name: Name) -> Res {
        let text = self.name_text(name);
        if module == MAIN && self.tool_kind(text).is_some() {
            return Ok(Value::Tool(ToolId::new(name)));
        }
        match text {
            "open" if self.has_file_system() => return self.import_member("_file_objects", "open"),
            "file" | "os" | "shutil" if self.has_file_system() => return Err(self.undefined_name(name)),
            _ => {}
        }
        if self.globals.modules[module.0].definition.is_none()
            && let Some(message) = policy::refuse_name(text, self.limits.strict)
        {
            return Err(Stop::Security(message).into());
        }
        crate::builtins::find(text).ok_or_else(|| self.undefined_name(name))
    }

    pub(super) fn undefined_name(&mut self, name: Name) -> Raise {
        let raise = error!(NameError, "name '{}' is not defined", self.name_text(name));
        // The function's variables are only for the traceback's suggestion.
        let mut locals = self.linked().code().locals.to_vec();
        if locals.first().is_some_and(|first| first == "self") && self.receiver_has(name) {
            locals.push(format!("self.{}", self.name_text(name)).into());
        }
        let name = self.name_str(name);
        let locals: Vec<Value> = locals.iter().map(|local| self.interned(local).into()).collect();
        match self.new_tuple(&locals) {
            Ok(locals) => self.with_fields(raise, &[("name", name.into()), ("locals", locals)]),
            Err(stop) => stop,
        }
    }

    /// Whether the running function's first variable is an instance with this attribute. It runs no script code.
    fn receiver_has(&mut self, name: Name) -> bool {
        let receiver = match self.register(0) {
            Value::Cell(cell) => self[cell].0,
            value => value,
        };
        matches!(receiver, Value::Instance(_))
            && (self.own_attribute(receiver, name).is_some() || self.lookup(self.type_of(receiver), name).is_some())
    }

    /// Removes what the module of a generated function has just defined.
    pub fn take_generated(&mut self, name: Name) -> Value {
        let slot = self.globals.slot(GENERATED, name);
        std::mem::take(&mut self.globals.slots[slot].value).bound().unwrap_or(Value::None)
    }

    pub(super) fn delete_global(&mut self, slot: usize) -> Res<()> {
        match std::mem::take(&mut self.globals.slots[slot].value) {
            Value::Unbound => Err(self.undefined_name(self.globals.slots[slot].name)),
            _ => self.finalize_promptly(),
        }
    }

    fn module_native(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        let definition = self.globals.modules[module.0].definition;
        match definition.and_then(|definition| native_member(definition, self.name_text(name))) {
            Some(Value::Native(native)) if native.kind == Kind::Constant => self.constant(native).map(Some),
            found => Ok(found),
        }
    }

    pub fn module_name(&self, module: ModuleId) -> &'static str {
        self.globals.modules[module.0].definition.map_or("__main__", |definition| definition.name)
    }

    /// The names that scripts can read on a module.
    pub fn public_names(&self, module: ModuleId) -> Vec<String> {
        if let Some(all) = self.globals.get(module, names::ALL).and_then(|all| self.heap.sequence(all)) {
            return all.iter().filter_map(|&name| self.as_text(name)).map(|name| name.to_string()).collect();
        }
        let Some(definition) = self.globals.modules[module.0].definition else { return Vec::new() };
        let natives = definition.natives.iter().copied().flatten().map(|native| native.name);
        let names = natives.chain(definition.types.iter().map(|class| class.name));
        names.filter(|name| !name.starts_with('_')).map(str::to_owned).collect()
    }

    /// A variable or a native of a module, without asking its `__getattr__`.
    pub fn own_member(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        self.globals.get(module, name).map_or_else(|| self.module_native(module, name), |value| Ok(Some(value)))
    }

    pub fn is_public(&self, module: ModuleId, name: Name) -> bool {
        let text = self.name_text(name);
        match self.globals.get(module, names::ALL).and_then(|all| self.heap.sequence(all)) {
            Some(all) => all.iter().any(|&known| matches!(known, Value::Str(known) if self.str(known) == text)),
            None => {
                !text.starts_with('_')
                    && self.globals.modules[module.0].definition.is_some_and(|it| native_member(it, text).is_some())
            }
        }
    }

    /// Whether library code that writes `value.name` may see it. A script can pass any module that it holds as `value`,
    /// so the library takes the private names of those with `from module import name`.
    pub(super) fn is_open_to_library(&self, module: ModuleId, name: Name) -> bool {
        crate::stdlib::is_private(self.module_name(module)) || self.is_public(module, name)
    }

    /// `module.name`. Only library code is `privileged` to see what a module does not export.
    pub fn module_attribute(&mut self, module: ModuleId, name: Name, privileged: bool) -> Res<Option<Value>> {
        let layout = Layout::read_module(module, privileged);
        if let Some(&Action::Global(slot)) = self.cache.get(layout, name)
            && let Some(value) = self.globals.slots[slot].value.bound()
        {
            return Ok(Some(value));
        }
        self.charge(6)?;
        match name {
            names::NAME => return Ok(Some(self.interned(self.module_name(module)).into())),
            names::ALL => {
                let names: Vec<Value> =
                    self.public_names(module).iter().map(|name| self.interned(name).into()).collect();
                return self.new_list(names).map(Some);
            }
            _ => {}
        }
        if !privileged && !self.is_public(module, name) {
            return Ok(self.loaded_submodule(module, name));
        }
        let found = match self.globals.get(module, name) {
            Some(value) => Some(value),
            None => self.module_native(module, name)?.or_else(|| self.loaded_submodule(module, name)),
        };
        if let Some(value) = found {
            let slot = self.globals.slot(module, name);
            self.globals.slots[slot].value = value;
            if self.is_open_to_library(module, name) || !privileged {
                self.cache.insert(layout, name, Action::Global(slot));
            }
            return Ok(found);
        }
        let Some(hook) = self.globals.get(module, names::GETATTR) else { return Ok(None) };
        let name = self.name_str(name);
        self.call(hook, &[name.into()]).map(Some)
    }

    /// Assigns an exported name, or deletes it if `value` is unbound. Returns false for any other name.
    pub fn set_module_attribute(&mut self, module: ModuleId, name: Name, value: Value) -> Res<bool> {
        if !self.is_public(module, name) {
            let (module, name) = (self.module_name(module), self.name_text(name));
            fail!(AttributeError, "cannot set '{name}' on module '{module}' (see CONFORMANCE.md#modules)");
        }
        if !value.is_bound() && self.module_native(module, name)?.is_some() {
            let (module, name) = (self.module_name(module), self.name_text(name));
            fail!(AttributeError, "cannot delete '{name}' from module '{module}' (see CONFORMANCE.md#modules)");
        }
        if value.is_bound() && self.module_name(module) == "sys" && matches!(self.name_text(name), "stdout" | "stderr")
        {
            let stream = self.name_str(name);
            return self.call_library("sys", "_redirect", &[stream.into(), value]).map(|_| true);
        }
        self.local::<super::Patches>().note(Value::Module(module), name, Value::Unbound);
        self.globals.set(module, name, value);
        Ok(true)
    }

    /// `namespace.name`, for tools with dotted names.
    pub fn tool_member(&mut self, namespace: ToolId, name: Name) -> Option<Value> {
        let dotted = format!("{}.{}", self.name_text(namespace.name()), self.name_text(name));
        self.tool_kind(&dotted).map(|_| Value::Tool(ToolId::new(self.name(&dotted))))
    }

    pub fn tool_members(&self, namespace: ToolId) -> Vec<String> {
        let prefix = format!("{}.", self.name_text(namespace.name()));
        let members = self.tool_names().into_iter();
        members.filter_map(|name| Some(name.strip_prefix(&prefix)?.split('.').next()?.to_owned())).collect()
    }

    pub fn tool_kind(&self, name: &str) -> Option<ToolKind> {
        self.host.as_ref()?.tool_kind(name)
    }

    pub fn tool_names(&self) -> Vec<String> {
        self.host.as_ref().map(|host| host.tool_names()).unwrap_or_default()
    }
}

impl LoadedModule {
    pub fn of(definition: &'static Module) -> Self {
        Self { definition: Some(definition), ..Self::default() }
    }
}
