//! The numbers that products, decompositions and transforms are computed in.

use std::num::Wrapping;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::stdlib::numpy::ufunc::loops::complex;

/// What a product needs of its items.
pub trait Ring: bytemuck::Pod + Default + Add<Output = Self> + AddAssign + Mul<Output = Self> {
    /// How many multiplications and additions take as long as one operation of the meter, in a loop over memory.
    const SPEED: usize;
    /// The same in a product of matrices, which works in registers.
    const TILED_SPEED: usize = Self::SPEED;

    /// `self * factor + addend`. For real floats it is rounded once.
    #[inline(always)]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }

    /// Adds the products to `sum`, one after another.
    #[inline]
    fn add_products(sum: Self, x: &[Self], y: &[Self]) -> Self {
        x.iter().zip(y).fold(sum, |sum, (&x, &y)| sum + x * y)
    }
}

impl Ring for Wrapping<i64> {
    const SPEED: usize = 96;
}

impl Ring for Complex {
    const SPEED: usize = 32;
}

impl Ring for f32 {
    const SPEED: usize = 256;
    const TILED_SPEED: usize = 1536;

    fn add_products(sum: Self, x: &[Self], y: &[Self]) -> Self {
        x.iter().zip(y).fold(f64::from(sum), |sum, (&x, &y)| sum + f64::from(x * y)) as f32
    }

    #[inline(always)]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}

impl Ring for f64 {
    const SPEED: usize = 128;
    const TILED_SPEED: usize = 768;

    #[inline(always)]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}

/// `f64` or [`Complex`].
pub trait Field:
    Ring + PartialEq + From<f64> + Sub<Output = Self> + SubAssign + Neg<Output = Self> + Div<Output = Self>
{
    const IS_COMPLEX: bool;

    /// A real number drops `im`.
    fn new(re: f64, im: f64) -> Self;
    fn re(self) -> f64;
    fn im(self) -> f64;
    fn abs(self) -> f64;

    #[inline(always)]
    fn conj(self) -> Self {
        Self::new(self.re(), -self.im())
    }

    #[inline(always)]
    fn scaled(self, factor: f64) -> Self {
        Self::new(self.re() * factor, self.im() * factor)
    }

    /// A cheap measure of size, by which pivots are chosen.
    #[inline(always)]
    fn taxicab(self) -> f64 {
        self.re().abs() + self.im().abs()
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == Self::default()
    }

    fn inverse(self) -> Self {
        Self::from(1.0) / self
    }
}

impl Field for f64 {
    const IS_COMPLEX: bool = false;

    #[inline(always)]
    fn new(re: f64, _: f64) -> Self {
        re
    }

    #[inline(always)]
    fn re(self) -> f64 {
        self
    }

    #[inline(always)]
    fn im(self) -> f64 {
        0.0
    }

    #[inline(always)]
    fn abs(self) -> f64 {
        self.abs()
    }
}

/// An item of a `complex128` array. Unlike Python's `complex`, its arithmetic has no cases for infinities.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Complex {
    pub re: f64,
    pub im: f64,
}

impl Complex {
    /// The principal root.
    pub fn sqrt(self) -> Self {
        bytemuck::cast(complex::square_root(bytemuck::cast(self)))
    }
}

impl Field for Complex {
    const IS_COMPLEX: bool = true;

    #[inline(always)]
    fn new(re: f64, im: f64) -> Self {
        Self { re, im }
    }

    #[inline(always)]
    fn re(self) -> f64 {
        self.re
    }

    #[inline(always)]
    fn im(self) -> f64 {
        self.im
    }

    fn abs(self) -> f64 {
        self.re.hypot(self.im)
    }
}

impl From<f64> for Complex {
    #[inline(always)]
    fn from(re: f64) -> Self {
        Self { re, im: 0.0 }
    }
}

impl Add for Complex {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Sub for Complex {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl AddAssign for Complex {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Complex {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Complex {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { re: -self.re, im: -self.im }
    }
}

impl Mul for Complex {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.re * other.im + self.im * other.re }
    }
}

impl Div for Complex {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        bytemuck::cast(complex::divide(bytemuck::cast(self), bytemuck::cast(divisor)))
    }
}
