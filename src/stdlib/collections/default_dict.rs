//! `collections.defaultdict`: an instance around a dict, with the factory in a slot.

use crate::builtins::dict::{self, DICT, Place};
use crate::builtins::list::LIST;
use crate::builtins::set::{SET, Set};
use crate::builtins::{float, int};
use crate::prelude::*;
use crate::runtime::object::{Instance, Key};

/// Checkpoints hold this name. Its id is the same in every interpreter, so a quick path can find it.
const FACTORY: Key = Key::Slot(names::DEFAULT_FACTORY);

pub static DEFAULT_DICT: Type =
    Type::new("collections.defaultdict").inert().base(&DICT).members(&[METHODS]).subclassable().unhashable();

static METHODS: &[Native] = &[
    native!(raw new, "defaultdict.__new__(class, ...)"),
    native!(raw init, "defaultdict.__init__(self, ...)"),
    getter!(|vm: &mut Vm, this: DefaultDict| Ok(this.factory(&vm.heap)), "defaultdict.default_factory"),
    setter!(set_factory, "defaultdict.default_factory"),
    native!(get_item, "defaultdict.__getitem__(self, key, /)").quick(quick_get_item),
    native!(missing, "defaultdict.__missing__(self, key, /)"),
    native!(repr, "defaultdict.__repr__(self)"),
    native!(copy, "defaultdict.copy(self)"),
    native!(copy, "defaultdict.__copy__(self)"),
    native!(reduce, "defaultdict.__reduce__(self)"),
    native!(
        |vm: &mut Vm, this: DefaultDict, other: Value| union(vm, this, this.value(), other),
        "defaultdict.__or__(self, value, /)"
    ),
    native!(
        |vm: &mut Vm, this: DefaultDict, other: Value| union(vm, this, other, this.value()),
        "defaultdict.__ror__(self, value, /)"
    ),
];

#[derive(Clone, Copy)]
struct DefaultDict {
    instance: Id<Instance>,
    dict: DictId,
}

impl DefaultDict {
    #[inline]
    fn of(heap: &Heap, value: Value) -> Option<Self> {
        match (value, heap.payload(value)) {
            (Value::Instance(instance), Value::Dict(dict)) => Some(Self { instance, dict }),
            _ => None,
        }
    }

    fn value(self) -> Value {
        self.instance.into()
    }

    fn factory(self, heap: &Heap) -> Value {
        let instance = &heap[self.instance];
        heap.shapes[instance.shape].position(FACTORY).map_or(Value::None, |index| instance.values[index])
    }
}

impl FromArg for DefaultDict {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let this = Self::of(&vm.heap, value).filter(|_| vm.is_a(value, &DEFAULT_DICT));
        this.ok_or_else(|| mismatch(DEFAULT_DICT.qualified_name, value))
    }
}

fn new(vm: &mut Vm, args: Args) -> Res {
    let class = args.split_first().0;
    if !class.is_class() || !vm.is_subclass(class, Value::Type(&DEFAULT_DICT)) {
        fail!(TypeError, "collections.defaultdict.__new__(X): X is not a subtype of collections.defaultdict");
    }
    let (dict, this) = (dict::new(vm)?, vm.new_instance(class, Value::Unbound)?);
    if let Value::Instance(instance) = this {
        vm[instance].payload = dict.into();
    }
    Ok(this)
}

fn init(vm: &mut Vm, args: Args) -> Res {
    let (this, args) = args.split_first();
    let (this, (factory, args)) = (DefaultDict::from_arg(vm, this)?, args.split_first());
    if factory.is_bound() && !factory.is_none() && !vm.is_callable(factory) {
        fail!(TypeError, "first argument must be callable or None");
    }
    set_factory(vm, this, factory)?;
    dict::fill(vm, this.dict, args, "dict")
}

fn set_factory(vm: &mut Vm, this: DefaultDict, factory: Value) -> Res<()> {
    vm.set_field(this.instance, FACTORY, factory.bound().unwrap_or(Value::None)).map(drop)
}

fn get_item(vm: &mut Vm, this: DefaultDict, key: Value) -> Res {
    dict::get_item(vm, this.value(), this.dict, key)
}

fn quick_get_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[this, key] = arguments else { return Value::Unbound };
    let Some(this) = DefaultDict::of(heap, this) else { return Value::Unbound };
    match dict::quick_place(heap, this.dict, key) {
        Some(Place::Taken(position)) => *heap[this.dict].value_mut(position),
        Some(Place::Vacant(entry)) => quick_default(heap, this)
            .filter(|&value| dict::quick_push(heap, this.dict, entry, value))
            .unwrap_or_default(),
        None => Value::Unbound,
    }
}

/// What the commonest factories make, unless a subclass may have a `__missing__` of its own.
fn quick_default(heap: &mut Heap, this: DefaultDict) -> Option<Value> {
    let is_exact = heap.shapes[heap[this.instance].shape].class == Value::Type(&DEFAULT_DICT);
    let Value::Type(factory) = this.factory(heap) else { return None };
    Some(match factory {
        _ if !is_exact || !heap.has_room() => return None,
        _ if factory == &int::INT => Value::Int(0),
        _ if factory == &float::FLOAT => 0.0.into(),
        _ if factory == &LIST => heap.put(Vec::new()).into(),
        _ if factory == &SET => heap.put(Set::empty(false)).into(),
        _ if factory == &DICT => heap.put(dict::Dict::default()).into(),
        _ => return None,
    })
}

fn missing(vm: &mut Vm, this: DefaultDict, key: Value) -> Res {
    let factory = this.factory(&vm.heap);
    if factory.is_none() {
        return Err(dict::key_error(vm, key));
    }
    let value = vm.call(factory, &[])?;
    // If the factory has itself added the key, that value stands.
    dict::set_default(vm, this.dict, key, Some(value))
}

fn repr(vm: &mut Vm, this: DefaultDict) -> Res<TextBuf> {
    let items = TextBuf::written(|out| dict::write_repr(vm, out, this.dict))?;
    let (name, factory) = (vm.class_name(vm.type_of(this.value())), this.factory(&vm.heap));
    vm.root(factory);
    TextBuf::written(|out| {
        out.push_str(vm, &name)?;
        out.push(vm, '(')?;
        if !vm.guard_repr(factory, |vm| vm.write_repr(out, factory))? {
            out.push_str(vm, "...")?;
        }
        [", ", &items, ")"].into_iter().try_for_each(|part| out.push_str(vm, part))
    })
}

/// One of the same class and factory, with other items.
fn like(vm: &mut Vm, this: DefaultDict, items: Value) -> Res {
    vm.call(vm.type_of(this.value()), &[this.factory(&vm.heap), items])
}

fn copy(vm: &mut Vm, this: DefaultDict) -> Res {
    like(vm, this, this.value())
}

fn union(vm: &mut Vm, this: DefaultDict, left: Value, right: Value) -> Res {
    if !vm.is_a(left, &DICT) || !vm.is_a(right, &DICT) {
        return Ok(Value::NotImplemented);
    }
    let result = like(vm, this, left)?;
    let dict = DictId::from_arg(vm, result)?;
    dict::merge(vm, dict, right)?;
    Ok(result)
}

fn reduce(vm: &mut Vm, this: DefaultDict) -> Res {
    let factory = this.factory(&vm.heap);
    let arguments = vm.new_tuple(&[factory][..usize::from(!factory.is_none())])?;
    let items = vm.call_method(this.value(), "items", &[])?;
    let items = vm.iter(items)?;
    vm.new_tuple(&[vm.type_of(this.value()), arguments, Value::None, Value::None, items])
}
