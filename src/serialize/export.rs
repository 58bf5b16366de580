//! Describes an interpreter's variables as a [`State`]. It fails rather than leave anything out.

use std::sync::Arc;

use hashbrown::HashMap;

use super::library_names::LibraryNames;
use crate::eval::code::{Code, Role, Source};
use crate::eval::vm::{MAIN, Scope};
use crate::exceptions::ExceptionData;
use crate::heap::ModuleId;
use crate::object::{Class, Instance, Key};
use crate::prelude::*;
use crate::state::{self, Item, Node, Origin, State};
use crate::types::descriptors::{ClassMethod, Property, Slot, StaticMethod};
use crate::types::function::{DETAIL_NAMES, Function};
use crate::types::int::{self, Int};
use crate::types::{bytes, complex};

struct Exporter {
    names: LibraryNames,
    indices: HashMap<Value, u32>,
    /// The value of each node, in the order in which they were met.
    values: Vec<Value>,
    sources: Vec<Arc<Source>>,
}

pub fn export(vm: &mut Vm) -> Res<State> {
    let mut exporter =
        Exporter { names: LibraryNames::gather(vm), indices: HashMap::new(), values: Vec::new(), sources: Vec::new() };
    let mut state = State { hash_seed: vm.heap.strings.hash_seed, random_state: vm.random_state, ..State::default() };
    for (name, value) in vm.globals.variables(MAIN).collect::<Vec<_>>() {
        let name = vm.name_text(name).to_owned();
        let item = exporter.describe(vm, value, &mut state.nodes, ("variable", &name))?;
        state.variables.push((name, item));
    }
    let hook = vm.name("_saved_state");
    for module in (0..vm.globals.modules.len()).map(ModuleId).filter(|&module| module != MAIN) {
        if let Some(hook) = vm.globals.get(module, hook) {
            let (name, value) = (vm.module_name(module), vm.call(hook, &[])?);
            state.modules.push((name.to_owned(), exporter.describe(vm, value, &mut state.nodes, ("module", name))?));
        }
    }
    let identities = vm
        .identities
        .iter()
        .filter_map(|(value, &identity)| Some((Item::Node(*exporter.indices.get(value)?), identity)));
    state.identities = identities.collect();
    state.identities.sort_by_key(|&(_, identity)| identity);
    state.identities_given = vm.identities_given;
    state.sources = exporter.sources.iter().map(|source| source.text.to_string()).collect();
    Ok(state)
}

/// All the code inside `code`, in the order of the source.
pub fn descendants(code: &Arc<Code>) -> impl Iterator<Item = &Arc<Code>> {
    let mut pending = vec![code];
    std::iter::from_fn(move || pending.pop().inspect(|code| pending.extend(code.children.iter().rev()))).skip(1)
}

impl Exporter {
    /// The item of a value, with all that it holds added to `nodes`.
    fn describe(&mut self, vm: &mut Vm, value: Value, nodes: &mut Vec<Node>, (kind, name): (&str, &str)) -> Res<Item> {
        let item = self.item(value);
        while let Some(&value) = self.values.get(nodes.len()) {
            let Some(node) = self.node(vm, value)? else {
                let class = vm.type_name(value);
                return Err(unsupported!(
                    "checkpoints",
                    "the {kind} '{name}' holds a '{class}' object, which cannot be saved"
                ));
            };
            nodes.push(node);
        }
        Ok(item)
    }

    fn item(&mut self, value: Value) -> Item {
        match value {
            Value::None | Value::Unbound => Item::None,
            Value::True | Value::False => Item::Bool(value == Value::True),
            Value::Int(int) => Item::Int(int),
            Value::Float(float) => Item::Float(float.get()),
            _ => Item::Node(*self.indices.entry(value).or_insert_with(|| {
                self.values.push(value);
                self.values.len() as u32 - 1
            })),
        }
    }

    fn items(&mut self, values: impl IntoIterator<Item = Value>) -> Vec<Item> {
        values.into_iter().map(|value| self.item(value)).collect()
    }

    fn named<'a>(&mut self, pairs: impl Iterator<Item = (&'a str, Value)>) -> Vec<(String, Item)> {
        pairs.filter(|(_, value)| value.is_bound()).map(|(name, value)| (name.to_owned(), self.item(value))).collect()
    }

    /// `None` for a value that cannot be saved.
    fn node(&mut self, vm: &mut Vm, value: Value) -> Res<Option<Node>> {
        Ok(Some(match value {
            Value::Str(id) => Node::Str(vm.str(id).to_owned()),
            Value::BigInt(id) => Node::BigInt(int::to_signed_bytes(&vm.heap, Int::Big(id)).into()),
            Value::Tuple(id) => Node::Tuple(self.items(vm[id].iter().copied())),
            Value::List(id) => Node::List(self.items(vm[id].iter().copied())),
            Value::Dict(id) => Node::Dict(self.items(vm[id].iter().flat_map(<[Value; 2]>::from))),
            Value::Set(id) => Node::Set { items: self.items(vm[id].iter()), frozen: vm[id].is_frozen },
            Value::Cell(id) => Node::Cell(self.items(vm[id].0.bound())),
            Value::Tool(tool) => Node::Tool(vm.name_text(tool.name()).to_owned()),
            Value::Method(id) => {
                Node::Method { function: self.item(vm[id].function), receiver: self.item(vm[id].receiver) }
            }
            _ => match (self.names.node(vm, value), value) {
                (Some(node), _) => node,
                (None, Value::Function(id)) => self.function(vm, id)?,
                (None, Value::Class(id)) => self.class(vm, &vm[id]),
                (None, Value::Instance(id)) => self.instance(vm, &vm[id]),
                (None, Value::Object(_)) => return self.object(vm, value),
                (None, _) => return Ok(None),
            },
        }))
    }

    fn function(&mut self, vm: &Vm, id: Id<Function>) -> Res<Node> {
        let (function, linked) = (&vm[id], &vm.codes[vm[id].code]);
        let code = linked.code();
        let origin = match linked.scope {
            Scope::Module(module) if linked.is_library => {
                let module = vm.module_name(module);
                let whole = crate::stdlib::find(module).map(|entry| entry.code()).transpose()?.flatten();
                let namesakes =
                    whole.iter().flat_map(descendants).filter(|known| known.qualified_name == code.qualified_name);
                let occurrence = namesakes.take_while(|known| !Arc::ptr_eq(known, code)).count() as u32;
                Origin::Library { module: module.to_owned(), name: code.qualified_name.to_string(), occurrence }
            }
            scope => {
                let source =
                    self.sources.iter().rposition(|known| Arc::ptr_eq(known, &code.source)).unwrap_or_else(|| {
                        self.sources.push(code.source.clone());
                        self.sources.len() - 1
                    });
                let constants = if let Scope::Generated(dict) = scope { Some(self.item(dict.into())) } else { None };
                let (start, end, is_thunk) = (code.span.start, code.span.end, code.role == Role::Thunk);
                Origin::Script { source: source as u32, start, end, is_thunk, constants }
            }
        };
        let captures =
            code.captures.iter().zip(&function.captures).map(|(capture, &cell)| (&*capture.name, cell.into()));
        let captures = self.named(captures);
        let details = function.details.as_deref().cloned().unwrap_or_default().parts().map(|part| *part);
        let parts = self.named(DETAIL_NAMES.into_iter().zip(details).chain([("__defaults__", function.defaults)]));
        Ok(Node::Function(Box::new(state::Function { origin, captures, parts })))
    }

    fn class(&mut self, vm: &Vm, class: &Class) -> Node {
        Node::Class(Box::new(state::Class {
            name: class.name.to_string(),
            qualified_name: class.qualified_name.to_string(),
            metaclass: self.item(class.metaclass),
            bases: self.items(class.bases.iter().copied()),
            attributes: self.named(class.attributes.iter().map(|(&name, &value)| (vm.name_text(name), value))),
            has_dict: class.has_dict,
            annotations: class.annotations.bound().map(|annotations| self.item(annotations)),
        }))
    }

    fn instance(&mut self, vm: &Vm, instance: &Instance) -> Node {
        let shape = &vm.heap.shapes[instance.shape];
        let (class, payload) = (self.item(shape.class), instance.payload.bound().map(|payload| self.item(payload)));
        let mut node = state::Instance { class, payload, attributes: Vec::new(), slots: Vec::new(), dict: None };
        for (&key, &value) in shape.keys.iter().zip(&instance.values) {
            let item = self.item(value);
            match key {
                Key::Attribute(name) => node.attributes.push((vm.name_text(name).to_owned(), item)),
                Key::Slot(name) => node.slots.push((vm.name_text(name).to_owned(), item)),
                Key::Dict => node.dict = Some(item),
            }
        }
        Node::Instance(Box::new(node))
    }

    fn object(&mut self, vm: &mut Vm, value: Value) -> Res<Option<Node>> {
        let class = vm.type_of(value);
        if class == Value::Type(&bytes::BYTES) || class == Value::Type(&bytes::BYTEARRAY) {
            let content = bytes::as_slice(&vm.heap, value).unwrap_or_default().to_vec().into();
            return Ok(Some(Node::Bytes { content, mutable: class == Value::Type(&bytes::BYTEARRAY) }));
        }
        if let Some(data) = vm.heap.object::<ExceptionData>(value) {
            let parts = [data.args, data.cause, data.context].map(|part| self.item(part));
            let fields = self.named(data.fields.iter().copied());
            return Ok(Some(Node::Exception { parts, suppress_context: data.suppress_context, fields }));
        }
        if let Some(slot) = vm.heap.object::<Slot>(value) {
            return Ok(Some(Node::Slot { name: vm.name_text(slot.name).to_owned(), class: self.item(slot.class) }));
        }
        let parts = match constructor_arguments(&vm.heap, value) {
            Some(arguments) => vec![class, vm.new_tuple(&arguments)?],
            None => match vm.call_special(value, "__reduce__", &[])? {
                Some(reduced @ Value::Tuple(_)) => vm.items(reduced)?,
                _ => return Ok(None),
            },
        };
        let mut items = Vec::new();
        for (position, part) in parts.into_iter().enumerate() {
            // The last two parts are iterators.
            let part = if position >= 3 && !part.is_none() { vm.collect(part)?.into() } else { part };
            items.push(self.item(part));
        }
        Ok(Some(Node::Reduced(items)))
    }
}

/// For the classes that, as in CPython, have no `__reduce__`.
fn constructor_arguments(heap: &Heap, value: Value) -> Option<Vec<Value>> {
    let property = heap.object::<Property>(value).map(|it| vec![it.getter, it.setter, it.deleter, it.doc]);
    property
        .or_else(|| heap.object::<ClassMethod>(value).map(|it| vec![it.0]))
        .or_else(|| heap.object::<StaticMethod>(value).map(|it| vec![it.0]))
        .or_else(|| complex::parts(heap, value).map(|(real, imaginary)| vec![real.into(), imaginary.into()]))
}
