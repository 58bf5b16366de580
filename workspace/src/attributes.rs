//! The extended attributes of files and directories. On Linux, ACLs are among them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};

const ACCESS_ACL: &[u8] = b"system.posix_acl_access";
const DEFAULT_ACL: &[u8] = b"system.posix_acl_default";
/// POSIX and NFS ACLs are in this namespace.
const ACL_PREFIX: &[u8] = b"system.";
const USER_PREFIX: &[u8] = b"user.";
/// These give privileges to one content, or vouch for it.
const BOUND_TO_CONTENT: [&[u8]; 3] = [b"security.capability", b"security.ima", b"security.evm"];

/// Linux gives an ACL as a version and then entries: a tag, the permissions and an id, all little-endian.
const ACL_HEADER_BYTES: usize = 4;
const ACL_ENTRY_BYTES: usize = 8;
const OWNER_TAG: u8 = 0x01;
const GROUP_TAG: u8 = 0x04;
const MASK_TAG: u8 = 0x10;
const OTHERS_TAG: u8 = 0x20;

/// Values by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Attributes(BTreeMap<ByteBuf, ByteBuf>);

impl Attributes {
    /// Empty where the file system has none.
    pub fn read(file: &File) -> io::Result<Self> {
        let mut attributes = BTreeMap::new();
        for name in system::names(file)?.split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
            match system::get(file, name) {
                Ok(value) => drop(attributes.insert(ByteBuf::from(name), value.into())),
                Err(fault) if is_essential(name) => return Err(fault),
                Err(_) => {}
            }
        }
        Ok(Self(attributes))
    }

    /// The file's mode must be set afterwards. That also sets the ACL's mask.
    pub fn write(&self, file: &File) -> io::Result<()> {
        // An ACL can take away the permission that setting the others needs.
        let others = self.0.iter().filter(|(name, _)| !name.starts_with(ACL_PREFIX));
        for (name, value) in others.chain(self.acls()) {
            match system::set(file, name, value) {
                Err(fault) if is_essential(name) => {
                    let name = String::from_utf8_lossy(name);
                    return Err(io::Error::new(fault.kind(), format!("its attribute {name:?} cannot be set: {fault}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes a directory pass nothing on to what is made in it.
    pub fn remove_default_acl(directory: &File) -> io::Result<()> {
        if Self::read(directory)?.default_acl().is_some() { system::remove(directory, DEFAULT_ACL) } else { Ok(()) }
    }

    /// What a new entry gets in the directory that has these.
    pub fn inherited(&self, is_directory: bool) -> Self {
        let names = [ACCESS_ACL].into_iter().chain(is_directory.then_some(DEFAULT_ACL));
        Self(names.filter_map(|name| Some((ByteBuf::from(name), self.default_acl()?.clone()))).collect())
    }

    /// The permissions that a new entry may have in the directory that has these. None if the umask decides.
    pub fn creation_bits(&self) -> Option<u32> {
        let (entries, _) = self.default_acl()?.get(ACL_HEADER_BYTES..)?.as_chunks::<ACL_ENTRY_BYTES>();
        let bits = |tag| entries.iter().find(|entry| entry[0] == tag).map(|entry| u32::from(entry[2] & 0o7));
        Some(bits(OWNER_TAG)? << 6 | bits(MASK_TAG).or(bits(GROUP_TAG))? << 3 | bits(OTHERS_TAG)?)
    }

    pub fn has_same_acls(&self, other: &Self) -> bool {
        self.acls().eq(other.acls())
    }

    /// The other's values win.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// As the system does when a file is written to.
    pub fn forget_content(&mut self) {
        self.0.retain(|name, _| !BOUND_TO_CONTENT.contains(&name.as_slice()));
    }

    fn default_acl(&self) -> Option<&ByteBuf> {
        self.0.get(Bytes::new(DEFAULT_ACL))
    }

    fn acls(&self) -> impl Iterator<Item = (&ByteBuf, &ByteBuf)> {
        self.0.iter().filter(|(name, _)| name.starts_with(ACL_PREFIX))
    }
}

/// The rest belong to the system, which often lets only privileged processes at them.
fn is_essential(name: &[u8]) -> bool {
    name.starts_with(ACL_PREFIX) || name.starts_with(USER_PREFIX)
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
mod system {
    use std::fs::File;
    use std::io;

    use rustix::fs::{self, XattrFlags};
    use rustix::io::Errno;

    /// Each name ends with a zero byte.
    pub fn names(file: &File) -> io::Result<Vec<u8>> {
        match sized(|buffer| fs::flistxattr(file, buffer), fs::flistxattr_query(file)) {
            Err(Errno::NOTSUP | Errno::NOSYS) => Ok(Vec::new()),
            names => Ok(names?),
        }
    }

    pub fn get(file: &File, name: &[u8]) -> io::Result<Vec<u8>> {
        Ok(sized(|buffer| fs::fgetxattr(file, name, buffer), fs::fgetxattr_query(file, name))?)
    }

    pub fn set(file: &File, name: &[u8], value: &[u8]) -> io::Result<()> {
        Ok(fs::fsetxattr(file, name, value, XattrFlags::empty())?)
    }

    pub fn remove(file: &File, name: &[u8]) -> io::Result<()> {
        Ok(fs::fremovexattr(file, name)?)
    }

    fn sized(
        fill: impl FnOnce(&mut [u8]) -> Result<usize, Errno>,
        size: Result<usize, Errno>,
    ) -> Result<Vec<u8>, Errno> {
        let mut buffer = vec![0; size?];
        if !buffer.is_empty() {
            let filled = fill(&mut buffer)?;
            buffer.truncate(filled);
        }
        Ok(buffer)
    }
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
mod system {
    use std::fs::File;
    use std::io::{self, ErrorKind};

    pub fn names(_: &File) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }

    pub fn get(_: &File, _: &[u8]) -> io::Result<Vec<u8>> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn set(_: &File, _: &[u8], _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn remove(_: &File, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
