//! Shapes, axes and orders: as arguments, in messages, and under broadcasting.

use super::{Array, Axes, MAX_DIMENSIONS, Shape};
use crate::prelude::*;

/// As numpy writes a shape in a message: `(2,3)` or `(3,)`.
pub fn shown(shape: &[usize]) -> String {
    shown_as_tuple(shape).replace(' ', "")
}

/// As Python writes it, which some messages do.
pub fn shown_as_tuple(shape: &[usize]) -> String {
    let lengths: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}

/// Widens `shape` to what it and `other` broadcast to. False if they do not.
#[inline]
pub fn broadcast_with(shape: &mut Shape, other: &[usize]) -> bool {
    if other.len() > shape.len() {
        shape.insert_from_slice(0, &other[..other.len() - shape.len()]);
    }
    shape.iter_mut().rev().zip(other.iter().rev()).all(|(length, &other)| {
        if *length == 1 {
            *length = other;
        }
        other == 1 || other == *length
    })
}

pub fn broadcast_all(shapes: &[&[usize]]) -> Res<Shape> {
    let mut shape = Shape::new();
    if !shapes.iter().all(|other| broadcast_with(&mut shape, other)) {
        let listed: String = shapes.iter().map(|shape| shown(shape) + " ").collect();
        fail!(ValueError, "operands could not be broadcast together with shapes {listed}");
    }
    Ok(shape)
}

/// The order in which to walk arrays of one shape so that they are read as they lie in memory, or `None` for C's
/// order. Where they disagree, C's order wins. Results are laid out in it, and sums are taken in it.
pub fn memory_order(arrays: &[&Array]) -> Option<Axes> {
    let ndim = arrays.first()?.ndim();
    if ndim < 2 || arrays.iter().all(|array| array.is_c_contiguous()) {
        return None;
    }
    let mut inside_out: Axes = (0..ndim).rev().collect();
    for next in 1..ndim {
        let (axis, mut place) = (inside_out[next], next);
        for earlier in (0..next).rev() {
            let span = |array: &Array, axis: usize| {
                if array.shape[axis] == 1 { 0 } else { array.strides[axis].unsigned_abs() }
            };
            let pairs = arrays.iter().map(|array| (span(array, axis), span(array, inside_out[earlier])));
            let mut votes =
                pairs.filter(|&(own, other)| own != 0 && other != 0).map(|(own, other)| own < other).peekable();
            if votes.peek().is_some() {
                if !votes.all(|is_inner| is_inner) {
                    break;
                }
                place = earlier;
            }
        }
        inside_out[place..=next].rotate_right(1);
    }
    inside_out.reverse();
    (!inside_out.is_sorted()).then_some(inside_out)
}

/// The argument `order`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    C,
    Fortran,
    /// Fortran's for an array that is in it and not in C's.
    Any,
    /// As near to the array's own as can be.
    Keep,
}

impl FromArg for Order {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Ok(match &*Text::from_arg(vm, value)? {
            "C" | "c" => Self::C,
            "F" | "f" => Self::Fortran,
            "A" | "a" => Self::Any,
            "K" | "k" => Self::Keep,
            other => fail!(ValueError, "order must be one of 'C', 'F', 'A', or 'K' (got '{other}')"),
        })
    }
}

impl Order {
    /// The axes of `array` from the outside in, or `None` for C's order.
    pub fn axes(self, array: &Array) -> Option<Axes> {
        let mut axes: Axes = (0..array.ndim()).collect();
        match self {
            _ if array.ndim() < 2 => return None,
            Self::C => return None,
            Self::Any | Self::Keep if array.is_c_contiguous() => return None,
            Self::Any if !array.is_f_contiguous() => return None,
            Self::Keep if !array.is_f_contiguous() => {
                axes.sort_by_key(|&axis| std::cmp::Reverse(array.strides[axis].unsigned_abs()));
            }
            _ => axes.reverse(),
        }
        Some(axes)
    }

    /// Whether `array` needs no copy to be in this order.
    pub fn suits(self, array: &Array) -> bool {
        match self {
            Self::C => array.is_c_contiguous(),
            Self::Fortran => array.is_f_contiguous(),
            Self::Any | Self::Keep => true,
        }
    }
}

/// An integer or a sequence of them.
pub fn integers(vm: &mut Vm, value: Value) -> Res<smallvec::SmallVec<[i64; 4]>> {
    let is_sequence = match vm.heap.object::<Array>(value) {
        Some(array) => array.ndim() > 0,
        None => vm.heap.sequence(value).is_some() || value.small_int().is_none() && vm.has_special(value, names::LEN),
    };
    let index = |vm: &mut Vm, value: Value| match value {
        Value::Int(int) => Ok(int),
        Value::False | Value::True => fail!(TypeError, "an integer is required"),
        _ => vm.index(value)?.small_int().ok_or_else(|| error!(ValueError, "Maximum allowed dimension exceeded")),
    };
    if !is_sequence {
        if !matches!(value, Value::Int(_)) && !vm.has_special(value, names::INDEX) {
            fail!(TypeError, "expected a sequence of integers or a single integer, got '{}'", vm.repr(value)?);
        }
        return Ok(smallvec::smallvec![index(vm, value)?]);
    }
    let count = vm.len(value)?;
    if count > MAX_DIMENSIONS {
        fail!(ValueError, "maximum supported dimension for an ndarray is currently {MAX_DIMENSIONS}, found {count}");
    }
    (0..count).map(|at| vm.get_item(value, at.into()).and_then(|item| index(vm, item))).collect()
}

/// A shape as an argument.
pub struct Lengths(pub Shape);

impl FromArg for Lengths {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let lengths = integers(vm, value)?.into_iter().map(usize::try_from).collect::<Result<_, _>>();
        lengths.map(Self).map_err(|_| error!(ValueError, "negative dimensions are not allowed"))
    }
}

pub fn tuple_of(vm: &mut Vm, numbers: impl Iterator<Item = i64>) -> Res {
    vm.new_tuple(&numbers.map(Value::Int).collect::<smallvec::SmallVec<[Value; 4]>>())
}

/// An axis, which may count from the end.
#[inline]
pub fn normalize_axis(vm: &mut Vm, axis: i64, ndim: usize) -> Res<usize> {
    let position = if axis < 0 { axis.saturating_add(ndim as i64) } else { axis };
    if (0..ndim as i64).contains(&position) {
        return Ok(position as usize);
    }
    let class = vm.import_member("numpy.exceptions", "AxisError")?;
    Err(vm.raise(class, &[axis.into(), ndim.into()]))
}

/// An axis or several, in the order given. None is all of them.
pub fn normalize_axes(vm: &mut Vm, axes: Value, ndim: usize) -> Res<Axes> {
    if matches!(axes, Value::None | Value::Unbound) {
        return Ok((0..ndim).collect());
    }
    let mut found = Axes::new();
    for axis in integers(vm, axes)? {
        let axis = normalize_axis(vm, axis, ndim)?;
        if found.contains(&axis) {
            fail!(ValueError, "duplicate value in 'axis'");
        }
        found.push(axis);
    }
    Ok(found)
}
