//! A quick pass over the text that bounds its nesting, and finds the faults that CPython's tokenizer finds.

use std::ops::Range;

use ruff_text_size::{TextRange, TextSize};
use smallvec::SmallVec;

use super::super::fault::{Fault, line_and_column};
use super::diagnose::FENCE;
use super::scan_indentation::Indent;
use super::scan_literals::Quoting;

const MAX_BRACKETS: usize = 200;
/// The VM hashes and copies names without charging for their length.
const MAX_NAME_BYTES: usize = 1000;

/// The most tokens on a path through one expression. Commas and statements start a new path.
const MAX_DEPTH: u32 = 20_000;

/// A bracket or a block takes the parser through several functions, and counts as this many tokens.
const STEPS_PER_LEVEL: u32 = 8;

#[derive(Clone, Copy, Default)]
pub enum Within {
    #[default]
    Statement,
    Bracket,
    /// The literal text of an f-string or a t-string.
    Text(Quoting),
    /// The expression of a replacement field.
    Field(Quoting),
    /// The format spec of a replacement field.
    Spec(Quoting),
}

/// Something that is open, with what is known of the depth of the tree within it.
#[derive(Clone, Copy, Default)]
pub struct Level {
    pub within: Within,
    pub opened_at: usize,
    /// The tokens of the current item. Each might be a level of the tree.
    tokens: u32,
    /// The depth of the deepest bracket in the current item.
    nested: u32,
    /// The depth of the deepest finished item.
    deepest: u32,
    /// Lambdas that await their colon. A comma does not end an item among their parameters, nor after `yield`.
    open_lambdas: u32,
    yields: bool,
}

impl Level {
    fn depth(&self) -> u32 {
        self.deepest.max(self.tokens + self.nested)
    }

    fn end_item(&mut self) {
        (self.deepest, self.tokens, self.nested) = (self.depth(), 0, 0);
    }
}

/// A logical line, from its first token to its last.
pub struct Line {
    pub start: usize,
    pub end: usize,
    /// How many blocks are open around it.
    pub depth: usize,
}

#[derive(Default)]
pub struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) level: Level,
    outer: SmallVec<[Level; 6]>,
    pub(super) indents: SmallVec<[Indent; 8]>,
    /// The most blocks that have been open at once.
    pub(super) block_depth: usize,
    literals: Option<Vec<Range<usize>>>,
    /// Gathered if it is set. A line that has not ended is empty.
    pub lines: Option<Vec<Line>>,
    /// The bytes of strings and comments.
    pub literal_bytes: usize,
    /// Whether some f-string or t-string has a replacement field.
    pub has_fields: bool,
    /// Where a `match` stands that starts no statement, or a `with` within brackets.
    pub stray_keywords: Vec<usize>,
    /// Each escape of a surrogate, and its code.
    pub surrogates: Vec<(Range<usize>, u32)>,
    /// Where the first token of the logical line is.
    pub(super) line_start: usize,
    /// Whether some statement starts in the first column. In a block indented as a whole, none does.
    pub leaves_first_indent: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Scans up to the first fault, keeping the places of strings and comments.
    pub fn survey(text: &'a str) -> Self {
        let mut scanner = Self { literals: Some(Vec::new()), ..Self::new(text) };
        // The scan before parsing reports the fault.
        let _ = scanner.run();
        scanner
    }

    /// The contents of strings and comments, in order, after [`Self::survey`].
    pub fn literals(&self) -> &[Range<usize>] {
        self.literals.as_deref().unwrap_or_default()
    }

    /// A bound on the depth of the tree of what has been scanned, and of the parser's recursion.
    pub fn depth(&self) -> usize {
        self.level.depth() as usize + self.block_depth * STEPS_PER_LEVEL as usize
    }

    pub fn run(&mut self) -> Result<(), Fault> {
        if let Some(at) = memchr::memchr(0, self.text.as_bytes()) {
            return Err(Fault::syntax("source code string cannot contain null bytes", span(at, at + 1)));
        }
        self.indentation()?;
        while let Some(byte) = self.peek(0) {
            match self.level.within {
                Within::Text(quoting) | Within::Spec(quoting) => self.interpolated_text(quoting)?,
                _ => self.token(byte)?,
            }
        }
        self.end_line();
        match self.level.within {
            Within::Statement => self.end_statement(),
            Within::Text(quoting) | Within::Spec(quoting) => Err(self.unterminated(quoting)),
            Within::Bracket | Within::Field(_) => {
                let at = self.level.opened_at;
                Err(Fault::syntax(format!("'{}' was never closed", self.opener()), span(at, at + 1)))
            }
        }
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    pub(super) fn fault_here(&self, message: impl Into<String>) -> Fault {
        Fault::syntax(message, span(self.at, self.at + 1))
    }

    pub(super) fn note_literal(&mut self, start: usize) {
        self.literal_bytes += self.at - start;
        if let Some(literals) = &mut self.literals {
            literals.push(start..self.at);
        }
    }

    fn opener(&self) -> char {
        char::from(self.text.as_bytes()[self.level.opened_at])
    }

    fn token(&mut self, byte: u8) -> Result<(), Fault> {
        let in_statement = matches!(self.level.within, Within::Statement);
        match byte {
            b'\n' if in_statement => {
                self.end_statement()?;
                self.end_line();
                self.at += 1;
                return self.indentation();
            }
            b';' if in_statement => self.end_statement()?,
            b' ' | b'\t' | b'\x0c' | b'\n' => self.line_start += usize::from(self.line_start == self.at),
            b'#' => {
                if in_statement {
                    self.end_line();
                }
                self.comment();
                return Ok(());
            }
            b'\\' => self.continuation()?,
            b'"' | b'\'' => return self.string(self.at),
            b'(' | b'[' | b'{' => self.open(Within::Bracket)?,
            b')' | b']' | b'}' => self.close_bracket(char::from(byte))?,
            b',' if self.level.open_lambdas == 0 && !self.level.yields => self.level.end_item(),
            b':' => self.colon()?,
            b'0'..=b'9' => {
                self.level.tokens += 1;
                return self.number();
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => return self.word(),
            b'`' if self.text[self.at..].starts_with("```") => {
                return Err(Fault::syntax(FENCE, span(self.at, self.at + 3)));
            }
            ..b' ' | 0x7f => return Err(self.invalid_character(char::from(byte))),
            _ => self.level.tokens += 1,
        }
        self.at += 1;
        Ok(())
    }

    fn end_line(&mut self) {
        if let Some(line) = self.lines.as_mut().and_then(|lines| lines.last_mut()).filter(|it| it.end == it.start) {
            line.end += self.text[line.start..self.at].trim_ascii_end().len();
        }
    }

    fn comment(&mut self) {
        let start = self.at + 1;
        self.at = memchr::memchr(b'\n', &self.text.as_bytes()[start..]).map_or(self.text.len(), |end| start + end);
        self.note_literal(start);
    }

    fn continuation(&mut self) -> Result<(), Fault> {
        self.line_start += 2 * usize::from(self.line_start == self.at);
        self.at += 1;
        match (self.peek(0), self.peek(1)) {
            (Some(b'\n'), Some(_)) => Ok(()),
            (Some(b'\n') | None, _) => Err(self.fault_here("unexpected EOF while parsing")),
            _ => Err(self.fault_here("unexpected character after line continuation character")),
        }
    }

    fn colon(&mut self) -> Result<(), Fault> {
        if let Within::Field(quoting) = self.level.within {
            if self.level.open_lambdas > 0 {
                let message = format!("{}: lambda expressions are not allowed without parentheses", quoting.noun());
                return Err(self.fault_here(message));
            }
            self.level.within = Within::Spec(quoting);
        }
        self.level.open_lambdas = self.level.open_lambdas.saturating_sub(1);
        self.level.tokens += 1;
        Ok(())
    }

    fn word(&mut self) -> Result<(), Fault> {
        let start = self.at;
        while let Some(byte) = self.peek(0) {
            if byte.is_ascii_alphanumeric() || byte == b'_' {
                self.at += 1;
                continue;
            }
            let Some(letter) = self.text[self.at..].chars().next().filter(|letter| !letter.is_ascii()) else { break };
            let fits = if self.at == start { unicode_ident::is_xid_start } else { unicode_ident::is_xid_continue };
            if !fits(letter) {
                return Err(self.invalid_character(letter));
            }
            self.at += letter.len_utf8();
        }
        if self.at - start > MAX_NAME_BYTES {
            return Err(Fault::too_complex(&format!("a name may have {MAX_NAME_BYTES} bytes"), span(start, start)));
        }
        self.level.tokens += 1;
        match &self.text[start..self.at] {
            "lambda" => self.level.open_lambdas += 1,
            "yield" => self.level.yields = true,
            "match" if start != self.line_start => self.stray_keywords.push(start),
            "with" if !self.outer.is_empty() => self.stray_keywords.push(start),
            _ if matches!(self.peek(0), Some(b'"' | b'\'')) => return self.string(start),
            _ => {}
        }
        Ok(())
    }

    fn invalid_character(&self, letter: char) -> Fault {
        let code = u32::from(letter);
        let is_format = matches!(code, 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0xfeff);
        self.fault_here(if letter.is_control() || letter.is_whitespace() || is_format {
            format!("invalid non-printable character U+{code:04X}")
        } else {
            format!("invalid character '{letter}' (U+{code:04X})")
        })
    }

    pub(super) fn open(&mut self, within: Within) -> Result<(), Fault> {
        if self.outer.len() >= MAX_BRACKETS {
            return Err(self.fault_here("too many nested parentheses"));
        }
        let inner = Level { within, opened_at: self.at, ..Level::default() };
        self.outer.push(std::mem::replace(&mut self.level, inner));
        Ok(())
    }

    pub(super) fn close(&mut self) -> Result<(), Fault> {
        self.check_level()?;
        let depth = self.level.depth() + STEPS_PER_LEVEL;
        self.level = self.outer.pop().unwrap_or_default();
        self.level.nested = self.level.nested.max(depth);
        self.level.tokens += u32::from(!matches!(self.level.within, Within::Text(_)));
        Ok(())
    }

    fn close_bracket(&mut self, closer: char) -> Result<(), Fault> {
        let opener = self.opener();
        let message = match self.level.within {
            Within::Statement => format!("unmatched '{closer}'"),
            _ if matches!((opener, closer), ('(', ')') | ('[', ']') | ('{', '}')) => return self.close(),
            Within::Field(quoting) => format!("{}: unmatched '{closer}'", quoting.noun()),
            _ => {
                let mismatch = format!("closing parenthesis '{closer}' does not match opening parenthesis '{opener}'");
                if self.text[self.level.opened_at..self.at].contains('\n') {
                    format!("{mismatch} on line {}", line_and_column(self.text, self.level.opened_at).0)
                } else {
                    mismatch
                }
            }
        };
        Err(self.fault_here(message))
    }

    fn check_level(&self) -> Result<(), Fault> {
        if self.level.depth() > MAX_DEPTH {
            let what = format!("an expression is more than {MAX_DEPTH} tokens deep: split it into statements");
            return Err(Fault::too_complex(&what, span(self.at, self.at)));
        }
        // The parser would look for the colon in what follows, to any depth.
        if self.level.open_lambdas > 0 {
            return Err(self.fault_here("invalid syntax"));
        }
        Ok(())
    }

    fn end_statement(&mut self) -> Result<(), Fault> {
        self.check_level()?;
        self.level.end_item();
        self.level.yields = false;
        Ok(())
    }
}

pub fn span(start: usize, end: usize) -> TextRange {
    TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32))
}
