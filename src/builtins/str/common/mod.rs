//! The methods that str, bytes and bytearray have in common. They work on bytes, which for a string are its UTF-8.

pub mod edit;
pub mod scan;
pub mod search;
pub mod split;

use std::ops::Range;

use crate::prelude::*;

/// The bytes of one unit.
pub type Unit = smallvec::SmallVec<[u8; 4]>;

/// The receiver or an argument of a common method. Its units are characters or bytes.
pub trait Subject: FromArg {
    /// Selects the wording of errors.
    const IS_TEXT: bool;

    fn bytes(&self) -> &[u8];
    fn unit_count(&self) -> usize;
    /// Where unit `index` starts.
    fn offset(&self, vm: &Vm, index: usize) -> usize;
    /// The number of the unit that starts at `offset`.
    fn index(&self, vm: &Vm, offset: usize) -> usize;
    /// The unit that starts at an offset, and its width. A byte is given as the character of the same code.
    fn unit_at(&self, offset: usize) -> Option<(char, usize)>;
    fn unit_before(&self, offset: usize) -> Option<(char, usize)>;
    fn is_space(unit: char) -> bool;
    fn is_line_break(unit: char) -> bool;

    /// Whether `value` may be converted.
    fn accepts(heap: &Heap, value: Value) -> bool;
    /// Converts the first argument of `find` and its like.
    fn needle(vm: &mut Vm, value: Value) -> Res<Self>;
    /// Converts the last argument of `center` and its like, to its bytes.
    fn filler(vm: &mut Vm, value: Value, method: &str) -> Res<Unit>;

    /// A value of the receiver's built-in type, of part of its content.
    fn piece(&self, vm: &mut Vm, range: Range<usize>) -> Res;
    /// A value of the receiver's built-in type, of whole units.
    fn build(&self, vm: &mut Vm, content: Vec<u8>) -> Res;
    /// The result's length has been paid for.
    fn repeated(&self, vm: &mut Vm, times: usize) -> Res;

    /// Appends pieces to a list that has room for them.
    fn push_pieces(&self, vm: &mut Vm, list: ListId, ranges: &[Range<usize>]) -> Res<()>;

    fn is_mutable(&self) -> bool {
        false
    }

    fn whole(&self, vm: &mut Vm) -> Res {
        self.piece(vm, 0..self.bytes().len())
    }
}

/// Pays for a buffer of this size. It must reach [`Subject::build`] before anything else is allocated.
#[inline]
pub fn buffer<S: Subject>(vm: &mut Vm, bytes: usize) -> Res<Vec<u8>> {
    vm.reserve_text(bytes)?;
    let mut buffer = if S::IS_TEXT { vm.heap.strings.take_spare().into_bytes() } else { Vec::new() };
    buffer.reserve_exact(bytes);
    Ok(buffer)
}

/// A limit on splits or replacements, of which a negative or absent one is none.
fn at_most(Opt(limit): Opt<i64>) -> usize {
    limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(usize::MAX)
}

/// The table of common methods for one type. Those for which `str` has a shortcut are in each type's own table.
#[rustfmt::skip]
macro_rules! common_methods {
    ($class:literal, $subject:ty) => {{
        use $crate::builtins::str::common::{edit, search, split};
        &[
            native!(search::index::<$subject>, concat!($class, ".index(self, sub, start=, end=, /)")).pure(),
            native!(search::rindex::<$subject>, concat!($class, ".rindex(self, sub, start=, end=, /)")),
            native!(split::rsplit::<$subject>, concat!($class, ".rsplit(self, /, sep=, maxsplit=)")),
            native!(split::splitlines::<$subject>, concat!($class, ".splitlines(self, /, keepends=)")),
            native!(edit::removeprefix::<$subject>, concat!($class, ".removeprefix(self, prefix, /)")),
            native!(edit::removesuffix::<$subject>, concat!($class, ".removesuffix(self, suffix, /)")),
            native!(edit::center::<$subject>, concat!($class, ".center(self, width, fillchar=, /)")),
            native!(edit::expandtabs::<$subject>, concat!($class, ".expandtabs(self, /, tabsize=)")),
            native!(edit::repeat::<$subject>, concat!($class, ".__mul__(self, count, /)")),
            native!(edit::repeat::<$subject>, concat!($class, ".__rmul__(self, count, /)")),
        ]
    }};
}

pub(crate) use common_methods;
