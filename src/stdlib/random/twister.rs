//! MT19937, the Mersenne Twister of Matsumoto and Nishimura (1998).

pub const WORDS: usize = 624;
const MIDDLE: usize = 397;
const TOP_BIT: u32 = 1 << 31;

#[derive(Clone)]
pub struct Twister {
    pub words: [u32; WORDS],
    /// The next word to give out. At `WORDS`, all are used up.
    pub position: usize,
}

impl Twister {
    /// The authors' seeding by an array (2002). The key is not empty.
    pub fn seeded(key: &[u32]) -> Self {
        let mut words = [19_650_218u32; WORDS];
        for index in 1..WORDS {
            words[index] = scramble(words[index - 1], 1_812_433_253).wrapping_add(index as u32);
        }
        let mut index = 1;
        let mut stir = |factor: u32, offset: &dyn Fn(usize) -> u32| {
            words[index] = (words[index] ^ scramble(words[index - 1], factor)).wrapping_add(offset(index));
            index += 1;
            if index == WORDS {
                (words[0], index) = (words[WORDS - 1], 1);
            }
        };
        for (place, word) in key.iter().enumerate().cycle().take(key.len().max(WORDS)) {
            stir(1_664_525, &|_| word.wrapping_add(place as u32));
        }
        for _ in 1..WORDS {
            stir(1_566_083_941, &|index| (index as u32).wrapping_neg());
        }
        words[0] = TOP_BIT;
        Self { words, position: WORDS }
    }

    /// The ranges are apart so that their loops have no wrapping index, and vectorise.
    #[inline(never)]
    fn twist(&mut self) {
        let mut renew = |index: usize, next: usize, far: usize| {
            let joined = (self.words[index] & TOP_BIT) | (self.words[next] & !TOP_BIT);
            self.words[index] = self.words[far] ^ (joined >> 1) ^ ((joined & 1).wrapping_neg() & 0x9908_b0df);
        };
        (0..WORDS - MIDDLE).for_each(|index| renew(index, index + 1, index + MIDDLE));
        (WORDS - MIDDLE..WORDS - 1).for_each(|index| renew(index, index + 1, index + MIDDLE - WORDS));
        renew(WORDS - 1, 0, MIDDLE - 1);
        self.position = 0;
    }

    #[inline]
    pub fn word(&mut self) -> u32 {
        if self.position >= WORDS {
            self.twist();
        }
        let mut word = self.words[self.position];
        self.position += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// A multiple of `2 ** -53` in `[0, 1)`.
    #[inline]
    pub fn float(&mut self) -> f64 {
        let (high, low) = (u64::from(self.word() >> 5), u64::from(self.word() >> 6));
        (high << 26 | low) as f64 / (1u64 << 53) as f64
    }

    /// Up to 64 bits: whole words from the low end, then the top of one more.
    #[inline]
    pub fn bits(&mut self, count: u32) -> u64 {
        match count {
            0 => 0,
            1..=32 => u64::from(self.word() >> (32 - count)),
            _ => u64::from(self.word()) | self.bits(count - 32) << 32,
        }
    }
}

fn scramble(word: u32, factor: u32) -> u32 {
    (word ^ (word >> 30)).wrapping_mul(factor)
}
