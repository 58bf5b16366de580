//! Writes the graph of an interpreter's values. It never leaves anything out unasked.

use hashbrown::HashMap;

use super::cbor::{Reader, Token, Writer};
use super::fields::Layouts;
use super::forms::CATALOGUE;
use super::generators;
use super::library_names::LibraryNames;
use super::omissions::{Holder, Omissions, Survey};
use super::{classes, functions, instances, packages, roots, tables};
use crate::builtins::handle::Handle;
use crate::builtins::int::{self, Int};
use crate::builtins::{bytes, iter};
use crate::prelude::*;
use crate::state::kind;

/// The number of each value that has been met, from 1, by its slot if it is of one of the commonest types.
#[derive(Default)]
struct Numbers {
    by_slot: [Vec<u32>; 6],
    others: HashMap<Value, u32>,
}

impl Numbers {
    #[inline(always)]
    fn of(&mut self, value: Value) -> &mut u32 {
        let (table, slot) = match value {
            Value::Str(id) => (0, id.index()),
            Value::List(id) => (1, id.index()),
            Value::Dict(id) => (2, id.index()),
            Value::Tuple(id) => (3, id.index()),
            Value::Instance(id) => (4, id.index()),
            Value::Object(id) => (5, id.index()),
            _ => return self.others.entry(value).or_default(),
        };
        let table = &mut self.by_slot[table];
        if slot >= table.len() {
            table.resize(2 * slot + 1, 0);
        }
        &mut table[slot]
    }
}

/// Nothing that it has met is freed before it is done, since all that it makes and meets stays rooted.
pub struct Exporter {
    out: Writer,
    size_limit: usize,
    numbers: Numbers,
    /// The value of each node, in the order in which they were met. Where a value comes again, the node is its text.
    values: Vec<Value>,
    written: usize,
    pub names: LibraryNames,
    pub layouts: Layouts,
    pub suspensions: generators::Suspensions,
    docstrings: packages::Docstrings,
    /// For each buffer that strings share, a string of all of it.
    buffers: HashMap<usize, StrId>,
    /// Present if it is to go on past a value that cannot be saved.
    survey: Option<Survey>,
    omissions: Omissions,
}

/// `start` with the nodes and the roots appended, and what it lacks. That is nothing unless it `may_omit`.
pub fn export(vm: &mut Vm, start: &[u8], size_limit: usize, may_omit: bool) -> Res<(Vec<u8>, Omissions)> {
    let scope = vm.scope();
    let mut exporter = Exporter::new(vm, start, size_limit);
    exporter.survey = may_omit.then(Survey::default);
    exporter.write_all(vm)?;
    if let Some(survey) = exporter.survey.take().filter(|survey| !survey.refused.is_empty()) {
        let omissions = survey.omissions(Reader(&exporter.out.0[start.len()..]))?;
        vm.release(scope);
        exporter = Exporter { omissions, ..Exporter::new(vm, start, size_limit) };
        exporter.write_all(vm)?;
    }
    Ok((exporter.out.0, exporter.omissions))
}

fn describe(vm: &Vm, value: Value) -> String {
    match value {
        Value::Function(id) => {
            format!("the library's private function {}", vm.codes[vm[id].code].code().qualified_name)
        }
        Value::Generator(id) => format!("a running {}", vm.codes[vm[id].frame.code].code().qualified_name),
        Value::Native(native) => format!("the library's private function {}", native.name),
        Value::Class(_) | Value::Type(_) => format!("the library's private class {}", vm.class_name(value)),
        _ if let Some(Handle(exposure)) = vm.heap.object(value) => {
            format!("a handle on the host's '{}' object", exposure.class_name)
        }
        _ => format!("a '{}' object", vm.type_name(value)),
    }
}

impl Exporter {
    fn new(vm: &mut Vm, start: &[u8], size_limit: usize) -> Self {
        Self {
            out: Writer(start.to_vec()),
            size_limit,
            numbers: Numbers::default(),
            values: Vec::new(),
            written: 0,
            names: LibraryNames::gather(vm),
            layouts: Layouts::default(),
            suspensions: generators::Suspensions::default(),
            docstrings: packages::Docstrings::gather(vm),
            buffers: HashMap::new(),
            survey: None,
            omissions: Omissions::new(),
        }
    }

    fn write_all(&mut self, vm: &mut Vm) -> Res<()> {
        let nodes = self.out.open_long_array();
        let roots = roots::save(vm, self)?;
        self.add(vm, &roots, Holder::Interpreter)?;
        self.out.close_long_array(nodes, self.written);
        self.out.write(Token::Array(roots.len()));
        roots.into_iter().for_each(|root| self.item(root));
        Ok(())
    }

    pub fn omits(&self, holder: Holder) -> bool {
        self.omissions.contains_key(&holder)
    }

    /// Writes the nodes of these values and of all that they hold.
    pub fn add(&mut self, vm: &mut Vm, values: &[Value], holder: Holder) -> Res<()> {
        for &value in values {
            if let (Token::Reference(number), Some(survey)) = (self.token(value), &mut self.survey)
                && holder != Holder::Interpreter
            {
                survey.held.push((holder, number));
            }
        }
        let mut parts = Vec::new();
        while let Some(&value) = self.values.get(self.written) {
            parts.clear();
            match self.node(vm, value, &mut parts) {
                Ok(true) => {}
                Err(raise) if raise.is_stop() => return Err(raise),
                _ => self.refuse(vm, value, holder)?,
            }
            self.written += 1;
            if self.out.0.len() > self.size_limit {
                return Err(unsupported!("checkpoints", "the checkpoint would be too large for max_memory_bytes"));
            }
        }
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, vm: &Vm, value: Value, holder: Holder) -> Res<()> {
        let what = describe(vm, value);
        let Some(survey) = &mut self.survey else {
            return Err(unsupported!("checkpoints", "{} holds {what}, which cannot be saved", holder.describe(vm)));
        };
        survey.refused.push((self.written, what));
        self.out.write(Token::Absent);
        Ok(())
    }

    pub fn has_met(&mut self, value: Value) -> bool {
        *self.numbers.of(value) > 0
    }

    #[inline(always)]
    fn token(&mut self, value: Value) -> Token<'static> {
        match value {
            Value::Unbound => Token::Absent,
            Value::None => Token::None,
            Value::False | Value::True => Token::Bool(value == Value::True),
            Value::Int(int) => Token::Int(int),
            Value::Float(float) => Token::Float(float.get()),
            _ => {
                let number = self.numbers.of(value);
                if *number == 0 {
                    self.values.push(value);
                    *number = self.values.len() as u32;
                }
                Token::Reference(*number as usize - 1)
            }
        }
    }

    #[inline]
    fn item(&mut self, value: Value) {
        let token = self.token(value);
        self.out.write(token);
    }

    fn compound(&mut self, kind: u8, parts: &[Value]) {
        self.out.open(kind, parts.len());
        parts.iter().for_each(|&part| self.item(part));
    }

    /// A node whose parts are given in place, so that it can be made without any other.
    fn leaf<'a>(&mut self, kind: u8, tokens: impl ExactSizeIterator<Item = Token<'a>>) {
        self.out.open(kind, tokens.len());
        tokens.for_each(|token| self.out.write(token));
    }

    /// A string that grew in place shares its buffer with its earlier selves, which would be far larger written out.
    fn text(&mut self, vm: &mut Vm, id: StrId) -> Res<()> {
        if let Some(code) = self.docstrings.owner_of(vm.str(id)) {
            self.leaf(kind::DOCSTRING, packages::place_of(&code).into_iter());
            return Ok(());
        }
        let Some(buffer) = vm.heap.buffer_of(id) else {
            self.out.write(Token::Text(vm.str(id)));
            return Ok(());
        };
        let whole = match self.buffers.get(&buffer) {
            Some(&whole) => whole,
            None => vm.longest_in_buffer(id).inspect(|&whole| _ = self.buffers.insert(buffer, whole))?,
        };
        self.compound(kind::PREFIX, &[whole.into(), vm.str(id).len().into()]);
        Ok(())
    }

    /// Returns false for a value that cannot be saved.
    fn node(&mut self, vm: &mut Vm, value: Value, parts: &mut Vec<Value>) -> Res<bool> {
        // One of the library's constants may be stored as a copy, which could not work out the same id.
        if matches!(value, Value::Object(_)) && vm.place_of_original(value).is_some() {
            vm.identity(value);
        }
        match value {
            Value::Str(id) => self.text(vm, id)?,
            Value::List(id) => self.compound(kind::LIST, &vm[id]),
            Value::Tuple(id) => self.compound(kind::TUPLE, &vm[id]),
            Value::Dict(id) => self.compound(tables::save_dict(&vm.heap, id, parts), parts),
            Value::Set(id) => self.compound(tables::save_set(&vm.heap, id, parts), parts),
            Value::Cell(id) => self.compound(kind::CELL, &[vm[id].0]),
            Value::Tool(tool) => self.leaf(kind::TOOL, [Token::Text(vm.name_text(tool.name()))].into_iter()),
            Value::BigInt(id) => {
                self.leaf(kind::BIG_INT, [Token::Bytes(&int::to_signed_bytes(&vm.heap, Int::Big(id)))].into_iter());
            }
            Value::Module(module) if vm.is_open_module(module) => {
                packages::save_module(vm, module, parts)?;
                self.compound(kind::MODULE, parts);
            }
            _ if let Some(path) = self.names.path(vm, value)? => {
                let attributes = path.attributes.iter().map(|&name| vm.name_text(name));
                let names: Vec<&str> = path.names.into_iter().chain(attributes).collect();
                self.leaf(path.kind, names.into_iter().map(Token::Text));
            }
            Value::Class(_) | Value::Instance(_) if self.names.is_unique(value) => return Ok(false),
            Value::Method(id) => self.compound(kind::METHOD, &[vm[id].function, vm[id].receiver]),
            Value::Object(id) => return self.object(vm, value, vm[id].object().class(), parts),
            _ => {
                let kind = match value {
                    Value::Function(id) => functions::save(vm, id, parts).map(|()| kind::FUNCTION)?,
                    Value::Class(id) => {
                        let layout = self.layouts.of(vm, &self.names.listed, value);
                        classes::save(vm, &layout, id, parts).map(|()| kind::CLASS)?
                    }
                    Value::Instance(id) => {
                        let layout = self.layouts.of(vm, &self.names.listed, value);
                        instances::save(vm, &layout, id, parts);
                        kind::INSTANCE
                    }
                    Value::Generator(id) => {
                        generators::save(vm, &mut self.suspensions, id, parts).map(|()| kind::GENERATOR)?
                    }
                    Value::Iter(id) => iter::save(vm, id, parts).map(|()| kind::ITERATOR)?,
                    _ => return Ok(false),
                };
                self.compound(kind, parts);
            }
        }
        Ok(true)
    }

    fn object(&mut self, vm: &mut Vm, value: Value, class: &'static Type, parts: &mut Vec<Value>) -> Res<bool> {
        let content = Token::Bytes(bytes::as_slice(&vm.heap, value).unwrap_or_default());
        if class == &bytes::BYTES {
            self.out.write(content);
        } else if class == &bytes::BYTEARRAY {
            self.leaf(kind::BYTE_ARRAY, [content].into_iter());
        } else {
            let Some(form) = CATALOGUE.forms.get(&class) else { return Ok(false) };
            if form.is_textual {
                return self.textual(vm, value, class).map(|()| true);
            }
            parts.push(class.into());
            let (scope, known) = (vm.scope(), self.values.len());
            parts.extend(form.save(vm, value)?);
            self.compound(kind::NATIVE, parts);
            // Of all that saving has made, only the parts are still needed.
            vm.release(scope);
            self.values[known..].iter().for_each(|&part| vm.root(part));
        }
        Ok(true)
    }

    /// A value whose only argument is its text. That is made when its own node is due, since the texts of all such
    /// values together might not fit in memory.
    fn textual(&mut self, vm: &mut Vm, value: Value, class: &'static Type) -> Res<()> {
        if *self.numbers.of(value) as usize != self.written + 1 {
            let scope = vm.scope();
            self.out.write(Token::Text(&vm.to_text(value)?));
            vm.release(scope);
            return Ok(());
        }
        self.out.open(kind::NATIVE, 3);
        self.item(class.into());
        self.out.write(Token::Absent);
        self.out.write(Token::Reference(self.values.len()));
        self.values.push(value);
        Ok(())
    }
}
