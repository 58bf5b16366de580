//! An estimate of how long zlib will search for matches, which can differ a hundredfold for data of one size.
//!
//! At the start of each match zlib looks through the earlier places that have the same three bytes. This counts those
//! places for every byte, and discounts the bytes that are deep inside a match.

const SLOTS: usize = 1 << 15;
/// The most places that each level looks through.
const LONGEST_SEARCH: [u16; 10] = [0, 4, 8, 32, 16, 32, 128, 256, 1024, 4096];
const PLACES_PER_OPERATION: usize = 64;
/// A byte is deep inside a match if this many bytes up to it have come before.
const CONTEXT_BYTES: u32 = 21;
const DISCOUNT: usize = 128;
/// The counts are halved this often, so that they follow zlib's window.
const HALF_WINDOW: usize = 16 << 10;

pub struct Searches {
    longest: u16,
    /// By zlib's own hash of three bytes.
    counts: Vec<u16>,
    /// A part of the hash of each recent context, by another part.
    contexts: Vec<u16>,
    recent: usize,
    context: u64,
    seen: usize,
}

impl Searches {
    pub fn new(level: usize) -> Self {
        let (counts, contexts) = (vec![0; SLOTS], vec![0; SLOTS]);
        Self { longest: LONGEST_SEARCH[level], counts, contexts, recent: 0, context: 0, seen: 0 }
    }

    /// The operations for the next bytes of the stream.
    pub fn cost_of(&mut self, data: &[u8]) -> usize {
        let mut places = 0;
        for &byte in if self.longest > 0 { data } else { &[] } {
            self.recent = (self.recent << 5 ^ usize::from(byte)) % SLOTS;
            let mixed = u64::from(byte).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.context = (self.context << (u64::BITS / CONTEXT_BYTES)).wrapping_add(mixed);
            let hash = self.context.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
            let (slot, tag) = ((hash >> 17) as usize, hash as u16);
            let is_inside = std::mem::replace(&mut self.contexts[slot], tag) == tag;
            let count = &mut self.counts[self.recent];
            places += usize::from(self.longest.min(*count)) * if is_inside { 1 } else { DISCOUNT };
            *count = count.saturating_add(1);
            self.seen += 1;
            if self.seen.is_multiple_of(HALF_WINDOW) {
                self.counts.iter_mut().for_each(|count| *count /= 2);
            }
        }
        places / DISCOUNT / PLACES_PER_OPERATION
    }
}
