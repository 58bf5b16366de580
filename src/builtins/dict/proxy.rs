//! `mappingproxy`: a read-only view of a mapping.

use crate::builtins::members::comparisons;
use crate::prelude::*;
use crate::state::Form;

#[derive(Clone)]
struct Proxy(Value);

impl Object for Proxy {
    fn class(&self) -> &'static Type {
        &MAPPING_PROXY
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.0);
    }
}

pub static MAPPING_PROXY: Type = Type::new("mappingproxy")
    .inert()
    .pure()
    .match_kind(MatchKind::Mapping)
    .members(&[METHODS, comparisons!("mappingproxy", Ref<Proxy>, compare)])
    .constructor(native!(construct, "mappingproxy(mapping)"))
    .generic();

/// A method that hands its work to the mapping, which may be another proxy.
macro_rules! forward {
    ($signature:literal, |$vm:ident, $mapping:ident $(, $argument:ident)*| $body:expr) => {
        native!(
            |vm: &mut Vm, this: Ref<Proxy> $(, $argument: Value)*| {
                let $mapping = vm[this].0;
                vm.nested(|$vm| $body)
            },
            concat!("mappingproxy.", $signature)
        )
    };
}

static METHODS: &[Native] = &[
    forward!("__len__(self)", |vm, mapping| vm.len(mapping)),
    forward!("__getitem__(self, key, /)", |vm, mapping, key| vm.get_item(mapping, key)),
    forward!("__contains__(self, key, /)", |vm, mapping, key| vm.contains(mapping, key)),
    forward!("__iter__(self)", |vm, mapping| vm.iter(mapping)),
    forward!("__hash__(self)", |vm, mapping| vm.hash(mapping)),
    forward!("__str__(self)", |vm, mapping| vm.str_value(mapping)),
    forward!("__repr__(self)", |vm, mapping| repr(vm, mapping)),
    forward!("__or__(self, value, /)", |vm, mapping, other| union(vm, mapping, other)),
    forward!("__ror__(self, value, /)", |vm, mapping, other| union(vm, other, mapping)),
    forward!("__reversed__(self)", |vm, mapping| vm.call_method(mapping, "__reversed__", &[])),
    forward!("keys(self)", |vm, mapping| vm.call_method(mapping, "keys", &[])),
    forward!("values(self)", |vm, mapping| vm.call_method(mapping, "values", &[])),
    forward!("items(self)", |vm, mapping| vm.call_method(mapping, "items", &[])),
    forward!("copy(self)", |vm, mapping| vm.call_method(mapping, "copy", &[])),
    forward!("get(self, key, default=, /)", |vm, mapping, key, default| {
        vm.call_method(mapping, "get", &[key, default.bound().unwrap_or(Value::None)])
    }),
    native!(in_place_or, "mappingproxy.__ior__(self, value, /)"),
];

/// A read-only view of a mapping.
pub fn new_proxy(vm: &mut Vm, mapping: Value) -> Res {
    Ok(vm.new_object(Proxy(mapping))?.into())
}

fn construct(vm: &mut Vm, mapping: Value) -> Res {
    if vm.heap.sequence(vm.heap.payload(mapping)).is_some() || !vm.has_special(mapping, names::GETITEM) {
        fail!(TypeError, "mappingproxy() argument must be a mapping, not {}", vm.type_name(mapping));
    }
    new_proxy(vm, mapping)
}

fn compare(vm: &mut Vm, op: CompareOp, this: Ref<Proxy>, other: Value) -> Res {
    let mapping = vm[this].0;
    vm.nested(|vm| vm.compare(op, mapping, other))
}

fn repr(vm: &mut Vm, mapping: Value) -> Res<TextBuf> {
    TextBuf::written(|out| {
        out.push_str(vm, "mappingproxy(")?;
        vm.write_repr(out, mapping)?;
        out.push(vm, ')')
    })
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Res {
    let [left, right] = [left, right].map(|side| vm.heap.object::<Proxy>(side).map_or(side, |proxy| proxy.0));
    vm.binary(BinaryOp::Or, left, right)
}

fn in_place_or(_: &mut Vm, _: Ref<Proxy>, _: Value) -> Res {
    fail!(TypeError, "'|=' is not supported by mappingproxy; use '|' instead")
}

pub static FORMS: &[Form] = &[Form::new(
    &MAPPING_PROXY,
    |vm, value| Ok(Vec::from_iter(vm.heap.object::<Proxy>(value).map(|proxy| proxy.0))),
    |vm, _, parts| Ok(Box::new(Proxy(parts.take(&vm.heap)?))),
)
.fixed()];
