//! Functions, lambdas and classes.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::super::fold;
use super::super::scope::{docstring, stamp_of};
use super::variables::{Home, NAMESPACE};
use super::{Child, Unit};
use crate::eval::code::{Constant, FunctionPart, Intrinsic, Op, Parameters, Reg};

const TAB_WIDTH: usize = 8;

/// The values that a definition has evaluated for its function.
pub type Parts = Vec<(FunctionPart, Reg)>;

impl<'a> Unit<'a> {
    pub(super) fn function(&mut self, def: &ast::StmtFunctionDef) {
        self.decorated(&def.decorator_list, &def.name, &mut |this, dst| {
            let mut parts = this.push_defaults(&def.parameters);
            parts.extend(
                this.push_type_parameters(def.type_params.as_deref()).map(|src| (FunctionPart::TypeParameters, src)),
            );
            parts.extend(this.push_annotate(def).map(|src| (FunctionPart::Annotate, src)));
            let child = Child {
                parameters: shape_of(&def.parameters),
                ..this.named_child(&def.name, &def.node_index, def.range)
            };
            this.make_function(dst, &child, &mut |unit| {
                unit.take_docstring(&def.body);
                unit.block(&def.body);
            });
            this.set_parts(dst, parts);
        });
    }

    /// `dst` is a temporary.
    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda, dst: Reg) {
        let mut child = Child::new(stamp_of(&lambda.node_index), "<lambda>", lambda, 0);
        let mut parts = Parts::new();
        if let Some(parameters) = &lambda.parameters {
            (child.parameters, parts) = (shape_of(parameters), self.push_defaults(parameters));
        }
        self.make_function(dst, &child, &mut |unit| {
            let src = unit.operand(&lambda.body);
            unit.out.emit_at(Op::Return { src }, &*lambda.body);
        });
        self.set_parts(dst, parts);
    }

    fn named_child<'n>(&self, name: &'n ast::Identifier, node: &ast::AtomicNodeIndex, range: TextRange) -> Child<'n> {
        let is_global = self.scopes.symbol(stamp_of(&name.node_index)).usage.is_global;
        Child { is_global, ..Child::new(stamp_of(node), name, range, 1) }
    }

    fn set_parts(&mut self, function: Reg, parts: Parts) {
        parts.into_iter().for_each(|(part, src)| self.out.emit(Op::SetFunctionPart { function, src, part }));
    }

    fn push_defaults(&mut self, parameters: &ast::Parameters) -> Parts {
        let mut parts = Parts::new();
        let positional = parameters.posonlyargs.iter().chain(&parameters.args);
        let defaults: Vec<&Expr> = positional.filter_map(ast::ParameterWithDefault::default).collect();
        if !defaults.is_empty() {
            let dst = self.out.temp();
            match defaults.iter().map(|default| fold::constant(default)).collect() {
                Some(constants) => self.load_constant(dst, Constant::Tuple(constants)),
                None => self.scoped(|this| this.tuple(&defaults, dst, parameters.range)),
            }
            parts.push((FunctionPart::Defaults, dst));
        }
        let by_keyword =
            parameters.kwonlyargs.iter().filter_map(|named| Some((self.mangled(named.name()), named.default()?)));
        let by_keyword: Vec<_> = by_keyword.collect();
        if !by_keyword.is_empty() {
            parts.push((FunctionPart::KeywordDefaults, self.push_named(by_keyword.into_iter(), Self::expression)));
        }
        parts
    }

    /// Evaluates the decorators, has `define` fill a temporary, applies them to that, and binds the result.
    fn decorated(
        &mut self,
        decorators: &[ast::Decorator],
        name: &ast::Identifier,
        define: &mut dyn FnMut(&mut Self, Reg),
    ) {
        // Each call is laid out in advance, with the next one as its argument.
        let mut bases = Vec::with_capacity(decorators.len());
        for decorator in decorators {
            bases.push(self.push(&decorator.expression));
            self.out.temp();
        }
        let mut value = self.out.temp();
        define(self, value);
        for (decorator, base) in decorators.iter().zip(bases).rev() {
            self.out.release_above(value);
            self.out.emit_at(Op::Call { dst: base, base, count: 1 }, &decorator.expression);
            value = base;
        }
        self.store(stamp_of(&name.node_index), value);
    }

    pub(super) fn class(&mut self, def: &ast::StmtClassDef) {
        // A traceback shows the statement from its keyword on, without the decorators.
        let keyword = self.text()[..def.name.start().to_usize()].rfind("class").unwrap_or_default();
        let at = TextRange::new((keyword as u32).into(), def.end());
        self.decorated(&def.decorator_list, &def.name, &mut |this, dst| {
            let type_parameters = this.push_type_parameters(def.type_params.as_deref());
            let body = this.out.temp();
            this.make_function(body, &this.named_child(&def.name, &def.node_index, def.range), &mut |unit| {
                unit.class_body(def, type_parameters.is_some());
            });
            this.push_text(&def.name);
            let list = this.out.temp();
            let (bases, keywords) =
                def.arguments.as_deref().map_or((&[][..], &[][..]), |all| (&all.args, &all.keywords));
            this.scoped(|this| this.list(bases, list, at));
            if let Some(tuple) = type_parameters {
                let src = this.out.temp();
                this.unary_intrinsic(Intrinsic::GenericBase, src, tuple, at);
                this.out.emit(Op::ListAppend { list, src });
                this.out.release(src);
            }
            this.push_keywords(body, keywords, at);
            this.intrinsic(Intrinsic::BuildClass, dst, body, at);
        });
    }

    fn class_body(&mut self, def: &ast::StmtClassDef, is_generic: bool) {
        let scope = self.scope();
        if let Some(cell) = scope.namespace_cell {
            self.store(cell, NAMESPACE);
        }
        let (src, name) = (self.out.temp(), self.name("__name__"));
        self.out.emit(Op::LoadGlobal { dst: src, name });
        self.store_in_class("__module__", src);
        self.load_constant(src, Constant::Str(self.qualified_name.clone()));
        self.store_in_class("__qualname__", src);
        if let Some(tuple) = self.scopes.scope(scope.parent).parameter_tuple.filter(|_| is_generic) {
            self.load(tuple, src, def.range);
            self.store_in_class("__type_params__", src);
        }
        self.take_docstring(&def.body);
        if let Some(doc) = self.doc.clone() {
            self.load_constant(src, Constant::Str(doc.into()));
            self.store_in_class("__doc__", src);
        }
        self.out.release(src);
        self.block(&def.body);
        if let Some(Home::Register(src)) = scope.class_cell.map(|cell| self.shared.homes[cell as usize].get()) {
            self.out.emit(Op::Return { src });
        }
    }

    fn store_in_class(&mut self, name: &str, src: Reg) {
        let name = self.name(name);
        self.out.emit(Op::StoreName { src, namespace: NAMESPACE, name });
    }

    pub(super) fn take_docstring(&mut self, body: &[Stmt]) {
        self.doc = docstring(body).filter(|_| !self.is_library()).map(|doc| outdent_docstring(doc).into());
    }
}

fn shape_of(parameters: &ast::Parameters) -> Parameters {
    Parameters {
        positional_only: parameters.posonlyargs.len() as u8,
        positional: (parameters.posonlyargs.len() + parameters.args.len()) as u8,
        keyword_only: parameters.kwonlyargs.len() as u8,
        has_varargs: parameters.vararg.is_some(),
        has_kwargs: parameters.kwarg.is_some(),
    }
}

/// Expands tabs, and drops the indentation of the first line and that which the other lines share.
fn outdent_docstring(doc: &str) -> String {
    let expanded = if doc.contains('\t') { &without_tabs(doc) } else { doc };
    let indent_of = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
    let mut lines = expanded.split_inclusive('\n');
    let first = lines.next().unwrap_or_default().trim_start_matches(' ');
    let lines: Vec<_> = lines.map(|line| (line, indent_of(line))).collect();
    let filled = lines.iter().filter(|&&(line, indent)| !matches!(&line[indent..], "\n" | ""));
    let margin = filled.map(|&(_, indent)| indent).min().unwrap_or(0);
    let mut outdented = String::with_capacity(expanded.len()) + first;
    outdented.extend(lines.into_iter().map(|(line, indent)| &line[indent.min(margin)..]));
    outdented
}

fn without_tabs(doc: &str) -> String {
    let mut expanded = String::with_capacity(doc.len());
    let mut column = 0;
    for letter in doc.chars() {
        let (letter, width) = if letter == '\t' { (' ', TAB_WIDTH - column % TAB_WIDTH) } else { (letter, 1) };
        expanded.extend(std::iter::repeat_n(letter, width));
        column = if matches!(letter, '\n' | '\r') { 0 } else { column + width };
    }
    expanded
}
