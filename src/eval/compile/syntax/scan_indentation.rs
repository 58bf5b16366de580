//! The part of the scan that reads indentation.

use super::super::CompileErrorKind;
use super::super::fault::Fault;
use super::scan::{Line, Scanner, span};

const MAX_INDENTS: usize = 99;
const TAB_WIDTH: usize = 8;

/// The width of some indentation with tabs of eight columns and of one. Lines must compare alike by both.
#[derive(Clone, Copy, Default)]
pub(super) struct Indent {
    wide: usize,
    narrow: usize,
}

impl Scanner<'_> {
    /// Reads the white space that starts a line.
    pub(super) fn indentation(&mut self) -> Result<(), Fault> {
        let start = self.at;
        let mut indent = Indent::default();
        loop {
            self.line_start = self.at;
            indent = match self.peek(0) {
                Some(b' ') => Indent { wide: indent.wide + 1, narrow: indent.narrow + 1 },
                Some(b'\t') => Indent { wide: (indent.wide / TAB_WIDTH + 1) * TAB_WIDTH, narrow: indent.narrow + 1 },
                Some(b'\x0c') => Indent::default(),
                Some(b'\n' | b'#') | None => return Ok(()),
                // The parser may count the next line's indentation too, and see a block open there.
                Some(b'\\') if self.peek(1) == Some(b'\n') && self.peek(2).is_some() => {
                    self.block_depth = (self.block_depth + 1).min(self.text.len().isqrt() * 2 + MAX_INDENTS);
                    if indent.wide > 0 {
                        break;
                    }
                    self.at += 1;
                    indent
                }
                Some(_) => break,
            };
            self.at += 1;
        }
        self.leaves_first_indent |= indent.wide == 0;
        self.change_indent(indent).map_err(|(kind, message)| Fault::new(kind, message, span(start, self.at)))?;
        if let Some(lines) = &mut self.lines {
            lines.push(Line { start: self.at, end: self.at, depth: self.indents.len() });
        }
        Ok(())
    }

    fn change_indent(&mut self, indent: Indent) -> Result<(), (CompileErrorKind, &'static str)> {
        let innermost = |indents: &[Indent]| indents.last().copied().unwrap_or_default();
        let is_consistent = if indent.wide > innermost(&self.indents).wide {
            if self.indents.len() >= MAX_INDENTS {
                return Err((CompileErrorKind::Indentation, "too many levels of indentation"));
            }
            let outer = innermost(&self.indents);
            self.indents.push(indent);
            self.block_depth = self.block_depth.max(self.indents.len());
            indent.narrow > outer.narrow
        } else {
            while indent.wide < innermost(&self.indents).wide {
                self.indents.pop();
            }
            if indent.wide != innermost(&self.indents).wide {
                return Err((CompileErrorKind::Indentation, "unindent does not match any outer indentation level"));
            }
            indent.narrow == innermost(&self.indents).narrow
        };
        if is_consistent {
            Ok(())
        } else {
            Err((CompileErrorKind::Tab, "inconsistent use of tabs and spaces in indentation"))
        }
    }
}
