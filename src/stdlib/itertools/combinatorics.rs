//! `product`, `permutations`, `combinations` and `combinations_with_replacement`: one odometer, four ways to turn it.

use super::class;
use crate::builtins::{sequence, tuple};
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::state::{Form, Part, Parts, choice, malformed};

pub static PRODUCT: Type = class!("product", native!(raw product, "product(...)"), next);
pub static PERMUTATIONS: Type = class!("permutations", native!(permutations, "permutations(iterable, r=)"), next);
pub static COMBINATIONS: Type = class!(
    "combinations",
    native!(
        |vm: &mut Vm, items: Value, size: i64| choose(vm, Rule::Combinations, items, Some(size)),
        "combinations(iterable, r)"
    ),
    next
);
pub static COMBINATIONS_WITH_REPLACEMENT: Type = class!(
    "combinations_with_replacement",
    native!(
        |vm: &mut Vm, items: Value, size: i64| choose(vm, Rule::WithReplacement, items, Some(size)),
        "combinations_with_replacement(iterable, r)"
    ),
    next
);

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
    /// Moves to the next setting. Returns the number of positions that it went over, or `None` after the last setting.
    fn turn(&mut self) -> Option<usize> {
        let Self { rule, ref pools, ref mut positions, wheels, .. } = *self;
        let last_position = |wheel: usize| match rule {
            Rule::Combinations => pools[0].length - (wheels - wheel),
            _ => pools[wheel % pools.len()].length - 1,
        };
        if rule == Rule::Permutations {
            return next_permutation(positions, wheels);
        }
        let wheel = (0..wheels).rfind(|&wheel| positions[wheel] < last_position(wheel))?;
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
    let odometer = &mut vm[this];
    let work = match odometer.progress {
        Progress::Fresh => Some(0),
        Progress::Started => odometer.turn(),
        Progress::Ended => None,
    };
    odometer.progress = if work.is_some() { Progress::Started } else { Progress::Ended };
    let (Some(work), wheels) = (work, odometer.wheels) else { return Ok(None) };
    vm.charge_items(work + wheels)?;
    sequence::reserve_items(vm, wheels)?;
    let Odometer { pools, positions, .. } = &vm[this];
    let mut row = Tuple::with_capacity(wheels);
    row.extend(positions[..wheels].iter().zip(pools.iter().cycle()).map(|(&position, pool)| vm[pool.items][position]));
    Ok(Some(vm.alloc(row)?.into()))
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
