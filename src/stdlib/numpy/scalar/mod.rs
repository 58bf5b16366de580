//! One number or time with its dtype: `numpy.int64(3)`.
//!
//! A `float64` or a `complex128` is also a Python float or complex, so it is an instance around one. The other kinds are
//! objects of this type.

pub mod classes;
mod conversions;
pub mod text;

use bytemuck::{bytes_of, bytes_of_mut};

use super::array::Array;
use super::array::buffer::Buffer;
use super::array::cast::caster;
use super::dtype::{DType, Kind};
use super::faults::Faults;
use super::{State, library_warning};
use crate::builtins::{complex, float, int};
use crate::prelude::*;
use crate::runtime::object::Instance;

#[derive(Clone, Copy)]
pub struct Scalar {
    pub dtype: DType,
    /// Its bytes, as an array holds them, and then zeros.
    pub bits: [u64; 2],
}

impl Object for Scalar {
    fn class(&self) -> &'static Type {
        classes::of(self.dtype.kind)
    }

    fn quick_hash(&self) -> Option<i64> {
        self.integer().and_then(|int| i64::try_from(int).ok()).map(int::hash_small)
    }
}

impl From<f64> for Scalar {
    #[inline]
    fn from(number: f64) -> Self {
        Self { dtype: Kind::F64.into(), bits: [number.to_bits(), 0] }
    }
}

impl From<i64> for Scalar {
    #[inline]
    fn from(int: i64) -> Self {
        Self { dtype: Kind::I64.into(), bits: [int as u64, 0] }
    }
}

impl From<bool> for Scalar {
    #[inline]
    fn from(flag: bool) -> Self {
        Self { dtype: Kind::Bool.into(), bits: [flag.into(), 0] }
    }
}

impl FromArg for Scalar {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Self::of(&vm.heap, value).ok_or_else(|| mismatch("numpy.generic", value))
    }
}

impl IntoValue for Scalar {
    #[inline]
    fn into_value(self, vm: &mut Vm) -> Res {
        match self.dtype.kind {
            Kind::F64 | Kind::Complex => {
                let (shape, payload) = (vm.first_shape(classes::of(self.dtype.kind).into()), self.plain(vm)?);
                Ok(vm.alloc(Instance::new(shape, payload))?.into())
            }
            // There is one object for each, as there is for Python's.
            Kind::Bool => {
                let truth = self.bits[0] != 0;
                if let Some(known) = vm.local::<State>().truths[usize::from(truth)].bound() {
                    return Ok(known);
                }
                let made = vm.new_object(Self::from(truth))?.into();
                vm.local::<State>().truths[usize::from(truth)] = made;
                Ok(made)
            }
            _ => Ok(vm.new_object(self)?.into()),
        }
    }
}

impl Scalar {
    /// The scalar that `value` is. Strings are left out, since they are Python's with another class.
    #[inline]
    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        match value {
            Value::Object(id) => heap[id].downcast().copied(),
            Value::Instance(id) => match (heap.shapes[heap[id].shape].class, heap[id].payload) {
                (Value::Type(_), Value::Float(number)) => Some(float::without_identity(number.get()).into()),
                (Value::Type(_), payload) => complex::parts(heap, payload).map(|parts| Self::complex(parts.into())),
                _ => None,
            },
            _ => None,
        }
    }

    /// `value` as an item of `dtype`, if that takes no conversion to speak of.
    #[inline]
    pub fn exactly(heap: &Heap, value: Value, dtype: DType) -> Option<Self> {
        match (dtype.kind, value) {
            (Kind::F64, Value::Float(number)) => Some(float::without_identity(number.get()).into()),
            (Kind::F64, Value::Int(int)) => Some((int as f64).into()),
            (Kind::I64, Value::Int(int)) => Some(int.into()),
            (Kind::Bool, Value::False | Value::True) => Some((value == Value::True).into()),
            _ => Self::of(heap, value).filter(|scalar| scalar.dtype == dtype),
        }
    }

    pub fn complex(parts: [f64; 2]) -> Self {
        Self { dtype: Kind::Complex.into(), bits: parts.map(f64::to_bits) }
    }

    /// The integer of that kind with the low bits of `int`.
    pub fn wrapping(kind: Kind, int: i128) -> Self {
        Self { dtype: kind.into(), bits: [int as u64 & u64::MAX >> (64 - 8 * kind.bytes()), 0] }
    }

    #[inline]
    pub fn zero(dtype: DType) -> Self {
        Self { dtype, bits: [0; 2] }
    }

    #[inline]
    pub fn at(buffer: &Buffer, dtype: DType, position: usize) -> Self {
        let bits = match dtype.kind.bytes() {
            8 => [buffer.cells::<u64>()[position], 0],
            1 => [buffer.cells::<u8>()[position].into(), 0],
            2 => [buffer.cells::<u16>()[position].into(), 0],
            4 => [buffer.cells::<u32>()[position].into(), 0],
            _ => buffer.cells()[position],
        };
        Self { dtype, bits }
    }

    #[inline]
    pub fn store(self, buffer: &mut Buffer, position: usize) {
        match self.dtype.kind.bytes() {
            8 => buffer.cells_mut()[position] = self.bits[0],
            _ => buffer.bytes_mut(self.dtype, position, 1).copy_from_slice(self.bytes()),
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytes_of(&self.bits)[..self.dtype.kind.bytes()]
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytes_of_mut(&mut self.bits)[..self.dtype.kind.bytes()]
    }

    /// Repeats it to fill a run of items.
    #[inline]
    pub fn fill(self, items: &mut [u8]) {
        match self.dtype.kind.bytes() {
            1 => items.fill(self.bits[0] as u8),
            2 => bytemuck::cast_slice_mut(items).fill(self.bits[0] as u16),
            4 => bytemuck::cast_slice_mut(items).fill(self.bits[0] as u32),
            8 => bytemuck::cast_slice_mut(items).fill(self.bits[0]),
            _ => bytemuck::cast_slice_mut(items).fill(self.bits),
        }
    }

    /// The value of an integer or a bool.
    #[inline]
    pub fn integer(self) -> Option<i128> {
        let (kind, unused) = (self.dtype.kind, 64_usize.saturating_sub(8 * self.dtype.kind.bytes()));
        match kind {
            _ if kind.is_signed() => Some(((self.bits[0] << unused) as i64 >> unused).into()),
            _ => (kind.is_unsigned() || kind == Kind::Bool).then_some(self.bits[0].into()),
        }
    }

    /// The nearest float to its real part.
    #[inline]
    pub fn float(self) -> f64 {
        f64::from_bits(self.cast_quietly(Kind::F64).0.bits[0])
    }

    #[inline]
    pub fn cast_quietly(self, kind: Kind) -> (Self, Faults) {
        if kind == self.dtype.kind {
            return (self, Faults::NONE);
        }
        let mut cast = Self::zero(kind.into());
        let faults = caster(self.dtype.kind, kind)(self.bytes(), cast.bytes_mut());
        (cast, faults)
    }

    /// As a number of another kind. It may run script code.
    #[inline]
    pub fn cast(self, vm: &mut Vm, kind: Kind) -> Res<Self> {
        if self.dtype.kind == Kind::Complex && !matches!(kind, Kind::Complex | Kind::Bool) {
            library_warning(vm, "ComplexWarning", "Casting complex values to real discards the imaginary part")?;
        }
        let (cast, faults) = self.cast_quietly(kind);
        faults.report(vm, "cast").map(|()| cast)
    }

    /// The nearest value of Python's own, which `item()` gives.
    #[inline]
    pub fn plain(self, vm: &mut Vm) -> Res {
        match self.dtype.kind {
            Kind::I64 => Ok(Value::Int(self.bits[0] as i64)),
            Kind::Bool => Ok((self.bits[0] != 0).into()),
            Kind::F32 | Kind::F64 => Ok(float::with_identity(vm, self.float()).into()),
            Kind::Complex => complex::new(vm, f64::from_bits(self.bits[0]), f64::from_bits(self.bits[1])),
            Kind::Datetime | Kind::Timedelta => {
                let (unit, is_span) = (vm.interned(self.dtype.unit.code()), self.dtype.kind == Kind::Timedelta);
                vm.call_library(
                    "_numpy_time_values",
                    "plain",
                    &[Value::Int(self.bits[0] as i64), unit.into(), is_span.into()],
                )
            }
            _ => int::from_i128(vm, self.integer().unwrap_or_default()),
        }
    }

    /// An array without axes.
    pub fn to_array(self, vm: &mut Vm) -> Res<Array> {
        let mut buffer = Buffer::zeroed(self.dtype, 1);
        self.store(&mut buffer, 0);
        Array::owning(vm, buffer, self.dtype, &[])
    }
}
