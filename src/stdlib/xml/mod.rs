//! `xml.etree.ElementTree`, and `pyexpat` for packages. `quick-xml` cuts the text into tokens, and nothing is ever fetched.

use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError, SyntaxError};
use quick_xml::events::{BytesStart, Event};

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("xml"),
    Module::new("xml.etree"),
    Module::new("_xml_extras").part_of("xml.etree.ElementTree").for_packages().source(include_str!("_xml_extras.py")),
    Module::new("xml.etree.ElementTree")
        .with_extras("_xml_extras")
        .schema(include_str!("schema.txt"))
        .source(include_str!("xml_etree_ElementTree.py")),
    Module::new("pyexpat").for_packages().source(include_str!("pyexpat.py")),
    part("_xml_doctype", include_str!("_xml_doctype.py")),
    part("_xml_elements", include_str!("_xml_elements.py")),
    part("_xml_events", include_str!("_xml_events.py")),
    part("_xml_paths", include_str!("_xml_paths.py")),
    part("_xml_reading", include_str!("_xml_reading.py")),
    part("_xml_writing", include_str!("_xml_writing.py")),
    Module::new("_xml_tokens").natives(&[&[native!(tokens, "_xml_tokens.tokens(text, start, /)")]]),
];

const fn part(name: &'static str, source: &'static str) -> Module {
    Module::new(name).part_of("xml.etree.ElementTree").source(source)
}

/// Tokens are given a few at a time, so that they never take much memory.
const BATCH: usize = 500;

/// The kinds of token, as `_xml_reading` numbers them.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    Empty,
    End,
    Text,
    Verbatim,
    Reference,
    Comment,
    Instruction,
    Doctype,
    /// These two are the last of their batch.
    Invalid,
    Unfinished,
}

fn is_name(text: &str) -> bool {
    let is_start =
        |it: char| it.is_ascii_alphabetic() || matches!(it, '_' | ':') || !it.is_ascii() && it.is_alphabetic();
    let is_later = |it: char| is_start(it) || matches!(it, '-' | '.' | '·') || unicode_ident::is_xid_continue(it);
    text.starts_with(is_start) && text.chars().all(is_later)
}

/// Whether XML allows the character nowhere.
fn is_forbidden(character: char) -> bool {
    character < ' ' && !matches!(character, '\t' | '\n' | '\r') || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// The names and the values of a tag's attributes in turn, as written. None if the tag is not well-formed.
fn attributes(vm: &mut Vm, tag: &BytesStart<'_>) -> Res<Option<Value>> {
    let mut parts = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let Some(attribute) = attribute.ok().filter(|it| is_name(it.key.0) && !it.value.contains('<')) else {
            return Ok(None);
        };
        let before = attribute.key.0.as_ptr().addr() - tag.as_ptr().addr();
        if !tag[..before].ends_with([' ', '\t', '\n', '\r']) {
            return Ok(None);
        }
        vm.charge(4)?;
        parts.extend([vm.new_str(attribute.key.0)?, vm.new_str(&attribute.value)?]);
    }
    is_name(tag.name().0).then(|| vm.new_tuple(&parts)).transpose()
}

/// The next tokens from the byte `start` on, and where they end. Each is its kind, its offset, its text and a tuple.
fn tokens(vm: &mut Vm, text: Text, start: i64) -> Res {
    let start = text.floor_char_boundary(start as usize);
    let mut reader = Reader::from_str(&text[start..]);
    let settings = reader.config_mut();
    (settings.check_end_names, settings.allow_unmatched_ends, settings.check_comments) = (false, true, true);
    // The reader passes over a byte order mark without counting it.
    let skipped = start + if text[start..].starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let (list, mut end) = (vm.empty_list()?, skipped);
    loop {
        let (event, at) = (reader.read_event(), end);
        let mut extra = Value::None;
        let (mut kind, content): (_, &str) = match &event {
            Ok(Event::Eof) => break,
            Ok(event @ (Event::Start(tag) | Event::Empty(tag))) => match attributes(vm, tag)? {
                Some(found) => {
                    extra = found;
                    (if matches!(event, Event::Start(_)) { Kind::Start } else { Kind::Empty }, tag.name().0)
                }
                None => (Kind::Invalid, ""),
            },
            Ok(Event::End(tag)) => (if is_name(tag) { Kind::End } else { Kind::Invalid }, tag),
            Ok(Event::Text(text)) => (if text.contains("]]>") { Kind::Invalid } else { Kind::Text }, text),
            Ok(Event::CData(text)) => (Kind::Verbatim, text),
            Ok(Event::GeneralRef(name)) => (Kind::Reference, name),
            Ok(Event::Comment(text)) => (Kind::Comment, text),
            Ok(Event::Decl(text)) => (Kind::Instruction, text),
            Ok(Event::PI(text)) => (Kind::Instruction, text),
            Ok(Event::DocType(text)) => (Kind::Doctype, text),
            Err(Error::Syntax(SyntaxError::InvalidBangMarkup)) if text.len() - at > 2 => (Kind::Invalid, ""),
            Err(Error::IllFormed(IllFormedError::UnclosedReference)) if text[at..].contains('<') => (Kind::Invalid, ""),
            Err(Error::Syntax(_) | Error::IllFormed(IllFormedError::UnclosedReference)) => (Kind::Unfinished, ""),
            Err(_) => (Kind::Invalid, ""),
        };
        let after = text.floor_char_boundary(skipped + reader.buffer_position() as usize).max(at);
        vm.charge(4 + (if event.is_ok() { after } else { text.len() } - at) / 16)?;
        if text[at..after].contains(is_forbidden) {
            kind = Kind::Invalid;
        }
        let token = [Value::Int(kind as i64), at.into(), vm.new_str(content)?, extra];
        let token = vm.new_tuple(&token)?;
        vm.push(list, token)?;
        if matches!(kind, Kind::Invalid | Kind::Unfinished) {
            break;
        }
        end = after;
        if vm[list].len() >= BATCH && !text[end..].starts_with('\u{feff}') {
            break;
        }
    }
    vm.new_tuple(&[list.into(), end.into()])
}
