//! Holds the source to the layers of docs/architecture.md.

#![expect(clippy::disallowed_methods, reason = "this test reads the source")]

use std::path::{Path, PathBuf};

/// The first entry that a module's path starts with gives its layer.
const LAYERS: &[(&str, u8)] = &[
    ("eval::code", 1),
    ("eval::compile", 1),
    ("security::policy", 1),
    ("unicode", 1),
    ("config", 1),
    ("eval", 2),
    ("security", 2),
    ("runtime", 2),
    ("builtins", 2),
    ("state", 2),
    ("error", 2),
    ("prelude", 2),
    ("stdlib", 3),
    ("serialize", 4),
    ("host", 5),
    ("check", 5),
    ("api", 6),
];

const MACHINE: u8 = 2;

/// The library modules whose Rust may use another's.
const LIBRARY_PAIRS: &[(&str, &str)] = &[
    ("_sandbox", "collections"),
    ("cmath", "math"),
    ("datetime", "time"),
    ("datetime", "zoneinfo"),
    ("functools", "_sandbox"),
    ("hashlib", "binascii"),
    ("hmac", "hashlib"),
    ("numbers", "decimal"),
    ("numpy", "random"),
    ("operator", "_sandbox"),
    ("pandas", "datetime"),
    ("pandas", "numpy"),
    ("time", "datetime"),
    ("zoneinfo", "datetime"),
];

struct Source {
    /// Such as `["eval", "vm", "step"]`.
    module: Vec<String>,
    /// Without comments and tests.
    code: String,
}

impl Source {
    fn new(module: &str, text: &str) -> Self {
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        Self { module: module.split("::").map(str::to_owned).collect(), code }
    }

    /// What each `crate::` and `super::` path leads to, with its groups in braces written out.
    fn paths(&self) -> Vec<Vec<String>> {
        let mut found = Vec::new();
        for keyword in ["crate::", "super::"] {
            for (start, _) in self.code.match_indices(keyword) {
                if !self.code[..start].ends_with("::") {
                    read_tree(&mut &self.code[start..], self.module.clone(), &mut found);
                }
            }
        }
        found
    }

    fn faults(&self) -> Vec<String> {
        let name = self.module.join("::");
        let Some(own) = layer_of(&self.module) else { return vec![format!("{name} is in no layer")] };
        let mut faults = Vec::new();
        for path in self.paths() {
            let fault = match layer_of(&path) {
                None => "imports through the root",
                Some(layer) if layer > own => "reaches upward",
                _ if self.module[0] == "host" && path[0] == "check" => "reaches sideways",
                _ if self.uses_another_library_module(&path) => "uses another module of the library",
                _ => continue,
            };
            faults.push(format!("{name} {fault}: {}", path.join("::")));
        }
        if own != MACHINE && self.code.contains("impl Vm ") {
            faults.push(format!("{name} extends Vm"));
        }
        let tests = ["qualified_name == \"", "qualified_name != \"", "qualified_name.starts_with(", "qualified_name {"];
        if own == MACHINE && tests.iter().any(|test| self.code.contains(test)) {
            faults.push(format!("{name} knows a declaration by its name"));
        }
        faults
    }

    fn uses_another_library_module(&self, path: &[String]) -> bool {
        let ([from_top, from, ..], [to_top, to, ..]) = (&self.module[..], path) else { return false };
        from_top == "stdlib" && to_top == "stdlib" && from != to && !LIBRARY_PAIRS.contains(&(from, to))
    }
}

/// Reads a path such as `super::a::{b, c::d}` from the start of `text`.
fn read_tree(text: &mut &str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) {
    loop {
        *text = text.trim_start().trim_start_matches("r#");
        if let Some(mut rest) = text.strip_prefix('{') {
            while !rest.trim_start().starts_with('}') {
                read_tree(&mut rest, path.clone(), found);
                let end = rest.find([',', '}']).expect("a group is closed");
                rest = rest[end..].trim_start_matches(',');
            }
            *text = &rest.trim_start()[1..];
            return;
        }
        let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        match &text[..end] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" | "" => {}
            word => path.push(word.to_owned()),
        }
        *text = &text[end..];
        match text.strip_prefix("::") {
            Some(rest) => *text = rest,
            None => return found.push(path),
        }
    }
}

fn layer_of(path: &[String]) -> Option<u8> {
    let path = path.join("::") + "::";
    LAYERS.iter().find(|(prefix, _)| path.starts_with(&format!("{prefix}::"))).map(|&(_, layer)| layer)
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let relative = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = relative.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        Source::new(&parts.join("::"), &std::fs::read_to_string(&path).unwrap())
    };
    // The check of the schema is a test, in a folder of its own.
    let is_checked = |source: &Source| source.module != ["lib"] && !source.module.contains(&"completeness".to_owned());
    rust_files(&root).into_iter().map(source).filter(is_checked).collect()
}

#[test]
fn every_file_keeps_to_its_layer() {
    let faults: Vec<String> = sources().iter().flat_map(Source::faults).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn there_are_few_modules_at_the_top() {
    let names: std::collections::HashSet<String> = sources().into_iter().map(|it| it.module[0].clone()).collect();
    assert!((10..=15).contains(&names.len()), "{names:?}");
}

#[test]
fn each_rule_can_fail() {
    let cases = [
        ("eval::compile::fold", "use crate::prelude::*;", "reaches upward"),
        ("eval::compile::fold", "use super::super::{code::Op, vm::{Vm as Machine}};", "reaches upward"),
        ("builtins::list", "fn f() { crate::stdlib::json::parse() }", "reaches upward"),
        ("host::session", "impl Vm {}", "extends Vm"),
        ("api::value", "use crate::{Config, error::Error};", "through the root"),
        ("runtime::raise", "if class.qualified_name == \"list\" {}", "by its name"),
        ("stdlib::json", "use super::re::Pattern;", "another module of the library"),
        ("host::tools", "use crate::check::Problem;", "sideways"),
    ];
    for (module, code, expected) in cases {
        let faults = Source::new(module, code).faults();
        assert!(matches!(&faults[..], [fault] if fault.contains(expected)), "{code}: {faults:?}");
    }
}
