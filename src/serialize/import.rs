//! Rebuilds the graph of a checkpoint in a new interpreter.
//!
//! Every node first gets an empty object, so that cycles need no care. The objects are then filled by [`Stage`]. No script
//! code runs, unless keys have to be hashed anew or the checkpoint is forged, and then it is metered as any other.

use super::cbor::{Reader, Token};
use super::fields::Layouts;
use super::forms::CATALOGUE;
use super::generators;
use super::library_lookup::{self, Listed};
use super::{Records, classes, functions, instances, packages, roots, tables};
use crate::builtins::function::{BoundMethod, Function};
use crate::builtins::generator::Generator;
use crate::builtins::iter::{self, Iter};
use crate::builtins::object::OBJECT;
use crate::builtins::{bytes, dict, int, set};
use crate::eval::vm::files::{MemoryFiles, Volume};
use crate::prelude::*;
use crate::runtime::heap::{ToolId, Tuple, Variable};
use crate::runtime::object::{Class, Instance};
use crate::state::malformed;
use crate::state::{Form, Parts, Stage};
use crate::state::{Mounted, Summary, kind};

/// The least memory that a journal counts for each of its CBOR tokens.
const JOURNAL_TOKEN_BYTES: usize = 4;

/// The parts of the longest name: a module, a class, an attribute and an accessor.
const MOST_NAMES: usize = 4;

/// Stands where an object of this class will be.
#[derive(Clone)]
pub struct Unmade(pub Option<&'static Type>);

impl Object for Unmade {
    fn class(&self) -> &'static Type {
        &OBJECT
    }
}

/// A node that has parts to be filled with.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub number: usize,
    pub kind: u8,
    count: usize,
    input: Reader<'a>,
}

#[derive(Default)]
pub struct Graph<'a> {
    /// The object of each node. They are all rooted.
    pub values: Vec<Value>,
    /// In the order of their numbers.
    pub nodes: Vec<Node<'a>>,
    /// What refers to each node, as far as the checkpoint has been read.
    uses: Vec<Use>,
    /// The texts that have not been made. The object of such a node is its position here, as an int.
    postponed: Vec<&'a str>,
}

/// A text that only one native value refers to is made when that value is, and is mostly garbage afterwards. All such
/// texts together, as of a million Decimals, might not fit in memory.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    None,
    OneNative,
    Other,
}

impl<'a> Graph<'a> {
    #[inline(always)]
    fn value(&self, token: Token<'_>) -> Res {
        Ok(match token {
            Token::Reference(number) => *self.values.get(number).ok_or_else(malformed)?,
            Token::Absent => Value::Unbound,
            Token::None => Value::None,
            Token::Bool(flag) => flag.into(),
            Token::Int(int) => int.into(),
            Token::Float(float) => float.into(),
            Token::Text(_) | Token::Bytes(_) | Token::Array(_) => return Err(malformed()),
        })
    }

    #[inline]
    pub fn read_parts(&self, node: &Node<'_>, parts: &mut Vec<Value>) -> Res<()> {
        let mut input = node.input;
        parts.clear();
        for _ in 0..node.count {
            parts.push(self.value(input.read()?)?);
        }
        Ok(())
    }

    /// Makes the texts among the parts of a native value that have been postponed. They are rooted.
    fn make_postponed(&self, vm: &mut Vm, node: &Node<'_>, parts: &mut [Value]) -> Res<()> {
        let mut input = node.input;
        for part in parts {
            if let (Token::Reference(_), Value::Int(position)) = (input.read()?, *part) {
                *part = vm.new_str(self.postponed[position as usize])?;
            }
        }
        Ok(())
    }

    /// Makes the postponed texts that a later node has turned out to refer to as well.
    fn make_shared_texts(&mut self, vm: &mut Vm) -> Res<()> {
        for (value, &used) in self.values.iter_mut().zip(&self.uses) {
            if let (Value::Int(position), Use::Other) = (*value, used) {
                *value = vm.new_str(self.postponed[position as usize])?;
            }
        }
        Ok(())
    }

    /// The positions in `nodes` of the nodes that this one refers to.
    pub fn children(&self, node: &Node<'a>) -> impl Iterator<Item = usize> {
        let mut input = node.input;
        (0..node.count).filter_map(move |_| match input.read() {
            Ok(Token::Reference(number)) => self.nodes.binary_search_by_key(&number, |node| node.number).ok(),
            _ => None,
        })
    }

    /// For a node of the kind `NATIVE`.
    pub fn form(&self, node: &Node<'_>) -> Res<&'static Form> {
        match self.value({ node.input }.read()?)? {
            Value::Type(class) if node.count > 0 => CATALOGUE.forms.get(&class).ok_or_else(malformed),
            _ => Err(malformed()),
        }
    }

    /// Passes over the parts of a node, which must fit in memory.
    #[inline]
    fn skip(
        &mut self,
        vm: &mut Vm,
        input: &mut Reader<'a>,
        number: usize,
        (kind, count): (u8, usize),
    ) -> Res<Node<'a>> {
        vm.reserve(count * size_of::<Value>())?;
        let node = Node { number, kind, count, input: *input };
        for _ in 0..count {
            if let Token::Reference(target) = input.read()? {
                let used = self.uses.get_mut(target).ok_or_else(malformed)?;
                *used = if kind == kind::NATIVE && *used == Use::None { Use::OneNative } else { Use::Other };
            }
        }
        Ok(node)
    }

    fn make(&mut self, vm: &mut Vm, input: &mut Reader<'a>) -> Res {
        let (kind, count) = match input.read()? {
            Token::Text(text) if self.uses[self.values.len()] == Use::OneNative => {
                self.postponed.push(text);
                return Ok((self.postponed.len() - 1).into());
            }
            Token::Text(text) => return vm.new_str(text),
            Token::Bytes(content) => return bytes::new(vm, content),
            Token::Array(length) => input.kind(length)?,
            _ => return Err(malformed()),
        };
        let value = match kind {
            kind::LIST => vm.empty_list()?.into(),
            kind::TUPLE => vm.alloc(Tuple::new())?.into(),
            kind::DICT | kind::HASHED_DICT => dict::new(vm)?.into(),
            kind::SET | kind::FROZEN_SET => set::new(vm, kind == kind::FROZEN_SET)?.into(),
            kind::PREFIX => vm.alloc(crate::builtins::str::Str::default())?.into(),
            kind::CELL => vm.alloc(Variable::default())?.into(),
            kind::METHOD => vm.alloc(BoundMethod::default())?.into(),
            kind::FUNCTION => vm.alloc(Function::default())?.into(),
            kind::CLASS => vm.alloc(Class::default())?.into(),
            kind::GENERATOR => vm.alloc(Generator::default())?.into(),
            kind::ITERATOR => vm.alloc(Iter::Free)?.into(),
            kind::NATIVE => vm.new_object(Unmade(None))?.into(),
            kind::MODULE if count == 0 => return Ok(Value::Module(crate::eval::vm::MAIN)),
            kind::MODULE => Value::Module(vm.add_module("", Default::default())?),
            kind::INSTANCE => {
                let shape = vm.first_shape((&OBJECT).into());
                vm.alloc(Instance::new(shape, Value::Unbound))?.into()
            }
            _ => return leaf(vm, input, kind, count).map(|value| vm.rooted(value)),
        };
        let node = self.skip(vm, input, self.values.len(), (kind, count))?;
        self.nodes.push(node);
        Ok(value)
    }
}

fn leaf(vm: &mut Vm, input: &mut Reader<'_>, kind: u8, count: usize) -> Res {
    let tokens = (0..count.min(MOST_NAMES + 1)).map(|_| input.read()).collect::<Res<Vec<_>>>()?;
    match (kind, &tokens[..]) {
        (kind::BIG_INT, &[Token::Bytes(content)]) => int::from_signed_bytes(vm, content).map(Value::from),
        (kind::BYTE_ARRAY, &[Token::Bytes(content)]) => bytes::new_bytearray(vm, content.to_vec()),
        (kind::DOCSTRING, place) => packages::load_docstring(vm, place),
        (kind::TOOL, &[Token::Text(name)]) => {
            let name = vm.computed_name(name)?;
            vm.named_tools.insert(name);
            Ok(Value::Tool(ToolId::new(name)))
        }
        _ => {
            let text = |token: &_| if let &Token::Text(text) = token { Ok(text) } else { Err(malformed()) };
            library_lookup::resolve(vm, kind, &tokens.iter().map(text).collect::<Res<Vec<_>>>()?)
        }
    }
}

fn summary_of(mut input: Reader<'_>, memory_limit: usize) -> Res<Summary> {
    if input.count_tokens()?.saturating_mul(JOURNAL_TOKEN_BYTES) > memory_limit.saturating_add(1 << 16) {
        fail!(ValueError, "its paused run is too large for max_memory_bytes");
    }
    let summary = ciborium::from_reader(&mut input.0).map_err(|_| malformed())?;
    if input.0.is_empty() { Ok(summary) } else { Err(malformed()) }
}

#[derive(Default)]
struct Importer<'a> {
    graph: Graph<'a>,
    records: Records,
    listed: Listed,
    layouts: Layouts,
    sources: functions::Sources,
    suspensions: generators::Suspensions,
    trusts_hashes: bool,
}

fn load_files(vm: &mut Vm, mounted: &Mounted, saved: &[u8]) -> Res<()> {
    let loaded = match &vm.files {
        Some(own) if vm.has_workspace() == mounted.is_workspace => own.volume.load(saved),
        _ if mounted.is_workspace => Err("it is that of a workspace's session, and loads only into one".to_owned()),
        Some(_) => Err("it has files in memory, which a workspace's session cannot have".to_owned()),
        None => MemoryFiles::default().load(saved),
    };
    vm.mount(loaded.map_err(|reason| error!(ValueError, "{reason}"))?);
    vm.files.iter_mut().for_each(|mount| mount.directory.clone_from(&mounted.directory));
    Ok(())
}

pub fn import(vm: &mut Vm, body: &[u8], memory_limit: usize) -> Res<Summary> {
    let mut input = Reader(body);
    let Token::Bytes(summary) = input.read()? else { return Err(malformed()) };
    let summary = summary_of(Reader(summary), memory_limit)?;
    (vm.heap.strings.hash_seed, vm.identities_given) = (summary.hash_seed, summary.identities_given.clamp(0, 1 << 39));
    vm.heap.has_surrogates = summary.surrogates;
    packages::check_versions(vm, &summary.packages)?;
    if let Some(mounted) = &summary.files {
        let Token::Bytes(saved) = input.read()? else { return Err(malformed()) };
        load_files(vm, mounted, saved)?;
    }
    // One that this release lacks had nothing that matters, unless something else names it.
    let library = vm.library.clone();
    for module in summary.modules.iter().filter(|module| library.find(module).is_some()) {
        vm.charge(20)?;
        vm.import(module)?;
    }

    let Token::Array(count) = input.read()? else { return Err(malformed()) };
    let _tables = vm.hold(count * size_of::<Value>())?;
    let mut importer = Importer::default();
    importer.graph.values.reserve(count);
    importer.graph.uses = vec![Use::None; count];
    for _ in 0..count {
        let value = importer.graph.make(vm, &mut input)?;
        importer.graph.values.push(value);
    }
    let Token::Array(count) = input.read()? else { return Err(malformed()) };
    let (root, mut parts) = (importer.graph.skip(vm, &mut input, 0, (0, count))?, Vec::new());
    if !input.0.is_empty() {
        return Err(malformed());
    }
    importer.graph.make_shared_texts(vm)?;
    importer.graph.read_parts(&root, &mut parts)?;
    importer.graph.refuse_impossible_cycles()?;
    importer.fill_prefixes(vm)?;
    let roots = roots::Roots::read(&vm.heap, &parts)?;
    importer.listed = Listed::gather(vm);
    importer.trusts_hashes =
        roots.restore_identities(vm)? && summary.hashing == tables::hashing(&vm.heap, &summary.modules);
    importer.fill_all(vm, &roots)?;
    roots.library.restore(vm)?;
    // Nothing is finalized because loading has failed half way.
    importer.graph.nodes.iter().for_each(|node| watch(vm, importer.graph.values[node.number]));
    vm.close_abandoned_files();
    vm.random_state = summary.random_state;
    vm.clocks.readings = summary.clocks;
    Ok(summary)
}

fn watch(vm: &mut Vm, value: Value) {
    let needs_finalizing = match value {
        Value::Instance(_) => vm.has_special(value, names::DEL),
        Value::Generator(id) => vm.codes[vm[id].frame.code].may_need_closing,
        _ => false,
    };
    if needs_finalizing {
        vm.finalizers.watch(value);
    }
}

impl Importer<'_> {
    /// Strings come first, since all else reads or hashes them.
    fn fill_prefixes(&mut self, vm: &mut Vm) -> Res<()> {
        let (mut parts, mut prefixes) = (Vec::new(), Vec::new());
        for node in self.graph.nodes.iter().filter(|node| node.kind == kind::PREFIX) {
            self.graph.read_parts(node, &mut parts)?;
            let (&[Value::Str(whole), Value::Int(length @ 0..)], Value::Str(target), None) =
                (&parts[..], self.graph.values[node.number], self.graph.children(node).next())
            else {
                return Err(malformed());
            };
            prefixes.push((whole, length as usize, target));
        }
        vm.restore_prefixes(prefixes)?.then_some(()).ok_or_else(malformed)
    }

    fn fill_all(&mut self, vm: &mut Vm, roots: &roots::Roots<'_>) -> Res<()> {
        let mut later: [Vec<usize>; Stage::Walking as usize + 1] = Default::default();
        let mut parts = Vec::new();
        for position in 0..self.graph.nodes.len() {
            let node = self.graph.nodes[position];
            self.graph.read_parts(&node, &mut parts)?;
            if let Some(stage) = self.fill_at_once(vm, &node, &mut Parts(&parts))? {
                later[stage as usize].push(position);
            }
        }
        classes::place_all(vm, &self.graph, &later[Stage::Classes as usize])?;
        roots.restore_variables(vm)?;
        for stage in 0..later.len() {
            let mut positions = std::mem::take(&mut later[stage]);
            if stage == Stage::Rehashed as usize && !positions.is_empty() {
                positions = self.graph.innermost_first(&positions);
            }
            for position in positions {
                let (node, scope) = (self.graph.nodes[position], vm.scope());
                self.graph.read_parts(&node, &mut parts)?;
                if node.kind == kind::NATIVE {
                    self.graph.make_postponed(vm, &node, &mut parts)?;
                }
                let mut parts = Parts(&parts);
                match self.fill(vm, &node, &mut parts, stage)? {
                    Some(next) if next as usize > stage => later[next as usize].push(position),
                    None if parts.0.is_empty() => {}
                    _ => return Err(malformed()),
                }
                vm.release(scope);
            }
            vm.cache.clear();
        }
        Ok(())
    }

    /// Fills the commonest nodes, and gives the stage of any other.
    fn fill_at_once(&mut self, vm: &mut Vm, node: &Node<'_>, parts: &mut Parts<'_>) -> Res<Option<Stage>> {
        match self.graph.values[node.number] {
            Value::List(id) => {
                vm.grow(size_of_val(parts.0))?;
                vm[id] = parts.rest()?.to_vec();
            }
            Value::Tuple(id) => {
                vm[id] = Tuple::from_slice(parts.rest()?);
                vm.grow(crate::runtime::heap::Trace::extra_bytes(&vm[id]))?;
            }
            Value::Dict(id) if node.kind == kind::DICT && self.records.fill(vm, id, parts.rest()?)? => {}
            Value::Cell(id) => vm[id].0 = parts.optional()?,
            Value::Method(id) => {
                vm[id] = BoundMethod { function: parts.take(&vm.heap)?, receiver: parts.take(&vm.heap)? }
            }
            Value::Str(_) => {}
            Value::Module(module) => packages::load_module(vm, module, parts)?,
            Value::Class(_) => return Ok(Some(Stage::Classes)),
            Value::Function(_) | Value::Instance(_) => return Ok(Some(Stage::Definitions)),
            Value::Object(id) => {
                let form = self.graph.form(node)?;
                vm[id] = crate::runtime::heap::Boxed::new(Box::new(Unmade(Some(form.class))));
                return Ok(Some(form.stage));
            }
            _ => return Ok(Some(Stage::Plain)),
        }
        Ok(None)
    }

    /// Returns a later stage if the node has to wait for that.
    fn fill(&mut self, vm: &mut Vm, node: &Node<'_>, parts: &mut Parts<'_>, stage: usize) -> Res<Option<Stage>> {
        let hashes = match (stage == Stage::Rehashed as usize, self.trusts_hashes) {
            (true, _) => tables::Hashes::Computed,
            (false, true) => tables::Hashes::Stored,
            (false, false) => tables::Hashes::Quick,
        };
        let is_first = stage <= Stage::Plain as usize;
        let unless_done = |is_done: bool, next: Stage| (!is_done).then_some(next);
        Ok(match self.graph.values[node.number] {
            Value::Class(id) => {
                let layout = self.layouts.of(vm, &self.listed, id.into());
                if is_first {
                    classes::fill(vm, id, parts)?;
                } else {
                    parts.0 = &[];
                    layout.restore(vm, id.into())?;
                }
                (is_first && layout.needs_restoring()).then_some(Stage::Constructed)
            }
            Value::Function(id) => functions::load(vm, &mut self.sources, id, parts).map(|()| None)?,
            Value::Instance(id) if is_first => {
                instances::load(vm, id, parts)?;
                let layout = self.layouts.of(vm, &self.listed, id.into());
                instances::is_incomplete(vm, &layout, id).then_some(Stage::Constructed)
            }
            Value::Instance(id) => {
                let layout = self.layouts.of(vm, &self.listed, id.into());
                instances::complete(vm, &layout, id, parts).map(|()| None)?
            }
            Value::Generator(id) => generators::load(vm, &mut self.suspensions, id, parts).map(|()| None)?,
            Value::Iter(id) => unless_done(iter::load(vm, id, parts, !is_first)?, Stage::Walking),
            Value::Dict(id) => {
                unless_done(tables::load_dict(vm, &mut self.records, id, node.kind, parts, hashes)?, Stage::Rehashed)
            }
            Value::Set(id) => unless_done(tables::load_set(vm, id, parts, hashes)?, Stage::Rehashed),
            Value::Object(id) => {
                parts.optional()?;
                self.graph.form(node)?.load(vm, id, parts).map(|()| None)?
            }
            _ => return Err(malformed()),
        })
    }
}
