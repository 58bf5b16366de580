//! Subscripts: takes a key apart, and applies the parts of it that give a view.

use smallvec::SmallVec;

use super::fancy::{Picker, Selection};
use super::{Array, MAX_DIMENSIONS, Shape, Strides, ingest, items};
use crate::builtins::slice::Slice;
use crate::prelude::*;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::shortcuts;

enum Part {
    Index(i64),
    Slice(Slice),
    NewAxis,
    Ellipsis,
    /// The number of an array of integers or of bools.
    Array(usize),
}

enum Selected {
    /// The position of one item.
    Item(usize),
    View(Array),
    Picked(Box<Selection>),
}

#[cold]
pub fn out_of_bounds(index: i64, axis: usize, length: usize) -> Raise {
    error!(IndexError, "index {index} is out of bounds for axis {axis} with size {length}")
}

#[inline]
fn checked(index: i64, axis: usize, length: usize) -> Res<isize> {
    let position = if index < 0 { index.wrapping_add(length as i64) } else { index };
    if (position as usize) < length { Ok(position as isize) } else { Err(out_of_bounds(index, axis, length)) }
}

/// The position that `key` means, if it is an integer in range for each axis.
#[inline]
pub fn quick_position(heap: &Heap, array: &Array, key: Value) -> Option<usize> {
    let one = [key];
    let indices = if let Value::Tuple(id) = key { &heap[id][..] } else { &one };
    let mut position = (indices.len() == array.ndim()).then_some(array.offset)?;
    for (&index, (length, stride)) in indices.iter().zip(array.axes()) {
        let index = match index {
            Value::Int(index) => index,
            Value::Object(_) => heap.object::<Scalar>(index).filter(|it| it.dtype.kind == Kind::I64)?.bits[0] as i64,
            _ => return None,
        };
        let index = if index < 0 { index.wrapping_add(length as i64) } else { index };
        position = position.wrapping_add_signed(((index as usize) < length).then(|| index as isize * stride)?);
    }
    Some(position)
}

fn part_of(vm: &mut Vm, key: Value, arrays: &mut Vec<Array>) -> Res<Part> {
    let invalid = || {
        error!(
            IndexError,
            "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices"
        )
    };
    match key {
        Value::Int(index) => return Ok(Part::Index(index)),
        Value::None => return Ok(Part::NewAxis),
        Value::Ellipsis => return Ok(Part::Ellipsis),
        _ if let Some(&slice) = vm.heap.object(key) => return Ok(Part::Slice(slice)),
        _ => {}
    }
    let is_array = vm.heap.object::<Array>(key).is_some_and(|array| array.ndim() > 0 || !array.dtype.kind.is_integer());
    if !is_array
        && key.small_int().is_none()
        && let Some(index) = vm.try_index(key)?
    {
        return index.small_int().map(Part::Index).ok_or_else(invalid);
    }
    let array = Array::from_arg(vm, key)?;
    let array = match array.dtype.kind {
        kind if kind == Kind::Bool || kind.is_integer() => array,
        _ if is_array => fail!(IndexError, "arrays used as indices must be of integer (or boolean) type"),
        _ if array.size() == 0 => array.into_dtype(vm, Kind::I64.into())?,
        _ => return Err(invalid()),
    };
    arrays.push(array);
    Ok(Part::Array(arrays.len() - 1))
}

fn select(vm: &mut Vm, array: &Array, key: Value) -> Res<Selected> {
    let keys: SmallVec<[Value; 4]> = match vm.heap.payload(key) {
        Value::Tuple(id) if vm[id].len() > 2 * MAX_DIMENSIONS => fail!(IndexError, "too many indices for array"),
        Value::Tuple(id) => SmallVec::from_slice(&vm[id]),
        _ => SmallVec::from_slice(&[key]),
    };
    let (mut parts, mut arrays) = (SmallVec::<[Part; 4]>::new(), Vec::new());
    for key in keys {
        parts.push(part_of(vm, key, &mut arrays)?);
    }
    let consumed = |part: &Part| match *part {
        Part::NewAxis | Part::Ellipsis => 0,
        Part::Array(number) if arrays[number].dtype.kind == Kind::Bool => arrays[number].ndim(),
        _ => 1,
    };
    let (ndim, used) = (array.ndim(), parts.iter().map(consumed).sum::<usize>());
    if used > ndim {
        fail!(IndexError, "too many indices for array: array is {ndim}-dimensional, but {used} were indexed");
    }
    let ellipses = parts.iter().filter(|part| matches!(part, Part::Ellipsis)).count();
    if ellipses > 1 {
        fail!(IndexError, "an index can only have a single ellipsis ('...')");
    }
    let (mut shape, mut strides, mut shift, mut axis) = (Shape::new(), Strides::new(), 0_isize, 0);
    // The axes that arrays pick go where the first of them stands, or else in front if anything stands between two.
    let (mut pickers, mut groups, mut place, mut was_picking) = (Vec::new(), 0, 0, false);
    for part in &parts {
        let is_picking = matches!(part, Part::Array(_) | Part::Index(_));
        if is_picking && !was_picking {
            place = if groups == 0 { shape.len() } else { 0 };
            groups += 1;
        }
        was_picking = is_picking;
        match *part {
            Part::Index(index) => {
                shift = shift.wrapping_add(checked(index, axis, array.shape[axis])?.wrapping_mul(array.strides[axis]))
            }
            Part::Slice(slice) => {
                let selection = slice.bounds(vm)?.select(array.shape[axis]);
                shift = shift.wrapping_add((selection.start as isize).wrapping_mul(array.strides[axis]));
                shape.push(selection.count);
                strides.push(array.strides[axis].wrapping_mul(if selection.count > 1 {
                    selection.step as isize
                } else {
                    1
                }));
            }
            Part::NewAxis => {
                shape.push(1);
                strides.push(0);
            }
            Part::Ellipsis => {
                shape.extend_from_slice(&array.shape[axis..][..ndim - used]);
                strides.extend_from_slice(&array.strides[axis..][..ndim - used]);
                axis += ndim - used;
            }
            Part::Array(number) => Picker::add(vm, &mut pickers, array, axis, &arrays[number])?,
        }
        axis += consumed(part);
    }
    shape.extend_from_slice(&array.shape[axis..]);
    strides.extend_from_slice(&array.strides[axis..]);
    if shape.len() > MAX_DIMENSIONS {
        fail!(IndexError, "number of dimensions must be within [0, {MAX_DIMENSIONS}]");
    }
    let is_empty = shape.contains(&0) || array.shape.contains(&0);
    let view =
        Array { offset: array.offset.wrapping_add_signed(if is_empty { 0 } else { shift }), shape, strides, ..*array };
    Ok(match view.ndim() {
        _ if !pickers.is_empty() => Selected::Picked(Box::new(Selection::new(view, pickers, place)?)),
        0 if ellipses == 0 => Selected::Item(view.offset),
        _ => Selected::View(view),
    })
}

/// `array[index]`, for an index in range.
pub fn row(vm: &mut Vm, array: &Array, index: usize) -> Res {
    let offset = if array.shape.contains(&0) {
        array.offset
    } else {
        array.offset.wrapping_add_signed(index as isize * array.strides[0])
    };
    if array.ndim() == 1 {
        return items::read(vm, array, offset);
    }
    Array {
        offset,
        shape: Shape::from_slice(&array.shape[1..]),
        strides: Strides::from_slice(&array.strides[1..]),
        ..*array
    }
    .into_value(vm)
}

pub fn get_item(vm: &mut Vm, this: Value, key: Value) -> Res {
    if let Some(array) = vm.heap.object::<Array>(this)
        && array.dtype.kind.is_number()
        && let Some(position) = quick_position(&vm.heap, array, key)
    {
        return Scalar::at(&vm[array.buffer], array.dtype, position).into_value(vm);
    }
    if let Some(picked) = shortcuts::pick(vm, this, key)? {
        return Ok(picked);
    }
    let array = Array::from_arg(vm, this)?;
    if let (Value::Int(index), Some(&length)) = (key, array.shape.first()) {
        return row(vm, &array, checked(index, 0, length)? as usize);
    }
    vm.charge(2)?;
    match select(vm, &array, key)? {
        Selected::Item(position) => items::read(vm, &array, position),
        Selected::View(view) => view.into_value(vm),
        Selected::Picked(selection) => selection.gather(vm)?.or_scalar(vm),
    }
}

pub fn set_item(vm: &mut Vm, this: Value, key: Value, value: Value) -> Res<()> {
    if shortcuts::set_item(&mut vm.heap, &[this, key, value]).is_bound() || shortcuts::place(vm, this, key, value)? {
        return Ok(());
    }
    let array = Array::from_arg(vm, this)?;
    array.check_writeable("assignment destination")?;
    vm.charge(2)?;
    match select(vm, &array, key)? {
        Selected::Item(position) => items::write(vm, &array, position, value),
        Selected::View(view)
            if view.ndim() == 0 && array.dtype.kind == Kind::Object && vm.heap.object::<Array>(value).is_none() =>
        {
            items::write(vm, &view, view.offset, value)
        }
        Selected::View(view) => {
            let source = source_for(vm, &view, value, view.ndim())?;
            view.assign(vm, source)
        }
        Selected::Picked(selection) => {
            let source = source_for(vm, &array, value, selection.shape().len())?;
            let is_mask = |key: &Array| key.dtype.kind == Kind::Bool && key.ndim() == array.ndim();
            if source.ndim() > 1 && vm.heap.object(key).is_some_and(is_mask) {
                fail!(
                    TypeError,
                    "NumPy boolean array indexing assignment requires a 0 or 1-dimensional input, input has {} dimensions",
                    source.ndim()
                );
            }
            selection.scatter(vm, source)
        }
    }
}

/// What to assign to `ndim` axes of `target`. Sequences that are nested deeper are the items of an array of objects.
fn source_for(vm: &mut Vm, target: &Array, value: Value, ndim: usize) -> Res<Array> {
    let source = ingest::ingest(vm, value, Some(target.dtype))?;
    if source.ndim() <= ndim || vm.heap.sequence(value).is_none() {
        return Ok(source);
    }
    if target.dtype.kind != Kind::Object {
        let is_droppable = source.shape[..source.ndim() - ndim].iter().all(|&length| length == 1);
        return if is_droppable { Ok(source) } else { Err(items::not_an_item()) };
    }
    let nested = vm.call_library("_numpy_array_methods", "nested_objects", &[value, ndim.into()])?;
    Array::from_arg(vm, nested)
}

impl Array {
    /// Its item if it has no axes, as most operations give their result.
    #[inline]
    pub fn or_scalar(self, vm: &mut Vm) -> Res {
        if self.ndim() == 0 { items::read(vm, &self, self.offset) } else { self.into_value(vm) }
    }
}
