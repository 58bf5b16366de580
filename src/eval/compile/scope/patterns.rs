//! Collects from `match` statements.

use ruff_python_ast::{self as ast, Expr, Pattern};
use ruff_text_size::{Ranged, TextRange};

use super::super::descend;
use super::super::fold::{self, Interchangeable};
use super::super::pool::Pool;
use super::collector::Collector;
use crate::eval::code::Constant;
use crate::security::policy::refuse_attribute;

/// The names that a pattern binds.
type Captures<'a> = Pool<&'a str>;

impl<'a> Collector<'a> {
    pub fn match_statement(&mut self, stmt: &'a ast::StmtMatch) {
        self.expression(&stmt.subject);
        for (index, case) in stmt.cases.iter().enumerate() {
            let may_catch_all = case.guard.is_some() || index + 1 == stmt.cases.len();
            self.pattern(&case.pattern, may_catch_all, &mut Captures::default());
            self.optional(case.guard.as_deref());
            self.block(&case.body);
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern, may_catch_all: bool, captures: &mut Captures<'a>) {
        if self.has_given_up {
            return;
        }
        descend(|| match pattern {
            Pattern::MatchValue(value) if is_interpolated(&value.value) => {
                self.reject("patterns may only match literals and attribute lookups", pattern);
            }
            Pattern::MatchValue(value) => self.expression(&value.value),
            Pattern::MatchSingleton(_) => {}
            Pattern::MatchSequence(sequence) => {
                if sequence.patterns.iter().filter(|item| item.is_match_star()).count() > 1 {
                    self.reject("multiple starred names in sequence pattern", pattern);
                }
                // The parser lets `[a b]` through.
                if let [first, second, ..] = &sequence.patterns[..]
                    && !self.text[TextRange::new(first.end(), second.start())].contains(',')
                {
                    self.reject("invalid syntax", second);
                }
                for item in &sequence.patterns {
                    match item {
                        Pattern::MatchStar(star) => self.capture(star.name.as_ref(), captures),
                        _ => self.pattern(item, true, captures),
                    }
                }
            }
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, captures),
            Pattern::MatchClass(class) => self.class_pattern(class, captures),
            Pattern::MatchStar(_) => self.reject("invalid syntax", pattern),
            Pattern::MatchAs(named) => {
                match (&named.pattern, &named.name) {
                    (Some(_), Some(name)) if name.as_str() == "_" => self.reject("cannot use '_' as a target", name),
                    (Some(inner), _) => self.pattern(inner, may_catch_all, captures),
                    _ if may_catch_all => {}
                    (None, Some(name)) => {
                        self.reject(format!("name capture '{name}' makes remaining patterns unreachable"), pattern);
                    }
                    (None, None) => self.reject("wildcard makes remaining patterns unreachable", pattern),
                }
                self.capture(named.name.as_ref(), captures);
            }
            Pattern::MatchOr(or) => self.alternatives(or, may_catch_all, captures),
        });
    }

    fn capture(&mut self, name: Option<&'a ast::Identifier>, captures: &mut Captures<'a>) {
        if let Some(name) = name {
            self.bind_identifier(name);
            self.add_capture(name, name, captures);
        }
    }

    fn add_capture(&mut self, name: &'a str, at: impl Ranged, captures: &mut Captures<'a>) {
        if !captures.insert(name) {
            self.reject(format!("multiple assignments to name '{name}' in pattern"), at);
        }
    }

    fn alternatives(&mut self, or: &'a ast::PatternMatchOr, may_catch_all: bool, captures: &mut Captures<'a>) {
        let mut expected = None;
        for (index, alternative) in or.patterns.iter().enumerate() {
            let mut own = Captures::default();
            self.pattern(alternative, may_catch_all && index + 1 == or.patterns.len(), &mut own);
            let mut names = own.into_items();
            names.sort_unstable();
            match &expected {
                Some(expected) if *expected != names => self.reject("alternative patterns bind different names", or),
                Some(_) => {}
                None => expected = Some(names),
            }
        }
        expected.into_iter().flatten().for_each(|name| self.add_capture(name, or, captures));
    }

    fn mapping_pattern(&mut self, mapping: &'a ast::PatternMatchMapping, captures: &mut Captures<'a>) {
        let mut seen = Pool::default();
        for key in &mapping.keys {
            if is_interpolated(key) {
                self.reject("mapping pattern keys may only match literals and attribute lookups", mapping);
            } else if let Some(constant) = fold::constant(key) {
                let shown = match &constant {
                    Constant::Str(text) => format!("'{text}'"),
                    _ => self.text[key.range()].to_owned(),
                };
                if !seen.insert(Interchangeable(as_dict_key(constant))) {
                    self.reject(format!("mapping pattern checks duplicate key ({shown})"), mapping);
                }
            }
            self.expression(key);
        }
        mapping.patterns.iter().for_each(|value| self.pattern(value, true, captures));
        if let Some(rest) = mapping.rest.as_ref().filter(|rest| rest.as_str() == "_") {
            self.reject("invalid syntax", rest);
        }
        self.capture(mapping.rest.as_ref(), captures);
    }

    fn class_pattern(&mut self, class: &'a ast::PatternMatchClass, captures: &mut Captures<'a>) {
        self.expression(&class.cls);
        class.arguments.patterns.iter().for_each(|positional| self.pattern(positional, true, captures));
        let mut seen = Pool::default();
        for keyword in &class.arguments.keywords {
            self.check_assignable(&keyword.attr, keyword.pattern.range());
            // These names are not mangled.
            if let Some(message) = refuse_attribute(&keyword.attr, self.options.strict) {
                self.refuse(message, &keyword.attr);
            }
            if !seen.insert(keyword.attr.as_str()) {
                self.reject(format!("attribute name repeated in class pattern: {}", keyword.attr), &keyword.pattern);
            }
            self.pattern(&keyword.pattern, true, captures);
        }
    }
}

fn is_interpolated(expr: &Expr) -> bool {
    matches!(expr, Expr::FString(_) | Expr::TString(_))
}

/// One form for the numbers that are the same key.
fn as_dict_key(constant: Constant) -> Constant {
    match constant {
        Constant::Bool(value) => Constant::Int(value.into()),
        Constant::Float(value) if value.fract() == 0.0 && value.abs() < i64::MAX as f64 => Constant::Int(value as i64),
        Constant::Imaginary(0.0) => Constant::Int(0),
        other => other,
    }
}
