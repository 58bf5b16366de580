//! Where variables live, and how they are read, written and deleted.

use compact_str::CompactString;
use ruff_python_ast::Expr;
use ruff_text_size::TextRange;

use super::super::scope::{ScopeId, ScopeKind, SymbolId, stamp_of};
use super::Unit;
use super::assembler::span_of;
use crate::eval::code::{CaptureFrom, InlineVariable, Op, Reg};

/// Further locals go to far slots, which leaves the other half of the window to temporaries.
const MAX_NEAR_LOCALS: usize = 128;

/// A class body's only parameter.
pub const NAMESPACE: Reg = 0;

/// The place in its frame of a variable, or of its cell.
#[derive(Clone, Copy)]
pub enum Home {
    Register(Reg),
    Far(u32),
}

/// How the current frame reaches a variable.
#[derive(Clone, Copy)]
enum Access {
    Global,
    Plain(Home),
    Cell(Home),
    Captured(u32),
}

impl Unit<'_> {
    pub(super) fn lay_out_locals(&mut self) {
        let variables = &self.scope().variables;
        let parameter_count = self.parameters.total();
        for (index, &owner) in variables.iter().enumerate() {
            let (name, symbol) = (self.variable_name(owner), self.scopes.symbol(owner));
            let home = if index < MAX_NEAR_LOCALS.max(parameter_count) {
                let reg = self.out.temp();
                self.out.set_bound(reg, index < parameter_count);
                self.out.deletable.set(reg, symbol.usage.is_deleted);
                self.locals.push(name);
                Home::Register(reg)
            } else {
                self.far_locals.push(name);
                Home::Far(self.far_locals.len() as u32 - 1)
            };
            self.shared.homes[owner as usize].set(home);
        }
        for &owner in variables.iter().filter(|&&owner| self.scopes.symbol(owner).is_captured) {
            match self.shared.homes[owner as usize].get() {
                Home::Register(reg) => self.out.emit(Op::MakeCell { reg }),
                Home::Far(slot) => self.scoped(|this| {
                    let reg = this.push_unbound();
                    this.out.emit(Op::MakeCell { reg });
                    this.out.emit(Op::StoreFar { src: reg, slot });
                }),
            }
        }
    }

    /// Gives temporaries to the variables of a scope that runs in this frame, and whose range is the current one.
    pub(super) fn enter_inline_scope(&mut self, scope: ScopeId) {
        for &owner in &self.scopes.scope(scope).variables {
            let (symbol, reg) = (self.scopes.symbol(owner), self.out.temp());
            self.shared.homes[owner as usize].set(Home::Register(reg));
            self.out.set_bound(reg, false);
            let is_listed =
                self.scope().may_list_variables && self.scopes.scope(scope).kind != ScopeKind::TypeParameters;
            if is_listed {
                let (name, span) = (self.variable_name(owner), span_of(self.out.range));
                self.inline_variables.push(InlineVariable { name, register: reg, span });
            }
            if symbol.is_captured || symbol.usage.is_read_early || is_listed {
                self.out.emit(Op::Clear { dst: reg });
            }
            if symbol.is_captured {
                self.out.emit(Op::MakeCell { reg });
            }
        }
    }

    pub(super) fn variable_name(&self, owner: SymbolId) -> CompactString {
        let name = self.scopes.name(owner);
        if name == ".class" { "__class__".into() } else { name.clone() }
    }

    /// Where this frame holds the cell of a variable.
    pub(super) fn cell_of(&mut self, owner: SymbolId) -> CaptureFrom {
        match self.home_of(owner) {
            Some(Home::Register(reg)) => CaptureFrom::Register(reg),
            Some(Home::Far(slot)) => CaptureFrom::Far(slot),
            None => CaptureFrom::Captured(self.captures.intern(owner)),
        }
    }

    /// None if the variable belongs to another frame.
    fn home_of(&self, owner: SymbolId) -> Option<Home> {
        let frame = self.scopes.scope(self.scopes.scope_of(owner)).frame;
        (frame == self.frame).then(|| self.shared.homes[owner as usize].get())
    }

    fn access(&mut self, symbol: SymbolId) -> Access {
        let Some(owner) = self.scopes.symbol(symbol).variable else { return Access::Global };
        match self.home_of(owner) {
            Some(home) if self.scopes.symbol(owner).is_captured => Access::Cell(home),
            Some(home) => Access::Plain(home),
            None => Access::Captured(self.captures.intern(owner)),
        }
    }

    /// The register of a symbol whose value is simply held in one.
    fn register_of(&mut self, symbol: SymbolId) -> Option<Reg> {
        match self.access(symbol) {
            Access::Plain(Home::Register(reg)) if self.scopes.symbol(symbol).namespace.is_none() => Some(reg),
            _ => None,
        }
    }

    /// [`Self::register_of`] for an expression that is a name.
    pub(super) fn register_named(&mut self, expr: &Expr) -> Option<Reg> {
        self.register_of(stamp_of(&expr.as_name_expr()?.node_index))
    }

    fn name_of(&mut self, symbol: SymbolId) -> u32 {
        self.names.intern(self.scopes.name(symbol).clone())
    }

    pub(super) fn check_bound(&mut self, symbol: SymbolId, reg: Reg, at: TextRange) {
        if !self.out.is_bound(reg) {
            let name = self.name_of(symbol);
            self.out.emit_at(Op::CheckBound { src: reg, name }, at);
            self.out.set_bound(reg, true);
        }
    }

    /// A register with the raw content of `home`.
    fn fetch(&mut self, home: Home) -> Reg {
        match home {
            Home::Register(reg) => reg,
            Home::Far(slot) => {
                let dst = self.out.temp();
                self.out.emit(Op::LoadFar { dst, slot });
                dst
            }
        }
    }

    fn push_unbound(&mut self) -> Reg {
        let dst = self.out.temp();
        self.out.emit(Op::Clear { dst });
        dst
    }

    pub(super) fn load(&mut self, symbol: SymbolId, dst: Reg, at: TextRange) {
        self.out.range = at;
        let Some(class) = self.scopes.symbol(symbol).namespace else { return self.load_variable(symbol, dst, at) };
        // Neither a class body nor a thunk has variables that could be `dst`.
        let mut namespace = NAMESPACE;
        if let Some(cell) = self.scopes.scope(class).namespace_cell.filter(|_| class != self.frame) {
            self.load_variable(cell, dst, at);
            namespace = dst;
        }
        let (name, found) = (self.name_of(symbol), self.out.label());
        self.out.emit(Op::LoadName { dst, namespace, name });
        self.out.emit(Op::JumpIfBound { src: dst, when: true, target: found });
        self.load_variable(symbol, dst, at);
        self.out.place(found);
    }

    fn load_variable(&mut self, symbol: SymbolId, dst: Reg, at: TextRange) {
        let mark = self.out.mark();
        match self.access(symbol) {
            Access::Global => {
                let name = self.name_of(symbol);
                self.out.emit(Op::LoadGlobal { dst, name });
            }
            Access::Plain(Home::Register(reg)) => {
                self.check_bound(symbol, reg, at);
                self.out.copy(dst, reg);
            }
            Access::Plain(Home::Far(slot)) => {
                let (src, name) = (self.scratch(dst), self.name_of(symbol));
                self.out.emit(Op::LoadFar { dst: src, slot });
                self.out.emit(Op::CheckBound { src, name });
                self.out.copy(dst, src);
            }
            Access::Cell(home) => {
                let (cell, name) = (self.fetch(home), self.name_of(symbol));
                self.out.emit(Op::LoadCell { dst, cell, name });
            }
            Access::Captured(index) => self.out.emit(Op::LoadCaptured { dst, index }),
        }
        self.out.release(mark);
    }

    /// Whether assigning to `symbol` writes the namespace of the class being defined.
    fn is_class_variable(&self, symbol: SymbolId) -> bool {
        let symbol = self.scopes.symbol(symbol);
        symbol.namespace.is_some() && !symbol.usage.is_nonlocal
    }

    pub(super) fn store(&mut self, symbol: SymbolId, src: Reg) {
        if self.is_class_variable(symbol) {
            let name = self.name_of(symbol);
            return self.out.emit(Op::StoreName { src, namespace: NAMESPACE, name });
        }
        match self.access(symbol) {
            Access::Global => {
                let name = self.name_of(symbol);
                self.out.emit(Op::StoreGlobal { src, name });
            }
            Access::Plain(Home::Register(reg)) => {
                self.out.copy(reg, src);
                self.out.set_bound(reg, true);
            }
            Access::Plain(Home::Far(slot)) => self.out.emit(Op::StoreFar { src, slot }),
            Access::Cell(home) => self.scoped(|this| {
                let cell = this.fetch(home);
                this.out.emit(Op::StoreCell { src, cell });
            }),
            Access::Captured(index) => self.out.emit(Op::StoreCaptured { src, index }),
        }
    }

    /// `del name`
    pub(super) fn delete(&mut self, symbol: SymbolId, at: TextRange) {
        self.out.range = at;
        if self.scopes.symbol(symbol).variable.is_none() {
            let name = self.name_of(symbol);
            let in_class = self.is_class_variable(symbol);
            return self.out.emit(if in_class {
                Op::DeleteName { namespace: NAMESPACE, name }
            } else {
                Op::DeleteGlobal { name }
            });
        }
        // Reading it raises if it is unbound already.
        self.scoped(|this| {
            let dst = this.register_of(symbol).unwrap_or_else(|| this.out.temp());
            this.load_variable(symbol, dst, at);
        });
        self.unbind(symbol);
    }

    /// Leaves `symbol` unbound, whether or not it was bound.
    pub(super) fn unbind(&mut self, symbol: SymbolId) {
        let mark = self.out.mark();
        if let Some(dst) = self.register_of(symbol) {
            self.out.emit(Op::Clear { dst });
            self.out.set_bound(dst, false);
        } else if self.scopes.symbol(symbol).variable.is_some() {
            let src = self.push_unbound();
            self.store(symbol, src);
        } else {
            let src = self.push_count(0);
            self.store(symbol, src);
            self.delete(symbol, self.out.range);
        }
        self.out.release(mark);
    }
}
