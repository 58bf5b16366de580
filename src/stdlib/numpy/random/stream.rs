//! The sources of random bits, and the uniform numbers that are made from them.

use crate::stdlib::random::twister::{Twister, WORDS};

const PCG_MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
const DXSM_MULTIPLIER: u64 = 0xda94_2042_e4dd_58b5;

/// How many rejections one batch of draws may have: a few milliseconds of them, and far more than chance can cause.
pub const PATIENCE: u32 = 1 << 18;

#[derive(Clone)]
pub enum Engine {
    Twister(Box<Twister>),
    /// O'Neill's PCG XSL RR 128/64 (2014).
    Pcg {
        state: u128,
        increment: u128,
    },
    /// The same with the "double xorshift multiply" output.
    PcgDxsm {
        state: u128,
        increment: u128,
    },
    /// Doty-Humphrey's small fast chaotic generator.
    Sfc([u64; 4]),
}

impl Engine {
    /// The inverse of [`name`](Self::name) and [`words`](Self::words).
    pub fn from_words(name: &str, words: &[u64]) -> Option<Self> {
        let wide = |high: u64, low: u64| u128::from(high) << 64 | u128::from(low);
        Some(match (name, words) {
            ("MT19937", [key @ .., position]) if key.len() == WORDS && *position <= WORDS as u64 => {
                let words = std::array::from_fn(|index| key[index] as u32);
                Self::Twister(Box::new(Twister { words, position: *position as usize }))
            }
            ("PCG64", &[a, b, c, d]) => Self::Pcg { state: wide(a, b), increment: wide(c, d) },
            ("PCG64DXSM", &[a, b, c, d]) => Self::PcgDxsm { state: wide(a, b), increment: wide(c, d) },
            ("SFC64", &[a, b, c, d]) => Self::Sfc([a, b, c, d]),
            _ => return None,
        })
    }

    /// The twister as its authors seed it from one word (2002).
    pub fn twister_from_word(seed: u32) -> Self {
        let mut words = [seed; WORDS];
        for index in 1..WORDS {
            let previous = words[index - 1];
            words[index] = (previous ^ (previous >> 30)).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        Self::Twister(Box::new(Twister { words, position: WORDS }))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Twister(_) => "MT19937",
            Self::Pcg { .. } => "PCG64",
            Self::PcgDxsm { .. } => "PCG64DXSM",
            Self::Sfc(_) => "SFC64",
        }
    }

    pub fn words(&self) -> Vec<u64> {
        match self {
            Self::Twister(twister) => {
                twister.words.iter().map(|&word| word.into()).chain([twister.position as u64]).collect()
            }
            Self::Pcg { state, increment } | Self::PcgDxsm { state, increment } => {
                vec![(state >> 64) as u64, *state as u64, (increment >> 64) as u64, *increment as u64]
            }
            Self::Sfc(words) => words.to_vec(),
        }
    }
}

/// An engine, with what has been drawn from it and not yet used.
#[derive(Clone)]
pub struct Stream {
    pub engine: Engine,
    /// The upper half of the last 64 bits that were split, and whether it is still to be given out.
    pub half: u32,
    pub has_half: bool,
    /// The second of the pair that the polar method makes.
    pub spare_normal: Option<f64>,
    /// Whether the current call wants `RandomState`'s algorithms, or else `Generator`'s.
    pub is_legacy: bool,
    /// The tries that are left to the current batch. A state or a parameter may be one that is rejected for ever.
    pub patience: u32,
    /// The trials, the chance and the kind of the latest binomial draw by inversion, and its probability of no success.
    pub binomial_memo: ((f64, f64, bool), f64),
}

impl Stream {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            half: 0,
            has_half: false,
            spare_normal: None,
            is_legacy: false,
            patience: PATIENCE,
            binomial_memo: ((0.0, 0.0, false), 1.0),
        }
    }

    /// The condition of every loop that has no bound of its own. Once it is false, the batch's results are dropped.
    #[inline]
    pub fn may_try(&mut self) -> bool {
        self.patience = self.patience.saturating_sub(1);
        self.patience > 0
    }

    #[inline(always)]
    pub fn bits64(&mut self) -> u64 {
        match &mut self.engine {
            Engine::Pcg { state, increment } => {
                *state = state.wrapping_mul(PCG_MULTIPLIER).wrapping_add(*increment);
                ((*state >> 64) as u64 ^ *state as u64).rotate_right((*state >> 122) as u32)
            }
            other => other_bits64(other),
        }
    }

    #[inline(always)]
    pub fn bits32(&mut self) -> u32 {
        if let Engine::Twister(twister) = &mut self.engine {
            return twister.word();
        }
        self.has_half = !self.has_half;
        if !self.has_half {
            return self.half;
        }
        let bits = self.bits64();
        self.half = (bits >> 32) as u32;
        bits as u32
    }

    /// One output of the engine, of its own width.
    pub fn raw(&mut self) -> u64 {
        if matches!(self.engine, Engine::Twister(_)) { self.bits32().into() } else { self.bits64() }
    }

    /// A multiple of `2 ** -53` in `[0, 1)`.
    #[inline(always)]
    pub fn float(&mut self) -> f64 {
        match &mut self.engine {
            Engine::Twister(twister) => twister.float(),
            _ => (self.bits64() >> 11) as i64 as f64 / (1u64 << 53) as f64,
        }
    }

    /// [`float`](Self::float) for the many places where a call costs less than a copy of the code.
    #[inline(never)]
    pub fn uniform(&mut self) -> f64 {
        self.float()
    }

    /// A multiple of `2 ** -24` in `[0, 1)`.
    pub fn uniform32(&mut self) -> f32 {
        (self.bits32() >> 8) as f32 / (1 << 24) as f32
    }
}

fn other_bits64(engine: &mut Engine) -> u64 {
    match engine {
        Engine::Twister(twister) => u64::from(twister.word()) << 32 | u64::from(twister.word()),
        Engine::PcgDxsm { state, increment } => {
            let (high, low) = ((*state >> 64) as u64, *state as u64 | 1);
            *state = state.wrapping_mul(DXSM_MULTIPLIER.into()).wrapping_add(*increment);
            let mixed = (high ^ high >> 32).wrapping_mul(DXSM_MULTIPLIER);
            (mixed ^ mixed >> 48).wrapping_mul(low)
        }
        Engine::Sfc([a, b, c, counter]) => {
            let output = a.wrapping_add(*b).wrapping_add(*counter);
            *counter = counter.wrapping_add(1);
            (*a, *b, *c) = (*b ^ *b >> 11, c.wrapping_add(*c << 3), c.rotate_left(24).wrapping_add(output));
            output
        }
        Engine::Pcg { .. } => unreachable!("the caller steps this engine"),
    }
}
