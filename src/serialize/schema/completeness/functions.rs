//! Checks that each closure and generator that a script can hold has an entry, which fits its code.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Survey;
use crate::eval::code::{Code, CodeKind};
use crate::eval::compile::liveness::held_temporaries;
use crate::serialize::generators::by_schema::{is_stored, suspensions_of};
use crate::serialize::schema::{Entry, SCHEMA};

/// Whether a lambda or a generator expression is an argument of a built-in function that is done with it on returning.
fn is_used_up_at_once(code: &Code) -> bool {
    const CONSUMERS: [&str; 13] =
        ["all", "any", "dict", "frozenset", "join", "list", "max", "min", "next", "set", "sorted", "sum", "tuple"];
    let before = code.source.text[..code.span.start as usize].trim_end_matches(['(', ' ', '\n']);
    let callee = before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    match &*code.name {
        "<genexpr>" => CONSUMERS.contains(&callee),
        "<lambda>" => before.ends_with("key="),
        _ => false,
    }
}

/// The variables that are stored for a closure or a generator. Those of a public function's start are named as they are.
fn stored_variables<'a>(code: &'a Code, entry: Option<&Entry>, is_public: bool) -> BTreeSet<&'a str> {
    let mut variables = BTreeSet::new();
    if !is_public {
        variables.extend(code.captures.iter().map(|capture| &*capture.name).filter(|&name| name != "__class__"));
    }
    if !is_public && code.kind != CodeKind::Plain {
        variables.extend(code.locals[..code.parameters.total()].iter().map(|name| &**name));
    }
    for (position, suspension) in suspensions_of(code).into_iter().enumerate() {
        if entry.is_none_or(|entry| !matches!(entry.states.get(position), Some(None))) {
            let needed = (0..code.locals.len()).filter(|&variable| is_stored(code, Some(suspension), variable));
            variables.extend(needed.map(|variable| &*code.locals[variable]));
        }
    }
    variables
}

/// An entry that would fit, under today's names.
fn draft(code: &Code, module: &str, variables: &BTreeSet<&str>) -> String {
    let (sort, path) = (if code.kind == CodeKind::Plain { "closure" } else { "generator" }, &code.qualified_name);
    let mut lines = vec![format!("{sort} {module}.{path} = {module}:{path}")];
    lines.extend(variables.iter().map(|variable| format!("    {variable}")));
    for (position, suspension) in suspensions_of(code).iter().enumerate() {
        let held = held_temporaries(code, suspension.at as usize);
        let names: String = held.iter().enumerate().map(|(index, (_, usage))| format!(" {usage:?}{index}")).collect();
        let span = code.sites[suspension.at as usize].span;
        let text = code.source.text[span.start as usize..span.end as usize].lines().next().unwrap_or_default();
        lines.push(format!("    at state{position}{}  # {text}", names.to_lowercase()));
    }
    lines.join("\n")
}

/// Parameters may be listed though they need not be.
fn fields_fit(entry: &Entry, code: &Code, variables: &BTreeSet<&str>) -> bool {
    let listed: BTreeSet<&str> = entry.fields.iter().map(|field| field.variable).collect();
    let is_parameter = |name: &&str| code.locals[..code.parameters.total()].iter().any(|known| known == name);
    variables.is_subset(&listed) && listed.difference(variables).all(is_parameter)
}

fn states_fit(entry: &Entry, code: &Code) -> bool {
    let suspensions = suspensions_of(code);
    entry.states.len() == suspensions.len()
        && entry.states.iter().zip(suspensions).all(|(state, suspension)| {
            state.as_ref().is_none_or(|state| state.held.len() == held_temporaries(code, suspension.at as usize).len())
        })
}

impl Survey {
    /// `whole` is the code of the module, and `is_named` says whether a checkpoint can name the function.
    pub(super) fn check_function(&mut self, module: &str, whole: &Arc<Code>, code: &Code, is_named: bool) {
        let path = &code.qualified_name;
        let (is_nested, entry) = (path.contains("<locals>"), SCHEMA.defined_at(module, path));
        let is_public = is_named && !is_nested;
        let can_be_held = match code.kind {
            CodeKind::Plain => is_nested,
            _ => !is_public || !code.suspensions.is_empty(),
        };
        if entry.is_none() && (!can_be_held || is_used_up_at_once(code)) {
            return;
        }
        let variables = stored_variables(code, entry, is_public);
        let Some(entry) = entry else { return self.faults.push(draft(code, module, &variables)) };
        if whole.descendants().filter(|other| other.qualified_name == *path).count() > 1 {
            self.faults.push(format!("# {} is one of several functions called {path}", entry.name));
        } else if !fields_fit(entry, code, &variables) || !states_fit(entry, code) {
            self.faults.push(format!("# {} does not fit its code:\n{}", entry.name, draft(code, module, &variables)));
        }
    }
}
