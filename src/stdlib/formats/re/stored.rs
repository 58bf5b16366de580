//! The forms in which checkpoints hold matches and scanners. Positions are stored as scripts count them.

use super::found::Match;
use super::pattern::Pattern;
use super::scanner::{ITERATOR, SCANNER, Scanner};
use super::subject::{Progress, Search, byte_offset};
use crate::prelude::*;
use crate::serialize::{Form, Stage};
use crate::stdlib::formats::reduction;
use crate::stdlib::formats::regex::{UNSET, flags};

/// Stored state names these.
pub static FUNCTIONS: &[Native] = &[
    native!(restore_pattern, "re._restore_pattern(source, flags, /)"),
    native!(restore_match, "re._restore_match(origin, edges, lastindex, /)"),
    native!(restore_scanner, "re._restore_scanner(origin, is_iterator, is_finished, /)"),
];

/// Without the flag that text implies, so that compiling the same source again finds it in the cache.
fn restore_pattern(vm: &mut Vm, source: Value, flags: i64) -> Res<Ref<Pattern>> {
    super::cache::compile(vm, source, (flags & !i64::from(flags::UNICODE)).into())
}

fn describe(vm: &mut Vm, progress: Progress) -> Res {
    let [start, end, next] =
        [progress.window[0], progress.window[1], progress.next_byte].map(|byte| progress.index(&vm.heap, byte).into());
    vm.new_tuple(&[progress.pattern.into(), progress.string, start, end, next, progress.was_empty.into()])
}

fn restore(vm: &mut Vm, description: Value) -> Res<Progress> {
    let mut parts = [Value::Unbound; 6];
    vm.unpack(description, &mut parts)?;
    let [pattern, string, start, end, next, was_empty] = parts;
    let (pattern, bounds) = (Ref::<Pattern>::from_arg(vm, pattern)?, [vm.to_index(start)?, vm.to_index(end)?]);
    let (next, was_empty) = (vm.to_index(next)?, vm.truth(was_empty)?);
    let progress = Search::new(vm, pattern, string, bounds.map(Some))?.finish(vm);
    Ok(Progress { next_byte: byte_offset(&vm.heap, string, next), was_empty, ..progress })
}

pub fn reduce_match(vm: &mut Vm, this: Ref<Match>) -> Res {
    let Match { origin, spans, last_group } = vm[this].clone();
    let edge = |&byte: &u32| if byte == UNSET { Value::None } else { origin.index(&vm.heap, byte).into() };
    let edges: Vec<Value> = spans.iter().map(edge).collect();
    let arguments = [describe(vm, origin)?, vm.new_tuple(&edges)?, i64::from(last_group).into()];
    reduction(vm, "re", "_restore_match", &arguments)
}

fn restore_match(vm: &mut Vm, origin: Value, edges: TupleId, last_group: i64) -> Res<Ref<Match>> {
    let origin = restore(vm, origin)?;
    let group_count = vm[origin.pattern].program.group_count;
    if vm[edges].len() != 2 * (group_count + 1) || !(0..=group_count as i64).contains(&last_group) {
        fail!(ValueError, "the stored match does not fit its pattern");
    }
    vm.charge(group_count)?;
    let offset = |edge: &Value| edge.small_int().map_or(UNSET, |index| byte_offset(&vm.heap, origin.string, index));
    let spans = vm[edges].iter().map(offset).collect();
    vm.new_object(Match { origin, spans, last_group: last_group as u32 })
}

pub fn reduce_scanner(vm: &mut Vm, this: Ref<Scanner>) -> Res {
    let Scanner { class, progress, is_finished } = vm[this];
    let arguments = [describe(vm, progress)?, (class == &ITERATOR).into(), is_finished.into()];
    reduction(vm, "re", "_restore_scanner", &arguments)
}

fn restore_scanner(vm: &mut Vm, origin: Value, is_iterator: bool, is_finished: bool) -> Res<Ref<Scanner>> {
    let progress = restore(vm, origin)?;
    vm.new_object(Scanner { class: if is_iterator { &ITERATOR } else { &SCANNER }, progress, is_finished })
}

pub static FORMS: &[Form] = &[
    Form::reduced(&super::PATTERN, Some(("re", "_restore_pattern"))),
    Form::reduced(&super::MATCH, Some(("re", "_restore_match"))).stage(Stage::Derived),
    Form::reduced(&SCANNER, Some(("re", "_restore_scanner"))).stage(Stage::Derived),
    Form::reduced(&ITERATOR, Some(("re", "_restore_scanner"))).stage(Stage::Derived).named("re.callable_iterator"),
];
