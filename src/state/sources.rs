//! How a checkpoint says where some code came from.
//!
//! A script is its text. Anything else is a tuple of its origin, its mode, its file name and its text. The file of a
//! package has a checksum in place of the text.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Part, Parts, choice, malformed};
use crate::eval::code::{Code, Mode, Origin, Role, SCRIPT_NAME, Source, Span};
use crate::eval::compile::{Options, compile_file};
use crate::eval::vm::Local;
use crate::prelude::*;

choice!(Origin: Script, Package);
choice!(Mode: Script, File, Exec, Eval, Single);
choice!(Role: Function, Thunk, Module, ClassBody);

type Codes = HashMap<(Span, Role), Arc<Code>>;

/// What has been saved or loaded so far, so that each source is held once. It lasts for one export or import.
#[derive(Clone, Default)]
struct Known {
    /// By the address of the source, which is kept so that no other can come to have that address.
    saved: HashMap<usize, (Arc<Source>, Value)>,
    sources: HashMap<Value, Arc<Source>>,
    codes: HashMap<usize, Codes>,
}

impl Local for Known {
    fn trace(&self, tracer: &mut Tracer) {
        self.saved.values().for_each(|&(_, part)| tracer.value(part));
    }

    fn run_ended(&mut self, _: bool) {
        *self = Self::default();
    }
}

fn address(source: &Arc<Source>) -> usize {
    Arc::as_ptr(source).addr()
}

pub fn checksum(source: &Source) -> i64 {
    (source.text.len() as i64) << 32 | i64::from(crc32fast::hash(source.text.as_bytes()))
}

pub fn save_source(vm: &mut Vm, source: &Arc<Source>) -> Res {
    if let Some(&(_, part)) = vm.local::<Known>().saved.get(&address(source)) {
        return Ok(part);
    }
    let mut part = if source.is_packaged() { checksum(source).into() } else { vm.new_str(&source.text)? };
    if source.mode != Mode::Script {
        let file_name = vm.new_str(&source.file_name)?;
        part = vm.new_tuple(&[source.origin.save(), source.mode.save(), file_name, part])?;
    }
    vm.local::<Known>().saved.insert(address(source), (source.clone(), part));
    Ok(part)
}

/// The code of a package's file, as this process has compiled it.
pub fn packaged_code(vm: &mut Vm, path: &str) -> Res<Arc<Code>> {
    let code = vm.library.mounts.code(path, false).and_then(Result::ok).filter(|code| code.source.is_packaged());
    code.ok_or_else(|| error!(ValueError, "it needs the file {path}, which no mounted package has"))
}

pub fn load_source(vm: &mut Vm, part: Value) -> Res<Arc<Source>> {
    if let Some(source) = vm.local::<Known>().sources.get(&part) {
        return Ok(source.clone());
    }
    let source = match part {
        Value::Str(text) => {
            Arc::new(Source { text: vm.str(text).into(), file_name: SCRIPT_NAME.into(), ..Source::default() })
        }
        Value::Tuple(id) => described_source(vm, &mut Parts(&vm[id].clone()))?,
        _ => return Err(malformed()),
    };
    vm.local::<Known>().sources.insert(part, source.clone());
    Ok(source)
}

fn described_source(vm: &mut Vm, parts: &mut Parts<'_>) -> Res<Arc<Source>> {
    let (origin, mode, file_name) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.text(vm)?);
    if origin == Origin::Package && !vm.library.mounts.has_packages() {
        fail!(ValueError, "it holds code of a package, and none is mounted");
    }
    if (origin, mode) != (Origin::Package, Mode::File) {
        return Ok(Arc::new(Source { text: (*parts.text(vm)?).into(), file_name: (*file_name).into(), origin, mode }));
    }
    let source = packaged_code(vm, &file_name)?.source.clone();
    if parts.take::<i64>(&vm.heap)? != checksum(&source) {
        fail!(ValueError, "the file {file_name} has changed since it was saved");
    }
    Ok(source)
}

/// Its source, its range there and its role.
pub fn save_code(vm: &mut Vm, code: &Code) -> Res<[Value; 4]> {
    let [start, end] = [code.span.start, code.span.end].map(|offset| Value::Int(offset.into()));
    Ok([save_source(vm, &code.source)?, start, end, code.role.save()])
}

pub fn load_code(vm: &mut Vm, parts: &mut Parts<'_>) -> Res<Arc<Code>> {
    let source = load_source(vm, parts.optional()?)?;
    let mut offset = || u32::try_from(parts.take::<usize>(&vm.heap)?).map_err(|_| malformed());
    let span = Span { start: offset()?, end: offset()? };
    code_at(vm, &source, span, parts.take(&vm.heap)?)
}

/// Text is compiled again, under the policy of the interpreter that loads it.
pub fn code_at(vm: &mut Vm, source: &Arc<Source>, span: Span, role: Role) -> Res<Arc<Code>> {
    if !vm.local::<Known>().codes.contains_key(&address(source)) {
        let whole = if source.is_packaged() { packaged_code(vm, &source.file_name)? } else { compiled(vm, source)? };
        note_codes(vm, source, &whole);
    }
    let find = |vm: &mut Vm| vm.local::<Known>().codes[&address(source)].get(&(span, role)).cloned();
    if find(vm).is_none() {
        let is_around =
            |code: &&Arc<Code>| code.deferred.is_some() && code.span.start <= span.start && span.end <= code.span.end;
        let outer = vm.local::<Known>().codes[&address(source)].values().find(is_around).ok_or_else(malformed)?;
        let whole = crate::eval::vm::whole_code(outer)?;
        note_codes(vm, source, &whole);
    }
    find(vm).ok_or_else(malformed)
}

fn note_codes(vm: &mut Vm, source: &Arc<Source>, whole: &Arc<Code>) {
    let codes = vm.local::<Known>().codes.entry(address(source)).or_default();
    whole.descendants().for_each(|code| _ = codes.entry((code.span, code.role)).or_insert_with(|| code.clone()));
}

fn compiled(vm: &mut Vm, source: &Source) -> Res<Arc<Code>> {
    vm.charge(source.text.len())?;
    let Source { origin, mode, .. } = *source;
    let options =
        Options { origin, mode, strict: vm.config.strict && origin == Origin::Script, ..vm.compile_options() };
    let whole = compile_file(&source.text, &source.file_name, options)
        .map_err(|fault| error!(ValueError, "{}", fault.message))?;
    vm.grow(whole.descendants().map(|code| code.bytes()).sum())?;
    Ok(whole)
}
