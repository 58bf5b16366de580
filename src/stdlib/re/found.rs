//! `re.Match`.

use std::ops::Range;

use smallvec::SmallVec;

use super::pattern::by_group_name;
use super::subject::{Content, Progress, group_range};
use super::{itself, short_repr, substitute};
use crate::builtins::str::{Str, count_chars};
use crate::prelude::*;

/// The longest group that the VM copies without leaving its loop.
const QUICK_BYTES: usize = 128;

/// How much of the matched text a repr shows.
const SHOWN_CHARACTERS: usize = 50;

#[derive(Clone)]
pub struct Match {
    pub origin: Progress,
    /// A start and an end in bytes, for the whole and for each group.
    pub spans: SmallVec<[u32; 12]>,
    /// Zero for none.
    pub last_group: u32,
}

impl Match {
    fn group_count(&self) -> usize {
        self.spans.len() / 2 - 1
    }

    /// The group that an int or a string stands for.
    #[inline]
    fn number(&self, heap: &Heap, label: Value) -> Option<usize> {
        match label {
            Value::Str(name) => heap[self.origin.pattern].program.group_named(heap.str(name)),
            _ => usize::try_from(label.small_int()?).ok().filter(|&number| number <= self.group_count()),
        }
    }
}

impl Object for Match {
    fn class(&self) -> &'static Type {
        &MATCH
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.origin.trace(tracer);
    }

    fn extra_bytes(&self) -> usize {
        if self.spans.spilled() { size_of_val(self.spans.as_slice()) } else { 0 }
    }
}

pub static MATCH: Type = Type::new("re.Match").inert().pure().members(&[MEMBERS]).generic().uniterable();

static MEMBERS: &[Native] = &[
    native!(raw group, "Match.group(self, ...)").quick(quick_group),
    native!(one_group, "Match.__getitem__(self, key, /)"),
    native!(groups, "Match.groups(self, /, default=)"),
    native!(groupdict, "Match.groupdict(self, /, default=)"),
    native!(edge::<0>, "Match.start(self, group=, /)").quick(quick_edge::<0>),
    native!(edge::<1>, "Match.end(self, group=, /)").quick(quick_edge::<1>),
    native!(span, "Match.span(self, group=, /)"),
    native!(substitute::expand, "Match.expand(self, /, template)"),
    getter!(|vm: &mut Vm, this: Ref<Match>| Ok(vm[this].origin.string), "Match.string"),
    getter!(|vm: &mut Vm, this: Ref<Match>| Ok(vm[this].origin.pattern), "Match.re"),
    getter!(window_edge::<0>, "Match.pos"),
    getter!(window_edge::<1>, "Match.endpos"),
    getter!(lastindex, "Match.lastindex"),
    getter!(lastgroup, "Match.lastgroup"),
    getter!(regs, "Match.regs"),
    native!(repr, "Match.__repr__(self)"),
    native!(itself, "Match.__copy__(self)"),
    native!(itself, "Match.__deepcopy__(self, memo, /)"),
];

/// The group that `label` stands for; the whole match if it is absent.
fn number(vm: &mut Vm, this: Ref<Match>, label: Value) -> Res<usize> {
    let plain = match vm.heap.payload(label) {
        Value::Unbound => return Ok(0),
        plain @ Value::Int(_) => plain,
        plain @ Value::Str(name) => {
            vm.charge_bytes(vm.str(name).len())?;
            plain
        }
        _ => vm.try_index(label)?.unwrap_or(Value::None),
    };
    vm[this].number(&vm.heap, plain).ok_or_else(|| error!(IndexError, "no such group"))
}

fn text_of(vm: &mut Vm, this: Ref<Match>, number: usize, default: Value) -> Res {
    let found = &vm[this];
    match (group_range(&found.spans, number), found.origin.string) {
        (None, _) => Ok(default.bound().unwrap_or(Value::None)),
        (Some(range), string @ Value::Str(id)) if range.len() == vm.str(id).len() => Ok(string),
        (Some(range), string) => Content::of(vm, string)?.slice(vm, range),
    }
}

fn one_group(vm: &mut Vm, this: Ref<Match>, label: Value) -> Res {
    let number = number(vm, this, label)?;
    text_of(vm, this, number, Value::None)
}

/// The subject and the extent of the group that a call names, where that is quick to tell.
#[inline]
fn quick_range(heap: &Heap, arguments: &[Value]) -> Option<(StrId, Range<usize>)> {
    let (found, label) = match *arguments {
        [this] => (heap.object::<Match>(this)?, Value::Int(0)),
        [_, Value::Str(name)] if heap[name].char_count() > QUICK_BYTES => return None,
        [this, label] => (heap.object(this)?, label),
        _ => return None,
    };
    let Value::Str(string) = found.origin.string else { return None };
    Some((string, group_range(&found.spans, found.number(heap, label)?)?))
}

fn quick_group(heap: &mut Heap, arguments: &[Value]) -> Value {
    let text = quick_range(heap, arguments).and_then(|(string, range)| heap.str(string).get(range));
    match text.filter(|text| heap.has_room() && text.len() <= QUICK_BYTES) {
        Some(text) => heap.put(Str::copied(text, count_chars(text))).into(),
        None => Value::Unbound,
    }
}

fn quick_edge<const SIDE: usize>(heap: &mut Heap, arguments: &[Value]) -> Value {
    match quick_range(heap, arguments) {
        Some((string, range)) if heap[string].char_count() == heap.str(string).len() => {
            [range.start, range.end][SIDE].into()
        }
        _ => Value::Unbound,
    }
}

/// A tuple of `item` for each of `0..count`.
fn tuple_of(vm: &mut Vm, count: usize, item: &dyn Fn(&mut Vm, usize) -> Res) -> Res {
    vm.charge(count)?;
    let items = (0..count).map(|index| item(vm, index)).collect::<Res<SmallVec<[Value; 8]>>>()?;
    vm.new_tuple(&items)
}

fn group(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, labels) = args.split_first();
    labels.named(vm, "Match.group", [])?;
    let this = Ref::from_arg(vm, this)?;
    match *labels.positional {
        [] => one_group(vm, this, Value::Unbound),
        [label] => one_group(vm, this, label),
        ref labels => tuple_of(vm, labels.len(), &|vm, index| one_group(vm, this, labels[index])),
    }
}

fn groups(vm: &mut Vm, this: Ref<Match>, default: Value) -> Res {
    tuple_of(vm, vm[this].group_count(), &|vm, index| text_of(vm, this, index + 1, default))
}

fn groupdict(vm: &mut Vm, this: Ref<Match>, default: Value) -> Res<DictId> {
    by_group_name(vm, vm[this].origin.pattern, &|vm, number| text_of(vm, this, number, default))
}

/// Where a group starts (side 0) or ends (side 1), in characters.
fn position(vm: &Vm, this: Ref<Match>, number: usize, side: usize) -> i64 {
    let Match { origin, spans, .. } = &vm[this];
    group_range(spans, number).map_or(-1, |_| origin.index(&vm.heap, spans[2 * number + side]) as i64)
}

fn window_edge<const SIDE: usize>(vm: &mut Vm, this: Ref<Match>) -> Res<usize> {
    let origin = &vm[this].origin;
    Ok(origin.index(&vm.heap, origin.window[SIDE]))
}

fn edge<const SIDE: usize>(vm: &mut Vm, this: Ref<Match>, label: Value) -> Res<i64> {
    let number = number(vm, this, label)?;
    Ok(position(vm, this, number, SIDE))
}

fn span(vm: &mut Vm, this: Ref<Match>, label: Value) -> Res {
    let number = number(vm, this, label)?;
    let ends = [position(vm, this, number, 0).into(), position(vm, this, number, 1).into()];
    vm.new_tuple(&ends)
}

fn regs(vm: &mut Vm, this: Ref<Match>) -> Res {
    tuple_of(vm, vm[this].group_count() + 1, &|vm, number| span(vm, this, number.into()))
}

fn lastindex(vm: &mut Vm, this: Ref<Match>) -> Res<Option<i64>> {
    Ok(Some(vm[this].last_group.into()).filter(|&number| number != 0))
}

fn lastgroup(vm: &mut Vm, this: Ref<Match>) -> Res<Option<Value>> {
    let program = vm[vm[this].origin.pattern].program.clone();
    // Names are in the order of their groups.
    let index = program.group_names.binary_search_by_key(&vm[this].last_group, |_, &number| number);
    index.ok().and_then(|index| program.group_names.get_index(index)).map(|(name, _)| vm.new_str(name)).transpose()
}

fn repr(vm: &mut Vm, this: Ref<Match>) -> Res<String> {
    let (start, end) = (position(vm, this, 0, 0), position(vm, this, 0, 1));
    let whole = text_of(vm, this, 0, Value::None)?;
    Ok(format!("<re.Match object; span=({start}, {end}), match={}>", short_repr(vm, whole, SHOWN_CHARACTERS)?))
}
