//! Follows values into and out of calls. An argument of anything that is not known here escapes.

use ruff_python_ast::{self as ast, Expr};

use super::held::{Calls, ITEM, Step, doubtful, inside};
use super::{Awaiter, Content, Finder, Meaning, Place, Use};

/// The modules whose functions read their arguments as data, and neither keep nor return them.
#[rustfmt::skip]
const READING_MODULES: &[&str] = &[
    "base64", "cmath", "csv", "datetime", "decimal", "difflib", "fractions", "hashlib", "hmac", "html", "json", "logging",
    "math", "pprint", "re", "statistics", "string", "textwrap", "time", "tomllib", "unicodedata", "urllib", "uuid",
];

/// The methods of strings, streams and loggers that do likewise.
#[rustfmt::skip]
const READING_METHODS: &[&str] = &[
    "count", "debug", "endswith", "error", "find", "format", "info", "join", "replace", "split", "startswith", "warning",
    "write", "writerow", "writerows",
];

impl<'a> Finder<'a> {
    /// Returns the calls that its value may hold. If it `is_awaited`, the caller takes care of what that gives.
    pub(super) fn call(&mut self, call: &'a ast::ExprCall, is_awaited: bool) -> Calls {
        if self.tool_name(&call.func).is_some() {
            self.each_argument(call, Self::look);
            return self.value_of(call.range);
        }
        let known = match (&*call.func, self.content_of(&call.func), self.library_member(&call.func)) {
            (_, _, Some((module, name))) => self.library_call(call, module, name),
            (_, Content::Function(function), _) => return self.script_call(call, function, is_awaited),
            (Expr::Name(name), ..) if self.meaning_of(&call.func) == Meaning::Builtin => {
                self.builtin_call(call, name.id.as_str())
            }
            (Expr::Attribute(method), ..) => Some(self.method_call(call, method)),
            (callee, ..) => {
                self.use_as_data(callee);
                None
            }
        };
        known.unwrap_or_else(|| self.unknown_call(call))
    }

    /// It may be a call of a tool under another name.
    fn unknown_call(&mut self, call: &'a ast::ExprCall) -> Calls {
        self.each_argument(call, Self::escape);
        self.value_of(call.range)
    }

    fn each_argument(&mut self, call: &'a ast::ExprCall, treat: fn(&mut Self, &Calls)) {
        for argument in &call.arguments.args {
            let value = self.element(argument);
            treat(self, &value);
        }
        self.each_keyword(call, treat);
    }

    fn each_keyword(&mut self, call: &'a ast::ExprCall, treat: fn(&mut Self, &Calls)) {
        for keyword in &call.arguments.keywords {
            let mut value = self.flow(&keyword.value);
            if keyword.arg.is_none() {
                value = self.take_apart(value);
            }
            treat(self, &value);
        }
    }

    /// The top-level module and the last name, for such callees as `gather`, `json.dumps` and `urllib.parse.quote`.
    pub(super) fn library_member(&self, callee: &'a Expr) -> Option<(&'a str, &'a str)> {
        let (owner, name) = match callee {
            Expr::Attribute(member) => (&*member.value, Some(member.attr.as_str())),
            _ => (callee, None),
        };
        let root = owner.as_attribute_expr().map_or(owner, |inner| &*inner.value);
        match (self.content_of(root), name) {
            (Content::Module(module) | Content::Imported(module, _), Some(name)) => Some((module, name)),
            (Content::Imported(module, name), None) => Some((module, name)),
            (Content::TaskGroup, Some(name)) => Some(("asyncio", name)),
            _ => None,
        }
    }

    fn library_call(&mut self, call: &'a ast::ExprCall, module: &str, name: &str) -> Option<Calls> {
        if module == "asyncio" {
            return self.asyncio_call(call, name);
        }
        let is_reading = READING_MODULES.contains(&module) || (module, name) == ("collections", "Counter");
        is_reading.then(|| self.each_argument(call, Self::look)).map(|()| Calls::new())
    }

    fn asyncio_call(&mut self, call: &'a ast::ExprCall, name: &str) -> Option<Calls> {
        self.found.awaits = true;
        let arguments = &call.arguments.args[..];
        let (awaited, others) = match (name, arguments) {
            ("run", [main]) if !main.is_starred_expr() => {
                self.each_keyword(call, Self::escape);
                return Some(self.await_value(main, Awaiter::Asyncio));
            }
            ("gather", _) => arguments.split_at(arguments.len()),
            // What `*` spreads may include a timeout.
            (_, [Expr::Starred(_), ..]) => return None,
            ("create_task" | "ensure_future" | "wait_for" | "shield" | "wait" | "as_completed", [_, ..]) => {
                arguments.split_at(1)
            }
            ("sleep" | "timeout" | "Semaphore", [amount]) => {
                self.use_as_data(amount);
                self.each_keyword(call, Self::escape);
                return Some(Calls::new());
            }
            _ => return None,
        };
        for argument in awaited {
            self.awaits_indirectly |= !argument.is_call_expr();
            let mut value = self.element(argument);
            if matches!(name, "wait" | "as_completed") {
                value = self.items(value);
            }
            self.wait_for(&value, Awaiter::Asyncio);
        }
        others.iter().for_each(|timeout| self.use_as_data(timeout));
        self.each_keyword(call, Self::escape);
        Some(Calls::new())
    }

    fn script_call(&mut self, call: &'a ast::ExprCall, function: &'a ast::StmtFunctionDef, is_awaited: bool) -> Calls {
        let parameters = &function.parameters;
        let mut by_position = parameters.posonlyargs.iter().chain(&parameters.args);
        let is_spread = call.arguments.args.iter().any(Expr::is_starred_expr);
        for argument in &call.arguments.args {
            let value = self.element(argument);
            self.pass(by_position.next().filter(|_| !is_spread), value);
        }
        for keyword in &call.arguments.keywords {
            let mut by_name = parameters.args.iter().chain(&parameters.kwonlyargs);
            let parameter = by_name.find(|parameter| Some(parameter.name().as_str()) == keyword.arg.as_deref());
            let value = self.flow(&keyword.value);
            self.pass(parameter, value);
        }
        let result = self.read(Place::Result(function.range));
        if !function.is_async {
            return result;
        }
        if !is_awaited {
            self.escape(&result);
        }
        Calls::new()
    }

    fn pass(&mut self, parameter: Option<&'a ast::ParameterWithDefault>, value: Calls) {
        match parameter.and_then(|parameter| self.variable(&parameter.parameter.name.node_index)) {
            Some(place) => self.keep(place, doubtful(value)),
            None => self.escape(&value),
        }
    }

    fn builtin_call(&mut self, call: &'a ast::ExprCall, name: &str) -> Option<Calls> {
        let (arguments, keywords) = (&call.arguments.args[..], &call.arguments.keywords[..]);
        let is_simple = !arguments.iter().any(Expr::is_starred_expr);
        Some(match (name, arguments) {
            ("print" | "str" | "repr" | "ascii" | "format" | "any" | "all" | "hash", _) => {
                self.each_argument(call, Self::look);
                Calls::new()
            }
            ("bool" | "type" | "isinstance" | "callable" | "hasattr", [_] | [_, _]) => {
                self.each_argument(call, Self::glance);
                Calls::new()
            }
            ("len" | "int" | "float" | "abs" | "round" | "range" | "divmod" | "pow" | "chr" | "ord" | "bytes", _) => {
                self.each_argument(call, |finder, value| drop(finder.take_apart(value.clone())));
                Calls::new()
            }
            _ if !is_simple => return None,
            ("list" | "tuple" | "set" | "frozenset" | "reversed" | "iter", [only]) => {
                let value = self.flow(only);
                self.rearranged(value)
            }
            ("enumerate", [source, rest @ ..]) => {
                rest.iter().for_each(|start| self.use_as_data(start));
                self.each_keyword(call, Self::look);
                self.column(source, 1)
            }
            ("zip", _) => {
                self.each_keyword(call, Self::look);
                arguments.iter().enumerate().fold(Calls::new(), |calls, (index, source)| {
                    let column = self.column(source, index);
                    self.joined(calls, column)
                })
            }
            ("map", [function, sources @ ..]) => self.map(call, function, sources),
            ("filter", [test, source]) => {
                self.judge_with(test);
                let items = self.flow(source);
                let items = doubtful(self.rearranged(items));
                if test.is_none_literal_expr() {
                    self.look(&items)
                } else {
                    self.escape(&items)
                }
                items
            }
            ("sorted" | "min" | "max" | "sum", [_, ..]) => self.comparing(call, name),
            ("dict", [source]) if keywords.is_empty() => {
                let source = self.flow(source);
                let parts = self.take_apart(source);
                // Of pairs, the second of each becomes a value.
                let pairs = self.items(parts.clone());
                let values = self.items(pairs);
                let values = self.wrapped(values, Step::Value(None));
                let entries = parts.into_iter().filter(|held| matches!(held.outer_step(), Some(Step::Value(_))));
                doubtful(self.joined(entries.collect(), values))
            }
            _ => return None,
        })
    }

    /// A sequence of tuples that have the items of `source` at this index.
    fn column(&mut self, source: &'a Expr, index: usize) -> Calls {
        let source = self.flow(source);
        let items = self.items(source);
        let row = self.wrapped(items, Step::Item(Some(index)));
        self.wrapped(row, ITEM)
    }

    fn map(&mut self, call: &'a ast::ExprCall, function: &'a Expr, sources: &'a [Expr]) -> Calls {
        let tool = self.tool_name(function);
        for source in sources {
            let source = self.flow(source);
            let items = self.items(source);
            if tool.is_some() { self.look(&items) } else { self.escape(&items) }
        }
        self.each_keyword(call, Self::look);
        let mut results = self.value_of(call.range);
        match (tool, function) {
            (Some(tool), _) => self.handed_over.push((tool, Ok(call.range.end().into()))),
            (None, Expr::Lambda(lambda)) => results = self.lambda(lambda),
            (None, _) => self.lose(function),
        }
        self.wrapped(results, ITEM)
    }

    /// `sorted`, `min`, `max` or `sum`.
    fn comparing(&mut self, call: &'a ast::ExprCall, name: &str) -> Calls {
        let arguments = &call.arguments.args;
        let mut items = Calls::new();
        for (index, argument) in arguments.iter().enumerate() {
            let mut value = self.flow(argument);
            if arguments.len() == 1 || name == "sum" && index == 0 {
                value = self.items(value);
            }
            items = self.joined(items, doubtful(value));
        }
        match call.arguments.find_keyword("key") {
            Some(key) => {
                self.judge_with(&key.value);
                self.escape(&items);
            }
            None => self.glance(&items),
        }
        for keyword in call.arguments.keywords.iter().filter(|keyword| keyword.arg.as_deref() != Some("key")) {
            self.lose(&keyword.value);
        }
        if name == "sorted" { self.wrapped(items, ITEM) } else { items }
    }

    /// A function whose results are only compared or tested.
    fn judge_with(&mut self, function: &'a Expr) {
        match (self.tool_name(function), function) {
            (Some(tool), _) => self.handed_over.push((tool, Err(Use { is_looked_at: true, ..Use::default() }))),
            (None, Expr::Lambda(lambda)) => {
                let result = self.lambda(lambda);
                self.look(&result);
            }
            (None, _) => self.lose(function),
        }
    }

    fn method_call(&mut self, call: &'a ast::ExprCall, method: &'a ast::ExprAttribute) -> Calls {
        let (name, parts) = (method.attr.as_str(), self.receiver(method));
        let is_own_method = self.contents.contains_key(&Place::Attribute(name));
        let (arguments, keywords) = (&call.arguments.args[..], &call.arguments.keywords[..]);
        let is_simple = keywords.is_empty() && !arguments.iter().any(Expr::is_starred_expr);
        let given = match (name, arguments) {
            _ if is_own_method => None,
            _ if READING_METHODS.contains(&name) => {
                self.each_argument(call, Self::look);
                Some(Calls::new())
            }
            ("sort", []) if let [key] = keywords => {
                self.judge_with(&key.value);
                self.escape(&parts);
                Some(Calls::new())
            }
            _ if !is_simple => None,
            ("keys", []) => Some(Calls::new()),
            ("copy", []) => Some(doubtful(parts.clone())),
            ("values", []) => Some(self.wrapped(inside(parts.clone(), |_| true), ITEM)),
            ("items", []) => {
                let pair = self.wrapped(inside(parts.clone(), |_| true), Step::Item(Some(1)));
                Some(self.wrapped(pair, ITEM))
            }
            ("get", [key, default @ ..]) => {
                self.test(key);
                default.iter().for_each(|default| self.lose(default));
                Some(doubtful(self.under_key(parts.clone(), key)))
            }
            ("append" | "add" | "extend" | "update", [only]) => {
                let value = self.flow(only);
                let added = match name {
                    "append" | "add" => self.wrapped(value, ITEM),
                    "extend" => self.rearranged(value),
                    _ => {
                        let entries = self.take_apart(value);
                        self.escape(&entries);
                        entries
                    }
                };
                self.add_to(&method.value, added);
                Some(Calls::new())
            }
            _ => None,
        };
        // Whatever its name, it may be a tool that is an attribute of something.
        let Some(given) = given else {
            self.escape(&parts);
            return self.unknown_call(call);
        };
        let own = self.value_of(call.range);
        self.joined(given, own)
    }
}
