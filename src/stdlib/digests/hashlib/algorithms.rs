//! The digest algorithms, behind one interface.

use sha2::digest::block_api::{Buffer, VariableOutputCore};
use sha2::digest::common::hazmat::SerializableState;
use sha2::digest::{Digest, ExtendableOutput, Update, XofReader};

/// A digest in progress.
pub trait State: Send {
    fn update(&mut self, data: &[u8]);
    /// Fills `digest`, which is as long as the algorithm's unless that is extendable. The state can still be added to.
    fn finish(&self, digest: &mut [u8]);
    fn duplicate(&self) -> Box<dyn State>;

    /// The state as bytes, if the algorithm can give it.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    fn load(&mut self, _saved: &[u8]) -> Option<()> {
        None
    }
}

impl Clone for Box<dyn State> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

fn load<D: SerializableState>(saved: &[u8]) -> Option<D> {
    D::deserialize(saved.try_into().ok()?).ok()
}

fn copy_prefix(digest: &mut [u8], full: &[u8]) {
    digest.iter_mut().zip(full).for_each(|(slot, &byte)| *slot = byte);
}

#[derive(Clone, Default)]
struct Fixed<D>(D);

impl<D: Digest + SerializableState + Clone + Send + 'static> State for Fixed<D> {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(&self, digest: &mut [u8]) {
        copy_prefix(digest, &self.0.clone().finalize());
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(self.0.serialize().to_vec())
    }

    fn load(&mut self, saved: &[u8]) -> Option<()> {
        load(saved).map(|state| self.0 = state)
    }
}

#[derive(Clone, Default)]
struct Extendable<D>(D);

impl<D: ExtendableOutput + Update + SerializableState + Clone + Send + 'static> State for Extendable<D> {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(&self, digest: &mut [u8]) {
        self.0.clone().finalize_xof().read(digest);
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(self.0.serialize().to_vec())
    }

    fn load(&mut self, saved: &[u8]) -> Option<()> {
        load(saved).map(|state| self.0 = state)
    }
}

#[derive(Clone)]
struct Blake<C: VariableOutputCore>(C, Buffer<C>);

impl<C: VariableOutputCore + Clone + Send + 'static> State for Blake<C>
where
    Buffer<C>: Send,
{
    fn update(&mut self, data: &[u8]) {
        self.1.digest_blocks(data, |blocks| self.0.update_blocks(blocks));
    }

    fn finish(&self, digest: &mut [u8]) {
        let (Self(mut core, mut buffer), mut full) = (self.clone(), Default::default());
        core.finalize_variable_core(&mut buffer, &mut full);
        copy_prefix(digest, &full);
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }
}

/// Starts BLAKE2 from a salt, a personalisation, and the lengths of the key and the digest, all within its bounds.
pub type StartBlake = fn(&[u8], &[u8], usize, usize) -> Box<dyn State>;

pub const START_BLAKE2B: StartBlake = |salt, person, key, size| {
    Box::new(Blake(blake2::Blake2bVarCore::new_with_params(salt, person, key, size), Default::default()))
};
pub const START_BLAKE2S: StartBlake = |salt, person, key, size| {
    Box::new(Blake(blake2::Blake2sVarCore::new_with_params(salt, person, key, size), Default::default()))
};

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
    Algorithm::of::<Fixed<md5::Md5>>("md5", 16, 64),
    Algorithm::of::<Fixed<sha1::Sha1>>("sha1", 20, 64),
    Algorithm::of::<Fixed<sha2::Sha224>>("sha224", 28, 64),
    Algorithm::of::<Fixed<sha2::Sha256>>("sha256", 32, 64),
    Algorithm::of::<Fixed<sha2::Sha384>>("sha384", 48, 128),
    Algorithm::of::<Fixed<sha2::Sha512>>("sha512", 64, 128),
    Algorithm::of::<Fixed<sha2::Sha512_224>>("sha512_224", 28, 128),
    Algorithm::of::<Fixed<sha2::Sha512_256>>("sha512_256", 32, 128),
    Algorithm::of::<Fixed<sha3::Sha3_224>>("sha3_224", 28, 144),
    Algorithm::of::<Fixed<sha3::Sha3_256>>("sha3_256", 32, 136),
    Algorithm::of::<Fixed<sha3::Sha3_384>>("sha3_384", 48, 104),
    Algorithm::of::<Fixed<sha3::Sha3_512>>("sha3_512", 64, 72),
    Algorithm::of::<Extendable<sha3::Shake128>>("shake_128", 0, 168),
    Algorithm::of::<Extendable<sha3::Shake256>>("shake_256", 0, 136),
    Algorithm { name: "blake2b", digest_size: 64, block_size: 128, start: || START_BLAKE2B(&[], &[], 0, 64) },
    Algorithm { name: "blake2s", digest_size: 32, block_size: 64, start: || START_BLAKE2S(&[], &[], 0, 32) },
];
