//! The Python source that a host has mounted beside the library: its own modules, and packages.
//!
//! Scripts see it all as one tree that cannot be changed, under [`MOUNT_ROOT`].

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use crate::eval::code::{Code, Mode, Origin};
use crate::eval::compile::{CompileError, Options, compile_file};

pub const MOUNT_ROOT: &str = "/packages";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    File { size: usize },
    Directory,
}

/// A tree of files. A path is relative, and none of its names is empty or starts with a dot.
pub trait Tree: Send + Sync {
    fn item(&self, path: &str) -> Option<Item>;
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// The names in a directory, in any order.
    fn list(&self, path: &str) -> Vec<String>;
}

/// Files by path.
impl Tree for BTreeMap<String, Vec<u8>> {
    fn item(&self, path: &str) -> Option<Item> {
        let file = self.get(path).map(|content| Item::File { size: content.len() });
        file.or_else(|| below(self, &format!("{path}/")).next().map(|_| Item::Directory))
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }

    fn list(&self, path: &str) -> Vec<String> {
        below(self, &format!("{path}/")).map(|rest| first_name(rest).to_owned()).collect()
    }
}

fn below<'a>(files: &'a BTreeMap<String, Vec<u8>>, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    files.range(prefix.to_owned()..).map_while(move |(path, _)| path.strip_prefix(prefix))
}

fn first_name(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

type Compiled = Result<Arc<Code>, CompileError>;

/// Files of one version, with the code that any interpreter has compiled from them.
pub struct Bundle {
    pub version: String,
    pub origin: Origin,
    tree: Box<dyn Tree>,
    /// By path, and by whether the policy was strict.
    compiled: Mutex<HashMap<(String, bool), Compiled>>,
}

impl Bundle {
    pub fn package(version: &str, tree: impl Tree + 'static) -> Arc<Self> {
        Self::new(version, Origin::Package, Box::new(tree))
    }

    fn new(version: &str, origin: Origin, tree: Box<dyn Tree>) -> Arc<Self> {
        Arc::new(Self { version: version.to_owned(), origin, tree, compiled: Mutex::default() })
    }

    /// None if there is no such file.
    fn code(&self, path: &str, strict: bool) -> Option<Compiled> {
        let key = (path.to_owned(), strict && self.origin == Origin::Script);
        let known = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(compiled) = known().get(&key) {
            return Some(compiled.clone());
        }
        let options = Options { strict: key.1, ..Options::unchecked(self.origin, Mode::File) };
        let compiled = match String::from_utf8(self.tree.read(path)?).or_else(|it| as_declared(it.as_bytes()).ok_or(()))
        {
            Ok(text) => compile_file(&text, &format!("{MOUNT_ROOT}/{path}"), options),
            Err(()) => {
                Err(CompileError::of_whole_file("the file is neither UTF-8 nor in an encoding that it declares"))
            }
        };
        Some(known().entry(key).or_insert(compiled).clone())
    }
}

/// The text of a file whose first two lines name its encoding in a comment.
fn as_declared(content: &[u8]) -> Option<String> {
    let comments = content.split(|&byte| byte == b'\n').take(2).filter(|line| line.trim_ascii().starts_with(b"#"));
    let declared = comments.map(String::from_utf8_lossy).find_map(|comment| {
        let value = comment.split_once("coding")?.1.strip_prefix([':', '='])?;
        Some(value.split_whitespace().next()?.to_ascii_lowercase().replace('_', "-"))
    })?;
    // The web's table takes these for a code page of Windows.
    if matches!(&*declared, "latin-1" | "latin1" | "iso-8859-1") {
        return Some(content.iter().copied().map(char::from).collect());
    }
    let encoding = encoding_rs::Encoding::for_label(declared.as_bytes())?;
    encoding.decode_without_bom_handling_and_without_replacement(content).map(String::from)
}

#[derive(Clone)]
struct Mounted {
    /// None for a module that exists outside and cannot work here.
    bundle: Option<Arc<Bundle>>,
    /// Scripts may import it, and not only packages.
    is_offered: bool,
}

#[derive(Clone, Default)]
pub struct Mounts {
    /// By the name at the top of the tree, without `.py`.
    tops: BTreeMap<String, Mounted>,
    /// The source of the host's own modules, by dotted name.
    modules: BTreeMap<String, String>,
    has_packages: bool,
}

/// The path within the tree, or None if it lies elsewhere or is hidden.
fn inner_path(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.strip_prefix(MOUNT_ROOT)?.strip_prefix('/')?.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    (!names.is_empty() && !names.iter().any(|name| is_hidden(name))).then(|| names.join("/"))
}

/// Compiled files are of no use, and files of settings may hold secrets. Some systems read more than a name in the rest.
fn is_hidden(name: &str) -> bool {
    const COMPILED: [&str; 6] = [".so", ".pyd", ".dll", ".dylib", ".pyc", "__pycache__"];
    name.starts_with('.') || name.contains(['\\', ':', '\0']) || COMPILED.iter().any(|end| name.ends_with(end))
}

impl Mounts {
    /// Mounts what `bundle` has under `name` or `name.py`.
    pub fn add_package(&mut self, name: &str, bundle: Arc<Bundle>, is_offered: bool) {
        self.has_packages = true;
        self.tops.insert(name.to_owned(), Mounted { bundle: Some(bundle), is_offered });
    }

    /// Notes a module, by its dotted name, that packages may import and cannot use.
    pub fn add_unavailable(&mut self, name: &str) {
        self.tops.insert(name.to_owned(), Mounted { bundle: None, is_offered: false });
    }

    /// Adds to the host's own modules. The caller has checked the names.
    pub fn add_modules(&mut self, modules: impl IntoIterator<Item = (String, String)>) {
        self.modules.extend(modules);
        let file = |(name, source): (&String, &String)| {
            let prefix = format!("{name}.");
            let is_package = self.modules.range(prefix.clone()..).next().is_some_and(|it| it.0.starts_with(&prefix));
            let ending = if is_package { "/__init__.py" } else { ".py" };
            (name.replace('.', "/") + ending, source.clone().into_bytes())
        };
        let files: BTreeMap<String, Vec<u8>> = self.modules.iter().map(file).collect();
        let bundle = Some(Bundle::new("", Origin::Script, Box::new(files)));
        for name in self.modules.keys() {
            self.tops.insert(root_of(name).to_owned(), Mounted { bundle: bundle.clone(), is_offered: true });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tops.is_empty()
    }

    pub fn has_packages(&self) -> bool {
        self.has_packages
    }

    pub fn module_sources(&self) -> impl Iterator<Item = &str> {
        self.modules.values().map(String::as_str)
    }

    /// The names that scripts may import, sorted.
    pub fn offered(&self) -> impl Iterator<Item = &str> {
        self.tops.iter().filter(|(_, mounted)| mounted.is_offered).map(|(name, _)| name.as_str())
    }

    /// Whether scripts may import this module, if its top-level package is here at all.
    pub fn offers(&self, module: &str) -> Option<bool> {
        self.tops.get(root_of(module)).map(|mounted| mounted.is_offered)
    }

    pub fn is_unavailable(&self, module: &str) -> bool {
        let ends = module.match_indices('.').map(|(dot, _)| dot).chain([module.len()]);
        ends.filter_map(|end| self.tops.get(&module[..end])).any(|mounted| mounted.bundle.is_none())
    }

    pub fn bundle_of(&self, module: &str) -> Option<&Arc<Bundle>> {
        self.tops.get(root_of(module))?.bundle.as_ref()
    }

    /// The bundle that an absolute path leads into, and the path there.
    pub fn locate(&self, path: &str) -> Option<(&Arc<Bundle>, String)> {
        let inner = inner_path(path)?;
        Some((self.top_of(&inner)?.bundle.as_ref()?, inner))
    }

    /// Whether an absolute path leads into something that scripts may import.
    pub fn offers_file(&self, path: &str) -> bool {
        inner_path(path).and_then(|inner| self.top_of(&inner)).is_some_and(|mounted| mounted.is_offered)
    }

    fn top_of(&self, inner_path: &str) -> Option<&Mounted> {
        let top = first_name(inner_path);
        self.tops.get(top.strip_suffix(".py").unwrap_or(top))
    }

    /// Whether an absolute path is this tree's to answer for.
    pub fn covers(&self, path: &str) -> bool {
        !self.is_empty() && path.strip_prefix(MOUNT_ROOT).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    pub fn item(&self, path: &str) -> Option<Item> {
        if path.trim_end_matches('/') == MOUNT_ROOT {
            return Some(Item::Directory);
        }
        self.locate(path).and_then(|(bundle, inner)| bundle.tree.item(&inner))
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.locate(path).and_then(|(bundle, inner)| bundle.tree.read(&inner))
    }

    /// Sorted by name.
    pub fn list(&self, directory: &str) -> Vec<(String, Item)> {
        let mut names = match self.locate(directory) {
            Some((bundle, inner)) => bundle.tree.list(&inner),
            None => self.tops.keys().flat_map(|name| [name.clone(), format!("{name}.py")]).collect(),
        };
        names.sort();
        names.dedup();
        names.into_iter().filter_map(|name| self.item(&format!("{directory}/{name}")).map(|it| (name, it))).collect()
    }

    pub fn code(&self, path: &str, strict: bool) -> Option<Compiled> {
        self.locate(path).and_then(|(bundle, inner)| bundle.code(&inner, strict))
    }
}

/// The first part of a dotted name.
pub fn root_of(module: &str) -> &str {
    module.split('.').next().unwrap_or(module)
}
