//! Decides what each symbol refers to, once all bindings are known.

use super::super::fault::Fault;
use super::{MODULE, ScopeId, ScopeKind, Scopes, SymbolId};

impl Scopes<'_> {
    pub(super) fn resolve(&mut self, faults: &mut Vec<Fault>) {
        if self.scopes.len() == 1 {
            return;
        }
        for id in 0..self.symbols.len() as SymbolId {
            let scope = self.scope_of(id);
            let symbol = self.symbol(id);
            let usage = symbol.usage;
            if scope == MODULE || usage.is_global || symbol.variable.is_some() || self.scope(scope).is_discarded {
                continue;
            }
            if self.scope(scope).kind == ScopeKind::Class {
                self.symbols[id as usize].namespace = Some(scope);
            }
            if usage.is_bound && !usage.is_nonlocal {
                continue;
            }
            let variable = self.find_outside(id);
            self.symbols[id as usize].variable = variable;
            if let Some(owner) = variable {
                let crosses_frames = self.scope(self.scope_of(owner)).frame != self.scope(scope).frame;
                let owner = &mut self.symbols[owner as usize];
                owner.is_captured |= crosses_frames;
                owner.usage.is_read_early = true;
            }
            if usage.is_nonlocal {
                faults.extend(self.check_nonlocal(id));
            }
        }
    }

    fn check_nonlocal(&self, id: SymbolId) -> Option<Fault> {
        let (name, symbol) = (self.name(id), self.symbol(id));
        let message = match symbol.variable {
            None => format!("no binding for nonlocal '{name}' found"),
            Some(owner) if self.scope(self.scope_of(owner)).kind == ScopeKind::TypeParameters => {
                format!("nonlocal binding not allowed for type parameter '{name}'")
            }
            Some(_) => return None,
        };
        Some(Fault::syntax(message, symbol.range))
    }

    /// The variable that a free name refers to, or None for a global.
    fn find_outside(&mut self, id: SymbolId) -> Option<SymbolId> {
        let mut key = self.keys.get(id).clone();
        // Of all that a class holds, only annotations and type parameters see its variables.
        let mut sees_class = matches!(self.scope(key.0).kind, ScopeKind::Thunk(_) | ScopeKind::TypeParameters);
        loop {
            key.0 = self.scope(key.0).parent;
            let kind = self.scope(key.0).kind;
            if kind == ScopeKind::Module {
                return None;
            }
            if kind == ScopeKind::Class && key.1 == "__class__" {
                let cell = self.add_cell(key.0, ".class");
                self.scopes[key.0 as usize].class_cell = Some(cell);
                return Some(cell);
            }
            if let Some(found) = self.keys.find(&key).filter(|_| kind != ScopeKind::Class || sees_class) {
                let usage = self.symbol(found).usage;
                if usage.is_global {
                    return None;
                }
                if usage.is_bound && !usage.is_nonlocal {
                    if kind != ScopeKind::Class {
                        return self.symbol(found).variable;
                    }
                    self.scopes[key.0 as usize].namespace_cell = Some(self.add_cell(key.0, ".namespace_cell"));
                    self.symbols[id as usize].namespace = Some(key.0);
                    return None;
                }
            }
            sees_class &= kind == ScopeKind::TypeParameters;
        }
    }

    fn add_cell(&mut self, class: ScopeId, name: &'static str) -> SymbolId {
        let cell = self.add_hidden_variable(class, name);
        self.symbols[cell as usize].is_captured = true;
        cell
    }
}
