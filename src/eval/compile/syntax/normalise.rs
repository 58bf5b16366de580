//! Undoes what transport and quoting do to source text. Line numbers stay as they are.

use std::borrow::Cow;

use super::scan::Scanner;

/// The text with [plain lines](with_plain_lines), and outdented if it is indented as a whole.
pub fn normalise(source: &str) -> Cow<'_, str> {
    let text = with_plain_lines(source);
    outdent(&text).map_or(text, Cow::Owned)
}

/// Drops a byte order mark, and ends every line with `\n`.
pub fn with_plain_lines(source: &str) -> Cow<'_, str> {
    let text = source.strip_prefix('\u{feff}').unwrap_or(source);
    if text.contains('\r') { Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n")) } else { Cow::Borrowed(text) }
}

fn outdent(text: &str) -> Option<String> {
    let margin = text.split('\n').find_map(|line| {
        let code = line.trim_start_matches([' ', '\t']);
        (!code.trim_start().is_empty() && !code.starts_with('#')).then(|| &line[..line.len() - code.len()])
    })?;
    if margin.is_empty() {
        return None;
    }
    let survey = Scanner::survey(text);
    if survey.leaves_first_indent {
        return None;
    }

    let mut literals = survey.literals().iter().peekable();
    let mut start = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        while literals.next_if(|literal| literal.end < start).is_some() {}
        let continues_string = literals.peek().is_some_and(|literal| literal.start < start);
        start += line.len();
        (line, continues_string)
    });
    let lines: Vec<_> = lines.collect();

    // If the lines within strings have the margin too, they were indented along with the code. If some lack it, their
    // author placed them, and they stay as they are.
    let strings_moved =
        lines.iter().all(|&(line, in_string)| !in_string || line.starts_with(margin) || line.trim().is_empty());
    let outdented = lines.into_iter().map(|(line, in_string)| match line.strip_prefix(margin) {
        Some(rest) if strings_moved || !in_string => rest,
        _ => line,
    });
    Some(outdented.collect())
}
