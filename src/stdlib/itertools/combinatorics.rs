//! `product`, `permutations`, `combinations` and `combinations_with_replacement`: one odometer, four ways to turn it.

use super::class;
use crate::builtins::{sequence, tuple};
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::state::{Form, Part, Parts, choice, malformed};

pub static PRODUCT: Type = stepped(class!("product", native!(raw product, "product(...)"), next));
pub static PERMUTATIONS: Type =
    stepped(class!("permutations", native!(permutations, "permutations(iterable, r=)"), next));
pub static COMBINATIONS: Type = stepped(class!(
    "combinations",
    native!(
        |vm: &mut Vm, items: Value, size: i64| choose(vm, Rule::Combinations, items, Some(size)),
        "combinations(iterable, r)"
    ),
    next
));
pub static COMBINATIONS_WITH_REPLACEMENT: Type = stepped(class!(
    "combinations_with_replacement",
    native!(
        |vm: &mut Vm, items: Value, size: i64| choose(vm, Rule::WithReplacement, items, Some(size)),
        "combinations_with_replacement(iterable, r)"
    ),
    next
));

/// The most positions that a quick step goes over.
const QUICK_POSITIONS: usize = 16;

const fn stepped(class: Type) -> Type {
    class
        .quick_items(|heap, this, _| {
            let this = heap.has_room().then(|| quick_turn(heap, this, |_| true))??;
            Some(heap.put(row(heap, this)).into())
        })
        .quick_pairs(|heap, this, _| {
            let this = quick_turn(heap, this, |wheels| wheels == 2)?;
            let odometer = &heap[this];
            Some((odometer.item(heap, 0), odometer.item(heap, 1)))
        })
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Product,
    Permutations,
    Combinations,
    WithReplacement,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Fresh,
    Started,
    Ended,
}

#[derive(Clone, Copy)]
struct Pool {
    items: TupleId,
    length: usize,
}

impl Pool {
    fn of(heap: &Heap, items: TupleId) -> Self {
        Self { items, length: heap[items].len() }
    }
}

/// Each item of a row is chosen by one wheel.
#[derive(Clone)]
struct Odometer {
    rule: Rule,
    progress: Progress,
    /// What the wheels choose from. They take the pools in turn.
    pools: Vec<Pool>,
    /// Each wheel's position in its pool. For permutations, the unused positions follow, in rising order.
    positions: Vec<usize>,
    wheels: usize,
}

impl Object for Odometer {
    fn class(&self) -> &'static Type {
        match self.rule {
            Rule::Product => &PRODUCT,
            Rule::Permutations => &PERMUTATIONS,
            Rule::Combinations => &COMBINATIONS,
            Rule::WithReplacement => &COMBINATIONS_WITH_REPLACEMENT,
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.pools.iter().for_each(|pool| tracer.value(pool.items));
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.pools[..]) + size_of_val(&self.positions[..])
    }
}

impl Odometer {
    fn pool(&self, wheel: usize) -> Pool {
        // This spares the usual cases a division.
        match self.pools[..] {
            [only] => only,
            _ => self.pools.get(wheel).copied().unwrap_or_else(|| self.pools[wheel % self.pools.len()]),
        }
    }

    fn item(&self, heap: &Heap, wheel: usize) -> Value {
        heap[self.pool(wheel).items][self.positions[wheel]]
    }

    /// [`turn`](Self::turn), but for the first setting, which is there already.
    fn advance(&mut self) -> Option<usize> {
        let work = match self.progress {
            Progress::Fresh => Some(0),
            Progress::Started => self.turn(),
            Progress::Ended => None,
        };
        self.progress = if work.is_some() { Progress::Started } else { Progress::Ended };
        work
    }

    /// Moves to the next setting. Returns the number of positions that it went over, or `None` after the last setting.
    fn turn(&mut self) -> Option<usize> {
        let Self { rule, wheels, .. } = *self;
        if rule == Rule::Permutations {
            return next_permutation(&mut self.positions, wheels);
        }
        let last_position =
            |wheel| self.pool(wheel).length - if rule == Rule::Combinations { wheels - wheel } else { 1 };
        let wheel = (0..wheels).rfind(|&wheel| self.positions[wheel] < last_position(wheel))?;
        let positions = &mut self.positions;
        positions[wheel] += 1;
        for later in wheel + 1..wheels {
            positions[later] = match rule {
                Rule::Product => 0,
                _ => positions[later - 1] + usize::from(rule == Rule::Combinations),
            };
        }
        Some(wheels - wheel)
    }
}

/// The next arrangement, in dictionary order, of the first `wheels` positions.
fn next_permutation(positions: &mut [usize], wheels: usize) -> Option<usize> {
    let (used, unused) = positions.split_at_mut(wheels);
    let last = used.last_mut()?;
    if let Some(larger) = unused.get_mut(unused.partition_point(|position| position < last)) {
        std::mem::swap(last, larger);
        return Some(1);
    }
    unused.reverse();
    let pivot = positions.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = positions.iter().rposition(|&position| position > positions[pivot])?;
    positions.swap(pivot, successor);
    positions[pivot + 1..].reverse();
    Some(positions.len() - pivot)
}

fn new(vm: &mut Vm, rule: Rule, iterables: &[Value], wheels: Option<usize>) -> Res<Ref<Odometer>> {
    vm.charge(iterables.len())?;
    let pool_of = |&iterable: &Value| tuple::from_iterable(vm, iterable).map(|items| Pool::of(&vm.heap, items));
    let pools = iterables.iter().map(pool_of).collect::<Res<Vec<_>>>()?;
    let smallest = pools.iter().map(|pool| pool.length).min().unwrap_or_default();
    let wheels = wheels.unwrap_or(smallest);
    let is_distinct = matches!(rule, Rule::Permutations | Rule::Combinations);
    let is_possible = smallest >= if is_distinct { wheels } else { wheels.min(1) };
    let count = match rule {
        _ if !is_possible => 0,
        Rule::Permutations => smallest,
        _ => wheels,
    };
    sequence::reserve_items(vm, count)?;
    let positions = (0..count).map(|position| if is_distinct { position } else { 0 }).collect();
    let progress = if is_possible { Progress::Fresh } else { Progress::Ended };
    vm.new_object(Odometer { rule, progress, pools, positions, wheels })
}

fn product(vm: &mut Vm, args: Args) -> Res {
    let [repeat] = args.named(vm, "product", ["repeat"])?;
    let repeat = if repeat.is_bound() { vm.to_index(repeat)? } else { 1 };
    let repeat = usize::try_from(repeat).map_err(|_| error!(ValueError, "repeat argument cannot be negative"))?;
    let iterables = if repeat == 0 { &[] } else { args.positional };
    let wheels = iterables.len().saturating_mul(repeat);
    if wheels > i64::MAX as usize / size_of::<usize>() {
        fail!(OverflowError, "repeat argument too large");
    }
    new(vm, Rule::Product, iterables, Some(wheels)).map(Value::from)
}

fn choose(vm: &mut Vm, rule: Rule, iterable: Value, size: Option<i64>) -> Res<Ref<Odometer>> {
    let size = size.map(usize::try_from).transpose().map_err(|_| error!(ValueError, "r must be non-negative"))?;
    new(vm, rule, &[iterable], size)
}

fn permutations(vm: &mut Vm, iterable: Value, size: Option<Value>) -> Res<Ref<Odometer>> {
    if size.is_some_and(|size| !vm.is_a(size, &crate::builtins::int::INT)) {
        fail!(TypeError, "Expected int as r");
    }
    let size = size.map(|size| vm.to_index(size)).transpose()?;
    choose(vm, Rule::Permutations, iterable, size)
}

fn next(vm: &mut Vm, this: Ref<Odometer>) -> Res<Option<Value>> {
    let (Some(work), wheels) = (vm[this].advance(), vm[this].wheels) else { return Ok(None) };
    vm.charge_items(work + wheels)?;
    sequence::reserve_items(vm, wheels)?;
    Ok(Some(vm.alloc(row(&vm.heap, this))?.into()))
}

/// Moves to the next setting, if there is one and the number of wheels `suits`.
fn quick_turn(heap: &mut Heap, this: Value, suits: fn(usize) -> bool) -> Option<Ref<Odometer>> {
    let this = heap.downcast::<Odometer>(this)?;
    let odometer = &mut heap[this];
    (odometer.positions.len() <= QUICK_POSITIONS && suits(odometer.wheels)).then(|| odometer.advance())??;
    Some(this)
}

#[inline]
fn row(heap: &Heap, this: Ref<Odometer>) -> Tuple {
    let odometer = &heap[this];
    let item = |wheel| odometer.item(heap, wheel);
    match odometer.wheels {
        2 => Tuple::from_buf_and_len([item(0), item(1), Value::Unbound], 2),
        3 => Tuple::from_buf([item(0), item(1), item(2)]),
        wheels => Tuple::from_vec((0..wheels).map(item).collect()),
    }
}

choice!(Progress: Fresh, Started, Ended);

pub static FORMS: &[Form] = &[
    Form::new(&PRODUCT, save, |vm, _, parts| load(vm, Rule::Product, parts)),
    Form::new(&PERMUTATIONS, save, |vm, _, parts| load(vm, Rule::Permutations, parts)),
    Form::new(&COMBINATIONS, save, |vm, _, parts| load(vm, Rule::Combinations, parts)),
    Form::new(&COMBINATIONS_WITH_REPLACEMENT, save, |vm, _, parts| load(vm, Rule::WithReplacement, parts)),
];

/// Its progress, its pools, and the position in its pool of each item of the latest row.
fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Odometer { progress, pools, positions, wheels, .. } = vm.heap.object(value).ok_or_else(malformed)?;
    let mut parts = vec![progress.save()];
    Parts::write_rows(&mut parts, pools.iter().map(|pool| [pool.items.into()]));
    parts.extend(positions.iter().take(*wheels).map(Part::save));
    Ok(parts)
}

fn load(vm: &mut Vm, rule: Rule, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (heap, progress) = (&vm.heap, parts.take(&vm.heap)?);
    let pool = |&[items]: &[Value; 1]| TupleId::load(heap, items).map(|items| Pool::of(heap, items));
    let pools: Vec<_> = parts.rows(heap)?.iter().map(pool).collect::<Option<_>>().ok_or_else(malformed)?;
    let positions = parts.rest()?.iter().map(|&position| usize::load(heap, position));
    let mut positions: Vec<usize> = positions.collect::<Option<_>>().ok_or_else(malformed)?;
    let wheels = positions.len();
    let fit = positions.iter().zip(pools.iter().cycle()).filter(|&(&position, pool)| position < pool.length).count();
    let mut is_possible = fit == wheels && (rule == Rule::Product || pools.len() == 1);
    match rule {
        Rule::Combinations => is_possible &= positions.is_sorted_by(|left, right| left < right),
        Rule::Permutations if is_possible => {
            sequence::reserve_items(vm, pools[0].length)?;
            let used: hashbrown::HashSet<usize> = positions.iter().copied().collect();
            positions.extend((0..pools[0].length).filter(|position| !used.contains(position)));
            is_possible = used.len() == wheels;
        }
        _ => {}
    }
    if is_possible { Ok(Box::new(Odometer { rule, progress, pools, positions, wheels })) } else { Err(malformed()) }
}
