//! Fourier transforms of any length, in the self-sorting stages that Swarztrauber describes (1982).
//!
//! A length with a large prime factor becomes a convolution, by Bluestein's method (1970). Nothing here is scaled.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::butterflies::{Roots, butterfly, odd_roots};
use crate::prelude::*;
use crate::stdlib::numpy::products::number::{Complex, Field};

/// A larger prime factor costs more than the convolution does.
const LARGEST_RADIX: usize = 101;

/// The factors of `length` in the order of the stages, unless one is too large.
fn radices(mut length: usize, is_real: bool) -> Option<Vec<usize>> {
    let mut radices = Vec::new();
    for radix in [8, 4, 2].into_iter().skip(is_real.into()).chain((3..=LARGEST_RADIX).step_by(2)) {
        while length > 1 && length.is_multiple_of(radix) {
            length /= radix;
            radices.push(radix);
            if radix == 2 {
                let last = radices.len() - 1;
                radices.swap(0, last);
            }
        }
    }
    (length == 1).then_some(radices)
}

/// The least length from `least` on that has no factor above 5.
fn smooth_length(least: usize) -> usize {
    let odd_parts = [1, 3, 5, 9, 15, 25, 27, 45];
    odd_parts.into_iter().map(|odd| odd * least.div_ceil(odd).next_power_of_two()).min().unwrap_or(least)
}

/// Exchanging the parts of its input and its output turns a forward transform into a backward one.
#[inline(always)]
fn exchanged(z: Complex) -> Complex {
    Complex { re: z.im, im: z.re }
}

enum Method {
    Stages(Vec<usize>),
    Convolution { chirp: Vec<Complex>, spectrum: Vec<Complex>, inner: Box<Plan> },
}

pub struct Plan {
    length: usize,
    roots: Roots,
    method: Method,
    spare: Vec<Complex>,
}

/// One stage: `groups` transforms of `radix * span` items, each related to `radix` transforms of `span`.
struct Stage<'a> {
    radix: usize,
    groups: usize,
    span: usize,
    roots: &'a Roots,
    odd_roots: Vec<Complex>,
}

/// Runs a stage's method with its two scratch slices, whose length the compiler knows for the common radices.
macro_rules! run_stage {
    ($stage:ident.$method:ident($vm:expr, $from:expr, $to:expr), $($radix:literal)*) => {
        match $stage.radix {
            $($radix => {
                let [x, y] = &mut [[Complex::default(); $radix]; 2];
                $stage.$method($vm, $from, $to, x, y)
            })*
            radix => {
                let (x, y) = (&mut vec![Complex::default(); radix], &mut vec![Complex::default(); radix]);
                $stage.$method($vm, $from, $to, x, y)
            }
        }
    };
}

impl Plan {
    /// How many complex numbers a plan and its data take at most.
    pub fn footprint(length: usize) -> usize {
        length.saturating_mul(if radices(length, false).is_some() { 2 } else { 10 })
    }

    pub fn new(vm: &mut Vm, length: usize, is_real: bool) -> Res<Self> {
        vm.charge(8 + 2 * length.isqrt())?;
        let method = match radices(length, is_real) {
            Some(radices) => Method::Stages(radices),
            None => {
                vm.charge(length / 2)?;
                let (roots, padded) = (Roots::new(2 * length), smooth_length(2 * length - 1));
                let square = |k: usize| (k as u128 * k as u128 % (2 * length as u128)) as usize;
                let chirp: Vec<Complex> = (0..length).map(|k| roots.get(square(k))).collect();
                let mirrored = |k: usize| chirp.get(k.min(padded - k)).copied().unwrap_or_default();
                let mut spectrum = (0..padded).map(|k| mirrored(k).conj().scaled(1.0 / padded as f64)).collect();
                let mut inner = Box::new(Self::new(vm, padded, false)?);
                inner.forward(vm, &mut spectrum)?;
                Method::Convolution { chirp, spectrum, inner }
            }
        };
        Ok(Self { length, roots: Roots::new(length), method, spare: Vec::new() })
    }

    pub fn forward(&mut self, vm: &mut Vm, data: &mut Vec<Complex>) -> Res<()> {
        match &mut self.method {
            Method::Stages(radices) => {
                self.spare.resize(self.length, Complex::default());
                for stage in stages(radices, &self.roots, self.length) {
                    run_stage!(stage.split(vm, data, &mut self.spare), 2 3 4 5 8)?;
                    std::mem::swap(data, &mut self.spare);
                }
            }
            Method::Convolution { chirp, spectrum, inner } => {
                vm.charge(spectrum.len() / 8)?;
                let multiply =
                    |data: &mut [Complex], by: &[Complex]| data.iter_mut().zip(by).for_each(|(x, &y)| *x = *x * y);
                multiply(data, chirp);
                data.resize(spectrum.len(), Complex::default());
                inner.forward(vm, data)?;
                multiply(data, spectrum);
                inner.backward(vm, data)?;
                data.truncate(self.length);
                multiply(data, chirp);
            }
        }
        Ok(())
    }

    pub fn backward(&mut self, vm: &mut Vm, data: &mut Vec<Complex>) -> Res<()> {
        data.iter_mut().for_each(|item| *item = exchanged(*item));
        self.forward(vm, data)?;
        data.iter_mut().for_each(|item| *item = exchanged(*item));
        Ok(())
    }

    /// Turns real items into the first half of their spectrum.
    pub fn forward_real(&mut self, vm: &mut Vm, data: &mut Vec<Complex>) -> Res<()> {
        if let Method::Stages(radices) = &self.method {
            self.spare.resize(self.length, Complex::default());
            for stage in stages(radices, &self.roots, self.length).into_iter().rev() {
                run_stage!(stage.join_halves(vm, data, &mut self.spare), 4 5)?;
                std::mem::swap(data, &mut self.spare);
            }
        } else {
            self.forward(vm, data)?;
        }
        data.truncate(self.length / 2 + 1);
        self.clear_real_items(data);
        Ok(())
    }

    /// The reverse. The imaginary parts of the result mean nothing.
    pub fn backward_real(&mut self, vm: &mut Vm, data: &mut Vec<Complex>) -> Res<()> {
        self.clear_real_items(data);
        data.resize(self.length, Complex::default());
        let Method::Stages(radices) = &self.method else {
            (self.length / 2 + 1..self.length).for_each(|k| data[k] = data[self.length - k].conj());
            return self.backward(vm, data);
        };
        self.spare.resize(self.length, Complex::default());
        for stage in stages(radices, &self.roots, self.length) {
            run_stage!(stage.split_halves(vm, data, &mut self.spare), 4)?;
            std::mem::swap(data, &mut self.spare);
        }
        Ok(())
    }

    /// Clears the imaginary parts that a real sequence's spectrum cannot have.
    fn clear_real_items(&self, half: &mut [Complex]) {
        half[0].im = 0.0;
        if self.length.is_multiple_of(2) {
            half[self.length / 2].im = 0.0;
        }
    }
}

fn stages<'a>(radices: &[usize], roots: &'a Roots, length: usize) -> Vec<Stage<'a>> {
    let mut span = length;
    let stage = |&radix: &usize| {
        let groups = length / span;
        span /= radix;
        Stage { radix, groups, span, roots, odd_roots: odd_roots(radix) }
    };
    radices.iter().map(stage).collect()
}

impl Stage<'_> {
    /// Pays for butterflies in batches. `done` counts them through the stage.
    #[inline(always)]
    fn pay(&self, vm: &mut Vm, done: &mut usize) -> Res<()> {
        const BATCH: usize = 16;
        *done += 1;
        if *done % BATCH == 1 { vm.charge(BATCH * self.radix * (self.radix + 16) / 100) } else { Ok(()) }
    }

    /// Turns each transform that is still to be done into shorter ones.
    #[inline(always)]
    fn split(
        &self,
        vm: &mut Vm,
        from: &[Complex],
        to: &mut [Complex],
        x: &mut [Complex],
        y: &mut [Complex],
    ) -> Res<()> {
        let (radix, groups, span, mut done) = (x.len(), self.groups, self.span, 0);
        for group in 0..groups {
            for i in 0..span {
                self.pay(vm, &mut done)?;
                x.iter_mut().enumerate().for_each(|(j, x)| *x = from[i + span * (j + radix * group)]);
                butterfly(x, y, &self.odd_roots);
                for (j, &y) in y.iter().enumerate() {
                    to[i + span * (group + groups * j)] =
                        if i * j == 0 { y } else { y * self.roots.get(i * j * groups) };
                }
            }
        }
        Ok(())
    }

    /// Joins finished spectra of real sequences. Only the first half of each is kept.
    #[inline(always)]
    fn join_halves(
        &self,
        vm: &mut Vm,
        from: &[Complex],
        to: &mut [Complex],
        x: &mut [Complex],
        y: &mut [Complex],
    ) -> Res<()> {
        let (groups, span, whole, mut done) = (self.groups, self.span, x.len() * self.span, 0);
        let (short, long) = (span / 2 + 1, whole / 2 + 1);
        for group in 0..groups {
            let joined = &mut to[group * long..][..long];
            for i in 0..short {
                self.pay(vm, &mut done)?;
                x.iter_mut().enumerate().for_each(|(j, x)| *x = from[i + short * (group + groups * j)]);
                match (2 * i == span, &*x) {
                    // The middle items are real, and their roots are eighths of a turn.
                    (true, [a, b]) => joined[i] = Complex::new(a.re, -b.re),
                    (true, [a, b, c, d]) => {
                        let (re, im) = (FRAC_1_SQRT_2 * (b.re - d.re), -FRAC_1_SQRT_2 * (b.re + d.re));
                        (joined[i], joined[i + span]) =
                            (Complex::new(a.re + re, im - c.re), Complex::new(a.re - re, im + c.re));
                    }
                    _ => {
                        if i > 0 {
                            x.iter_mut()
                                .enumerate()
                                .skip(1)
                                .for_each(|(j, x)| *x = *x * self.roots.get(i * j * groups));
                        }
                        butterfly(x, y, &self.odd_roots);
                        for (at, y) in y.iter().enumerate().map(|(j, &y)| (i + j * span, y)) {
                            if at < long {
                                joined[at] = y;
                            } else if i > 0 {
                                joined[whole - at] = Complex::new(y.re, 0.0 - y.im);
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Undoes [`join_halves`](Self::join_halves), but for a factor.
    #[inline(always)]
    fn split_halves(
        &self,
        vm: &mut Vm,
        from: &[Complex],
        to: &mut [Complex],
        x: &mut [Complex],
        y: &mut [Complex],
    ) -> Res<()> {
        let (groups, span, whole, mut done) = (self.groups, self.span, x.len() * self.span, 0);
        let (short, long) = (span / 2 + 1, whole / 2 + 1);
        for group in 0..groups {
            let joined = &from[group * long..][..long];
            for i in 0..short {
                self.pay(vm, &mut done)?;
                match (2 * i == span, &mut *y) {
                    (true, [a, b]) => (*a, *b) = ((2.0 * joined[i].re).into(), (-2.0 * joined[i].im).into()),
                    (true, [a, b, c, d]) => {
                        let (sum, gap) = (joined[i] + joined[i + span], joined[i] - joined[i + span]);
                        (*a, *c) = ((2.0 * sum.re).into(), (2.0 * (0.0 - gap.im)).into());
                        (*b, *d) = ((SQRT_2 * (gap.re - sum.im)).into(), (-SQRT_2 * (gap.re + sum.im)).into());
                    }
                    _ => {
                        for (at, x) in x.iter_mut().enumerate().map(|(j, x)| (i + j * span, x)) {
                            *x = exchanged(if at < long { joined[at] } else { joined[whole - at].conj() });
                        }
                        butterfly(x, y, &self.odd_roots);
                        for (j, y) in y.iter_mut().enumerate() {
                            *y = exchanged(if i * j == 0 { *y } else { *y * self.roots.get(i * j * groups) });
                        }
                    }
                }
                y.iter().enumerate().for_each(|(j, &y)| to[i + short * (group + groups * j)] = y);
            }
        }
        Ok(())
    }
}
