//! Where an exception has been. A traceback holds positions and functions, never frames or their variables.

use std::sync::Arc;

use compact_str::CompactString;

use crate::eval::code::{Code, Mode, Source, Span};
use crate::prelude::*;
use crate::state::sources::{load_source, save_source};
use crate::state::{Form, Parts};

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

    pub fn charged_line(&self, vm: &mut Vm) -> Res<usize> {
        vm.charge_bytes(self.span.start as usize / 8).map(|()| self.line())
    }

    /// Whether it is in what the host ran, and not in a module.
    pub fn is_in_script(&self) -> bool {
        self.source.mode == Mode::Script
    }

    /// Whether tracebacks quote it. They do not quote what was given to `exec`.
    pub fn is_quoted(&self) -> bool {
        matches!(self.source.mode, Mode::Script | Mode::File)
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
        let parts = [
            vm.new_str(&self.source.file_name)?,
            self.charged_line(vm)?.into(),
            vm.new_str(&self.function)?,
            vm.new_str(if self.is_quoted() { self.line_text().trim() } else { "" })?,
        ];
        vm.new_tuple(&parts)
    }
}

#[derive(Clone)]
pub struct Traceback {
    pub location: Location,
    /// The entry of the frame that this one called, or None.
    pub next: Value,
    /// The function that was running, if there are packages, which may ask for its frame. No checkpoint keeps it.
    pub function: Value,
}

impl Object for Traceback {
    fn class(&self) -> &'static Type {
        &TRACEBACK
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.next, self.function]);
    }

    fn extra_bytes(&self) -> usize {
        self.location.source.own_bytes() / Arc::strong_count(&self.location.source)
    }
}

pub static TRACEBACK: Type = Type::new("traceback").inert().members(&[&[
    getter!(|vm: &mut Vm, this: Ref<Traceback>| Ok(vm[this].next), "traceback.tb_next"),
    setter!(set_next, "traceback.tb_next"),
    getter!(|vm: &mut Vm, this: Ref<Traceback>| vm[this].location.clone().charged_line(vm), "traceback.tb_lineno"),
    getter!(frame, "traceback.tb_frame"),
]]);

fn set_next(vm: &mut Vm, this: Ref<Traceback>, next: Option<Ref<Traceback>>) -> Res<()> {
    let mut later = next;
    while let Some(entry) = later {
        if Value::from(entry) == this.into() {
            fail!(ValueError, "traceback loop detected");
        }
        vm.charge_items(1)?;
        later = vm.heap.downcast(vm[entry].next);
    }
    vm[this].next = next.map_or(Value::None, Value::from);
    Ok(())
}

fn frame(vm: &mut Vm, this: Ref<Traceback>) -> Res {
    if vm.in_package() { vm.call_library("_frames", "frame", &[this.into()]) } else { no_frame(vm) }
}

pub fn no_frame(_: &mut Vm) -> Res {
    Err(unsupported!("frames", "frames cannot be inspected; use the traceback module"))
}

/// The entries of a traceback, outermost first.
pub fn locations(heap: &Heap, traceback: Value) -> impl Iterator<Item = &Location> {
    std::iter::successors(heap.object::<Traceback>(traceback), |entry| heap.object(entry.next))
        .map(|entry| &entry.location)
}

pub static FORMS: &[Form] = &[Form::new(&TRACEBACK, save, load).fixed()];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let entry = Ref::<Traceback>::from_arg(vm, value)?;
    let Traceback { location: Location { source, function, span }, next, .. } = vm[entry].clone();
    let [start, end] = [span.start, span.end].map(|offset| Value::Int(offset.into()));
    Ok(vec![save_source(vm, &source)?, vm.interned(&function).into(), start, end, next])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (source, function) = (load_source(vm, parts.optional()?)?, parts.text(vm)?);
    let (start, end, next): (usize, usize, _) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    source.text.get(start..end).ok_or_else(crate::state::malformed)?;
    let location =
        Location { source, function: (*function).into(), span: Span { start: start as u32, end: end as u32 } };
    Ok(Box::new(Traceback { location, next, function: Value::Unbound }))
}
