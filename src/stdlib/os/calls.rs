//! `_files`: the mounted file system, as library code calls it.

use crate::builtins::bytes::{self, BytesLike};
use crate::eval::vm::files::{
    DIRECTORY_SIZE, Errno, FileError, FileKind, FileResult, FileStatus, FileSystem, MOUNT_POINT, MemoryFiles, Mount,
    Opening, Request,
};
use crate::prelude::*;
use crate::runtime::native::mounts::Item;
use crate::runtime::protocol::stable_hash;
use crate::runtime::raise::Stop;
use crate::security::Limit;

/// What a call that may reach the disk costs, in operations.
const LOOKUP_COST: usize = 16;
const OPENING_COST: usize = 200;
const MAX_PATH_BYTES: usize = 4095;

pub static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm| Ok(vm.has_file_system() || vm.in_package()), "_files.is_mounted()"),
    native!(packaged, "_files.packaged(path, /)"),
    constant!(|_: &mut Vm| Ok(MOUNT_POINT), "_files.MOUNT_POINT"),
    native!(fspath, "_files.fspath(path)"),
    native!(working_directory, "_files.working_directory()"),
    native!(set_working_directory, "_files.set_working_directory(path, /)"),
    native!(kind, "_files.kind(path, /, follows_link=)"),
    native!(status, "_files.status(path, /, follows_link)"),
    native!(list, "_files.entries(path, /)"),
    native!(check_all_listed, "_files.check_all_listed(path, /)"),
    native!(read_link, "_files.read_link(path, /)"),
    native!(open, "_files.open_file(path, writes, creates, is_exclusive, truncates, mode, /)"),
    native!(own, "_files.own(handle, owner, /)"),
    native!(open_status, "_files.open_status(handle, /)"),
    native!(size, "_files.size(handle, /)"),
    native!(read, "_files.read(handle, offset, count, /)"),
    native!(write, "_files.write(handle, offset, data, /)"),
    native!(resize, "_files.resize(handle, size, /)"),
    native!(close, "_files.close(handle, /)"),
    native!(make_directory, "_files.make_directory(path, mode, /)"),
    native!(make_link, "_files.make_link(target, path, /)"),
    native!(remove_file, "_files.remove_file(path, /)"),
    native!(remove_directory, "_files.remove_directory(path, /)"),
    native!(rename, "_files.rename(source, target, /)"),
    native!(set_mode, "_files.set_mode(path, mode, /)"),
    native!(copy_attributes, "_files.copy_attributes(source, target, /)"),
    native!(set_modified, "_files.set_modified(path, time, /)"),
    native!(|vm: &mut Vm| request(vm, Request::Diff), "pending_diff()"),
    native!(|vm: &mut Vm| request(vm, Request::Submit).map(drop), "submit_changes()"),
    native!(|vm: &mut Vm| request(vm, Request::Discard).map(drop), "discard_changes()"),
];

fn mount(vm: &mut Vm) -> Res<&mut Mount> {
    // A package may look for files that it can do without.
    if !vm.has_file_system() && vm.in_package() {
        return Err(os_error(vm, Errno::NotFound, "No such file or directory (there is no file system)".into(), &[]));
    }
    vm.files.as_mut().ok_or_else(|| unsupported!("no-file-system", "there is no file system; use the tools provided"))
}

fn os_error(vm: &mut Vm, errno: Errno, text: String, paths: &[Value]) -> Raise {
    let mut arguments = match vm.new_string(text) {
        Ok(text) => vec![Value::Int(errno as i64), text],
        Err(stop) => return stop,
    };
    match *paths {
        [source, target] => arguments.extend([source, Value::None, target]),
        _ => arguments.extend(paths),
    }
    vm.raise(&exceptions::OSError, &arguments)
}

/// A budget of the file system that runs out ends the run. Any other failure is left to the caller.
fn attempt<T>(vm: &mut Vm, work: impl FnOnce(&mut dyn FileSystem) -> FileResult<T>) -> Res<FileResult<T>> {
    let volume = &mut mount(vm)?.volume;
    let before = volume.bytes();
    let outcome = work(volume.files());
    vm.heap.bytes += volume.bytes().saturating_sub(before);
    match outcome {
        Err(FileError::Limit { name, message }) => Err(Stop::Limit { limit: Limit::of_files(name), message }.into()),
        outcome => Ok(outcome),
    }
}

/// Comes before a call that makes an entry or sets a time.
fn prepare_change(vm: &mut Vm) -> Res<()> {
    vm.reserve(2 * MAX_PATH_BYTES)?;
    let now = vm.now_ns()?.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    mount(vm)?.volume.files().set_clock(now);
    Ok(())
}

/// Comes before a file of `size` bytes gets `new_size`. In memory, it may take room for a quarter more.
fn prepare_growth(vm: &mut Vm, handle: i64, size: usize, new_size: usize) -> Res<()> {
    match vm.volume::<MemoryFiles>().and_then(|files| files.capacity(handle as usize)) {
        Some(capacity) if new_size > capacity => vm.reserve(new_size.max(size + size / 4).saturating_sub(capacity)),
        _ => Ok(()),
    }
}

/// As [`attempt`], but a failure is raised as an `OSError` that names `paths`.
fn call<T>(vm: &mut Vm, paths: &[Value], work: impl FnOnce(&mut dyn FileSystem) -> FileResult<T>) -> Res<T> {
    attempt(vm, work)?.map_err(|error| {
        let (errno, text) = error.describe();
        os_error(vm, errno, text, paths)
    })
}

fn fspath(vm: &mut Vm, path: Value) -> Res {
    let is_plain = |vm: &Vm, value| vm.as_text(value).is_some() || vm.is_a(value, &bytes::BYTES);
    if is_plain(vm, path) {
        return Ok(path);
    }
    let Some(plain) = vm.call_special(path, "__fspath__", &[])? else {
        fail!(TypeError, "expected str, bytes or os.PathLike object, not {}", vm.type_name(path));
    };
    if !is_plain(vm, plain) {
        let (class, found) = (vm.type_name(path), vm.type_name(plain));
        fail!(TypeError, "expected {class}.__fspath__() to return str or bytes, not {found}");
    }
    Ok(vm.rooted(plain))
}

/// A path argument.
struct Path {
    /// As errors show it.
    given: Value,
    /// The length of the working directory that `text` starts with.
    prefix: usize,
    text: String,
}

impl FromArg for Path {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let given = fspath(vm, value)?;
        let text = match vm.as_text(given) {
            Some(text) => text,
            None => vm.call_method(given, "decode", &[]).and_then(|text| Text::from_arg(vm, text))?,
        };
        vm.charge(LOOKUP_COST + text.len().min(MAX_PATH_BYTES) / 4)?;
        if text.len() > MAX_PATH_BYTES {
            return call(vm, &[given], |_| Err(Errno::NameTooLong.into()));
        }
        if vm.heap.holds_surrogate(&text) {
            return Err(unsupported!("lone-surrogates", "a path cannot hold a lone surrogate"));
        }
        if text.contains('\0') {
            fail!(ValueError, "embedded null byte");
        }
        let directory = vm.files.as_ref().map_or("", |mount| &mount.directory);
        Ok(if directory.is_empty() || text.is_empty() || text.starts_with('/') {
            Self { given, prefix: 0, text: text.to_string() }
        } else {
            Self { given, prefix: directory.len() + 1, text: format!("{directory}/{text}") }
        })
    }
}

impl Path {
    fn call<T>(&self, vm: &mut Vm, work: impl FnOnce(&mut dyn FileSystem, &str) -> FileResult<T>) -> Res<T> {
        call(vm, &[self.given], |files| work(files, &self.text))
    }

    /// What is there, if the path is among the mounted packages.
    fn packaged(&self, vm: &mut Vm) -> Res<Option<Item>> {
        let (mounts, missing) = (&vm.library.mounts, Errno::NotFound);
        let item = mounts.covers(&self.text).then(|| mounts.item(&self.text));
        item.map(|item| item.ok_or_else(|| os_error(vm, missing, missing.text().into(), &[self.given]))).transpose()
    }
}

fn status_of(item: Item, path: &str) -> FileStatus {
    let (kind, mode, size) = match item {
        Item::File { size } => (FileKind::File, 0o444, size as u64),
        Item::Directory => (FileKind::Directory, 0o555, DIRECTORY_SIZE),
    };
    FileStatus { kind, mode, size, modified: 0, serial: (stable_hash(path) >> 33) as usize }
}

/// The content of a mounted package's file, or None for a path that leads elsewhere.
fn packaged(vm: &mut Vm, path: Value) -> Res {
    if vm.library.mounts.is_empty() {
        return Ok(Value::None);
    }
    let path = Path::from_arg(vm, path)?;
    let errno = match path.packaged(vm)? {
        None => return Ok(Value::None),
        Some(Item::Directory) => Errno::IsDirectory,
        Some(Item::File { size }) => {
            bytes::reserve(vm, size)?;
            vm.charge(OPENING_COST)?;
            match vm.library.mounts.read(&path.text) {
                Some(content) => return bytes::from_vec(vm, content),
                None => Errno::Io,
            }
        }
    };
    Err(os_error(vm, errno, errno.text().into(), &[path.given]))
}

fn working_directory(vm: &mut Vm) -> Res<String> {
    let directory = if !vm.has_file_system() && vm.in_package() { "" } else { &mount(vm)?.directory };
    Ok(if directory.is_empty() { MOUNT_POINT } else { directory }.to_owned())
}

/// The caller has checked that it is a directory, and made it absolute.
fn set_working_directory(vm: &mut Vm, path: Path) -> Res<()> {
    mount(vm)?.directory = if path.text == MOUNT_POINT { String::new() } else { path.text };
    Ok(())
}

/// The format bits of `st_mode`, or 0 if the path leads nowhere.
fn kind(vm: &mut Vm, path: Value, follows_link: Opt<bool>) -> Res<i64> {
    let follows_link = follows_link.0.unwrap_or(true);
    let found = Path::from_arg(vm, path).and_then(|path| match path.packaged(vm)? {
        Some(item) => Ok(Ok(status_of(item, "").kind)),
        None => attempt(vm, |files| files.kind(&path.text, follows_link)),
    });
    match found {
        Err(raise) if raise.is(vm, &exceptions::ValueError) || raise.is(vm, &exceptions::OSError) => Ok(0),
        found => Ok(found?.map_or(0, |kind| kind.format().into())),
    }
}

/// `st_mode`, `st_ino`, `st_size` and `st_mtime_ns`.
fn status_tuple(vm: &mut Vm, FileStatus { kind, mode, size, modified, serial }: FileStatus) -> Res {
    vm.new_tuple(&[Value::Int((kind.format() | mode).into()), serial.into(), Value::Int(size as i64), modified.into()])
}

fn status(vm: &mut Vm, path: Path, follows_link: bool) -> Res {
    let status = match path.packaged(vm)? {
        Some(item) => status_of(item, &path.text),
        None => path.call(vm, |files, at| files.status(at, follows_link))?,
    };
    status_tuple(vm, status)
}

/// Each name, with the format bits of its `st_mode`.
fn list(vm: &mut Vm, path: Path) -> Res<ListId> {
    let entries = match path.packaged(vm)? {
        Some(Item::Directory) => {
            let items = vm.library.mounts.list(&path.text);
            vm.charge(OPENING_COST + LOOKUP_COST * items.len())?;
            items.into_iter().map(|(name, item)| (name, status_of(item, "").kind)).collect()
        }
        Some(_) => return Err(os_error(vm, Errno::NotDirectory, Errno::NotDirectory.text().into(), &[path.given])),
        None => path.call(vm, |files, at| files.list(at))?,
    };
    vm.charge(4 * entries.len())?;
    let list = vm.empty_list()?;
    let scope = vm.scope();
    for (name, kind) in entries {
        let pair = [vm.new_string(name)?, Value::Int(kind.format().into())];
        let pair = vm.new_tuple(&pair)?;
        vm.push(list, pair)?;
        vm.release(scope);
    }
    Ok(list)
}

fn check_all_listed(vm: &mut Vm, path: Path) -> Res<()> {
    path.call(vm, |files, at| files.check_all_listed(at))
}

fn read_link(vm: &mut Vm, path: Path) -> Res<String> {
    path.call(vm, |files, at| files.read_link(at))
}

fn permission_bits(mode: i64) -> u32 {
    (mode & 0o7777) as u32
}

fn open(vm: &mut Vm, path: Path, writes: bool, creates: bool, alone: bool, truncates: bool, mode: i64) -> Res<usize> {
    let opening = Opening { writes, creates, is_exclusive: alone, truncates, mode: permission_bits(mode) };
    if writes || creates || truncates {
        prepare_change(vm)?;
    }
    let handle = path.call(vm, |files, at| files.open(at, opening))?;
    // A collection may come before it has its owner.
    own(vm, handle as i64, Value::None).map(|()| handle)
}

/// The file is closed once `owner` has been freed.
fn own(vm: &mut Vm, handle: i64, owner: Value) -> Res<()> {
    mount(vm)?.owners.insert(handle as usize, owner);
    Ok(())
}

fn open_status(vm: &mut Vm, handle: i64) -> Res {
    let status = call(vm, &[], |files| files.open_status(handle as usize))?;
    status_tuple(vm, status)
}

fn size(vm: &mut Vm, handle: i64) -> Res<usize> {
    call(vm, &[], |files| files.size(handle as usize)).map(|size| size.try_into().unwrap_or(usize::MAX))
}

/// A negative count reads to the end.
fn read(vm: &mut Vm, handle: i64, offset: i64, count: i64) -> Res {
    let size = size(vm, handle)?;
    let start = usize::try_from(offset).unwrap_or(size).min(size);
    let count = usize::try_from(count).unwrap_or(size).min(size - start);
    bytes::reserve(vm, count)?;
    let data = call(vm, &[], |files| files.read(handle as usize, start as u64, count))?;
    bytes::from_vec(vm, data)
}

/// Gives the offset after the data. None stands for the end of the file.
fn write(vm: &mut Vm, handle: i64, offset: Option<i64>, data: BytesLike) -> Res<usize> {
    let size = size(vm, handle)?;
    let offset = offset.map_or(size, |offset| offset as usize);
    prepare_growth(vm, handle, size, offset.saturating_add(data.len()))?;
    call(vm, &[], |files| files.write(handle as usize, offset as u64, &data))?;
    vm.charge_bytes(data.len() + if data.is_empty() { 0 } else { offset.saturating_sub(size) })?;
    Ok(offset + data.len())
}

fn resize(vm: &mut Vm, handle: i64, length: i64) -> Res<()> {
    let size = size(vm, handle)?;
    prepare_growth(vm, handle, size, length.try_into().unwrap_or(0))?;
    call(vm, &[], |files| files.resize(handle as usize, length.try_into().map_err(|_| Errno::Invalid)?))?;
    vm.charge_bytes((length as usize).abs_diff(size))
}

fn close(vm: &mut Vm, handle: i64) -> Res<()> {
    mount(vm)?.owners.remove(&(handle as usize));
    // A workspace has closed it already if its script failed.
    attempt(vm, |files| files.close(handle as usize)).map(drop)
}

fn make_directory(vm: &mut Vm, path: Path, mode: i64) -> Res<()> {
    prepare_change(vm)?;
    path.call(vm, |files, at| files.make_directory(at, permission_bits(mode)))
}

fn make_link(vm: &mut Vm, target: Path, path: Path) -> Res<()> {
    prepare_change(vm)?;
    call(vm, &[target.given, path.given], |files| files.make_link(&target.text[target.prefix..], &path.text))
}

fn remove_file(vm: &mut Vm, path: Path) -> Res<()> {
    path.call(vm, |files, at| files.remove_file(at))
}

fn remove_directory(vm: &mut Vm, path: Path) -> Res<()> {
    path.call(vm, |files, at| files.remove_directory(at))
}

fn rename(vm: &mut Vm, source: Path, target: Path) -> Res<()> {
    // Moving a directory may take a look at all that is below it.
    let entries = vm.volume::<MemoryFiles>().map_or(0, |files| files.count_below(&source.text));
    vm.charge(2 * entries)?;
    call(vm, &[source.given, target.given], |files| files.rename(&source.text, &target.text))?;
    // A large directory takes a while, and its cost is counted by the file system's own budgets.
    vm.poll()
}

fn set_mode(vm: &mut Vm, path: Path, mode: i64) -> Res<()> {
    path.call(vm, |files, at| files.set_mode(at, permission_bits(mode)))
}

fn copy_attributes(vm: &mut Vm, source: Path, target: Path) -> Res<()> {
    call(vm, &[source.given, target.given], |files| files.copy_attributes(&source.text, &target.text))
}

fn set_modified(vm: &mut Vm, path: Path, time: Option<i64>) -> Res<()> {
    prepare_change(vm)?;
    path.call(vm, |files, at| files.set_modified(at, time))
}

fn request(vm: &mut Vm, request: Request) -> Res<String> {
    /// Working out a diff reads and compares every changed file.
    const OPERATIONS: usize = 100_000;
    vm.charge(OPERATIONS)?;
    let volume = &mut mount(vm)?.volume;
    let answer = if volume.allows(request) { volume.request(request) } else { Err("it is not available".into()) };
    let answer = answer.map_err(|reason| error!(RuntimeError, "{reason}"))?;
    vm.charge_items(answer.len())?;
    vm.poll().map(|()| answer)
}
