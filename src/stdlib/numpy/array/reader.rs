//! Reads any array of numbers as contiguous runs of the dtype that a kernel wants.

use super::Array;
use super::buffer::Buffer;
use super::cast::{Cast, caster};
use super::cursor::{Cursor, cells_per_item, transfer};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::faults::Faults;
use crate::stdlib::numpy::scalar::Scalar;

/// The items that a kernel handles at a time: few enough to stay in the processor's first cache.
pub const CHUNK: usize = 1024;

/// The same for items of any size.
#[inline]
pub fn chunk_of(dtype: DType) -> usize {
    if dtype.kind.is_text() { (8 * CHUNK / dtype.item_bytes()).max(1) } else { CHUNK }
}

/// The start and the length of each piece of `count` items.
#[inline]
pub fn pieces(count: usize, most: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let length = most.min(count - start);
        start += length;
        (length > 0).then_some((start - length, length))
    })
}

/// Room for one piece, which is made when it is first needed.
pub struct Scratch {
    buffer: Option<Buffer>,
    dtype: DType,
    most: usize,
}

impl Scratch {
    #[inline]
    pub fn new(dtype: DType, most: usize) -> Self {
        Self { buffer: None, dtype, most }
    }

    #[inline]
    pub fn buffer(&mut self) -> &mut Buffer {
        self.buffer.get_or_insert_with(|| Buffer::zeroed(self.dtype, self.most))
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> &mut [u8] {
        let dtype = self.dtype;
        self.buffer().bytes_mut(dtype, 0, count)
    }
}

pub struct Reader {
    /// `None` once `converted` holds all that there is.
    source: Option<Ref<Buffer>>,
    /// After how many items they repeat, if that is soon; and how far into that the next one is.
    period: Option<usize>,
    phase: usize,
    cursor: Cursor,
    cast: Option<Cast>,
    gathered: Scratch,
    converted: Scratch,
    /// Those of the casts so far.
    pub faults: Faults,
}

impl Reader {
    /// It gives the items in C's order, at most `most` at a time. Only numbers and times can be given as another `kind`.
    #[inline]
    pub fn new(array: &Array, kind: Kind, most: usize) -> Self {
        let own = array.dtype.kind;
        let is_alike = own == kind || own.is_time() && (kind.is_time() || kind == Kind::I64);
        let repeated = array.axes().skip_while(|&(length, stride)| stride == 0 || length == 1);
        let period =
            (most == CHUNK && array.dtype.kind.is_number()).then(|| repeated.map(|(length, _)| length).product());
        let period = period.filter(|&period: &usize| period <= CHUNK / 4);
        let most = most + period.unwrap_or(0);
        Self {
            period,
            phase: 0,
            source: Some(array.buffer),
            cursor: array.cell_cursor(),
            cast: (!is_alike).then(|| caster(own, kind)),
            gathered: Scratch::new(array.dtype, most),
            converted: Scratch::new(kind.into(), most),
            faults: Faults::NONE,
        }
    }

    /// It gives one value again and again.
    #[inline]
    pub fn constant(scalar: Scalar, most: usize) -> Self {
        let mut converted = Scratch::new(scalar.dtype, most);
        scalar.fill(converted.bytes(most));
        let gathered = Scratch::new(scalar.dtype, 0);
        Self {
            period: Some(1),
            phase: 0,
            source: None,
            cursor: Cursor::linear(0),
            cast: None,
            gathered,
            converted,
            faults: Faults::NONE,
        }
    }

    /// The nanoseconds that reading `count` items takes for each, roughly.
    #[inline]
    pub fn cost(&self, count: usize) -> usize {
        let gathering = match self.cursor.run() {
            _ if self.period.is_some() || self.cursor.is_dense(count) || self.cursor.is_still() => 0,
            ..8 => 6,
            _ => 2,
        };
        gathering + usize::from(self.cast.is_some())
    }

    #[inline]
    pub fn next<'a>(&'a mut self, heap: &'a Heap, count: usize) -> &'a [u8] {
        if let Some(period) = self.period {
            return self.next_of_cycle(heap, count, period);
        }
        self.read(heap, count, None)
    }

    /// The same, into `out`.
    pub fn next_into(&mut self, heap: &Heap, count: usize, out: &mut [u8]) {
        if self.period.is_none() && self.cast.is_some() {
            self.read(heap, count, Some(out));
        } else {
            out.copy_from_slice(self.next(heap, count));
        }
    }

    /// One piece and one period are read once, and each piece is then a part of those.
    fn next_of_cycle(&mut self, heap: &Heap, count: usize, period: usize) -> &[u8] {
        if self.source.is_some() {
            let (dtype, all) = (self.converted.dtype, self.converted.most);
            let mut cycle = Buffer::zeroed(dtype, all);
            cycle.bytes_mut(dtype, 0, all).copy_from_slice(self.read(heap, all, None));
            (self.converted.buffer, self.source) = (Some(cycle), None);
        }
        let (phase, dtype) = (self.phase, self.converted.dtype);
        self.phase = (phase + count) % period;
        self.converted.buffer().bytes(dtype, phase, count)
    }

    /// What needs a cast is written to `out`, if that is given.
    #[inline]
    fn read<'a>(&'a mut self, heap: &'a Heap, count: usize, out: Option<&'a mut [u8]>) -> &'a [u8] {
        let Some(source) = self.source else { return &[] };
        let dtype = self.gathered.dtype;
        let cells = count * cells_per_item(dtype);
        let items = if self.cursor.is_dense(cells) {
            let start = self.cursor.position() * dtype.kind.bytes().min(8);
            self.cursor.advance(cells);
            &heap[source].cells()[start..][..count * dtype.item_bytes()]
        } else {
            transfer(dtype, &heap[source], &mut self.cursor, self.gathered.buffer(), &mut Cursor::linear(0), count);
            &*self.gathered.bytes(count)
        };
        let Some(cast) = self.cast else { return items };
        let converted = out.unwrap_or_else(|| self.converted.bytes(count));
        self.faults |= cast(items, converted);
        converted
    }
}
