//! Edits as text, in the form that git gives them.
//!
//! `git apply` either does what a commit would do to the files, or refuses the whole diff. It passes over the lines
//! that start with `#`, which tell a reviewer what git has no form for.

mod hunks;

use std::fmt::Write;
use std::time::{Duration, Instant};

use hunks::{Hunks, Omission};
use interpretthis::engine::FileKind;

use crate::Error;
use crate::blocks::COMPLETE_BYTES;
use crate::change::{Pair, pairs};
use crate::escaping::is_deceptive;
use crate::record::{Digest, Edit, Entry};
use crate::text::is_binary;
use crate::versions::{Kept, Versions};

/// After this, the rest of the diff is still right but no longer the shortest.
const SEARCH_TIME: Duration = Duration::from_secs(2);
/// No lines of files are added past this size of the diff, and no headers past twice this size.
const MAX_DIFF_BYTES: usize = 16 << 20;

pub fn render(edits: &[Edit], versions: &dyn Versions) -> Result<String, Error> {
    let deadline = Instant::now() + SEARCH_TIME;
    let pairs = pairs(edits);
    let mut out = String::new();
    for (index, pair) in pairs.iter().enumerate() {
        if out.len() > 2 * MAX_DIFF_BYTES {
            let _ = writeln!(out, "diff --git {} {}", quoted("a/", pair.path), quoted("b/", pair.path));
            write_inexact(&mut out, pair);
            let _ = writeln!(out, "# Left out: {} changes from here on, as the diff is full", pairs.len() - index);
            break;
        }
        write_header(&mut out, pair);
        write_content(&mut out, pair, versions, deadline)?;
    }
    Ok(out)
}

fn write_header(out: &mut String, pair: &Pair<'_>) {
    let Pair { old_path, path, before, after, .. } = *pair;
    if before.or(after).is_some_and(Entry::is_directory) {
        let modes = [before, after].into_iter().flatten().map(|entry| format!("{:04o}", entry.mode));
        let mut modes: Vec<String> = modes.collect();
        modes.dedup();
        let _ = writeln!(out, "# {} (mode {})", pair.change(), modes.join(" -> "));
        return;
    }
    if old_path == path && before.zip(after).is_some_and(|(before, after)| before.is_like(after)) {
        let _ = writeln!(out, "# {} (new modification time)", pair.change());
        return;
    }
    let mode = |entry: &Entry| {
        let kind = FileKind::from(entry.kind);
        format!("{:06o}", kind.format() | if kind == FileKind::Symlink { 0 } else { entry.mode })
    };
    let _ = writeln!(out, "diff --git {} {}", quoted("a/", old_path), quoted("b/", path));
    let _ = match (before, after) {
        (None, Some(after)) => writeln!(out, "new file mode {}", mode(after)),
        (Some(before), None) => writeln!(out, "deleted file mode {}", mode(before)),
        (Some(before), Some(after)) if before.mode != after.mode => {
            writeln!(out, "old mode {}\nnew mode {}", mode(before), mode(after))
        }
        _ => Ok(()),
    };
    if old_path != path {
        let _ = writeln!(out, "rename from {}\nrename to {}", quoted("", old_path), quoted("", path));
    }
}

fn write_content(out: &mut String, pair: &Pair<'_>, versions: &dyn Versions, deadline: Instant) -> Result<(), Error> {
    let [old, new] = [pair.before, pair.after].map(|entry| entry.and_then(|entry| entry.content));
    let [old_size, new_size] = [pair.before, pair.after].map(|entry| entry.map_or(0, |entry| entry.size));
    if old == new || old_size.max(new_size) == 0 {
        return Ok(());
    }
    let [old_name, new_name] = names(pair);
    let sizes = format!("({old_size} -> {new_size} bytes)");
    let leave_out = |out: &mut String, why: &str| {
        write_inexact(out, pair);
        let _ = writeln!(out, "# Left out: {why} {sizes}");
    };
    let is_large = old_size.max(new_size) > COMPLETE_BYTES;
    let load = |content: Option<Digest>| content.map_or(Ok(Some(Kept::default())), |content| versions.kept(content));
    let sides = if is_large && !pair.is_one_file { None } else { load(old)?.zip(load(new)?) };
    let is_part = |(old, new): &(Kept, Kept)| (old.bytes.len() as u64, new.bytes.len() as u64) != (old_size, new_size);
    let Some((old, new)) = sides.filter(|sides| is_large || !is_part(sides)) else {
        leave_out(out, "the file is too large to compare");
        return Ok(());
    };
    let (start, old, new) = (old.start.min(new.start), old.bytes, new.bytes);
    let decoded = from_utf16(&old, &new);
    let is_decoded = decoded.is_some();
    let [old, new] = decoded.unwrap_or([old, new]);
    // A script must not be able to hide its edit of a text by adding zero bytes.
    if [&old, &new].iter().all(|side| side.is_empty() || is_binary(side)) {
        write_inexact(out, pair);
        let _ = writeln!(out, "Binary files {old_name} and {new_name} differ {sizes}");
        return Ok(());
    }
    match Hunks::between(&old, &new, MAX_DIFF_BYTES.saturating_sub(out.len()), deadline) {
        Ok(Hunks { text, has_escapes }) => {
            if is_large || is_decoded || has_escapes {
                write_inexact(out, pair);
            }
            if is_large {
                let _ = writeln!(out, "# Only the parts that differ {sizes}; lines are counted from byte {start}");
            }
            if is_decoded || has_escapes {
                out.push_str(if is_decoded { "# Decoded from UTF-16\n" } else { "# Shown with escapes\n" });
            }
            // The tab tells where a name with a space ends.
            let [old_end, new_end] = [&old_name, &new_name].map(|name| if name.contains(' ') { "\t" } else { "" });
            let _ = write!(out, "--- {old_name}{old_end}\n+++ {new_name}{new_end}\n{text}");
        }
        Err(Omission::TooManyLines) => leave_out(out, "the changes span too many lines"),
        Err(Omission::NoRoom) => leave_out(out, "the changes do not fit in the diff"),
    }
    Ok(())
}

/// The lines by which git knows that a diff does not hold a file's bytes.
fn write_inexact(out: &mut String, pair: &Pair<'_>) {
    let [old_name, new_name] = names(pair);
    let [old, new] = [pair.before, pair.after].map(|entry| match entry.and_then(|entry| entry.content) {
        Some(digest) => digest.to_string(),
        None => Digest([0; 32]).to_string(),
    });
    let _ = writeln!(out, "index {old:.7}..{new:.7}\nFiles {old_name} and {new_name} differ");
}

fn names(pair: &Pair<'_>) -> [String; 2] {
    let name = |entry: Option<&Entry>, prefix, path| entry.map_or("/dev/null".into(), |_| quoted(prefix, path));
    [name(pair.before, "a/", pair.old_path), name(pair.after, "b/", pair.path)]
}

/// Git reads a name in quotes as a string of C.
fn quoted(prefix: &str, path: &str) -> String {
    if !path.contains(|letter| matches!(letter, '"' | '\\') || is_deceptive(letter)) {
        return format!("{prefix}{path}");
    }
    let mut out = format!("\"{prefix}");
    for letter in path.chars() {
        if is_deceptive(letter) {
            for byte in letter.encode_utf8(&mut [0; 4]).bytes() {
                let _ = write!(out, "\\{byte:03o}");
            }
        } else {
            out.extend(matches!(letter, '"' | '\\').then_some('\\'));
            out.push(letter);
        }
    }
    out + "\""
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
