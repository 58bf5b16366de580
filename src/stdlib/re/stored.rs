//! The forms in which checkpoints hold patterns, matches and scanners. Positions are stored as scripts count them.

use super::found::Match;
use super::pattern::Pattern;
use super::scanner::{ITERATOR, SCANNER, Scanner};
use super::subject::{Progress, Search, byte_offset, group_range};
use crate::prelude::*;
use crate::state::malformed;
use crate::state::{Form, Part, Parts, Stage};
use crate::stdlib::re::engine::{UNSET, flags};

pub static FORMS: &[Form] = &[
    Form::reduced(&super::PATTERN, Some(("re", "_restore_pattern"))),
    Form::new(&super::MATCH, save_match, load_match).stage(Stage::Derived),
    Form::new(&SCANNER, save_scanner, load_scanner).stage(Stage::Derived).named("re.scanner"),
    Form::new(&ITERATOR, save_scanner, load_scanner).stage(Stage::Derived).named("re.finditer"),
];

/// Without the flag that text implies, so that compiling the same source again finds it in the cache.
pub fn restore_pattern(vm: &mut Vm, source: Value, flags: i64) -> Res<Ref<Pattern>> {
    super::cache::compile(vm, source, (flags & !i64::from(flags::UNICODE)).into())
}

/// The pattern, the string, `pos` and `endpos`.
fn save_subject(heap: &Heap, progress: &Progress) -> Vec<Value> {
    let [start, end] = progress.window.map(|byte| progress.index(heap, byte).save());
    vec![progress.pattern.into(), progress.string, start, end]
}

fn load_subject(vm: &mut Vm, parts: &mut Parts<'_>) -> Res<Progress> {
    let (pattern, string) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    let bounds = [Some(parts.take(&vm.heap)?), Some(parts.take(&vm.heap)?)];
    Ok(Search::new(vm, pattern, string, bounds)?.finish(vm))
}

fn save_match(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Match { origin, spans, last_group } = vm.heap.object(value).ok_or_else(malformed)?;
    let mut parts = save_subject(&vm.heap, origin);
    parts.push(i64::from(*last_group).save());
    let edges = |group| match group_range(spans, group) {
        Some(range) => [range.start, range.end].map(|byte| origin.index(&vm.heap, byte as u32).save()),
        None => [Value::Unbound; 2],
    };
    Parts::write_rows(&mut parts, (0..spans.len() / 2).map(edges));
    Ok(parts)
}

fn load_match(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let origin = load_subject(vm, parts)?;
    let (last_group, groups) = (parts.take::<usize>(&vm.heap)?, parts.rows::<2>(&vm.heap)?);
    if groups.len() != vm[origin.pattern].program.group_count + 1 || last_group >= groups.len() {
        return Err(malformed());
    }
    vm.charge(groups.len())?;
    let mut found = Match { origin, spans: Default::default(), last_group: last_group as u32 };
    for group in groups {
        found.spans.extend(match *group {
            [Value::Int(start), Value::Int(end)] => [start, end].map(|at| byte_offset(&vm.heap, origin.string, at)),
            [Value::Unbound, Value::Unbound] => [UNSET; 2],
            _ => return Err(malformed()),
        });
    }
    Ok(Box::new(found))
}

fn save_scanner(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Scanner { progress, is_finished, .. } = vm.heap.object(value).ok_or_else(malformed)?;
    let mut parts = save_subject(&vm.heap, progress);
    parts.extend([progress.index(&vm.heap, progress.next_byte).save(), progress.was_empty.save(), is_finished.save()]);
    Ok(parts)
}

fn load_scanner(vm: &mut Vm, class: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let subject = load_subject(vm, parts)?;
    let next_byte = byte_offset(&vm.heap, subject.string, parts.take(&vm.heap)?);
    let progress = Progress { next_byte, was_empty: parts.take(&vm.heap)?, ..subject };
    Ok(Box::new(Scanner { class, progress, is_finished: parts.take(&vm.heap)? }))
}
