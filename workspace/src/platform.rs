//! What differs between Unix and Windows.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What a rename does about an entry that has the new name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfTaken {
    Fail,
    Swap,
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::os::unix::ffi::{OsStrExt, OsStringExt};
    use std::os::unix::fs::{DirBuilderExt, MetadataExt as _, OpenOptionsExt, PermissionsExt};
    use std::path::{Path, PathBuf};
    use std::{fs, io};

    use cap_std::fs::{Dir, Metadata, MetadataExt};
    use rustix::fs::{Access, AtFlags, Gid, Uid};
    use rustix::io::Errno;
    use rustix::process;

    use super::IfTaken;
    use crate::record::Kind;

    pub fn mode(metadata: &Metadata) -> u32 {
        metadata.mode()
    }

    /// The part of a mode that the disk keeps.
    pub fn storable_mode(kind: Kind, mode: u32) -> u32 {
        if kind == Kind::Symlink { 0o777 } else { mode & 0o7777 }
    }

    pub fn owner(metadata: &Metadata) -> Option<(u32, u32)> {
        Some((metadata.uid(), metadata.gid()))
    }

    pub fn user() -> u32 {
        process::geteuid().as_raw()
    }

    pub fn check_writable(directory: &Dir, name: &str) -> io::Result<()> {
        Ok(rustix::fs::accessat(directory, name, Access::WRITE_OK, AtFlags::EACCESS)?)
    }

    /// The system call would change it for a moment, under the feet of other threads.
    ///
    /// Linux reports it. Elsewhere it shows in the mode of a new directory, which on Linux a default ACL may decide.
    pub fn umask(scratch: &Path) -> io::Result<u32> {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let reported = status.lines().find_map(|line| line.strip_prefix("Umask:"));
        if let Some(umask) = reported.and_then(|digits| u32::from_str_radix(digits.trim(), 8).ok()) {
            return Ok(umask);
        }
        fs::create_dir(scratch)?;
        let mode = fs::metadata(scratch).map(|metadata| metadata.permissions().mode());
        fs::remove_dir(scratch)?;
        Ok(!mode? & 0o777)
    }

    pub fn make_private_directories(path: &Path) -> io::Result<()> {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
    }

    /// Options with which a new file is its owner's alone.
    pub fn private_file() -> fs::OpenOptions {
        let mut options = fs::OpenOptions::new();
        options.mode(0o600);
        options
    }

    pub fn make_private(path: &Path) -> io::Result<()> {
        let mode = fs::metadata(path)?.mode();
        if mode & 0o077 == 0 { Ok(()) } else { fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)) }
    }

    pub fn is_usable_name(_: &str) -> bool {
        true
    }

    pub fn is_link_error(fault: &io::Error) -> bool {
        Errno::from_io_error(fault) == Some(Errno::LOOP)
    }

    pub fn link_bytes(target: PathBuf) -> Vec<u8> {
        target.into_os_string().into_vec()
    }

    pub fn make_link(target: &[u8], directory: &Dir, name: &str) -> io::Result<()> {
        directory.symlink_contents(OsStr::from_bytes(target), name)
    }

    pub fn remove_file(directory: &Dir, name: &Path) -> io::Result<()> {
        directory.remove_file(name)
    }

    pub fn set_file_mode(file: &fs::File, mode: u32) -> io::Result<()> {
        file.set_permissions(fs::Permissions::from_mode(mode))
    }

    /// A descriptor through which a directory's attributes can be read and set.
    pub fn directory_file(directory: &Dir) -> io::Result<Option<fs::File>> {
        Ok(Some(directory.open(".")?.into_std()))
    }

    pub fn set_directory_mode(directory: &Dir, mode: u32) -> io::Result<()> {
        set_file_mode(&directory.open(".")?.into_std(), mode)
    }

    /// As far as this process may: most users can give a file to one of their groups, but not to another user.
    pub fn try_set_owner(directory: &Dir, name: &str, (user, group): (u32, u32)) {
        let set =
            |user| rustix::fs::chownat(directory, name, user, Some(Gid::from_raw(group)), AtFlags::SYMLINK_NOFOLLOW);
        let _ = set(Some(Uid::from_raw(user))).or_else(|_| set(None));
    }

    pub fn sync_file(file: &fs::File) -> io::Result<()> {
        let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
        match file.sync_all() {
            // On macOS that was `F_FULLFSYNC`, which network and FUSE file systems may refuse.
            Err(fault) if Errno::from_io_error(&fault).is_some_and(|errno| refusals.contains(&errno)) => {
                Ok(rustix::fs::fsync(file)?)
            }
            outcome => outcome,
        }
    }

    pub fn sync_directory(directory: &Dir) -> io::Result<()> {
        match sync_file(&directory.open(".")?.into_std()) {
            // Some file systems cannot sync a directory.
            Err(fault) if Errno::from_io_error(&fault) == Some(Errno::INVAL) => Ok(()),
            outcome => outcome,
        }
    }

    /// False if the file system cannot do it in one step.
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    pub fn rename_atomically(from: (&Dir, &str), to: (&Dir, &str), if_taken: IfTaken) -> io::Result<bool> {
        use rustix::fs::RenameFlags;

        let flags = if if_taken == IfTaken::Swap { RenameFlags::EXCHANGE } else { RenameFlags::NOREPLACE };
        match rustix::fs::renameat_with(from.0, from.1, to.0, to.1, flags) {
            Ok(()) => Ok(true),
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => Ok(false),
            Err(errno) => Err(errno.into()),
        }
    }

    #[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
    pub fn rename_atomically(_: (&Dir, &str), _: (&Dir, &str), _: IfTaken) -> io::Result<bool> {
        Ok(false)
    }
}

/// Windows keeps one permission, read-only, and has no descriptor by which to sync a directory.
#[cfg(windows)]
mod windows {
    use std::path::{Path, PathBuf};
    use std::{fs, io};

    use cap_fs_ext::DirExt;
    use cap_std::fs::{Dir, Metadata};

    use super::IfTaken;
    use crate::record::Kind;

    pub fn mode(metadata: &Metadata) -> u32 {
        if metadata.permissions().readonly() { 0o444 } else { 0o666 }
    }

    pub fn storable_mode(kind: Kind, mode: u32) -> u32 {
        match kind {
            Kind::Directory | Kind::Symlink => 0o777,
            _ if mode & 0o200 == 0 => 0o444,
            _ => 0o666,
        }
    }

    pub fn owner(_: &Metadata) -> Option<(u32, u32)> {
        None
    }

    pub fn user() -> u32 {
        u32::MAX
    }

    pub fn check_writable(_: &Dir, _: &str) -> io::Result<()> {
        Ok(())
    }

    pub fn umask(_: &Path) -> io::Result<u32> {
        Ok(0)
    }

    pub fn make_private_directories(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    pub fn private_file() -> fs::OpenOptions {
        fs::OpenOptions::new()
    }

    pub fn make_private(_: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Streams, short names and trailing dots are other ways to name a file, which patterns would miss.
    pub fn is_usable_name(name: &str) -> bool {
        let is_short = name.as_bytes().windows(2).any(|pair| pair[0] == b'~' && pair[1].is_ascii_digit());
        let is_forbidden = |character: char| character < ' ' || "\\:*?\"<>|".contains(character);
        !is_short && !name.contains(is_forbidden) && !name.ends_with(['.', ' ']) && !is_device(name)
    }

    /// Such as `nul` or `COM1.txt`, which name a device in every directory.
    fn is_device(name: &str) -> bool {
        let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ').to_ascii_uppercase();
        let port = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
        matches!(port, Some("COM" | "LPT")) || matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
    }

    pub fn is_link_error(fault: &io::Error) -> bool {
        const ERROR_STOPPED_ON_SYMLINK: i32 = 681;
        fault.raw_os_error() == Some(ERROR_STOPPED_ON_SYMLINK)
    }

    /// A target with a drive or a root is given a leading slash, so that it is seen to be absolute.
    pub fn link_bytes(target: PathBuf) -> Vec<u8> {
        let text = target.to_string_lossy().replace('\\', "/");
        if text.contains(':') { format!("/{text}") } else { text }.into_bytes()
    }

    pub fn make_link(_: &[u8], _: &Dir, _: &str) -> io::Result<()> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "symbolic links cannot be made on Windows"))
    }

    /// Or a link. Not every file system removes a file that is read-only.
    pub fn remove_file(directory: &Dir, name: &Path) -> io::Result<()> {
        directory.remove_file_or_symlink(name).or_else(|fault| {
            let metadata = directory.symlink_metadata(name)?;
            let mut permissions = metadata.permissions();
            if !metadata.is_file() || !permissions.readonly() {
                return Err(fault);
            }
            permissions.set_readonly(false);
            directory.set_permissions(name, permissions)?;
            directory.remove_file(name)
        })
    }

    pub fn set_file_mode(file: &fs::File, mode: u32) -> io::Result<()> {
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(mode & 0o200 == 0);
        file.set_permissions(permissions)
    }

    pub fn directory_file(_: &Dir) -> io::Result<Option<fs::File>> {
        Ok(None)
    }

    pub fn set_directory_mode(_: &Dir, _: u32) -> io::Result<()> {
        Ok(())
    }

    pub fn try_set_owner(_: &Dir, _: &str, _: (u32, u32)) {}

    pub fn sync_file(file: &fs::File) -> io::Result<()> {
        file.sync_all()
    }

    pub fn sync_directory(_: &Dir) -> io::Result<()> {
        Ok(())
    }

    pub fn rename_atomically(_: (&Dir, &str), _: (&Dir, &str), _: IfTaken) -> io::Result<bool> {
        Ok(false)
    }
}
