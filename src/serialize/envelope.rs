//! What surrounds the body of a checkpoint, and shows that it is whole.
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | the format's version, little-endian |
//! | 1 | 1 if it is signed, else 0 |
//! | 8 | the length of the body, little-endian |
//! | any | the body |
//! | 32 | SHA-256 of all before it |
//! | 32 | if it is signed, HMAC-SHA256 of that digest |

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use super::STATE_FORMAT_VERSION;
use crate::config::Config;
use crate::error::{Error, ErrorKind};

const MAGIC: &[u8; 8] = b"ITHSTATE";
const HEADER_BYTES: usize = MAGIC.len() + 4 + 1 + 8;
const DIGEST_BYTES: usize = 32;

/// The most bytes that a checkpoint of an interpreter with this configuration may have: its variables, a journal, and
/// the source of a paused run.
pub fn size_limit(config: &Config) -> usize {
    config.max_memory_bytes.saturating_mul(3).saturating_add(config.max_source_bytes).saturating_add(1 << 20)
}

fn signature(key: &[u8], digest: &[u8]) -> Hmac<Sha256> {
    Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length").chain_update(digest)
}

/// Room for a header. The body is appended to it.
pub fn blank() -> Vec<u8> {
    vec![0; HEADER_BYTES]
}

/// Completes what began as [`blank`].
pub fn seal(mut blob: Vec<u8>, key: Option<&[u8]>) -> Vec<u8> {
    let length = (blob.len() - HEADER_BYTES) as u64;
    let header = [&MAGIC[..], &STATE_FORMAT_VERSION.to_le_bytes(), &[key.is_some().into()], &length.to_le_bytes()];
    blob[..HEADER_BYTES].copy_from_slice(&header.concat());
    let digest = Sha256::digest(&blob);
    blob.extend_from_slice(&digest);
    if let Some(key) = key {
        blob.extend_from_slice(&signature(key, &digest).finalize().into_bytes());
    }
    blob
}

/// The body. Without a key, a signature is refused too, so that forgetting the key cannot turn the check off.
pub fn open<'a>(blob: &'a [u8], key: Option<&[u8]>, config: &Config) -> Result<&'a [u8], Error> {
    const TRUNCATED: &str = "the checkpoint is truncated";
    let refuse = |found, message: &str| Err(Error::new(ErrorKind::State { found }, message));
    if !blob.starts_with(&MAGIC[..blob.len().min(MAGIC.len())]) {
        return refuse(None, "this is not a checkpoint");
    }
    let Some((&version, rest)) = blob.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk) else {
        return refuse(None, TRUNCATED);
    };
    let version = u32::from_le_bytes(version);
    let refuse = |message: &str| refuse(Some(version), message);
    // Each format only adds to the one before.
    if !(1..=STATE_FORMAT_VERSION).contains(&version) {
        let newest = STATE_FORMAT_VERSION;
        return refuse(&format!("the checkpoint has format {version}, and this release reads up to format {newest}"));
    }
    if blob.len() > size_limit(config) {
        return refuse("the checkpoint is too large for max_memory_bytes");
    }
    let Some((&[is_signed, ref length @ ..], rest)) = rest.split_first_chunk::<9>() else { return refuse(TRUNCATED) };
    let length = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX);
    let Some((digest, tag)) = rest.get(length..).and_then(|trailer| trailer.split_at_checked(DIGEST_BYTES)) else {
        return refuse(TRUNCATED);
    };
    if Sha256::digest(&blob[..HEADER_BYTES + length])[..] != *digest {
        return refuse("the checkpoint has been changed: its checksum does not match");
    }
    match (is_signed, tag.len(), key) {
        (0, 0, None) => Ok(&rest[..length]),
        (0, 0, Some(_)) => refuse("the checkpoint is not signed"),
        (1, ..DIGEST_BYTES, _) => refuse(TRUNCATED),
        (1, DIGEST_BYTES, None) => refuse("the checkpoint is signed, and no key was given"),
        (1, DIGEST_BYTES, Some(key)) if signature(key, digest).verify_slice(tag).is_ok() => Ok(&rest[..length]),
        (1, DIGEST_BYTES, Some(_)) => refuse("the checkpoint's signature does not match the key"),
        _ => refuse("the checkpoint has been changed: more follows its end"),
    }
}
