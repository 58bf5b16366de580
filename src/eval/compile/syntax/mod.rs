//! From text to a syntax tree, or to the error that CPython would report.
//!
//! The parser recurses without bound, and so does dropping its tree. A scan comes first: it refuses what is nested too
//! deeply, and measures the rest so that enough stack can be set aside.

mod diagnose;
mod mistakes;
mod normalise;
mod scan;
mod scan_indentation;
mod scan_literals;
mod targets;

use std::borrow::Cow;

use ruff_python_ast::{Mod, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, Parsed, parse_unchecked};
use ruff_text_size::Ranged;

use super::CompileErrorKind;
use super::fault::Fault;
use crate::eval::code::{self, Source};
use crate::unicode::surrogates::stand_in;
pub use normalise::{normalise, with_plain_lines};
pub use scan::Line;
use scan::Scanner;

const BASE_STACK: usize = 64 << 10;

/// The most stack that one step of [`Scanner::depth`] takes in the parser, with room to spare in an unoptimised build.
const STACK_PER_STEP: usize = 4 << 10;

// Within these bounds the hazards that `defused` removes are harmless, and the text is parsed just once.
const MAX_MISREADABLE_BYTES: usize = 4 << 10;
const MAX_STRAY_KEYWORDS: usize = 4;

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

/// The same for a file that the host has installed. No script wrote it, so it is parsed without the trial for traps.
pub fn with_trusted_tree<R>(text: &str, then: impl FnOnce(&[Stmt]) -> R) -> Result<R, Fault> {
    let mut scanner = Scanner::new(text);
    scanner.run()?;
    parse_within(&with_stand_ins(text, &scanner), text, scanner.depth(), |parsed| match parsed.syntax() {
        Mod::Module(module) => then(&module.body),
        Mod::Expression(_) => then(&[]),
    })
}

/// None if the scan finds a fault.
pub fn logical_lines(text: &str) -> Option<Vec<Line>> {
    let mut scanner = Scanner::new(text);
    scanner.lines = Some(Vec::new());
    scanner.run().ok().and(scanner.lines)
}

/// The fault of a text that is more than its mode allows.
pub fn check_mode(module: &[Stmt], source: &Source) -> Result<(), Fault> {
    let ends_in_semicolon = |stmt: &Stmt| source.text[stmt.end().to_usize()..].trim_start().starts_with(';');
    match (source.mode, module) {
        (code::Mode::Eval, [stmt @ Stmt::Expr(_)]) if !ends_in_semicolon(stmt) => Ok(()),
        (code::Mode::Eval, [Stmt::Expr(_), second, ..]) => Err(Fault::syntax("invalid syntax", second)),
        (code::Mode::Eval, _) => {
            Err(Fault::syntax("invalid syntax", module.first().map(Ranged::range).unwrap_or_default()))
        }
        _ => Ok(()),
    }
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
    let readable = with_stand_ins(text, scanner);
    // The bytes that the parser might take for code: see `defused`.
    let misreadable = if scanner.has_fields { scanner.literal_bytes } else { 0 };
    if misreadable <= MAX_MISREADABLE_BYTES && scanner.stray_keywords.len() <= MAX_STRAY_KEYWORDS {
        return parse_within(&readable, text, scanner.depth() + misreadable, then);
    }
    parse_within(&defused(text), text, scanner.depth(), |_| ())?;
    parse_within(&readable, text, scanner.depth(), then)
}

/// The parser would make U+FFFD of a surrogate's escape. It gets the stand-in, padded with line continuations.
fn with_stand_ins<'a>(text: &'a str, scanner: &Scanner) -> Cow<'a, str> {
    let mut changed = Cow::Borrowed(text);
    for (range, code) in scanner.surrogates.iter().filter(|(range, _)| range.end <= text.len()) {
        let padding = "\\\n".repeat((range.len() - stand_in(*code).len_utf8()) / 2);
        changed.to_mut().replace_range(range.clone(), &format!("{}{padding}", stand_in(*code)));
    }
    changed
}

/// A text with the same errors of grammar in the same places, from which the parser recovers safely.
///
/// After an error in an f-string the parser can lose track of the quotes, and read strings and comments as code, whose
/// depth nobody has measured: those are blanked. After any error it may take each `match` or `with` for the start of a
/// statement, and read far ahead on trial, which takes quadratic time: those become a name and a bad character.
fn defused(text: &str) -> String {
    let survey = Scanner::survey(text);
    let mut bytes = text.as_bytes().to_vec();
    survey.literals().iter().for_each(|literal| bytes[literal.clone()].fill(b' '));
    survey.stray_keywords.iter().for_each(|&start| bytes[start] = if bytes[start] == b'm' { b'_' } else { b'$' });
    String::from_utf8(bytes).unwrap_or_default()
}

/// Errors quote from `original`.
fn parse_within<R>(text: &str, original: &str, depth: usize, then: impl FnOnce(&Parsed<Mod>) -> R) -> Result<R, Fault> {
    let stack = BASE_STACK + depth * STACK_PER_STEP;
    stacker::maybe_grow(stack, stack, || {
        let parsed = parse_unchecked(text, ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY314));
        match diagnose::first_fault(original, &parsed) {
            Some(fault) => Err(fault),
            None => Ok(then(&parsed)),
        }
    })
}
