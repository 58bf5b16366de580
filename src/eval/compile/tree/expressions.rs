//! Expressions.

use ruff_python_ast::{self as ast, CmpOp, Expr, ExprContext, InterpolatedStringElement, Operator, UnaryOp};
use ruff_text_size::{Ranged, TextLen, TextRange};

use super::super::generate::{conversion_of, without_comments};
use super::super::{descend, fold};
use super::{Step, Writer};

/// A part of an f-string or a t-string. No text is empty or follows another.
enum Piece<'e> {
    Text(String, TextRange),
    Field(&'e ast::InterpolatedElement),
}

fn add_text(pieces: &mut Vec<Piece<'_>>, text: &str, at: TextRange) {
    match pieces.last_mut() {
        Some(Piece::Text(last, range)) => {
            last.push_str(text);
            *range = range.cover(at);
        }
        _ => pieces.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned(), at))),
    }
}

impl Writer<'_> {
    pub(super) fn optional(&mut self, expr: &Option<Box<Expr>>) {
        self.maybe(expr.as_deref(), Self::expression);
    }

    pub(super) fn expressions(&mut self, items: &[Expr]) {
        self.list(items, Self::expression);
    }

    pub(super) fn expression(&mut self, expr: &Expr) {
        let class = descend(|| self.fields(expr));
        self.node(class, expr);
    }

    /// Writes the fields, and gives the class.
    fn fields(&mut self, expr: &Expr) -> &'static str {
        match expr {
            Expr::BoolOp(it) => {
                self.unplaced(if it.op == ast::BoolOp::And { "And" } else { "Or" });
                self.expressions(&it.values);
                "BoolOp"
            }
            Expr::Named(it) => self.of_parts("NamedExpr", &[&it.target, &it.value]),
            Expr::BinOp(it) => {
                self.expression(&it.left);
                self.operator(it.op);
                self.of_parts("BinOp", &[&it.right])
            }
            Expr::UnaryOp(it) => {
                self.unplaced(match it.op {
                    UnaryOp::Invert => "Invert",
                    UnaryOp::Not => "Not",
                    UnaryOp::UAdd => "UAdd",
                    UnaryOp::USub => "USub",
                });
                self.of_parts("UnaryOp", &[&it.operand])
            }
            Expr::Lambda(it) => {
                self.parameters(it.parameters.as_deref());
                self.of_parts("Lambda", &[&it.body])
            }
            Expr::If(it) => self.of_parts("IfExp", &[&it.test, &it.body, &it.orelse]),
            Expr::Dict(it) => {
                self.list(&it.items, |this, item| this.maybe(item.key.as_ref(), Self::expression));
                self.list(it.iter_values(), Self::expression);
                "Dict"
            }
            Expr::Set(it) => {
                self.expressions(&it.elts);
                "Set"
            }
            Expr::ListComp(it) => self.comprehension("ListComp", &[&it.elt], &it.generators),
            Expr::SetComp(it) => self.comprehension("SetComp", &[&it.elt], &it.generators),
            Expr::DictComp(it) => self.comprehension("DictComp", &[&it.key, &it.value], &it.generators),
            Expr::Generator(it) => self.comprehension("GeneratorExp", &[&it.elt], &it.generators),
            Expr::Await(it) => self.of_parts("Await", &[&it.value]),
            Expr::Yield(it) => {
                self.optional(&it.value);
                "Yield"
            }
            Expr::YieldFrom(it) => self.of_parts("YieldFrom", &[&it.value]),
            Expr::Compare(it) => {
                self.expression(&it.left);
                self.list(&it.ops, |this, &op| this.unplaced(comparison(op)));
                self.expressions(&it.comparators);
                "Compare"
            }
            Expr::Call(it) => {
                self.expression(&it.func);
                self.expressions(&it.arguments.args);
                // A generator expression that is the only argument counts the call's parentheses as its own.
                if let [Expr::Generator(ast::ExprGenerator { parenthesized: false, .. })] = *it.arguments.args {
                    self.steps.truncate(self.steps.len() - 2);
                    self.node("GeneratorExp", &it.arguments);
                    self.steps.push(Step::List(1));
                }
                self.list(&it.arguments.keywords, Self::keyword);
                "Call"
            }
            Expr::FString(it) => {
                let mut pieces = Vec::new();
                for part in &it.value {
                    match part {
                        ast::FStringPart::Literal(literal) => add_text(&mut pieces, &literal.value, literal.range),
                        ast::FStringPart::FString(string) => self.add_elements(&mut pieces, &string.elements),
                    }
                }
                self.pieces(pieces, false);
                "JoinedStr"
            }
            Expr::TString(it) => {
                let mut pieces = Vec::new();
                it.value.iter().for_each(|string| self.add_elements(&mut pieces, &string.elements));
                self.pieces(pieces, true);
                "TemplateStr"
            }
            Expr::Attribute(it) => {
                self.expression(&it.value);
                self.text(&it.attr);
                self.in_context("Attribute", it.ctx)
            }
            Expr::Subscript(it) => {
                self.expression(&it.value);
                self.expression(&it.slice);
                self.in_context("Subscript", it.ctx)
            }
            Expr::Starred(it) => {
                self.expression(&it.value);
                self.in_context("Starred", it.ctx)
            }
            Expr::Name(it) => {
                self.text(&it.id);
                self.in_context("Name", it.ctx)
            }
            Expr::List(it) => {
                self.expressions(&it.elts);
                self.in_context("List", it.ctx)
            }
            Expr::Tuple(it) => {
                self.expressions(&it.elts);
                self.in_context("Tuple", it.ctx)
            }
            Expr::Slice(it) => {
                [&it.lower, &it.upper, &it.step].into_iter().for_each(|bound| self.optional(bound));
                "Slice"
            }
            _ => {
                self.maybe(fold::constant(expr), Self::constant);
                self.maybe(expr.as_string_literal_expr().filter(|it| it.value.is_unicode()).map(|_| "u"), Self::text);
                "Constant"
            }
        }
    }

    fn of_parts(&mut self, class: &'static str, parts: &[&Expr]) -> &'static str {
        parts.iter().for_each(|part| self.expression(part));
        class
    }

    fn in_context(&mut self, class: &'static str, context: ExprContext) -> &'static str {
        self.unplaced(match context {
            ExprContext::Store => "Store",
            ExprContext::Del => "Del",
            ExprContext::Load | ExprContext::Invalid => "Load",
        });
        class
    }

    fn comprehension(&mut self, class: &'static str, parts: &[&Expr], clauses: &[ast::Comprehension]) -> &'static str {
        self.of_parts(class, parts);
        self.list(clauses, |this, clause| {
            this.of_parts(class, &[&clause.target, &clause.iter]);
            this.expressions(&clause.ifs);
            this.number(clause.is_async);
            this.unplaced("comprehension");
        });
        class
    }

    pub(super) fn keyword(&mut self, keyword: &ast::Keyword) {
        self.maybe_name(&keyword.arg);
        self.expression(&keyword.value);
        self.node("keyword", keyword);
    }

    fn parameter(&mut self, parameter: &ast::Parameter) {
        self.text(&parameter.name);
        self.optional(&parameter.annotation);
        self.none();
        self.node("arg", TextRange::new(parameter.name.start(), parameter.end()));
    }

    pub(super) fn parameters(&mut self, parameters: Option<&ast::Parameters>) {
        let none = ast::Parameters::default();
        let ast::Parameters { posonlyargs, args, vararg, kwonlyargs, kwarg, .. } = parameters.unwrap_or(&none);
        self.list(posonlyargs, |this, it| this.parameter(&it.parameter));
        self.list(args, |this, it| this.parameter(&it.parameter));
        self.maybe(vararg.as_deref(), Self::parameter);
        self.list(kwonlyargs, |this, it| this.parameter(&it.parameter));
        self.list(kwonlyargs, |this, it| this.optional(&it.default));
        self.maybe(kwarg.as_deref(), Self::parameter);
        self.list(posonlyargs.iter().chain(args).filter_map(|it| it.default.as_deref()), Self::expression);
        self.unplaced("arguments");
    }

    fn add_elements<'e>(&self, pieces: &mut Vec<Piece<'e>>, elements: &'e [InterpolatedStringElement]) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => add_text(pieces, &literal.value, literal.range),
                InterpolatedStringElement::Interpolation(field) => {
                    if let Some(ast::DebugText { leading, trailing }) = &field.debug_text {
                        let inner = field.expression.range();
                        let text = without_comments(leading) + &self.text[inner] + &without_comments(trailing);
                        add_text(pieces, &text, inner.sub_start(leading.text_len()).add_end(trailing.text_len()));
                    }
                    pieces.push(Piece::Field(field));
                }
            }
        }
    }

    fn pieces(&mut self, pieces: Vec<Piece<'_>>, is_template: bool) {
        self.list(pieces, |this, piece| match piece {
            Piece::Text(text, range) => {
                this.text(&text);
                this.none();
                this.node("Constant", range);
            }
            Piece::Field(field) => {
                this.expression(&field.expression);
                if is_template {
                    this.text(&this.text[field.start().to_usize() + 1..field.expression.end().to_usize()]);
                }
                this.number(conversion_of(field).to_byte().map_or(-1, i64::from));
                this.maybe(field.format_spec.as_deref(), |this, spec| {
                    let mut pieces = Vec::new();
                    this.add_elements(&mut pieces, &spec.elements);
                    this.pieces(pieces, false);
                    this.node("JoinedStr", spec.range.sub_start(":".text_len()));
                });
                this.node(if is_template { "Interpolation" } else { "FormattedValue" }, field);
            }
        });
    }

    pub(super) fn operator(&mut self, op: Operator) {
        self.unplaced(match op {
            Operator::Add => "Add",
            Operator::Sub => "Sub",
            Operator::Mult => "Mult",
            Operator::MatMult => "MatMult",
            Operator::Div => "Div",
            Operator::Mod => "Mod",
            Operator::Pow => "Pow",
            Operator::LShift => "LShift",
            Operator::RShift => "RShift",
            Operator::BitOr => "BitOr",
            Operator::BitXor => "BitXor",
            Operator::BitAnd => "BitAnd",
            Operator::FloorDiv => "FloorDiv",
        });
    }
}

fn comparison(op: CmpOp) -> &'static str {
    match op {
        CmpOp::Eq => "Eq",
        CmpOp::NotEq => "NotEq",
        CmpOp::Lt => "Lt",
        CmpOp::LtE => "LtE",
        CmpOp::Gt => "Gt",
        CmpOp::GtE => "GtE",
        CmpOp::Is => "Is",
        CmpOp::IsNot => "IsNot",
        CmpOp::In => "In",
        CmpOp::NotIn => "NotIn",
    }
}
