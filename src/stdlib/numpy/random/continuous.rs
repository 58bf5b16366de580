//! Draws from continuous distributions. The order of the arithmetic is part of the result, since it sets the last bit.

use std::f64::consts::PI;

use super::stream::Stream;
use super::{discrete, ziggurat};

#[inline]
pub fn normal(stream: &mut Stream) -> f64 {
    if stream.is_legacy { polar_normal(stream) } else { ziggurat::normal(stream) }
}

/// Marsaglia's polar method, which makes two at a time.
fn polar_normal(stream: &mut Stream) -> f64 {
    if let Some(spare) = stream.spare_normal.take() {
        return spare;
    }
    loop {
        let (x, y) = (2.0 * stream.float() - 1.0, 2.0 * stream.float() - 1.0);
        let square = x * x + y * y;
        if (square < 1.0 && square != 0.0) || !stream.may_try() {
            let factor = (-2.0 * square.ln() / square).sqrt();
            stream.spare_normal = Some(factor * x);
            return factor * y;
        }
    }
}

pub fn exponential(stream: &mut Stream) -> f64 {
    if stream.is_legacy { -(1.0 - stream.uniform()).ln() } else { ziggurat::exponential(stream) }
}

/// Defines the draw from a gamma distribution of scale 1: Marsaglia and Tsang's method (2000) for a shape above 1, and
/// rejection from a power and an exponential below it.
macro_rules! gamma {
    ($name:ident, $float:ty, $uniform:path, $normal:path, $exponential:path) => {
        pub fn $name(stream: &mut Stream, shape: $float) -> $float {
            if shape == 1.0 {
                return $exponential(stream);
            }
            if shape == 0.0 {
                return 0.0;
            }
            while shape < 1.0 && stream.may_try() {
                let (u, allowance) = ($uniform(stream), $exponential(stream));
                let excess = if u <= 1.0 - shape { 0.0 } else { -((1.0 - u) / shape).ln() };
                let base = if u <= 1.0 - shape { u } else { 1.0 - shape + shape * excess };
                let x = base.powf(1.0 / shape);
                if x <= allowance + excess {
                    return x;
                }
            }
            let d = shape - 1.0 / 3.0;
            let c = 1.0 / (9.0 * d).sqrt();
            while stream.may_try() {
                let x = $normal(stream);
                let root = 1.0 + c * x;
                if root <= 0.0 {
                    continue;
                }
                let (v, u) = (root * root * root, $uniform(stream));
                if u < 1.0 - 0.0331 * (x * x) * (x * x) || u.ln() < 0.5 * x * x + d * (1.0 - v + v.ln()) {
                    return d * v;
                }
            }
            0.0
        }
    };
}

gamma!(gamma, f64, Stream::uniform, normal, exponential);
gamma!(gamma32, f32, Stream::uniform32, ziggurat::normal32, ziggurat::exponential32);

/// Jöhnk's method when both shapes are at most 1, and otherwise a ratio of gammas.
pub fn beta(stream: &mut Stream, a: f64, b: f64) -> f64 {
    if !(a <= 1.0 && b <= 1.0) {
        let (x, y) = (gamma(stream, a), gamma(stream, b));
        return x / (x + y);
    }
    if !stream.is_legacy && a < 3e-103 && b < 3e-103 {
        return f64::from((a + b) * stream.uniform() < a);
    }
    while stream.may_try() {
        let (u, v) = (stream.uniform(), stream.uniform());
        let (x, y) = (u.powf(1.0 / a), v.powf(1.0 / b));
        if x + y > 1.0 || (!stream.is_legacy && u + v == 0.0) {
            continue;
        }
        if if stream.is_legacy { x + y > 0.0 } else { x > 0.0 && y > 0.0 } {
            return x / (x + y);
        }
        // The powers have underflowed, so their ratio comes from logarithms.
        let (x, y) = (u.ln() / a, v.ln() / b);
        let (x, y) = (x - x.max(y), y - x.max(y));
        let total = if stream.is_legacy { (x.exp() + y.exp()).ln() } else { x.min(y).exp().ln_1p() };
        return (x - total).exp();
    }
    0.0
}

pub fn chi_square(stream: &mut Stream, freedom: f64) -> f64 {
    2.0 * gamma(stream, freedom / 2.0)
}

pub fn noncentral_chi_square(stream: &mut Stream, freedom: f64, shift: f64) -> f64 {
    if shift.is_nan() && !stream.is_legacy {
        return f64::NAN;
    }
    if shift == 0.0 {
        return chi_square(stream, freedom);
    }
    if freedom > 1.0 {
        let (central, shifted) = (chi_square(stream, freedom - 1.0), normal(stream) + shift.sqrt());
        return central + shifted * shifted;
    }
    let extra = discrete::poisson(stream, shift / 2.0) as f64;
    let draw = chi_square(stream, freedom + 2.0 * extra);
    if shift.is_nan() { shift } else { draw }
}

pub fn student(stream: &mut Stream, freedom: f64) -> f64 {
    (freedom / 2.0).sqrt() * normal(stream) / gamma(stream, freedom / 2.0).sqrt()
}

pub fn pareto(stream: &mut Stream, shape: f64) -> f64 {
    let power = exponential(stream) / shape;
    if stream.is_legacy { power.exp() - 1.0 } else { power.exp_m1() }
}

pub fn power(stream: &mut Stream, shape: f64) -> f64 {
    let power = -exponential(stream);
    (if stream.is_legacy { 1.0 - power.exp() } else { -power.exp_m1() }).powf(1.0 / shape)
}

pub fn rayleigh(stream: &mut Stream, mode: f64) -> f64 {
    let draw = if stream.is_legacy { -(-stream.uniform()).ln_1p() } else { exponential(stream) };
    mode * (2.0 * draw).sqrt()
}

/// Uniform in `(0, 1)`.
pub fn positive_uniform(stream: &mut Stream) -> f64 {
    loop {
        let u = stream.uniform();
        if u > 0.0 || !stream.may_try() {
            return u;
        }
    }
}

pub fn laplace(stream: &mut Stream, centre: f64, scale: f64) -> f64 {
    let u = positive_uniform(stream);
    if u >= 0.5 { centre - scale * (2.0 - u - u).ln() } else { centre + scale * (u + u).ln() }
}

pub fn logistic(stream: &mut Stream, centre: f64, scale: f64) -> f64 {
    let u = positive_uniform(stream);
    centre + scale * (u / (1.0 - u)).ln()
}

/// The method of Michael, Schucany and Haas (1976).
pub fn wald(stream: &mut Stream, mean: f64, scale: f64) -> f64 {
    let draw = normal(stream);
    let y = mean * draw * draw;
    let root = if stream.is_legacy {
        mean + mean / (2.0 * scale) * (y - (4.0 * scale * y + y * y).sqrt())
    } else {
        mean * (1.0 - 2.0 / (1.0 + (1.0 + 4.0 * scale / y).sqrt()))
    };
    if stream.uniform() <= mean / (mean + root) { root } else { mean * mean / root }
}

pub fn triangular(stream: &mut Stream, left: f64, mode: f64, right: f64) -> f64 {
    let (base, u) = (right - left, stream.uniform());
    if u <= (mode - left) / base {
        left + (u * ((mode - left) * base)).sqrt()
    } else {
        right - ((1.0 - u) * ((right - mode) * base)).sqrt()
    }
}

/// Best and Fisher's method (1979), with the limiting forms for extreme concentrations.
pub fn von_mises(stream: &mut Stream, centre: f64, kappa: f64) -> f64 {
    if kappa.is_nan() {
        return f64::NAN;
    }
    if kappa < 1e-8 {
        return PI * (2.0 * stream.uniform() - 1.0);
    }
    if kappa > 1e6 && !stream.is_legacy {
        let angle = centre + (1.0 / kappa).sqrt() * normal(stream);
        let angle = if angle < -PI { angle + 2.0 * PI } else { angle };
        return if angle > PI { angle - 2.0 * PI } else { angle };
    }
    let r = if kappa < 1e-5 {
        1.0 / kappa + kappa
    } else {
        let tau = 1.0 + (1.0 + 4.0 * kappa * kappa).sqrt();
        let rho = (tau - (2.0 * tau).sqrt()) / (2.0 * kappa);
        (1.0 + rho * rho) / (2.0 * rho)
    };
    while stream.may_try() {
        let z = (PI * stream.uniform()).cos();
        let cosine = (1.0 + r * z) / (r + z);
        let (c, v) = (kappa * (r - cosine), stream.uniform());
        if c * (2.0 - c) - v >= 0.0 || (c / v).ln() + 1.0 - c >= 0.0 {
            let angle = if stream.uniform() < 0.5 { -cosine.acos() } else { cosine.acos() } + centre;
            let wrapped = (angle.abs() + PI) % (2.0 * PI) - PI;
            return if angle < 0.0 { -wrapped } else { wrapped };
        }
    }
    0.0
}
