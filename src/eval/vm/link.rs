//! Ties shared code to one interpreter: its names, its global slots and its constants.

use std::sync::Arc;

use crate::builtins::{bytes, complex, dict, int};
use crate::eval::code::{Code, CodeKind, Constant, INSTRUCTIONS_PER_OPERATION, Mode, Op, Origin, Site};
use crate::prelude::*;
use crate::runtime::heap::{Arena, ModuleId, Trace};
use crate::security::policy::refuse_attribute;

/// Where code finds its globals.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    Module(ModuleId),
    /// A function that the library generated. The values in this dict become its constants.
    Generated(DictId),
    /// The dict that `exec` or `eval` was given.
    Mapping(DictId),
}

impl Default for Scope {
    fn default() -> Self {
        Self::Module(super::MAIN)
    }
}

/// Code as one interpreter runs it. The tables are filled on the first call.
#[derive(Clone, Default)]
pub struct Linked {
    code: Option<Arc<Code>>,
    pub scope: Scope,
    /// The mapping of local variables that `exec` or `eval` was given for this top-level code, or unbound.
    pub mapped_locals: Value,
    /// With `name` operands replaced by [`Name`]s, or by slots for globals.
    pub ops: Box<[Op]>,
    pub constants: Box<[Value]>,
    /// Dangling until a function is made of them.
    pub children: Box<[Id<Linked>]>,
    pub parameter_names: Box<[StrId]>,
    /// [`Site::live`](crate::eval::code::Site::live), packed.
    live: Box<[u8]>,
    /// The number of parameters, if the code is linked and a call needs nothing but their values in order.
    pub simple_arity: Option<u8>,
    /// It is linked, and a call needs nothing from outside the hot loop.
    pub binds_quickly: bool,
    /// It is not a generator or a coroutine.
    pub is_plain: bool,
    pub local_count: u8,
    pub register_count: u8,
    pub is_library: bool,
    /// It is a script's generator that can be suspended inside a `try` or `with`.
    pub may_need_closing: bool,
    /// The operations that a call costs.
    pub cost: u32,
}

/// With its body, if that was put off.
pub fn whole_code(code: &Arc<Code>) -> Res<Arc<Code>> {
    crate::eval::compile::completed(code).map_err(|fault| error!(SyntaxError, "{fault}"))
}

impl Linked {
    fn of(code: Arc<Code>, scope: Scope) -> Self {
        Self {
            scope,
            local_count: code.locals.len() as u8,
            register_count: code.register_count,
            is_library: code.source.is_library(),
            is_plain: code.kind == CodeKind::Plain,
            cost: 1 + (code.ops.len() / INSTRUCTIONS_PER_OPERATION) as u32,
            code: Some(code),
            ..Self::default()
        }
    }

    #[inline]
    pub fn code(&self) -> &Arc<Code> {
        self.code.as_ref().expect("only free slots are empty")
    }

    /// How many registers matter in a frame that stands before instruction `pc`.
    #[inline(always)]
    pub fn live_registers(&self, pc: u32) -> usize {
        usize::from(*self.live.get((pc as usize).wrapping_sub(1)).unwrap_or(&self.local_count))
    }
}

impl Trace for Linked {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.constants);
        self.children.iter().for_each(|&child| tracer.code(child));
        tracer.value(self.mapped_locals);
        if let Scope::Generated(namespace) | Scope::Mapping(namespace) = self.scope {
            tracer.value(namespace);
        }
    }

    fn extra_bytes(&self) -> usize {
        let code = self.code();
        // The code of the library and of packages belongs to the process. A script's is kept alive by this
        // interpreter, and its text with it.
        let shared = match code.source.own_bytes() {
            0 => 0,
            text => code.bytes() + text / Arc::strong_count(&code.source),
        };
        shared
            + size_of_val(&*self.ops)
            + self.live.len()
            + size_of_val(&*self.constants)
            + size_of_val(&*self.children)
    }
}

/// What takes the place of an instruction on a global, in code whose variables are in mappings.
fn mapped_op(op: Op, code: &Code, names: &[Name], has_locals: bool) -> Option<Op> {
    let (Op::LoadGlobal { name, .. } | Op::StoreGlobal { name, .. } | Op::DeleteGlobal { name }) = op else {
        return None;
    };
    let is_local = has_locals && code.declared_globals.binary_search(&code.names[name as usize]).is_err();
    let name = names[name as usize].0;
    Some(match op {
        Op::LoadGlobal { dst, .. } => Op::LoadMapped { dst, is_local, name },
        Op::StoreGlobal { src, .. } => Op::StoreMapped { src, is_local, name },
        _ => Op::DeleteMapped { is_local, name },
    })
}

impl Vm {
    /// The result is not rooted: it must be put in a function or a frame before the next allocation.
    pub fn adopt_code(&mut self, code: Arc<Code>, scope: Scope) -> Id<Linked> {
        let linked = Linked::of(code, scope);
        self.heap.bytes += Arena::<Linked>::SLOT_BYTES + linked.extra_bytes();
        self.codes.insert(linked)
    }

    pub(super) fn child_code(&mut self, parent: Id<Linked>, index: usize) -> Id<Linked> {
        let linked = &self.codes[parent];
        if linked.children[index] == Id::DANGLING {
            let child = self.adopt_code(linked.code().children[index].clone(), linked.scope);
            self.codes[parent].children[index] = child;
        }
        self.codes[parent].children[index]
    }

    /// The code must be reachable from a root.
    #[inline]
    pub fn link(&mut self, id: Id<Linked>) -> Res<()> {
        if self.codes[id].ops.is_empty() { self.link_now(id) } else { Ok(()) }
    }

    #[inline(never)]
    fn link_now(&mut self, id: Id<Linked>) -> Res<()> {
        if self.codes[id].code().deferred.is_some() {
            let linked = &mut self.codes[id];
            *linked = Linked::of(whole_code(linked.code())?, linked.scope);
        }
        let (code, scope) = (self.codes[id].code().clone(), self.codes[id].scope);
        let roots = self.scope();
        if !code.source.is_library() && code.constants.iter().any(Constant::has_stand_in) {
            self.admit_literal_of(&code.source.text, matches!(code.source.mode, Mode::Script | Mode::File))?;
        }
        let mut constants =
            code.constants.iter().map(|constant| self.constant_value(constant)).collect::<Res<Vec<_>>>()?;
        let names: Vec<Name> = code.names.iter().map(|text| self.name(text)).collect();
        let has_locals = self.codes[id].mapped_locals.is_bound();
        let is_mapped = has_locals || matches!(scope, Scope::Mapping(_));
        let link_op = |&op: &Op| match is_mapped.then(|| mapped_op(op, &code, &names, has_locals)).flatten() {
            Some(mapped) => mapped,
            None => self.link_op(op, &names, scope, &mut constants),
        };
        let mut ops: Box<[Op]> = code.ops.iter().map(link_op).collect();
        if code.source.origin == Origin::Script && code.names.iter().any(|name| refuse_attribute(name, false).is_some())
        {
            ops.iter_mut().for_each(|op| self.apply_policy(op));
        }
        let parameters = code.parameters;
        let parameter_names = code.locals[..parameters.named()].iter().map(|text| self.interned(text)).collect();
        let is_simple = code.kind == CodeKind::Plain
            && parameters.total() == usize::from(parameters.positional)
            && code.far_locals.is_empty();

        let linked = &mut self.codes[id];
        let is_guarded_yield = |(op, site): (&Op, &Site)| {
            matches!(op, Op::Yield { .. } | Op::Delegate { .. }) && site.handler != Site::NO_HANDLER
        };
        linked.may_need_closing = matches!(code.kind, CodeKind::Generator | CodeKind::AsyncGenerator)
            && !linked.is_library
            && code.ops.iter().zip(&code.sites).any(is_guarded_yield);
        linked.binds_quickly = code.far_locals.is_empty() && !linked.may_need_closing;
        linked.ops = ops;
        linked.constants = constants.into();
        linked.children = vec![Id::DANGLING; code.children.len()].into();
        linked.parameter_names = parameter_names;
        linked.live = code.sites.iter().map(|site| site.live.max(linked.local_count)).collect();
        linked.simple_arity = is_simple.then_some(parameters.positional);
        self.heap.bytes += size_of_val(&*linked.ops) + size_of_val(&*linked.constants);
        self.release(roots);
        Ok(())
    }

    fn link_op(&mut self, mut op: Op, names: &[Name], scope: Scope, constants: &mut Vec<Value>) -> Op {
        if let (Op::LoadGlobal { dst, name }, Scope::Generated(namespace)) = (op, scope)
            && let Some(value) = dict::get_str(&self.heap, namespace, self.name_text(names[name as usize]))
        {
            constants.push(value);
            return Op::LoadConst { dst, index: constants.len() as u32 - 1 };
        }
        match &mut op {
            Op::LoadGlobal { name, .. } | Op::StoreGlobal { name, .. } | Op::DeleteGlobal { name } => {
                let module = match scope {
                    Scope::Module(module) => module,
                    Scope::Generated(_) | Scope::Mapping(_) => super::globals::GENERATED,
                };
                *name = self.globals.slot(module, names[*name as usize]) as u32;
            }
            Op::CheckBound { name, .. }
            | Op::LoadCell { name, .. }
            | Op::LoadName { name, .. }
            | Op::StoreName { name, .. }
            | Op::DeleteName { name, .. }
            | Op::GetAttr { name, .. }
            | Op::SetAttr { name, .. }
            | Op::DeleteAttr { name, .. }
            | Op::LoadMethod { name, .. }
            | Op::LoadSuperMethod { name, .. } => *name = names[*name as usize].0,
            _ => {}
        }
        op
    }

    /// The compiler lets a refused attribute through unless it is strict, so that code which never runs does no harm.
    fn apply_policy(&self, op: &mut Op) {
        if let Op::GetAttr { name, .. }
        | Op::SetAttr { name, .. }
        | Op::DeleteAttr { name, .. }
        | Op::LoadMethod { name, .. }
        | Op::LoadSuperMethod { name, .. } = *op
            && refuse_attribute(self.name_text(Name(name)), false).is_some()
        {
            *op = Op::Refuse { name };
        }
    }

    /// Short identifiers are shared between all the code of an interpreter, so that keys usually match by identity.
    fn constant_str(&mut self, text: &str) -> Res<StrId> {
        const WORD_LENGTHS: std::ops::RangeInclusive<usize> = 2..=24;
        // Names are never freed, so words stop becoming names once they take this much.
        const MAX_NAME_BYTES: usize = 64 << 10;
        let is_word =
            WORD_LENGTHS.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        match self.names.find(text) {
            Some(name) => Ok(self.name_str(name)),
            None if is_word && self.names.bytes < MAX_NAME_BYTES => Ok(self.interned(text)),
            None => match self.new_str(text)? {
                Value::Str(id) => Ok(id),
                _ => unreachable!("new_str makes a str"),
            },
        }
    }

    pub fn constant_value(&mut self, constant: &Constant) -> Res {
        match constant {
            Constant::None => Ok(Value::None),
            Constant::Bool(flag) => Ok((*flag).into()),
            Constant::Ellipsis => Ok(Value::Ellipsis),
            Constant::Int(int) => Ok((*int).into()),
            Constant::BigInt { digits, radix } => int::from_digits(self, digits, *radix),
            Constant::Float(float) => Ok((*float).into()),
            Constant::Imaginary(imaginary) => complex::new(self, 0.0, *imaginary),
            Constant::Str(text) => self.constant_str(text).map(Value::Str),
            Constant::Bytes(content) => bytes::new(self, content),
            Constant::Tuple(items) => {
                let items: Vec<Value> = self.nested(|vm| items.iter().map(|item| vm.constant_value(item)).collect())?;
                self.new_tuple(&items)
            }
            Constant::FrozenSet(items) => {
                let items = self.constant_value(&Constant::Tuple(items.clone()))?;
                crate::builtins::set::from_iterable(self, true, items).map(Value::Set)
            }
            Constant::Keywords(names) => {
                let names: Vec<Value> = names.iter().map(|name| self.interned(name).into()).collect();
                self.new_tuple(&names)
            }
            Constant::Keys(keys) => {
                let keys = keys.iter().map(|key| self.constant_str(key)).collect::<Res<Vec<_>>>()?;
                dict::template(self, &keys).map(Value::Dict)
            }
        }
    }
}
