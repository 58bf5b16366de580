//! What can be told of a script without running it.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::pool::Pool;
use super::scope::{Scopes, SymbolId, branches, is_future_import, try_stamp_of};
use super::{CompileError, Options, descend, generate, prepare, syntax};

/// One-based. The column counts characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The result of [`analyse`]. Each list but `errors` is in the order of the source.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The first is the one that [`compile`](super::compile) reports. If the source does not parse, that is all there is.
    pub errors: Vec<CompileError>,
    pub imports: Vec<Import>,
    /// The first read of each global name that the script never binds. Annotations, being lazy, do not count.
    pub free_names: Vec<FreeName>,
    /// The calls whose callable is a free name, or a chain of attributes of one.
    pub calls: Vec<Call>,
    /// `from m import *` may bind any of `free_names`.
    pub has_star_import: bool,
}

#[derive(Clone, Debug)]
pub struct Import {
    /// The dotted name.
    pub module: String,
    /// What `from module import ...` takes from it. Empty for `import module`.
    pub names: Vec<String>,
    pub position: Position,
}

#[derive(Clone, Debug)]
pub struct FreeName {
    pub name: String,
    pub position: Position,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// Such as `search` or `crm.contacts.find`.
    pub name: String,
    /// Not counting `*` arguments.
    pub positional: usize,
    pub keywords: Vec<String>,
    /// Whether it has a `*` argument.
    pub spreads_positional: bool,
    /// Whether it has a `**` argument.
    pub spreads_keywords: bool,
    pub position: Position,
}

/// Finds the faults of a script, and what it needs from its surroundings.
pub fn analyse(source: &str, options: Options) -> Analysis {
    let source = match prepare(source, options) {
        Ok(source) => source,
        Err(error) => return Analysis { errors: vec![error], ..Analysis::default() },
    };
    let text = &*source.text;
    let outcome = syntax::with_tree(text, |module| {
        let (scopes, mut faults) = Scopes::of(module, text, options);
        if faults.is_empty() {
            faults.extend(generate::module(module, &scopes, &source).err());
        }
        (Survey::of(module, &scopes, text, options), faults)
    });
    let (analysis, faults) = outcome.unwrap_or_else(|fault| (Analysis::default(), vec![fault]));
    Analysis { errors: faults.into_iter().map(|fault| fault.locate(text)).collect(), ..analysis }
}

struct Survey<'a> {
    scopes: &'a Scopes<'a>,
    is_library: bool,
    bound_globals: Pool<&'a str>,
    has_star_import: bool,
    imports: Vec<(TextSize, Import)>,
    reads: Vec<(TextSize, &'a str)>,
    calls: Vec<(TextSize, Call)>,
}

impl<'a> Survey<'a> {
    fn of(module: &'a [Stmt], scopes: &'a Scopes<'a>, text: &str, options: Options) -> Analysis {
        let mut bound_globals = Pool::default();
        for id in (0..scopes.symbol_count() as SymbolId).filter(|&id| scopes.binds_global(id)) {
            bound_globals.insert(scopes.name(id).as_str());
        }
        let (imports, reads, calls) = Default::default();
        let is_library = options.is_library();
        let mut survey = Self { scopes, is_library, bound_globals, has_star_import: false, imports, reads, calls };
        survey.visit_body(module);

        let mut seen = Pool::default();
        let first_reads = in_order(survey.reads, text).filter(|(name, _)| seen.insert(*name));
        Analysis {
            errors: Vec::new(),
            imports: in_order(survey.imports, text).map(|(import, position)| Import { position, ..import }).collect(),
            free_names: first_reads.map(|(name, position)| FreeName { name: name.to_owned(), position }).collect(),
            calls: in_order(survey.calls, text).map(|(call, position)| Call { position, ..call }).collect(),
            has_star_import: survey.has_star_import,
        }
    }

    /// The name that `expr` reads, if it is a global that nothing binds.
    fn free_name(&self, expr: &Expr) -> Option<&'a str> {
        let id = try_stamp_of(&expr.as_name_expr().filter(|name| name.ctx.is_load())?.node_index)?;
        let name = self.scopes.name(id).as_str();
        let is_implicit = name == "__debug__"
            || self.scopes.symbol(id).namespace.is_some() && matches!(name, "__module__" | "__qualname__");
        (self.scopes.reads_global(id) && !is_implicit && self.bound_globals.find(&name).is_none()).then_some(name)
    }

    fn note_call(&mut self, call: &ast::ExprCall) {
        let (mut root, mut parts) = (&*call.func, Vec::new());
        while let Expr::Attribute(attribute) = root {
            parts.push(attribute.attr.as_str());
            root = &attribute.value;
        }
        let Some(root) = self.free_name(root) else { return };
        parts.push(root);
        parts.reverse();
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let names: Vec<_> = keywords.iter().filter_map(|keyword| keyword.arg.as_deref()).map(str::to_owned).collect();
        let positional = args.iter().filter(|argument| !argument.is_starred_expr()).count();
        let noted = Call {
            name: parts.join("."),
            positional,
            spreads_positional: positional < args.len(),
            spreads_keywords: names.len() < keywords.len(),
            keywords: names,
            position: Position::default(),
        };
        self.calls.push((call.start(), noted));
    }

    fn note_import(&mut self, module: &ast::Identifier, names: &[ast::Alias]) {
        let names = names.iter().map(|alias| alias.name.to_string()).collect();
        self.imports
            .push((module.start(), Import { module: module.to_string(), names, position: Position::default() }));
    }
}

impl<'a> Visitor<'a> for Survey<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.note_import(&alias.name, &[])),
            Stmt::ImportFrom(import) if import.level == 0 && !is_future_import(import) => {
                self.has_star_import |= import.names.iter().any(|alias| alias.name.as_str() == "*");
                import.module.iter().for_each(|module| self.note_import(module, &import.names));
            }
            // The stock walk visits the test of an `elif` twice.
            Stmt::If(stmt) => {
                for (test, body) in branches(stmt, self.is_library) {
                    test.into_iter().for_each(|test| self.visit_expr(test));
                    descend(|| self.visit_body(body));
                }
            }
            _ => descend(|| walk_stmt(self, stmt)),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        if let Some(name) = self.free_name(expr) {
            self.reads.push((expr.start(), name));
        } else if let Expr::Call(call) = expr {
            self.note_call(call);
        }
        descend(|| walk_expr(self, expr));
    }
}

/// Sorts `items` by their offsets, and finds the positions of all in one pass over the text.
pub(super) fn in_order<T>(mut items: Vec<(TextSize, T)>, text: &str) -> impl Iterator<Item = (T, Position)> {
    items.sort_by_key(|(offset, _)| *offset);
    let (mut passed, mut position) = (0, Position { line: 1, column: 1 });
    items.into_iter().map(move |(offset, item)| {
        for letter in text[passed..offset.to_usize()].chars() {
            position = match letter {
                '\n' => Position { line: position.line + 1, column: 1 },
                _ => Position { column: position.column + 1, ..position },
            };
        }
        passed = offset.to_usize();
        (item, position)
    })
}
