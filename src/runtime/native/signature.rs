//! Reads a native's signature, at compile time.

use super::Kind;

pub const MAX_PARAMETERS: usize = 14;

/// A signature's parameter list, with the counts that the common call needs worked out at compile time.
pub struct Parameters {
    text: &'static str,
    /// Counts include the receiver.
    pub required: u8,
    pub positional_only: u8,
    pub positional: u8,
    pub total: u8,
    /// The native binds its own arguments.
    pub is_raw: bool,
    pub has_required_keyword: bool,
}

impl Parameters {
    /// Splits `name(parameters)`. Without parentheses nothing is checked.
    pub const fn parse(signature: &'static str) -> (&'static str, Self) {
        let bytes = signature.as_bytes();
        let mut open = 0;
        while open < bytes.len() && bytes[open] != b'(' {
            open += 1;
        }
        let (name, list) = signature.split_at(open);
        let mut this = Self {
            text: "",
            required: 0,
            positional_only: 0,
            positional: 0,
            total: 0,
            is_raw: list.is_empty(),
            has_required_keyword: false,
        };
        if !list.is_empty() {
            this.text = list.split_at(list.len() - 1).0.split_at(1).1;
        }
        let mut keyword_only = false;
        let mut at = open + 1;
        // The last byte of an item says what it is: `...`, `/`, `*`, `optional=` or `required`.
        while at < bytes.len() {
            if bytes[at] == b',' || bytes[at] == b')' {
                match bytes[at - 1] {
                    b'(' => {}
                    b'.' => this.is_raw = true,
                    b'/' => this.positional_only = this.total,
                    b'*' => keyword_only = true,
                    last => {
                        this.total += 1;
                        this.positional += !keyword_only as u8;
                        this.required += (!keyword_only && last != b'=') as u8;
                        this.has_required_keyword |= keyword_only && last != b'=';
                    }
                }
            }
            at += 1;
        }
        assert!(this.total as usize <= MAX_PARAMETERS);
        (name, this)
    }

    /// What the name of the first parameter makes it.
    pub const fn kind(&self) -> Kind {
        match self.text.as_bytes() {
            [b's', b'e', b'l', b'f'] | [b's', b'e', b'l', b'f', b',', ..] => Kind::Method,
            [b'c', b'l', b's'] | [b'c', b'l', b's', b',', ..] => Kind::ClassMethod,
            _ => Kind::Function,
        }
    }

    /// Each parameter's name, and whether it is optional.
    pub fn each(&self) -> impl Iterator<Item = (&'static str, bool)> {
        let mut rest = self.text;
        let parts = std::iter::from_fn(move || {
            let end = rest.bytes().position(|byte| byte == b',').unwrap_or(rest.len());
            let part = &rest[..end];
            rest = rest.get(end + 2..).unwrap_or_default();
            (end > 0).then_some(part)
        });
        let parameters = parts.filter(|part| !matches!(*part, "/" | "*" | "..."));
        parameters.map(|part| part.strip_suffix('=').map_or((part, false), |name| (name, true)))
    }
}
