//! Makes the instructions for a tree whose names are resolved.
//!
//! Temporaries are a stack. An expression is written into a destination, which is either a temporary, free to be used
//! along the way, or a variable, which only the last instruction may write: an earlier one could raise, or be followed
//! by a read of the old value.

mod annotations;
mod assembler;
mod assignment;
mod calls;
mod comprehensions;
mod conditions;
mod definitions;
mod displays;
mod exceptions;
mod exits;
mod expressions;
mod loops;
mod patterns;
mod statements;
mod strings;
mod variables;

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::fault::Fault;
use super::fold::Interchangeable;
use super::pool::Pool;
use super::scope::{MODULE, Scope, ScopeId, ScopeKind, Scopes, SymbolId, mangle};
use crate::eval::code::{
    Capture, Code, CodeKind, Constant, InlineVariable, Intrinsic, Mode, Op, Parameters, Reg, Role, Source,
};
use assembler::{Assembled, Assembler};
pub(super) use assembler::{falls_through, span_of, target_of};
use exits::Block;
pub(super) use strings::{conversion_of, without_comments};
use variables::Home;

pub fn module(body: &[Stmt], scopes: &Scopes, source: &Arc<Source>) -> Result<Arc<Code>, Fault> {
    let homes = vec![Cell::new(Home::Far(0)); scopes.symbol_count()];
    let shared = Shared { scopes, source, homes, fault: OnceCell::new() };
    let range = TextRange::up_to(TextSize::new(source.text.len() as u32));
    let mut unit = Unit::new(&shared, MODULE, range, "<module>".into(), Parameters::default());
    unit.module_body(body);
    let (mut code, _) = unit.finish("<module>", range);
    if !matches!(source.mode, Mode::Script | Mode::File) {
        let names: std::collections::BTreeSet<_> = scopes.declared_globals().collect();
        code.declared_globals = names.into_iter().cloned().collect();
    }
    shared.fault.into_inner().map_or(Ok(Arc::new(code)), Err)
}

/// What the bodies of one module have in common.
struct Shared<'a> {
    scopes: &'a Scopes<'a>,
    source: &'a Arc<Source>,
    /// For each symbol that owns a variable, its place in its frame.
    homes: Vec<Cell<Home>>,
    /// The first limit that was hit. The walk goes on to its end, and its result is dropped.
    fault: OnceCell<Fault>,
}

/// One body of code while it is being written.
struct Unit<'a> {
    shared: &'a Shared<'a>,
    scopes: &'a Scopes<'a>,
    frame: ScopeId,
    out: Assembler,
    qualified_name: CompactString,
    doc: Option<Box<str>>,
    parameters: Parameters,
    locals: Vec<CompactString>,
    far_locals: Vec<CompactString>,
    inline_variables: Vec<InlineVariable>,
    /// The variables of other frames that this one uses or passes on.
    captures: Pool<SymbolId>,
    constants: Pool<Interchangeable>,
    names: Pool<CompactString>,
    children: Vec<Arc<Code>>,
    /// The statements that `break`, `continue` and `return` would leave, innermost last.
    blocks: Vec<Block>,
}

/// What is known of a nested body before it is written.
struct Child<'n> {
    scope: ScopeId,
    name: &'n str,
    range: TextRange,
    parameters: Parameters,
    /// Its name is declared `global`, so that it is not qualified.
    is_global: bool,
}

impl<'n> Child<'n> {
    fn new(scope: ScopeId, name: &'n str, at: impl Ranged, positional: u8) -> Self {
        let parameters = Parameters { positional, ..Parameters::default() };
        Self { scope, name, range: at.range(), parameters, is_global: false }
    }
}

impl<'a> Unit<'a> {
    fn new(
        shared: &'a Shared<'a>,
        frame: ScopeId,
        range: TextRange,
        qualified_name: CompactString,
        parameters: Parameters,
    ) -> Self {
        let mut unit = Self {
            shared,
            scopes: shared.scopes,
            frame,
            out: Assembler::new(range),
            qualified_name,
            doc: None,
            parameters,
            locals: Vec::new(),
            far_locals: Vec::new(),
            inline_variables: Vec::new(),
            captures: Pool::default(),
            constants: Pool::default(),
            names: Pool::default(),
            children: Vec::new(),
            blocks: Vec::new(),
        };
        unit.lay_out_locals();
        unit
    }

    fn scope(&self) -> &'a Scope<'a> {
        self.scopes.scope(self.frame)
    }

    fn text(&self) -> &'a str {
        &self.shared.source.text
    }

    fn is_library(&self) -> bool {
        self.shared.source.is_library()
    }

    fn has_failed(&self) -> bool {
        self.out.overflow.is_some() || self.shared.fault.get().is_some()
    }

    /// The code, still without its captures, and the variables to capture.
    fn finish(self, name: &str, range: TextRange) -> (Code, Vec<SymbolId>) {
        if let Some(at) = self.out.overflow {
            let what = "this code holds too many values at once: split it into simpler statements";
            self.shared.fault.get_or_init(|| Fault::too_complex(what, at));
        }
        let scope = self.scope();
        let role = match scope.kind {
            ScopeKind::Module => Role::Module,
            ScopeKind::Class => Role::ClassBody,
            ScopeKind::Thunk(_) => Role::Thunk,
            _ => Role::Function,
        };
        let yields = scope.yields || scope.kind == ScopeKind::GeneratorExpression;
        let kind = match (scope.awaits || scope.kind == ScopeKind::Function { is_async: true }, yields) {
            (false, false) => CodeKind::Plain,
            (false, true) => CodeKind::Generator,
            (true, false) => CodeKind::Coroutine,
            (true, true) => CodeKind::AsyncGenerator,
        };
        let Assembled { ops, sites, handlers, suspensions, register_count } = self.out.finish();
        let code = Code {
            source: Arc::clone(self.shared.source),
            span: span_of(range),
            role,
            kind,
            name: name.into(),
            qualified_name: self.qualified_name,
            doc: self.doc,
            parameters: self.parameters,
            locals: self.locals,
            far_locals: self.far_locals,
            inline_variables: self.inline_variables,
            register_count,
            captures: Vec::new(),
            ops,
            sites,
            handlers,
            suspensions,
            constants: self.constants.into_items().into_iter().map(|constant| constant.0).collect(),
            names: self.names.into_items(),
            children: self.children,
            declared_globals: Box::default(),
            deferred: None,
        };
        (code, self.captures.into_items())
    }

    /// Writes a nested body with `write`, and makes a function of it in `dst`.
    fn make_function(&mut self, dst: Reg, child: &Child, write: &mut dyn FnMut(&mut Unit<'a>)) {
        if self.has_failed() {
            return;
        }
        let Child { scope, name, range, parameters, is_global } = *child;
        let qualified_name = match self.scope().kind {
            ScopeKind::Function { .. } if !is_global => format_compact!("{}.<locals>.{name}", self.qualified_name),
            ScopeKind::Class | ScopeKind::GeneratorExpression if !is_global => {
                format_compact!("{}.{name}", self.qualified_name)
            }
            _ => name.into(),
        };
        self.spend(qualified_name.len(), range);
        let mut unit = Box::new(Unit::new(self.shared, scope, range, qualified_name, parameters));
        write(&mut unit);
        let (mut code, captured) = unit.finish(name, range);
        for owner in captured {
            let name = self.variable_name(owner);
            self.spend(size_of::<Capture>() + name.len(), range);
            code.captures.push(Capture { name, from: self.cell_of(owner) });
        }
        self.children.push(Arc::new(code));
        self.out.emit_at(Op::MakeFunction { dst, index: self.children.len() as u32 - 1 }, range);
    }

    /// See [`Scopes::spend`].
    fn spend(&self, bytes: usize, at: TextRange) {
        if let Err(fault) = self.scopes.spend(bytes, at) {
            self.shared.fault.get_or_init(|| fault);
        }
    }

    fn name(&mut self, name: &str) -> u32 {
        self.names.intern(name.into())
    }

    fn mangled(&self, name: &str) -> CompactString {
        mangle(self.scope().class_name, name)
    }

    fn attribute_name(&mut self, name: &str) -> u32 {
        self.names.intern(self.mangled(name))
    }

    fn constant(&mut self, constant: Constant) -> u32 {
        self.constants.intern(Interchangeable(constant))
    }

    fn load_constant(&mut self, dst: Reg, constant: Constant) {
        let op = match constant {
            Constant::None => Op::LoadNone { dst },
            Constant::Bool(value) => Op::LoadBool { dst, value },
            Constant::Int(value) if i32::try_from(value).is_ok() => Op::LoadInt { dst, value: value as i32 },
            _ => Op::LoadConst { dst, index: self.constant(constant) },
        };
        self.out.emit(op);
    }

    fn push_constant(&mut self, constant: Constant) -> Reg {
        let dst = self.out.temp();
        self.load_constant(dst, constant);
        dst
    }

    fn push_text(&mut self, text: &str) -> Reg {
        self.push_constant(Constant::Str(text.into()))
    }

    fn push_count(&mut self, count: usize) -> Reg {
        self.push_constant(Constant::Int(count as i64))
    }

    fn push_copy(&mut self, src: Reg) -> Reg {
        let dst = self.out.temp();
        self.out.copy(dst, src);
        dst
    }

    /// Applies `which` to the temporaries from `first` on, and frees all but the first of them.
    fn intrinsic(&mut self, which: Intrinsic, dst: Reg, first: Reg, at: impl Ranged) {
        let count = self.out.mark().saturating_sub(first);
        self.out.emit_at(Op::Intrinsic { dst, first, count, which }, at);
        self.out.release_above(first);
    }

    fn unary_intrinsic(&mut self, which: Intrinsic, dst: Reg, src: Reg, at: impl Ranged) {
        self.out.emit_at(Op::Intrinsic { dst, first: src, count: 1, which }, at);
    }

    /// Frees the temporaries that `write` takes.
    fn scoped(&mut self, write: impl FnOnce(&mut Self)) {
        let mark = self.out.mark();
        write(self);
        self.out.release(mark);
    }

    fn is_temporary(&self, reg: Reg) -> bool {
        usize::from(reg) >= self.locals.len()
    }

    /// A register for the steps towards a value that is wanted in `dst`.
    fn scratch(&mut self, dst: Reg) -> Reg {
        if self.is_temporary(dst) { dst } else { self.out.temp() }
    }

    /// Like [`Self::scratch`], but on top of the temporaries, so that a run of them can start there.
    fn top_scratch(&mut self, dst: Reg) -> Reg {
        if self.is_temporary(dst) && dst + 1 == self.out.mark() { dst } else { self.out.temp() }
    }
}
