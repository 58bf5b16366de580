//! `re`: the objects through which scripts use the [`engine`].

mod cache;
mod engine;
mod found;
mod pattern;
mod scanner;
mod stored;
mod subject;
mod substitute;

pub use found::MATCH;
pub use pattern::PATTERN;
pub use stored::FORMS;

use crate::prelude::*;
use crate::stdlib::re::engine::Failure;
use subject::Content;

pub static MODULES: &[Module] = &[
    Module::new("re")
        .pure()
        .schema(include_str!("schema.txt"))
        .not_starred(&["DEBUG", "Scanner"])
        .natives(&[FUNCTIONS])
        .types(&[&PATTERN, &MATCH])
        .forms(&[FORMS])
        .source(include_str!("re.py")),
    Module::new("_sre").for_packages().source(include_str!("_sre.py")),
    Module::new("_re_flags").part_of("re").source(include_str!("_re_flags.py")),
    Module::new("_re_scanner").part_of("re").source(include_str!("_re_scanner.py")),
];

pub static FUNCTIONS: &[Native] = &[
    native!(cache::compile, "re._pattern(pattern, flags, /)"),
    native!(stored::restore_pattern, "re._restore_pattern(source, flags, /)"),
    native!(cache::purge, "re.purge()"),
    native!(escape, "re.escape(pattern)"),
];

fn escape(vm: &mut Vm, pattern: Value) -> Res {
    let content = Content::of_template(vm, pattern)?;
    let (mut plain, mut out) = (TextBuf::new(), TextBuf::new());
    content.append(vm, &mut plain, 0..content.bytes().len())?;
    vm.charge_items(plain.len())?;
    for character in plain.chars() {
        if matches!(character, '\t'..='\r' | ' ' | '#' | '$' | '&' | '('..='+' | '-' | '.' | '?' | '['..='^' | '{'..='~')
        {
            out.push(vm, '\\')?;
        }
        out.push(vm, character)?;
    }
    content.finish(vm, out)
}

/// The exception for a fault in `source`, a pattern or a template.
#[cold]
fn pattern_error(vm: &mut Vm, failure: Failure, source: Value) -> Raise {
    let build = |vm: &mut Vm| match failure {
        Failure::Raise(raise) => Err(raise),
        Failure::Syntax { message, position } => {
            let (class, message) = (vm.import_member("re", "PatternError")?, vm.new_string(message)?);
            Ok(match position {
                Some(position) => vm.raise(class, &[message, source, position.into()]),
                None => vm.raise(class, &[message]),
            })
        }
    };
    build(vm).unwrap_or_else(|raise| raise)
}

/// `repr(value)`, cut to `limit` characters.
fn short_repr(vm: &mut Vm, value: Value, limit: usize) -> Res<String> {
    Ok(vm.repr(value)?.chars().take(limit).collect())
}

/// Patterns and matches are immutable, so each is its own copy.
fn itself(_: &mut Vm, this: Value) -> Res {
    Ok(this)
}
