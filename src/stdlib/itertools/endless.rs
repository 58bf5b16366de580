//! `count`, `cycle` and `repeat`.

use super::{add, class, pull, quick_sum, state};
use crate::builtins::sequence;
use crate::prelude::*;
use crate::state::{Form, form};

pub static COUNT: Type = class!("count", native!(count, "count(start=, step=)"), next_number)
    .quick_items(|heap, this, _| {
        let this = heap.downcast::<Count>(this)?;
        let count = &mut heap[this];
        quick_sum(count.next, count.step).map(|following| std::mem::replace(&mut count.next, following))
    })
    .members(&[&[native!(count_repr, "count.__repr__(self)")]]);
pub static CYCLE: Type =
    class!("cycle", native!(cycle, "cycle.__new__(iterable, /)"), next_in_cycle).quick_items(|heap, this, _| {
        let this = heap.downcast::<Cycle>(this)?;
        if heap[this].source.is_bound() { None } else { go_round(heap, this) }
    });
pub static REPEAT: Type = class!("repeat", native!(repeat, "repeat(object, times=)"), next_repeat)
    .quick_items(|heap, this, _| repeat_once(heap, heap.downcast(this)?))
    .members(&[&[
        native!(repeat_repr, "repeat.__repr__(self)"),
        native!(repeat_length_hint, "repeat.__length_hint__(self)"),
    ]]);

/// `name(arguments)`, under the name of the class of `this`.
fn call_text(vm: &mut Vm, this: Value, arguments: &[Value]) -> Res<TextBuf> {
    let (name, arguments) = (vm.class_name(vm.type_of(this)), vm.new_tuple(arguments)?);
    TextBuf::written(|out| {
        out.push_str(vm, &name)?;
        out.push(vm, '(')?;
        sequence::write_items(vm, out, arguments)?;
        out.push(vm, ')')
    })
}

#[derive(Clone, Copy)]
struct Count {
    next: Value,
    step: Value,
}

state!(Count, COUNT, next, step);

fn count(vm: &mut Vm, start: Value, step: Value) -> Res<Ref<Count>> {
    let (next, step) = (start.bound().unwrap_or(Value::Int(0)), step.bound().unwrap_or(Value::Int(1)));
    for number in [next, step] {
        let converts = [names::INDEX, names::INT, names::FLOAT].into_iter().any(|name| vm.has_special(number, name));
        if !converts && !vm.is_a(number, &crate::builtins::complex::COMPLEX) {
            fail!(TypeError, "a number is required");
        }
    }
    // Counting by one from a bool, or from an instance of a subclass of int, gives plain ints.
    vm.new_object(match [next, step].map(|number| vm.heap.payload(number).small_int()) {
        [Some(next), Some(1)] => Count { next: next.into(), step: Value::Int(1) },
        _ => Count { next, step },
    })
}

fn next_number(vm: &mut Vm, this: Ref<Count>) -> Res<Option<Value>> {
    let Count { next, step } = vm[this];
    vm.root(next);
    vm[this].next = add(vm, next, step)?;
    Ok(Some(next))
}

fn count_repr(vm: &mut Vm, this: This<Ref<Count>>) -> Res<TextBuf> {
    let Count { next, step } = vm[this.inner];
    let is_usual_step = vm.heap.payload(step).small_int() == Some(1);
    call_text(vm, this.value, &[next, step][..if is_usual_step { 1 } else { 2 }])
}

#[derive(Clone, Copy)]
struct Cycle {
    /// Unbound once it has ended. From then on, `position` goes round `seen`.
    source: Value,
    seen: ListId,
    position: usize,
}

state!(Cycle, CYCLE, source, seen);

fn cycle(vm: &mut Vm, iterable: Value) -> Res<Ref<Cycle>> {
    let (source, seen) = (vm.iter(iterable)?, vm.empty_list()?);
    vm.new_object(Cycle { source, seen, position: 0 })
}

fn next_in_cycle(vm: &mut Vm, this: Ref<Cycle>) -> Res<Option<Value>> {
    let item = pull(vm, vm[this].source)?;
    if let Some(item) = item {
        vm.push(vm[this].seen, item)?;
        return Ok(Some(item));
    }
    Ok(go_round(&mut vm.heap, this))
}

fn go_round(heap: &mut Heap, this: Ref<Cycle>) -> Option<Value> {
    let Cycle { seen, position, .. } = heap[this];
    let following = if position + 1 < heap[seen].len() { position + 1 } else { 0 };
    heap[this] = Cycle { source: Value::Unbound, seen, position: following };
    heap[seen].get(position).copied()
}

#[derive(Clone, Copy)]
struct Repeat {
    item: Value,
    remaining: Option<usize>,
}

state!(Repeat, REPEAT, item);

fn repeat(vm: &mut Vm, item: Value, Opt(times): Opt<i64>) -> Res<Ref<Repeat>> {
    vm.new_object(Repeat { item, remaining: times.map(|times| times.max(0) as usize) })
}

fn next_repeat(vm: &mut Vm, this: Ref<Repeat>) -> Res<Option<Value>> {
    Ok(repeat_once(&mut vm.heap, this))
}

fn repeat_once(heap: &mut Heap, this: Ref<Repeat>) -> Option<Value> {
    let repeat = &mut heap[this];
    if let Some(remaining) = &mut repeat.remaining {
        *remaining = remaining.checked_sub(1)?;
    }
    Some(repeat.item)
}

impl Repeat {
    fn arguments(self) -> Vec<Value> {
        [self.item].into_iter().chain(self.remaining.map(Value::from)).collect()
    }
}

fn repeat_repr(vm: &mut Vm, this: This<Ref<Repeat>>) -> Res<TextBuf> {
    call_text(vm, this.value, &vm[this.inner].arguments())
}

fn repeat_length_hint(vm: &mut Vm, this: Ref<Repeat>) -> Res<usize> {
    vm[this].remaining.ok_or_else(|| error!(TypeError, "len() of unsized object"))
}

pub static FORMS: &[Form] = &[
    form!(COUNT, Count [] { next, step }),
    form!(CYCLE, Cycle [source] { seen, position }),
    form!(REPEAT, Repeat [] { item, remaining }),
];
