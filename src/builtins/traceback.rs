//! Where an exception has been. A traceback holds positions only, never frames or their variables.

use std::sync::Arc;

use compact_str::CompactString;

use crate::eval::code::{Code, Source, Span};
use crate::prelude::*;
use crate::state::{Form, Parts};

/// The file name that tracebacks show.
pub const FILE_NAME: &str = "<script>";

/// A place in a script.
#[derive(Clone)]
pub struct Location {
    pub source: Arc<Source>,
    pub function: CompactString,
    pub span: Span,
}

impl Location {
    pub fn new(code: &Code, span: Span) -> Self {
        Self { source: code.source.clone(), function: code.name.clone(), span }
    }

    /// One-based.
    pub fn line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', self.before().as_bytes()).count()
    }

    fn before(&self) -> &str {
        self.source.text.get(..self.span.start as usize).unwrap_or_default()
    }

    /// The offset at which its first line starts.
    pub fn line_start(&self) -> usize {
        self.before().rfind('\n').map_or(0, |newline| newline + 1)
    }

    pub fn line_text(&self) -> &str {
        self.source.text[self.line_start()..].lines().next().unwrap_or_default()
    }

    /// `(filename, lineno, name, line)`
    pub fn to_tuple(&self, vm: &mut Vm) -> Res {
        vm.charge_bytes(self.span.start as usize / 8)?;
        let parts = [
            vm.new_str(FILE_NAME)?,
            self.line().into(),
            vm.new_str(&self.function)?,
            vm.new_str(self.line_text().trim())?,
        ];
        vm.new_tuple(&parts)
    }
}

#[derive(Clone)]
pub struct Traceback {
    pub location: Location,
    /// The entry of the frame that this one called, or None.
    pub next: Value,
}

impl Object for Traceback {
    fn class(&self) -> &'static Type {
        &TRACEBACK
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.next);
    }

    fn extra_bytes(&self) -> usize {
        self.location.source.text.len() / Arc::strong_count(&self.location.source)
    }
}

pub static TRACEBACK: Type = Type::new("traceback").inert().members(&[&[
    getter!(|vm: &mut Vm, this: Ref<Traceback>| Ok(vm[this].next), "traceback.tb_next"),
    getter!(line, "traceback.tb_lineno"),
    getter!(no_frame, "traceback.tb_frame"),
]]);

fn line(vm: &mut Vm, this: Ref<Traceback>) -> Res<usize> {
    vm.charge_bytes(vm[this].location.span.start as usize / 8)?;
    Ok(vm[this].location.line())
}

pub fn no_frame(_: &mut Vm) -> Res {
    Err(unsupported!("frames", "frames cannot be inspected; use the traceback module"))
}

/// The entries of a traceback, outermost first.
pub fn locations(heap: &Heap, traceback: Value) -> impl Iterator<Item = &Location> {
    std::iter::successors(heap.object::<Traceback>(traceback), |entry| heap.object(entry.next))
        .map(|entry| &entry.location)
}

/// The exporter puts the text of the script first, since it alone knows which entries share one.
pub static FORMS: &[Form] = &[Form::new(&TRACEBACK, save, load).fixed()];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let entry = Ref::<Traceback>::from_arg(vm, value)?;
    let Traceback { location: Location { function, span, .. }, next } = vm[entry].clone();
    Ok(vec![vm.interned(&function).into(), Value::Int(span.start.into()), Value::Int(span.end.into()), next])
}

/// The scripts of the entries that are being loaded, so that each is held once.
#[derive(Clone, Default)]
struct Scripts(hashbrown::HashMap<StrId, std::sync::Weak<Source>>);

impl crate::eval::vm::Local for Scripts {}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (script, function): (StrId, _) = (parts.take(&vm.heap)?, parts.text(vm)?);
    let (start, end, next): (usize, usize, _) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    vm.str(script).get(start..end).ok_or_else(crate::state::malformed)?;
    let known = vm.local::<Scripts>().0.get(&script).and_then(std::sync::Weak::upgrade);
    let source = known.unwrap_or_else(|| Arc::new(Source { text: vm.str(script).into(), is_library: false }));
    vm.local::<Scripts>().0.insert(script, Arc::downgrade(&source));
    let span = Span { start: start as u32, end: end as u32 };
    Ok(Box::new(Traceback { location: Location { source, function: (*function).into(), span }, next }))
}
