//! The text of a traceback, as CPython lays it out.

pub use super::suggestion::suggestion;
use super::{SyntaxError, group, source_excerpt, syntax_place};
use crate::builtins::traceback::{self, Location};
use crate::prelude::*;
use crate::runtime::native::plural;

/// Bounds on what a script can make of a report.
const MAX_MESSAGE_CHARS: usize = 10_000;
const MAX_ENTRIES: usize = 100;
const MAX_EXCEPTIONS: usize = 40;
const MAX_NOTES: usize = 100;
const MAX_GROUP_WIDTH: usize = 15;
const MAX_GROUP_DEPTH: usize = 10;
/// How often one entry is shown in a row.
const MAX_REPEATS: usize = 3;

const AFTER_CONTEXT: &str = "\nDuring handling of the above exception, another exception occurred:\n\n";
const AFTER_CAUSE: &str = "\nThe above exception was the direct cause of the following exception:\n\n";

pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_MESSAGE_CHARS) {
        Some((end, _)) => format!("{}... [{} more bytes]", &text[..end], text.len() - end),
        None => text.to_owned(),
    }
}

/// The "File ..., line ..." entries for locations given outermost first.
pub fn entries<'a>(locations: impl Iterator<Item = &'a Location>) -> Vec<String> {
    let mut runs: Vec<(&Location, usize)> = Vec::new();
    for location in locations {
        match runs.last_mut() {
            Some((last, count))
                if last.span == location.span && std::sync::Arc::ptr_eq(&last.source, &location.source) =>
            {
                *count += 1
            }
            _ => runs.push((location, 1)),
        }
    }
    let skipped = MAX_ENTRIES / 2..runs.len().saturating_sub(MAX_ENTRIES / 2);
    let mut chunks = Vec::new();
    for (index, &(location, count)) in runs.iter().enumerate() {
        if skipped.contains(&index) {
            chunks.extend((index == skipped.start).then(|| format!("  [{} more entries]\n", skipped.len())));
            continue;
        }
        let file = shorten(&location.source.file_name);
        let mut entry = format!("  File \"{file}\", line {}, in {}\n", location.line(), location.function);
        if location.is_quoted() {
            source_excerpt::write(&mut entry, location);
        }
        chunks.extend(std::iter::repeat_n(entry, count.min(MAX_REPEATS)));
        if let Some(more @ 1..) = count.checked_sub(MAX_REPEATS) {
            chunks.push(format!("  [Previous line repeated {more} more time{}]\n", plural(more)));
        }
    }
    chunks
}

/// The operations that [`entries`] costs: finding each line, and reading the source of those that are shown.
fn cost_of_entries<'a>(locations: impl Iterator<Item = &'a Location>) -> usize {
    let mut locations: Vec<&Location> = locations.collect();
    let finding: usize = locations.iter().map(|location| 1 + location.span.start as usize / 4096).sum();
    locations.dedup_by_key(|location| location.span);
    let last = locations.split_off(locations.len().saturating_sub(MAX_ENTRIES / 2));
    let bytes = |it: &&Location| it.line_text().len() + it.span.end.saturating_sub(it.span.start) as usize;
    finding + locations.iter().take(MAX_ENTRIES / 2).chain(&last).map(bytes).sum::<usize>() / 16
}

/// `str(value)`, shortened, and with a stand-in if that raises.
pub fn safe_text(vm: &mut Vm, value: Value, what: &str) -> Res<String> {
    match vm.to_text(value) {
        Ok(text) => Ok(shorten(&text)),
        Err(raise) if raise.is_stop() => Err(raise),
        Err(_) => Ok(format!("<{what} str() failed>")),
    }
}

/// `Class: message`, which for a SyntaxError follows the lines that show its place.
pub fn summary(vm: &mut Vm, exception: Value) -> Res<Vec<String>> {
    let class = vm.full_name(vm.type_of(exception), &["builtins", "__main__"]);
    let (mut lines, message) = if vm.is_a(exception, &SyntaxError) {
        syntax_place::describe(vm, exception)?
    } else {
        (Vec::new(), safe_text(vm, exception, "exception")? + &suggestion(vm, exception)?)
    };
    lines.push(if message.is_empty() { format!("{class}\n") } else { format!("{class}: {message}\n") });
    Ok(lines)
}

/// The pieces of the traceback, each ending in a newline. `chain` adds causes and contexts.
pub fn render(vm: &mut Vm, exception: Value, chain: bool) -> Res<Vec<String>> {
    let mut report =
        Report { chunks: Vec::new(), seen: Vec::new(), follows_chain: chain, depth: 0, needs_closing: false };
    report.chain(vm, exception)?;
    Ok(report.chunks)
}

struct Report {
    chunks: Vec<String>,
    seen: Vec<Value>,
    follows_chain: bool,
    /// How many groups enclose the current exception.
    depth: usize,
    /// The innermost group's closing line is still to be written. A nested group that comes last writes one for both.
    needs_closing: bool,
}

impl Report {
    /// Within a group, each line is indented and starts with `margin`.
    fn emit(&mut self, text: &str, margin: char) {
        let prefix = if self.depth == 0 { String::new() } else { format!("{}{margin} ", "  ".repeat(self.depth)) };
        self.chunks.push(text.split_inclusive('\n').flat_map(|line| [&prefix, line]).collect());
    }

    /// Writes an exception after its causes and contexts.
    fn chain(&mut self, vm: &mut Vm, last: Value) -> Res<()> {
        let mut links = vec![(last, "")];
        self.seen.push(vm.rooted(last));
        while let Some(data) = links.last().and_then(|&(link, _)| vm.exception(link)).filter(|_| self.follows_chain) {
            let (earlier, transition) = match data.cause {
                Value::None if data.suppress_context => break,
                Value::None => (data.context, AFTER_CONTEXT),
                cause => (cause, AFTER_CAUSE),
            };
            if earlier.is_none() || self.seen.contains(&earlier) || self.seen.len() >= MAX_EXCEPTIONS {
                break;
            }
            self.seen.push(vm.rooted(earlier));
            links.push((earlier, transition));
        }
        for (exception, transition) in links.into_iter().rev() {
            match group::members(vm, exception).map(<[Value]>::to_vec) {
                Some(members) => self.group(vm, exception, &members)?,
                None => self.single(vm, exception, "Traceback (most recent call last):\n", '|')?,
            }
            if !transition.is_empty() {
                self.emit(transition, '|');
            }
        }
        Ok(())
    }

    fn single(&mut self, vm: &mut Vm, exception: Value, title: &str, margin: char) -> Res<()> {
        let traceback = vm.exception(exception).map_or(Value::None, |data| data.traceback);
        vm.charge(cost_of_entries(traceback::locations(&vm.heap, traceback)))?;
        let entries = entries(traceback::locations(&vm.heap, traceback));
        if !entries.is_empty() {
            self.emit(title, margin);
        }
        entries.iter().for_each(|entry| self.emit(entry, '|'));
        summary(vm, exception)?.iter().for_each(|line| self.emit(line, '|'));
        let notes =
            vm.own_attribute(exception, names::NOTES).and_then(|notes| vm.heap.sequence(notes)).unwrap_or_default();
        let notes: Vec<Value> = notes.iter().copied().take(MAX_NOTES).collect();
        notes.iter().for_each(|&note| vm.root(note));
        for note in notes {
            self.emit(&(safe_text(vm, note, "note")? + "\n"), '|');
        }
        Ok(())
    }

    fn group(&mut self, vm: &mut Vm, exception: Value, members: &[Value]) -> Res<()> {
        if self.depth > MAX_GROUP_DEPTH || self.seen.len() > MAX_EXCEPTIONS {
            self.emit(&format!("... (max_group_depth is {MAX_GROUP_DEPTH})\n"), '|');
            return Ok(());
        }
        let is_outermost = self.depth == 0;
        self.depth += usize::from(is_outermost);
        self.single(
            vm,
            exception,
            "Exception Group Traceback (most recent call last):\n",
            if is_outermost { '+' } else { '|' },
        )?;
        let count = members.len().min(MAX_GROUP_WIDTH + 1);
        for (index, &member) in members.iter().enumerate().take(count) {
            let title = if index < MAX_GROUP_WIDTH { (index + 1).to_string() } else { "...".to_owned() };
            let corner = if index == 0 { "+-" } else { "  " };
            self.chunks
                .push(format!("{}{corner}+---------------- {title} ----------------\n", "  ".repeat(self.depth)));
            self.needs_closing = index + 1 == count;
            self.depth += 1;
            if index < MAX_GROUP_WIDTH {
                vm.nested(|vm| self.chain(vm, member))?;
            } else {
                let more = members.len() - MAX_GROUP_WIDTH;
                self.emit(&format!("and {more} more exception{}\n", plural(more)), '|');
            }
            if std::mem::take(&mut self.needs_closing) {
                self.chunks.push(format!("{}+------------------------------------\n", "  ".repeat(self.depth)));
            }
            self.depth -= 1;
        }
        self.depth -= usize::from(is_outermost);
        Ok(())
    }
}
