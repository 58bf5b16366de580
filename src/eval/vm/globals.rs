//! The variables of modules, and what an unbound one falls back to.

use indexmap::IndexMap;

use crate::eval::code::Origin;
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::security::policy;

/// The script's own module.
pub const MAIN: ModuleId = ModuleId(0);
/// The module of generated functions. It has no variables, so they see only builtins.
pub(super) const GENERATED: ModuleId = ModuleId(1);

/// What a script has for learning about its tools. Its own names and the host's come first.
pub const HELPERS: [&str; 2] = ["help", "search_tools"];

#[derive(Clone, Copy)]
pub struct Global {
    pub value: Value,
    /// The native of the module, the tool or the builtin of this name, once it has been looked for.
    pub fallback: Value,
    /// It holds nothing young, and a collection of the young objects passes over it. To write it takes `store`.
    pub is_asleep: bool,
    name: Name,
    module: u32,
}

#[derive(Clone, Default)]
pub struct LoadedModule {
    /// None for the script's own module, and for one that was mounted.
    pub definition: Option<&'static Module>,
    /// The name under which a mounted module was imported.
    pub name: compact_str::CompactString,
    pub origin: Origin,
    slots: IndexMap<Name, usize, foldhash::fast::FixedState>,
    pub state: Loading,
    /// What `globals()` gives, once that has been asked for.
    pub namespace: Value,
    /// What its first slots held once it had loaded. These are the values that a checkpoint can name.
    originals: Vec<Value>,
}

impl LoadedModule {
    pub fn of(definition: &'static Module) -> Self {
        Self { definition: Some(definition), origin: Origin::Library, ..Self::default() }
    }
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
    /// The slots that are not asleep. Those of scripts never are, so the hot loop can always write them.
    awake: Vec<u32>,
    has_new_originals: bool,
    /// The script's slots whose fallback depends on the tools and settings of this run.
    borrowed: Vec<usize>,
    /// The library's modules, by name.
    pub(super) of_library: hashbrown::HashMap<&'static str, ModuleId>,
    pub(super) imports: super::mounted::Imports,
}

impl Default for Globals {
    fn default() -> Self {
        let (slots, awake, has_new_originals, borrowed, of_library, imports) = Default::default();
        Self {
            slots,
            modules: vec![LoadedModule::default(); 2],
            awake,
            has_new_originals,
            borrowed,
            of_library,
            imports,
        }
    }
}

impl Globals {
    /// The slot of a variable, made if need be.
    pub fn slot(&mut self, module: ModuleId, name: Name) -> usize {
        *self.modules[module.0].slots.entry(name).or_insert_with(|| {
            let (value, fallback, module) = (Value::Unbound, Value::Unbound, module.0 as u32);
            self.awake.push(self.slots.len() as u32);
            self.slots.push(Global { value, fallback, is_asleep: false, name, module });
            self.slots.len() - 1
        })
    }

    pub fn get(&self, module: ModuleId, name: Name) -> Option<Value> {
        self.slots[*self.modules[module.0].slots.get(&name)?].value.bound()
    }

    pub fn set(&mut self, module: ModuleId, name: Name, value: Value) {
        let slot = self.slot(module, name);
        self.store(slot, value);
    }

    pub fn store(&mut self, slot: usize, value: Value) {
        self.wake(slot).value = value;
    }

    fn wake(&mut self, slot: usize) -> &mut Global {
        if std::mem::take(&mut self.slots[slot].is_asleep) {
            self.awake.push(slot as u32);
        }
        &mut self.slots[slot]
    }

    /// Follows a collection, which has made every object old.
    pub(super) fn rest(&mut self) {
        self.has_new_originals = false;
        self.awake.retain(|&slot| {
            let global = &mut self.slots[slot as usize];
            global.is_asleep = self.modules[global.module as usize].origin != Origin::Script;
            !global.is_asleep
        });
    }

    /// The bound variables of a module.
    pub fn variables(&self, module: ModuleId) -> impl Iterator<Item = (Name, Value)> {
        self.modules[module.0].slots.iter().filter_map(|(&name, &slot)| Some((name, self.slots[slot].value.bound()?)))
    }

    pub fn slots_of(&self, module: ModuleId) -> impl ExactSizeIterator<Item = usize> {
        self.modules[module.0].slots.values().copied()
    }

    pub fn unbind_all(&mut self, module: ModuleId) {
        for &slot in self.modules[module.0].slots.values() {
            self.slots[slot].value = Value::Unbound;
        }
    }

    pub(super) fn keep_originals(&mut self, module: ModuleId) {
        self.has_new_originals = true;
        self.modules[module.0].originals = self.slots_of(module).map(|slot| self.slots[slot].value).collect();
    }

    /// Sets a variable that the module makes on demand, and that counts as if it had been there from the start.
    pub fn set_original(&mut self, module: ModuleId, name: Name, value: Value) {
        self.set(module, name, value);
        self.has_new_originals = true;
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
        let trace = |tracer: &mut Tracer, global: &Global| tracer.values(&[global.value, global.fallback]);
        if tracer.spares_old() {
            self.awake.iter().for_each(|&slot| trace(tracer, &self.slots[slot as usize]));
        } else {
            self.slots.iter().for_each(|global| trace(tracer, global));
        }
        for module in &self.modules {
            if self.has_new_originals || !tracer.spares_old() {
                tracer.values(&module.originals);
            }
            tracer.value(module.namespace);
        }
    }

    pub fn bytes(&self) -> usize {
        2 * (size_of_val(&self.slots[..]) + size_of_val(&self.modules[GENERATED.0 + 1..]))
    }
}

impl Vm {
    /// Reads a global whose slot holds nothing yet.
    pub(super) fn load_global(&mut self, slot: usize) -> Res {
        let Global { value, fallback, name, module, .. } = self.globals.slots[slot];
        if let Some(value) = value.bound().or(fallback.bound()) {
            return Ok(value);
        }
        let module = ModuleId(module as usize);
        let found = match self.module_native(module, name)? {
            Some(found) => found,
            None if name == names::NAME => self.interned(self.shown_module_name(module)).into(),
            None => match self.outer_name(module, name) {
                Err(raise) if self.globals.modules[module.0].origin == Origin::Package => {
                    return self.added_builtin(name, raise);
                }
                found => found?,
            },
        };
        if self.globals.modules[module.0].origin == Origin::Script {
            self.globals.borrowed.push(slot);
        }
        self.globals.wake(slot).fallback = found;
        Ok(found)
    }

    /// A tool, a builtin or one of the host's classes.
    fn outer_name(&mut self, module: ModuleId, name: Name) -> Res {
        let origin = self.globals.modules[module.0].origin;
        if origin == Origin::Package {
            return self.builtin_for_package(name);
        }
        let has_tools = origin == Origin::Script && module != GENERATED;
        if has_tools
            && self.tool_kind(self.name_text(name)).is_some()
            && let text = self.name_text(name).to_owned()
            && let Some(tool) = self.tool_named(&text)
        {
            return Ok(tool);
        }
        let text = self.name_text(name);
        match text {
            // The library opens the data files of packages too.
            "open" if self.has_file_system() || origin == Origin::Library => {
                return self.import_member("_file_objects", "open");
            }
            _ if self.has_file_system() && policy::FILE_NAMES.contains(&text) => return Err(self.undefined_name(name)),
            _ if self.allows_request(text) => {
                let text = text.to_owned();
                return self.import_member("_files", &text);
            }
            _ => {}
        }
        if origin == Origin::Script
            && let Some(message) = policy::refuse_name(text, self.config.strict)
        {
            return Err(self.refusal(message));
        }
        if let Some(builtin) = crate::builtins::functions::find(text) {
            return Ok(builtin);
        }
        let text = text.to_owned();
        let class = if has_tools { self.lend_to_host(|host, vm| host.class_named(vm, &text)) } else { None };
        match class.transpose()?.flatten() {
            Some(class) => Ok(class),
            None if has_tools && HELPERS.contains(&&*text) => self.import_member("_manual", &text),
            None => Err(self.undefined_name(name)),
        }
    }

    /// A package has no tools. It has every builtin, and those that need a process fail when they are called.
    pub(super) fn builtin_for_package(&mut self, name: Name) -> Res {
        let text = self.name_text(name);
        if let Some(builtin) = crate::builtins::functions::find(text) {
            return Ok(builtin);
        }
        let builtins = self.import("builtins")?;
        match self.own_member(builtins, name)?.filter(|_| self.is_public(builtins, name)) {
            Some(builtin) => Ok(builtin),
            None => Err(self.undefined_name(name)),
        }
    }

    /// What a package has added to `builtins`. It may change, so no slot keeps it.
    pub(super) fn added_builtin(&mut self, name: Name, failure: Raise) -> Res {
        let builtins = self.loaded("builtins").filter(|_| !failure.is_stop() && self.loaded("_borrowed").is_some());
        builtins.map(|builtins| self.borrowed(builtins, name)).transpose()?.flatten().ok_or(failure)
    }

    /// Sets a variable whose name a script has chosen at run time, or deletes it if `value` is unbound.
    pub fn assign_global(&mut self, module: ModuleId, name: Name, value: Value) -> Res<()> {
        let before = self.globals.bytes();
        self.globals.set(module, name, value);
        self.grow(self.globals.bytes() - before)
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
}
