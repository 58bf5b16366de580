//! The library. Its registry is the import allowlist.

mod __future__;
mod _sandbox;
mod abc;
mod asyncio;
mod binascii;
mod bisect;
mod calendar;
mod cmath;
mod codecs;
mod collections;
mod contextlib;
mod copy;
mod csv;
mod dataclasses;
pub mod datetime;
mod decimal;
mod difflib;
mod r#enum;
mod errno;
mod fractions;
mod functools;
mod glob;
mod graphlib;
mod hashlib;
mod heapq;
mod hmac;
mod html;
mod io;
mod ipaddress;
mod itertools;
mod json;
mod logging;
mod math;
mod missing;
mod numbers;
mod operator;
mod os;
mod pathlib;
mod pprint;
mod random;
mod re;
mod shutil;
mod starred;
mod stat;
mod statistics;
mod string;
mod r#struct;
mod sys;
mod tempfile;
mod time;
mod tomllib;
mod traceback;
mod types;
mod typing;
mod unicodedata;
mod urllib;
mod uuid;
mod warnings;
mod zoneinfo;

use std::sync::{Arc, LazyLock, OnceLock};

pub use asyncio::is_asyncio;
pub use missing::explain_missing;
pub use starred::is_starred;

use crate::eval::code::Code;
use crate::eval::compile::{Options, compile};
use crate::prelude::*;

/// A module, and its compiled source once some interpreter has imported it.
pub struct Entry {
    pub module: &'static Module,
    code: OnceLock<Result<Arc<Code>, String>>,
}

/// The modules that are one file of Python.
static SMALL_MODULES: &[Module] = &[
    Module::new("base64").source(include_str!("base64.py")),
    Module::new("fnmatch").source(include_str!("fnmatch.py")),
    Module::new("keyword").source(include_str!("keyword.py")),
    Module::new("textwrap").source(include_str!("textwrap.py")),
];

static REGISTRY: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let groups = [
        SMALL_MODULES,
        __future__::MODULES,
        _sandbox::MODULES,
        abc::MODULES,
        asyncio::MODULES,
        binascii::MODULES,
        bisect::MODULES,
        calendar::MODULES,
        cmath::MODULES,
        codecs::MODULES,
        collections::MODULES,
        contextlib::MODULES,
        copy::MODULES,
        csv::MODULES,
        dataclasses::MODULES,
        datetime::MODULES,
        decimal::MODULES,
        difflib::MODULES,
        r#enum::MODULES,
        errno::MODULES,
        fractions::MODULES,
        functools::MODULES,
        glob::MODULES,
        graphlib::MODULES,
        hashlib::MODULES,
        heapq::MODULES,
        hmac::MODULES,
        html::MODULES,
        io::MODULES,
        ipaddress::MODULES,
        itertools::MODULES,
        json::MODULES,
        logging::MODULES,
        math::MODULES,
        numbers::MODULES,
        operator::MODULES,
        os::MODULES,
        pathlib::MODULES,
        pprint::MODULES,
        random::MODULES,
        re::MODULES,
        shutil::MODULES,
        stat::MODULES,
        statistics::MODULES,
        string::MODULES,
        r#struct::MODULES,
        sys::MODULES,
        tempfile::MODULES,
        time::MODULES,
        tomllib::MODULES,
        traceback::MODULES,
        types::MODULES,
        typing::MODULES,
        unicodedata::MODULES,
        urllib::MODULES,
        uuid::MODULES,
        warnings::MODULES,
        zoneinfo::MODULES,
    ];
    let mut entries: Vec<Entry> =
        groups.into_iter().flatten().map(|module| Entry { module, code: OnceLock::new() }).collect();
    entries.sort_by_key(|entry| entry.module.name);
    entries
});

impl Entry {
    /// `None` for a module that is all Rust.
    pub fn code(&self) -> Res<Option<Arc<Code>>> {
        let Some(source) = self.module.source else { return Ok(None) };
        let compiled = self.code.get_or_init(|| {
            compile(source, Options { is_library: true, strict: false, max_source_bytes: usize::MAX })
                .map_err(|error| format!("line {}: {}", error.line, error.message))
        });
        match compiled {
            Ok(code) => Ok(Some(code.clone())),
            Err(fault) => fail!(SystemError, "module '{}' does not compile: {fault}", self.module.name),
        }
    }
}

pub fn find(name: &str) -> Option<&'static Entry> {
    REGISTRY.binary_search_by_key(&name, |entry| entry.module.name).ok().map(|index| &REGISTRY[index])
}

pub fn modules() -> impl Iterator<Item = &'static Module> {
    REGISTRY.iter().map(|entry| entry.module)
}

/// Whether it is only for library code, whatever the settings.
pub fn is_private(name: &str) -> bool {
    name.starts_with('_') && name != "__future__"
}

/// Whether a script that has no file system may import it.
pub fn is_importable(name: &str, strict: bool) -> bool {
    let needs_files = file_modules().any(|module| module == name);
    !(is_private(name) || needs_files || strict && name == "sys") && find(name).is_some()
}

/// The modules that a script may import, sorted.
pub fn importable(strict: bool) -> impl Iterator<Item = &'static str> {
    modules().map(|module| module.name).filter(move |name| is_importable(name, strict))
}

/// The modules that a file system adds to what scripts may import.
pub fn file_modules() -> impl Iterator<Item = &'static str> {
    ["errno", "glob", "os", "os.path", "shutil", "stat", "tempfile"].into_iter()
}

impl Vm {
    /// Whether a script may import it.
    pub(crate) fn may_import(&self, name: &str) -> bool {
        is_importable(name, self.config.strict) || self.has_file_system() && file_modules().any(|module| module == name)
    }
}
