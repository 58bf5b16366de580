//! Copies, casts and assignments of whole arrays.

use super::buffer::{Buffer, writing};
use super::cursor::{Cursor, cells_per_item, transfer};
use super::reader::{CHUNK, Reader, chunk_of, pieces};
use super::shapes::{Order, memory_order, shown};
use super::{Array, checked_size, ingest, items};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::promotion::text_length;
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::time::{Conversion, Unit};
use crate::stdlib::numpy::{library_warning, spend};

/// The nanoseconds for moving one item.
pub fn moving_cost(dtype: DType, cursor: &Cursor) -> usize {
    let each = if dtype.kind == Kind::Object { 4 } else { dtype.item_bytes().div_ceil(8) };
    each + if cursor.is_still() || cursor.is_dense(8) { 0 } else { 4 }
}

impl Array {
    /// A copy in C's order.
    pub fn copied(&self, vm: &mut Vm) -> Res<Self> {
        let (dtype, size) = (self.dtype, self.size());
        let (mut buffer, mut from, mut to) =
            (Buffer::to_overwrite(vm, dtype, size)?, self.cell_cursor(), Cursor::linear(0));
        for (start, count) in pieces(size, chunk_of(dtype)) {
            spend(vm, count, moving_cost(dtype, &from))?;
            buffer.open(dtype, start + count);
            transfer(dtype, &vm[self.buffer], &mut from, &mut buffer, &mut to, count);
        }
        Self::owning(vm, buffer, dtype, &self.shape)
    }

    /// Itself if it is in C's order, or else a copy.
    pub fn contiguous(self, vm: &mut Vm) -> Res<Self> {
        if self.is_c_contiguous() { Ok(self) } else { self.copied(vm) }
    }

    /// Itself if it has that dtype, or else a copy that has.
    #[inline]
    pub fn into_dtype(self, vm: &mut Vm, dtype: DType) -> Res<Self> {
        if self.dtype == dtype { Ok(self) } else { self.converted(vm, dtype, Order::Keep) }
    }

    /// A copy with that dtype and order. It may run script code.
    pub fn converted(&self, vm: &mut Vm, dtype: DType, order: Order) -> Res<Self> {
        match order.axes(self) {
            Some(axes) => Ok(self.permuted(&axes).cast(vm, dtype)?.restored(&axes)),
            None => self.cast(vm, dtype),
        }
    }

    /// What an open dtype comes to for these items.
    pub fn settled(&self, vm: &mut Vm, dtype: DType) -> Res<DType> {
        let own = self.dtype;
        Ok(match own.kind {
            _ if !dtype.is_open() => dtype,
            Kind::Object => self.settled_by_items(vm, dtype)?,
            _ if dtype.kind.is_text() => DType::text(dtype.kind, text_length(own) as usize)?,
            Kind::Str | Kind::Bytes => self.settled_by_items(vm, dtype)?,
            _ => DType { unit: own.unit, ..dtype },
        })
    }

    fn settled_by_items(&self, vm: &mut Vm, mut dtype: DType) -> Res<DType> {
        let mut cursor = self.cursor();
        for _ in 0..self.size() {
            let scope = vm.scope();
            let item = items::read_plain(vm, self, cursor.step())?;
            dtype = ingest::widened_for(vm, dtype, item)?;
            vm.release(scope);
            vm.charge(2)?;
        }
        Ok(dtype.sized())
    }

    /// A copy in C's order.
    fn cast(&self, vm: &mut Vm, dtype: DType) -> Res<Self> {
        let dtype = self.settled(vm, dtype)?;
        let (from, to) = (self.dtype.kind, dtype.kind);
        let is_counted = |kind: Kind| kind.is_number() || kind.is_time();
        if self.dtype == dtype {
            return self.copied(vm);
        }
        if from == to && to.is_text() {
            return self.resized(vm, dtype);
        }
        if !is_counted(from) || !is_counted(to) {
            return self.cast_by_items(vm, dtype);
        }
        if from == Kind::Complex && to != Kind::Bool {
            library_warning(vm, "ComplexWarning", "Casting complex values to real discards the imaginary part")?;
        }
        if to == Kind::Datetime && dtype.unit == Unit::Generic && !from.is_time() && self.size() > 0 {
            return Err(items::needs_unit());
        }
        let size = checked_size(&self.shape, dtype)?;
        let (mut buffer, mut reader) = (Buffer::to_overwrite(vm, dtype, size)?, Reader::new(self, to, size.min(CHUNK)));
        let conversion = (from.is_time() && from == to).then(|| Conversion::new(to, self.dtype.unit, dtype.unit));
        for (start, count) in pieces(size, CHUNK) {
            spend(vm, count, 1 + reader.cost(count) + if conversion.is_some() { 15 } else { 0 })?;
            buffer.open(dtype, start + count);
            reader.next_into(&vm.heap, count, buffer.bytes_mut(dtype, start, count));
            if let Some(conversion) = &conversion {
                for time in &mut buffer.cells_mut::<i64>()[start..][..count] {
                    *time = conversion.apply(*time)?;
                }
            }
        }
        let copy = Self::owning(vm, buffer, dtype, &self.shape)?;
        // A NaN is the float's way to say NaT.
        if !to.is_time() {
            reader.faults.report(vm, "cast")?;
        }
        Ok(copy)
    }

    /// Strings, cut or padded.
    fn resized(&self, vm: &mut Vm, dtype: DType) -> Res<Self> {
        let (copy, kept) = (Self::zeroed(vm, dtype, &self.shape)?, self.dtype.item_bytes().min(dtype.item_bytes()));
        let mut cursor = self.cursor();
        for (start, count) in pieces(self.size(), chunk_of(dtype)) {
            spend(vm, count, 8 + kept / 8)?;
            writing(&mut vm.heap, copy.buffer, |heap, buffer| {
                for item in buffer.bytes_mut(dtype, start, count).chunks_exact_mut(dtype.item_bytes()) {
                    item[..kept].copy_from_slice(&heap[self.buffer].bytes(self.dtype, cursor.step(), 1)[..kept]);
                }
            });
        }
        Ok(copy)
    }

    fn cast_by_items(&self, vm: &mut Vm, dtype: DType) -> Res<Self> {
        let (copy, mut cursor) = (Self::zeroed(vm, dtype, &self.shape)?, self.cursor());
        // A float32 or a time has its own text, which that of the nearest Python value is not.
        let read = if dtype.kind.is_text() { items::read } else { items::read_plain };
        for position in 0..self.size() {
            let scope = vm.scope();
            let item = read(vm, self, cursor.step())?;
            if self.dtype.kind == Kind::Datetime
                && dtype.kind.is_text()
                && vm.to_text(item)?.len() > dtype.chars as usize
            {
                fail!(
                    RuntimeError,
                    "The string provided for NumPy ISO datetime formatting was too short, with length {}",
                    dtype.chars
                );
            }
            items::write(vm, &copy, position, item)?;
            vm.release(scope);
            vm.charge(1)?;
        }
        Ok(copy)
    }

    /// The view of it that fills `shape` in an assignment, which may drop leading axes of length one.
    pub fn fitted(&self, shape: &[usize]) -> Option<Self> {
        let extra = self.ndim().saturating_sub(shape.len());
        if self.shape[..extra].iter().any(|&length| length != 1) {
            return None;
        }
        Self { shape: self.shape[extra..].into(), strides: self.strides[extra..].into(), ..*self }.broadcast(shape)
    }

    /// `self[...] = source`, with any cast.
    pub fn assign(&self, vm: &mut Vm, source: Self) -> Res<()> {
        if self.is_same_view(&source) {
            return Ok(());
        }
        let mismatch = |source: &Self| {
            let (from, to) = (shown(&source.shape), shown(&self.shape));
            error!(ValueError, "could not broadcast input array from shape {from} into shape {to}")
        };
        let source = match source.dtype == self.dtype && !self.shares_buffer(&source) {
            true => source,
            false => source.converted(vm, self.dtype, Order::Keep)?,
        };
        if source.dtype != self.dtype {
            return Err(items::needs_unit());
        }
        let source = source.fitted(&self.shape).ok_or_else(|| mismatch(&source))?;
        let (mut from, mut to) = match memory_order(&[self]) {
            Some(order) => (source.permuted(&order).cell_cursor(), self.permuted(&order).cell_cursor()),
            None => (source.cell_cursor(), self.cell_cursor()),
        };
        let dtype = self.dtype;
        for (_, count) in pieces(self.size(), (8 * CHUNK / cells_per_item(dtype)).max(1)) {
            spend(vm, count, moving_cost(dtype, &from).max(moving_cost(dtype, &to)))?;
            writing(&mut vm.heap, self.buffer, |heap, buffer| {
                transfer(dtype, &heap[source.buffer], &mut from, buffer, &mut to, count)
            });
        }
        Ok(())
    }
}
