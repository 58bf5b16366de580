//! `deepcopy` for plain data. Any other object goes to the module's Python code.

use crate::builtins::dict;
use crate::builtins::object::OBJECT;
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("copy").schema(include_str!("schema.txt")).not_starred(&["error"]).source(include_str!("copy.py")),
    Module::new("copyreg")
        .not_starred(&["_extension_cache", "_extension_registry", "_inverted_registry", "_reconstructor"])
        .source(include_str!("copyreg.py")),
    Module::new("_copy").natives(&[FUNCTIONS]),
];

pub static FUNCTIONS: &[Native] = &[
    native!(deep_copy, "_copy.deepcopy(x, memo=)"),
    native!(|vm: &mut Vm, value: Value| Ok(is_atom(vm, value)), "_copy.is_atom(x, /)"),
    native!(is_plain_instance, "_copy.is_plain_instance(x, /)"),
];

/// Whether a copy of the value is the value itself.
fn is_atom(vm: &Vm, value: Value) -> bool {
    match value {
        Value::Str(_) | Value::BigInt(_) | Value::Function(_) | Value::Class(_) => true,
        Value::Module(_) => false,
        Value::Method(method) => matches!(vm[method].function, Value::Native(_)),
        Value::Object(id) => matches!(vm[id].object().class().name, "bytes" | "complex" | "range" | "property"),
        _ => !value.is_on_heap(),
    }
}

/// Whether it is nothing but its attributes, and its class has no say in how it is copied.
fn is_plain_instance(vm: &mut Vm, value: Value) -> Res<bool> {
    let hooks = ["__new__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__"];
    let has_plain_base = matches!(value, Value::Instance(_)) && vm.builtin_base(vm.type_of(value)) == &OBJECT;
    Ok(has_plain_base && !hooks.into_iter().any(|hook| vm.overrides(value, hook)))
}

/// `copies` maps the id of each object that has been copied to its copy.
#[derive(Clone, Copy)]
struct Memo {
    copies: This<DictId>,
    /// Keeps the originals alive, so that their ids stay theirs. It is in `copies`, under the id of `copies`.
    originals: ListId,
}

impl Memo {
    fn find(self, vm: &mut Vm, original: Value) -> Res<Option<Value>> {
        let identity = vm.identity(original).into();
        Ok(dict::get(vm, self.copies.inner, identity)?.map(|copy| vm.rooted(copy)))
    }

    fn record(self, vm: &mut Vm, original: Value, copy: Value) -> Res<()> {
        let identity = vm.identity(original).into();
        dict::set(vm, self.copies.inner, identity, copy)?;
        vm.push(self.originals, original)
    }
}

fn deep_copy(vm: &mut Vm, value: Value, copies: Option<This<DictId>>) -> Res {
    if is_atom(vm, value) {
        return Ok(value);
    }
    let copies = match copies {
        Some(copies) => copies,
        None => dict::new(vm).map(|inner| This { value: inner.into(), inner })?,
    };
    let key = vm.identity(copies.value).into();
    let originals = match dict::get(vm, copies.inner, key)? {
        Some(Value::List(originals)) => originals,
        _ => vm.empty_list()?,
    };
    vm.root(originals);
    dict::set(vm, copies.inner, key, originals.into())?;
    duplicate(vm, value, Memo { copies, originals })
}

fn duplicate(vm: &mut Vm, value: Value, memo: Memo) -> Res {
    if is_atom(vm, value) {
        return Ok(value);
    }
    vm.charge(3)?;
    if let Some(copy) = memo.find(vm, value)? {
        return Ok(copy);
    }
    vm.nested(|vm| match value {
        Value::List(_) => {
            let copy = vm.empty_list()?;
            memo.record(vm, value, copy.into())?;
            duplicate_items(vm, value, copy, memo)?;
            Ok(copy.into())
        }
        Value::Dict(original) => duplicate_dict(vm, original, memo),
        Value::Tuple(original) => duplicate_tuple(vm, original, memo),
        _ => {
            let copy = vm.call_library("copy", "_duplicate_object", &[value, memo.copies.value])?;
            if copy != value {
                memo.record(vm, value, copy)?;
            }
            Ok(copy)
        }
    })
}

fn duplicate_items(vm: &mut Vm, items: Value, copies: ListId, memo: Memo) -> Res<()> {
    vm.for_each(items, |vm, item| {
        let copy = duplicate(vm, item, memo)?;
        vm.push(copies, copy)
    })
}

fn duplicate_dict(vm: &mut Vm, original: DictId, memo: Memo) -> Res {
    let copy = dict::new(vm)?;
    memo.record(vm, original.into(), copy.into())?;
    dict::try_each_entry(vm, original, &mut |vm, entry, value| {
        let (value, key) = (duplicate(vm, value, memo)?, duplicate(vm, entry.key, memo)?);
        if key == entry.key { dict::set_hashed(vm, copy, entry, value) } else { dict::set(vm, copy, key, value) }?;
        Ok(true)
    })?;
    Ok(copy.into())
}

fn duplicate_tuple(vm: &mut Vm, original: TupleId, memo: Memo) -> Res {
    let items = vm.empty_list()?;
    duplicate_items(vm, original.into(), items, memo)?;
    if vm[items][..] == vm[original][..] {
        return Ok(original.into());
    }
    // A cycle through one of the items may have copied the tuple already.
    if let Some(copy) = memo.find(vm, original.into())? {
        return Ok(copy);
    }
    let items = vm.items(items.into())?;
    let copy = vm.new_tuple(&items)?;
    memo.record(vm, original.into(), copy)?;
    Ok(copy)
}
