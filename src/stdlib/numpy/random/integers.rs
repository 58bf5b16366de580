//! Uniform integers up to a bound.

use super::stream::Stream;

/// Integers of one width. Those narrower than 32 bits share a word, whose rest is dropped when the call ends.
pub struct Bounded {
    width: u32,
    word: u32,
    bits_left: u32,
}

impl Bounded {
    /// `width` is 1, 8, 16, 32 or 64.
    pub fn new(width: u32) -> Self {
        Self { width, word: 0, bits_left: 0 }
    }

    /// From 0 to `most`, inclusive, which fits the width.
    #[inline(always)]
    pub fn draw(&mut self, stream: &mut Stream, most: u64) -> u64 {
        match most {
            0 => 0,
            _ if self.width < 32 => self.narrow(stream, most),
            1..=0xffff_ffff => up_to(stream, most, 32, stream.is_legacy, |stream| stream.bits32().into()),
            _ => up_to(stream, most, 64, stream.is_legacy, Stream::bits64),
        }
    }

    /// The same for many items, each added to `low`. The common cases have loops with no choice left in them.
    pub fn fill(&mut self, stream: &mut Stream, low: u64, most: u64, out: &mut [u64]) {
        let word = |stream: &mut Stream| stream.bits32().into();
        match (most, self.width >= 32, stream.is_legacy) {
            (1..0xffff_ffff, true, true) => out.fill_with(|| low.wrapping_add(up_to(stream, most, 32, true, word))),
            (1..0xffff_ffff, true, false) => out.fill_with(|| low.wrapping_add(up_to(stream, most, 32, false, word))),
            _ => out.fill_with(|| low.wrapping_add(self.draw(stream, most))),
        }
    }

    fn narrow(&mut self, stream: &mut Stream, most: u64) -> u64 {
        up_to(stream, most, self.width, stream.is_legacy, |stream| {
            if self.bits_left == 0 {
                (self.word, self.bits_left) = (stream.bits32(), 32);
            }
            let bits = self.word & ((1 << self.width) - 1);
            self.word >>= self.width;
            self.bits_left -= self.width;
            bits.into()
        })
    }
}

/// Rejects either what is too large after masking, or by Lemire's multiplication (2019). `most` is not 0.
#[inline(always)]
fn up_to(stream: &mut Stream, most: u64, width: u32, masks: bool, mut bits: impl FnMut(&mut Stream) -> u64) -> u64 {
    let all = u64::MAX >> (64 - width);
    if masks || most == all {
        let mask = u64::MAX >> most.leading_zeros();
        loop {
            let value = bits(stream) & mask;
            if value <= most || !stream.may_try() {
                return value.min(most);
            }
        }
    }
    let count = most + 1;
    loop {
        let product = u128::from(bits(stream)) * u128::from(count);
        let fraction = product as u64 & all;
        if fraction >= count || fraction >= (all - most) % count || !stream.may_try() {
            return (product >> width) as u64;
        }
    }
}

/// From 0 to `most`, inclusive, by masking. Both kinds of generator shuffle with this.
#[inline]
pub fn masked(stream: &mut Stream, most: u64) -> u64 {
    match most {
        0 => 0,
        1..=0xffff_ffff => up_to(stream, most, 32, true, |stream| stream.bits32().into()),
        _ => up_to(stream, most, 64, true, Stream::bits64),
    }
}
