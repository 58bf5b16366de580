//! `itemgetter`, `attrgetter` and `methodcaller`.

use crate::prelude::*;
use crate::state::{Form, Parts};
use crate::stdlib::_sandbox::calls::{Call, call_repr};

/// The name of the class, and of each of its members, comes from one literal.
macro_rules! getter_type {
    ($name:literal, $data:ty, $new:ident, $call:ident) => {
        Type::new(concat!("operator.", $name)).inert().constructor(native!(raw $new, concat!($name, "(...)"))).members(&[&[
            native!(raw $call, concat!($name, ".__call__(self, ...)")),
            native!(
                |vm: &mut Vm, this: Ref<$data>| call_repr(vm, this.into(), concat!("operator.", $name), None, vm[this].made_with),
                concat!($name, ".__repr__(self)")
            ),
            native!(
                |vm: &mut Vm, this: Ref<$data>| reduce(vm, this.into(), vm[this].made_with),
                concat!($name, ".__reduce__(self)")
            ),
        ]])
    };
}

pub static ITEM_GETTER: Type = getter_type!("itemgetter", ItemGetter, new_item_getter, get_items);
pub static ATTRIBUTE_GETTER: Type = getter_type!("attrgetter", AttributeGetter, new_attribute_getter, get_attributes);
pub static METHOD_CALLER: Type = getter_type!("methodcaller", MethodCaller, new_method_caller, call_method);

#[derive(Clone)]
pub struct ItemGetter {
    made_with: Call,
}

#[derive(Clone)]
pub struct AttributeGetter {
    made_with: Call,
    /// The parts of every dotted name in a row, each with whether it ends its name.
    steps: Vec<(Name, bool)>,
}

#[derive(Clone)]
pub struct MethodCaller {
    /// Its first argument is the name.
    made_with: Call,
    name: Name,
}

impl Object for ItemGetter {
    fn class(&self) -> &'static Type {
        &ITEM_GETTER
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.made_with.trace(tracer);
    }
}

impl Object for AttributeGetter {
    fn class(&self) -> &'static Type {
        &ATTRIBUTE_GETTER
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.made_with.trace(tracer);
    }

    fn extra_bytes(&self) -> usize {
        self.steps.capacity() * size_of::<(Name, bool)>()
    }
}

impl Object for MethodCaller {
    fn class(&self) -> &'static Type {
        &METHOD_CALLER
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.made_with.trace(tracer);
    }
}

#[inline]
fn check_arguments(name: &str, args: Args<'_>, most: usize) -> Res<()> {
    if !args.keywords.is_empty() {
        fail!(TypeError, "{name}() takes no keyword arguments");
    }
    if !(1..=most).contains(&args.positional.len()) {
        fail!(TypeError, "{name} expected 1 argument, got {}", args.positional.len());
    }
    Ok(())
}

/// The getter, and the one object that it is applied to.
#[inline]
fn operands<T: Object>(vm: &mut Vm, name: &str, args: Args<'_>) -> Res<(Ref<T>, Value)> {
    let (this, args) = args.split_first();
    check_arguments(name, args, 1)?;
    Ok((Ref::from_arg(vm, this)?, args.positional[0]))
}

fn new_item_getter(vm: &mut Vm, args: Args<'_>) -> Res {
    check_arguments("itemgetter", args, usize::MAX)?;
    let made_with = Call::store(vm, args)?;
    Ok(vm.new_object(ItemGetter { made_with })?.into())
}

fn get_items(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, object) = operands::<ItemGetter>(vm, "itemgetter", args)?;
    let keys = vm[this].made_with.positional;
    if let [key] = vm[keys][..] {
        return vm.get_item(object, key);
    }
    let items = vm.items(keys.into())?.into_iter().map(|key| vm.get_item(object, key)).collect::<Res<Vec<_>>>()?;
    vm.new_tuple(&items)
}

fn new_attribute_getter(vm: &mut Vm, args: Args<'_>) -> Res {
    check_arguments("attrgetter", args, usize::MAX)?;
    let mut steps = Vec::new();
    for &path in args.positional {
        let Some(path) = vm.as_text(path) else { fail!(TypeError, "attribute name must be a string") };
        vm.charge(path.len())?;
        vm.reserve((steps.len() + path.len()).saturating_mul(2 * size_of::<(Name, bool)>()))?;
        let mut parts = path.split('.').peekable();
        while let Some(part) = parts.next() {
            steps.push((vm.script_name(part)?, parts.peek().is_none()));
        }
    }
    let made_with = Call::store(vm, args)?;
    Ok(vm.new_object(AttributeGetter { made_with, steps })?.into())
}

fn attribute(vm: &mut Vm, object: Value, name: Name) -> Res {
    vm.get_attr(object, name).map_err(|raise| vm.name_missing_attribute(raise, object, name))
}

fn get_attributes(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, object) = operands::<AttributeGetter>(vm, "attrgetter", args)?;
    if let [(name, _)] = vm[this].steps[..] {
        return attribute(vm, object, name);
    }
    let mut found = crate::runtime::heap::Tuple::new();
    let mut current = object;
    vm.charge(vm[this].steps.len())?;
    for position in 0..vm[this].steps.len() {
        let (name, is_last) = vm[this].steps[position];
        current = attribute(vm, current, name)?;
        if is_last {
            found.push(std::mem::replace(&mut current, object));
        }
    }
    if let [only] = found[..] { Ok(only) } else { vm.new_tuple(&found) }
}

fn new_method_caller(vm: &mut Vm, args: Args<'_>) -> Res {
    let Some(&name) = args.positional.first() else {
        fail!(TypeError, "methodcaller needs at least one argument, the method name");
    };
    let Some(name) = vm.as_text(name) else { fail!(TypeError, "method name must be a string") };
    let (name, made_with) = (vm.script_name(&name)?, Call::store(vm, args)?);
    Ok(vm.new_object(MethodCaller { made_with, name })?.into())
}

fn call_method(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, object) = operands::<MethodCaller>(vm, "methodcaller", args)?;
    let MethodCaller { made_with, name } = vm[this];
    let method = attribute(vm, object, name)?;
    let (positional, keywords) = (vm.items(made_with.positional.into())?, made_with.keyword_pairs(vm)?);
    vm.nested(|vm| vm.call_with(method, Args { positional: &positional[1..], keywords: &keywords }))
}

/// Keywords cannot be given through `__reduce__`, so a `partial` holds them.
fn reduce(vm: &mut Vm, this: Value, made_with: Call) -> Res {
    let (mut maker, keywords) = (vm.type_of(this), made_with.keyword_pairs(vm)?);
    if !keywords.is_empty() {
        let partial = vm.import_member("functools", "partial")?;
        maker = vm.call_with(partial, Args { positional: &[maker], keywords: &keywords })?;
    }
    vm.new_tuple(&[maker, made_with.positional.into()])
}

pub static FORMS: &[Form] = &[
    Form::reduced(&ITEM_GETTER, None),
    Form::reduced(&ATTRIBUTE_GETTER, None),
    Form::new(&METHOD_CALLER, save_caller, load_caller).stage(crate::state::Stage::Walking),
];

fn save_caller(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<MethodCaller>::from_arg(vm, value)?;
    Ok(vec![vm[this].made_with.positional.into(), vm[this].made_with.keywords.into()])
}

fn load_caller(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let call = Call { positional: parts.take(&vm.heap)?, keywords: parts.take(&vm.heap)? };
    let (positional, keywords) = (vm[call.positional].to_vec(), call.keyword_pairs(vm)?);
    let made = new_method_caller(vm, Args { positional: &positional, keywords: &keywords })?;
    let made = Ref::<MethodCaller>::from_arg(vm, made)?;
    Ok(Box::new(vm[made].clone()))
}
