//! Keeps the library able to open format 1.
//!
//! A checkpoint names the library's classes, closures and generators, and holds their private attributes, captured
//! variables and places. `vocabulary.txt` lists all such names that a release has written. The library may gain others,
//! and none of these may go or change its meaning.

use std::collections::BTreeSet;

use super::forms::CATALOGUE;
use super::functions::{descendants, is_obtainable};
use super::library_names::HELD_FUNCTIONS;
use crate::eval::code::{Code, CodeKind, Op, Role};
use crate::prelude::*;

const PINNED: &str = "tests/fixtures/checkpoints/vocabulary.txt";

fn private_attributes(class: &std::sync::Arc<Code>) -> impl Iterator<Item = &str> {
    let assigned = descendants(class).flat_map(|code| {
        code.ops
            .iter()
            .filter_map(|op| if let Op::SetAttr { name, .. } = *op { Some(&*code.names[name as usize]) } else { None })
    });
    assigned.filter(|name| name.starts_with('_') && !name.ends_with("__"))
}

fn vocabulary() -> BTreeSet<String> {
    let mut lines: BTreeSet<String> = CATALOGUE.classes.keys().map(|name| format!("builtin {name}")).collect();
    lines.extend(HELD_FUNCTIONS.iter().map(|(module, name)| format!("function {module} {name}")));
    for module in crate::stdlib::modules().map(|module| module.name) {
        let Some(whole) = crate::stdlib::find(module).unwrap().code().unwrap() else { continue };
        let mut seen = Vec::new();
        for code in descendants(&whole) {
            let name = &code.qualified_name;
            if code.role == Role::ClassBody {
                let attributes =
                    private_attributes(code).filter(|attribute| !super::instances::is_derived(name, attribute));
                lines.extend(attributes.map(|attribute| format!("attribute {module} {name} {attribute}")));
                lines.insert(format!("class {module} {name}"));
            } else if is_obtainable(code) && (code.kind != CodeKind::Plain || name.contains('<')) {
                let occurrence = seen.iter().filter(|&&earlier| earlier == name).count();
                seen.push(name);
                let mut captures: Vec<&str> = code.captures.iter().map(|capture| &*capture.name).collect();
                captures.sort_unstable();
                let line = match code.kind {
                    CodeKind::Plain => format!("closure {module} {name} {occurrence} ({})", captures.join(" ")),
                    // Whatever it is passed to has used it up by the time a script has control again.
                    _ if name.ends_with("<genexpr>") && !is_handed_on(&whole, code) => continue,
                    _ => format!(
                        "generator {module} {name} {occurrence} {:016x}",
                        crate::types::generator::text_digest(code)
                    ),
                };
                lines.insert(line);
            }
        }
    }
    lines
}

/// Whether a generator expression is something other than the sole argument of a call that consumes it at once.
fn is_handed_on(module: &Code, expression: &Code) -> bool {
    const CONSUMERS: [&str; 11] = ["all", "any", "dict", "join", "list", "max", "min", "set", "sorted", "sum", "tuple"];
    let before = module.source.text[..expression.span.start as usize].trim_end_matches(['(', ' ', '\n']);
    !CONSUMERS.iter().any(|consumer| before.ends_with(consumer))
}

/// `INTERPRETTHIS_PIN=1` adds today's names to the list, as each release must.
#[test]
#[expect(clippy::disallowed_methods, reason = "a test reads its fixture")]
fn the_library_still_has_all_that_checkpoints_name() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(PINNED);
    let pinned: BTreeSet<String> = std::fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let current = vocabulary();
    let lost: Vec<_> = pinned.difference(&current).collect();
    assert!(lost.is_empty(), "stored checkpoints may name these (see docs/checkpoint-format.md): {lost:#?}");
    if std::env::var_os("INTERPRETTHIS_PIN").is_some() {
        std::fs::write(path, current.into_iter().map(|line| line + "\n").collect::<String>()).unwrap();
    }
}

#[test]
fn the_held_functions_exist() {
    let mut vm = Vm::new(crate::Config::default(), 0);
    vm.begin_run(None);
    for (module, name) in HELD_FUNCTIONS {
        assert!(vm.import_member(module, name).is_ok(), "{module}.{name}");
    }
}
