//! Mounted modules. A checkpoint has all their variables, and of a package's source only its place.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::cbor::Token;
use crate::eval::code::{Code, Origin};
use crate::eval::vm::{Loading, MAIN};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::native::mounts::root_of;
use crate::state::sources::packaged_code;
use crate::state::{Part, Parts, malformed};

/// A shorter docstring takes less room than its place.
const LEAST_DOCSTRING_BYTES: usize = 48;

fn imported(vm: &Vm) -> impl Iterator<Item = ModuleId> {
    let modules = vm.globals.modules.iter().enumerate();
    modules.filter(|(_, it)| it.origin == Origin::Package && it.state == Loading::Done).map(|(id, _)| ModuleId(id))
}

/// The version of each package that has been imported.
pub fn versions(vm: &Vm) -> BTreeMap<String, String> {
    let roots = imported(vm).map(|module| root_of(vm.name_of_module(module)));
    roots.filter_map(|root| Some((root.to_owned(), vm.library.mounts.bundle_of(root)?.version.clone()))).collect()
}

pub fn check_versions(vm: &Vm, wanted: &BTreeMap<String, String>) -> Res<()> {
    let version =
        |name| vm.library.mounts.bundle_of(name).filter(|it| it.origin == Origin::Package).map(|it| &it.version);
    let unmet = wanted.iter().filter(|&(name, wanted)| version(name) != Some(wanted));
    // Those of the standard library share their version with many, and came with the others.
    let mut unmet: Vec<_> = unmet.collect();
    unmet.sort_by_key(|&(_, version)| wanted.values().filter(|&other| other == version).count());
    let needs = unmet.iter().take(4).map(|&(name, wanted)| match version(name) {
        Some(found) => format!("{name} {wanted} (mounted: {found})"),
        None => format!("{name} {wanted} (not mounted)"),
    });
    match needs.collect::<Vec<_>>().join(", ") {
        needs if needs.is_empty() => Ok(()),
        needs => fail!(ValueError, "it needs these packages: {needs}"),
    }
}

/// The script's own module has no parts. Another has its origin, its name, whether it is loaded, the object that
/// `globals()` has given, and its variables.
pub fn save_module(vm: &mut Vm, module: ModuleId, parts: &mut Vec<Value>) -> Res<()> {
    if module != MAIN {
        let own = &vm.globals.modules[module.0];
        let (origin, name, is_loaded, namespace) =
            (own.origin, own.name.clone(), own.state == Loading::Done, own.namespace);
        parts.extend([origin.save(), vm.new_str(&name)?, is_loaded.into(), namespace]);
        let variables: Vec<_> = vm.globals.variables(module).collect();
        Parts::write_named(vm, parts, variables);
    }
    Ok(())
}

pub fn load_module(vm: &mut Vm, module: ModuleId, parts: &mut Parts<'_>) -> Res<()> {
    let (origin, name, is_loaded) = (parts.take(&vm.heap)?, parts.text(vm)?, parts.take(&vm.heap)?);
    if origin == Origin::Package && !vm.library.mounts.has_packages() {
        return Err(malformed());
    }
    vm.grow(name.len())?;
    let own = &mut vm.globals.modules[module.0];
    (own.origin, own.name, own.namespace) = (origin, (*name).into(), parts.optional()?);
    own.state = if is_loaded { Loading::Done } else { Loading::NotStarted };
    parts.named(vm)?.into_iter().try_for_each(|(name, value)| vm.assign_global(module, name, value))
}

/// The code of the imported packages that has a docstring, by that text's length and checksum.
#[derive(Default)]
pub struct Docstrings(HashMap<(usize, u32), Arc<Code>>);

fn key_of(text: &str) -> (usize, u32) {
    (text.len(), crc32fast::hash(&text.as_bytes()[..LEAST_DOCSTRING_BYTES]))
}

impl Docstrings {
    pub fn gather(vm: &mut Vm) -> Self {
        let mut owners = HashMap::new();
        let file = vm.name("__file__");
        let paths = imported(vm).filter_map(|module| vm.as_text(vm.globals.get(module, file)?));
        for path in paths.collect::<Vec<_>>() {
            for code in packaged_code(vm, &path).iter().flat_map(Code::descendants) {
                let doc = code.doc.as_deref().filter(|doc| doc.len() >= LEAST_DOCSTRING_BYTES);
                owners.extend(doc.map(|doc| (key_of(doc), code.clone())));
            }
        }
        Self(owners)
    }

    #[inline]
    pub fn owner_of(&self, text: &str) -> Option<Arc<Code>> {
        if self.0.is_empty() || text.len() < LEAST_DOCSTRING_BYTES {
            return None;
        }
        self.0.get(&key_of(text)).filter(|code| code.doc.as_deref() == Some(text)).cloned()
    }
}

/// The file, where the owner starts and ends in it, and the checksum of the text.
pub fn place_of(code: &Code) -> [Token<'_>; 4] {
    let checksum = crc32fast::hash(code.doc.as_deref().unwrap_or_default().as_bytes());
    let [start, end, checksum] = [code.span.start, code.span.end, checksum].map(|number| Token::Int(number.into()));
    [Token::Text(&code.source.file_name), start, end, checksum]
}

pub fn load_docstring(vm: &mut Vm, place: &[Token<'_>]) -> Res {
    let &[Token::Text(path), Token::Int(start), Token::Int(end), Token::Int(checksum)] = place else {
        return Err(malformed());
    };
    let mut code = packaged_code(vm, path)?;
    let is_it = |code: &Code| {
        let doc = code.doc.as_deref().filter(|_| [code.span.start, code.span.end].map(i64::from) == [start, end]);
        doc.is_some_and(|doc| i64::from(crc32fast::hash(doc.as_bytes())) == checksum)
    };
    while !is_it(&code) {
        vm.charge_items(code.children.len())?;
        let is_around = |child: &&Arc<Code>| i64::from(child.span.start) <= start && end <= i64::from(child.span.end);
        let inner = code.children.iter().find(is_around).cloned();
        code = inner.ok_or_else(|| error!(ValueError, "the file {path} has changed since it was saved"))?;
    }
    vm.new_str(code.doc.as_deref().unwrap_or_default())
}
