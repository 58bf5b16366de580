//! The syntax tree in the shape that Python's `ast` module gives it, as the steps that build it on a stack.

mod expressions;
mod statements;

use ruff_text_size::Ranged;

use super::generate::span_of;
use super::{CompileError, Options, descend, prepare, syntax};
use crate::eval::code::{Constant, Mode, Source, Span};

pub enum Step {
    Constant(Constant),
    /// Takes this many values.
    List(usize),
    /// Takes a value for each field of the class. Some classes have no place in the source.
    Node(&'static str, Option<Span>),
}

/// The steps, and the text that their spans index. They end with the list of the statements, or with the expression.
pub fn steps_of(source: &str, options: Options) -> Result<(Vec<Step>, String), CompileError> {
    // A script may be indented as a whole, but `ast.parse` must refuse what CPython does.
    let Source { origin, mode, .. } = *prepare(source, options)?;
    let source = Source { text: syntax::with_plain_lines(source).into(), origin, mode, ..Source::default() };
    let steps = syntax::with_tree(&source.text, |module| {
        syntax::check_mode(module, &source)?;
        let mut writer = Writer { text: &source.text, steps: Vec::new() };
        match module.first().and_then(|first| first.as_expr_stmt()).filter(|_| options.mode == Mode::Eval) {
            Some(only) => writer.expression(&only.value),
            None => writer.block(module),
        }
        Ok(writer.steps)
    });
    steps.flatten().map(|steps| (steps, source.text.to_string())).map_err(|fault| fault.locate(&source.text))
}

struct Writer<'a> {
    text: &'a str,
    steps: Vec<Step>,
}

impl Writer<'_> {
    fn constant(&mut self, constant: Constant) {
        self.steps.push(Step::Constant(constant));
    }

    fn none(&mut self) {
        self.constant(Constant::None);
    }

    fn text(&mut self, text: &str) {
        self.constant(Constant::Str(text.into()));
    }

    fn number(&mut self, number: impl Into<i64>) {
        self.constant(Constant::Int(number.into()));
    }

    fn node(&mut self, class: &'static str, at: impl Ranged) {
        self.steps.push(Step::Node(class, Some(span_of(at.range()))));
    }

    fn unplaced(&mut self, class: &'static str) {
        self.steps.push(Step::Node(class, None));
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let count = descend(|| items.into_iter().map(|item| write(self, item)).count());
        self.steps.push(Step::List(count));
    }

    fn maybe<T>(&mut self, item: Option<T>, write: impl FnOnce(&mut Self, T)) {
        match item {
            Some(item) => write(self, item),
            None => self.none(),
        }
    }

    fn maybe_name(&mut self, name: &Option<ruff_python_ast::Identifier>) {
        self.maybe(name.as_deref(), Self::text);
    }
}
