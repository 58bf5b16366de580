//! `property`, `classmethod`, `staticmethod`, and the members that `__slots__` makes.

use crate::object::{Instance, Key};
use crate::prelude::*;
use crate::serialize::{Form, form};

/// Absent parts are None.
#[derive(Clone, Copy)]
pub struct Property {
    pub getter: Value,
    pub setter: Value,
    pub deleter: Value,
    pub doc: Value,
    pub name: Value,
}

impl Object for Property {
    fn class(&self) -> &'static Type {
        &PROPERTY
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.getter, self.setter, self.deleter, self.doc, self.name]);
    }
}

type PropertyRef = Ref<Property>;

pub static PROPERTY: Type = Type::new("property")
    .members(&[PROPERTY_MEMBERS])
    .blank(blank_property)
    .constructor(native!(new_property, "property(fget=, fset=, fdel=, doc=)"))
    .subclassable();

static PROPERTY_MEMBERS: &[Native] = &[
    native!(init_property, "property.__init__(self, /, fget=, fset=, fdel=, doc=)"),
    native!(get_property, "property.__get__(self, instance, owner=, /)"),
    native!(set_property, "property.__set__(self, instance, value, /)"),
    native!(set_property, "property.__delete__(self, instance, /)"),
    native!(name_property, "property.__set_name__(self, owner, name, /)"),
    native!(
        |vm: &mut Vm, this: This<PropertyRef>, part: Value| with_part(vm, this, 0, part),
        "property.getter(self, function, /)"
    ),
    native!(
        |vm: &mut Vm, this: This<PropertyRef>, part: Value| with_part(vm, this, 1, part),
        "property.setter(self, function, /)"
    ),
    native!(
        |vm: &mut Vm, this: This<PropertyRef>, part: Value| with_part(vm, this, 2, part),
        "property.deleter(self, function, /)"
    ),
    getter!(|vm: &mut Vm, this: PropertyRef| Ok(vm[this].getter), "property.fget"),
    getter!(|vm: &mut Vm, this: PropertyRef| Ok(vm[this].setter), "property.fset"),
    getter!(|vm: &mut Vm, this: PropertyRef| Ok(vm[this].deleter), "property.fdel"),
    getter!(property_doc, "property.__doc__"),
    setter!(set_property_doc, "property.__doc__"),
    getter!(property_name, "property.__name__"),
    setter!(
        |vm: &mut Vm, this: PropertyRef, name: Value| name_property(vm, this, Value::None, name),
        "property.__name__"
    ),
    getter!(property_is_abstract, "property.__isabstractmethod__"),
];

fn blank_property(vm: &mut Vm) -> Res {
    let none = Value::None;
    Ok(vm.new_object(Property { getter: none, setter: none, deleter: none, doc: none, name: Value::Unbound })?.into())
}

fn new_property(vm: &mut Vm, getter: Value, setter: Value, deleter: Value, doc: Value) -> Res<PropertyRef> {
    let [getter, setter, deleter, doc] = [getter, setter, deleter, doc].map(|part| part.bound().unwrap_or(Value::None));
    vm.new_object(Property { getter, setter, deleter, doc, name: Value::Unbound })
}

fn init_property(
    vm: &mut Vm,
    this: This<PropertyRef>,
    getter: Value,
    setter: Value,
    deleter: Value,
    doc: Value,
) -> Res<()> {
    let filled = new_property(vm, getter, setter, deleter, doc)?;
    if !vm[this.inner].getter.is_none() {
        vm.cache.clear();
    }
    vm[this.inner] = vm[filled];
    // A subclass has a docstring of its own, which would hide the property's.
    if matches!(this.value, Value::Instance(_)) {
        let doc = property_doc(vm, this.inner)?.unwrap_or(Value::None);
        match vm.set_attr(this.value, names::DOC, doc) {
            Err(raise) if raise.is(vm, &exceptions::AttributeError) && doc == vm[filled].doc => {}
            result => result?,
        }
    }
    Ok(())
}

fn name_property(vm: &mut Vm, this: PropertyRef, _owner: Value, name: Value) -> Res<()> {
    vm[this].name = name;
    Ok(())
}

fn known_name(vm: &mut Vm, this: PropertyRef) -> Res<Option<Value>> {
    vm[this].name.bound().map_or_else(|| vm.find_attr(vm[this].getter, names::NAME), |name| Ok(Some(name)))
}

fn property_name(vm: &mut Vm, this: PropertyRef) -> Res {
    known_name(vm, this)?.ok_or_else(|| error!(AttributeError, "'property' object has no attribute '__name__'"))
}

fn property_doc(vm: &mut Vm, this: PropertyRef) -> Res<Option<Value>> {
    if vm[this].doc.is_none() { vm.find_attr(vm[this].getter, names::DOC) } else { Ok(Some(vm[this].doc)) }
}

fn set_property_doc(vm: &mut Vm, this: PropertyRef, doc: Option<Value>) -> Res<()> {
    vm[this].doc = doc.unwrap_or(Value::None);
    Ok(())
}

fn call_part(vm: &mut Vm, this: PropertyRef, part: Value, role: &str, arguments: &[Value]) -> Res {
    if !part.is_none() {
        return vm.call(part, arguments);
    }
    let name = known_name(vm, this)?.map(|name| vm.repr(name).map(|name| format!(" {name}"))).transpose()?;
    let class = vm.get_attr(vm.type_of(arguments[0]), names::QUALNAME)?;
    fail!(AttributeError, "property{} of {} object has no {role}", name.unwrap_or_default(), vm.repr(class)?)
}

fn get_property(vm: &mut Vm, this: This<PropertyRef>, instance: Option<Value>, _owner: Value) -> Res {
    instance.map_or(Ok(this.value), |instance| call_part(vm, this.inner, vm[this.inner].getter, "getter", &[instance]))
}

fn set_property(vm: &mut Vm, this: PropertyRef, instance: Value, value: Value) -> Res<()> {
    match value {
        Value::Unbound => call_part(vm, this, vm[this].deleter, "deleter", &[instance]),
        _ => call_part(vm, this, vm[this].setter, "setter", &[instance, value]),
    }
    .map(drop)
}

fn with_part(vm: &mut Vm, this: This<PropertyRef>, position: usize, part: Value) -> Res {
    let Property { getter, setter, deleter, doc, name } = vm[this.inner];
    let mut parts = [getter, setter, deleter, doc];
    if !part.is_none() {
        parts[position] = part;
    }
    vm.root(name);
    let copy = vm.call(vm.type_of(this.value), &parts)?;
    if let Some(copy) = vm.heap.downcast::<Property>(copy) {
        vm[copy].name = name;
    }
    Ok(copy)
}

fn is_abstract(vm: &mut Vm, function: Value) -> Res<bool> {
    vm.find_attr(function, names::ISABSTRACTMETHOD)?.map_or(Ok(false), |flag| vm.truth(flag))
}

fn property_is_abstract(vm: &mut Vm, this: PropertyRef) -> Res<bool> {
    Ok(is_abstract(vm, vm[this].getter)? || is_abstract(vm, vm[this].setter)? || is_abstract(vm, vm[this].deleter)?)
}

/// Defines `classmethod` or `staticmethod`.
macro_rules! method_wrapper {
    ($wrapper:ident, $class:ident, $name:literal, [$($member:expr),* $(,)?]) => {
        #[derive(Clone, Copy)]
        pub struct $wrapper(pub Value);

        impl Object for $wrapper {
            fn class(&self) -> &'static Type {
                &$class
            }

            fn trace(&self, tracer: &mut Tracer) {
                tracer.value(self.0);
            }
        }

        pub static $class: Type = Type::new($name)
            .constructor(native!(|vm: &mut Vm, function: Value| vm.new_object($wrapper(function)), concat!($name, "(function, /)")))
            .blank(|vm| Ok(vm.new_object($wrapper(Value::None))?.into()))
            .members(&[&[
                $($member,)*
                native!(
                    |vm: &mut Vm, this: Ref<$wrapper>, function: Value| {
                        vm[this].0 = function;
                        vm.cache.forget(names::INIT);
                        Ok(())
                    },
                    concat!($name, ".__init__(self, function, /)")
                ),
                native!(
                    |vm: &mut Vm, this: Ref<$wrapper>| Ok(format!("<{}({})>", $name, vm.repr(vm[this].0)?)),
                    concat!($name, ".__repr__(self)")
                ),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| Ok(vm[this].0), concat!($name, ".__func__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| Ok(vm[this].0), concat!($name, ".__wrapped__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| is_abstract(vm, vm[this].0), concat!($name, ".__isabstractmethod__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| vm.get_attr(vm[this].0, names::NAME), concat!($name, ".__name__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| vm.get_attr(vm[this].0, names::QUALNAME), concat!($name, ".__qualname__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| vm.get_attr(vm[this].0, names::DOC), concat!($name, ".__doc__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| vm.get_attr(vm[this].0, names::MODULE), concat!($name, ".__module__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| vm.get_attr(vm[this].0, "__annotations__"), concat!($name, ".__annotations__")),
                getter!(|vm: &mut Vm, this: Ref<$wrapper>| vm.get_attr(vm[this].0, "__annotate__"), concat!($name, ".__annotate__")),
            ]])
            .subclassable()
            .generic();
    };
}

method_wrapper!(
    ClassMethod,
    CLASSMETHOD,
    "classmethod",
    [native!(bind_class, "classmethod.__get__(self, instance, owner=, /)")]
);
method_wrapper!(
    StaticMethod,
    STATICMETHOD,
    "staticmethod",
    [
        native!(
            |vm: &mut Vm, this: Ref<StaticMethod>| Ok(vm[this].0),
            "staticmethod.__get__(self, instance, owner=, /)"
        ),
        native!(raw call_static, "staticmethod.__call__(self, ...)"),
    ]
);

fn bind_class(vm: &mut Vm, this: Ref<ClassMethod>, instance: Value, owner: Option<Value>) -> Res {
    vm.new_method(vm[this].0, owner.unwrap_or(vm.type_of(instance)))
}

fn call_static(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let this = Ref::<StaticMethod>::from_arg(vm, this)?;
    vm.call_with(vm[this].0, args)
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub name: Name,
    pub class: Value,
}

impl Object for Slot {
    fn class(&self) -> &'static Type {
        &MEMBER_DESCRIPTOR
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.class);
    }
}

pub static MEMBER_DESCRIPTOR: Type = Type::new("member_descriptor").members(&[&[
    native!(get_slot, "member_descriptor.__get__(self, instance, owner=, /)"),
    native!(set_slot, "member_descriptor.__set__(self, instance, value, /)"),
    native!(set_slot, "member_descriptor.__delete__(self, instance, /)"),
    native!(slot_repr, "member_descriptor.__repr__(self)"),
    getter!(|vm: &mut Vm, this: Ref<Slot>| Ok(vm.name_str(vm[this].name)), "member_descriptor.__name__"),
    getter!(|vm: &mut Vm, this: Ref<Slot>| Ok(vm[this].class), "member_descriptor.__objclass__"),
]]);

fn slot_owner(vm: &Vm, slot: Slot, object: Value) -> Res<Id<Instance>> {
    match object {
        Value::Instance(id) if vm.is_subclass(vm.type_of(object), slot.class) => Ok(id),
        _ => {
            let (name, owner, class) = (vm.name_text(slot.name), vm.class_name(slot.class), vm.type_name(object));
            fail!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{class}' object")
        }
    }
}

fn get_slot(vm: &mut Vm, this: Ref<Slot>, instance: Option<Value>, _owner: Value) -> Res {
    let Some(instance) = instance else { return Ok(this.into()) };
    vm.field(slot_owner(vm, vm[this], instance)?, Key::Slot(vm[this].name)).ok_or_else(|| {
        let class = vm.full_name(vm.type_of(instance), &["builtins", "__main__"]);
        error!(AttributeError, "'{class}' object has no attribute '{}'", vm.name_text(vm[this].name))
    })
}

fn set_slot(vm: &mut Vm, this: Ref<Slot>, instance: Value, value: Value) -> Res<()> {
    let (id, name) = (slot_owner(vm, vm[this], instance)?, vm[this].name);
    let is_done = if value.is_bound() {
        vm.set_field(id, Key::Slot(name), value)?
    } else {
        vm.remove_field(id, Key::Slot(name))?
    };
    if is_done { Ok(()) } else { fail!(AttributeError, "{}", vm.name_text(name)) }
}

fn slot_repr(vm: &mut Vm, this: Ref<Slot>) -> Res<String> {
    Ok(format!("<member '{}' of '{}' objects>", vm.name_text(vm[this].name), vm.class_name(vm[this].class)))
}

pub static FORMS: &[Form] = &[
    form!(PROPERTY, Property [name] { getter, setter, deleter, doc }),
    Form::new(
        &CLASSMETHOD,
        |vm, value| Ok(Vec::from_iter(vm.heap.object::<ClassMethod>(value).map(|it| it.0))),
        |vm, _, parts| Ok(Box::new(ClassMethod(parts.take(&vm.heap)?))),
    ),
    Form::new(
        &STATICMETHOD,
        |vm, value| Ok(Vec::from_iter(vm.heap.object::<StaticMethod>(value).map(|it| it.0))),
        |vm, _, parts| Ok(Box::new(StaticMethod(parts.take(&vm.heap)?))),
    ),
    Form::new(
        &MEMBER_DESCRIPTOR,
        |vm, value| {
            let slot = Ref::<Slot>::from_arg(vm, value)?;
            Ok(vec![vm.name_str(vm[slot].name).into(), vm[slot].class])
        },
        |vm, _, parts| {
            let (name, class) = (parts.text(vm)?, parts.take::<Id<crate::object::Class>>(&vm.heap)?);
            Ok(Box::new(Slot { name: vm.computed_name(&name)?, class: class.into() }))
        },
    ),
];
