//! The validated, immutable form of a dialect.

use crate::prelude::*;
use crate::state::malformed;
use crate::state::{Form, Parts, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Minimal,
    All,
    NonNumeric,
    None,
    Strings,
    NotNull,
}

impl Quoting {
    const BY_NUMBER: [Self; 6] = [Self::Minimal, Self::All, Self::NonNumeric, Self::None, Self::Strings, Self::NotNull];

    /// Whether None is told from the empty string by having no quotes.
    pub fn marks_none(self) -> bool {
        matches!(self, Self::Strings | Self::NotNull)
    }
}

#[derive(Clone)]
pub struct Dialect {
    pub delimiter: char,
    pub quote: Option<char>,
    pub escape: Option<char>,
    pub line_terminator: Text,
    pub quoting: Quoting,
    pub doubles_quotes: bool,
    pub skips_initial_space: bool,
    pub is_strict: bool,
    /// A bit for each byte that begins the delimiter, the quote, the escape or a line break.
    special_bytes: [u64; 4],
}

impl Object for Dialect {
    fn class(&self) -> &'static Type {
        &DIALECT
    }

    fn extra_bytes(&self) -> usize {
        self.line_terminator.len()
    }
}

fn character(vm: &mut Vm, character: Option<char>) -> Res {
    character.map(String::from).into_value(vm)
}

static DIALECT: Type = Type::new("_csv.Dialect").inert().members(&[&[
    getter!(|vm: &mut Vm, this: Ref<Dialect>| character(vm, Some(vm[this].delimiter)), "Dialect.delimiter"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| character(vm, vm[this].quote), "Dialect.quotechar"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| character(vm, vm[this].escape), "Dialect.escapechar"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| Ok(vm[this].line_terminator.clone()), "Dialect.lineterminator"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| Ok(vm[this].quoting as i64), "Dialect.quoting"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| Ok(vm[this].doubles_quotes), "Dialect.doublequote"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| Ok(vm[this].skips_initial_space), "Dialect.skipinitialspace"),
    getter!(|vm: &mut Vm, this: Ref<Dialect>| Ok(vm[this].is_strict), "Dialect.strict"),
]]);

const OPTIONS: [&str; 9] = [
    "dialect",
    "delimiter",
    "doublequote",
    "escapechar",
    "lineterminator",
    "quotechar",
    "quoting",
    "skipinitialspace",
    "strict",
];

impl Dialect {
    fn excel() -> Self {
        Self {
            delimiter: ',',
            quote: Some('"'),
            escape: None,
            line_terminator: "\r\n".into(),
            quoting: Quoting::Minimal,
            doubles_quotes: true,
            skips_initial_space: false,
            is_strict: false,
            special_bytes: [0; 4],
        }
    }

    pub fn standard() -> [(&'static str, Self); 3] {
        let unix = Self { line_terminator: "\n".into(), quoting: Quoting::All, ..Self::excel() };
        [("excel", Self::excel()), ("excel-tab", Self { delimiter: '\t', ..Self::excel() }), ("unix", unix)]
            .map(|(name, dialect)| (name, dialect.indexed()))
    }

    fn indexed(mut self) -> Self {
        let marks = [Some(self.delimiter), self.quote, self.escape, Some('\r'), Some('\n')];
        for special in marks.into_iter().flatten().chain(self.line_terminator.chars()) {
            let byte = special.encode_utf8(&mut [0; 4]).as_bytes()[0];
            self.special_bytes[usize::from(byte >> 6)] |= 1 << (byte & 63);
        }
        self
    }

    /// Splits `text` before the first character that may mean something.
    #[inline(always)]
    pub fn split_plain<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let is_special = |byte: u8| self.special_bytes[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0;
        text.split_at(text.bytes().position(is_special).unwrap_or(text.len()))
    }

    fn check(&self) -> Res<()> {
        if self.quote.is_none() && self.quoting != Quoting::None {
            fail!(TypeError, "quotechar must be set if quoting enabled");
        }
        let marks = [("delimiter", Some(self.delimiter)), ("escapechar", self.escape), ("quotechar", self.quote)];
        for (index, (name, mark)) in marks.into_iter().enumerate() {
            let Some(mark) = mark else { continue };
            if matches!(mark, '\r' | '\n') || (mark == ' ' && self.skips_initial_space && index > 0) {
                fail!(ValueError, "bad {name} value");
            }
            if self.line_terminator.contains(mark) {
                fail!(ValueError, "bad {name} or lineterminator value");
            }
        }
        for (first, second) in [(marks[0], marks[1]), (marks[0], marks[2]), (marks[1], marks[2])] {
            if first.1.is_some() && first.1 == second.1 {
                fail!(ValueError, "bad {} or {} value", first.0, second.0);
            }
        }
        Ok(())
    }
}

fn single_character(vm: &Vm, name: &str, expected: &str, value: Value) -> Res<char> {
    let found = match vm.as_text(value).map(|text| (text.chars().next(), text.char_count())) {
        Some((Some(character), 1)) => return Ok(character),
        Some((_, length)) => format!("a string of length {length}"),
        None => vm.type_name(value),
    };
    fail!(TypeError, "\"{name}\" must be {expected}, not {found}")
}

fn optional_character(vm: &Vm, name: &str, value: Value, default: Option<char>) -> Res<Option<char>> {
    match value {
        Value::Unbound => Ok(default),
        Value::None => Ok(None),
        _ => single_character(vm, name, "a unicode character or None", value).map(Some),
    }
}

/// The dialect that `(dialect=, **options)` describe.
pub fn from_arguments(vm: &mut Vm, args: Args<'_>) -> Res<Ref<Dialect>> {
    if let Some(&(name, _)) = args.keywords.iter().find(|(name, _)| !OPTIONS.contains(&vm.str(*name))) {
        let name = vm.text(name);
        let hint = crate::runtime::object::suggest::closest(&name, OPTIONS.into_iter());
        let hint = hint.map(|known| format!(". Did you mean '{known}'?")).unwrap_or_default();
        fail!(TypeError, "this function got an unexpected keyword argument '{name}'{hint}");
    }
    let [mut base, mut options @ ..] = args.named(vm, "function", OPTIONS)?;
    if let [positional] = *args.positional {
        if base.is_bound() {
            fail!(TypeError, "argument for function given by name ('dialect') and position (1)");
        }
        base = positional;
    }
    if vm.as_text(base).is_some() {
        base = super::registered(vm, base)?;
    }
    if let Some(dialect) = vm.heap.downcast(base).filter(|_| options == [Value::Unbound; 8]) {
        return Ok(dialect);
    }
    for (option, &name) in options.iter_mut().zip(&OPTIONS[1..]) {
        if base.is_bound() && !option.is_bound() {
            *option = vm.find_attr(base, name)?.unwrap_or_default();
        }
    }
    let dialect = from_options(vm, options)?;
    vm.new_object(dialect)
}

/// The options are those of [`OPTIONS`] after the first. An absent one is unbound.
fn from_options(vm: &mut Vm, options: [Value; 8]) -> Res<Dialect> {
    let [delimiter, doubles_quotes, escape, line_terminator, quote, quoting, skips_initial_space, is_strict] = options;
    let mut dialect = Dialect::excel();
    if delimiter.is_bound() {
        dialect.delimiter = single_character(vm, "delimiter", "a unicode character", delimiter)?;
    }
    dialect.doubles_quotes = !doubles_quotes.is_bound() || vm.truth(doubles_quotes)?;
    dialect.escape = optional_character(vm, "escapechar", escape, dialect.escape)?;
    if line_terminator.is_bound() {
        dialect.line_terminator = vm.as_text(line_terminator).ok_or_else(|| {
            error!(TypeError, "\"lineterminator\" must be a string, not {}", vm.type_name(line_terminator))
        })?;
    }
    dialect.quote = optional_character(vm, "quotechar", quote, dialect.quote)?;
    dialect.quoting = match quoting {
        Value::Unbound if quote.is_none() => Quoting::None,
        Value::Unbound => Quoting::Minimal,
        Value::Int(number @ 0..=5) => Quoting::BY_NUMBER[number as usize],
        Value::Int(_) | Value::BigInt(_) => fail!(TypeError, "bad \"quoting\" value"),
        _ => fail!(TypeError, "\"quoting\" must be an integer, not {}", vm.type_name(quoting)),
    };
    dialect.skips_initial_space = bool::from_arg(vm, skips_initial_space)?;
    dialect.is_strict = bool::from_arg(vm, is_strict)?;
    vm.charge_items(dialect.line_terminator.len())?;
    dialect.check()?;
    Ok(dialect.indexed())
}

pub const FORM: Form = Form::new(&DIALECT, save, load).stage(Stage::Constructed).named("csv.dialect");

fn save(vm: &mut Vm, this: Value) -> Res<Vec<Value>> {
    OPTIONS[1..].iter().map(|&name| vm.get_attr(this, name)).collect()
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let options = parts.rest()?.try_into().map_err(|_| malformed())?;
    Ok(Box::new(from_options(vm, options)?))
}
