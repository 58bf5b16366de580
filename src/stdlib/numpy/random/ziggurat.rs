//! Normal and exponential draws by Marsaglia and Tsang's ziggurat (2000), in both precisions.

use super::layers::{EXPONENTIAL_32, EXPONENTIAL_64, Layers, NORMAL_32, NORMAL_64};
use super::stream::Stream;

/// Where the tails begin.
const NORMAL_TAIL: f64 = 3.654_152_885_361_009;
const INVERSE_NORMAL_TAIL: f64 = 0.273_661_237_329_758_3;
const EXPONENTIAL_TAIL: f64 = 7.697_117_470_131_05;

/// A random height within a layer that is not the lowest.
fn height_in(layers: &Layers, layer: usize, fraction: f64) -> f64 {
    (layers[layer - 1].2 - layers[layer].2) * fraction + layers[layer].2
}

fn height_in32(layers: &Layers, layer: usize, fraction: f32) -> f32 {
    (layers[layer - 1].2 as f32 - layers[layer].2 as f32) * fraction + layers[layer].2 as f32
}

#[inline]
pub fn normal(stream: &mut Stream) -> f64 {
    loop {
        let bits = stream.bits64();
        let (layer, magnitude) = (bits as usize & 0xff, bits >> 9 & ((1 << 52) - 1));
        let (inside, width, _) = NORMAL_64[layer];
        let x = f64::from_bits((magnitude as i64 as f64 * width).to_bits() | (bits >> 8) << 63);
        if magnitude < inside || !stream.may_try() {
            return x;
        }
        if layer == 0 {
            return normal_tail(stream) * if magnitude >> 8 & 1 == 1 { -1.0 } else { 1.0 };
        }
        if height_in(&NORMAL_64, layer, stream.uniform()) < (-0.5 * x * x).exp() {
            return x;
        }
    }
}

#[cold]
fn normal_tail(stream: &mut Stream) -> f64 {
    loop {
        let x = -INVERSE_NORMAL_TAIL * (-stream.uniform()).ln_1p();
        let y = -(-stream.uniform()).ln_1p();
        if y + y > x * x || !stream.may_try() {
            return NORMAL_TAIL + x;
        }
    }
}

pub fn normal32(stream: &mut Stream) -> f32 {
    loop {
        let bits = stream.bits32();
        let (layer, magnitude) = (bits as usize & 0xff, bits >> 9);
        let (inside, width, _) = NORMAL_32[layer];
        let x = f32::from_bits((magnitude as f32 * width as f32).to_bits() | (bits >> 8) << 31);
        if u64::from(magnitude) < inside || !stream.may_try() {
            return x;
        }
        if layer == 0 {
            return normal_tail32(stream) * if magnitude >> 8 & 1 == 1 { -1.0 } else { 1.0 };
        }
        let height = height_in32(&NORMAL_32, layer, stream.uniform32());
        if f64::from(height) < (-0.5 * f64::from(x) * f64::from(x)).exp() {
            return x;
        }
    }
}

fn normal_tail32(stream: &mut Stream) -> f32 {
    loop {
        let x = -(INVERSE_NORMAL_TAIL as f32) * (-stream.uniform32()).ln_1p();
        let y = -(-stream.uniform32()).ln_1p();
        if y + y > x * x || !stream.may_try() {
            return NORMAL_TAIL as f32 + x;
        }
    }
}

#[inline]
pub fn exponential(stream: &mut Stream) -> f64 {
    loop {
        let bits = stream.bits64() >> 3;
        let (layer, magnitude) = (bits as usize & 0xff, bits >> 8);
        let (inside, width, _) = EXPONENTIAL_64[layer];
        let x = magnitude as i64 as f64 * width;
        if magnitude < inside || !stream.may_try() {
            return x;
        }
        if layer == 0 {
            return EXPONENTIAL_TAIL - (-stream.uniform()).ln_1p();
        }
        if height_in(&EXPONENTIAL_64, layer, stream.uniform()) < (-x).exp() {
            return x;
        }
    }
}

pub fn exponential32(stream: &mut Stream) -> f32 {
    loop {
        let bits = stream.bits32() >> 1;
        let (layer, magnitude) = (bits as usize & 0xff, bits >> 8);
        let (inside, width, _) = EXPONENTIAL_32[layer];
        let x = magnitude as f32 * width as f32;
        if u64::from(magnitude) < inside || !stream.may_try() {
            return x;
        }
        if layer == 0 {
            return EXPONENTIAL_TAIL as f32 - (-stream.uniform32()).ln_1p();
        }
        if height_in32(&EXPONENTIAL_32, layer, stream.uniform32()) < (-x).exp() {
            return x;
        }
    }
}
