//! Arithmetic on complex numbers.

/// The real and the imaginary part.
pub type Complex = [f64; 2];

#[inline(always)]
pub fn add([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a + c, b + d]
}

#[inline(always)]
pub fn multiply([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

/// The same as numpy's loop for arrays gives it on processors that can fuse a multiplication and an addition.
#[inline(always)]
pub fn multiply_fused([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a.mul_add(c, -(b * d)), a.mul_add(d, b * c)]
}

/// Smith's method, which avoids overflow in the divisor's square.
pub fn divide([a, b]: Complex, [c, d]: Complex) -> Complex {
    if c == 0.0 && d == 0.0 {
        return [a / 0.0, b / 0.0];
    }
    if c.abs() >= d.abs() {
        let ratio = d / c;
        let scale = 1.0 / (c + d * ratio);
        return [(a + b * ratio) * scale, (b - a * ratio) * scale];
    }
    let ratio = c / d;
    let scale = 1.0 / (d + c * ratio);
    [(a * ratio + b) * scale, (b * ratio - a) * scale]
}

pub fn modulus([a, b]: Complex) -> f64 {
    a.hypot(b)
}

pub fn is_nan([a, b]: Complex) -> bool {
    a.is_nan() || b.is_nan()
}

/// By the real part, and then the imaginary one.
pub fn is_less(left: Complex, right: Complex) -> bool {
    left < right && !is_nan(left) && !is_nan(right)
}

pub fn sign(number: Complex) -> Complex {
    match modulus(number) {
        0.0 => [0.0; 2],
        size => number.map(|part| {
            if size.is_infinite() && part.is_infinite() && number[0].abs() != number[1].abs() {
                part.signum()
            } else {
                part / size
            }
        }),
    }
}

pub fn square_root([a, b]: Complex) -> Complex {
    match (a, b) {
        _ if b.is_infinite() => [f64::INFINITY, b],
        (f64::INFINITY, _) => [a, b * 0.0],
        (f64::NEG_INFINITY, _) => [(b * 0.0).abs(), a.copysign(b)],
        (_, 0.0) if a < 0.0 => [0.0, (-a).sqrt().copysign(b)],
        (_, 0.0) => [a.sqrt().abs(), if a.is_nan() { a } else { b }],
        (0.0, _) => [(b.abs() / 2.0).sqrt(), (b.abs() / 2.0).sqrt().copysign(b)],
        _ if a.abs().max(b.abs()) > f64::MAX / 4.0 => square_root([a / 4.0, b / 4.0]).map(|part| 2.0 * part),
        _ => {
            let larger = (0.5 * (a.hypot(b) + a.abs())).sqrt();
            let smaller = (0.5 * (b / larger)).abs();
            if a > 0.0 { [larger, smaller.copysign(b)] } else { [smaller, larger.copysign(b)] }
        }
    }
}

pub fn exp([a, b]: Complex) -> Complex {
    match b {
        0.0 => [a.exp(), b],
        _ if a == f64::NEG_INFINITY && !b.is_finite() => [0.0; 2],
        _ => [a.exp() * b.cos(), a.exp() * b.sin()],
    }
}

pub fn log([a, b]: Complex) -> Complex {
    let (large, small) = (a.abs().max(b.abs()), a.abs().min(b.abs()));
    // Near the unit circle the logarithm of the modulus would lose its digits.
    let is_near_one =
        (0.5..2.0).contains(&large) && small < 1.0 && large.mul_add(large, small * small) >= 0.5 && !is_nan([a, b]);
    let real =
        if is_near_one { small.mul_add(small, large.mul_add(large, -1.0)).ln_1p() / 2.0 } else { a.hypot(b).ln() };
    [real, b.atan2(a)]
}

pub fn power(base: Complex, exponent: Complex) -> Complex {
    match exponent {
        [0.0, 0.0] => [1.0, 0.0],
        [real, _] if base == [0.0; 2] => [if real > 0.0 { 0.0 } else { f64::NAN }; 2],
        [1.0, 0.0] => base,
        [2.0, 0.0] => multiply(base, base),
        [3.0, 0.0] => multiply(base, multiply(base, base)),
        [real, 0.0] if real.fract() == 0.0 && real.abs() < 100.0 => {
            let (mut result, mut square, mut bits) = ([1.0, 0.0], base, real.abs() as u32);
            while bits > 0 {
                if bits & 1 == 1 {
                    result = multiply(result, square);
                }
                (square, bits) = (multiply(square, square), bits >> 1);
            }
            if real < 0.0 { divide([1.0, 0.0], result) } else { result }
        }
        _ => exp(multiply(exponent, log(base))),
    }
}

pub fn sinh([a, b]: Complex) -> Complex {
    [a.sinh() * b.cos(), if b == 0.0 { b } else { a.cosh() * b.sin() }]
}

pub fn cosh([a, b]: Complex) -> Complex {
    [a.cosh() * b.cos(), if b == 0.0 { b * a.signum() } else { a.sinh() * b.sin() }]
}

pub fn sin([a, b]: Complex) -> Complex {
    let [real, imaginary] = sinh([-b, a]);
    [imaginary, -real]
}

pub fn cos([a, b]: Complex) -> Complex {
    cosh([-b, a])
}
