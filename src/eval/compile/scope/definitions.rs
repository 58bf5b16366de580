//! Collects from functions, classes, type aliases, type parameters and annotations.

use ruff_python_ast::{self as ast, AtomicNodeIndex, Expr, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::super::fault::Fault;
use super::collector::{Collector, stamp};
use super::{ScopeKind, parameters_in_order, try_stamp_of};

/// Parameters live in registers, and must leave some for temporaries.
const MAX_PARAMETERS: usize = 200;

impl<'a> Collector<'a> {
    pub fn function(&mut self, def: &'a ast::StmtFunctionDef) {
        def.decorator_list.iter().for_each(|decorator| self.expression(&decorator.expression));
        self.defaults(&def.parameters);
        self.bind_identifier(&def.name);
        self.generic(def.type_params.as_deref(), |this| {
            let annotated = || parameters_in_order(&def.parameters).filter_map(ast::Parameter::annotation);
            if !this.options.is_library() && (def.returns.is_some() || annotated().next().is_some()) {
                this.annotations(&def.parameters.node_index, def.range, true, |this| {
                    annotated().for_each(|annotation| this.item(annotation));
                    this.optional(def.returns.as_deref());
                });
            }
            this.open(ScopeKind::Function { is_async: def.is_async }, &def.node_index, def.range, |this| {
                this.parameters(&def.parameters);
                this.block(&def.body);
                if let Some(at) = this.value_return
                    && def.is_async
                    && this.scope().yields
                {
                    this.reject("'return' with value in async generator", at);
                }
            });
        });
    }

    pub fn lambda(&mut self, lambda: &'a ast::ExprLambda) {
        lambda.parameters.iter().for_each(|parameters| self.defaults(parameters));
        self.open(ScopeKind::Function { is_async: false }, &lambda.node_index, lambda.range, |this| {
            lambda.parameters.iter().for_each(|parameters| this.parameters(parameters));
            this.expression(&lambda.body);
        });
    }

    fn defaults(&mut self, parameters: &'a ast::Parameters) {
        parameters.iter_non_variadic_params().for_each(|parameter| self.optional(parameter.default()));
    }

    fn parameters(&mut self, parameters: &'a ast::Parameters) {
        if parameters.len() > MAX_PARAMETERS {
            let what = format!("a function has more than {MAX_PARAMETERS} parameters: take *args or **kwargs");
            return self.report(Fault::too_complex(&what, parameters));
        }
        for parameter in parameters_in_order(parameters) {
            let id = self.bind_identifier(&parameter.name);
            if std::mem::replace(&mut self.usage(id).is_parameter, true) {
                self.reject(format!("duplicate argument '{}' in function definition", parameter.name), &parameter.name);
            }
        }
    }

    pub fn class(&mut self, def: &'a ast::StmtClassDef) {
        def.decorator_list.iter().for_each(|decorator| self.expression(&decorator.expression));
        self.bind_identifier(&def.name);
        self.generic(def.type_params.as_deref(), |this| {
            if let Some(tuple) = this.scope().parameter_tuple {
                this.scopes.symbols[tuple as usize].is_captured = true;
            }
            if let Some(arguments) = &def.arguments {
                if let [Expr::Generator(generator)] = &*arguments.args
                    && !generator.parenthesized
                {
                    this.reject("invalid syntax", generator);
                }
                this.arguments(arguments);
            }
            this.open(ScopeKind::Class, &def.node_index, def.range, |this| {
                this.scope().class_name = Some(def.name.trim_start_matches('_'));
                this.scopes.add_hidden_variable(this.current, ".namespace");
                def.type_params.iter().flat_map(|all| all.iter()).for_each(|one| this.alias_if_private(one.name()));
                this.block(&def.body);
            });
        });
    }

    /// Lets the body of a class reach its type parameter `__T`, a name that it mangles.
    fn alias_if_private(&mut self, parameter: &ast::Identifier) {
        let Some(owner) = try_stamp_of(&parameter.node_index) else { return };
        let (scope, name) = (self.scope().parent, self.mangled(parameter, parameter.range));
        let alias = self.scopes.intern(scope, name, parameter.range);
        self.usage(alias).is_bound = true;
        self.scopes.symbols[alias as usize].variable = Some(owner);
    }

    pub fn type_alias(&mut self, alias: &'a ast::StmtTypeAlias) {
        if self.options.is_library() {
            return;
        }
        self.expression(&alias.name);
        self.generic(alias.type_params.as_deref(), |this| {
            this.open(ScopeKind::Thunk("a type alias"), &alias.node_index, alias.range, |this| {
                this.expression(&alias.value);
            });
        });
    }

    /// Visits annotations in a scope of their own. Those that are not kept are only checked.
    pub fn annotations(&mut self, node: &AtomicNodeIndex, at: TextRange, is_kept: bool, visit: impl FnOnce(&mut Self)) {
        self.open(ScopeKind::Thunk("an annotation"), node, at, |this| {
            this.scope().is_discarded |= !is_kept || this.scopes.annotations_are_text;
            visit(this);
        });
    }

    /// Visits a definition within the scope of its type parameters, if it has any.
    fn generic(&mut self, parameters: Option<&'a ast::TypeParams>, visit: impl FnOnce(&mut Self)) {
        let Some(parameters) = parameters.filter(|_| !self.options.is_library()) else { return visit(self) };
        self.open(ScopeKind::TypeParameters, &parameters.node_index, parameters.range, |this| {
            let mut follows_default = false;
            for parameter in parameters.iter() {
                let name = parameter.name();
                if follows_default && parameter.default().is_none() {
                    this.reject(
                        format!("non-default type parameter '{name}' follows default type parameter"),
                        parameter,
                    );
                }
                follows_default |= parameter.default().is_some();
                let id = this.bind_identifier(name);
                if std::mem::replace(&mut this.usage(id).is_parameter, true) {
                    this.reject(format!("duplicate type parameter '{name}'"), parameter);
                }
                this.type_parameter_thunks(parameter);
            }
            let tuple = this.scopes.add_hidden_variable(this.current, ".type_parameters");
            this.scope().parameter_tuple = Some(tuple);
            visit(this);
        });
    }

    /// The parameter is stamped with the scope of its bound. That of its default is the next.
    fn type_parameter_thunks(&mut self, parameter: &'a TypeParam) {
        let (node, bound, default_noun) = match parameter {
            TypeParam::TypeVar(variable) => (&variable.node_index, variable.bound.as_deref(), "a TypeVar default"),
            TypeParam::TypeVarTuple(tuple) => (&tuple.node_index, None, "a TypeVarTuple default"),
            TypeParam::ParamSpec(spec) => (&spec.node_index, None, "a ParamSpec default"),
        };
        let bound_noun =
            if bound.is_some_and(Expr::is_tuple_expr) { "a TypeVar constraint" } else { "a TypeVar bound" };
        let bound_scope = self.add_scope(ScopeKind::Thunk(bound_noun), parameter.range());
        let default_scope = self.add_scope(ScopeKind::Thunk(default_noun), parameter.range());
        stamp(node, bound_scope);
        self.within(bound_scope, |this| this.optional(bound));
        self.within(default_scope, |this| parameter.default().into_iter().for_each(|default| this.item(default)));
    }
}
