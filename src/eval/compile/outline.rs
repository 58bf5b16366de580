//! Prepares a script for a type checker, which is to report only what would fail when it runs.

use std::ops::Range;

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, CmpOp, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::analysis::{Position, in_order};
use super::{Options, descend, prepare, syntax};

/// What stands for `asyncio.gather` on tools. The checker's stubs declare it.
const GATHER: &str = "_all";

/// The methods that can add keys to a dict. In capitals, the checker misses them, and so names the dict's type.
const KEY_ADDERS: [&str; 2] = ["update", "setdefault"];

#[derive(Default)]
pub struct Outline {
    /// The script with the same lines and columns. Tools are called without `await`, and only the annotations that name
    /// one of the host's classes are left, since nothing holds a script to the others.
    pub masked: String,
    /// Where an annotation would tell the checker what goes into one of the script's functions, or comes out of it.
    pub gaps: Vec<(Position, Gap)>,
    /// Where a failure may be caught.
    pub guarded: Vec<Range<Position>>,
    /// Where the key of each assignment to an item starts.
    pub assigned_items: Vec<Position>,
    /// The keys that it assigns or tests for.
    pub keys: Vec<String>,
    /// The same for attributes.
    pub attributes: Vec<String>,
    /// Whether it has a `|`, which may merge dicts.
    pub has_union: bool,
    /// Whether it may set attributes or variables by names that it works out.
    pub is_reflective: bool,
}

#[derive(Clone, Copy)]
pub enum Gap {
    /// The end of a parameter's name.
    Parameter,
    /// The end of the parameters.
    Result,
}

/// The names that a script is given.
pub struct Surroundings<'a> {
    pub is_tool: &'a dyn Fn(&str) -> bool,
    pub classes: &'a [String],
}

/// Nothing for a script that does not parse.
pub fn outline(source: &str, options: Options, surroundings: &Surroundings<'_>) -> Option<Outline> {
    let source = prepare(source, options).ok()?;
    let text = &*source.text;
    let (outline, masks, guarded, items, gaps) = Default::default();
    let mut walk = Walk { text, surroundings, outline, masks, guarded, items, gaps, returns: 0 };
    syntax::with_tree(text, |module| walk.visit_body(module)).ok()?;
    let Walk { outline, masks, guarded, items, gaps, .. } = walk;
    let edges = guarded.iter().enumerate().flat_map(|(index, it)| [(it.start(), index), (it.end(), index)]);
    let mut edges: Vec<(usize, Position)> = in_order(edges.collect(), text).collect();
    edges.sort();
    Some(Outline {
        masked: masked(text, masks),
        guarded: edges.chunks_exact(2).map(|pair| pair[0].1..pair[1].1).collect(),
        assigned_items: in_order(items.iter().map(|it| (it.start(), ())).collect(), text).map(|it| it.1).collect(),
        gaps: in_order(gaps, text).map(|(gap, position)| (position, gap)).collect(),
        ..outline
    })
}

/// The name that the script's last statement assigns, if it is an assignment to one.
pub fn last_assigned(source: &str, options: Options) -> Option<String> {
    let found = syntax::with_tree(&prepare(source, options).ok()?.text, |module| {
        let target = match module.last()? {
            Stmt::Assign(stmt) => stmt.targets.first()?,
            Stmt::AugAssign(stmt) => &stmt.target,
            Stmt::AnnAssign(stmt) if stmt.value.is_some() => &stmt.target,
            _ => return None,
        };
        let names = target.as_tuple_expr().map_or(std::slice::from_ref(target), |tuple| &tuple.elts);
        let names: Option<Vec<String>> = names.iter().map(dotted).collect();
        names.map(|names| names.join(", "))
    });
    found.ok()?
}

/// Each range starts with its replacement, and is blank after that.
fn masked(text: &str, mut masks: Vec<(TextRange, String)>) -> String {
    masks.sort_by_key(|(range, _)| range.start());
    let (mut out, mut end) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in masks {
        if range.start().to_usize() < end || text[range].contains('\n') {
            continue;
        }
        out += &text[end..range.start().to_usize()];
        out.extend(replacement.chars().chain(std::iter::repeat(' ')).take(text[range].chars().count()));
        end = range.end().to_usize();
    }
    out + &text[end..]
}

fn dotted(mut expr: &Expr) -> Option<String> {
    let mut parts = Vec::new();
    while let Expr::Attribute(attribute) = expr {
        parts.push(attribute.attr.as_str());
        expr = &attribute.value;
    }
    parts.push(&expr.as_name_expr()?.id);
    parts.reverse();
    Some(parts.join("."))
}

fn text_of(expr: &Expr) -> Option<String> {
    Some(expr.as_string_literal_expr()?.value.to_str().to_owned())
}

struct Walk<'a> {
    text: &'a str,
    surroundings: &'a Surroundings<'a>,
    outline: Outline,
    masks: Vec<(TextRange, String)>,
    guarded: Vec<TextRange>,
    items: Vec<TextRange>,
    gaps: Vec<(TextSize, Gap)>,
    /// How many ways the current function has of giving a value.
    returns: usize,
}

impl Walk<'_> {
    fn names_a_class(&self, annotation: &Expr) -> bool {
        let mut words = self.text[annotation.range()].split(|letter: char| !unicode_ident::is_xid_continue(letter));
        words.any(|word| self.surroundings.classes.iter().any(|class| class == word))
    }

    /// Blanks an annotation from `start` on, unless it is to stay. Tells whether the place is then free for another.
    fn free_annotation(&mut self, start: TextSize, annotation: Option<&Expr>) -> bool {
        let Some(annotation) = annotation else { return true };
        let range = TextRange::new(start, annotation.end());
        let lead = &self.text[TextRange::new(start, annotation.start())];
        let is_free = !self.names_a_class(annotation) && !self.text[range].contains('\n') && !lead.contains('(');
        self.masks.extend(is_free.then(|| (range, String::new())));
        is_free
    }

    fn note_function(&mut self, def: &ast::StmtFunctionDef) {
        if !def.decorator_list.is_empty() {
            return;
        }
        for parameter in def.parameters.iter_non_variadic_params().map(|named| &named.parameter) {
            let end = parameter.name.end();
            if parameter.name.as_str() != "self" && self.free_annotation(end, parameter.annotation()) {
                self.gaps.push((end, Gap::Parameter));
            }
        }
        if self.returns == 1 && self.free_annotation(def.parameters.end(), def.returns.as_deref()) {
            self.gaps.push((def.parameters.end(), Gap::Result));
        }
    }

    fn is_tool_call(&self, expr: &Expr) -> bool {
        let callee = expr.as_call_expr().and_then(|call| dotted(&call.func));
        callee.is_some_and(|name| (self.surroundings.is_tool)(&name))
    }

    fn gathers_tools(&self, call: &ast::ExprCall) -> bool {
        let is_call = |argument: &Expr| match argument.as_starred_expr().map(|starred| &*starred.value) {
            Some(Expr::ListComp(ast::ExprListComp { elt, .. }) | Expr::Generator(ast::ExprGenerator { elt, .. })) => {
                self.is_tool_call(elt)
            }
            _ => self.is_tool_call(argument),
        };
        matches!(dotted(&call.func).as_deref(), Some("asyncio.gather" | "gather"))
            && call.arguments.keywords.is_empty()
            && call.arguments.args.iter().all(is_call)
    }

    /// The callee moves to where `await` was, which may be the start of a statement. The arguments stay in place.
    fn note_await(&mut self, wait: &ast::ExprAwait) {
        let Some(call) = wait.value.as_call_expr().filter(|call| call.end() == wait.end()) else { return };
        let callee = if self.gathers_tools(call) { Some(GATHER.to_owned()) } else { dotted(&call.func) };
        let head = TextRange::new(wait.start(), call.arguments.start());
        let is_known = |callee: &String| callee == GATHER || (self.surroundings.is_tool)(callee);
        self.masks.extend(callee.filter(is_known).map(|callee| (head, callee)));
    }

    fn note_call(&mut self, call: &ast::ExprCall) {
        let arguments = &call.arguments.args;
        match &*call.func {
            Expr::Attribute(method) if KEY_ADDERS.contains(&method.attr.as_str()) => {
                self.masks.push((method.attr.range, method.attr.to_uppercase()));
            }
            Expr::Attribute(method) if method.attr.as_str() == "get" => {
                self.outline.keys.extend(arguments.first().and_then(text_of));
            }
            Expr::Name(name) if matches!(name.id.as_str(), "hasattr" | "getattr" | "setattr") => {
                let attribute = arguments.get(1).and_then(text_of);
                self.outline.is_reflective |= attribute.is_none() && name.id == "setattr";
                self.outline.attributes.extend(attribute);
            }
            Expr::Name(name) => self.outline.is_reflective |= matches!(name.id.as_str(), "globals" | "locals" | "vars"),
            _ => {}
        }
    }
}

impl<'a> Visitor<'a> for Walk<'_> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        let body = match stmt {
            Stmt::Try(stmt) if !stmt.handlers.is_empty() => &stmt.body[..],
            Stmt::With(stmt) if stmt.items.iter().any(|item| self.text[item.range].contains("suppress")) => &stmt.body,
            _ => &[],
        };
        self.guarded.extend(body.first().zip(body.last()).map(|(first, last)| first.range().cover(last.range())));
        self.outline.has_union |= matches!(stmt, Stmt::AugAssign(stmt) if stmt.op == Operator::BitOr);
        let Stmt::FunctionDef(def) = stmt else {
            let value = stmt.as_return_stmt().and_then(|stmt| stmt.value.as_ref());
            self.returns += usize::from(value.is_some_and(|value| !value.is_none_literal_expr()));
            return descend(|| walk_stmt(self, stmt));
        };
        let outer = std::mem::take(&mut self.returns);
        descend(|| walk_stmt(self, stmt));
        self.note_function(def);
        self.returns = outer;
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        if !self.names_a_class(annotation) {
            // It is not a type, so the checker takes it for an unknown one.
            self.masks.push((annotation.range(), "0".into()));
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Await(wait) => self.note_await(wait),
            Expr::Yield(_) | Expr::YieldFrom(_) => self.returns += 2,
            Expr::Call(call) => self.note_call(call),
            Expr::Subscript(item) if item.ctx.is_store() => {
                self.items.push(item.slice.range());
                self.outline.keys.extend(text_of(&item.slice));
            }
            Expr::Attribute(attribute) if attribute.ctx.is_store() => {
                self.outline.attributes.push(attribute.attr.to_string());
            }
            Expr::Compare(test) if matches!(test.ops[..], [CmpOp::In | CmpOp::NotIn]) => {
                self.outline.keys.extend(text_of(&test.left));
            }
            Expr::BinOp(binary) if binary.op == Operator::BitOr => {
                self.outline.has_union = true;
            }
            Expr::Dict(dict) if self.outline.has_union => {
                self.outline.keys.extend(dict.items.iter().filter_map(|item| text_of(item.key.as_ref()?)));
            }
            _ => {}
        }
        descend(|| walk_expr(self, expr));
    }
}
