//! The part of the scan that reads strings and numbers.

use super::super::fault::{Fault, line_and_column};
use super::scan::{Scanner, Within, span};

/// CPython's bound on converting decimal digits, which takes more than linear time.
const MAX_DECIMAL_DIGITS: usize = 4300;

/// How a string was opened.
#[derive(Clone, Copy)]
pub struct Quoting {
    start: u32,
    quote: u8,
    is_triple: bool,
    is_raw: bool,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Bytes,
    Formatted,
    Template,
}

impl Kind {
    fn of_prefix(letter: u8) -> Option<Self> {
        match letter {
            b'b' => Some(Self::Bytes),
            b'f' => Some(Self::Formatted),
            b't' => Some(Self::Template),
            _ => None,
        }
    }

    fn has_fields(self) -> bool {
        matches!(self, Self::Formatted | Self::Template)
    }
}

impl Quoting {
    pub fn noun(self) -> &'static str {
        match self.kind {
            Kind::Formatted => "f-string",
            Kind::Template => "t-string",
            _ => "string",
        }
    }

    fn quote_length(self) -> usize {
        if self.is_triple { 3 } else { 1 }
    }
}

impl Scanner<'_> {
    /// Reads on from an opening quote. The word from `start` up to it may be a prefix.
    pub(super) fn string(&mut self, start: usize) -> Result<(), Fault> {
        let word = &self.text.as_bytes()[start..self.at];
        let lower = |at: usize| word.get(at).map_or(0, u8::to_ascii_lowercase);
        let (start, is_raw, kind) = match (word.len(), lower(0), lower(1)) {
            (1, b'r', _) => (start, true, Kind::Plain),
            (1, b'u', _) => (start, false, Kind::Plain),
            (1, letter, _) if let Some(kind) = Kind::of_prefix(letter) => (start, false, kind),
            (2, b'r', letter) | (2, letter, b'r') if let Some(kind) = Kind::of_prefix(letter) => (start, true, kind),
            _ => (self.at, false, Kind::Plain),
        };
        let quote = self.text.as_bytes()[self.at];
        let is_triple = self.peek(1) == Some(quote) && self.peek(2) == Some(quote);
        let quoting = Quoting { start: start as u32, quote, is_triple, is_raw, kind };
        self.at += quoting.quote_length();
        if kind.has_fields() {
            return self.open(Within::Text(quoting));
        }

        let content = self.at;
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            self.at += memchr::memchr3(quote, b'\\', b'\n', rest).unwrap_or(rest.len());
            match self.peek(0) {
                Some(b'\\') => self.escape(quoting)?,
                Some(_) if self.is_at_end_of(quoting) => break,
                Some(byte) if byte == quote || is_triple => self.at += 1,
                _ => return Err(self.unterminated(quoting)),
            }
        }
        self.note_literal(content);
        self.at += quoting.quote_length();
        Ok(())
    }

    /// Reads the literal text of an f-string, or of a format spec, up to its end or to the next field.
    pub(super) fn interpolated_text(&mut self, quoting: Quoting) -> Result<(), Fault> {
        let in_spec = matches!(self.level.within, Within::Spec(_));
        let noun = quoting.noun();
        let start = self.at;
        loop {
            match self.peek(0) {
                Some(b'\\') if matches!(self.peek(1), Some(b'{' | b'}')) => self.at += 1,
                Some(b'\\') => self.escape(quoting)?,
                Some(brace @ (b'{' | b'}')) if !in_spec && self.peek(1) == Some(brace) => self.at += 2,
                Some(b'{' | b'}') => break,
                Some(b'\n') if in_spec && !quoting.is_triple => {
                    let rule = format!("newlines are not allowed in format specifiers for single quoted {noun}s");
                    return Err(self.fault_here(format!("{noun}: {rule}")));
                }
                Some(_) if self.is_at_end_of(quoting) => break,
                Some(byte) if byte != b'\n' || quoting.is_triple => self.at += 1,
                _ => return Err(self.unterminated(quoting)),
            }
        }
        self.note_literal(start);
        match (self.peek(0), in_spec) {
            (Some(b'{'), _) => {
                self.has_fields = true;
                self.open(Within::Field(quoting))?;
            }
            (Some(b'}'), true) => self.close()?,
            (Some(b'}'), false) => return Err(self.fault_here(format!("{noun}: single '}}' is not allowed"))),
            (_, true) => return Err(self.fault_here(format!("{noun}: expecting '}}'"))),
            (_, false) => {
                self.close()?;
                self.at += quoting.quote_length() - 1;
            }
        }
        self.at += 1;
        Ok(())
    }

    fn is_at_end_of(&self, quoting: Quoting) -> bool {
        (0..quoting.quote_length()).all(|ahead| self.peek(ahead) == Some(quoting.quote))
    }

    fn escape(&mut self, quoting: Quoting) -> Result<(), Fault> {
        let start = self.at;
        let letter = self.peek(1);
        self.at = (start + 2).min(self.text.len());
        if quoting.is_raw || quoting.kind == Kind::Bytes {
            return Ok(());
        }
        match letter {
            Some(letter @ (b'u' | b'U')) => {
                let end = self.at + if letter == b'u' { 4 } else { 8 };
                let code = self.text.get(self.at..end).and_then(|digits| u32::from_str_radix(digits, 16).ok());
                self.surrogates.extend(
                    code.filter(|code| crate::unicode::surrogates::SURROGATES.contains(code))
                        .map(|code| (start..end, code)),
                );
            }
            // These braces are no replacement field.
            Some(b'N') if self.peek(0) == Some(b'{') => {
                self.at += 1;
                self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-'));
                if self.peek(0) != Some(b'}') {
                    return Err(Fault::syntax("(unicode error) malformed \\N character escape", span(start, self.at)));
                }
                self.at += 1;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn unterminated(&self, quoting: Quoting) -> Fault {
        let start = quoting.start as usize;
        let at = span(start, start + 1);
        if let Within::Field(outer) = self.level.within
            && (outer.quote, outer.is_triple) == (quoting.quote, quoting.is_triple)
        {
            return Fault::syntax(format!("{}: expecting '}}'", outer.noun()), at);
        }
        let (line, _) = line_and_column(self.text, self.at.min(self.text.len().saturating_sub(1)));
        let triple = if quoting.is_triple { "triple-quoted " } else { "" };
        let escapes_quote = self.text.as_bytes()[start..self.at].windows(2).any(|pair| pair == [b'\\', quoting.quote]);
        let is_plain = !quoting.is_triple && !quoting.kind.has_fields();
        let hint = if escapes_quote && is_plain { "; perhaps you escaped the end quote?" } else { "" };
        Fault::syntax(format!("unterminated {triple}{} literal (detected at line {line}){hint}", quoting.noun()), at)
    }

    fn skip_while(&mut self, fits: impl Fn(u8) -> bool) {
        while self.peek(0).is_some_and(&fits) {
            self.at += 1;
        }
    }

    /// Reads digits with single underscores before them, and counts them.
    fn digits(&mut self, radix: u32) -> usize {
        let mut count = 0;
        loop {
            let skipped = usize::from(self.peek(0) == Some(b'_'));
            if !self.peek(skipped).is_some_and(|byte| char::from(byte).is_digit(radix)) {
                return count;
            }
            self.at += skipped + 1;
            count += 1;
        }
    }

    pub(super) fn number(&mut self) -> Result<(), Fault> {
        let (radix, noun) = match (self.peek(0), self.peek(1).map(|letter| letter.to_ascii_lowercase())) {
            (Some(b'0'), Some(b'x')) => (16, "hexadecimal"),
            (Some(b'0'), Some(b'o')) => (8, "octal"),
            (Some(b'0'), Some(b'b')) => (2, "binary"),
            _ => return self.decimal(),
        };
        self.at += 2;
        let count = self.digits(radix);
        if let Some(digit @ b'0'..=b'9') = self.peek(0) {
            return Err(self.fault_here(format!("invalid digit '{}' in {noun} literal", char::from(digit))));
        }
        self.end_number(noun, count > 0)
    }

    fn decimal(&mut self) -> Result<(), Fault> {
        let start = self.at;
        let count = self.digits(10);
        let whole = &self.text[start..self.at];
        let follows_point = self.text[..start].ends_with('.');
        if !follows_point && self.peek(0) == Some(b'.') {
            self.at += 1;
            if self.peek(0) != Some(b'_') {
                self.digits(10);
            }
        }
        if matches!(self.peek(0), Some(b'e' | b'E')) {
            let first_digit = 1 + usize::from(matches!(self.peek(1), Some(b'+' | b'-')));
            if self.peek(first_digit).is_some_and(|byte| byte.is_ascii_digit()) {
                self.at += first_digit;
                self.digits(10);
            }
        }
        if matches!(self.peek(0), Some(b'j' | b'J')) {
            self.at += 1;
            return self.end_number("imaginary", true);
        }
        if !follows_point && self.at == start + whole.len() {
            let significant = whole.trim_start_matches(['0', '_']).len();
            if significant > 0 && significant < whole.len() {
                let message = "leading zeros in decimal integer literals are not permitted; \
                               use an 0o prefix for octal integers";
                return Err(Fault::syntax(message, span(start, self.at - significant)));
            }
            if significant > 0 && count > MAX_DECIMAL_DIGITS {
                let message = format!(
                    "Exceeds the limit ({MAX_DECIMAL_DIGITS} digits) for integer string conversion: value has {count} \
                     digits; write it in hexadecimal"
                );
                return Err(Fault::syntax(message, span(start, self.at)));
            }
        }
        self.end_number("decimal", true)
    }

    /// Only a keyword that can follow a number may touch it, as in `1if x else 2`.
    fn end_number(&self, noun: &str, has_digits: bool) -> Result<(), Fault> {
        let touches_word = self.peek(0).is_some_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let keywords = ["and", "else", "for", "if", "in", "is", "not", "or"];
        if has_digits && (!touches_word || keywords.iter().any(|keyword| self.text[self.at..].starts_with(keyword))) {
            return Ok(());
        }
        Err(Fault::syntax(format!("invalid {noun} literal"), span(self.at - 1, self.at)))
    }
}
