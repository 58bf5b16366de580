//! Rebuilds the variables of a [`State`] in a new interpreter.
//!
//! Every node first gets an empty object, so that cycles need no care. Then the objects are filled: first all that takes
//! no script code, and last, innermost first, what may run some (hashing keys, calling a constructor).

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::export::descendants;
use super::library_names;
use crate::eval::code::{Code, Role};
use crate::eval::compile::{Options, compile};
use crate::eval::vm::{MAIN, Scope};
use crate::exceptions::ExceptionData;
use crate::heap::{ToolId, Tuple, Variable};
use crate::object::{Class, Instance, Key};
use crate::prelude::*;
use crate::state::{self, Item, Node, Origin, State};
use crate::types::descriptors::Slot;
use crate::types::function::{BoundMethod, DETAIL_NAMES, Function};
use crate::types::object::OBJECT;
use crate::types::{bytes, dict, int, set};

/// Stands where a constructor's result will go.
#[derive(Clone)]
struct Unmade;

impl Object for Unmade {
    fn class(&self) -> &'static Type {
        &OBJECT
    }
}

struct Importer<'a> {
    state: &'a State,
    /// The object of each node. They are all rooted.
    values: Vec<Value>,
    sources: Vec<Arc<Code>>,
    /// For dicts with the same string keys, a dict whose key table they share.
    templates: HashMap<Vec<StrId>, DictId>,
}

fn inconsistent() -> Raise {
    error!(ValueError, "its parts do not fit together")
}

pub fn import(vm: &mut Vm, state: &State) -> Res<()> {
    let mut importer = Importer { state, values: Vec::new(), sources: Vec::new(), templates: HashMap::new() };
    let options = Options { is_library: false, strict: vm.limits.strict, max_source_bytes: vm.limits.max_source_bytes };
    for source in &state.sources {
        vm.grow(source.len())?;
        importer.sources.push(compile(source, options).map_err(|fault| error!(ValueError, "{}", fault.message))?);
    }
    // The size of the checkpoint bounds this work. Script code that runs later is metered as usual.
    let operations = std::mem::replace(&mut vm.limits.max_operations, u64::MAX);
    for node in &state.nodes {
        let value = importer.make(vm, node)?;
        importer.values.push(vm.rooted(value));
    }
    let is_active = importer.fill_passive(vm)?;
    vm.limits.max_operations =
        operations.saturating_add(vm.meter.operations()).saturating_add(64 * state.nodes.len() as u64);
    if is_active.contains(&true) {
        for index in importer.innermost_first(&is_active) {
            importer.fill_active(vm, index)?;
        }
    }
    for (module, item) in &state.modules {
        vm.call_library(module, "_restore_state", &[importer.value(*item)?])?;
    }
    vm.limits.max_operations = operations;
    Ok(())
}

impl Importer<'_> {
    fn value(&self, item: Item) -> Res {
        Ok(match item {
            Item::None => Value::None,
            Item::Bool(flag) => flag.into(),
            Item::Int(int) => int.into(),
            Item::Float(float) => float.into(),
            Item::Node(index) => *self.values.get(index as usize).ok_or_else(inconsistent)?,
        })
    }

    fn values(&self, items: &[Item]) -> Res<Vec<Value>> {
        items.iter().map(|&item| self.value(item)).collect()
    }

    fn make(&self, vm: &mut Vm, node: &Node) -> Res {
        Ok(match node {
            Node::Str(text) => vm.new_str(text)?,
            Node::Bytes { content, mutable: false } => bytes::new(vm, content)?,
            Node::Bytes { content, mutable: true } => bytes::new_bytearray(vm, content.to_vec())?,
            Node::BigInt(content) => int::from_signed_bytes(vm, content)?.into(),
            Node::Tuple(items) => vm.alloc(Tuple::from_elem(Value::None, items.len()))?.into(),
            Node::List(items) => vm.new_list(vec![Value::None; items.len()])?,
            Node::Dict(_) => dict::new(vm)?.into(),
            Node::Set { frozen, .. } => set::new(vm, *frozen)?.into(),
            Node::Cell(_) => vm.alloc(Variable::default())?.into(),
            Node::Named { module, path } => library_names::resolve(vm, module, path)?,
            Node::Tool(name) => Value::Tool(ToolId::new(vm.computed_name(name)?)),
            Node::Method { .. } => vm.alloc(BoundMethod::default())?.into(),
            Node::Function(_) => vm.alloc(Function::default())?.into(),
            Node::Class(_) => vm.alloc(Class::default())?.into(),
            Node::Instance(_) => vm.alloc(Instance::default())?.into(),
            Node::Exception { .. } | Node::Slot { .. } | Node::Reduced(_) => vm.new_object(Unmade)?.into(),
        })
    }

    /// Returns, for each node, whether it still has to be filled.
    fn fill_passive(&mut self, vm: &mut Vm) -> Res<Vec<bool>> {
        let state = self.state;
        for (item, identity) in &state.identities {
            vm.identities.insert(self.value(*item)?, *identity);
        }
        vm.identities_given = state.identities_given.clamp(0, 1 << 50);
        for index in 0..state.nodes.len() {
            self.place_class(vm, Item::Node(index as u32))?;
        }
        let is_active =
            (0..state.nodes.len()).map(|index| self.fill(vm, index).map(|is_done| !is_done)).collect::<Res<_>>()?;
        for (node, &value) in state.nodes.iter().zip(&self.values) {
            if let (Node::Instance(stored), Value::Instance(id)) = (node, value) {
                self.fill_instance(vm, id, stored)?;
            }
        }
        for (name, item) in &state.variables {
            vm.set_variable(name, self.value(*item)?);
        }
        vm.cache.clear();
        Ok(is_active)
    }

    /// Gives a class its bases and order, after those of the classes that it derives from.
    fn place_class(&self, vm: &mut Vm, item: Item) -> Res {
        let value = self.value(item)?;
        let (Item::Node(index), Value::Class(id)) = (item, value) else { return Ok(value) };
        let (Node::Class(stored), true) = (&self.state.nodes[index as usize], vm[id].mro.is_empty()) else {
            return Ok(value);
        };
        let mut place = |item| vm.nested(|vm| self.place_class(vm, item));
        let (metaclass, bases) =
            (place(stored.metaclass)?, stored.bases.iter().map(|&base| place(base)).collect::<Res<Vec<_>>>()?);
        if bases.is_empty() || !vm.is_subclass(metaclass, (&crate::types::class::TYPE).into()) {
            return Err(inconsistent());
        }
        vm.check_class_name(&stored.name)?;
        vm.set_bases(id, bases)?;
        let class = &mut vm[id];
        (class.name, class.qualified_name) = (stored.name.as_str().into(), stored.qualified_name.as_str().into());
        (class.metaclass, class.has_dict) = (metaclass, stored.has_dict);
        Ok(value)
    }

    /// Returns false if filling it may run script code.
    fn fill(&mut self, vm: &mut Vm, index: usize) -> Res<bool> {
        match (&self.state.nodes[index], self.values[index]) {
            (Node::Tuple(items), Value::Tuple(id)) => vm[id].copy_from_slice(&self.values(items)?),
            (Node::List(items), Value::List(id)) => vm[id] = self.values(items)?,
            (Node::Dict(items), Value::Dict(id)) => return self.fill_record(vm, id, items),
            (Node::Cell(content), Value::Cell(id)) => vm[id].0 = self.values(content)?.pop().unwrap_or_default(),
            (Node::Method { function, receiver }, Value::Method(id)) => {
                vm[id] = BoundMethod { function: self.value(*function)?, receiver: self.value(*receiver)? };
            }
            (Node::Function(stored), Value::Function(id)) => self.fill_function(vm, id, stored)?,
            (Node::Class(stored), Value::Class(id)) => {
                for (name, item) in &stored.attributes {
                    let name = vm.computed_name(name)?;
                    vm.set_class_attribute(id, name, self.value(*item)?)?;
                }
                vm[id].annotations = stored.annotations.map(|item| self.value(item)).transpose()?.unwrap_or_default();
            }
            (Node::Exception { parts, suppress_context, fields }, Value::Object(id)) => {
                let mut data = ExceptionData::new(self.value(parts[0])?);
                (data.cause, data.context, data.suppress_context) =
                    (self.value(parts[1])?, self.value(parts[2])?, *suppress_context);
                for (name, item) in fields {
                    data.set_field(
                        exceptions::FIELDS.iter().find(|known| *known == name).ok_or_else(inconsistent)?,
                        self.value(*item)?,
                    );
                }
                vm[id] = crate::heap::Boxed::new(Box::new(data));
            }
            (Node::Slot { name, class }, Value::Object(id)) => {
                let slot = Slot { name: vm.computed_name(name)?, class: self.value(*class)? };
                vm[id] = crate::heap::Boxed::new(Box::new(slot));
            }
            (Node::Set { .. } | Node::Reduced(_), _) => return Ok(false),
            _ => {}
        }
        Ok(true)
    }

    /// Fills a dict whose keys are all strings; returns false for any other.
    fn fill_record(&mut self, vm: &mut Vm, id: DictId, items: &[Item]) -> Res<bool> {
        let values = self.values(items)?;
        let pairs = values.chunks_exact(2);
        let keys = pairs.clone().map(|pair| if let Value::Str(key) = pair[0] { Some(key) } else { None });
        let Some(keys) = keys.collect::<Option<Vec<StrId>>>() else { return Ok(false) };
        let template = match self.templates.get(&keys) {
            Some(&template) => template,
            None if keys.iter().map(|&key| vm.str(key)).collect::<HashSet<_>>().len() < keys.len() => {
                return Err(inconsistent());
            }
            None => {
                let template = dict::template(vm, &keys)?;
                *self.templates.entry(keys).or_insert(template)
            }
        };
        let values: Vec<Value> = pairs.map(|pair| pair[1]).collect();
        vm.grow(size_of_val(&values[..]))?;
        vm[id] = vm[template].with_values(&values);
        Ok(true)
    }

    fn code_of(&self, vm: &mut Vm, origin: &Origin) -> Res<(Arc<Code>, Scope)> {
        match origin {
            &Origin::Script { source, start, end, is_thunk, constants } => {
                let role = if is_thunk { Role::Thunk } else { Role::Function };
                let mut codes = descendants(self.sources.get(source as usize).ok_or_else(inconsistent)?);
                let code = codes.find(|code| (code.span.start, code.span.end, code.role) == (start, end, role));
                let scope = match constants.map(|item| self.value(item)).transpose()? {
                    Some(Value::Dict(constants)) => Scope::Generated(constants),
                    _ => Scope::Module(MAIN),
                };
                Ok((code.ok_or_else(inconsistent)?.clone(), scope))
            }
            Origin::Library { module, name, occurrence } => {
                let scope = Scope::Module(vm.import(module)?);
                let whole = crate::stdlib::find(module).map(|entry| entry.code()).transpose()?.flatten();
                let mut namesakes = whole.iter().flat_map(descendants).filter(|code| code.qualified_name == name);
                let code = namesakes.nth(*occurrence as usize).filter(|code| code.role == Role::Function);
                Ok((
                    code.ok_or_else(|| error!(ValueError, "it names {module}.{name}, which this release lacks"))?
                        .clone(),
                    scope,
                ))
            }
        }
    }

    fn fill_function(&self, vm: &mut Vm, id: Id<Function>, stored: &state::Function) -> Res<()> {
        let (code, scope) = self.code_of(vm, &stored.origin)?;
        let find = |pairs: &[(String, Item)], name: &str| {
            pairs.iter().find(|(known, _)| known == name).map_or(Ok(Value::Unbound), |&(_, item)| self.value(item))
        };
        let mut function = Function { defaults: find(&stored.parts, "__defaults__")?, ..Function::default() };
        for capture in &code.captures {
            let Value::Cell(cell) = find(&stored.captures, &capture.name)? else { return Err(inconsistent()) };
            function.captures.push(cell);
        }
        for (position, name) in DETAIL_NAMES.into_iter().enumerate() {
            if let Some(part) = find(&stored.parts, name)?.bound() {
                *function.details_mut().parts()[position] = part;
            }
        }
        function.code = vm.adopt_code(code, scope);
        vm[id] = function;
        Ok(())
    }

    fn fill_instance(&self, vm: &mut Vm, id: Id<Instance>, stored: &state::Instance) -> Res<()> {
        let (class, payload) = (self.value(stored.class)?, stored.payload.map(|item| self.value(item)).transpose()?);
        if !class.is_class() || matches!(payload, Some(Value::Instance(_) | Value::Class(_))) {
            return Err(inconsistent());
        }
        vm[id] = Instance::new(vm.first_shape(class), payload.unwrap_or_default());
        for (name, item) in &stored.slots {
            let name = vm.computed_name(name)?;
            vm.set_field(id, Key::Slot(name), self.value(*item)?)?;
        }
        if let Some(dict) = stored.dict {
            vm.set_field(id, Key::Dict, self.value(dict)?)?;
        }
        for (name, item) in &stored.attributes {
            let name = vm.computed_name(name)?;
            vm.set_own_attribute(id.into(), name, self.value(*item)?)?;
        }
        Ok(())
    }

    /// The active nodes, each after all that it refers to, as far as cycles allow.
    fn innermost_first(&self, is_active: &[bool]) -> Vec<usize> {
        let mut is_seen = vec![false; is_active.len()];
        let mut pending: Vec<(usize, bool)> =
            (0..is_active.len()).rev().filter(|&index| is_active[index]).map(|index| (index, false)).collect();
        let mut order = Vec::new();
        while let Some((index, is_expanded)) = pending.pop() {
            if is_expanded {
                order.extend(is_active[index].then_some(index));
            } else if is_seen.get_mut(index).is_some_and(|is_seen| !std::mem::replace(is_seen, true)) {
                pending.push((index, true));
                let items = self.state.nodes[index].items().into_iter();
                pending.extend(items.filter_map(|item| {
                    if let Item::Node(index) = item { Some((index as usize, false)) } else { None }
                }));
            }
        }
        order
    }

    fn fill_active(&self, vm: &mut Vm, index: usize) -> Res<()> {
        let scope = vm.scope();
        let (node, value) = (&self.state.nodes[index], self.values[index]);
        let parts = self.values(&node.items())?;
        match value {
            Value::Dict(id) => parts.chunks_exact(2).try_for_each(|pair| dict::set(vm, id, pair[0], pair[1]))?,
            Value::Set(id) => parts.iter().try_for_each(|&item| set::add(vm, id, item))?,
            _ => construct(vm, value, &parts)?,
        }
        vm.release(scope);
        Ok(())
    }
}

/// Follows the parts of a `__reduce__`, and moves the result into the object that others already refer to.
fn construct(vm: &mut Vm, target: Value, parts: &[Value]) -> Res<()> {
    let &[callable, arguments, ref rest @ ..] = parts else { return Err(inconsistent()) };
    let arguments = vm.items(arguments)?;
    let made = vm.call(callable, &arguments)?;
    let part = |position: usize| rest.get(position).copied().filter(|part| !part.is_none());
    if let Some(state) = part(0) {
        vm.call_method(made, "__setstate__", &[state])?;
    }
    if let Some(items) = part(1) {
        vm.for_each(items, |vm, item| vm.call_method(made, "append", &[item]).map(drop))?;
    }
    match (target, vm.heap.payload(made)) {
        (Value::Object(target), Value::Object(made)) if part(2).is_none() => vm[target] = vm[made].clone(),
        _ => return Err(inconsistent()),
    }
    vm.locals.iter_mut().for_each(|local| local.moved(made, target));
    Ok(())
}
