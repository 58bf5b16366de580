//! Puts the parser's first error in CPython's words.

use ruff_python_ast::Mod;
use ruff_python_parser::Parsed;

use super::super::fault::Fault;
use super::scan::span;
use super::targets::{describe, find_expression};

pub const FENCE: &str = "the code is inside a Markdown fence (```): send the code alone, without the fence lines";

/// The fault of a text that starts with a Markdown fence.
pub fn fence(text: &str) -> Option<Fault> {
    let start = text.len() - text.trim_start().len();
    (text[start..].starts_with("```") || text[start..].starts_with("~~~"))
        .then(|| Fault::syntax(FENCE, span(start, start + 3)))
}

pub fn first_fault(_text: &str, parsed: &Parsed<Mod>) -> Option<Fault> {
    let Some(error) = parsed.errors().first() else {
        return parsed.unsupported_syntax_errors().first().map(|error| Fault::syntax("invalid syntax", error.range));
    };
    let module = parsed.syntax().as_module().map_or(&[][..], |module| &module.body);
    if error.error == ruff_python_parser::ParseErrorType::InvalidAssignmentTarget
        && let Some(target) = find_expression(module, |range| range == error.location)
    {
        return Some(Fault::syntax(format!("cannot assign to {}", describe(target)), target));
    }
    Some(Fault::syntax(format!("invalid syntax: {}", error.error), error.location))
}
