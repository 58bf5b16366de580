//! Annotations, type parameters and type aliases: all that is evaluated lazily, if at all.

use compact_str::CompactString;
use ruff_python_ast::{self as ast, Expr, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::super::scope::{ScopeId, ScopeKind, stamp_of, try_stamp_of};
use super::super::unparse::unparse;
use super::variables::NAMESPACE;
use super::{Child, Unit};
use crate::eval::code::{Constant, Intrinsic, Op, Reg};

impl Unit<'_> {
    /// Pushes the function that gives the dict of a function's annotations, if it has any.
    pub(super) fn push_annotate(&mut self, def: &ast::StmtFunctionDef) -> Option<Reg> {
        let parameters = &*def.parameters;
        let child = Child::new(try_stamp_of(&parameters.node_index)?, "__annotate__", parameters, 0);
        let dst = self.out.temp();
        self.make_function(dst, &child, &mut |unit| {
            // This is CPython's order, though not that of the source.
            let positional = parameters.args.iter().chain(&parameters.posonlyargs).map(|named| &named.parameter);
            let keyword_only = parameters.kwonlyargs.iter().map(|named| &named.parameter);
            let all =
                positional.chain(parameters.vararg.as_deref()).chain(keyword_only).chain(parameters.kwarg.as_deref());
            let mut entries: Vec<(CompactString, &Expr)> =
                all.filter_map(|parameter| Some((unit.mangled(&parameter.name), parameter.annotation()?))).collect();
            entries.extend(def.returns.as_deref().map(|returns| ("return".into(), returns)));
            let src = unit.push_named(entries.into_iter(), |unit, annotation, dst| {
                if unit.scopes.annotations_are_text {
                    unit.load_constant(dst, Constant::Str(unparse(annotation, unit.text()).into()));
                } else {
                    unit.type_expression(annotation, dst);
                }
            });
            unit.out.emit(Op::Return { src });
        });
        Some(dst)
    }

    /// `*Ts` stands for the one item that it unpacks to.
    fn type_expression(&mut self, expr: &Expr, dst: Reg) {
        let Expr::Starred(starred) = expr else { return self.expression(expr, dst) };
        self.expression(&starred.value, dst);
        self.out.emit_at(Op::Unpack { first: dst, src: dst, count: 1 }, expr);
    }

    /// Pushes a function that evaluates `expr`, or None if there is none.
    fn push_thunk(&mut self, scope: ScopeId, name: &str, expr: Option<&Expr>) {
        let dst = self.out.temp();
        let Some(expr) = expr else { return self.out.emit(Op::LoadNone { dst }) };
        self.make_function(dst, &Child::new(scope, name, expr, 0), &mut |unit| {
            let src = unit.out.temp();
            unit.type_expression(expr, src);
            unit.out.emit(Op::Return { src });
        });
    }

    pub(super) fn annotated_assignment(&mut self, stmt: &ast::StmtAnnAssign) {
        match (&*stmt.target, &stmt.value) {
            (target, Some(value)) => self.assign(target, value),
            (Expr::Attribute(attribute), None) => self.discard(&attribute.value),
            (Expr::Subscript(subscript), None) => {
                self.discard(&subscript.value);
                self.discard(&subscript.slice);
            }
            _ => {}
        }
        if let (Expr::Name(name), Some(scope)) = (&*stmt.target, try_stamp_of(&stmt.node_index))
            && stmt.simple
            && self.scope().kind == ScopeKind::Class
        {
            let first = self.push_copy(NAMESPACE);
            self.push_text(&self.mangled(&name.id));
            self.push_text(&unparse(&stmt.annotation, self.text()));
            self.push_thunk(
                scope,
                "__annotate__",
                Some(&*stmt.annotation).filter(|_| !self.scopes.annotations_are_text),
            );
            self.intrinsic(Intrinsic::Annotate, first, first, stmt);
        }
    }

    /// Binds the type parameters of a definition, if it has any, and pushes the tuple of them.
    pub(super) fn push_type_parameters(&mut self, parameters: Option<&ast::TypeParams>) -> Option<Reg> {
        let parameters = parameters?;
        let scope = try_stamp_of(&parameters.node_index)?;
        self.enter_inline_scope(scope);
        let list = self.out.temp();
        self.out.emit(Op::BuildList { dst: list, first: list, count: 0 });
        for parameter in parameters.iter() {
            let src = self.push_type_parameter(parameter, parameter.range());
            self.store(stamp_of(&parameter.name().node_index), src);
            self.out.emit(Op::ListAppend { list, src });
            self.out.release(src);
        }
        self.unary_intrinsic(Intrinsic::ListToTuple, list, list, parameters);
        self.store(self.scopes.scope(scope).parameter_tuple?, list);
        Some(list)
    }

    fn push_type_parameter(&mut self, parameter: &TypeParam, at: TextRange) -> Reg {
        let (kind, node, bound) = match parameter {
            TypeParam::TypeVar(variable) => (0, &variable.node_index, variable.bound.as_deref()),
            TypeParam::ParamSpec(spec) => (1, &spec.node_index, None),
            TypeParam::TypeVarTuple(tuple) => (2, &tuple.node_index, None),
        };
        let (name, scope) = (parameter.name(), stamp_of(node));
        let first = self.push_count(kind);
        self.push_text(name);
        self.push_thunk(scope, name, bound.filter(|bound| !bound.is_tuple_expr()));
        self.push_thunk(scope, name, bound.filter(|bound| bound.is_tuple_expr()));
        self.push_thunk(scope + 1, name, parameter.default());
        self.intrinsic(Intrinsic::TypeParameter, first, first, at);
        first
    }

    pub(super) fn type_alias(&mut self, alias: &ast::StmtTypeAlias) {
        let (Expr::Name(name), Some(scope)) = (&*alias.name, try_stamp_of(&alias.node_index)) else { return };
        let parameters = self.push_type_parameters(alias.type_params.as_deref());
        let first = self.push_text(&name.id);
        match parameters {
            Some(tuple) => self.push_copy(tuple),
            None => self.push_constant(Constant::Tuple(Vec::new())),
        };
        self.push_thunk(scope, &name.id, Some(&alias.value));
        self.intrinsic(Intrinsic::TypeAlias, first, first, alias);
        self.store_target(&alias.name, first);
    }
}
