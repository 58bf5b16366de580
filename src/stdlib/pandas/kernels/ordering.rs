//! The order that pandas' default sort gives to rows with equal keys, where that is the same on every processor.
//!
//! It is that of Musser's introsort, with the median of three as the pivot. Which items are swapped decides the order
//! of equal keys, so none of the steps can be changed for a quicker one.

use super::{array_of, scratch};
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::spend;

/// A part of up to so many rows is sorted by insertion.
const SHORT: usize = 16;

#[derive(Clone, Copy, Default)]
struct Row {
    key: i64,
    position: i64,
}

/// The positions that sort an array of integers.
pub fn quick_order(vm: &mut Vm, keys: Array) -> Res<Array> {
    let keys = keys.numbers::<i64>(vm)?;
    let depth = keys.size().max(1).ilog2() as usize;
    spend(vm, keys.size(), 6 * depth)?;
    let (mut rows, _rows_hold) = scratch(vm, keys.size(), Row::default())?;
    let (mut order, _order_hold) = scratch(vm, keys.size(), 0)?;
    for ((row, &key), position) in rows.iter_mut().zip(keys.items::<i64>(&vm.heap)).zip(0..) {
        *row = Row { key, position };
    }
    sort(&mut rows, 2 * depth as i32);
    order.iter_mut().zip(&rows).for_each(|(place, row)| *place = row.position);
    array_of::<i64>(vm, &order)
}

/// Goes on with the shorter side of each split. The longer waits, and is sorted as a heap if it took too many splits.
fn sort(rows: &mut [Row], splits: i32) {
    let mut waiting = vec![(rows, splits)];
    while let Some((mut part, mut splits_left)) = waiting.pop() {
        if splits_left < 0 {
            sort_as_heap(part);
            continue;
        }
        while part.len() > SHORT {
            let pivot = split(part);
            let (low, rest) = part.split_at_mut(pivot);
            let high = &mut rest[1..];
            let (shorter, longer) = if low.len() < high.len() { (low, high) } else { (high, low) };
            splits_left -= 1;
            waiting.push((longer, splits_left));
            part = shorter;
        }
        // Any stable sort gives what insertion does.
        part.sort_by_key(|row| row.key);
    }
}

/// Puts lesser rows before the pivot and greater ones after it, and gives its place.
fn split(rows: &mut [Row]) -> usize {
    let last = rows.len() - 1;
    let middle = last / 2;
    for (first, second) in [(0, middle), (middle, last), (0, middle)] {
        if rows[second].key < rows[first].key {
            rows.swap(first, second);
        }
    }
    let pivot = rows[middle].key;
    rows.swap(middle, last - 1);
    // The first row and the pivot stop the two scans.
    let (mut up, mut down) = (1, last - 2);
    loop {
        while rows[up].key < pivot {
            up += 1;
        }
        while pivot < rows[down].key {
            down -= 1;
        }
        if up >= down {
            rows.swap(up, last - 1);
            return up;
        }
        rows.swap(up, down);
        (up, down) = (up + 1, down - 1);
    }
}

fn sort_as_heap(rows: &mut [Row]) {
    for parent in (0..rows.len() / 2).rev() {
        sift_down(rows, parent);
    }
    for end in (1..rows.len()).rev() {
        rows.swap(0, end);
        sift_down(&mut rows[..end], 0);
    }
}

fn sift_down(heap: &mut [Row], mut parent: usize) {
    while let Some(left) = heap.get(2 * parent + 1) {
        let right_is_greater = heap.get(2 * parent + 2).is_some_and(|right| left.key < right.key);
        let child = 2 * parent + 1 + usize::from(right_is_greater);
        if heap[parent].key >= heap[child].key {
            return;
        }
        heap.swap(parent, child);
        parent = child;
    }
}
