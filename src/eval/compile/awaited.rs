//! Finds the calls whose result is awaited later, as in `calls = [fetch(u) for u in urls]` before `gather(*calls)`.
//!
//! A tool gives its result to plain code and an awaitable to `await`, so it must know which is wanted when it is
//! called. One pass in the order of the source follows each call through the variables and containers of one body. A
//! call that is missed is still adopted at run time if nothing has settled it; one that is wrongly found would break
//! the script. So whatever is doubtful is not followed.

use hashbrown::{HashMap, HashSet};
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::TextRange;
use smallvec::SmallVec;

use super::descend;
use super::scope::branches;
use crate::eval::code::Intrinsic;

/// These keep the pass linear: the calls that one value holds, and the containers around each.
const MAX_CALLS: usize = 32;
const MAX_DEPTH: usize = 3;

/// For each such call, the instruction that follows it.
pub fn find(module: &[Stmt], text: &str) -> HashMap<TextRange, Intrinsic> {
    let mut finder = Finder::default();
    if text.contains("await") || text.contains("asyncio") {
        finder.visit_body(module);
    }
    finder.found
}

/// Where an item is in its container, if that is known.
type Position = Option<u16>;

/// A call whose result is somewhere in a value.
#[derive(Clone)]
struct Held {
    call: TextRange,
    /// The result is a `map`, whose items are the calls.
    is_map: bool,
    /// Innermost first. Empty if the result is the value itself.
    path: SmallVec<[Position; MAX_DEPTH]>,
}

type Calls = Vec<Held>;

fn wrapped(mut calls: Calls, position: Position) -> Calls {
    calls.retain(|held| held.path.len() < MAX_DEPTH);
    calls.iter_mut().for_each(|held| held.path.push(position));
    calls
}

/// What is in the items of a container, or in the values of a dict.
fn items(mut calls: Calls) -> Calls {
    calls.retain_mut(|held| held.path.pop().is_some());
    calls
}

fn joined(mut calls: Calls, more: Calls) -> Calls {
    calls.extend(more);
    calls.truncate(MAX_CALLS);
    calls
}

#[derive(Default)]
struct Finder<'a> {
    found: HashMap<TextRange, Intrinsic>,
    variables: HashMap<&'a str, Calls>,
    /// What `from asyncio import` has bound, with its name there.
    imported: HashMap<&'a str, &'a str>,
    /// Other names of `asyncio`, and those of task groups.
    owners: HashSet<&'a str>,
}

impl<'a> Finder<'a> {
    /// Visits an expression, and returns the calls that its value holds.
    fn flow(&mut self, expr: &'a Expr) -> Calls {
        descend(|| match expr {
            Expr::Name(name) if name.ctx.is_load() => self.variables.get(name.id.as_str()).cloned().unwrap_or_default(),
            Expr::Call(call) => self.call(call),
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => self.display(elts),
            Expr::Dict(dict) => dict.items.iter().fold(Calls::new(), |calls, item| {
                item.key.iter().for_each(|key| self.visit_expr(key));
                let value = self.flow(&item.value);
                joined(calls, if item.key.is_some() { wrapped(value, None) } else { value })
            }),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. })
            | Expr::DictComp(ast::ExprDictComp { value: elt, generators, .. }) => self.comprehension(elt, generators),
            Expr::If(choice) => {
                self.visit_expr(&choice.test);
                joined(self.flow(&choice.body), self.flow(&choice.orelse))
            }
            Expr::BinOp(sum) if sum.op == ast::Operator::Add => {
                wrapped(items(joined(self.flow(&sum.left), self.flow(&sum.right))), None)
            }
            Expr::Subscript(subscript) => {
                let calls = self.looked_into(&subscript.value);
                self.visit_expr(&subscript.slice);
                match &*subscript.slice {
                    Expr::Slice(_) => wrapped(items(calls), None),
                    // It may be one field of a record.
                    key if key.is_literal_expr() => Calls::new(),
                    _ => items(calls),
                }
            }
            _ => {
                self.look_through(expr);
                Calls::new()
            }
        })
    }

    /// Visits an expression whose value holds no call that is followed.
    fn look_through(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) => drop(self.variables.remove(name.id.as_str())),
            Expr::Attribute(attribute) => drop(self.looked_into(&attribute.value)),
            // The VM sees this one for itself.
            Expr::Await(wait) if wait.value.is_call_expr() => self.visit_expr(&wait.value),
            Expr::Await(wait) => {
                let calls = self.flow(&wait.value);
                self.mark(calls, Intrinsic::StartedCall);
            }
            Expr::Lambda(_) => self.apart(|finder| walk_expr(finder, expr)),
            _ => walk_expr(self, expr),
        }
    }

    /// A value that has attributes or items is a result, and no awaitable.
    fn looked_into(&mut self, object: &'a Expr) -> Calls {
        if let Some(calls) = object.as_name_expr().and_then(|name| self.variables.get_mut(name.id.as_str())) {
            calls.retain(|held| !held.path.is_empty());
        }
        self.flow(object)
    }

    fn display(&mut self, elements: &'a [Expr]) -> Calls {
        let has_star = elements.iter().any(Expr::is_starred_expr);
        elements.iter().enumerate().fold(Calls::new(), |calls, (index, element)| {
            let position = u16::try_from(index).ok().filter(|_| !has_star);
            joined(calls, wrapped(self.element(element), position))
        })
    }

    fn element(&mut self, element: &'a Expr) -> Calls {
        match element {
            Expr::Starred(starred) => items(self.flow(&starred.value)),
            _ => self.flow(element),
        }
    }

    fn comprehension(&mut self, element: &'a Expr, generators: &'a [ast::Comprehension]) -> Calls {
        for generator in generators {
            let calls = items(self.flow(&generator.iter));
            self.bind(&generator.target, calls);
            generator.ifs.iter().for_each(|test| self.visit_expr(test));
        }
        let calls = wrapped(self.flow(element), None);
        generators.iter().for_each(|generator| self.bind(&generator.target, Calls::new()));
        calls
    }

    fn call(&mut self, call: &'a ast::ExprCall) -> Calls {
        let (receiver, name) = match &*call.func {
            Expr::Attribute(method) => (Some(self.looked_into(&method.value)), method.attr.as_str()),
            Expr::Name(name) => (None, name.id.as_str()),
            other => {
                self.visit_expr(other);
                (None, "")
            }
        };
        let mut arguments: Vec<Calls> = call.arguments.args.iter().map(|argument| self.element(argument)).collect();
        call.arguments.keywords.iter().for_each(|keyword| self.visit_expr(&keyword.value));
        if let Some(function) = self.name_in_asyncio(&call.func) {
            let awaited = match function {
                "gather" => arguments.concat(),
                // What `*` spreads may include a timeout.
                _ if call.arguments.args.first().is_some_and(Expr::is_starred_expr) => Calls::new(),
                "create_task" | "ensure_future" | "wait_for" | "shield" => {
                    arguments.into_iter().next().unwrap_or_default()
                }
                "wait" | "as_completed" => items(arguments.into_iter().next().unwrap_or_default()),
                _ => Calls::new(),
            };
            self.mark(awaited, Intrinsic::DeferredCall);
            return Calls::new();
        }
        let this = Held { call: call.range, is_map: false, path: SmallVec::new() };
        let passed_on = match (receiver, name, &mut arguments[..]) {
            (None, "map", _) => return wrapped(vec![Held { is_map: true, ..this }], None),
            (None, "list" | "tuple" | "set", [only]) => std::mem::take(only),
            (None, "enumerate", [first, ..]) => wrapped(wrapped(items(std::mem::take(first)), Some(1)), None),
            (None, "zip", sources) => {
                let columns =
                    sources.iter_mut().zip(0..u16::MAX).map(|(it, at)| wrapped(items(std::mem::take(it)), Some(at)));
                wrapped(columns.fold(Calls::new(), joined), None)
            }
            (Some(dict), "values", []) => dict,
            (Some(dict), "items", []) => wrapped(wrapped(items(dict), Some(1)), None),
            (Some(_), "append" | "add" | "extend", [only]) if let Expr::Attribute(method) = &*call.func => {
                let added = std::mem::take(only);
                self.add_to(&method.value, if name == "extend" { items(added) } else { added });
                Calls::new()
            }
            _ => Calls::new(),
        };
        joined(vec![this], passed_on)
    }

    fn name_in_asyncio(&self, callee: &'a Expr) -> Option<&'a str> {
        match callee {
            Expr::Name(name) => self.imported.get(name.id.as_str()).copied(),
            Expr::Attribute(attribute) => {
                let owner = attribute.value.as_name_expr()?.id.as_str();
                (owner == "asyncio" || self.owners.contains(owner)).then_some(attribute.attr.as_str())
            }
            _ => None,
        }
    }

    fn mark(&mut self, calls: Calls, how: Intrinsic) {
        for held in calls.into_iter().filter(|held| held.path.is_empty()) {
            self.found.insert(held.call, if held.is_map { Intrinsic::DeferredMap } else { how });
        }
    }

    fn add_to(&mut self, container: &'a Expr, calls: Calls) {
        if let Expr::Name(name) = container {
            let known = self.variables.entry(name.id.as_str()).or_default();
            *known = joined(std::mem::take(known), wrapped(calls, None));
        }
    }

    fn bind(&mut self, target: &'a Expr, calls: Calls) {
        match target {
            Expr::Name(name) => drop(self.variables.insert(name.id.as_str(), calls)),
            Expr::Tuple(tuple) if !tuple.elts.iter().any(Expr::is_starred_expr) => {
                for (index, element) in tuple.elts.iter().enumerate() {
                    let is_there =
                        |held: &&Held| matches!(held.path.last(), Some(&Some(at)) if usize::from(at) == index);
                    descend(|| self.bind(element, items(calls.iter().filter(is_there).cloned().collect())));
                }
            }
            Expr::Subscript(item) if !item.slice.is_literal_expr() && !item.slice.is_slice_expr() => {
                self.visit_expr(target);
                self.add_to(&item.value, calls);
            }
            _ => self.visit_expr(target),
        }
    }

    /// Visits a body that has variables of its own.
    fn apart(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.variables);
        visit(self);
        self.variables = outer;
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => self.apart(|finder| walk_stmt(finder, stmt)),
            Stmt::Assign(assign) => {
                let calls = self.flow(&assign.value);
                assign.targets.iter().for_each(|target| self.bind(target, calls.clone()));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                let calls = self.flow(value);
                self.bind(target, calls);
            }
            Stmt::AugAssign(assign) if assign.op == ast::Operator::Add && assign.target.is_name_expr() => {
                let calls = items(self.flow(&assign.value));
                self.add_to(&assign.target, calls);
            }
            Stmt::For(each) => {
                let calls = items(self.flow(&each.iter));
                self.bind(&each.target, calls);
                self.visit_body(&each.body);
                self.visit_body(&each.orelse);
            }
            // The stock walk visits the test of an `elif` twice.
            Stmt::If(stmt) => branches(stmt, false).for_each(|(test, body)| {
                test.into_iter().for_each(|test| self.visit_expr(test));
                self.visit_body(body);
            }),
            Stmt::With(with) => {
                for item in &with.items {
                    if let (Expr::Call(call), Some(Expr::Name(name))) =
                        (&item.context_expr, item.optional_vars.as_deref())
                        && self.name_in_asyncio(&call.func) == Some("TaskGroup")
                    {
                        self.owners.insert(name.id.as_str());
                    }
                }
                walk_stmt(self, stmt);
            }
            Stmt::Import(import) => {
                let aliases = import.names.iter().filter(|alias| alias.name.as_str() == "asyncio");
                self.owners.extend(aliases.filter_map(|alias| alias.asname.as_deref()));
            }
            Stmt::ImportFrom(import) if import.module.as_deref() == Some("asyncio") => {
                let names =
                    import.names.iter().map(|alias| (super::scope::bound_by(alias).as_str(), alias.name.as_str()));
                self.imported.extend(names);
            }
            _ => walk_stmt(self, stmt),
        }
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        descend(|| self.statement(stmt));
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.flow(expr);
    }
}
