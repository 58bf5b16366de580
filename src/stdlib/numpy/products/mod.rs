//! Products of vectors and matrices. `_numpy_products.py` checks shapes and builds the other products on these.

pub mod blocks;
pub mod number;
pub mod sums;

use std::num::Wrapping;

use self::blocks::{Grid, add_block, block_cost, blocks};
use self::number::{Complex, Ring};
use self::sums::{add_line_dots, add_line_multiples, dot, strided_dot};
use super::array::cursor::Cursor;
use super::array::reader::pieces;
use super::array::shapes::broadcast_with;
use super::array::{Array, Shape, items};
use super::dtype::Kind;
use super::dtype::promotion::promote_numbers;
use super::faults::faults_behind;
use super::scalar::Scalar;
use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("_numpy_multiplying").natives(&[FUNCTIONS])];

pub static PARTS: &[Module] = super::parts!("einsum", "products");

static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm, a, b, name: Text| multiply(vm, a, b, &name), "_numpy_multiplying.multiply(a, b, name, /)"),
    native!(sliding_dots, "_numpy_multiplying.sliding_dots(a, window, overhang, count, /)"),
];

/// Calls a function for the type in which a kind's products are summed. Integers wrap, so one width serves all.
macro_rules! for_ring {
    ($kind:expr, $function:ident $arguments:tt) => {
        match $kind {
            Kind::F64 => $function::<f64> $arguments,
            Kind::F32 => $function::<f32> $arguments,
            Kind::Complex => $function::<Complex> $arguments,
            _ => $function::<Wrapping<i64>> $arguments,
        }
    };
}

/// The kind of the product of two arrays of numbers, and the kind that it is summed in.
fn kinds(a: &Array, b: &Array) -> Option<(Kind, Kind)> {
    let kind =
        (a.dtype.kind.is_number() && b.dtype.kind.is_number()).then(|| promote_numbers(a.dtype.kind, b.dtype.kind))?;
    Some((kind, if kind.is_inexact() { kind } else { Kind::I64 }))
}

/// An operand as a stack of matrices. A vector is one row on the left, and one column on the right.
struct Operand {
    array: Array,
    stacked: usize,
    lengths: [usize; 2],
    strides: [isize; 2],
}

impl Operand {
    fn new(array: Array, is_left: bool) -> Option<Self> {
        let (lengths, strides) = match (&array.shape[..], &array.strides[..]) {
            (&[.., rows, columns], &[.., down, across]) => ([rows, columns], [down, across]),
            (&[length], &[stride]) if is_left => ([1, length], [0, stride]),
            (&[length], &[stride]) => ([length, 1], [stride, 0]),
            _ => return None,
        };
        Some(Self { stacked: array.ndim().saturating_sub(2), array, lengths, strides })
    }

    /// The position of its matrix for each index of a stack that it broadcasts to.
    fn starts(&self, stack: &[usize]) -> Cursor {
        let own = self.array.axes().rev().skip(2).map(|(length, stride)| if length == 1 { 0 } else { stride });
        Cursor::new(self.array.offset, stack.iter().copied().rev().zip(own.chain(std::iter::repeat(0))))
    }

    #[inline]
    fn grid<'heap, T: Ring>(&self, heap: &'heap Heap, start: usize) -> Grid<'heap, T> {
        Grid { items: heap[self.array.buffer].cells(), start, strides: self.strides }
    }
}

/// The shortcut of `@` and of the method `dot`, for two arrays of numbers whose shapes fit.
pub fn of_arrays(vm: &mut Vm, a: Value, b: Value, name: &str) -> Res<Option<Value>> {
    let (Some(a), Some(b)) = (Array::of(vm, a), Array::of(vm, b)) else { return Ok(None) };
    multiply(vm, a, b, name).map(|product| (!product.is_none()).then_some(product))
}

pub fn dot_method(vm: &mut Vm, args: Args<'_>) -> Res {
    if let (&[a, b], true) = (args.positional, args.keywords.is_empty())
        && let Some(product) = of_arrays(vm, a, b, "dot")?
    {
        return Ok(product);
    }
    super::call_in_part(vm, "_numpy_products", "dot", args)
}

/// `a @ b`. None if the items are not numbers or the shapes do not fit, or, for `dot`, if there is a stack.
fn multiply(vm: &mut Vm, a: Array, b: Array, name: &str) -> Res {
    let Some((kind, wide)) = kinds(&a, &b) else { return Ok(Value::None) };
    let (a, b) = (a.into_dtype(vm, wide.into())?, b.into_dtype(vm, wide.into())?);
    // Two short vectors of floats need no array for their result.
    if kind == Kind::F64
        && matches!((&a.strides[..], &b.strides[..]), ([1], [1]))
        && a.shape == b.shape
        && a.size() <= 64
    {
        let product: f64 = dot(a.items(&vm.heap), b.items(&vm.heap));
        if product.is_finite() {
            return Scalar::from(product).into_value(vm);
        }
    }
    let (Some(a), Some(b)) = (Operand::new(a, true), Operand::new(b, false)) else { return Ok(Value::None) };
    let mut shape = Shape::from_slice(&a.array.shape[..a.stacked]);
    let do_shapes_fit = a.lengths[1] == b.lengths[0] && broadcast_with(&mut shape, &b.array.shape[..b.stacked]);
    if !do_shapes_fit || (!shape.is_empty() && name == "dot") {
        return Ok(Value::None);
    }
    let stacked = shape.len();
    shape.extend((a.array.ndim() > 1).then_some(a.lengths[0]));
    shape.extend((b.array.ndim() > 1).then_some(b.lengths[1]));
    let result = Array::zeroed(vm, wide.into(), &shape)?;
    if result.size() > 0 && a.lengths[1] > 0 {
        for_ring!(wide, multiply_stacks(vm, &result, &shape[..stacked], &a, &b))?;
        // numpy's `einsum` warns of nothing.
        if name != "einsum" {
            faults_behind(vm, &result, &[&a.array, &b.array])?.report(vm, name)?;
        }
    }
    let result = result.into_dtype(vm, kind.into())?;
    if shape.is_empty() { items::read(vm, &result, result.offset) } else { result.into_value(vm) }
}

fn multiply_stacks<T: Ring>(vm: &mut Vm, result: &Array, stack: &[usize], a: &Operand, b: &Operand) -> Res<()> {
    let lengths @ [rows, inner, columns] = [a.lengths[0], a.lengths[1], b.lengths[1]];
    let (mut a_starts, mut b_starts) = (a.starts(stack), b.starts(stack));
    let is_gram = a.array.shares_buffer(&b.array) && a.strides == [b.strides[1], b.strides[0]];
    let is_with_vector = rows == 1 || columns == 1;
    // A vector is copied if its items are apart.
    let vector_stride = if columns == 1 { b.strides[0] } else { a.strides[1] };
    let _hold =
        if is_with_vector && vector_stride != 1 { Some(vm.hold(inner.saturating_mul(size_of::<T>()))?) } else { None };
    for at in (0..result.size()).step_by(rows * columns) {
        let (a_start, b_start) = (a_starts.step(), b_starts.step());
        if is_with_vector {
            // The matrix may be a broadcast view of any size, so it is taken in pieces too.
            for (first, count) in pieces(rows * columns, ((1 << 20) / inner).max(1).next_multiple_of(4)) {
                vm.charge(1 + (count + 1).saturating_mul(inner + 8) / T::SPEED * 2)?;
                result.fill_with(vm, |heap, out: &mut [T]| {
                    let (a, b) = (a.grid(heap, a_start), b.grid(heap, b_start));
                    let (matrix, vector) = if columns == 1 { (a, b) } else { (b.transposed(), a.transposed()) };
                    times_vector(
                        &mut out[at + first..][..count],
                        matrix.from(first, 0),
                        vector,
                        inner,
                        rows == columns,
                    );
                });
            }
            continue;
        }
        for ([row, step, column], block) in blocks(lengths, is_gram) {
            vm.charge(block_cost::<T>(block))?;
            result.fill_with(vm, |heap, out: &mut [T]| {
                let (a, b) = (a.grid(heap, a_start).from(row, step), b.grid(heap, b_start).from(step, column));
                add_block(&mut out[at + row * columns + column..], columns, a, b, block);
            });
        }
    }
    Ok(())
}

/// Multiplies the first column of `vector`. As in numpy, the order of the sums depends on how `matrix` lies in memory.
fn times_vector<T: Ring>(out: &mut [T], matrix: Grid<T>, vector: Grid<T>, inner: usize, is_dot: bool) {
    let ([down, across], lines) = (matrix.strides, &matrix.items[matrix.start..]);
    if is_dot && (across != 1 || vector.strides[0] > 1) {
        out[0] = strided_dot(inner, |step| matrix.at(0, step) * vector.at(step, 0));
        return;
    }
    let gathered: Vec<T> = (0..if vector.strides[0] == 1 { 0 } else { inner }).map(|step| vector.at(step, 0)).collect();
    let x = if gathered.is_empty() { &vector.items[vector.start..][..inner] } else { &gathered };
    match (down, across) {
        _ if is_dot => out[0] = dot(&lines[..inner], x),
        (0.., 1) => add_line_dots(out, lines, down as usize, x),
        (1, 0..) => add_line_multiples(out, lines, across as usize, x, !gathered.is_empty()),
        _ => {
            for (row, out) in out.iter_mut().enumerate() {
                *out = x.iter().enumerate().fold(T::default(), |sum, (step, &x)| sum + matrix.at(row, step) * x);
            }
        }
    }
}

/// The products of `window` with `count` successive parts of `a`. The first starts `overhang` items before `a`.
fn sliding_dots(vm: &mut Vm, a: Array, window: Array, overhang: i64, count: i64) -> Res<Array> {
    let (Some((kind, wide)), Ok(overhang), Ok(count)) =
        (kinds(&a, &window), usize::try_from(overhang), usize::try_from(count))
    else {
        fail!(ValueError, "only arrays of numbers can be correlated");
    };
    let (a, window) = (a.contiguous_as(vm, wide)?, window.contiguous_as(vm, wide)?);
    let result = Array::zeroed(vm, wide.into(), &[count])?;
    for_ring!(wide, slide(vm, &result, &a, &window, overhang))?;
    result.into_dtype(vm, kind.into())
}

fn slide<T: Ring>(vm: &mut Vm, result: &Array, a: &Array, window: &Array, overhang: usize) -> Res<()> {
    let cost = window.size() + 16;
    for (first, count) in pieces(result.size(), 1 + (1 << 18) / cost) {
        vm.charge(1 + count * cost / T::SPEED)?;
        result.fill_with(vm, |heap, out: &mut [T]| {
            let (a, window): (&[T], &[T]) = (a.items(heap), window.items(heap));
            if window.len() < 12 {
                // The same sums in the same order, for all the items at once.
                for (place, &weight) in window.iter().enumerate() {
                    let start = overhang.saturating_sub(place).clamp(first, first + count);
                    let part = a.get((start + place).wrapping_sub(overhang)..).unwrap_or_default();
                    out[start..first + count].iter_mut().zip(part).for_each(|(sum, &item)| *sum += item * weight);
                }
                return;
            }
            for (index, out) in out.iter_mut().enumerate().skip(first).take(count) {
                let part = a.get(index.saturating_sub(overhang)..).unwrap_or_default();
                let weights = window.get(overhang.saturating_sub(index)..).unwrap_or_default();
                let shared = part.len().min(weights.len());
                *out = dot(&part[..shared], &weights[..shared]);
            }
        });
    }
    Ok(())
}
