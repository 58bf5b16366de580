//! What lists and tuples share, and what other containers borrow from them.

use super::slice::{Selection, Slice};
use crate::prelude::*;

/// The items that a search looks at between two charges.
const SEARCH_BLOCK: usize = 256;

/// The six comparison methods of a class, from a `fn(&mut Vm, CompareOp, this, other: Value) -> Res`.
macro_rules! comparisons {
    ($class:literal, $this:ty, $compare:path) => {
        comparisons!($class, $this, $compare, Eq "eq" Ne "ne" Lt "lt" Le "le" Gt "gt" Ge "ge")
    };
    ($class:literal, $this:ty, $compare:path, $($op:ident $name:literal)*) => {
        &[$(native!(
            |vm: &mut Vm, this: $this, other: Value| $compare(vm, CompareOp::$op, this, other),
            concat!($class, ".__", $name, "__(self, value, /)")
        )),*]
    };
}

pub(crate) use comparisons;

/// The text that `write` gives.
pub fn shown(write: impl FnOnce(&mut TextBuf) -> Res<()>) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    write(&mut out)?;
    Ok(out)
}

/// The items of an exact list or tuple.
#[inline]
pub fn items(vm: &Vm, sequence: Value) -> &[Value] {
    vm.heap.sequence(sequence).unwrap_or_default()
}

/// Pays for copying `count` items, and checks that they fit.
#[inline]
pub fn reserve_items(vm: &mut Vm, count: usize) -> Res<()> {
    vm.reserve(count.saturating_mul(size_of::<Value>()))?;
    vm.charge(count / 16)
}

/// `left is right or left == right`, for values that need not be rooted.
#[inline]
pub fn items_equal(vm: &mut Vm, left: Value, right: Value) -> Res<bool> {
    match vm.heap.quick_equal(left, right) {
        Some(is_equal) => Ok(is_equal),
        None => vm.compare_bool(CompareOp::Eq, left, right),
    }
}

/// `Heap::quick_order` as `<`, with tuples that begin with different numbers in line: most priorities are such.
#[inline(always)]
pub fn quick_is_less(heap: &Heap, left: Value, right: Value) -> Option<bool> {
    if let (Value::Tuple(left), Value::Tuple(right)) = (left, right) {
        match (heap[left].first(), heap[right].first()) {
            (Some(Value::Int(left)), Some(Value::Int(right))) if left != right => return Some(left < right),
            (Some(Value::Float(left)), Some(Value::Float(right))) if left.get() != right.get() && left != right => {
                return Some(left.get() < right.get());
            }
            _ => {}
        }
    }
    heap.quick_order(left, right).map(std::cmp::Ordering::is_lt)
}

/// `left < right`, for values that need not be rooted.
#[inline]
pub fn item_is_less(vm: &mut Vm, left: Value, right: Value) -> Res<bool> {
    match quick_is_less(&vm.heap, left, right) {
        Some(is_less) => Ok(is_less),
        None => vm.compare_bool(CompareOp::Lt, left, right),
    }
}

/// How many items at the start of two slices are the same objects.
fn identical_prefix(left: &[Value], right: &[Value]) -> usize {
    let is_same = |(left, right): &(&Value, &Value)| match (left, right) {
        (Value::Int(left), Value::Int(right)) => left == right,
        _ => left == right,
    };
    left.iter().zip(right).take_while(is_same).count()
}

/// Compares two exact lists or two exact tuples.
pub fn compare(vm: &mut Vm, op: CompareOp, left: Value, right: Value) -> Res {
    let lengths = |vm: &Vm| items(vm, left).len().cmp(&items(vm, right).len());
    if op.is_equality() && matches!(left, Value::List(_)) && lengths(vm).is_ne() {
        return Ok((op == CompareOp::Ne).into());
    }
    let pair_at = |vm: &Vm, at: usize| Some((*items(vm, left).get(at)?, *items(vm, right).get(at)?));
    let mut position = identical_prefix(items(vm, left), items(vm, right));
    vm.charge(position / 16)?;
    while let Some((first, second)) = pair_at(vm, position) {
        if position.is_multiple_of(4) {
            vm.charge(1)?;
        }
        if !items_equal(vm, first, second)? {
            break;
        }
        position += 1;
    }
    match pair_at(vm, position) {
        None => Ok(op.holds(lengths(vm)).into()),
        Some(_) if op.is_equality() => Ok((op == CompareOp::Ne).into()),
        Some((first, second)) => vm.compare(op, first, second),
    }
}

/// The position of the first item that may equal `wanted`: those before it plainly do not.
#[inline]
fn skip_unequal(heap: &Heap, items: &[Value], wanted: Value) -> Option<usize> {
    match wanted {
        Value::Int(wanted) => items.iter().position(|item| !matches!(*item, Value::Int(int) if int != wanted)),
        Value::Str(wanted) if heap[wanted].char_count() <= SEARCH_BLOCK => {
            let (text, length) = (heap.str(wanted), heap[wanted].char_count());
            let differs = |id: StrId| heap[id].char_count() != length || heap.str(id) != text;
            items.iter().position(|item| !matches!(*item, Value::Str(id) if differs(id)))
        }
        _ => items.iter().position(|&item| heap.quick_equal(item, wanted) != Some(false)),
    }
}

/// The first position in `start..stop` at which an exact list or tuple holds `wanted`.
pub fn find(vm: &mut Vm, sequence: Value, wanted: Value, mut start: usize, stop: usize) -> Res<Option<usize>> {
    loop {
        let all = items(vm, sequence);
        let end = all.len().min(stop).min(start.saturating_add(SEARCH_BLOCK));
        let Some(block) = all.get(start..end).filter(|block| !block.is_empty()) else { return Ok(None) };
        let candidate = skip_unequal(&vm.heap, block, wanted).map(|offset| (start + offset, block[offset]));
        let next = candidate.map_or(end, |(position, _)| position + 1);
        vm.charge(1 + (next - start) / if wanted.is_on_heap() { 8 } else { 32 })?;
        if let Some((position, item)) = candidate
            && items_equal(vm, item, wanted)?
        {
            return Ok(Some(position));
        }
        start = next;
    }
}

/// Searches an exact list or tuple.
pub fn contains(vm: &mut Vm, sequence: Value, item: Value) -> Res<bool> {
    Ok(find(vm, sequence, item, 0, usize::MAX)?.is_some())
}

pub fn count(vm: &mut Vm, sequence: Value, item: Value) -> Res<usize> {
    let (mut start, mut count) = (0, 0);
    while let Some(position) = find(vm, sequence, item, start, usize::MAX)? {
        (start, count) = (position + 1, count + 1);
    }
    Ok(count)
}

/// The optional `start` or `stop` of an `index` method.
pub struct SearchBound(Option<i64>);

impl FromArg for SearchBound {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        if !value.is_bound() {
            return Ok(Self(None));
        }
        match vm.to_clamped_index(value)? {
            None => fail!(TypeError, "slice indices must be integers or have an __index__ method"),
            bound => Ok(Self(bound)),
        }
    }
}

impl SearchBound {
    pub fn position(self, length: usize, default: usize) -> usize {
        self.0.map_or(default, |bound| from_end(bound, length))
    }
}

/// Counts a negative index from the end, and stops at the start.
pub fn from_end(index: i64, length: usize) -> usize {
    if index < 0 { length.saturating_sub(index.unsigned_abs() as usize) } else { index as usize }
}

/// The position that an index names, if it is in range.
#[inline]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index + length as i64 } else { index } as usize;
    (position < length).then_some(position)
}

/// The `__index__` of a value, if it has one. One that is too large raises `overflow`.
pub fn sized_index(vm: &mut Vm, value: Value, overflow: &'static Type) -> Res<Option<i64>> {
    match vm.try_index(value)?.map(Value::small_int) {
        Some(None) => {
            let class = vm.type_name(value);
            Err(Raise::new(overflow, format_args!("cannot fit '{class}' into an index-sized integer")))
        }
        index => Ok(index.flatten()),
    }
}

/// What stands between the brackets.
pub enum Subscript {
    Index(i64),
    Slice(Slice),
}

impl Subscript {
    pub fn of(vm: &mut Vm, key: Value, class: &str) -> Res<Self> {
        if let Some(&slice) = vm.heap.object::<Slice>(key) {
            return Ok(Self::Slice(slice));
        }
        match sized_index(vm, key, &exceptions::IndexError)? {
            Some(index) => Ok(Self::Index(index)),
            None => fail!(TypeError, "{class} indices must be integers or slices, not {}", vm.type_name(key)),
        }
    }
}

/// The item at an index of an exact list or tuple.
pub fn item_at(vm: &Vm, sequence: Value, index: i64, class: &str) -> Res {
    let items = items(vm, sequence);
    position(index, items.len()).map(|at| items[at]).ok_or_else(|| error!(IndexError, "{class} index out of range"))
}

/// The items that a selection takes from an exact list or tuple.
pub fn select(vm: &mut Vm, sequence: Value, selection: Selection) -> Res<Vec<Value>> {
    reserve_items(vm, selection.count)?;
    let items = items(vm, sequence);
    Ok(match selection.step {
        1 => items[selection.start..][..selection.count].to_vec(),
        _ => selection.positions().map(|position| items[position]).collect(),
    })
}

pub fn concatenated(vm: &mut Vm, left: Value, right: Value) -> Res<Vec<Value>> {
    reserve_items(vm, items(vm, left).len() + items(vm, right).len())?;
    Ok([items(vm, left), items(vm, right)].concat())
}

/// The right operand of a sequence's `*`; zero if it is negative.
pub struct Times(pub usize);

impl FromArg for Times {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        match sized_index(vm, value, &exceptions::OverflowError)? {
            Some(times) => Ok(Self(times.max(0) as usize)),
            None => fail!(TypeError, "can't multiply sequence by non-int of type '{}'", vm.type_name(value)),
        }
    }
}

pub fn repeated(vm: &mut Vm, sequence: Value, Times(times): Times) -> Res<Vec<Value>> {
    reserve_items(vm, items(vm, sequence).len().saturating_mul(times))?;
    Ok(items(vm, sequence).repeat(times))
}

/// Writes the reprs of the items of an exact list or tuple, with commas between them.
pub fn write_items(vm: &mut Vm, out: &mut TextBuf, sequence: Value) -> Res<()> {
    let scope = vm.scope();
    let mut position = 0;
    while let Some(&item) = items(vm, sequence).get(position) {
        vm.charge(1)?;
        vm.root(item);
        if position > 0 {
            out.push_str(vm, ", ")?;
        }
        vm.write_repr(out, item)?;
        vm.release(scope);
        position += 1;
    }
    Ok(())
}

/// The state for a container's `__reduce__`: the attributes of an instance of a subclass, else None.
pub fn instance_state(vm: &mut Vm, value: Value) -> Res {
    if matches!(value, Value::Instance(_)) { vm.call_method(value, "__getstate__", &[]) } else { Ok(Value::None) }
}

/// What `__reduce__` returns for a value that `function(*arguments)` makes.
pub fn reduced(vm: &mut Vm, function: Value, arguments: &[Value]) -> Res {
    let arguments = vm.new_tuple(arguments)?;
    vm.new_tuple(&[function, arguments])
}

/// The `__reduce_ex__` of a value that a checkpoint can save through `__reduce__`, but that `copy` refuses.
pub fn refuse_copy(vm: &mut Vm, this: Value) -> Res {
    fail!(TypeError, "cannot pickle '{}' object", vm.type_name(this))
}
