//! The text of an annotation, spaced and quoted as CPython gives it.

use ruff_python_ast::{Expr, Operator};
use ruff_text_size::Ranged;

/// Covers the forms that types are written in. Any other expression keeps the text that it has in `source`.
pub fn unparse(annotation: &Expr, source: &str) -> String {
    let mut writer = Writer { source, text: String::new() };
    writer.expression(annotation);
    writer.text
}

struct Writer<'a> {
    source: &'a str,
    text: String,
}

/// Whether `expr` needs no parentheses as an operand.
fn is_primary(expr: &Expr) -> bool {
    matches!(expr, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::Call(_) | Expr::List(_))
        || expr.is_literal_expr() && !expr.is_number_literal_expr()
}

fn is_union(expr: &Expr) -> bool {
    expr.as_bin_op_expr().is_some_and(|binary| binary.op == Operator::BitOr)
}

impl Writer<'_> {
    fn expression(&mut self, expr: &Expr) {
        super::descend(|| match expr {
            Expr::Attribute(attribute) if is_primary(&attribute.value) => {
                self.expression(&attribute.value);
                self.text.extend([".", attribute.attr.as_str()]);
            }
            Expr::Subscript(subscript) if is_primary(&subscript.value) => {
                self.expression(&subscript.value);
                match &*subscript.slice {
                    Expr::Tuple(tuple) if !tuple.is_empty() => self.items("[", &tuple.elts, true, "]"),
                    index => self.items("[", std::slice::from_ref(index), false, "]"),
                }
            }
            Expr::BinOp(union)
                if is_union(expr) && is_primary(&union.right) && (is_primary(&union.left) || is_union(&union.left)) =>
            {
                self.expression(&union.left);
                self.text.push_str(" | ");
                self.expression(&union.right);
            }
            Expr::Call(call) if is_primary(&call.func) => {
                self.expression(&call.func);
                self.items("(", &call.arguments.args, false, "");
                for (index, keyword) in call.arguments.keywords.iter().enumerate() {
                    let separator = if index + call.arguments.args.len() > 0 { ", " } else { "" };
                    self.text
                        .extend(keyword.arg.as_deref().map_or([separator, "**", ""], |name| [separator, name, "="]));
                    self.expression(&keyword.value);
                }
                self.text.push(')');
            }
            Expr::Tuple(tuple) => self.items("(", &tuple.elts, true, ")"),
            Expr::List(list) => self.items("[", &list.elts, false, "]"),
            Expr::StringLiteral(literal)
                if !literal.value.chars().any(|letter| letter.is_control() || letter == '\\') =>
            {
                let text = literal.value.to_str();
                if text.contains('\'') && !text.contains('"') {
                    self.text.extend(["\"", text, "\""]);
                } else {
                    self.text.extend(["'", &text.replace('\'', "\\'"), "'"]);
                }
            }
            _ => self.text.push_str(&self.source[expr.range()]),
        });
    }

    fn items(&mut self, opener: &str, items: &[Expr], is_tuple: bool, closer: &str) {
        self.text.push_str(opener);
        for (index, item) in items.iter().enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            self.expression(item);
        }
        self.text.extend([if is_tuple && items.len() == 1 { "," } else { "" }, closer]);
    }
}
