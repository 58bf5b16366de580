//! Tuple, list, set and dict displays. One that is too long for the registers is built item by item.

use std::borrow::Borrow;

use compact_str::CompactString;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::TextRange;

use super::super::fold;
use super::Unit;
use crate::eval::code::{Constant, Intrinsic, Op, Reg};

/// From this length on, a list of constants is copied from a tuple.
const MIN_COPIED_LIST: usize = 6;

/// From this length on, CPython makes a set of constants in a way that gives them another order.
const MIN_CONSTANT_SET: usize = 3;

#[derive(Clone, Copy)]
enum Collection {
    List,
    Set,
}

impl Unit<'_> {
    /// Evaluates `items` into a run of temporaries that may start at `dst`, and returns its first register.
    pub(super) fn run<'e>(&mut self, items: impl IntoIterator<Item = &'e Expr>, dst: Reg) -> Reg {
        let first = self.top_scratch(dst);
        for (index, item) in items.into_iter().enumerate() {
            let reg = if index == 0 { first } else { self.out.temp() };
            self.expression(item, reg);
        }
        first
    }

    /// How many of the first `items` can be evaluated into one run.
    fn run_length(&self, items: &[impl Borrow<Expr>]) -> usize {
        items.iter().take(self.out.chunk()).take_while(|&item| !item.borrow().is_starred_expr()).count()
    }

    pub(super) fn tuple(&mut self, items: &[impl Borrow<Expr>], dst: Reg, at: TextRange) {
        if self.run_length(items) == items.len() {
            let first = self.run(items.iter().map(Borrow::borrow), dst);
            self.out.emit_at(Op::BuildTuple { dst, first, count: items.len() as u8 }, at);
        } else {
            let list = self.top_scratch(dst);
            self.collection(items, Collection::List, list, at);
            self.unary_intrinsic(Intrinsic::ListToTuple, dst, list, at);
        }
    }

    pub(super) fn list(&mut self, items: &[Expr], dst: Reg, at: TextRange) {
        let Some(tuple) = (items.len() >= MIN_COPIED_LIST).then(|| fold::tuple(items)).flatten() else {
            return self.collection(items, Collection::List, dst, at);
        };
        let list = self.top_scratch(dst);
        self.out.emit_at(Op::BuildList { dst: list, first: list, count: 0 }, at);
        self.push_constant(tuple);
        self.intrinsic(Intrinsic::ListExtend, list, list, at);
        self.out.copy(dst, list);
    }

    pub(super) fn set(&mut self, set: &ast::ExprSet, dst: Reg) {
        match (set.elts.len() >= MIN_CONSTANT_SET).then(|| fold::tuple(&set.elts)).flatten() {
            Some(tuple) => {
                let tuple = self.push_constant(tuple);
                self.unary_intrinsic(Intrinsic::ConstantSet, dst, tuple, set);
            }
            None => self.collection(&set.elts, Collection::Set, dst, set.range),
        }
    }

    /// Builds it from as many items as fit a run, and adds the others one by one.
    fn collection(&mut self, items: &[impl Borrow<Expr>], kind: Collection, dst: Reg, at: TextRange) {
        let (head, rest) = items.split_at(self.run_length(items));
        let first = self.run(head.iter().map(Borrow::borrow), dst);
        let (built, count) = (if rest.is_empty() { dst } else { first }, head.len() as u8);
        let (build, extend) = match kind {
            Collection::List => (Op::BuildList { dst: built, first, count }, Intrinsic::ListExtend),
            Collection::Set => (Op::BuildSet { dst: built, first, count }, Intrinsic::SetUpdate),
        };
        self.out.emit_at(build, at);
        self.out.release_above(first);
        for item in rest.iter().map(Borrow::borrow) {
            if let Expr::Starred(starred) = item {
                self.push(&starred.value);
                self.intrinsic(extend, built, built, at);
            } else {
                let src = self.operand(item);
                let add = match kind {
                    Collection::List => Op::ListAppend { list: built, src },
                    Collection::Set => Op::SetAdd { set: built, src },
                };
                self.out.emit_at(add, at);
                self.out.release_above(first);
            }
        }
        self.out.copy(dst, built);
    }

    pub(super) fn dict(&mut self, dict: &ast::ExprDict, dst: Reg) {
        if let Some(keys) = self.record_keys(dict) {
            let first = self.run(dict.iter_values(), dst);
            let keys = self.constant(Constant::Keys(keys));
            return self.out.emit_at(Op::BuildRecord { dst, first, keys }, dict);
        }
        let count = dict.items.iter().take(self.out.chunk() / 2).take_while(|item| item.key.is_some()).count();
        let (head, rest) = dict.items.split_at(count);
        let first = self.run(head.iter().flat_map(|item| item.key.iter().chain([&item.value])), dst);
        let built = if rest.is_empty() { dst } else { first };
        self.out.emit_at(Op::BuildDict { dst: built, first, count: count as u8 }, dict);
        self.out.release_above(first);
        for item in rest {
            if let Some(key) = &item.key {
                self.set_item(built, key, &item.value, dict.range);
            } else {
                self.push(&item.value);
                self.intrinsic(Intrinsic::DictUpdate, built, built, dict);
            }
        }
        self.out.copy(dst, built);
    }

    /// Evaluates a key, then its value, and stores them in the dict `object`.
    pub(super) fn set_item(&mut self, object: Reg, key: &Expr, value: &Expr, at: TextRange) {
        self.scoped(|this| {
            let (key, src) = (this.held(key, value), this.operand(value));
            this.out.emit_at(Op::SetItem { object, key, src }, at);
        });
    }

    /// The keys of a short display, if they are distinct string literals.
    fn record_keys(&self, dict: &ast::ExprDict) -> Option<Vec<CompactString>> {
        if dict.is_empty() || dict.len() > self.out.chunk() {
            return None;
        }
        let mut keys = Vec::new();
        for key in dict.iter_keys() {
            let key = CompactString::from(key?.as_string_literal_expr()?.value.to_str());
            if keys.contains(&key) {
                return None;
            }
            keys.push(key);
        }
        Some(keys)
    }

    /// Makes a dict with the given string keys in a new temporary. `write` evaluates each value into a register.
    pub(super) fn push_named<T>(
        &mut self,
        entries: impl Iterator<Item = (CompactString, T)>,
        mut write: impl FnMut(&mut Self, T, Reg),
    ) -> Reg {
        let object = self.out.temp();
        self.out.emit(Op::BuildDict { dst: object, first: object, count: 0 });
        for (name, value) in entries {
            let src = self.out.temp();
            write(self, value, src);
            let key = self.push_constant(Constant::Str(name));
            self.out.emit(Op::SetItem { object, key, src });
            self.out.release_above(object);
        }
        object
    }
}
