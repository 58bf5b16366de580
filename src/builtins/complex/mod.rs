//! `complex`.

mod arithmetic;
mod construct;
mod methods;

pub use construct::to_complex;

use crate::prelude::*;
use crate::state::{Form, Parts, malformed};

pub static COMPLEX: Type = Type::new("complex")
    .inert()
    .pure()
    .members(&[methods::METHODS, methods::OPERATORS, methods::COMPARISONS])
    .constructor(native!(raw construct::new, "complex(...)"))
    .subclassable();

#[derive(Clone, Copy, PartialEq)]
pub struct Complex {
    pub real: f64,
    pub imaginary: f64,
}

impl Complex {
    pub const fn new(real: f64, imaginary: f64) -> Self {
        Self { real, imaginary }
    }

    pub fn is_finite(self) -> bool {
        self.real.is_finite() && self.imaginary.is_finite()
    }

    pub fn is_infinite(self) -> bool {
        self.real.is_infinite() || self.imaginary.is_infinite()
    }

    pub fn is_nan(self) -> bool {
        self.real.is_nan() || self.imaginary.is_nan()
    }

    pub fn is_zero(self) -> bool {
        self.real == 0.0 && self.imaginary == 0.0
    }
}

impl From<f64> for Complex {
    fn from(real: f64) -> Self {
        Self::new(real, 0.0)
    }
}

impl Object for Complex {
    fn class(&self) -> &'static Type {
        &COMPLEX
    }
}

/// A complex number or an instance of a subclass.
impl FromArg for Complex {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.heap.object(value).copied().ok_or_else(|| mismatch("complex", value))
    }
}

impl IntoValue for Complex {
    fn into_value(self, vm: &mut Vm) -> Res {
        vm.new_object(self).map(Value::from)
    }
}

pub fn new(vm: &mut Vm, real: f64, imaginary: f64) -> Res {
    Complex::new(real, imaginary).into_value(vm)
}

/// The parts of a complex number or an instance of a subclass.
pub fn parts(heap: &Heap, value: Value) -> Option<(f64, f64)> {
    heap.object::<Complex>(value).map(|number| (number.real, number.imaginary))
}

pub const FORM: Form = Form::new(&COMPLEX, save, load);

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let &Complex { real, imaginary } = vm.heap.object(value).ok_or_else(malformed)?;
    Ok(vec![real.into(), imaginary.into()])
}

fn load(_: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let &[Value::Float(real), Value::Float(imaginary)] = parts.rest()? else { return Err(malformed()) };
    Ok(Box::new(Complex::new(real.get(), imaginary.get())))
}
