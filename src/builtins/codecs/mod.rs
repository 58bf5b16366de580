//! Conversions between text and bytes.

mod decoder;
mod encoder;
mod escapes;
pub mod latin1;
mod multi_byte;
mod single_byte;
mod utf;

use self::decoder::Decoder;
use self::multi_byte::MultiByte;
use self::single_byte::SingleByte;
use self::utf::{Order, Utf, Width};
use crate::prelude::*;
use crate::unicode::generated::{charmaps, codec_names};

#[derive(Clone, Copy)]
enum Codec {
    Utf8 {
        has_signature: bool,
    },
    /// Without an order, the data starts with a byte order mark.
    Wide(Width, Option<Order>),
    SingleByte(SingleByte),
    MultiByte(MultiByte),
    /// The name of one that `_text_codecs` has.
    InLibrary(&'static str),
    Escapes {
        is_raw: bool,
    },
}

/// CPython's two names for a codec: of its module, and as it calls itself.
pub fn canonical_names(name: &str) -> Res<(&'static str, &'static str)> {
    const LONGEST: usize = 200;
    let find = |table: &'static [(&'static str, &'static str)], key: &str| {
        table.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| table[at])
    };
    if name.len() <= LONGEST {
        if name.contains('\0') {
            fail!(ValueError, "embedded null character");
        }
        let words =
            name.split(|part: char| !part.is_ascii_alphanumeric() && part != '.').filter(|word| !word.is_empty());
        let key = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
        let alias = find(codec_names::ALIASES, &key).or_else(|| find(codec_names::ALIASES, &key.replace('.', "_")));
        if let Some(names) = find(codec_names::CODECS, alias.map_or(&key, |(_, module)| module)) {
            return Ok(names);
        }
    }
    fail!(LookupError, "unknown encoding: {}", &name[..name.floor_char_boundary(LONGEST)])
}

impl Codec {
    /// `verb` is what the caller is about to do with it.
    fn named(vm: &mut Vm, name: Option<&str>, verb: &str) -> Res<Self> {
        let module = match name {
            None | Some("utf-8" | "utf8" | "UTF-8") => "utf_8",
            Some("ascii") => "ascii",
            Some("latin-1" | "latin1") => "latin_1",
            Some(name) => vm.charge(10).and_then(|()| canonical_names(name))?.0,
        };
        let name = name.unwrap_or_default();
        Ok(match module {
            "utf_8" => Self::Utf8 { has_signature: false },
            "utf_8_sig" => Self::Utf8 { has_signature: true },
            "utf_16" => Self::Wide(Width::Two, None),
            "utf_16_le" => Self::Wide(Width::Two, Some(Order::Little)),
            "utf_16_be" => Self::Wide(Width::Two, Some(Order::Big)),
            "utf_32" => Self::Wide(Width::Four, None),
            "utf_32_le" => Self::Wide(Width::Four, Some(Order::Little)),
            "utf_32_be" => Self::Wide(Width::Four, Some(Order::Big)),
            "ascii" => Self::SingleByte(SingleByte::Ascii),
            "latin_1" | "charmap" => Self::SingleByte(SingleByte::Latin1),
            "unicode_escape" => Self::Escapes { is_raw: false },
            "raw_unicode_escape" => Self::Escapes { is_raw: true },
            "idna" | "punycode" | "iso2022_jp" => Self::InLibrary(module),
            _ if let Some(codec) = MultiByte::named(module) => Self::MultiByte(codec),
            _ if module == "rot_13" || module.ends_with("_codec") => {
                fail!(LookupError, "'{name}' is not a text encoding; use codecs.{verb}() to handle arbitrary codecs")
            }
            _ => match charmaps::UPPER_HALVES.iter().find(|(known, _)| *known == module) {
                Some((_, table)) => Self::SingleByte(SingleByte::Table(table)),
                None => return Err(unsupported!("codecs", "the '{name}' codec is not available")),
            },
        })
    }

    /// Adds the note by which CPython names a codec that is not one of its basic few.
    fn annotate(self, vm: &mut Vm, raise: Raise, doing: &str, name: Option<&str>) -> Raise {
        match self {
            Self::Utf8 { has_signature: false }
            | Self::Wide(_, None)
            | Self::SingleByte(SingleByte::Ascii | SingleByte::Latin1) => raise,
            _ if raise.is_stop() => raise,
            _ => vm.add_note(raise, &format!("{doing} with '{}' codec failed", name.unwrap_or_default())),
        }
    }
}

/// What to do with data that a codec cannot convert. An unknown name is an error only once there is such data.
#[derive(Clone, Copy)]
enum Handler<'a> {
    Strict,
    Ignore,
    Replace,
    Backslash,
    XmlReference,
    CharacterName,
    SurrogateEscape,
    SurrogatePass,
    Unknown(&'a str),
}

impl<'a> Handler<'a> {
    fn named(name: Option<&'a str>) -> Self {
        const SHOWN_BYTES: usize = 400;
        match name {
            None | Some("strict") => Self::Strict,
            Some("ignore") => Self::Ignore,
            Some("replace") => Self::Replace,
            Some("backslashreplace") => Self::Backslash,
            Some("xmlcharrefreplace") => Self::XmlReference,
            Some("namereplace") => Self::CharacterName,
            Some("surrogateescape") => Self::SurrogateEscape,
            Some("surrogatepass") => Self::SurrogatePass,
            Some(name) => Self::Unknown(&name[..name.floor_char_boundary(SHOWN_BYTES)]),
        }
    }
}

fn unknown_handler(name: &str) -> Raise {
    error!(LookupError, "unknown error handler name '{name}'")
}

/// Makes a UnicodeEncodeError or a UnicodeDecodeError.
fn unicode_error(
    vm: &mut Vm,
    class: &'static Type,
    codec: &str,
    object: Value,
    range: std::ops::Range<usize>,
    reason: &str,
) -> Res<Raise> {
    let arguments = [vm.new_str(codec)?, object, range.start.into(), range.end.into(), vm.new_str(reason)?];
    Ok(vm.raise(class, &arguments))
}

fn in_library(vm: &mut Vm, function: &str, codec: &str, data: Value, errors: Option<&str>) -> Res {
    let arguments = [vm.new_str(codec)?, data, vm.new_str(errors.unwrap_or("strict"))?];
    vm.call_library("_text_codecs", function, &arguments)
}

/// How much of `data` is whole characters, if the codec is one of East Asia's. It is all of it for any other.
pub fn whole_length(vm: &mut Vm, data: &[u8], encoding: &str) -> Res<usize> {
    match Codec::named(vm, Some(encoding), "decode")? {
        Codec::MultiByte(codec) => vm.charge_items(data.len()).map(|()| codec.whole_length(data)),
        _ => Ok(data.len()),
    }
}

/// `string.encode(encoding, errors)`. The result is no longer counted against the memory limit.
pub fn encode(vm: &mut Vm, string: StrId, encoding: Option<&str>, errors: Option<&str>) -> Res<Vec<u8>> {
    let (codec, text) = (Codec::named(vm, encoding, "encode")?, vm.text(string));
    let (handler, has_surrogate) = (Handler::named(errors), vm.heap.holds_surrogate(&text));
    let mark = |is_marked| if is_marked { "\u{feff}" } else { "" };
    let encoded = match codec {
        Codec::Utf8 { has_signature } if has_surrogate => {
            encoder::encode(vm, string, mark(has_signature), &Utf(None), handler)
        }
        Codec::Wide(width, order) if has_surrogate => {
            encoder::encode(vm, string, mark(order.is_none()), &Utf(Some((width, order))), handler)
        }
        Codec::MultiByte(codec) => encoder::encode(vm, string, "", &codec, handler),
        Codec::InLibrary(name) => in_library(vm, "encode", name, string.into(), errors)
            .map(|encoded| crate::builtins::bytes::as_slice(&vm.heap, encoded).unwrap_or_default().to_vec()),
        Codec::Utf8 { has_signature } => utf::encode_8(vm, &text, has_signature),
        Codec::SingleByte(_) if text.is_ascii() => utf::encode_8(vm, &text, false),
        Codec::SingleByte(codec) => encoder::encode(vm, string, "", &codec, handler),
        Codec::Wide(width, order) => utf::encode_wide(vm, &text, width, order),
        Codec::Escapes { is_raw } => escapes::encode(vm, &text, is_raw),
    };
    encoded.map_err(|raise| codec.annotate(vm, raise, "encoding", encoding))
}

/// `data.decode(encoding, errors)`
pub fn decode(vm: &mut Vm, mut data: &[u8], encoding: Option<&str>, errors: Option<&str>) -> Res {
    if data.is_empty() {
        return vm.new_str("");
    }
    let codec = Codec::named(vm, encoding, "decode")?;
    if let Codec::Utf8 { has_signature: true } = codec {
        data = data.strip_prefix(utf::SIGNATURE).unwrap_or(data);
    }
    if matches!(codec, Codec::Utf8 { .. }) || matches!(codec, Codec::SingleByte(_)) && data.is_ascii() {
        vm.charge_bytes(data.len())?;
        if let Ok(text) = str::from_utf8(data) {
            vm.admit_text(text)?;
            return vm.new_str(text);
        }
    }
    let mut decoder = Decoder::new(data, Handler::named(errors));
    let decoded = match codec {
        Codec::Utf8 { .. } => utf::decode_8(vm, &mut decoder),
        Codec::Wide(width, order) => utf::decode_wide(vm, &mut decoder, width, order),
        Codec::SingleByte(codec) => codec.decode(vm, &mut decoder),
        Codec::MultiByte(codec) => codec.decode(vm, &mut decoder),
        Codec::InLibrary(name) => {
            let data = crate::builtins::bytes::new(vm, data)?;
            let decoded = in_library(vm, "decode", name, data, errors);
            return decoded.map_err(|raise| codec.annotate(vm, raise, "decoding", encoding));
        }
        Codec::Escapes { is_raw } => escapes::decode(vm, &mut decoder, is_raw),
    };
    decoded.map_err(|raise| codec.annotate(vm, raise, "decoding", encoding))?;
    decoder.out.finish(vm)
}
