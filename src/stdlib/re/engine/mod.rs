//! Python's regular expressions: a parser, a compiler and a backtracking matcher that pays for its work.
//!
//! Nothing here touches the heap. The VM is passed along only to be charged. Text is matched as UTF-8, and every
//! position is a byte offset.

mod case;
mod class;
mod compile;
mod cursor;
pub mod flags;
mod matcher;
mod parse;
mod program;
mod repeat;
mod search;
mod starts;
mod template;
mod tree;

pub use cursor::{Failure, Source};
pub use matcher::{Goal, Matcher, Origin, UNSET};
pub use program::Program;
pub use template::{Piece, Template};

use crate::prelude::*;

/// About the memory that compiling takes for each character of a pattern. Sets are counted apart.
const BYTES_PER_CHARACTER: usize = 192;

pub fn compile(vm: &mut Vm, source: Source<'_>, flags: u32) -> Result<Program, Failure> {
    vm.charge(source.bytes.len().saturating_mul(4))?;
    let _hold = vm.hold(source.bytes.len().saturating_mul(BYTES_PER_CHARACTER))?;
    let tree = parse::parse(vm, source, flags)?;
    compile::compile(vm, tree)
}
