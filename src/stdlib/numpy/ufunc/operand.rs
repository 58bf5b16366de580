//! An argument of a ufunc. Python's own numbers are weak: they take the dtype of whatever they meet.

use crate::builtins::complex;
use crate::prelude::*;
use crate::stdlib::numpy::array::{Array, ingest, items};
use crate::stdlib::numpy::dtype::promotion::{common, no_common_dtype, promote_numbers, promote_weakly};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::scalar::Scalar;

#[derive(Clone)]
pub enum Operand {
    Array(Array),
    Scalar(Scalar),
    /// With the kind that it has when it meets nothing else.
    Weak(Value, Kind),
}

/// A dtype, and whether it is weak.
pub type Sort = (DType, bool);

impl FromArg for Operand {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        if let Some(operand) = Self::known(vm, value) {
            return Ok(operand);
        }
        if !super::call::overrides(vm, value) {
            ingest::refuse_hook(vm, value, "__array_wrap__")?;
        }
        ingest::ingest(vm, value, None).map(Self::Array)
    }
}

impl Operand {
    /// An array, a scalar or a Python number.
    #[inline]
    pub fn known(vm: &mut Vm, value: Value) -> Option<Self> {
        Some(match value {
            Value::Int(_) | Value::BigInt(_) => Self::Weak(value, Kind::I64),
            Value::Float(_) => Self::Weak(value, Kind::F64),
            Value::False | Value::True => Self::Scalar((value == Value::True).into()),
            Value::Object(_) if let Some(array) = Array::of(vm, value) => Self::Array(array),
            _ if let Some(scalar) = Scalar::of(&vm.heap, value) => Self::Scalar(scalar),
            Value::Object(_) if complex::parts(&vm.heap, value).is_some() => Self::Weak(value, Kind::Complex),
            _ => return None,
        })
    }

    #[inline]
    pub fn sort(&self) -> Sort {
        match *self {
            Self::Array(Array { dtype, .. }) | Self::Scalar(Scalar { dtype, .. }) => (dtype, false),
            Self::Weak(_, kind) => (kind.into(), true),
        }
    }

    #[inline]
    pub fn dtype(&self) -> DType {
        self.sort().0
    }

    #[inline]
    pub fn shape(&self) -> &[usize] {
        if let Self::Array(array) = self { &array.shape } else { &[] }
    }

    /// As an array of that dtype. A Python number that does not fit is an error.
    pub fn to_array(&self, vm: &mut Vm, dtype: DType) -> Res<Array> {
        match *self {
            Self::Array(ref array) => array.clone().into_dtype(vm, dtype),
            Self::Scalar(scalar) => scalar.to_array(vm)?.into_dtype(vm, dtype),
            Self::Weak(value, _) if dtype.kind.is_number() => items::scalar_for(vm, dtype, value)?.to_array(vm),
            Self::Weak(value, _) => ingest::ingest(vm, value, Some(dtype)),
        }
    }

    pub fn into_value(self, vm: &mut Vm) -> Res {
        match self {
            Self::Array(array) => array.into_value(vm),
            Self::Scalar(scalar) => scalar.into_value(vm),
            Self::Weak(value, _) => Ok(value),
        }
    }
}

/// What `numpy.result_type` gives for at least one operand.
pub fn result_type(vm: &mut Vm, sorts: &[Sort]) -> Res<DType> {
    // Floats go first, since two small integers may fit a float32 although their common dtype does not.
    let strong = sorts.iter().filter(|sort| !sort.1).map(|sort| sort.0);
    let in_order =
        strong.clone().filter(|dtype| dtype.kind.is_inexact()).chain(strong.filter(|dtype| !dtype.kind.is_inexact()));
    let mut found = None;
    for dtype in in_order {
        found = Some(found.map_or(Ok(dtype), |found| common(vm, found, dtype))?);
    }
    let weak = sorts.iter().filter(|sort| sort.1).map(|sort| sort.0.kind).reduce(promote_numbers);
    match (found, weak) {
        (Some(strong), Some(weak)) => {
            promote_weakly(strong, weak)?.ok_or_else(|| no_common_dtype(vm, strong, weak.into()))
        }
        _ => Ok(found.unwrap_or(weak.unwrap_or(Kind::F64).into())),
    }
}
