//! `slice`.

use crate::prelude::*;

pub static SLICE: Type = Type::new("slice");

/// Absent bounds are None.
#[derive(Clone, Copy)]
pub struct Slice { pub start: Value, pub stop: Value, pub step: Value }

/// The positions that a slice selects: `count` of them, from `start`, `step` apart.
#[derive(Clone, Copy)]
pub struct Selection { pub start: usize, pub step: i64, pub count: usize }

/// A slice's bounds as integers, clamped to `i64`.
#[derive(Clone, Copy)]
pub struct Bounds { pub start: i64, pub stop: i64, pub step: i64 }

impl Slice {
    /// May run script code, so read the sequence's length afterwards.
    pub fn bounds(self, _vm: &mut Vm) -> Res<Bounds> { todo!() }
}
impl Bounds {
    pub fn select(self, _length: usize) -> Selection { todo!() }
}
impl Selection {
    pub fn positions(self) -> impl Iterator<Item = usize> { (0..self.count).map(move |n| (self.start as i64 + n as i64 * self.step) as usize) }
}

impl Object for Slice {
    fn class(&self) -> &'static Type { &SLICE }
    fn trace(&self, tracer: &mut Tracer) { tracer.values(&[self.start, self.stop, self.step]); }
}
