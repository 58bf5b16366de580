//! `collections.deque`.

mod ends;
mod iterator;
mod sequence;

use std::collections::VecDeque;

use self::ends::End;
use crate::builtins::members::{comparisons, instance_state};
use crate::builtins::sequence::reserve_items;
use crate::prelude::*;
use crate::runtime::heap::MoveBlock;
use crate::state::{Form, Part, Parts, malformed};

#[derive(Clone, Default)]
pub struct Deque {
    items: VecDeque<Value>,
    max_length: Option<usize>,
    /// Moves on whenever an item is added, removed or moved, so that a walk can tell.
    version: u64,
}

impl Object for Deque {
    fn class(&self) -> &'static Type {
        &DEQUE
    }

    fn trace(&self, tracer: &mut Tracer) {
        let (front, back) = self.items.as_slices();
        tracer.values(front);
        tracer.values(back);
    }

    fn extra_bytes(&self) -> usize {
        self.items.capacity() * size_of::<Value>()
    }

    fn relocate(&mut self) {
        self.items.move_block();
    }
}

impl Deque {
    /// The items, for a change that walks must notice.
    #[inline]
    fn change(&mut self) -> &mut VecDeque<Value> {
        self.version += 1;
        &mut self.items
    }

    /// The deque in an exact deque or an instance of a subclass.
    #[inline]
    fn of(heap: &mut Heap, value: Value) -> Option<&mut Self> {
        match heap.payload(value) {
            Value::Object(id) => heap[id].downcast_mut(),
            _ => None,
        }
    }

    fn check_unchanged(&self, version: u64) -> Res<()> {
        if self.version != version {
            fail!(RuntimeError, "deque mutated during iteration");
        }
        Ok(())
    }
}

pub static DEQUE: Type = Type::new("collections.deque")
    .inert()
    .match_kind(MatchKind::Sequence)
    .taking_only_indices()
    .members(&[METHODS, ends::METHODS, sequence::METHODS, comparisons!("deque", This<Ref<Deque>>, compare)])
    .constructor(native!(construct, "deque(iterable=, maxlen=)"))
    .blank(|vm| vm.new_object(Deque::default()).map(Value::from))
    .subclassable()
    .unhashable()
    .sequence()
    .generic();

static METHODS: &[Native] = &[
    native!(init, "deque.__init__(self, iterable=, maxlen=)"),
    getter!(|vm: &mut Vm, this: Ref<Deque>| Ok(vm[this].max_length), "deque.maxlen"),
    native!(|vm: &mut Vm, this: Ref<Deque>| iterator::new(vm, this, End::Left), "deque.__iter__(self)"),
    native!(|vm: &mut Vm, this: Ref<Deque>| iterator::new(vm, this, End::Right), "deque.__reversed__(self)"),
    native!(repr, "deque.__repr__(self)"),
    native!(reduce, "deque.__reduce__(self)"),
    native!(copy, "deque.copy(self)").pure(),
    native!(copy, "deque.__copy__(self)"),
    native!(clear, "deque.clear(self)"),
];

fn construct(vm: &mut Vm, iterable: Value, max_length: Option<Value>) -> Res<Ref<Deque>> {
    let this = vm.new_object(Deque::default())?;
    init(vm, this, iterable, max_length)?;
    Ok(this)
}

fn init(vm: &mut Vm, this: Ref<Deque>, iterable: Value, max_length: Option<Value>) -> Res<()> {
    vm[this].max_length = match max_length {
        None => None,
        Some(length) if !vm.is_a(length, &crate::builtins::int::INT) => fail!(TypeError, "an integer is required"),
        Some(length) => {
            Some(usize::try_from(vm.to_index(length)?).map_err(|_| error!(ValueError, "maxlen must be non-negative"))?)
        }
    };
    clear(vm, this)?;
    if iterable.is_bound() { ends::extend(vm, this, iterable, End::Right) } else { Ok(()) }
}

fn clear(vm: &mut Vm, this: Ref<Deque>) -> Res<()> {
    if !vm[this].items.is_empty() {
        *vm[this].change() = VecDeque::new();
    }
    Ok(())
}

fn copy(vm: &mut Vm, this: This<Ref<Deque>>) -> Res {
    if this.value == this.inner.into() {
        reserve_items(vm, vm[this.inner].items.len())?;
        return vm.new_object(vm[this.inner].clone()).map(Value::from);
    }
    let arguments: Vec<Value> = [this.value].into_iter().chain(vm[this.inner].max_length.map(Value::from)).collect();
    let copy = vm.call(vm.type_of(this.value), &arguments)?;
    if vm.heap.object::<Deque>(copy).is_none() {
        fail!(TypeError, "{}() must return a deque, not {}", vm.type_name(this.value), vm.type_name(copy));
    }
    Ok(copy)
}

fn repr(vm: &mut Vm, this: This<Ref<Deque>>) -> Res<TextBuf> {
    TextBuf::written(|out| {
        let is_shown = vm.guard_repr(this.value, |vm| {
            let (name, items) = (vm.class_name(vm.type_of(this.value)), vm.collect(this.value)?);
            out.push_str(vm, &name)?;
            out.push(vm, '(')?;
            crate::builtins::list::write_repr(vm, out, items)?;
            let limit = vm[this.inner].max_length.map(|length| format!(", maxlen={length}"));
            out.push_str(vm, &limit.unwrap_or_default())?;
            out.push(vm, ')')
        })?;
        if is_shown { Ok(()) } else { out.push_str(vm, "[...]") }
    })
}

fn reduce(vm: &mut Vm, this: This<Ref<Deque>>) -> Res {
    let empty = vm.new_tuple(&[])?;
    let arguments = vm[this.inner].max_length.map_or(Ok(empty), |length| vm.new_tuple(&[empty, length.into()]))?;
    let (state, items) = (instance_state(vm, this.value)?, vm.iter(this.value)?);
    vm.new_tuple(&[vm.type_of(this.value), arguments, state, items])
}

fn compare(vm: &mut Vm, op: CompareOp, this: This<Ref<Deque>>, other: Value) -> Res {
    let Some(other_length) = vm.heap.object::<Deque>(other).map(|other| other.items.len()) else {
        return Ok(Value::NotImplemented);
    };
    if op.is_equality() && (this.value == other || vm[this.inner].items.len() != other_length) {
        return Ok(((this.value == other) == (op == CompareOp::Eq)).into());
    }
    let (lefts, rights) = (vm.iter(this.value)?, vm.iter(other)?);
    let scope = vm.scope();
    loop {
        match (vm.next(lefts)?, vm.next(rights)?) {
            (Some(left), Some(right)) if vm.equal(left, right)? => vm.release(scope),
            (Some(left), Some(right)) => return vm.compare_bool(op, left, right).map(Value::from),
            (left, right) => return Ok(op.holds(left.is_some().cmp(&right.is_some())).into()),
        }
    }
}

pub static FORMS: &[&[Form]] = &[&[Form::new(&DEQUE, save, load)], iterator::FORMS];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Deque { items, max_length, .. } = vm.heap.object(value).ok_or_else(malformed)?;
    Ok([max_length.save()].into_iter().chain(items.iter().copied()).collect())
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (max_length, items): (Option<usize>, _) = (parts.take(&vm.heap)?, parts.rest()?);
    if max_length.is_some_and(|most| items.len() > most) {
        return Err(malformed());
    }
    Ok(Box::new(Deque { items: items.iter().copied().collect(), max_length, version: 0 }))
}
