//! The standard library: one entry for each top-level module, under Python's name.

mod __future__;
mod _host;
mod _manual;
mod _sandbox;
mod abc;
mod array;
mod ast;
mod asyncio;
mod base64;
mod binascii;
mod bisect;
mod builtins;
mod calendar;
mod cmath;
mod codecs;
mod collections;
mod concurrent;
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
mod gzip;
mod hashlib;
mod heapq;
mod hmac;
mod html;
mod importlib;
mod inspect;
mod io;
mod ipaddress;
mod itertools;
mod json;
mod logging;
mod math;
mod missing;
mod numbers;
#[cfg(feature = "arrays")]
pub mod numpy;
mod operator;
mod os;
#[cfg(feature = "arrays")]
mod pandas;
mod pathlib;
mod pprint;
mod queue;
mod random;
mod re;
mod shutil;
mod stat;
mod statistics;
mod string;
mod r#struct;
mod sys;
mod tempfile;
mod threading;
mod time;
mod tokenize;
mod tomllib;
mod traceback;
mod types;
mod typing;
mod unicodedata;
mod urllib;
mod uuid;
mod warnings;
mod weakref;
mod xml;
mod zipfile;
mod zlib;
mod zoneinfo;

use std::sync::{Arc, LazyLock};

use crate::prelude::*;
use crate::runtime::native::Library;

/// The modules that are one file of Python.
static SMALL_MODULES: &[Module] = &[
    Module::new("_string").for_packages().source(include_str!("string/_string_parts.py")),
    Module::new("atexit").for_packages().source(include_str!("atexit.py")),
    Module::new("encodings").for_packages().source(include_str!("encodings.py")),
    Module::new("fnmatch").source(include_str!("fnmatch.py")),
    Module::new("keyword").source(include_str!("keyword.py")),
    Module::new("pdb").for_packages().source(include_str!("pdb.py")),
    Module::new("platform").for_packages().source(include_str!("platform.py")),
    Module::new("shlex").giving_way().source(include_str!("shlex.py")),
    Module::new("textwrap").giving_way().source(include_str!("textwrap.py")),
];

/// What an interpreter can import, unless it is given more. This list is the allowlist.
pub static STANDARD_LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let groups = [
        SMALL_MODULES,
        __future__::MODULES,
        _host::MODULES,
        _manual::MODULES,
        _sandbox::MODULES,
        abc::MODULES,
        array::MODULES,
        ast::MODULES,
        asyncio::MODULES,
        base64::MODULES,
        binascii::MODULES,
        bisect::MODULES,
        builtins::MODULES,
        calendar::MODULES,
        cmath::MODULES,
        codecs::MODULES,
        collections::MODULES,
        concurrent::MODULES,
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
        gzip::MODULES,
        hashlib::MODULES,
        heapq::MODULES,
        hmac::MODULES,
        html::MODULES,
        importlib::MODULES,
        inspect::MODULES,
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
        queue::MODULES,
        random::MODULES,
        re::MODULES,
        shutil::MODULES,
        stat::MODULES,
        statistics::MODULES,
        string::MODULES,
        r#struct::MODULES,
        sys::MODULES,
        tempfile::MODULES,
        threading::MODULES,
        time::MODULES,
        tokenize::MODULES,
        tomllib::MODULES,
        traceback::MODULES,
        types::MODULES,
        typing::MODULES,
        unicodedata::MODULES,
        urllib::MODULES,
        uuid::MODULES,
        warnings::MODULES,
        weakref::MODULES,
        xml::MODULES,
        zipfile::MODULES,
        zlib::MODULES,
        zoneinfo::MODULES,
    ];
    #[cfg(feature = "arrays")]
    let groups = groups.into_iter().chain(numpy::GROUPS.iter().chain(pandas::GROUPS).copied());
    Arc::new(Library::new(groups.into_iter().flatten(), missing::advice))
});
