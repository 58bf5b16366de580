//! The objects that find one match at a time: what `finditer` and `scanner` return.

use super::pattern::Pattern;
use super::subject::{Progress, Search};
use crate::prelude::*;
use crate::stdlib::re::engine::Goal;

#[derive(Clone)]
pub struct Scanner {
    pub class: &'static Type,
    pub progress: Progress,
    pub is_finished: bool,
}

impl Object for Scanner {
    fn class(&self) -> &'static Type {
        self.class
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.progress.trace(tracer);
    }
}

/// In CPython a copy shares the scanner of the original, and so advances with it.
pub static ITERATOR: Type = Type::new("callable_iterator")
    .inert()
    .iterator(next)
    .members(&[&[native!(|_: &mut Vm, this: Ref<Scanner>| Ok(this), "callable_iterator.__copy__(self)")]]);

pub static SCANNER: Type = Type::new("_sre.SRE_Scanner").inert().members(&[&[
    native!(|vm: &mut Vm, this: Ref<Scanner>| advance(vm, this, Goal::Match), "SRE_Scanner.match(self)"),
    native!(|vm: &mut Vm, this: Ref<Scanner>| advance(vm, this, Goal::Search), "SRE_Scanner.search(self)"),
    getter!(|vm: &mut Vm, this: Ref<Scanner>| Ok(vm[this].progress.pattern), "SRE_Scanner.pattern"),
]]);

pub fn new(vm: &mut Vm, class: &'static Type, pattern: Ref<Pattern>, string: Value, bounds: [Option<i64>; 2]) -> Res {
    let progress = Search::new(vm, pattern, string, bounds)?.finish(vm);
    Ok(vm.new_object(Scanner { class, progress, is_finished: false })?.into())
}

fn next(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    let this = Ref::from_arg(vm, this)?;
    advance(vm, this, Goal::Search)
}

fn advance(vm: &mut Vm, this: Ref<Scanner>, goal: Goal) -> Res<Option<Value>> {
    let Scanner { progress, is_finished: false, .. } = vm[this] else { return Ok(None) };
    let mut search = Search::resume(vm, progress)?;
    let found = search.next(vm, goal)?.map(|_| search.new_match(vm)).transpose()?;
    let progress = search.finish(vm);
    let scanner = &mut vm[this];
    (scanner.progress, scanner.is_finished) = (progress, found.is_none());
    Ok(found)
}
