//! `match`.

use ruff_python_ast::{self as ast, CmpOp, Pattern, Singleton};
use ruff_text_size::Ranged;

use super::super::scope::{SymbolId, stamp_of};
use super::super::{descend, fold};
use super::Unit;
use super::assembler::Label;
use crate::eval::code::{Constant, Intrinsic, Op, Reg};

/// The names that a pattern has matched so far, each with the temporary that holds its value. They are bound only when
/// the whole pattern has matched.
type Captures = Vec<(SymbolId, Reg)>;

fn capture(name: Option<&ast::Identifier>, value: Reg, captures: &mut Captures) {
    captures.extend(name.map(|name| (stamp_of(&name.node_index), value)));
}

impl Unit<'_> {
    pub(super) fn match_statement(&mut self, stmt: &ast::StmtMatch) {
        let (subject, done) = (self.push(&stmt.subject), self.out.label());
        for case in &stmt.cases {
            let (next, mut captures) = (self.out.label(), Captures::new());
            self.pattern(&case.pattern, subject, next, &mut captures);
            captures.into_iter().for_each(|(symbol, src)| self.store(symbol, src));
            self.out.release_above(subject);
            if let Some(guard) = &case.guard {
                self.jump_if(guard, false, next);
            }
            self.block(&case.body);
            self.out.jump(done);
            self.out.place(next);
        }
        self.out.place(done);
    }

    /// Jumps to `fail` unless `subject` matches. The temporaries that hold captures stay taken.
    fn pattern(&mut self, pattern: &Pattern, subject: Reg, fail: Label, captures: &mut Captures) {
        if self.has_failed() {
            return;
        }
        let (mark, known) = (self.out.mark(), captures.len());
        self.out.range = pattern.range();
        descend(|| match pattern {
            Pattern::MatchValue(value) => {
                self.jump_if_compared(subject, CmpOp::Eq, &value.value, false, fail, value.range)
            }
            Pattern::MatchSingleton(singleton) if singleton.value == Singleton::None => {
                self.out.emit(Op::JumpIfNone { src: subject, when: false, target: fail });
            }
            Pattern::MatchSingleton(singleton) => {
                let dst = self.push_constant(Constant::Bool(singleton.value == Singleton::True));
                self.out.emit(Op::Is { dst, left: subject, right: dst, negate: false });
                self.out.emit(Op::JumpIf { src: dst, when: false, target: fail });
            }
            Pattern::MatchSequence(sequence) => {
                let parts = self.push_copy(subject);
                let star = sequence.patterns.iter().position(Pattern::is_match_star);
                self.push_count(star.unwrap_or(sequence.patterns.len()));
                match star {
                    Some(before) => self.push_count(sequence.patterns.len() - before - 1),
                    None => self.push_constant(Constant::None),
                };
                let names_rest = |item: &Pattern| item.as_match_star().is_some_and(|star| star.name.is_some());
                self.push_constant(Constant::Bool(sequence.patterns.iter().any(names_rest)));
                self.intrinsic(Intrinsic::MatchSequence, parts, parts, pattern);
                self.subpatterns(&mut sequence.patterns.iter(), parts, fail, captures);
            }
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, subject, fail, captures),
            Pattern::MatchClass(class) => {
                let ast::PatternArguments { patterns, keywords, .. } = &class.arguments;
                let parts = self.push_copy(subject);
                self.push(&class.cls);
                self.push_count(patterns.len());
                let names = keywords.iter().map(|keyword| Constant::Str(keyword.attr.as_str().into()));
                self.push_constant(Constant::Tuple(names.collect()));
                self.intrinsic(Intrinsic::MatchClass, parts, parts, pattern);
                let named = keywords.iter().map(|keyword| &keyword.pattern);
                self.subpatterns(&mut patterns.iter().chain(named), parts, fail, captures);
            }
            Pattern::MatchStar(star) => capture(star.name.as_ref(), subject, captures),
            Pattern::MatchAs(named) => {
                named.pattern.iter().for_each(|inner| self.pattern(inner, subject, fail, captures));
                capture(named.name.as_ref(), subject, captures);
            }
            Pattern::MatchOr(or) => self.alternatives(&or.patterns, subject, fail, captures),
        });
        if captures.len() == known {
            self.out.release(mark);
        }
    }

    /// `parts` holds a tuple with an item for each of `patterns`, or None.
    fn subpatterns(
        &mut self,
        patterns: &mut dyn Iterator<Item = &Pattern>,
        parts: Reg,
        fail: Label,
        captures: &mut Captures,
    ) {
        self.out.emit(Op::JumpIfNone { src: parts, when: true, target: fail });
        for (index, pattern) in patterns.enumerate() {
            if let Pattern::MatchStar(ast::PatternMatchStar { name: None, .. })
            | Pattern::MatchAs(ast::PatternMatchAs { name: None, pattern: None, .. }) = pattern
            {
                continue;
            }
            let (part, known) = (self.push_item(parts, index), captures.len());
            self.pattern(pattern, part, fail, captures);
            if captures.len() == known {
                self.out.release(part);
            }
        }
    }

    fn mapping_pattern(
        &mut self,
        mapping: &ast::PatternMatchMapping,
        subject: Reg,
        fail: Label,
        captures: &mut Captures,
    ) {
        let parts = self.push_copy(subject);
        let keys = self.out.temp();
        match fold::tuple(&mapping.keys) {
            Some(constant) => self.load_constant(keys, constant),
            None => self.scoped(|this| this.tuple(&mapping.keys, keys, mapping.range)),
        }
        self.push_constant(Constant::Bool(mapping.rest.is_some()));
        self.intrinsic(Intrinsic::MatchMapping, parts, parts, mapping);
        self.subpatterns(&mut mapping.patterns.iter(), parts, fail, captures);
        if mapping.rest.is_some() {
            let rest = self.push_item(parts, mapping.keys.len());
            capture(mapping.rest.as_ref(), rest, captures);
        }
    }

    /// Every alternative leaves its captures in the same temporaries.
    fn alternatives(&mut self, patterns: &[Pattern], subject: Reg, fail: Label, captures: &mut Captures) {
        let (matched, known) = (self.out.label(), captures.len());
        for (index, alternative) in patterns.iter().enumerate() {
            let is_last = index + 1 == patterns.len();
            if let (Pattern::MatchValue(value), false) = (alternative, is_last) {
                self.jump_if_compared(subject, CmpOp::Eq, &value.value, true, matched, value.range);
                continue;
            }
            let (mark, next, mut own) = (self.out.mark(), self.out.label(), Captures::new());
            self.pattern(alternative, subject, if is_last { fail } else { next }, &mut own);
            for (symbol, src) in own {
                match captures[known..].iter().find(|(other, _)| *other == symbol) {
                    Some(&(_, dst)) => self.out.copy(dst, src),
                    None => captures.push((symbol, self.push_copy(src))),
                }
            }
            if index > 0 {
                self.out.release(mark);
            }
            self.out.jump(matched);
            self.out.place(next);
        }
        self.out.place(matched);
    }
}
