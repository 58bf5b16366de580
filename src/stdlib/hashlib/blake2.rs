//! The BLAKE2 functions (RFC 7693). They are written here because the crates for them cannot give a digest's progress.

use super::algorithms::{Progress, State};

/// The order in which each round takes the words of a block.
const SCHEDULE: [[usize; 16]; 10] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3],
    [11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4],
    [7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8],
    [9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13],
    [2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9],
    [12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11],
    [13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10],
    [6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5],
    [10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0],
];

/// The first chaining value of SHA-512. BLAKE2s takes the high half of each word.
const INITIAL: [u64; 8] = [
    0x6a09_e667_f3bc_c908,
    0xbb67_ae85_84ca_a73b,
    0x3c6e_f372_fe94_f82b,
    0xa54f_f53a_5f1d_36f1,
    0x510e_527f_ade6_82d1,
    0x9b05_688c_2b3e_6c1f,
    0x1f83_d9ab_fb41_bd6b,
    0x5be0_cd19_137e_2179,
];

/// Each is within the bounds of the variant.
#[derive(Clone, Copy)]
pub struct Parameters<'a> {
    pub digest_size: usize,
    pub key: &'a [u8],
    pub salt: &'a [u8],
    pub person: &'a [u8],
}

impl Parameters<'_> {
    pub fn plain(digest_size: usize) -> Self {
        Self { digest_size, key: &[], salt: &[], person: &[] }
    }
}

/// Defines a module for one size of word. The rounds are listed so that they are unrolled.
macro_rules! variant {
    ($module:ident, $word:ty, rotations: $rotations:expr, rounds: [$($round:literal),*]) => {
        pub mod $module {
            use std::array::from_fn;

            use super::{INITIAL, Parameters, Progress, SCHEDULE, State};

            const WORD: usize = size_of::<$word>();
            const BLOCK: usize = 16 * WORD;
            const ROTATIONS: [[u32; 2]; 2] = $rotations;

            type Square = [[$word; 4]; 4];

            #[derive(Clone)]
            struct Hasher {
                chain: [$word; 8],
                blocks: u64,
                /// A full block waits here until more follows, since the last is compressed differently.
                pending: [u8; BLOCK],
                filled: usize,
            }

            pub fn start(Parameters { digest_size, key, salt, person }: Parameters<'_>) -> Box<dyn State> {
                // Sequential hashing is a tree with a fanout and a depth of 1.
                let mut block = [0; 8 * WORD];
                block[..4].copy_from_slice(&[digest_size as u8, key.len() as u8, 1, 1]);
                block[4 * WORD..][..salt.len()].copy_from_slice(salt);
                block[6 * WORD..][..person.len()].copy_from_slice(person);
                let settings: [$word; 8] = words(&block);
                let chain = from_fn(|index| initial(index) ^ settings[index]);
                let filled = if key.is_empty() { 0 } else { BLOCK };
                let mut hasher = Hasher { chain, blocks: 0, pending: [0; BLOCK], filled };
                hasher.pending[..key.len()].copy_from_slice(key);
                Box::new(hasher)
            }

            #[inline(always)]
            fn initial(index: usize) -> $word {
                (INITIAL[index] >> (u64::BITS - <$word>::BITS)) as $word
            }

            #[inline(always)]
            fn words<const COUNT: usize>(bytes: &[u8]) -> [$word; COUNT] {
                from_fn(|index| <$word>::from_le_bytes(bytes.as_chunks().0[index]))
            }

            /// Half of the function G, on all four columns.
            #[inline(always)]
            fn mix([a, b, c, d]: &mut Square, message: [$word; 4], rotations: [u32; 2]) {
                *a = from_fn(|column| a[column].wrapping_add(b[column]).wrapping_add(message[column]));
                *d = from_fn(|column| (d[column] ^ a[column]).rotate_right(rotations[0]));
                *c = from_fn(|column| c[column].wrapping_add(d[column]));
                *b = from_fn(|column| (b[column] ^ c[column]).rotate_right(rotations[1]));
            }

            /// Mixes the columns, and then the diagonals, which are shifted into columns meanwhile.
            #[inline(always)]
            fn round(work: &mut Square, message: &[$word; 16], order: [usize; 16]) {
                let from = |first: usize| from_fn(|column| message[order[first + 2 * column]]);
                mix(work, from(0), ROTATIONS[0]);
                mix(work, from(1), ROTATIONS[1]);
                *work = from_fn(|row| from_fn(|column| work[row][(column + row) % 4]));
                mix(work, from(8), ROTATIONS[0]);
                mix(work, from(9), ROTATIONS[1]);
                *work = from_fn(|row| from_fn(|column| work[row][(column + 4 - row) % 4]));
            }

            impl Hasher {
                /// The chaining value after the pending bytes, which zeros must follow.
                fn compressed(&self, is_last: bool) -> [$word; 8] {
                    let length = u128::from(self.blocks) * BLOCK as u128 + self.filled as u128;
                    let word = |index: usize| if index < 8 { self.chain[index] } else { initial(index - 8) };
                    let mut work: Square = from_fn(|row| from_fn(|column| word(4 * row + column)));
                    work[3][0] ^= length as $word;
                    work[3][1] ^= (length >> <$word>::BITS) as $word;
                    work[3][2] ^= if is_last { <$word>::MAX } else { 0 };
                    let message = words(&self.pending);
                    $(round(&mut work, &message, SCHEDULE[$round]);)*
                    let work = work.as_flattened();
                    from_fn(|index| self.chain[index] ^ work[index] ^ work[index + 8])
                }
            }

            impl State for Hasher {
                fn update(&mut self, mut data: &[u8]) {
                    while !data.is_empty() {
                        if self.filled == BLOCK {
                            (self.chain, self.blocks, self.filled) = (self.compressed(false), self.blocks + 1, 0);
                        }
                        let (taken, rest) = data.split_at(data.len().min(BLOCK - self.filled));
                        self.pending[self.filled..][..taken.len()].copy_from_slice(taken);
                        (self.filled, data) = (self.filled + taken.len(), rest);
                    }
                }

                fn finish(&self, digest: &mut [u8]) {
                    let mut padded = self.clone();
                    padded.pending[self.filled..].fill(0);
                    let full = padded.compressed(true).map(<$word>::to_le_bytes);
                    digest.copy_from_slice(&full.as_flattened()[..digest.len()]);
                }

                fn duplicate(&self) -> Box<dyn State> {
                    Box::new(self.clone())
                }

                fn progress(&self) -> Progress {
                    let chain = self.chain.map(<$word>::to_le_bytes).concat();
                    Progress { chain, blocks: self.blocks, pending: self.pending[..self.filled].to_vec() }
                }

                fn resume(&mut self, Progress { chain, blocks, pending }: &Progress) -> Option<()> {
                    self.pending.get_mut(..pending.len())?.copy_from_slice(pending);
                    self.chain = (chain.len() == 8 * WORD).then(|| words(chain))?;
                    (self.blocks, self.filled) = (*blocks, pending.len());
                    Some(())
                }
            }
        }
    };
}

variant!(b, u64, rotations: [[32, 24], [16, 63]], rounds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1]);
variant!(s, u32, rotations: [[16, 12], [8, 7]], rounds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
