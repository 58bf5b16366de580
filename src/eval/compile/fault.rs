//! A compile error before it is given a line and a column.

use ruff_text_size::{Ranged, TextRange};

use super::{CompileError, CompileErrorKind};

/// The most characters of a message, or of the offending line, that an error holds.
const MAX_SHOWN: usize = 500;

#[derive(Debug)]
pub struct Fault {
    pub kind: CompileErrorKind,
    pub message: String,
    pub range: TextRange,
}

impl Fault {
    pub fn new(kind: CompileErrorKind, message: impl Into<String>, at: impl Ranged) -> Self {
        Self { kind, message: message.into(), range: at.range() }
    }

    pub fn syntax(message: impl Into<String>, at: impl Ranged) -> Self {
        Self::new(CompileErrorKind::Syntax, message, at)
    }

    /// The source is past one of the compiler's fixed bounds.
    pub fn too_complex(what: &str, at: impl Ranged) -> Self {
        Self::new(
            CompileErrorKind::Limit("source_complexity"),
            format!("{what} (see CONFORMANCE.md#source-limits)"),
            at,
        )
    }

    pub fn locate(self, text: &str) -> CompileError {
        // A fault at the very end belongs to the last line, not to the empty one behind it.
        let last = text.strip_suffix('\n').unwrap_or(text).len();
        let start = text.floor_char_boundary(self.range.start().to_usize().min(last));
        let (line, column) = line_and_column(text, start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(self.range.end().to_usize().clamp(start, line_end));
        CompileError {
            kind: self.kind,
            message: shorten(&self.message),
            line,
            column,
            end_column: column + text[start..end].chars().count().max(1) as u32,
            line_text: shorten(&text[line_start..line_end]),
        }
    }
}

/// Both are one-based, and the column counts characters.
pub fn line_and_column(text: &str, offset: usize) -> (u32, u32) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1;
    (line as u32, before[line_start..].chars().count() as u32 + 1)
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_SHOWN) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}
