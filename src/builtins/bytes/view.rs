//! `memoryview`: a one-dimensional window on bytes or a bytearray.

use std::ops::Range;

use super::{BYTES, BytesLike, array, as_slice, buffer_content, class_of, comparison, hex, items, iterator};
use crate::builtins::members::comparisons;
use crate::builtins::sequence::{SearchBound, position, sized_index};
use crate::builtins::slice::{Selection, Slice};
use crate::prelude::*;
use crate::state::{Form, Parts, Stage, malformed};

#[derive(Clone, Copy)]
pub struct View {
    /// Bytes or a bytearray; None once the view is released.
    pub object: Value,
    selection: Selection,
    pub is_read_only: bool,
}

impl Object for View {
    fn class(&self) -> &'static Type {
        &MEMORYVIEW
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.object);
    }
}

impl View {
    /// The part of its object that it shows, if that has no gaps.
    pub fn range(&self) -> Option<Range<usize>> {
        let Selection { start, step, count } = self.selection;
        (step == 1 || count <= 1).then_some(start..start + count)
    }

    /// Fails unless all that it shows is still there.
    pub fn check(&self, heap: &Heap) -> Res<()> {
        let Some(content) = as_slice(heap, self.object) else {
            fail!(ValueError, "operation forbidden on released memoryview object");
        };
        if self.selection.count > 0 && self.selection.span().end > content.len() {
            fail!(BufferError, "the bytearray of this memoryview has shrunk (see CONFORMANCE.md#memoryview)");
        }
        Ok(())
    }

    pub fn get(&self, heap: &Heap, index: usize) -> Res<Option<u8>> {
        self.check(heap)?;
        Ok(as_slice(heap, self.object)
            .filter(|_| index < self.selection.count)
            .map(|all| all[self.selection.position(index)]))
    }

    pub fn gather(&self, vm: &mut Vm) -> Res<Vec<u8>> {
        self.check(&vm.heap)?;
        let content = BytesLike::from_arg(vm, self.object)?;
        items::gather(vm, &content, self.selection)
    }

    /// The positions in its object that a key selects, and whether the key is a slice.
    fn select(&self, vm: &mut Vm, key: Value) -> Res<(Selection, bool)> {
        if let Some(&slice) = vm.heap.object::<Slice>(key) {
            let Selection { start, step, count } = slice.bounds(vm)?.select(self.selection.count);
            let start = if count == 0 { 0 } else { self.selection.position(start) };
            return Ok((Selection { start, step: step.saturating_mul(self.selection.step), count }, true));
        }
        let Some(index) = sized_index(vm, key, &exceptions::IndexError)? else {
            fail!(TypeError, "memoryview: invalid slice key");
        };
        match position(index, self.selection.count) {
            Some(index) => Ok((Selection { start: self.selection.position(index), step: 1, count: 1 }, false)),
            None => fail!(IndexError, "index out of bounds on dimension 1"),
        }
    }
}

/// A view that has not been released.
struct Live(View);

impl FromArg for Live {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let view = *vm.heap.object::<View>(value).ok_or_else(|| mismatch("memoryview", value))?;
        // Script code that runs later in the call may release the view.
        vm.root(view.object);
        view.check(&vm.heap).map(|()| Self(view))
    }
}

pub static MEMORYVIEW: Type = Type::new("memoryview")
    .inert()
    .match_kind(MatchKind::Sequence)
    .members(&[MEMBERS, COMPARISONS])
    .constructor(native!(construct, "memoryview(object)"))
    .generic();

static COMPARISONS: &[Native] = comparisons!("memoryview", Ref<View>, comparison::of_view, "eq" Eq, "ne" Ne);

static MEMBERS: &[Native] = &[
    native!(tobytes, "memoryview.tobytes(self, /, order=)"),
    native!(|vm: &mut Vm, this: This<Live>| vm.collect(this.value), "memoryview.tolist(self, /)"),
    native!(toreadonly, "memoryview.toreadonly(self, /)"),
    native!(hex::hex, "memoryview.hex(self, /, sep=, bytes_per_sep=)"),
    native!(cast, "memoryview.cast(self, /, format, shape=)"),
    native!(count, "memoryview.count(self, value, /)"),
    native!(index, "memoryview.index(self, value, start=, stop=, /)"),
    native!(release, "memoryview.release(self, /)"),
    native!(release, "memoryview.__exit__(self, ...)"),
    native!(|_: &mut Vm, this: This<Live>| Ok(this.value), "memoryview.__enter__(self, /)"),
    native!(|_: &mut Vm, Live(view)| Ok(view.selection.count), "memoryview.__len__(self, /)"),
    native!(|vm: &mut Vm, this: This<Live>| iterator::iter(vm, this.value), "memoryview.__iter__(self, /)"),
    native!(get_item, "memoryview.__getitem__(self, key, /)"),
    native!(set_item, "memoryview.__setitem__(self, key, value, /)"),
    native!(delete_item, "memoryview.__delitem__(self, key, /)"),
    native!(hash, "memoryview.__hash__(self, /)"),
    native!(repr, "memoryview.__repr__(self, /)"),
    getter!(|_: &mut Vm, Live(view)| Ok(view.object), "memoryview.obj"),
    getter!(|_: &mut Vm, Live(view)| Ok(view.selection.count), "memoryview.nbytes"),
    getter!(|_: &mut Vm, Live(view)| Ok(view.is_read_only), "memoryview.readonly"),
    getter!(|_: &mut Vm, _: Live| Ok("B"), "memoryview.format"),
    getter!(|_: &mut Vm, _: Live| Ok(1i64), "memoryview.itemsize"),
    getter!(|_: &mut Vm, _: Live| Ok(1i64), "memoryview.ndim"),
    getter!(|vm: &mut Vm, Live(view)| vm.new_tuple(&[view.selection.count.into()]), "memoryview.shape"),
    getter!(|vm: &mut Vm, Live(view)| vm.new_tuple(&[view.selection.step.into()]), "memoryview.strides"),
    getter!(|vm: &mut Vm, _: Live| vm.new_tuple(&[]), "memoryview.suboffsets"),
    getter!(is_contiguous, "memoryview.contiguous"),
    getter!(is_contiguous, "memoryview.c_contiguous"),
    getter!(is_contiguous, "memoryview.f_contiguous"),
];

fn construct(vm: &mut Vm, object: Value) -> Res<Ref<View>> {
    let view = match class_of(&vm.heap, object).zip(as_slice(&vm.heap, object).map(<[u8]>::len)) {
        Some((class, count)) => {
            View { object, selection: Selection { start: 0, step: 1, count }, is_read_only: class == &BYTES }
        }
        None if vm.is_a(object, &MEMORYVIEW) => Live::from_arg(vm, object)?.0,
        None if vm.has_special(object, "__buffer__") => {
            let class = vm.type_name(object);
            return Err(unsupported!("memoryview", "a memoryview of '{class}' is not available; take bytes() of it"));
        }
        None => fail!(TypeError, "memoryview: a bytes-like object is required, not '{}'", vm.type_name(object)),
    };
    vm.new_object(view)
}

fn is_contiguous(_: &mut Vm, Live(view): Live) -> Res<bool> {
    Ok(view.range().is_some())
}

fn tobytes(vm: &mut Vm, this: This<Live>, order: Option<Text>) -> Res {
    if order.is_some_and(|order| !matches!(&*order, "C" | "F" | "A")) {
        fail!(ValueError, "order must be 'C', 'F' or 'A'");
    }
    let content = buffer_content(vm, this.value)?.unwrap_or_default();
    super::new(vm, &content)
}

fn toreadonly(vm: &mut Vm, Live(view): Live) -> Res<Ref<View>> {
    vm.new_object(View { is_read_only: true, ..view })
}

fn cast(vm: &mut Vm, Live(view): Live, format: Text, shape: Option<Value>) -> Res<Ref<View>> {
    if view.range().is_none() {
        fail!(TypeError, "memoryview: casts are restricted to C-contiguous views");
    }
    if &*format != "B" || shape.is_some() {
        return Err(unsupported!("memoryview", "a memoryview is always a row of unsigned bytes; use struct.unpack"));
    }
    vm.new_object(view)
}

fn count(vm: &mut Vm, this: This<Live>, wanted: Value) -> Res<usize> {
    let mut count = 0;
    vm.for_each(this.value, |vm, item| vm.equal(item, wanted).map(|is_equal| count += usize::from(is_equal)))?;
    Ok(count)
}

fn index(vm: &mut Vm, Live(view): Live, wanted: Value, start: SearchBound, stop: SearchBound) -> Res<usize> {
    let length = view.selection.count;
    for index in start.position(length, 0)..stop.position(length, length).min(length) {
        vm.charge(1)?;
        if vm.equal(Value::Int(view.get(&vm.heap, index)?.unwrap_or_default().into()), wanted)? {
            return Ok(index);
        }
    }
    fail!(ValueError, "memoryview.index(x): x not found")
}

fn release(vm: &mut Vm, this: Ref<View>) -> Res<()> {
    vm[this].object = Value::None;
    Ok(())
}

fn get_item(vm: &mut Vm, Live(view): Live, key: Value) -> Res {
    match view.select(vm, key)? {
        (selection, true) => Ok(vm.new_object(View { selection, ..view })?.into()),
        (selection, false) => Ok(Value::Int(View { selection, ..view }.get(&vm.heap, 0)?.unwrap_or_default().into())),
    }
}

fn writable(vm: &Vm, view: &View) -> Res<Ref<super::ByteArray>> {
    let array = vm.heap.downcast(view.object).filter(|_| !view.is_read_only);
    array.ok_or_else(|| error!(TypeError, "cannot modify read-only memory"))
}

fn set_item(vm: &mut Vm, Live(view): Live, key: Value, value: Value) -> Res<()> {
    let array = writable(vm, &view)?;
    let (selection, is_slice) = view.select(vm, key)?;
    let content = if is_slice {
        let content = buffer_content(vm, value)?.map_or_else(|| BytesLike::from_arg(vm, value), Ok)?;
        if content.len() != selection.count {
            fail!(ValueError, "memoryview assignment: lvalue and rvalue have different structures");
        }
        // A copy of the part, lest writing copy the whole array that it came from.
        super::reserve(vm, content.len())?;
        content.to_vec()
    } else {
        let Some(code) = vm.to_clamped_index(value)? else {
            fail!(TypeError, "memoryview: invalid type for format 'B'")
        };
        vec![u8::try_from(code).map_err(|_| error!(ValueError, "memoryview: invalid value for format 'B'"))?]
    };
    view.check(&vm.heap)?;
    array::scatter(vm, array, selection, &content)
}

fn delete_item(vm: &mut Vm, Live(view): Live, _: Value) -> Res<()> {
    writable(vm, &view)?;
    fail!(TypeError, "cannot delete memory")
}

fn hash(vm: &mut Vm, Live(view): Live) -> Res<i64> {
    if !view.is_read_only {
        fail!(ValueError, "cannot hash writable memoryview object");
    }
    vm.hash(view.object)?;
    let content = view.gather(vm)?;
    super::hash_content(vm, &content)
}

fn repr(vm: &mut Vm, this: Ref<View>) -> Res<String> {
    let state = if vm[this].object.is_none() { "released " } else { "" };
    Ok(format!("<{state}memory at {:#x}>", vm.identity(this.into())))
}

pub const FORM: Form = Form::new(&MEMORYVIEW, save, load).stage(Stage::Holding);

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let &View { object, selection, is_read_only } = vm.heap.object(value).ok_or_else(malformed)?;
    Ok(vec![object, selection.start.into(), selection.step.into(), selection.count.into(), is_read_only.into()])
}

/// The positions may lie past the end, since a bytearray can shrink under a view. None may be negative or overflow.
fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (heap, object): (_, Value) = (&vm.heap, parts.take(&vm.heap)?);
    let selection @ Selection { start, step, count } =
        Selection { start: parts.take(heap)?, step: parts.take(heap)?, count: parts.take(heap)? };
    let is_read_only = parts.take(heap)?;
    let last = start as i128 + count.saturating_sub(1) as i128 * i128::from(step);
    let has_object = object.is_none() || class_of(heap, object).is_some_and(|class| is_read_only || class != &BYTES);
    if !has_object || step == 0 || !(0..=i128::from(i64::MAX)).contains(&last) {
        return Err(malformed());
    }
    Ok(Box::new(View { object, selection, is_read_only }))
}
