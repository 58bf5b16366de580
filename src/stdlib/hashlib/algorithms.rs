//! The digest algorithms, behind one interface.

use sha2::digest::common::hazmat::SerializableState;
use sha2::digest::common::{BlockSizeUser, typenum::Unsigned};
use sha2::digest::{Digest, ExtendableOutput, Update, XofReader};

use super::blake2::{self, Parameters};

/// A digest in progress.
pub trait State: Send {
    fn update(&mut self, data: &[u8]);
    /// Fills `digest`, which is as long as the algorithm's unless that is extendable. The state can still be added to.
    fn finish(&self, digest: &mut [u8]);
    fn duplicate(&self) -> Box<dyn State>;
    fn progress(&self) -> Progress;
    /// `None` if the lengths are not those of the algorithm.
    fn resume(&mut self, progress: &Progress) -> Option<()>;
}

/// How far a digest has got, in the terms of its specification.
pub struct Progress {
    /// The chaining value, or the lanes of Keccak's state. Each word is little-endian.
    pub chain: Vec<u8>,
    /// How many blocks have gone into it. Zero for Keccak, which does not count them.
    pub blocks: u64,
    /// The input after those blocks.
    pub pending: Vec<u8>,
}

impl Clone for Box<dyn State> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

// RustCrypto serializes a state as the chaining value, a little-endian count of blocks if there is one, and then in the
// room of one block the number of pending bytes and those bytes. The tests below hold it to that.

fn progress_of<D: SerializableState + BlockSizeUser>(state: &D, chain_bytes: usize) -> Progress {
    let serialized = state.serialize();
    let (core, buffer) = serialized.split_at(serialized.len() - D::BlockSize::USIZE);
    let (chain, count) = core.split_at(chain_bytes);
    let blocks = count.first_chunk().map_or(0, |&low| u64::from_le_bytes(low));
    Progress { chain: chain.to_vec(), blocks, pending: buffer[1..=usize::from(buffer[0])].to_vec() }
}

fn resumed<D: SerializableState + BlockSizeUser>(progress: &Progress, chain_bytes: usize) -> Option<D> {
    let Progress { chain, blocks, pending } = progress;
    if chain.len() != chain_bytes || pending.len() >= D::BlockSize::USIZE {
        return None;
    }
    let mut serialized = [&chain[..], &blocks.to_le_bytes()].concat();
    serialized.resize(D::SerializedStateSize::USIZE - D::BlockSize::USIZE, 0);
    serialized.push(pending.len() as u8);
    serialized.extend(pending);
    serialized.resize(D::SerializedStateSize::USIZE, 0);
    D::deserialize(serialized.as_slice().try_into().ok()?).ok()
}

/// A digest of a fixed size, whose chaining value has `CHAIN_BYTES`.
#[derive(Clone, Default)]
struct Fixed<D, const CHAIN_BYTES: usize>(D);

impl<D, const CHAIN_BYTES: usize> State for Fixed<D, CHAIN_BYTES>
where
    D: Digest + SerializableState + BlockSizeUser + Clone + Send + 'static,
{
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(&self, digest: &mut [u8]) {
        digest.copy_from_slice(&self.0.clone().finalize());
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn progress(&self) -> Progress {
        progress_of(&self.0, CHAIN_BYTES)
    }

    fn resume(&mut self, progress: &Progress) -> Option<()> {
        resumed(progress, CHAIN_BYTES).map(|state| self.0 = state)
    }
}

const KECCAK_BYTES: usize = 200;

/// SHAKE, whose digest is as long as the caller wants.
#[derive(Clone, Default)]
struct Extendable<D>(D);

impl<D> State for Extendable<D>
where
    D: ExtendableOutput + Update + SerializableState + BlockSizeUser + Clone + Send + 'static,
{
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(&self, digest: &mut [u8]) {
        self.0.clone().finalize_xof().read(digest);
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn progress(&self) -> Progress {
        progress_of(&self.0, KECCAK_BYTES)
    }

    fn resume(&mut self, progress: &Progress) -> Option<()> {
        resumed(progress, KECCAK_BYTES).map(|state| self.0 = state)
    }
}

pub struct Algorithm {
    pub name: &'static str,
    /// Zero if the caller chooses it.
    pub digest_size: usize,
    pub block_size: usize,
    pub start: fn() -> Box<dyn State>,
}

impl Algorithm {
    const fn of<S: State + Default + 'static>(name: &'static str, digest_size: usize, block_size: usize) -> Self {
        Self { name, digest_size, block_size, start: || Box::new(S::default()) }
    }

    /// Case and separators are ignored, which admits OpenSSL's spellings too: `SHA-256`, `sha512/256`.
    pub fn named(name: &str) -> Option<&'static Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().take(32).filter(|byte| !b"-_/".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let exact = ALGORITHMS.iter().find(|known| known.name == name);
        exact.or_else(|| ALGORITHMS.iter().find(|known| letters(known.name).eq(letters(name))))
    }
}

static ALGORITHMS: [Algorithm; 16] = [
    Algorithm::of::<Fixed<md5::Md5, 16>>("md5", 16, 64),
    Algorithm::of::<Fixed<sha1::Sha1, 20>>("sha1", 20, 64),
    Algorithm::of::<Fixed<sha2::Sha224, 32>>("sha224", 28, 64),
    Algorithm::of::<Fixed<sha2::Sha256, 32>>("sha256", 32, 64),
    Algorithm::of::<Fixed<sha2::Sha384, 64>>("sha384", 48, 128),
    Algorithm::of::<Fixed<sha2::Sha512, 64>>("sha512", 64, 128),
    Algorithm::of::<Fixed<sha2::Sha512_224, 64>>("sha512_224", 28, 128),
    Algorithm::of::<Fixed<sha2::Sha512_256, 64>>("sha512_256", 32, 128),
    Algorithm::of::<Fixed<sha3::Sha3_224, KECCAK_BYTES>>("sha3_224", 28, 144),
    Algorithm::of::<Fixed<sha3::Sha3_256, KECCAK_BYTES>>("sha3_256", 32, 136),
    Algorithm::of::<Fixed<sha3::Sha3_384, KECCAK_BYTES>>("sha3_384", 48, 104),
    Algorithm::of::<Fixed<sha3::Sha3_512, KECCAK_BYTES>>("sha3_512", 64, 72),
    Algorithm::of::<Extendable<sha3::Shake128>>("shake_128", 0, 168),
    Algorithm::of::<Extendable<sha3::Shake256>>("shake_256", 0, 136),
    Algorithm { name: "blake2b", digest_size: 64, block_size: 128, start: || blake2::b::start(Parameters::plain(64)) },
    Algorithm { name: "blake2s", digest_size: 32, block_size: 64, start: || blake2::s::start(Parameters::plain(32)) },
];

#[cfg(test)]
mod tests {
    use super::*;

    /// Once the padding that an algorithm would add has been fed to it, its chaining value is the digest.
    #[test]
    fn progress_is_in_the_terms_of_the_specification() {
        for algorithm in ALGORITHMS.iter().filter(|algorithm| !algorithm.name.starts_with("blake")) {
            let (name, size) = (algorithm.name, algorithm.block_size);
            let is_keccak = name.starts_with("sha3_") || name.starts_with("shake");
            let mut padded = vec![0; size];
            padded[..3].copy_from_slice(b"abc");
            match name {
                "md5" => (padded[3], padded[size - 8]) = (0x80, 24),
                "shake_128" | "shake_256" => (padded[3], padded[size - 1]) = (0x1f, 0x80),
                _ if is_keccak => (padded[3], padded[size - 1]) = (0x06, 0x80),
                _ => (padded[3], padded[size - 1]) = (0x80, 24),
            }
            let (mut whole, mut unfinished) = ((algorithm.start)(), (algorithm.start)());
            let mut digest = vec![0; algorithm.digest_size.max(16)];
            whole.update(b"abc");
            whole.finish(&mut digest);
            unfinished.update(&padded);
            unfinished.update(b"more");

            let Progress { mut chain, blocks, pending } = unfinished.progress();
            if !is_keccak && name != "md5" {
                chain.chunks_mut(size / 16).for_each(<[u8]>::reverse);
            }
            assert_eq!(
                (&chain[..digest.len()], blocks, &pending[..]),
                (&digest[..], u64::from(!is_keccak), &b"more"[..]),
                "{name}"
            );
        }
    }
}
