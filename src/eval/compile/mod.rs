//! Turns source text into [`Code`]. The only user of the parser.

use std::sync::Arc;

use super::code::{Code, Span};

/// How to compile.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub is_library: bool,
    pub strict: bool,
    pub max_source_bytes: usize,
}

/// Why some source was not compiled.
#[derive(Clone, Debug)]
pub struct CompileError {
    pub kind: CompileErrorKind,
    pub message: String,
    /// One-based.
    pub line: u32,
    /// One-based, in characters.
    pub column: u32,
    /// The column just past the fault, on the same line.
    pub end_column: u32,
    /// The offending line, shortened if it is very long.
    pub line_text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompileErrorKind {
    Syntax,
    Indentation,
    Tab,
    /// The policy refuses it.
    Security,
    /// It is past the limit of this name.
    Limit(&'static str),
}

pub fn compile(_source: &str, _options: Options) -> Result<Arc<Code>, CompileError> {
    let _ = Span::default();
    todo!()
}
