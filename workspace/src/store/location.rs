//! Chooses and makes the store's directory.

use std::env;
use std::path::{Component, Path, PathBuf};

use crate::record::Digest;
use crate::{Error, ErrorKind, platform};

/// Gives its canonical path.
pub fn prepare(root: &Path, directory: Option<&Path>) -> Result<PathBuf, Error> {
    let wanted = directory.map_or_else(|| default_directory(root), |directory| Ok(directory.to_owned()))?;
    let failed = |fault| Error::store(format_args!("{}: {fault}", wanted.display()));
    let directory = canonical(&std::path::absolute(&wanted).map_err(failed)?);
    if directory.starts_with(root) {
        let (directory, root) = (directory.display(), root.display());
        let message = format!("the store {directory} is inside the workspace {root}; choose one that is outside it");
        return Err(Error::new(ErrorKind::Usage, message));
    }
    platform::make_private_directories(&directory).map_err(failed)?;
    Ok(directory)
}

/// Resolves as much of an absolute path as exists.
fn canonical(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut known, component| {
        match component {
            Component::ParentDir => drop(known.pop()),
            Component::Normal(name) => return known.join(name).canonicalize().unwrap_or_else(|_| known.join(name)),
            _ => known.push(component),
        }
        known
    })
}

fn default_directory(root: &Path) -> Result<PathBuf, Error> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => env::home_dir().map(|home| home.join("Library/Application Support")),
        _ => env::home_dir().map(|home| home.join(".local/state")),
    };
    let state = variable("XDG_STATE_HOME").or(usual);
    let state = state.ok_or_else(|| Error::store("there is no home directory to keep it in; choose a place for it"))?;
    let name = Digest::of(root.as_os_str().as_encoded_bytes()).to_string();
    Ok(state.join("interpretthis").join("workspaces").join(&name[..32]))
}
