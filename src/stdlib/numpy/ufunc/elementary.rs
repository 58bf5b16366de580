//! The ufuncs of analysis, and those that look at how a float is made.

use std::f64::consts::{LN_2, LOG2_E, LOG10_E, PI};

use super::Rule::{Floating, Scaling, Test};
use super::loops::complex::{self, Complex};
use super::loops::{self, Loop, binary, floats, unary};
use super::{OnObjects, Ufunc, ufuncs};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::time::NAT;

const COMPLEX: &[Kind] = &[Kind::Complex];

const TO_RADIANS: Loop = unary!(f64, |x| x * (PI / 180.0));
const TO_DEGREES: Loop = unary!(f64, |x| x * (180.0 / PI));
const IS_NAT: Loop = unary!(i64, |x| u8::from(x == NAT));

ufuncs! {
    SQRT "sqrt" 1 Floating, [F64: unary!(f64, f64::sqrt), F32: unary!(f32, f32::sqrt), Complex: unary!(Complex, complex::square_root)].taking(3);
    CBRT "cbrt" 1 Floating, [F64: unary!(f64, libm::cbrt)].taking(30);
    EXP "exp" 1 Floating, [F64: unary!(f64, f64::exp), Complex: unary!(Complex, complex::exp)].vanishing().taking(10);
    EXP2 "exp2" 1 Floating, [F64: unary!(f64, f64::exp2), Complex: unary!(Complex, |z| complex::exp(z.map(|part| part * LN_2)))].vanishing().taking(10);
    EXPM1 "expm1" 1 Floating, [
        F64: unary!(f64, f64::exp_m1),
        Complex: unary!(Complex, |[a, b]| [a.exp_m1() * b.cos() - 2.0 * (b / 2.0).sin().powi(2), a.exp() * b.sin()]),
    ].taking(20);
    LOG "log" 1 Floating, [F64: unary!(f64, f64::ln), Complex: unary!(Complex, complex::log)].pole(|_, _| true).taking(10);
    LOG2 "log2" 1 Floating, [F64: unary!(f64, f64::log2), Complex: unary!(Complex, |z| complex::log(z).map(|part| part * LOG2_E))].pole(|_, _| true).taking(10);
    LOG10 "log10" 1 Floating, [F64: unary!(f64, f64::log10), Complex: unary!(Complex, |z| complex::log(z).map(|part| part * LOG10_E))].pole(|_, _| true).taking(15);
    LOG1P "log1p" 1 Floating, [F64: unary!(f64, f64::ln_1p), Complex: unary!(Complex, |[a, b]| [(a + 1.0).hypot(b).ln(), b.atan2(a + 1.0)])].pole(|_, _| true).taking(20);
    LOGADDEXP "logaddexp" 2 Floating, [F64: binary!(f64, floats::log_add_exp)].on_objects(OnObjects::Nothing).identity(f64::NEG_INFINITY).taking(35);
    LOGADDEXP2 "logaddexp2" 2 Floating, [F64: binary!(f64, floats::log_add_exp2)].on_objects(OnObjects::Nothing).identity(f64::NEG_INFINITY).taking(35);
    SIN "sin" 1 Floating, [F64: unary!(f64, f64::sin), Complex: unary!(Complex, complex::sin)].taking(25);
    COS "cos" 1 Floating, [F64: unary!(f64, f64::cos), Complex: unary!(Complex, complex::cos)].taking(25);
    TAN "tan" 1 Floating, [F64: unary!(f64, f64::tan)].leaving(COMPLEX).taking(30);
    ARCSIN "arcsin" 1 Floating, [F64: unary!(f64, f64::asin)].leaving(COMPLEX).taking(25);
    ARCCOS "arccos" 1 Floating, [F64: unary!(f64, f64::acos)].leaving(COMPLEX).taking(25);
    ARCTAN "arctan" 1 Floating, [F64: unary!(f64, f64::atan)].leaving(COMPLEX).taking(25);
    ARCTAN2 "arctan2" 2 Floating, [F64: binary!(f64, f64::atan2)].quiet().taking(40);
    HYPOT "hypot" 2 Floating, [F64: binary!(f64, f64::hypot)].identity(0.0).taking(15);
    SINH "sinh" 1 Floating, [F64: unary!(f64, f64::sinh), Complex: unary!(Complex, complex::sinh)].taking(25);
    COSH "cosh" 1 Floating, [F64: unary!(f64, f64::cosh), Complex: unary!(Complex, complex::cosh)].taking(25);
    TANH "tanh" 1 Floating, [F64: unary!(f64, f64::tanh)].leaving(COMPLEX).taking(25);
    ARCSINH "arcsinh" 1 Floating, [F64: unary!(f64, libm::asinh)].leaving(COMPLEX).taking(30);
    ARCCOSH "arccosh" 1 Floating, [F64: unary!(f64, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) })].leaving(COMPLEX).taking(30);
    ARCTANH "arctanh" 1 Floating, [F64: unary!(f64, libm::atanh)].leaving(COMPLEX).pole(|_, _| true).taking(30);
    DEG2RAD "deg2rad" 1 Floating, [F64: TO_RADIANS, F32: unary!(f32, |x| x * (PI as f32 / 180.0))];
    RADIANS "radians" 1 Floating, [F64: TO_RADIANS, F32: unary!(f32, |x| x * (PI as f32 / 180.0))];
    RAD2DEG "rad2deg" 1 Floating, [F64: TO_DEGREES, F32: unary!(f32, |x| x * (180.0 / PI as f32))];
    DEGREES "degrees" 1 Floating, [F64: TO_DEGREES, F32: unary!(f32, |x| x * (180.0 / PI as f32))];
    HEAVISIDE "heaviside" 2 Floating, [F64: binary!(f64, floats::heaviside)].on_objects(OnObjects::Nothing).quiet().taking(3);
    COPYSIGN "copysign" 2 Floating, [F64: binary!(f64, f64::copysign)].on_objects(OnObjects::Nothing).quiet();
    NEXTAFTER "nextafter" 2 Floating, [F64: binary!(f64, libm::nextafter), F32: binary!(f32, libm::nextafterf)].on_objects(OnObjects::Nothing).taking(5);
    SPACING "spacing" 1 Floating, [
        F64: unary!(f64, |x| if x < 0.0 { x.next_down() - x } else { x.next_up() - x }),
        F32: unary!(f32, |x| if x < 0.0 { x.next_down() - x } else { x.next_up() - x }),
    ].on_objects(OnObjects::Nothing).taking(5);
    LDEXP "ldexp" 2 Scaling, [F64: binary!(f64, |x, y| libm::scalbn(x, y as i32))].on_objects(OnObjects::Nothing).vanishing().taking(8);
    SIGNBIT "signbit" 1 Test, [F64: unary!(f64, |x| u8::from(x.is_sign_negative()))].on_objects(OnObjects::Nothing);
    ISNAN "isnan" 1 Test, [F64: unary!(f64, |x| u8::from(x.is_nan())), Complex: unary!(Complex, |z| u8::from(complex::is_nan(z))), Timedelta: IS_NAT]
        .on_objects(OnObjects::Nothing);
    ISNAT "isnat" 1 Test, [Timedelta: IS_NAT].on_objects(OnObjects::Nothing);
    ISINF "isinf" 1 Test, [
        F64: unary!(f64, |x| u8::from(x.is_infinite())),
        Complex: unary!(Complex, |[a, b]| u8::from(a.is_infinite() || b.is_infinite())),
        Timedelta: unary!(i64, |_| 0_u8),
    ].on_objects(OnObjects::Nothing);
    ISFINITE "isfinite" 1 Test, [
        F64: unary!(f64, |x| u8::from(x.is_finite())),
        Complex: unary!(Complex, |[a, b]| u8::from(a.is_finite() && b.is_finite())),
        Timedelta: unary!(i64, |x| u8::from(x != NAT)),
    ].on_objects(OnObjects::Nothing);
}
