//! Follows values through expressions.

use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{self as ast, CmpOp, Expr, Operator};

use super::super::descend;
use super::held::{Calls, Held, ITEM, Step, doubtful, inside};
use super::{Awaiter, Content, Finder, Place, Use};

/// Whether a coroutine has an attribute of this name.
fn is_of_coroutines(attribute: &str) -> bool {
    matches!(attribute, "close" | "send" | "throw") || attribute.starts_with("cr_") || attribute.starts_with("__")
}

impl<'a> Finder<'a> {
    /// Walks an expression, and returns the calls that its value may hold.
    pub(super) fn flow(&mut self, expr: &'a Expr) -> Calls {
        if let Some(tool) = self.tool_name(expr) {
            self.handed_over.push((tool, Err(Use { escapes: true, ..Use::default() })));
            return Calls::new();
        }
        descend(|| match expr {
            Expr::Name(_) => self.name(expr),
            Expr::Call(call) => self.call(call, false),
            Expr::Await(wait) => self.await_value(&wait.value, Awaiter::Expression),
            Expr::Attribute(attribute) => {
                let holder = self.receiver(attribute);
                // It may be a method that gives the items away.
                self.escape(&holder);
                self.read(Place::Attribute(attribute.attr.as_str()))
            }
            Expr::Subscript(subscript) => self.subscript(subscript),
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => self.display(elts),
            Expr::Dict(dict) => dict.items.iter().fold(Calls::new(), |calls, item| {
                let entry = self.entry(item.key.as_ref(), &item.value);
                self.joined(calls, entry)
            }),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.clauses(generators);
                let items = self.flow(elt);
                self.wrapped(items, ITEM)
            }
            Expr::DictComp(comprehension) => {
                self.clauses(&comprehension.generators);
                self.entry(Some(&comprehension.key), &comprehension.value)
            }
            Expr::If(choice) => {
                self.test(&choice.test);
                let (one, other) = (self.flow(&choice.body), self.flow(&choice.orelse));
                self.joined(one, other)
            }
            Expr::BoolOp(chain) => chain.values.iter().fold(Calls::new(), |calls, operand| {
                self.glance(&calls);
                let value = doubtful(self.flow(operand));
                self.joined(calls, value)
            }),
            Expr::Named(named) => {
                let value = doubtful(self.flow(&named.value));
                self.bind(&named.target, Content::Anything, value.clone());
                value
            }
            Expr::BinOp(operation) => {
                let (left, right) = (self.flow(&operation.left), self.flow(&operation.right));
                self.operate(operation.op, left, right)
            }
            _ => {
                self.consume(expr);
                Calls::new()
            }
        })
    }

    /// Walks an expression whose own value holds no call.
    fn consume(&mut self, expr: &'a Expr) {
        match expr {
            Expr::UnaryOp(negation) if negation.op == ast::UnaryOp::Not => self.test(&negation.operand),
            Expr::UnaryOp(operation) => self.use_as_data(&operation.operand),
            Expr::Slice(slice) => {
                [&slice.lower, &slice.upper, &slice.step].into_iter().flatten().for_each(|it| self.use_as_data(it));
            }
            Expr::Compare(comparison) => {
                let is_identity = comparison.ops.iter().all(|op| matches!(op, CmpOp::Is | CmpOp::IsNot));
                let is_search = comparison.ops.iter().all(|op| matches!(op, CmpOp::In | CmpOp::NotIn));
                for operand in std::iter::once(&*comparison.left).chain(&comparison.comparators) {
                    let mut value = self.flow(operand);
                    // A search of a dict sees only its keys.
                    value.retain(|held| !(is_search && matches!(held.outer_step(), Some(Step::Value(_)))));
                    if is_identity { self.glance(&value) } else { self.look(&value) }
                }
            }
            Expr::FString(_) => walk_expr(&mut Operands(self, Self::look), expr),
            Expr::Lambda(lambda) => {
                let result = self.lambda(lambda);
                self.escape(&result);
            }
            _ => walk_expr(&mut Operands(self, Self::escape), expr),
        }
    }

    pub(super) fn test(&mut self, condition: &'a Expr) {
        let value = self.flow(condition);
        self.glance(&value);
    }

    pub(super) fn use_as_data(&mut self, expr: &'a Expr) {
        let value = self.flow(expr);
        let parts = self.take_apart(value);
        self.look(&parts);
    }

    pub(super) fn lose(&mut self, expr: &'a Expr) {
        let value = self.flow(expr);
        self.escape(&value);
    }

    fn name(&mut self, name: &'a Expr) -> Calls {
        match self.content_of(name) {
            // Whoever gets the function can call it.
            Content::Function(function) => self.escape(&self.read(Place::Result(function.range))),
            Content::Module("asyncio") | Content::Imported("asyncio", _) => self.found.awaits = true,
            _ => {}
        }
        self.place_of(name).map(|place| self.read(place)).unwrap_or_default()
    }

    /// Walks the object of an attribute, and returns what that holds.
    pub(super) fn receiver(&mut self, attribute: &'a ast::ExprAttribute) -> Calls {
        let object = self.looked_into(&attribute.value);
        if is_of_coroutines(&attribute.attr) {
            self.note(object.iter().filter(|held| held.is_whole()), |usage, _| usage.may_be_awaited = true);
        }
        self.take_apart(object)
    }

    /// A variable whose value has attributes or items is not sure to hold an awaitable.
    fn looked_into(&mut self, object: &'a Expr) -> Calls {
        let value = self.flow(object);
        if let Some(calls) = self.place_of(object).and_then(|place| self.places.get_mut(&place)) {
            calls.iter_mut().filter(|held| held.is_whole()).for_each(Held::doubt);
        }
        value
    }

    fn subscript(&mut self, subscript: &'a ast::ExprSubscript) -> Calls {
        let object = self.looked_into(&subscript.value);
        let parts = self.take_apart(object);
        self.test(&subscript.slice);
        match &*subscript.slice {
            Expr::Slice(_) => self.rearranged(parts),
            key => self.under_key(parts, key),
        }
    }

    /// What a container may have at an index or under a key.
    pub(super) fn under_key(&self, container: Calls, key: &Expr) -> Calls {
        let index = key.as_number_literal_expr().and_then(|number| number.value.as_int()?.as_usize());
        let found = inside(container, |step| match (step, Step::under(key)) {
            (Step::Item(Some(at)), _) if let Some(index) = index => at == index,
            (Step::Value(Some(known)), Step::Value(Some(wanted))) => known == wanted,
            _ => true,
        });
        // It may be one field of a record.
        if key.is_literal_expr() { doubtful(found) } else { found }
    }

    fn display(&mut self, elements: &'a [Expr]) -> Calls {
        // Whatever moves the items of a list makes them escape, so a position stays true.
        let has_star = elements.iter().any(Expr::is_starred_expr);
        elements.iter().enumerate().fold(Calls::new(), |calls, (index, element)| {
            let value = self.element(element);
            let value = self.wrapped(value, Step::Item(Some(index).filter(|_| !has_star)));
            self.joined(calls, value)
        })
    }

    /// An item of a display, or a positional argument.
    pub(super) fn element(&mut self, element: &'a Expr) -> Calls {
        let Expr::Starred(starred) = element else { return self.flow(element) };
        let value = self.flow(&starred.value);
        self.items(value)
    }

    /// Without a key it is a `**` entry.
    fn entry(&mut self, key: Option<&'a Expr>, value: &'a Expr) -> Calls {
        let Some(key) = key else {
            let mapping = self.flow(value);
            return self.take_apart(mapping);
        };
        self.lose(key);
        let value = self.flow(value);
        self.wrapped(value, Step::under(key))
    }

    fn clauses(&mut self, generators: &'a [ast::Comprehension]) {
        for generator in generators {
            self.iterate(&generator.target, &generator.iter, generator.is_async);
            generator.ifs.iter().for_each(|condition| self.test(condition));
        }
    }

    pub(super) fn iterate(&mut self, target: &'a Expr, iterable: &'a Expr, is_async: bool) {
        self.found.awaits |= is_async;
        let iterable = self.flow(iterable);
        let items = self.items(iterable);
        self.bind(target, Content::Anything, items);
    }

    pub(super) fn operate(&mut self, operator: Operator, left: Calls, right: Calls) -> Calls {
        let operands = self.joined(left, right);
        let parts = self.take_apart(operands);
        match operator {
            Operator::Add => self.rearranged(parts),
            Operator::Mod => {
                self.look(&parts);
                Calls::new()
            }
            Operator::Mult => doubtful(self.rearranged(parts)),
            _ => doubtful(parts),
        }
    }

    /// Returns what the body gives.
    pub(super) fn lambda(&mut self, lambda: &'a ast::ExprLambda) -> Calls {
        lambda.parameters.iter().for_each(|parameters| self.parameters(parameters));
        let outer = std::mem::replace(&mut self.body, lambda.range);
        let result = self.flow(&lambda.body);
        self.body = outer;
        doubtful(result)
    }

    /// Walks something that is awaited, and returns what awaiting it gives.
    pub(super) fn await_value(&mut self, operand: &'a Expr, awaiter: Awaiter) -> Calls {
        let Expr::Call(call) = operand else {
            self.awaits_indirectly = true;
            let value = self.flow(operand);
            self.wait_for(&value, awaiter);
            return Calls::new();
        };
        let value = self.call(call, true);
        self.wait_for(&value, awaiter);
        match self.content_of(&call.func) {
            Content::Function(function) if function.is_async => self.read(Place::Result(function.range)),
            _ => Calls::new(),
        }
    }
}

/// Does the same with the value of each expression directly inside a node.
pub struct Operands<'f, 'a>(pub &'f mut Finder<'a>, pub fn(&mut Finder<'a>, &Calls));

impl<'a> Visitor<'a> for Operands<'_, 'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        let value = self.0.flow(expr);
        self.1(self.0, &value);
    }
}
