//! Edits as text, in the form that git gives them.

use std::fmt::Write;
use std::time::{Duration, Instant};

use interpretthis::engine::FileKind;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline, group_diff_ops};

use crate::Error;
use crate::change::{Pair, pairs};
use crate::escaping::{push_shown, shown};
use crate::record::{Digest, Edit, Entry};

const CONTEXT_LINES: usize = 3;
/// After this, the rest of the diff is still right but no longer the shortest.
const SEARCH_TIME: Duration = Duration::from_secs(2);

pub fn render(edits: &[Edit], mut load: impl FnMut(Digest) -> Result<Vec<u8>, Error>) -> Result<String, Error> {
    let deadline = Instant::now() + SEARCH_TIME;
    let mut out = String::new();
    for pair in pairs(edits) {
        write_header(&mut out, &pair);
        let [old, new] = [pair.before, pair.after].map(|entry| entry.and_then(|entry| entry.content));
        if old == new {
            continue;
        }
        let old = old.map(&mut load).transpose()?.unwrap_or_default();
        let new = new.map(&mut load).transpose()?.unwrap_or_default();
        let old_name = pair.before.map_or("/dev/null".into(), |_| format!("a/{}", shown(pair.old_path)));
        let new_name = pair.after.map_or("/dev/null".into(), |_| format!("b/{}", shown(pair.path)));
        let [old, new] = from_utf16(&old, &new).unwrap_or([old, new]);
        // A script must not be able to hide its edit of a text by adding zero bytes.
        if old != new && [&old, &new].iter().all(|side| side.is_empty() || is_binary(side)) {
            let _ =
                writeln!(out, "Binary files {old_name} and {new_name} differ ({} -> {} bytes)", old.len(), new.len());
        } else if old != new {
            let _ = writeln!(out, "--- {old_name}\n+++ {new_name}");
            write_hunks(&mut out, &old, &new, deadline);
        }
    }
    Ok(out)
}

/// A stray zero byte is not enough. A tenth of compressed data is control characters.
fn is_binary(content: &[u8]) -> bool {
    let controls = content.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    content.contains(&0) && controls.count() > content.len() / 20
}

/// Both sides as UTF-8, if all that are not empty are valid UTF-16 with one byte order mark.
fn from_utf16(old: &[u8], new: &[u8]) -> Option<[Vec<u8>; 2]> {
    let mark = old.get(..2).or(new.get(..2))?;
    let unit: fn([u8; 2]) -> u16 = match mark {
        [0xff, 0xfe] => u16::from_le_bytes,
        [0xfe, 0xff] => u16::from_be_bytes,
        _ => return None,
    };
    let decode = |side: &[u8]| {
        let (pairs, odd) = side.as_chunks::<2>();
        let text = String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok()?;
        let is_text = odd.is_empty() && (side.is_empty() || side.starts_with(mark)) && !is_binary(text.as_bytes());
        is_text.then(|| text.into_bytes())
    };
    Some([decode(old)?, decode(new)?])
}

fn write_header(out: &mut String, &Pair { old_path, path, before, after }: &Pair<'_>) {
    let is_directory = before.or(after).is_some_and(Entry::is_directory);
    let (noun, slash) = if is_directory { ("directory", "/") } else { ("file", "") };
    let (old_path, path) = (shown(old_path), shown(path));
    let mode = |entry: &Entry| {
        let kind = FileKind::from(entry.kind);
        format!("{:06o}", kind.format() | if kind == FileKind::Symlink { 0 } else { entry.mode })
    };
    let _ = writeln!(out, "diff --git a/{old_path}{slash} b/{path}{slash}");
    let _ = match (before, after) {
        (None, Some(after)) => writeln!(out, "new {noun} mode {}", mode(after)),
        (Some(before), None) => writeln!(out, "deleted {noun} mode {}", mode(before)),
        (Some(before), Some(after)) if before.mode != after.mode => {
            writeln!(out, "old mode {}\nnew mode {}", mode(before), mode(after))
        }
        (Some(before), Some(after)) if before.is_like(after) && old_path == path => {
            writeln!(out, "new modification time")
        }
        _ => Ok(()),
    };
    if old_path != path {
        let _ = writeln!(out, "rename from {old_path}{slash}\nrename to {path}{slash}");
    }
}

fn write_hunks(out: &mut String, old: &[u8], new: &[u8], deadline: Instant) {
    let [old, new] = [old, new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let span = |start: usize, end: usize| match end - start {
        0 => format!("{start},0"),
        1 => format!("{end}"),
        count => format!("{},{count}", start + 1),
    };
    let operations = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline));
    // The positions that a deletion gives for the other side are not reliable, so both are counted from equal runs.
    for hunk in group_diff_ops(operations, CONTEXT_LINES) {
        let (old_start, new_start) = match hunk[0].as_tag_tuple() {
            (DiffTag::Equal, old, new) => (old.start, new.start),
            _ => (0, 0),
        };
        let old_end = old_start + hunk.iter().map(|operation| operation.old_range().len()).sum::<usize>();
        let new_end = new_start + hunk.iter().map(|operation| operation.new_range().len()).sum::<usize>();
        let _ = writeln!(out, "@@ -{} +{} @@", span(old_start, old_end), span(new_start, new_end));
        for (tag, old_range, new_range) in hunk.iter().map(similar::DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                old[old_range].iter().for_each(|line| write_line(out, ' ', line));
            } else {
                old[old_range].iter().for_each(|line| write_line(out, '-', line));
                new[new_range].iter().for_each(|line| write_line(out, '+', line));
            }
        }
    }
}

/// Bytes that are not UTF-8, and characters that could deceive a reviewer, are written as escapes.
fn write_line(out: &mut String, sign: char, line: &[u8]) {
    let (body, ending) = match line {
        [body @ .., b'\r', b'\n'] => (body, "\r\n"),
        [body @ .., b'\n'] => (body, "\n"),
        body => (body, "\n\\ No newline at end of file\n"),
    };
    out.push(sign);
    for chunk in body.utf8_chunks() {
        for letter in chunk.valid().chars() {
            if letter == '\t' { out.push(letter) } else { push_shown(out, letter) }
        }
        for byte in chunk.invalid() {
            let _ = write!(out, "\\x{byte:02x}");
        }
    }
    out.push_str(ending);
}
