//! From text to a syntax tree, or to the error that CPython would report.
//!
//! The parser recurses without bound, and so does dropping its tree. A scan comes first: it refuses what is nested too
//! deeply, and measures the rest so that enough stack can be set aside.

mod diagnose;
mod mistakes;
mod normalise;
mod scan;
mod scan_literals;
mod targets;

use ruff_python_ast::{Mod, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, Parsed, parse_unchecked};

use super::CompileErrorKind;
use super::fault::Fault;
pub use normalise::normalise;
use scan::Scanner;

const BASE_STACK: usize = 64 << 10;

/// The most stack that one step of [`Scanner::depth`] takes in the parser, with room to spare in an unoptimised build.
const STACK_PER_STEP: usize = 4 << 10;

/// Up to this many bytes of strings and comments are given stack as if they were code. See [`check_without_literals`].
const MAX_UNCHECKED_LITERAL_BYTES: usize = 4 << 10;

/// Parses `text` and hands its statements to `then`, on a stack deep enough to walk them.
pub fn with_tree<R>(text: &str, then: impl FnOnce(&[Stmt]) -> R) -> Result<R, Fault> {
    let mut scanner = Scanner::new(text);
    let parsed = scanner.run().map_err(|fault| earliest_fault(text, &scanner, fault)).and_then(|()| {
        parse(text, &scanner, |parsed| match parsed.syntax() {
            Mod::Module(module) => then(&module.body),
            Mod::Expression(_) => then(&[]),
        })
    });
    parsed.map_err(|fault| diagnose::fence(text).unwrap_or(fault))
}

/// A fault of indentation is often the result of a mistake further up, which is then the one to report.
fn earliest_fault(text: &str, scanner: &Scanner, fault: Fault) -> Fault {
    if !matches!(fault.kind, CompileErrorKind::Indentation | CompileErrorKind::Tab) {
        return fault;
    }
    let before = &text[..text[..fault.range.start().to_usize()].rfind('\n').map_or(0, |newline| newline + 1)];
    match parse(before, scanner, |_| ()) {
        Err(earlier) if earlier.range.start().to_usize() < before.len() => earlier,
        _ => fault,
    }
}

fn parse<R>(text: &str, scanner: &Scanner, then: impl FnOnce(&Parsed<Mod>) -> R) -> Result<R, Fault> {
    let mut depth = scanner.depth();
    if scanner.has_fields {
        if scanner.literal_bytes > MAX_UNCHECKED_LITERAL_BYTES {
            check_without_literals(text, depth)?;
        } else {
            depth += scanner.literal_bytes;
        }
    }
    parse_within(text, depth, then)
}

/// While it recovers from an error in an f-string, the parser can lose track of the quotes and read strings and
/// comments as code, whose depth nobody has measured. With those blanked, it finds such an error safely.
fn check_without_literals(text: &str, depth: usize) -> Result<(), Fault> {
    let mut blanked = String::with_capacity(text.len());
    for literal in Scanner::survey(text).literals() {
        blanked.push_str(&text[blanked.len()..literal.start]);
        blanked.extend(std::iter::repeat_n(' ', literal.len()));
    }
    blanked.push_str(&text[blanked.len()..]);
    parse_within(&blanked, depth, |_| ())
}

fn parse_within<R>(text: &str, depth: usize, then: impl FnOnce(&Parsed<Mod>) -> R) -> Result<R, Fault> {
    let stack = BASE_STACK + depth * STACK_PER_STEP;
    stacker::maybe_grow(stack, stack, || {
        let parsed = parse_unchecked(text, ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY314));
        match diagnose::first_fault(text, &parsed) {
            Some(fault) => Err(fault),
            None => Ok(then(&parsed)),
        }
    })
}
