//! Calling a class.

use super::Class;
use crate::builtins::object::OBJECT;
use crate::prelude::*;
use crate::runtime::native::plural;

pub static TYPE_CALL: Native = native!(raw type_call, "type.__call__(self, ...)");
pub static OBJECT_NEW: Native = native!(raw object_new, "object.__new__(...)").pure();
pub static OBJECT_INIT: Native = native!(raw object_init, "object.__init__(self, ...)").pure();
/// The `__new__` of every built-in class that has a constructor or a blank.
pub static BUILTIN_NEW: Native = native!(raw builtin_new, "__new__(...)").pure();

fn type_call(vm: &mut Vm, args: Args<'_>) -> Res {
    let (class, args) = args.split_first();
    if !class.is_class() {
        return Err(mismatch("type", class));
    }
    vm.instantiate(class, args)
}

fn class_argument<'a>(vm: &Vm, args: Args<'a>) -> Res<(Value, Args<'a>)> {
    match args.split_first() {
        (Value::Unbound, _) => fail!(TypeError, "object.__new__(): not enough arguments"),
        (class, _) if !class.is_class() => {
            fail!(TypeError, "object.__new__(X): X is not a type object ({})", vm.type_name(class))
        }
        split => Ok(split),
    }
}

fn object_new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (class, args) = class_argument(vm, args)?;
    let builtin = vm.builtin_base(class);
    if builtin != &OBJECT {
        let name = vm.shown_name(class);
        if vm.lookup(builtin.into(), names::NEW) == Some(Value::Native(&OBJECT_NEW)) {
            fail!(TypeError, "cannot create '{name}' instances");
        }
        fail!(TypeError, "object.__new__({name}) is not safe, use {}.__new__()", builtin.qualified_name);
    }
    if !args.is_empty() {
        if vm.lookup(class, names::NEW) != Some(Value::Native(&OBJECT_NEW)) && !vm.new_is_wrapped_default(class) {
            fail!(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)");
        }
        if vm.lookup(class, names::INIT) == Some(Value::Native(&OBJECT_INIT)) {
            fail!(TypeError, "{}() takes no arguments", vm.shown_name(class));
        }
    }
    if let Value::Class(id) = class
        && let Some(methods) = vm.abstract_methods(id)
    {
        let methods = vm.items(methods)?;
        let mut names = methods.iter().map(|&name| Ok(format!("'{}'", vm.to_text(name)?))).collect::<Res<Vec<_>>>()?;
        names.sort();
        fail!(
            TypeError,
            "Can't instantiate abstract class {} without an implementation for abstract method{} {}",
            vm.shown_name(class),
            plural(names.len()),
            names.join(", ")
        );
    }
    vm.new_instance(class, Value::Unbound)
}

fn object_init(vm: &mut Vm, args: Args<'_>) -> Res {
    let (object, args) = args.split_first();
    if !args.is_empty() {
        let complaint = "__init__() takes exactly one argument (the instance to initialize)";
        if vm.special(object, names::INIT) != Some(Value::Native(&OBJECT_INIT)) {
            fail!(TypeError, "object.{complaint}");
        }
        if vm.special(object, names::NEW) == Some(Value::Native(&OBJECT_NEW)) {
            fail!(TypeError, "{}.{complaint}", vm.type_name(object));
        }
    }
    Ok(Value::None)
}

fn builtin_new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (class, mut args) = class_argument(vm, args)?;
    // The nearest built-in ancestor that can make a value makes the payload.
    let mut builtin = vm.builtin_base(class);
    let payload = loop {
        match (builtin.blank, &builtin.constructor, builtin.base) {
            (Some(blank), ..) => break blank(vm)?,
            (None, Some(constructor), _) => {
                // These leave keywords to an `__init__` that a subclass has added.
                let is_lenient = matches!(builtin.name, "tuple" | "frozenset" | "float" | "filter" | "map");
                if is_lenient && vm.lookup(class, names::INIT) != Some(Value::Native(&OBJECT_INIT)) {
                    args.keywords = &[];
                }
                break constructor.call(vm, args)?;
            }
            (None, None, Some(base)) => builtin = base,
            (None, None, None) => fail!(TypeError, "__new__({0}): {0} is not a subtype of it", vm.shown_name(class)),
        }
    };
    vm.root(payload);
    vm.new_instance(class, payload)
}

impl Vm {
    /// The class's `__abstractmethods__`, unless it has none.
    pub(super) fn abstract_methods(&self, class: Id<Class>) -> Option<Value> {
        let methods = *self[class].attributes.get(&names::ABSTRACTMETHODS)?;
        (self.heap.quick_truth(methods) != Some(false)).then_some(methods)
    }

    /// Whether the class's `__new__` is a `staticmethod` around that of `object`.
    fn new_is_wrapped_default(&mut self, class: Value) -> bool {
        let new = self.lookup(class, names::NEW).unwrap_or_default();
        let wrapper = self.heap.object::<crate::builtins::descriptors::StaticMethod>(new);
        wrapper.is_some_and(|wrapper| wrapper.0 == Value::Native(&OBJECT_NEW))
    }

    /// Whether the class leaves both `__new__` and `__init__` to `BaseException`.
    fn is_plain_exception(&mut self, class: Value, new: Value) -> bool {
        let is_named = |method, name| matches!(method, Some(Value::Native(native)) if native.qualified_name == name);
        is_named(Some(new), "BaseException.__new__")
            && is_named(self.lookup(class, names::INIT), "BaseException.__init__")
            && self.is_subclass(class, (&exceptions::BaseException).into())
    }

    /// What `type.__call__` does.
    pub fn instantiate(&mut self, class: Value, args: Args<'_>) -> Res {
        if let Value::Type(builtin) = class
            && let Some(constructor) = &builtin.constructor
        {
            let value = constructor.call(self, args)?;
            // A constructor may give a value of another class altogether, as `numpy.float64([1, 2])` does.
            let is_payload = |own: &Type| builtin.derives_from(own) || own.derives_from(builtin) || own.has_attributes;
            let is_bare = builtin.has_attributes && super::builtin_class_of(&self.heap, value).is_some_and(is_payload);
            return if is_bare { self.new_instance(class, value) } else { Ok(value) };
        }
        let new = self.lookup(class, names::NEW).unwrap_or(Value::Native(&OBJECT_NEW));
        if args.keywords.is_empty() && self.is_plain_exception(class, new) {
            return self.blank_exception(class, args.positional);
        }
        let new = self.bind(new, Value::Unbound, class)?;
        let object = self.call_on(new, class, args)?;
        // That `__init__` takes any arguments where the class has its own `__new__`.
        if matches!(new, Value::Function(_))
            && self.type_of(object) == class
            && self.lookup(class, names::INIT) == Some(Value::Native(&OBJECT_INIT))
        {
            return Ok(object);
        }
        if self.is_subclass(self.type_of(object), class)
            && let Some(init) = self.special(object, names::INIT)
        {
            let result = self.call_found(init, object, args)?;
            self.check_init_result(result)?;
        }
        Ok(object)
    }

    pub fn check_init_result(&self, result: Value) -> Res<()> {
        if !result.is_none() {
            fail!(TypeError, "__init__() should return None, not '{}'", self.type_name(result));
        }
        Ok(())
    }
}
