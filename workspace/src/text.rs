//! What can be told of a file's content without knowing its encoding.

pub const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// A stray zero byte is not enough. A tenth of compressed data is control characters.
pub fn is_binary(content: &[u8]) -> bool {
    let controls = content.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    content.contains(&0) && controls.count() > content.len() / 20
}

/// Whether it has no more than a byte order mark and white space.
pub fn is_blank(content: &[u8]) -> bool {
    let unmarked = [UTF8_MARK].into_iter().chain(UTF16_MARKS).find_map(|mark| content.strip_prefix(mark));
    unmarked.unwrap_or(content).trim_ascii().is_empty()
}

/// Whether the new text has line ends, but none of the kind that is commonest in the old one.
pub fn has_other_line_ends(old: &[u8], new: &[u8]) -> bool {
    if is_binary(old) && !UTF16_MARKS.iter().any(|mark| old.starts_with(mark)) {
        return false;
    }
    let (old, new) = (count_line_ends(old), count_line_ends(new));
    let most = old.into_iter().max().unwrap_or(0);
    most > 0 && new != [0; 3] && old.into_iter().zip(new).any(|(before, after)| before == most && after == 0)
}

/// LF, CRLF and CR. Zero bytes are passed over, so that it works for UTF-16 too.
fn count_line_ends(content: &[u8]) -> [usize; 3] {
    let (mut feeds, mut pairs, mut returns) = (0, 0, 0);
    let mut previous = 0;
    for &byte in content.iter().filter(|&&byte| byte != 0) {
        feeds += usize::from(byte == b'\n');
        returns += usize::from(byte == b'\r');
        pairs += usize::from(previous == b'\r' && byte == b'\n');
        previous = byte;
    }
    [feeds - pairs, pairs, returns - pairs]
}
