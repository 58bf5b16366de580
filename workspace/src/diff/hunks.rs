//! The changed lines of one file, with their context.

use std::fmt::Write;
use std::time::Instant;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_deadline, group_diff_ops};

use crate::escaping::{is_deceptive, push_shown};
use crate::text::UTF8_MARK;

const CONTEXT_LINES: usize = 3;
/// Of both versions together, from the first change to the last. Comparing takes memory for each.
const MAX_LINES: usize = 1_000_000;

#[derive(Default)]
pub struct Hunks {
    pub text: String,
    /// Whether some of the text is not as the file has it.
    pub has_escapes: bool,
}

pub enum Omission {
    TooManyLines,
    NoRoom,
}

impl Hunks {
    /// `room` is how many bytes the text may have.
    pub fn between(old: &[u8], new: &[u8], room: usize, deadline: Instant) -> Result<Self, Omission> {
        let (head, tail) = common_ends(old, new);
        let skipped = lines(&old[..head]).count();
        let [old, new] = [old, new].map(|text| &text[head..text.len() - tail]);
        if lines(old).chain(lines(new)).nth(MAX_LINES).is_some() {
            return Err(Omission::TooManyLines);
        }
        let [old, new] = [old, new].map(|text| lines(text).collect::<Vec<_>>());
        let span = |start: usize, count: usize| match count {
            0 => format!("{},0", skipped + start),
            1 => format!("{}", skipped + start + 1),
            _ => format!("{},{count}", skipped + start + 1),
        };
        let mut hunks = Self::default();
        for hunk in group_diff_ops(compare(&old, &new, deadline), CONTEXT_LINES) {
            // The position that a deletion gives for the other side is not reliable, so both are taken from equal runs.
            let (old_start, new_start) = match hunk[0].as_tag_tuple() {
                (DiffTag::Equal, old, new) => (old.start, new.start),
                _ => (0, 0),
            };
            let old_count = hunk.iter().map(|operation| operation.old_range().len()).sum();
            let new_count = hunk.iter().map(|operation| operation.new_range().len()).sum();
            let _ = writeln!(hunks.text, "@@ -{} +{} @@", span(old_start, old_count), span(new_start, new_count));
            for (tag, old_range, new_range) in hunk.iter().map(DiffOp::as_tag_tuple) {
                let is_equal = tag == DiffTag::Equal;
                for index in old_range {
                    hunks.push_line(if is_equal { ' ' } else { '-' }, old[index], skipped + index, room)?;
                }
                for index in new_range.filter(|_| !is_equal) {
                    hunks.push_line('+', new[index], skipped + index, room)?;
                }
            }
        }
        Ok(hunks)
    }

    /// Bytes that are not UTF-8, and characters that could deceive a reviewer, are written as escapes.
    fn push_line(&mut self, sign: char, line: &[u8], index: usize, room: usize) -> Result<(), Omission> {
        let (mut body, ending) = match line {
            [body @ .., b'\r', b'\n'] => (body, "\r\n"),
            [body @ .., b'\n'] => (body, "\n"),
            body => (body, "\n\\ No newline at end of file\n"),
        };
        self.text.push(sign);
        // A file's byte order mark and a page break on a line of its own are ordinary, and hide nothing.
        if let (0, Some(rest)) = (index, body.strip_prefix(UTF8_MARK)) {
            self.text.push('\u{feff}');
            body = rest;
        }
        let is_page_break = body == b"\x0c";
        for chunk in body.utf8_chunks() {
            for letter in chunk.valid().chars() {
                if letter == '\t' || is_page_break || !is_deceptive(letter) {
                    self.text.push(letter);
                } else {
                    push_shown(&mut self.text, letter);
                    self.has_escapes = true;
                }
                self.check(room)?;
            }
            for byte in chunk.invalid() {
                let _ = write!(self.text, "\\x{byte:02x}");
                self.has_escapes = true;
            }
            self.check(room)?;
        }
        self.text.push_str(ending);
        self.check(room)
    }

    fn check(&self, room: usize) -> Result<(), Omission> {
        if self.text.len() > room { Err(Omission::NoRoom) } else { Ok(()) }
    }
}

/// The search is kept out of the common ends. Among repeated lines it could move a change there, and leave no context.
fn compare(old: &[&[u8]], new: &[&[u8]], deadline: Instant) -> Vec<DiffOp> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let mut operations = vec![DiffOp::Equal { old_index: 0, new_index: 0, len: head }];
    let changes = capture_diff_deadline(Algorithm::Myers, old, head..old_end, new, head..new_end, Some(deadline));
    for operation in changes.into_iter().chain([DiffOp::Equal { old_index: old_end, new_index: new_end, len: tail }]) {
        match (operations.last_mut(), operation) {
            (Some(DiffOp::Equal { len, .. }), DiffOp::Equal { len: more, .. }) => *len += more,
            _ => operations.push(operation),
        }
    }
    operations
}

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// How many bytes at the start and at the end are neither changed nor the context of a change.
fn common_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    let head = common_bytes(lines(old), lines(new));
    let tail = common_bytes(lines(&old[head..]).rev(), lines(&new[head..]).rev());
    let context_before: usize = lines(&old[..head]).rev().take(CONTEXT_LINES).map(<[u8]>::len).sum();
    let context_after: usize = lines(&old[old.len() - tail..]).take(CONTEXT_LINES).map(<[u8]>::len).sum();
    (head - context_before, tail - context_after)
}

fn common_bytes<'a>(old: impl Iterator<Item = &'a [u8]>, new: impl Iterator<Item = &'a [u8]>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
}
