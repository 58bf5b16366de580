//! `type`.

mod annotations;

pub use annotations::{own_annotations, record_annotation};

use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::object::Class;

pub static TYPE: Type = Type::new("type")
    .inert()
    .members(&[MEMBERS])
    .constructor(native!(raw call, "type(...)").quick(quick_type_of))
    .subclassable();

static MEMBERS: &[Native] = &[
    native!(raw new, "type.__new__(...)"),
    native!(raw | _, _ | Ok(Value::None), "type.__init__(self, ...)"),
    native!(raw | vm, _ | dict::new(vm).map(Value::Dict), "type.__prepare__(cls, ...)"),
    native!(repr, "type.__repr__(self)"),
    native!(instance_check, "type.__instancecheck__(self, instance, /)").known_as(Known::TypeInstanceCheck),
    native!(subclass_check, "type.__subclasscheck__(self, subclass, /)"),
    native!(union, "type.__or__(self, value, /)"),
    native!(|vm: &mut Vm, this: Value, other: Value| union(vm, other, this), "type.__ror__(self, value, /)"),
    native!(mro, "type.mro(self)"),
    native!(subclasses, "type.__subclasses__(self)"),
    getter!(|vm: &mut Vm, this: AnyClass| vm.new_tuple(&vm.mro(this.0)), "type.__mro__"),
    getter!(|vm: &mut Vm, this: AnyClass| vm.new_tuple(&vm.bases(this.0)), "type.__bases__"),
    getter!(base, "type.__base__"),
    getter!(|vm: &mut Vm, this: AnyClass| Ok(vm.class_name(this.0)), "type.__name__"),
    setter!(set_name, "type.__name__"),
    getter!(qualified_name, "type.__qualname__"),
    setter!(set_qualified_name, "type.__qualname__"),
    getter!(module, "type.__module__"),
    setter!(|vm: &mut Vm, this: Id<Class>, value: Value| store(vm, this, names::MODULE, value), "type.__module__"),
    getter!(type_parameters, "type.__type_params__"),
    setter!(set_type_parameters, "type.__type_params__"),
    getter!(annotations::get, "type.__annotations__"),
    setter!(annotations::set, "type.__annotations__"),
    getter!(annotations::annotate, "type.__annotate__"),
    setter!(annotations::set_annotate, "type.__annotate__"),
    getter!(namespace, "type.__dict__"),
];

/// An argument that must be a class.
pub struct AnyClass(pub Value);

impl FromArg for AnyClass {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        if value.is_class() { Ok(Self(value)) } else { Err(mismatch("type", value)) }
    }
}

impl FromArg for Id<Class> {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        if let Value::Class(id) = value { Ok(id) } else { Err(mismatch("type", value)) }
    }
}

fn quick_type_of(heap: &mut Heap, arguments: &[Value]) -> Value {
    if let [value] = arguments { heap.type_of(*value) } else { Value::Unbound }
}

fn call(vm: &mut Vm, args: Args<'_>) -> Res {
    match args.positional {
        [value] if args.keywords.is_empty() => Ok(vm.type_of(*value)),
        [_] => fail!(TypeError, "type() takes no keyword arguments"),
        [_, _, _] => create(vm, (&TYPE).into(), args),
        _ => fail!(TypeError, "type() takes 1 or 3 arguments"),
    }
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (metaclass, args) = args.split_first();
    if !vm.is_subclass(metaclass, (&TYPE).into()) {
        fail!(TypeError, "type.__new__(X): X is not a subtype of type");
    }
    create(vm, metaclass, args)
}

fn create(vm: &mut Vm, metaclass: Value, args: Args<'_>) -> Res {
    let &[name, bases, namespace] = args.positional else {
        fail!(TypeError, "type.__new__() takes exactly 3 arguments ({} given)", args.positional.len());
    };
    let (position, expected, found) = match [name, bases, namespace].map(|value| vm.heap.payload(value)) {
        [Value::Str(name), Value::Tuple(bases), Value::Dict(namespace)] => {
            return vm.new_class(metaclass, &vm.text(name), bases, namespace, args.keywords);
        }
        [Value::Str(_), Value::Tuple(_), _] => (3, "dict", namespace),
        [Value::Str(_), ..] => (2, "tuple", bases),
        _ => (1, "str", name),
    };
    fail!(TypeError, "type.__new__() argument {position} must be {expected}, not {}", vm.type_name(found))
}

fn repr(vm: &mut Vm, this: AnyClass) -> Res<String> {
    Ok(format!("<class '{}'>", vm.full_name(this.0, &["builtins"])))
}

fn instance_check(vm: &mut Vm, this: AnyClass, instance: Value) -> Res<bool> {
    vm.is_or_stands_for(instance, this.0)
}

fn subclass_check(vm: &mut Vm, this: AnyClass, class: Value) -> Res<bool> {
    if !class.is_class() {
        fail!(TypeError, "issubclass() arg 1 must be a class");
    }
    Ok(vm.is_subclass(class, this.0))
}

fn mro(vm: &mut Vm, this: AnyClass) -> Res {
    let mro = vm.mro(this.0);
    vm.charge_items(mro.len())?;
    vm.new_list(mro)
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Res {
    vm.call_library("_aliases", "make_union", &[left, right])
}

/// A package is not shown the library's classes, since some of them are private.
fn subclasses(vm: &mut Vm, this: AnyClass) -> Res {
    vm.guard_attribute("__subclasses__")?;
    subclasses_among(vm, this.0, |class| !class.is_library)
}

/// It finds only classes written in Python.
pub fn subclasses_among(vm: &mut Vm, base: Value, is_wanted: fn(&Class) -> bool) -> Res {
    let classes = vm.heap.classes.iter();
    let count = classes.size_hint().1;
    let found = classes.filter(|(_, class)| class.bases.contains(&base) && is_wanted(class));
    let found = found.map(|(id, _)| id.into()).collect();
    vm.charge_items(count.unwrap_or_default())?;
    vm.new_list(found)
}

fn base(vm: &mut Vm, this: AnyClass) -> Res<Option<Value>> {
    let bases = vm.bases(this.0);
    Ok(bases.iter().find(|&&base| vm.builtin_base(base) == vm.builtin_base(this.0)).or(bases.first()).copied())
}

fn new_name(vm: &mut Vm, this: Id<Class>, attribute: &str, value: Value) -> Res<Text> {
    let Some(name) = vm.as_text(value) else {
        fail!(TypeError, "can only assign string to {}.{attribute}, not '{}'", vm[this].name, vm.type_name(value));
    };
    vm.check_class_name(&name).map(|()| name)
}

fn set_name(vm: &mut Vm, this: Id<Class>, value: Value) -> Res<()> {
    vm[this].name = (*new_name(vm, this, "__name__", value)?).into();
    Ok(())
}

fn qualified_name(vm: &mut Vm, this: AnyClass) -> Res<String> {
    Ok(if let Value::Class(id) = this.0 { vm[id].qualified_name.to_string() } else { vm.class_name(this.0) })
}

fn set_qualified_name(vm: &mut Vm, this: Id<Class>, value: Value) -> Res<()> {
    vm[this].qualified_name = (*new_name(vm, this, "__qualname__", value)?).into();
    Ok(())
}

fn module(vm: &mut Vm, this: AnyClass) -> Res {
    match this.0 {
        Value::Type(class) => vm.new_str(class.module()),
        class => vm.own_class_attribute(class, names::MODULE).ok_or_else(|| error!(AttributeError, "__module__")),
    }
}

fn store(vm: &mut Vm, this: Id<Class>, name: Name, value: Value) -> Res<()> {
    vm.set_class_attribute(this, name, value).map(drop)
}

fn type_parameters(vm: &mut Vm, this: AnyClass) -> Res {
    let own = vm.own_class_attribute(this.0, names::TYPE_PARAMS).filter(|_| matches!(this.0, Value::Class(_)));
    own.map_or_else(|| vm.new_tuple(&[]), Ok)
}

fn set_type_parameters(vm: &mut Vm, this: Id<Class>, value: Value) -> Res<()> {
    if !value.is_bound() {
        fail!(TypeError, "cannot delete '__type_params__' attribute of type '{}'", vm[this].name);
    }
    store(vm, this, names::TYPE_PARAMS, value)
}

fn namespace(vm: &mut Vm, this: AnyClass) -> Res {
    let snapshot = vm.class_snapshot(this.0)?;
    dict::new_proxy(vm, snapshot.into())
}
