//! Other ways to see the same buffer: new shapes, orders of axes, strides and dtypes.

use smallvec::smallvec;

use super::reader::{CHUNK, Reader, pieces};
use super::shapes::{Lengths, Order, integers, normalize_axis, shown};
use super::{Array, Axes, Shape, Strides, c_strides, checked_size};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::spend;

/// The shape that `lengths` asks for, with the one that may be negative worked out.
fn completed(lengths: &[i64], array: &Array) -> Res<Shape> {
    if lengths.iter().filter(|&&length| length < 0).count() > 1 {
        fail!(ValueError, "can only specify one unknown dimension");
    }
    let size = array.size();
    let known = lengths.iter().filter_map(|&length| usize::try_from(length).ok()).try_fold(1_usize, usize::checked_mul);
    let missing = known.and_then(|known| size.checked_div(known));
    let shape: Option<Shape> = lengths.iter().map(|&length| usize::try_from(length).ok().or(missing)).collect();
    if let Some(shape) = shape.filter(|shape| checked_size(shape, array.dtype).is_ok_and(|new| new == size)) {
        return Ok(shape);
    }
    let word = |&length: &i64| if length < 0 { "newaxis".to_owned() } else { length.to_string() };
    let words: Vec<String> = lengths.iter().skip_while(|&&length| length < 0).map(word).collect();
    let comma = if lengths.len() == 1 { "," } else { "" };
    fail!(ValueError, "cannot reshape array of size {size} into shape ({}{comma})", words.join(","))
}

impl Array {
    /// The view with that shape and the same items in C's order, if strides can give it.
    pub fn reshaped(&self, shape: &[usize]) -> Option<Self> {
        let view = |strides| Some(Self { shape: Shape::from_slice(shape), strides, ..*self });
        if self.is_c_contiguous() {
            return view(c_strides(shape));
        }
        // From the inside out, each new axis is cut from a stretch of old ones that is evenly spaced.
        let (mut old, mut strides): (_, Strides) =
            (self.axes().rev().filter(|&(length, _)| length != 1), smallvec![0; shape.len()]);
        let (mut left, mut stride) = (1, 1);
        for (place, &length) in strides.iter_mut().zip(shape).rev() {
            while left % length != 0 {
                let (more, spacing) = old.next()?;
                if left == 1 {
                    stride = spacing;
                } else if stride.checked_mul(left as isize) != Some(spacing) {
                    return None;
                }
                left *= more;
            }
            *place = stride;
            (left, stride) = (left / length, stride.wrapping_mul(length as isize));
        }
        view(strides)
    }

    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    /// Its items along one axis, in C's order: a view if it is contiguous.
    pub fn raveled(self, vm: &mut Vm) -> Res<Self> {
        let shape = smallvec![self.size()];
        Ok(Self { shape, strides: smallvec![1], ..self.contiguous(vm)? })
    }
}

/// The lengths or axes of a method that takes them singly or as one sequence.
fn spread_integers(vm: &mut Vm, arguments: &[Value]) -> Res<smallvec::SmallVec<[i64; 4]>> {
    let all = if let &[only] = arguments { only } else { vm.new_tuple(arguments)? };
    integers(vm, all)
}

pub fn reshape(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let ([order, copy], array) = (args.named(vm, "reshape", ["order", "copy"])?, Array::from_arg(vm, this)?);
    if args.positional.is_empty() {
        fail!(TypeError, "reshape() takes exactly 1 argument (0 given)");
    }
    let mut shape = completed(&spread_integers(vm, args.positional)?, &array)?;
    let (order, copy) =
        (Option::<Order>::from_arg(vm, order)?.unwrap_or(Order::C), Option::<bool>::from_arg(vm, copy)?);
    let is_fortran = match order {
        Order::Keep => fail!(ValueError, "order 'K' is not permitted for reshaping"),
        Order::Any => order.axes(&array).is_some(),
        _ => order == Order::Fortran,
    };
    let turned = |array: Array| if is_fortran { array.transposed() } else { array };
    let array = turned(array);
    if is_fortran {
        shape.reverse();
    }
    let result = match array.reshaped(&shape).filter(|_| copy != Some(true)) {
        Some(view) => view,
        None if copy == Some(false) => fail!(ValueError, "Unable to avoid creating a copy while reshaping."),
        None => Array { strides: c_strides(&shape), shape, ..array.copied(vm)? },
    };
    turned(result).into_value(vm)
}

pub fn set_shape(vm: &mut Vm, this: Ref<Array>, lengths: Value) -> Res<()> {
    let lengths = integers(vm, lengths)?;
    let Some(view) = vm[this].reshaped(&completed(&lengths, &vm[this])?) else {
        fail!(
            AttributeError,
            "Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the desired shape."
        );
    };
    vm[this] = view;
    Ok(())
}

pub fn transpose(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let ([], array) = (args.named(vm, "transpose", [])?, Array::from_arg(vm, this)?);
    if matches!(args.positional, [] | [Value::None]) {
        return array.transposed().into_value(vm);
    }
    let (given, mut order) = (spread_integers(vm, args.positional)?, Axes::new());
    if given.len() != array.ndim() {
        fail!(ValueError, "axes don't match array");
    }
    for axis in given {
        let axis = normalize_axis(vm, axis, array.ndim())?;
        if order.contains(&axis) {
            fail!(ValueError, "repeated axis in transpose");
        }
        order.push(axis);
    }
    array.permuted(&order).into_value(vm)
}

fn in_order(array: Array, order: Option<Order>) -> Array {
    order.and_then(|order| order.axes(&array)).map_or_else(|| array.clone(), |axes| array.permuted(&axes))
}

pub fn ravel(vm: &mut Vm, array: Array, order: Option<Order>) -> Res<Array> {
    in_order(array, order).raveled(vm)
}

pub fn flatten(vm: &mut Vm, array: Array, order: Option<Order>) -> Res<Array> {
    in_order(array, order).copied(vm)?.raveled(vm)
}

pub fn tobytes(vm: &mut Vm, array: Array, order: Option<Order>) -> Res {
    if array.dtype.kind == Kind::Object {
        return Err(unsupported!("numpy", "the bytes of an array of objects are not available"));
    }
    let array = ravel(vm, array, order)?;
    crate::builtins::bytes::reserve(vm, array.size() * array.dtype.item_bytes())?;
    let content =
        if array.size() == 0 { &[] } else { vm[array.buffer].bytes(array.dtype, array.offset, array.size()) }.to_vec();
    crate::builtins::bytes::from_vec(vm, content)
}

/// The same bytes as items of another dtype.
pub fn view(vm: &mut Vm, array: Array, dtype: Opt) -> Res<Array> {
    let had_bools = array.dtype.kind == Kind::Bool;
    let view = reinterpreted(vm, array, dtype)?;
    if view.dtype.kind == Kind::Bool && !had_bools {
        check_bools(vm, &view)?;
    }
    Ok(view)
}

/// The loops take a bool to be 0 or 1.
fn check_bools(vm: &mut Vm, array: &Array) -> Res<()> {
    let mut reader = Reader::new(array, Kind::Bool, array.size().min(CHUNK));
    for (_, count) in pieces(array.size(), CHUNK) {
        spend(vm, count, 1 + reader.cost(count))?;
        if reader.next(&vm.heap, count).iter().any(|&byte| byte > 1) {
            return Err(unsupported!("numpy", "bytes above 1 cannot be viewed as bools: use astype(bool)"));
        }
    }
    Ok(())
}

fn reinterpreted(vm: &mut Vm, array: Array, Opt(dtype): Opt) -> Res<Array> {
    let Some(dtype) = dtype.filter(|&dtype| dtype != Value::Type(&super::members::NDARRAY)) else { return Ok(array) };
    let mut dtype = DType::from_arg(vm, dtype)?;
    let old = array.dtype.item_bytes();
    if dtype.kind.is_text() && dtype.chars == 0 {
        dtype = DType::text(dtype.kind, old / dtype.kind.bytes())?.sized();
    }
    if dtype != array.dtype && [dtype.kind, array.dtype.kind].contains(&Kind::Object) {
        fail!(TypeError, "Cannot change data-type for array of references.");
    }
    let (new, mut view) = (dtype.item_bytes(), Array { dtype, ..array });
    if old == new {
        return Ok(view);
    }
    let Some((length, stride)) = view.axes().next_back() else {
        fail!(ValueError, "Changing the dtype of a 0d array is only supported if the itemsize is unchanged");
    };
    if stride != 1 && length != 1 && view.size() > 0 {
        fail!(ValueError, "To change to a dtype of a different size, the last axis must be contiguous");
    }
    if !(length * old).is_multiple_of(new) {
        fail!(
            ValueError,
            "When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last axis of the array."
        );
    }
    let last = view.ndim() - 1;
    let is_aligned = |count: isize| (count as i128 * old as i128) % new as i128 == 0;
    if !is_aligned(view.offset as isize)
        || !view.axes().take(last).all(|(length, stride)| length == 1 || is_aligned(stride))
    {
        return Err(unsupported!("numpy", "a view whose items are not aligned is not supported"));
    }
    view.offset = view.offset * old / new;
    view.strides.iter_mut().for_each(|stride| *stride = (*stride as i128 * old as i128 / new as i128) as isize);
    (view.shape[last], view.strides[last]) = (length * old / new, 1);
    Ok(view)
}

/// The real or the imaginary parts of complex numbers.
pub fn part_of_complex(array: &Array, is_imaginary: bool) -> Array {
    let strides = array.strides.iter().map(|stride| stride.wrapping_mul(2)).collect();
    Array { dtype: Kind::F64.into(), offset: 2 * array.offset + usize::from(is_imaginary), strides, ..array.clone() }
}

pub fn broadcast_to(_: &mut Vm, array: Array, Lengths(shape): Lengths, _subok: bool) -> Res<Array> {
    checked_size(&shape, array.dtype)?;
    match array.broadcast(&shape) {
        Some(view) => Ok(Array { is_writeable: false, ..view }),
        None if shape.len() < array.ndim() => {
            fail!(ValueError, "input operand has more dimensions than allowed by the axis remapping")
        }
        None => {
            let (own, wanted) = (shown(&array.shape), shown(&shape));
            fail!(
                ValueError,
                "operands could not be broadcast together with remapped shapes [original->remapped]: {own}  and requested shape {wanted}"
            )
        }
    }
}

/// `strides` are in bytes.
pub fn as_strided(
    vm: &mut Vm,
    array: Array,
    Lengths(shape): Lengths,
    strides: Value,
    is_writeable: bool,
) -> Res<Array> {
    let (strides, size) = (integers(vm, strides)?, array.dtype.item_bytes() as i64);
    if strides.len() != shape.len() {
        fail!(ValueError, "mismatch in length of strides and shape");
    }
    if strides.iter().any(|stride| stride % size != 0) {
        return Err(unsupported!("numpy", "strides that are not a multiple of the item's size are not supported"));
    }
    let is_empty = checked_size(&shape, array.dtype)? == 0;
    let used = |(&length, stride): (&usize, i64)| {
        if is_empty {
            0
        } else if length == 1 {
            (stride / size).clamp(-1 << 40, 1 << 40) as isize
        } else {
            (stride / size) as isize
        }
    };
    let strides = shape.iter().zip(strides).map(used).collect();
    let view = Array { shape, strides, is_writeable: is_writeable && array.is_writeable, ..array };
    // A small buffer has spare room, which is not the array's.
    let owner = vm.heap.object::<Array>(view.base).filter(|owner| owner.shares_buffer(&view) && owner.offset == 0);
    let capacity = vm[view.buffer].capacity(view.dtype);
    let owned = owner.map_or(capacity, |owner| owner.size() * owner.dtype.item_bytes() / size as usize);
    if !is_empty && !view.lies_within(owned.min(capacity)) {
        fail!(ValueError, "the shape and strides reach outside the array's memory");
    }
    Ok(view)
}
