//! The strided array: a dtype, a shape, and where each item lies in a buffer.

pub mod access;
pub mod buffer;
pub mod cast;
pub mod convert;
pub mod cursor;
mod fancy;
pub mod index;
pub mod ingest;
pub mod items;
pub mod members;
pub mod reader;
pub mod shapes;
pub mod views;

use smallvec::{SmallVec, smallvec};

use self::buffer::{Buffer, bytes_for, pay_for_pages};
use self::cursor::{Cursor, cells_per_item};
use super::dtype::DType;
use super::spend;
use crate::prelude::*;

pub type Shape = SmallVec<[usize; 3]>;
pub type Strides = SmallVec<[isize; 3]>;
/// Numbers of axes. As an order in memory it goes from the outside in.
pub type Axes = SmallVec<[usize; 3]>;

pub const MAX_DIMENSIONS: usize = 64;

/// Every position that its shape and strides reach is within its buffer, and its size fits an `isize`.
///
/// Kernels work on copies of it, which are valid for as long as the buffer is rooted.
#[derive(Clone)]
pub struct Array {
    pub buffer: Ref<Buffer>,
    pub dtype: DType,
    /// The position of the first item. Positions and strides count items, not bytes.
    pub offset: usize,
    pub shape: Shape,
    pub strides: Strides,
    /// The array that it is a view of, or None.
    pub base: Value,
    pub is_writeable: bool,
}

impl Object for Array {
    fn class(&self) -> &'static Type {
        &members::NDARRAY
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.buffer.into(), self.base]);
    }

    fn extra_bytes(&self) -> usize {
        if self.shape.spilled() { 2 * size_of_val(&self.shape[..]) } else { 0 }
    }
}

impl IntoValue for Array {
    #[inline]
    fn into_value(self, vm: &mut Vm) -> Res {
        Ok(vm.new_object(self)?.into())
    }
}

/// Anything that `asarray` takes. The `base` of the result is what a view of it should have.
impl FromArg for Array {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Self::of(vm, value).map_or_else(|| ingest::ingest(vm, value, None), Ok)
    }
}

/// The number of items, unless no array can have that shape.
pub fn checked_size(shape: &[usize], dtype: DType) -> Res<usize> {
    if shape.len() > MAX_DIMENSIONS {
        fail!(
            ValueError,
            "maximum supported dimension for an ndarray is currently {MAX_DIMENSIONS}, found {}",
            shape.len()
        );
    }
    let bytes = shape.iter().try_fold(dtype.item_bytes().max(1), |bytes, &length| bytes.checked_mul(length.max(1)));
    if bytes.is_none_or(|bytes| bytes > isize::MAX as usize) {
        fail!(
            ValueError,
            "array is too big; `arr.size * arr.dtype.itemsize` is larger than the maximum possible size."
        );
    }
    Ok(shape.iter().product())
}

/// The number of items, once the memory for them has been reserved.
#[inline]
pub fn reserve(vm: &mut Vm, shape: &[usize], dtype: DType) -> Res<usize> {
    let size = checked_size(shape, dtype)?;
    vm.reserve(bytes_for(dtype, size))?;
    pay_for_pages(vm, bytes_for(dtype, size))?;
    Ok(size)
}

#[inline]
pub fn c_strides(shape: &[usize]) -> Strides {
    let (mut strides, mut stride): (Strides, isize) = (smallvec![0; shape.len()], 1);
    for (place, &length) in strides.iter_mut().zip(shape).rev() {
        *place = stride;
        stride *= length.max(1) as isize;
    }
    strides
}

impl Array {
    /// The array that `value` is, with its buffer rooted, and with the `base` that a view of it should have.
    #[inline]
    pub fn of(vm: &mut Vm, value: Value) -> Option<Self> {
        let known = vm.heap.object::<Self>(value)?;
        let array = Self {
            shape: Shape::from_slice(&known.shape),
            strides: Strides::from_slice(&known.strides),
            base: if known.base.is_none() { value } else { known.base },
            ..*known
        };
        vm.root(array.buffer);
        Some(array)
    }

    /// An array in C's order that owns `buffer`.
    #[inline]
    pub fn owning(vm: &mut Vm, buffer: Buffer, dtype: DType, shape: &[usize]) -> Res<Self> {
        let (buffer, strides) = (vm.new_object(buffer)?, c_strides(shape));
        Ok(Self {
            buffer,
            dtype,
            offset: 0,
            shape: Shape::from_slice(shape),
            strides,
            base: Value::None,
            is_writeable: true,
        })
    }

    /// Its items are zero, or None.
    pub fn zeroed(vm: &mut Vm, dtype: DType, shape: &[usize]) -> Res<Self> {
        let size = reserve(vm, shape, dtype)?;
        spend(vm, bytes_for(dtype, size) / 8, 1)?;
        Self::owning(vm, Buffer::zeroed(dtype, size), dtype, shape)
    }

    #[inline]
    pub fn ndim(&self) -> usize {
        self.shape.len()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// Each length and stride, from the first axis to the last.
    #[inline]
    pub fn axes(&self) -> impl DoubleEndedIterator<Item = (usize, isize)> {
        self.shape.iter().copied().zip(self.strides.iter().copied())
    }

    /// The positions of its items, in C's order.
    #[inline]
    pub fn cursor(&self) -> Cursor {
        Cursor::new(self.offset, self.axes().rev())
    }

    /// The positions of their [cells](cells_per_item).
    #[inline]
    pub fn cell_cursor(&self) -> Cursor {
        let width = cells_per_item(self.dtype);
        let outer = self.axes().rev().map(|(length, stride)| (length, stride.wrapping_mul(width as isize)));
        Cursor::new(self.offset * width, std::iter::once((width, 1)).chain(outer))
    }

    #[inline]
    fn is_dense(&self, axes: impl Iterator<Item = (usize, isize)>) -> bool {
        let mut expected = 1;
        let mut fits = |(length, stride): (usize, isize)| {
            length == 1 || std::mem::replace(&mut expected, stride.wrapping_mul(length as isize)) == stride
        };
        { axes }.all(&mut fits) || self.shape.contains(&0)
    }

    #[inline]
    pub fn is_c_contiguous(&self) -> bool {
        self.is_dense(self.axes().rev())
    }

    pub fn is_f_contiguous(&self) -> bool {
        self.is_dense(self.axes())
    }

    #[inline]
    pub fn shares_buffer(&self, other: &Self) -> bool {
        Value::from(self.buffer) == other.buffer.into()
    }

    /// Whether both have the very same items at each index.
    pub fn is_same_view(&self, other: &Self) -> bool {
        self.shares_buffer(other)
            && (self.dtype, self.offset, &self.shape, &self.strides)
                == (other.dtype, other.offset, &other.shape, &other.strides)
    }

    /// Whether all its positions are among the first `capacity`.
    pub fn lies_within(&self, capacity: usize) -> bool {
        let reach = |is_forward: bool| {
            let spans = self.axes().filter(|&(_, stride)| (stride > 0) == is_forward);
            spans.fold(self.offset as i128, |at, (length, stride)| {
                at.saturating_add(length.saturating_sub(1) as i128 * stride as i128)
            })
        };
        match self.shape.contains(&0) {
            true => self.offset <= capacity && self.strides.iter().all(|&stride| stride == 0),
            false => reach(false) >= 0 && reach(true) < capacity as i128,
        }
    }

    /// The view whose axis `n` is this one's axis `order[n]`.
    pub fn permuted(&self, order: &[usize]) -> Self {
        let shape = order.iter().map(|&axis| self.shape[axis]).collect();
        Self { shape, strides: order.iter().map(|&axis| self.strides[axis]).collect(), ..*self }
    }

    /// Undoes [`permuted`](Self::permuted).
    pub fn restored(mut self, order: &[usize]) -> Self {
        let (shape, strides) = (self.shape.clone(), self.strides.clone());
        for (from, &axis) in order.iter().enumerate() {
            (self.shape[axis], self.strides[axis]) = (shape[from], strides[from]);
        }
        self
    }

    /// The view of `count` indices from `start` along an axis.
    pub fn narrowed(&self, axis: usize, start: usize, count: usize) -> Self {
        let mut view = self.clone();
        view.shape[axis] = count;
        if view.size() > 0 {
            view.offset = view.offset.wrapping_add_signed(start as isize * view.strides[axis]);
        }
        view
    }

    /// The view that repeats its items to fill `shape`, if that is possible.
    pub fn broadcast(&self, shape: &[usize]) -> Option<Self> {
        let added = shape.len().checked_sub(self.ndim())?;
        let mut strides: Strides = smallvec![0; shape.len()];
        for ((length, stride), (&wanted, place)) in self.axes().zip(shape.iter().zip(&mut strides).skip(added)) {
            match length {
                1 => {}
                _ if length == wanted => *place = stride,
                _ => return None,
            }
        }
        Some(Self { shape: Shape::from_slice(shape), strides, ..*self })
    }

    pub fn check_writeable(&self, role: &str) -> Res<()> {
        if !self.is_writeable {
            fail!(ValueError, "{role} is read-only");
        }
        Ok(())
    }
}
