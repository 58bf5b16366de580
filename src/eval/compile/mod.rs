//! Turns source text into [`Code`]. The only user of the parser.
//!
//! `syntax` makes a tree of bounded depth, `scope` resolves its names and finds every other fault, and `generate`
//! walks it once more to make the instructions.

mod analysis;
pub mod call_uses;
mod deferred;
mod fault;
mod fold;
mod generate;
pub mod liveness;
pub mod outline;
mod pool;
mod scope;
mod syntax;
pub mod tree;
mod unparse;

use std::sync::Arc;

use ruff_text_size::TextRange;

use super::code::{Code, Mode, Origin, SCRIPT_NAME, Source};
pub use analysis::{Call, Import, Position, analyse};
pub use deferred::completed;
use fault::Fault;
use scope::Scopes;

/// How to compile.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub origin: Origin,
    pub mode: Mode,
    pub strict: bool,
    pub max_source_bytes: usize,
}

impl Options {
    /// Without a policy or a limit.
    pub const fn unchecked(origin: Origin, mode: Mode) -> Self {
        Self { origin, mode, strict: false, max_source_bytes: usize::MAX }
    }

    fn is_library(self) -> bool {
        self.origin == Origin::Library
    }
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

impl CompileError {
    pub fn of_whole_file(message: &str) -> Self {
        Fault::syntax(message, TextRange::default()).locate("")
    }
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

/// Compiles a module. Takes time and memory in proportion to the source, and works on a stack of any size.
pub fn compile(source: &str, options: Options) -> Result<Arc<Code>, CompileError> {
    compile_file(source, SCRIPT_NAME, options)
}

/// As [`compile`], for text that tracebacks show under another name.
pub fn compile_file(source: &str, file_name: &str, options: Options) -> Result<Arc<Code>, CompileError> {
    let source = prepare_file(source, file_name, options)?;
    if source.is_packaged()
        && let Some(code) = deferred::without_bodies(&source, options)
    {
        return Ok(code);
    }
    let compiled = syntax::with_tree(&source.text, |module| generate_from(module, &source, options));
    compiled.flatten().map_err(|fault| fault.locate(&source.text))
}

fn generate_from(module: &[ruff_python_ast::Stmt], source: &Arc<Source>, options: Options) -> Result<Arc<Code>, Fault> {
    syntax::check_mode(module, source)?;
    let (scopes, faults) = Scopes::of(module, &source.text, options);
    match faults.into_iter().next() {
        Some(first) => Err(first),
        None => generate::module(module, &scopes, source),
    }
}

fn prepare(source: &str, options: Options) -> Result<Arc<Source>, CompileError> {
    prepare_file(source, SCRIPT_NAME, options)
}

fn prepare_file(source: &str, file_name: &str, options: Options) -> Result<Arc<Source>, CompileError> {
    // Spans are 32 bits wide, and the labels and symbols of a source are numbered in as many.
    let limit = options.max_source_bytes.min(1 << 30);
    if source.len() > limit {
        let message = format!(
            "the source is {} bytes long, and the limit is {limit}: pass large data as a variable \
             (see CONFORMANCE.md#source-limits)",
            source.len()
        );
        return Err(Fault::new(CompileErrorKind::Limit("max_source_bytes"), message, TextRange::default()).locate(""));
    }
    let Options { origin, mode, .. } = options;
    Ok(Arc::new(Source { text: syntax::normalise(source).into(), file_name: file_name.into(), origin, mode }))
}

/// Runs one step of a recursion over the tree, on a new piece of stack if this one is nearly used up.
fn descend<R>(step: impl FnOnce() -> R) -> R {
    const RED_ZONE: usize = 32 << 10;
    const SEGMENT: usize = 1 << 20;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
