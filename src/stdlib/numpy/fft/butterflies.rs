//! The roots of unity, and the short transforms that a long one is built from.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4};

use crate::stdlib::numpy::products::number::{Complex, Field};

/// `exp(-2 pi i k / n)` for every `k`, each as the product of items of two short tables.
pub struct Roots {
    order: usize,
    shift: u32,
    fine: Vec<Complex>,
    coarse: Vec<Complex>,
}

impl Roots {
    pub fn new(order: usize) -> Self {
        let count = order / 2 + 1;
        let shift = (1..usize::BITS / 2).find(|shift| 1 << (2 * shift) >= count).unwrap_or(usize::BITS / 2);
        let fine = (0..1 << shift).map(|k| root(k % order, order)).collect();
        Self { order, shift, fine, coarse: (0..count).step_by(1 << shift).map(|k| root(k, order)).collect() }
    }

    #[inline(always)]
    pub fn get(&self, k: usize) -> Complex {
        let nearer = k.min(self.order - k);
        let root = self.fine[nearer & ((1 << self.shift) - 1)] * self.coarse[nearer >> self.shift];
        if nearer == k { root.conj() } else { root }
    }
}

/// `exp(2 pi i k / n)`, from an angle in the first eighth of the circle, so that symmetric roots are exactly so.
fn root(k: usize, n: usize) -> Complex {
    /// What rounding took from `FRAC_PI_4`.
    const REMAINDER: f64 = 3.061_616_997_868_383e-17;
    let rough = FRAC_PI_4 / n as f64;
    let unit = rough + (rough.mul_add(-(n as f64), FRAC_PI_4) + REMAINDER) / n as f64;
    let eighths = 8 * k.min(n - k);
    let (quarter_turns, within) = if eighths >= 2 * n { (1, eighths - 2 * n) } else { (0, eighths) };
    let (sin, cos) = (within.min(2 * n - within) as f64 * unit).sin_cos();
    let (cos, sin) = if within < n { (cos, sin) } else { (sin, cos) };
    let (re, im) = if quarter_turns == 1 { (-sin, cos) } else { (cos, sin) };
    Complex { re, im: if 2 * k < n { im } else { -im } }
}

/// The roots that the butterfly of an odd radix needs. Those of 3 and 5 are correctly rounded.
pub fn odd_roots(radix: usize) -> Vec<Complex> {
    let upper: &[(f64, f64)] = match radix {
        3 => &[(-0.5, 0.866_025_403_784_438_6)],
        5 => {
            &[(0.309_016_994_374_947_45, 0.951_056_516_295_153_5), (-0.809_016_994_374_947_5, 0.587_785_252_292_473_1)]
        }
        _ => &[],
    };
    let exact = |k: usize| upper.get(k.min(radix - k).checked_sub(1)?).copied();
    let signed = |k: usize, (re, im): (f64, f64)| Complex { re, im: if 2 * k < radix { -im } else { im } };
    let count = if radix % 2 == 1 { radix } else { 0 };
    (0..count).map(|k| exact(k).map_or_else(|| root(k, radix).conj(), |parts| signed(k, parts))).collect()
}

#[inline(always)]
fn both_ways(a: Complex, b: Complex) -> (Complex, Complex) {
    (a + b, a - b)
}

/// Times `-i`.
#[inline(always)]
fn quarter_turn(z: Complex) -> Complex {
    Complex { re: z.im, im: -z.re }
}

/// The forward transform of 2, 4, 8 or an odd number of items. `x` is used as scratch.
#[inline(always)]
pub fn butterfly(x: &mut [Complex], out: &mut [Complex], odd_roots: &[Complex]) {
    match *x {
        [a, b] => (out[0], out[1]) = both_ways(a, b),
        [a, b, c, d] => {
            let ((even_sum, even_gap), (odd_sum, odd_gap)) = (both_ways(a, c), both_ways(b, d));
            (out[0], out[2]) = both_ways(even_sum, odd_sum);
            (out[1], out[3]) = both_ways(even_gap, quarter_turn(odd_gap));
        }
        [a, b, c, d, e, f, g, h] => {
            let four = |a, b, c, d| {
                let ((even_sum, even_gap), (odd_sum, odd_gap)) = (both_ways(a, c), both_ways(b, d));
                (both_ways(even_sum, odd_sum), both_ways(even_gap, quarter_turn(odd_gap)))
            };
            let (((e0, e2), (e1, e3)), ((o0, o2), (o1, o3))) = (four(a, c, e, g), four(b, d, f, h));
            (out[0], out[4]) = both_ways(e0, o0);
            (out[1], out[5]) = both_ways(e1, Complex::new(o1.re + o1.im, o1.im - o1.re).scaled(FRAC_1_SQRT_2));
            (out[2], out[6]) = both_ways(e2, quarter_turn(o2));
            (out[3], out[7]) = both_ways(e3, Complex::new(o3.im - o3.re, -o3.re - o3.im).scaled(FRAC_1_SQRT_2));
        }
        _ => odd_butterfly(x, out, odd_roots),
    }
}

/// Items that are equally far from the two ends are paired, which halves the work.
#[inline(always)]
fn odd_butterfly(x: &mut [Complex], out: &mut [Complex], roots: &[Complex]) {
    let (radix, half) = (x.len(), x.len() / 2);
    out[0] = x[0];
    for j in 1..=half {
        (x[j], x[radix - j]) = both_ways(x[j], x[radix - j]);
        out[0] += x[j];
    }
    for k in 1..=half {
        let (mut even, mut odd, mut power) = (x[0] + x[1].scaled(roots[k].re), x[radix - 1].scaled(roots[k].im), k);
        for j in 2..=half {
            power = if power + k < radix { power + k } else { power + k - radix };
            even += x[j].scaled(roots[power].re);
            odd += x[radix - j].scaled(roots[power].im);
        }
        (out[k], out[radix - k]) = both_ways(even, Complex { re: -odd.im, im: odd.re });
    }
}
