//! How a kernel of another family, or of another module, reads and makes arrays.
//!
//! ```text
//! fn double(vm: &mut Vm, array: Array) -> Res<Array> {
//!     let numbers = array.numbers::<f64>(vm)?;
//!     let (result, items) = (Array::zeroed(vm, Kind::F64.into(), &numbers.shape)?, numbers.size());
//!     spend(vm, items, 1)?;
//!     result.fill_with(vm, |heap, out: &mut [f64]| out.iter_mut().zip(numbers.items::<f64>(heap)).for_each(|(o, x)| *o = 2.0 * x));
//!     Ok(result)
//! }
//! ```

use bytemuck::Pod;

use super::buffer::{Buffer, writing};
use super::shapes::Order;
use super::{Array, reserve};
use crate::prelude::*;
use crate::security::Hold;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::spend;

/// The Rust type of a dtype's items. A complex number is `[f64; 2]`, and a bool is read and written as a `u8`.
pub trait Element: Pod {
    const KIND: Kind;
}

macro_rules! elements {
    ($($type:ty: $kind:ident),*) => {$(
        impl Element for $type {
            const KIND: Kind = Kind::$kind;
        }
    )*};
}

elements!(i32: I32, i64: I64, u8: U8, u32: U32, u64: U64, f32: F32, f64: F64, [f64; 2]: Complex);

impl Array {
    /// Itself if it is in C's order and holds `T`, or else a copy that does. Any cast is made.
    pub fn numbers<T: Element>(self, vm: &mut Vm) -> Res<Self> {
        self.contiguous_as(vm, T::KIND)
    }

    pub fn contiguous_as(self, vm: &mut Vm, kind: Kind) -> Res<Self> {
        if self.dtype.kind == kind { self.contiguous(vm) } else { self.converted(vm, kind.into(), Order::C) }
    }

    /// The items of an array that is in C's order, and whose items have the size of `T`.
    #[inline]
    pub fn items<'heap, T: Pod>(&self, heap: &'heap Heap) -> &'heap [T] {
        if self.size() == 0 {
            &[]
        } else {
            bytemuck::cast_slice(heap[self.buffer].bytes(self.dtype, self.offset, self.size()))
        }
    }

    /// Lets `work` write those items, while it reads arrays with other buffers from the heap.
    #[inline]
    pub fn fill_with<T: Pod, R>(&self, vm: &mut Vm, work: impl FnOnce(&Heap, &mut [T]) -> R) -> R {
        writing(&mut vm.heap, self.buffer, |heap, buffer| match self.size() {
            0 => work(heap, &mut []),
            size => work(heap, bytemuck::cast_slice_mut(buffer.bytes_mut(self.dtype, self.offset, size))),
        })
    }

    /// A copy of its items in C's order, which counts against the memory limit until the hold is dropped.
    pub fn to_vec<T: Element>(&self, vm: &mut Vm) -> Res<(Vec<T>, Hold)> {
        let numbers = self.clone().numbers::<T>(vm)?;
        let hold = vm.hold(numbers.size() * size_of::<T>())?;
        spend(vm, numbers.size(), 1)?;
        Ok((numbers.items(&vm.heap).to_vec(), hold))
    }

    /// An array in C's order with a copy of `items`, of which there are as many as `shape` has.
    pub fn from_slice<T: Element>(vm: &mut Vm, items: &[T], shape: &[usize]) -> Res<Self> {
        let dtype = T::KIND.into();
        let size = reserve(vm, shape, dtype)?;
        spend(vm, size, 1)?;
        let mut buffer = Buffer::zeroed(dtype, size);
        buffer.cells_mut()[..size].copy_from_slice(items);
        Self::owning(vm, buffer, dtype, shape)
    }
}

/// An array for a host, which `fill` gives its bytes in C's order. `code` is what `dtype.str` gives.
pub fn array_for_host(vm: &mut Vm, code: &str, shape: &[usize], fill: &mut dyn FnMut(&mut [u8])) -> Res {
    let dtype = crate::stdlib::numpy::dtype::class::parse(code)?;
    if dtype.kind == Kind::Object || dtype != dtype.sized() {
        fail!(ValueError, "an array of dtype {dtype} cannot be made of bytes");
    }
    let array = Array::zeroed(vm, dtype, shape)?;
    array.fill_with(vm, |_, bytes| fill(bytes));
    array.into_value(vm)
}
