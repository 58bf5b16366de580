//! Quoted-printable (RFC 2045). In a header, an underscore stands for a space.

use super::{Encoded, charge_step, hex_pair, output};
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;

const LINE_LENGTH: usize = 76;

pub fn decode(vm: &mut Vm, text: Encoded, is_header: bool) -> Res {
    vm.charge_bytes(text.len())?;
    let (mut data, mut rest) = (output(vm, text.len())?, &*text);
    for step in 0.. {
        let Some((&first, after)) = rest.split_first() else { break };
        charge_step(vm, step)?;
        let (byte, skipped) = match (first, after) {
            (b'_', _) if is_header => (Some(b' '), 0),
            (b'=', [] | [b'\r' | b'\n', ..]) => (None, memchr::memchr(b'\n', after).map_or(after.len(), |end| end + 1)),
            (b'=', [b'=', ..]) => (Some(b'='), 1),
            (b'=', &[high, low, ..]) => hex_pair(high, low).map_or((Some(b'='), 0), |byte| (Some(byte), 2)),
            _ => (Some(first), 0),
        };
        data.extend(byte);
        rest = &after[skipped..];
    }
    bytes::from_vec(vm, data)
}

fn escape(byte: u8) -> [u8; 3] {
    let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
    [b'=', digit(byte >> 4), digit(byte & 15)]
}

pub fn encode(vm: &mut Vm, data: BytesLike, quotes_blanks: bool, is_text: Opt<bool>, is_header: bool) -> Res {
    let is_text = is_text.0.unwrap_or(true);
    let uses_crlf = memchr::memchr(b'\n', &data).is_some_and(|end| data[..end].ends_with(b"\r"));
    let line_end: &[u8] = if uses_crlf { b"\r\n" } else { b"\n" };
    let (mut text, mut rest, mut column) = (output(vm, data.len().saturating_mul(4))?, &*data, 0);
    for step in 0.. {
        let Some((&byte, after)) = rest.split_first() else { break };
        charge_step(vm, step)?;
        if let Some(next_line) = rest.strip_prefix(b"\r\n").or(rest.strip_prefix(b"\n")).filter(|_| is_text) {
            if let Some(blank) = text.pop_if(|last| b" \t".contains(last)) {
                text.extend(escape(blank));
            }
            text.extend(line_end);
            (rest, column) = (next_line, 0);
            continue;
        }
        let is_escaped = match byte {
            b' ' | b'\t' => quotes_blanks || after.is_empty(),
            b'\r' | b'\n' => !is_text,
            b'_' => is_header,
            // A lone dot would end a message in SMTP.
            b'.' => column == 0 && matches!(after.first(), None | Some(b'\r' | b'\n' | 0)),
            _ => byte == b'=' || !byte.is_ascii_graphic(),
        };
        let width = if is_escaped { 3 } else { 1 };
        if column + width >= LINE_LENGTH && (is_escaped || !matches!(after.first(), None | Some(b'\n'))) {
            text.push(b'=');
            text.extend(line_end);
            column = 0;
        }
        match byte {
            _ if is_escaped => text.extend(escape(byte)),
            b' ' if is_header => text.push(b'_'),
            _ => text.push(byte),
        }
        (rest, column) = (after, column + width);
    }
    text.shrink_to_fit();
    bytes::from_vec(vm, text)
}
