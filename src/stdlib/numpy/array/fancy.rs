//! Subscripts that are arrays of integers or of bools.

use bytemuck::cast_slice;
use smallvec::smallvec;

use super::buffer::{Buffer, writing};
use super::cursor::{Cursor, cells_per_item, move_cells, transfer, with_cells};
use super::index::out_of_bounds;
use super::reader::{CHUNK, Reader, chunk_of, pieces};
use super::shapes::{Order, broadcast_with, shown};
use super::{Array, Axes, Shape, checked_size};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::kernels::truths::{flat_nonzero, unravel};
use crate::stdlib::numpy::spend;

/// An array of indices along one axis.
pub struct Picker {
    indices: Array,
    axis: usize,
    length: usize,
    stride: isize,
    is_from_mask: bool,
}

impl Picker {
    /// Adds those that `key` amounts to, when it stands at `axis`.
    pub fn add(vm: &mut Vm, pickers: &mut Vec<Self>, array: &Array, axis: usize, key: &Array) -> Res<()> {
        if key.dtype.kind != Kind::Bool {
            let (length, stride) = (array.shape[axis], array.strides[axis]);
            pickers.push(Self { indices: key.clone(), axis, length, stride, is_from_mask: false });
            return Ok(());
        }
        let (shape, strides) = (&array.shape[axis..][..key.ndim()], &array.strides[axis..][..key.ndim()]);
        if let Some(at) = (0..key.ndim()).find(|&at| shape[at] != key.shape[at]) {
            let (axis, own, other) = (axis + at, shape[at], key.shape[at]);
            fail!(
                IndexError,
                "boolean index did not match indexed array along axis {axis}; size of axis is {own} but size of corresponding boolean axis is {other}"
            );
        }
        let indices = flat_nonzero(vm, key)?;
        let is_even = (1..key.ndim()).all(|at| strides[at].checked_mul(shape[at] as isize) == Some(strides[at - 1]));
        if is_even {
            let stride = strides.last().copied().unwrap_or(0);
            pickers.push(Self { indices, axis, length: key.size(), stride, is_from_mask: true });
            return Ok(());
        }
        for (at, indices) in unravel(vm, &indices, shape)?.into_iter().enumerate() {
            pickers.push(Self { indices, axis: axis + at, length: shape[at], stride: strides[at], is_from_mask: true });
        }
        Ok(())
    }

    /// Moves each position along its axis.
    fn apply(&self, indices: &[i64], positions: &mut [usize]) -> Res<()> {
        let (length, mut is_outside) = (self.length as i64, false);
        for (position, &index) in positions.iter_mut().zip(indices) {
            let index = index.wrapping_add(length & (index >> 63));
            is_outside |= index as u64 >= length as u64;
            *position = position.wrapping_add_signed((index as isize).wrapping_mul(self.stride));
        }
        match is_outside.then(|| indices.iter().find(|&index| !(-length..length).contains(index))).flatten() {
            Some(&index) => Err(out_of_bounds(index, self.axis, self.length)),
            None => Ok(()),
        }
    }
}

/// A block of items for each element of the index arrays.
pub struct Selection {
    /// The block at index zero.
    block: Array,
    pickers: Vec<Picker>,
    /// What the index arrays broadcast to.
    picked: Shape,
    /// The axis of the result at which theirs begin.
    place: usize,
}

impl Selection {
    pub fn new(block: Array, pickers: Vec<Picker>, place: usize) -> Res<Self> {
        let mut picked = Shape::new();
        if !pickers.iter().all(|picker| broadcast_with(&mut picked, &picker.indices.shape)) {
            let listed: String = pickers.iter().map(|picker| shown(&picker.indices.shape) + " ").collect();
            fail!(IndexError, "shape mismatch: indexing arrays could not be broadcast together with shapes {listed}");
        }
        let this = Self { block, pickers, picked, place };
        checked_size(&this.shape(), this.block.dtype)?;
        Ok(this)
    }

    pub fn shape(&self) -> Shape {
        let mut shape = self.block.shape.clone();
        shape.insert_from_slice(self.place, &self.picked);
        shape
    }

    /// The axes of the result, with the picked ones first.
    fn order(&self) -> Axes {
        let mut order: Axes = (0..self.picked.len() + self.block.ndim()).collect();
        order[..self.place + self.picked.len()].rotate_left(self.place);
        order
    }

    /// Gives `visit` the position of each block, a few at a time.
    fn each_piece(&self, vm: &mut Vm, visit: &mut dyn FnMut(&mut Vm, &[usize]) -> Res<()>) -> Res<()> {
        let size: usize = self.picked.iter().product();
        let most = size.min(CHUNK);
        let reader = |picker: &Picker| Some(Reader::new(&picker.indices.broadcast(&self.picked)?, Kind::I64, most));
        let mut readers: smallvec::SmallVec<[Reader; 1]> = self.pickers.iter().filter_map(reader).collect();
        let mut positions: smallvec::SmallVec<[usize; 16]> = smallvec![0; most];
        for (_, count) in pieces(size, CHUNK) {
            let positions = &mut positions[..count];
            positions.fill(self.block.offset);
            for (picker, reader) in self.pickers.iter().zip(&mut readers) {
                spend(vm, count, 1 + reader.cost(count))?;
                picker.apply(cast_slice(reader.next(&vm.heap, count)), positions)?;
            }
            visit(vm, positions)?;
        }
        Ok(())
    }

    /// The nanoseconds for one block: where it lies may be far from the last one.
    fn cost(&self) -> usize {
        let is_in_order = self.pickers.iter().all(|picker| picker.is_from_mask);
        let cells = self.block.size().saturating_mul(cells_per_item(self.block.dtype));
        cells.saturating_mul(2).saturating_add(if is_in_order { 0 } else { 4 }).saturating_add(if cells > 1 {
            15
        } else {
            0
        })
    }

    /// Each block of the result lies in memory in the order of the array's own.
    pub fn gather(mut self, vm: &mut Vm) -> Res<Array> {
        let mut order = self.order();
        if let Some(axes) = Order::Keep.axes(&self.block) {
            let inner: Axes = axes.iter().map(|&axis| order[self.picked.len() + axis]).collect();
            order[self.picked.len()..].copy_from_slice(&inner);
            self.block = self.block.permuted(&axes);
        }
        let (dtype, shape) = (self.block.dtype, [&self.picked[..], &self.block.shape].concat());
        let mut buffer = Buffer::to_overwrite(vm, dtype, checked_size(&shape, dtype)?)?;
        let (items, width) = (self.block.size(), cells_per_item(dtype));
        let (mut from, mut done) = (self.block.cell_cursor(), 0);
        self.each_piece(vm, &mut |vm, positions| {
            spend(vm, positions.len(), self.cost())?;
            buffer.open(dtype, done + positions.len() * items);
            let (source, target) = (&vm[self.block.buffer], &mut buffer);
            with_cells!(
                dtype,
                source,
                target,
                gather(source, positions, &mut from, items, width, &mut target[done * width..])
            );
            done += positions.len() * items;
            Ok(())
        })?;
        let result = Array::owning(vm, buffer, dtype, &shape)?;
        Ok(if order.is_sorted() { result } else { result.restored(&order) })
    }

    /// `source` has the array's dtype.
    pub fn scatter(mut self, vm: &mut Vm, mut source: Array) -> Res<()> {
        let (dtype, shape) = (self.block.dtype, self.shape());
        if source.dtype != dtype {
            return Err(super::items::needs_unit());
        }
        for array in self.pickers.iter_mut().map(|picker| &mut picker.indices).chain([&mut source]) {
            if array.shares_buffer(&self.block) {
                *array = array.copied(vm)?;
            }
        }
        let source = source.fitted(&shape).ok_or_else(|| self.mismatch(&source))?.permuted(&self.order());
        if !self.pickers.iter().all(|picker| picker.is_from_mask) {
            // Nothing is written unless every index is in range.
            self.each_piece(vm, &mut |_, _| Ok(()))?;
        }
        let (items, width) = (self.block.size(), cells_per_item(dtype));
        let most = 64 * chunk_of(dtype) / items.max(1);
        if most == 0 {
            return self.scatter_large_blocks(vm, &source);
        }
        let (mut from, mut to) = (source.cell_cursor(), self.block.cell_cursor());
        let mut values = Buffer::zeroed(dtype, if items * width == 1 { source.size().min(CHUNK) } else { 0 });
        self.each_piece(vm, &mut |vm, positions| {
            for positions in positions.chunks(most) {
                spend(vm, positions.len(), self.cost())?;
                writing(&mut vm.heap, self.block.buffer, |heap, target| {
                    let mut source = &heap[source.buffer];
                    if items * width == 1 {
                        transfer(dtype, source, &mut from, &mut values, &mut Cursor::linear(0), positions.len());
                        source = &values;
                    }
                    with_cells!(
                        dtype,
                        source,
                        target,
                        scatter(source, &mut from, target, positions, &mut to, items, width)
                    );
                });
            }
            Ok(())
        })
    }

    /// A block may be a view of any size, so each is assigned in pieces. `source` has the picked axes first.
    fn scatter_large_blocks(&self, vm: &mut Vm, source: &Array) -> Res<()> {
        let (outer, inner) = source.strides.split_at(self.picked.len());
        let mut starts = Cursor::new(source.offset, self.picked.iter().copied().zip(outer.iter().copied()).rev());
        self.each_piece(vm, &mut |vm, positions| {
            positions.iter().try_for_each(|&offset| {
                let (shape, strides) = (self.block.shape.clone(), inner.into());
                Array { offset, ..self.block.clone() }
                    .assign(vm, Array { offset: starts.step(), shape, strides, ..*source })
            })
        })
    }

    #[cold]
    fn mismatch(&self, source: &Array) -> Raise {
        if self.block.ndim() == 0 && source.ndim() == 1 && matches!(&self.pickers[..], [only] if only.is_from_mask) {
            let (given, wanted) = (source.size(), self.picked[0]);
            return error!(
                ValueError,
                "NumPy boolean array indexing assignment cannot assign {given} input values to the {wanted} output values where the mask is true"
            );
        }
        let (given, wanted) = (shown(&source.shape), shown(&self.shape()));
        error!(
            ValueError,
            "shape mismatch: value array of shape {given} could not be broadcast to indexing result of shape {wanted}"
        )
    }
}

fn gather<T: Copy>(source: &[T], positions: &[usize], from: &mut Cursor, items: usize, width: usize, target: &mut [T]) {
    if items * width == 1 {
        return target.iter_mut().zip(positions).for_each(|(cell, &position)| *cell = source[position]);
    }
    let mut to = Cursor::linear(0);
    for position in positions {
        from.restart_at(position.wrapping_mul(width));
        move_cells(source, from, target, &mut to, items * width);
    }
}

/// If each block is one cell, `source` has just those cells.
fn scatter<T: Copy>(
    source: &[T],
    from: &mut Cursor,
    target: &mut [T],
    positions: &[usize],
    to: &mut Cursor,
    items: usize,
    width: usize,
) {
    if items * width == 1 {
        return positions.iter().zip(source).for_each(|(&position, &cell)| target[position] = cell);
    }
    for position in positions {
        to.restart_at(position.wrapping_mul(width));
        move_cells(source, from, target, to, items * width);
    }
}
