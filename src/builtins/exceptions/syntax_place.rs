//! How a report shows a SyntaxError: the file, the line of source with carets under the fault, and the bare message.

use super::report::{safe_text, shorten};
use crate::prelude::*;

/// The lines that come before the name of the class, and the message that follows it.
pub fn describe(vm: &mut Vm, error: Value) -> Res<(Vec<String>, String)> {
    let shown = |vm: &mut Vm, name, default: &str| -> Res<String> {
        let field = vm.rooted(vm.exception_field(error, name));
        let text = if field.is_none() { String::new() } else { safe_text(vm, field, name)? };
        Ok(if text.is_empty() { default.to_owned() } else { text })
    };
    let (mut lines, mut message) = (Vec::new(), shown(vm, "msg", "<no detail available>")?);
    if !vm.exception_field(error, "lineno").is_none() {
        lines.push(format!("  File \"{}\", line {}\n", shown(vm, "filename", "<string>")?, shown(vm, "lineno", "")?));
    } else if !vm.exception_field(error, "filename").is_none() {
        message = format!("{message} ({})", shown(vm, "filename", "")?);
    }
    if let Some(source) = vm.as_text(vm.exception_field(error, "text")) {
        let source = shorten(&source);
        vm.charge_items(source.len())?;
        let line = source.trim_end_matches('\n');
        let quoted = line.trim_start_matches([' ', '\n', '\x0c']);
        lines.push(format!("    {quoted}\n"));
        if let Some((start, count)) = marked_columns(vm, error, &source, line)
            && let Some(start) = start.checked_sub(line.len() - quoted.len())
        {
            // Tabs are kept, so that the carets line up.
            let margin: String =
                quoted.chars().take(start).map(|it| if it.is_whitespace() { it } else { ' ' }).collect();
            lines.push(format!("    {margin}{}\n", "^".repeat(count)));
        }
    }
    Ok((lines, message))
}

/// The first character of the fault, from 0, and how many it covers. `line` is `source` without its line break.
fn marked_columns(vm: &Vm, error: Value, source: &str, line: &str) -> Option<(usize, usize)> {
    let number = |name| vm.exception_field(error, name).small_int();
    let (last, past_line) = (source.chars().count() as i64, line.chars().count() as i64 + 1);
    let within = |column: i64| if column > last { past_line } else { column };
    let start = within(number("offset")?);
    let is_on_one_line = number("lineno") == number("end_lineno");
    let end = if is_on_one_line { number("end_offset").map_or(start, within) } else { past_line };
    Some((usize::try_from(start.checked_sub(1)?).ok()?, end.saturating_sub(start).max(1) as usize))
}
