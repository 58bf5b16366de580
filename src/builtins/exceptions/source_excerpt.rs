//! The source lines of a traceback entry, with the failing part underlined.

use crate::builtins::traceback::Location;

/// Longer lines are cut, and not underlined.
const MAX_LINE_CHARS: usize = 400;

/// Each with its precedence. One that starts with another comes before it.
const OPERATORS: [(&str, u8); 13] = [
    ("**", 7),
    ("//", 6),
    ("<<", 4),
    (">>", 4),
    ("|", 1),
    ("^", 2),
    ("&", 3),
    ("+", 5),
    ("-", 5),
    ("*", 6),
    ("/", 6),
    ("%", 6),
    ("@", 6),
];

/// The range of `text` that carets should stress: a binary operator, or the last call's or subscript's brackets.
fn anchor(text: &str) -> Option<(usize, usize)> {
    let (mut depth, mut quote, mut follows_operand) = (0_usize, None, false);
    // Outside all brackets: the loosest operator so far, with its range, and where the last call or subscript opens.
    let (mut operator, mut trailer) = (None::<(u8, usize, usize)>, None);
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let mut width = character.len_utf8();
        match (quote, character) {
            (Some(_), '\\') => width += text[at + 1..].chars().next().map_or(0, char::len_utf8),
            (Some(open), _) if open == character => quote = None,
            (Some(_), _) => {}
            (None, '\'' | '"') => (quote, follows_operand) = (Some(character), true),
            (None, '(' | '[' | '{') => {
                if depth == 0 {
                    trailer = (follows_operand && character != '{').then_some(at);
                }
                depth += 1;
            }
            (None, ')' | ']' | '}') => (depth, follows_operand) = (depth.saturating_sub(1), true),
            _ if depth > 0 || character.is_whitespace() => {}
            _ if character.is_alphanumeric() || matches!(character, '_' | '.') => {
                let is_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '.');
                width = text[at..].find(|character| !is_name(character)).unwrap_or(text.len() - at);
                // Two words in a row, or a word after a bracket and a space, are a statement or a keyword operator.
                let is_prefix = text[at + width..].starts_with(['\'', '"']);
                if follows_operand && character != '.' && !is_prefix
                    || matches!(&text[at..at + width], "not" | "await" | "raise" | "assert")
                {
                    return None;
                }
                (follows_operand, trailer) = (true, None);
            }
            _ => {
                let &(symbol, precedence) = OPERATORS.iter().find(|(symbol, _)| text[at..].starts_with(symbol))?;
                width = symbol.len();
                let binds_looser = operator
                    .is_none_or(|(loosest, ..)| precedence < loosest || precedence == loosest && symbol != "**");
                if follows_operand && binds_looser {
                    operator = Some((precedence, at, at + width));
                } else if at == 0 {
                    return None;
                }
                follows_operand = false;
            }
        }
        at += width;
    }
    operator.map(|(_, start, end)| (start, end)).or(trailer.map(|start| (start, text.len())))
}

/// Whether underlining would say nothing: the span is the whole line, or the call that the line returns or assigns.
fn is_obvious(before: &str, text: &str, after: &str, anchor: Option<(usize, usize)>) -> bool {
    let is_name = |text: &str| crate::builtins::str::is_identifier(text.trim());
    let call = anchor.filter(|&(start, _)| text[start..].starts_with('('));
    let is_alone = after.trim().is_empty();
    match (before.trim(), call) {
        ("", _) => is_alone && anchor.is_none(),
        ("return", Some((start, _))) => is_alone && is_name(&text[..start]),
        (before, Some(_)) => is_alone && before.strip_suffix('=').is_some_and(is_name),
        _ => false,
    }
}

pub fn write(out: &mut String, location: &Location) {
    let source = &*location.source.text;
    let (start, end) = (location.span.start as usize, location.span.end as usize);
    let (Some(text), Some(rest)) = (source.get(start..end), source.get(end..)) else { return };
    let (first, after) = (location.line_start(), rest.lines().next().unwrap_or_default());
    let whole = &source[first..end + after.len()];
    if whole.lines().any(|line| line.len() > MAX_LINE_CHARS) {
        let line: String = location.line_text().trim().chars().take(MAX_LINE_CHARS).collect();
        out.extend(["    ", &line, "...\n"]);
        return;
    }
    let anchor = anchor(text);
    let is_marked = !is_obvious(&source[first..start], text, after, anchor);
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indent = whole.lines().filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or_default();
    let count = whole.lines().count();
    let mut offset = first;
    for (index, line) in whole.split_inclusive('\n').enumerate() {
        let line_start = offset;
        offset += line.len();
        // Of a long span, the first two lines and the last are shown.
        if count > 4 && (2..count - 1).contains(&index) {
            if index == 2 {
                out.push_str(&format!("    ...<{} lines>...\n", count - 3));
            }
            continue;
        }
        let shown = line.trim_end().get(indent..).unwrap_or_default();
        out.extend(["    ", shown, "\n"]);
        let mark = |(at, _): (usize, char)| match (line_start + indent + at, anchor) {
            (position, _) if !(start..end).contains(&position) || at < indent_of(shown) => ' ',
            (position, Some((from, to))) if !(start + from..start + to).contains(&position) => '~',
            _ => '^',
        };
        let marks: String = shown.char_indices().map(mark).collect();
        if is_marked && !marks.trim().is_empty() {
            out.extend(["    ", marks.trim_end(), "\n"]);
        }
    }
}
