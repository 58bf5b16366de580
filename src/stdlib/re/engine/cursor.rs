//! Reads the text of a pattern or a replacement template, and words its errors.

use std::fmt;

use crate::prelude::*;
use crate::unicode;

/// A pattern or a template: UTF-8 unless `is_bytes`.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub bytes: &'a [u8],
    pub is_bytes: bool,
}

pub enum Failure {
    /// To be raised as `re.PatternError`. The position counts characters.
    Syntax {
        message: String,
        position: Option<usize>,
    },
    Raise(Raise),
}

impl From<Raise> for Failure {
    fn from(raise: Raise) -> Self {
        Self::Raise(raise)
    }
}

pub type Parsed<T> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Plain(char),
    /// A backslash and the character after it.
    Escaped(char),
}

impl Token {
    pub fn len(self) -> usize {
        if matches!(self, Self::Plain(_)) { 1 } else { 2 }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(character) => write!(formatter, "{character}"),
            Self::Escaped(character) => write!(formatter, "\\{character}"),
        }
    }
}

/// The name or number by which a pattern or template refers to a group.
pub struct Label {
    pub text: String,
    pub position: usize,
}

impl Label {
    /// Saturates. `None` unless it is all ASCII digits.
    pub fn number(&self) -> Option<u32> {
        self.text.bytes().all(|byte| byte.is_ascii_digit()).then(|| self.text.parse().unwrap_or(u32::MAX))
    }
}

pub struct Cursor {
    /// Bytes are read as Latin-1.
    characters: Vec<char>,
    pub position: usize,
    pub is_bytes: bool,
}

impl Cursor {
    pub fn new(source: Source<'_>) -> Parsed<Self> {
        let characters = match source.is_bytes {
            true => source.bytes.iter().map(|&byte| byte.into()).collect(),
            false => String::from_utf8_lossy(source.bytes).chars().collect(),
        };
        let mut cursor = Self { characters, position: 0, is_bytes: source.is_bytes };
        cursor.advance(0)?;
        Ok(cursor)
    }

    /// A final backslash is reported as soon as it is next, ahead of any fault in the token before it.
    fn advance(&mut self, count: usize) -> Parsed<()> {
        self.position += count;
        if self.characters[self.position..] == ['\\'] {
            return self.fail(self.position, "bad escape (end of pattern)");
        }
        Ok(())
    }

    pub fn peek(&self) -> Option<Token> {
        match self.characters[self.position..] {
            [] => None,
            ['\\', character, ..] => Some(Token::Escaped(character)),
            [character, ..] => Some(Token::Plain(character)),
        }
    }

    pub fn is_at(&self, character: char) -> bool {
        self.peek() == Some(Token::Plain(character))
    }

    pub fn take(&mut self) -> Parsed<Option<Token>> {
        let token = self.peek();
        self.advance(token.map_or(0, Token::len))?;
        Ok(token)
    }

    /// The next token; at the end, the error `message`.
    pub fn expect(&mut self, message: &str) -> Parsed<Token> {
        match self.take()? {
            Some(token) => Ok(token),
            None => self.fail(self.position, message),
        }
    }

    pub fn eat(&mut self, character: char) -> Parsed<bool> {
        let is_next = self.is_at(character);
        self.advance(is_next.into())?;
        Ok(is_next)
    }

    /// Reads up to `limit` digits, and returns how many there were and their value, which saturates.
    pub fn digits(&mut self, radix: u32, limit: usize) -> Parsed<(usize, u32)> {
        let (mut count, mut value) = (0, 0_u32);
        while count < limit
            && let Some(Token::Plain(character)) = self.peek()
            && let Some(digit) = character.to_digit(radix)
        {
            self.advance(1)?;
            (count, value) = (count + 1, value.saturating_mul(radix).saturating_add(digit));
        }
        Ok((count, value))
    }

    /// The text from `start` up to the cursor.
    pub fn since(&self, start: usize) -> String {
        self.characters[start..self.position].iter().collect()
    }

    /// Reads a name, which messages call a `kind`, and the character that ends it.
    pub fn label(&mut self, terminator: char, kind: &str) -> Parsed<Label> {
        let position = self.position;
        while self.peek().is_some() && !self.is_at(terminator) {
            self.take()?;
        }
        let text = self.since(position);
        let is_terminated = self.eat(terminator)?;
        if text.is_empty() {
            return self.fail(position, format_args!("missing {kind} name"));
        }
        if !is_terminated {
            return self.fail(position, format_args!("missing {terminator}, unterminated name"));
        }
        Ok(Label { text, position })
    }

    pub fn check_group_name(&self, vm: &mut Vm, label: &Label) -> Parsed<()> {
        if unicode::is_identifier(&label.text) && (!self.is_bytes || label.text.is_ascii()) {
            return Ok(());
        }
        self.fail(label.position, format_args!("bad character in group name {}", quoted(vm, &label.text)?))
    }

    pub fn invalid_reference<T>(&self, position: usize, digits: &str) -> Parsed<T> {
        self.fail(position, format_args!("invalid group reference {}", digits.trim_start_matches('0')))
    }

    /// Reads the rest of an escape that began at `start` with the digit `first`, outside a set.
    pub fn numeric_escape(&mut self, start: usize, first: u32) -> Parsed<Numeric> {
        let is_octal = |offset| self.characters.get(self.position + offset).is_some_and(|next: &char| next.is_digit(8));
        if first == 0 || (first < 8 && is_octal(0) && is_octal(1)) {
            return Ok(Numeric::Code(self.octal_escape(start, first)?));
        }
        let (count, second) = self.digits(10, 1)?;
        Ok(Numeric::Group(if count == 0 { first } else { first * 10 + second }))
    }

    pub fn octal_escape(&mut self, start: usize, first: u32) -> Parsed<u8> {
        let (count, rest) = self.digits(8, 2)?;
        u8::try_from(first << (3 * count) | rest).or_else(|_| {
            self.fail(start, format_args!("octal escape value {} outside of range 0-0o377", self.since(start)))
        })
    }

    /// For the escape from `start` up to the cursor.
    pub fn bad_escape<T>(&self, start: usize) -> Parsed<T> {
        self.fail(start, format_args!("bad escape {}", self.since(start)))
    }

    #[cold]
    pub fn fail<T>(&self, position: usize, message: impl fmt::Display) -> Parsed<T> {
        let mut message = message.to_string();
        if self.is_bytes {
            let escape = |c: char| if c.is_ascii() { c.to_string() } else { format!("\\x{:02x}", u32::from(c)) };
            message = message.chars().map(escape).collect();
        }
        Err(Failure::Syntax { message, position: Some(position) })
    }
}

/// What a backslash and digits stand for.
pub enum Numeric {
    Code(u8),
    Group(u32),
}

/// The character that `\n` and its like stand for. `\b` is a backspace wherever it is not a boundary.
pub fn control_escape(letter: char) -> Option<u8> {
    Some(match letter {
        'a' => 0x07,
        'b' => 0x08,
        'f' => 0x0C,
        'n' => b'\n',
        'r' => b'\r',
        't' => b'\t',
        'v' => 0x0B,
        '\\' => b'\\',
        _ => return None,
    })
}

/// `repr(text)`
pub fn quoted(vm: &mut Vm, text: &str) -> Res<String> {
    let mut out = TextBuf::new();
    crate::builtins::str::write_repr(vm, &mut out, text)?;
    Ok(out.into_string())
}
