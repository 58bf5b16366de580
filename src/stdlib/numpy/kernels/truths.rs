//! What goes by the truth of items: `nonzero` and `where`.

use crate::prelude::*;
use crate::stdlib::numpy::array::buffer::Buffer;
use crate::stdlib::numpy::array::cursor::{Cursor, cells_per_item, transfer, with_cells};
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, Scratch, chunk_of, pieces};
use crate::stdlib::numpy::array::shapes::{broadcast_all, memory_order};
use crate::stdlib::numpy::array::{Array, checked_size, reserve};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::spend;
use crate::stdlib::numpy::ufunc::operand::{Operand, result_type};

pub static FUNCTIONS: &[Native] = &[native!(choose, "numpy.where(condition, x=, y=, /)")];
pub static HELPERS: &[Native] = &[native!(count_true, "_numpy.count_true(a, /)")];

/// Itself, unless a reader could not give its items as bools.
fn testable(vm: &mut Vm, array: Array) -> Res<Array> {
    let kind = array.dtype.kind;
    if kind.is_number() || kind.is_time() { Ok(array) } else { array.into_dtype(vm, Kind::Bool.into()) }
}

fn count_true(vm: &mut Vm, array: Array) -> Res<usize> {
    let array = testable(vm, array)?;
    let (mut reader, mut total) = (Reader::new(&array, Kind::Bool, array.size().min(CHUNK)), 0);
    for (_, count) in pieces(array.size(), CHUNK) {
        spend(vm, count, 1 + reader.cost(count))?;
        // Counting in a byte vectorises best.
        let runs = reader.next(&vm.heap, count).chunks(128);
        total += runs.map(|run| usize::from(run.iter().map(|&flag| u8::from(flag != 0)).sum::<u8>())).sum::<usize>();
    }
    Ok(total)
}

/// The positions of the true items, counted in C's order.
pub fn flat_nonzero(vm: &mut Vm, array: &Array) -> Res<Array> {
    let array = testable(vm, array.clone())?;
    let (dtype, total) = (DType::from(Kind::I64), count_true(vm, array.clone())?);
    // Each position is written before it is known to be wanted, so there is room for one more.
    let mut buffer = Buffer::with_room(dtype, reserve(vm, &[total + 1], dtype)?);
    let (mut reader, mut found) = (Reader::new(&array, Kind::Bool, array.size().min(CHUNK)), 0);
    for (start, count) in pieces(array.size(), CHUNK) {
        spend(vm, count, 1 + reader.cost(count))?;
        buffer.open(dtype, (found + count).min(total) + 1);
        let positions = buffer.cells_mut::<i64>();
        for (position, &flag) in (start as i64..).zip(reader.next(&vm.heap, count)) {
            positions[found] = position;
            found += usize::from(flag != 0);
        }
    }
    Array::owning(vm, buffer, dtype, &[total])
}

/// The index along each axis, for positions that count in C's order.
pub fn unravel(vm: &mut Vm, positions: &Array, shape: &[usize]) -> Res<Vec<Array>> {
    let (mut indices, mut stride) = (Vec::new(), 1);
    for &length in shape.iter().rev() {
        let along = Array::zeroed(vm, Kind::I64.into(), &positions.shape)?;
        for (start, count) in pieces(along.size(), CHUNK) {
            spend(vm, count, 8)?;
            along.fill_with(vm, |heap, out: &mut [u64]| {
                let pairs = out[start..][..count].iter_mut().zip(&positions.items::<u64>(heap)[start..]);
                pairs.for_each(|(index, position)| *index = position / stride % length as u64);
            });
        }
        indices.insert(0, along);
        stride *= length as u64;
    }
    Ok(indices)
}

pub fn nonzero(vm: &mut Vm, array: Array) -> Res {
    if array.ndim() == 0 {
        fail!(ValueError, "Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.");
    }
    let positions = flat_nonzero(vm, &array)?;
    let indices = if array.ndim() == 1 { vec![positions] } else { unravel(vm, &positions, &array.shape)? };
    let indices: Vec<Value> = indices.into_iter().map(|along| along.into_value(vm)).collect::<Res<_>>()?;
    vm.new_tuple(&indices)
}

/// Overwrites each item of `target` whose flag is set with that of `source`.
fn blend<T: Copy>(flags: &[u8], source: &[T], target: &mut [T], width: usize) {
    if width == 1 {
        let cells = target.iter_mut().zip(source).zip(flags);
        return cells
            .for_each(|((cell, &other), &flag)| *cell = std::hint::select_unpredictable(flag != 0, other, *cell));
    }
    let items = target.chunks_exact_mut(width).zip(source.chunks_exact(width)).zip(flags);
    items.filter(|(_, flag)| **flag != 0).for_each(|((item, other), _)| item.copy_from_slice(other));
}

fn choose(vm: &mut Vm, condition: Array, Opt(yes): Opt<Operand>, Opt(no): Opt<Operand>) -> Res {
    let (yes, no) = match (yes, no) {
        (Some(yes), Some(no)) => (yes, no),
        (None, None) => return nonzero(vm, condition),
        _ => fail!(ValueError, "either both or neither of x and y should be given"),
    };
    vm.charge(4)?;
    let (dtype, shape) =
        (result_type(vm, &[yes.sort(), no.sort()])?, broadcast_all(&[&condition.shape, yes.shape(), no.shape()])?);
    let operands = [testable(vm, condition)?, yes.to_array(vm, dtype)?, no.to_array(vm, dtype)?];
    let size = checked_size(&shape, dtype)?;
    let mut operands = operands.map(|operand| operand.broadcast(&shape).unwrap_or(operand));
    let order = memory_order(&operands.each_ref());
    if let Some(order) = &order {
        operands = operands.map(|operand| operand.permuted(order));
    }
    let ([condition, yes, no], most, width) = (operands, size.min(chunk_of(dtype)), cells_per_item(dtype));
    let _hold = dtype.kind.is_text().then(|| vm.hold(most * dtype.item_bytes())).transpose()?;
    let (mut flags, mut chosen, mut buffer) =
        (Reader::new(&condition, Kind::Bool, most), Scratch::new(dtype, most), Buffer::to_overwrite(vm, dtype, size)?);
    let (mut yeses, mut noes) = (yes.cell_cursor(), no.cell_cursor());
    for (start, count) in pieces(size, most) {
        spend(vm, count, 3 * width + flags.cost(count))?;
        buffer.open(dtype, start + count);
        transfer(dtype, &vm[no.buffer], &mut noes, &mut buffer, &mut Cursor::linear(start * width), count);
        transfer(dtype, &vm[yes.buffer], &mut yeses, chosen.buffer(), &mut Cursor::linear(0), count);
        let (flags, source, target) = (flags.next(&vm.heap, count), chosen.buffer(), &mut buffer);
        with_cells!(dtype, source, target, blend(flags, source, &mut target[start * width..], width));
    }
    let result = Array::owning(vm, buffer, dtype, &condition.shape)?;
    order.map_or_else(|| result.clone(), |order| result.clone().restored(&order)).into_value(vm)
}
