//! The current context, of which each task has its own, and the ready-made ones.

use super::context::{self, Context};
use super::math::{Conditions, Rounding, Settings};
use crate::builtins::generator::Generator;
use crate::eval::vm::Local;
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(getcontext, "decimal.getcontext()"),
    native!(setcontext, "decimal.setcontext(context, /)"),
    native!(
        raw localcontext,
        "decimal.localcontext(ctx=, prec=, rounding=, Emin=, Emax=, capitals=, clamp=, flags=, traps=)"
    ),
    native!(ieee_context, "decimal.IEEEContext(bits, /)"),
    constant!(|vm: &mut Vm| template(vm, Template::Default), "decimal.DefaultContext"),
    constant!(|vm: &mut Vm| template(vm, Template::Basic), "decimal.BasicContext"),
    constant!(|vm: &mut Vm| template(vm, Template::Extended), "decimal.ExtendedContext"),
];

/// For tasks and checkpoints. None stands for a context that has not been made yet.
pub static SWITCHES: &[Native] = &[
    native!(context_in_use, "_decimal_contexts.context_in_use()"),
    native!(enter_context, "_decimal_contexts.enter_context(context, /)"),
    native!(leave_context, "_decimal_contexts.leave_context(outer, /)"),
    native!(overwrite, "_decimal_contexts.overwrite(context, model, /)"),
];

#[derive(Clone, Copy)]
enum Template {
    Default,
    Basic,
    Extended,
}

const SERIOUS: Conditions = Conditions::ANY_INVALID.with(Conditions::DIVISION_BY_ZERO).with(Conditions::OVERFLOW);

/// In the order of [`Template`].
const TEMPLATES: [Context; 3] = [
    Context::standard(28, Rounding::HalfEven, SERIOUS),
    Context::standard(9, Rounding::HalfUp, SERIOUS.with(Conditions::UNDERFLOW).with(Conditions::CLAMPED)),
    Context::standard(9, Rounding::HalfEven, Conditions::NONE),
];

/// Each is made on first use.
#[derive(Clone, Default)]
struct Contexts {
    current: Option<This<Ref<Context>>>,
    templates: [Option<Ref<Context>>; 3],
    /// How many `localcontext` blocks and steps of tasks are open in this run, and what the outermost one displaced.
    open_blocks: usize,
    displaced: Option<This<Ref<Context>>>,
    /// The manager of each open block that is inside a generator, and that generator. Neither is kept alive.
    in_generators: Vec<(Value, Id<Generator>)>,
}

impl Contexts {
    fn open_block(&mut self) {
        if self.open_blocks == 0 {
            self.displaced = self.current;
        }
        self.open_blocks += 1;
    }

    fn close_block(&mut self) {
        self.open_blocks = self.open_blocks.saturating_sub(1);
    }
}

impl Local for Contexts {
    fn trace(&self, tracer: &mut Tracer) {
        let templates = self.templates.iter().flatten().map(|&template| Value::from(template));
        let held = self.current.iter().chain(&self.displaced).map(|context| context.value);
        held.chain(templates).for_each(|value| tracer.value(value));
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.in_generators[..])
    }

    fn run_ended(&mut self, was_stopped: bool) {
        if was_stopped && self.open_blocks > 0 {
            self.current = self.displaced;
        }
        (self.open_blocks, self.displaced) = (0, None);
    }
}

fn template(vm: &mut Vm, which: Template) -> Res<Ref<Context>> {
    if let Some(template) = vm.local::<Contexts>().templates[which as usize] {
        return Ok(template);
    }
    let template = vm.new_object(TEMPLATES[which as usize])?;
    vm.local::<Contexts>().templates[which as usize] = Some(template);
    Ok(template)
}

/// A copy of `DefaultContext`.
pub fn from_template(vm: &mut Vm) -> Res<Ref<Context>> {
    let template = template(vm, Template::Default)?;
    context::copy(vm, template)
}

#[inline]
fn current(vm: &mut Vm) -> Res<This<Ref<Context>>> {
    if let Contexts { current: Some(current), in_generators, .. } = vm.local::<Contexts>()
        && in_generators.is_empty()
    {
        return Ok(*current);
    }
    end_abandoned_blocks(vm)?;
    if let Some(current) = vm.local::<Contexts>().current {
        return Ok(current);
    }
    let template = template(vm, Template::Default)?;
    make_current(vm, template.into())?;
    current(vm)
}

fn end_abandoned_blocks(vm: &mut Vm) -> Res<()> {
    let mut blocks = std::mem::take(&mut vm.local::<Contexts>().in_generators);
    if blocks.is_empty() {
        return Ok(());
    }
    blocks.retain(|&(manager, generator)| vm.heap.is_alive(manager) && vm.heap.is_alive(generator.into()));
    let generators: Vec<_> = blocks.iter().map(|&(_, generator)| generator).collect();
    vm.local::<Contexts>().in_generators = blocks;
    vm.close_if_abandoned(&generators)
}

fn context_in_use(vm: &mut Vm) -> Res<Option<Value>> {
    Ok(vm.local::<Contexts>().current.map(|current| current.value))
}

fn overwrite(vm: &mut Vm, context: Ref<Context>, model: Ref<Context>) -> Res<()> {
    vm[context] = vm[model];
    Ok(())
}

/// Returns the context that it replaces.
fn switch_to(vm: &mut Vm, context: Option<Value>) -> Res<Option<Value>> {
    let replaced = context_in_use(vm)?;
    if !vm.follows_first_revision() {
        let context = context.and_then(|value| Some(This { value, inner: vm.heap.downcast(value)? }));
        vm.local::<Contexts>().current = context;
    }
    Ok(replaced)
}

fn enter_context(vm: &mut Vm, context: Option<Value>) -> Res<Option<Value>> {
    vm.local::<Contexts>().open_block();
    switch_to(vm, context)
}

fn leave_context(vm: &mut Vm, outer: Option<Value>) -> Res<Option<Value>> {
    // A block that ended later would put its outer context back in another task.
    end_abandoned_blocks(vm)?;
    vm.local::<Contexts>().close_block();
    switch_to(vm, outer)
}

#[inline]
pub fn get(vm: &mut Vm) -> Res<Ref<Context>> {
    Ok(current(vm)?.inner)
}

/// The context that an optional argument names.
pub fn or_given(vm: &mut Vm, given: Value) -> Res<Ref<Context>> {
    if matches!(given, Value::Unbound | Value::None) {
        let current = get(vm)?;
        // The caller may go on to run a script, which may replace it.
        vm.root(current);
        return Ok(current);
    }
    vm.heap.downcast(given).ok_or_else(|| error!(TypeError, "optional argument must be a context"))
}

fn getcontext(vm: &mut Vm) -> Res {
    Ok(current(vm)?.value)
}

fn setcontext(vm: &mut Vm, context: Value) -> Res<()> {
    end_abandoned_blocks(vm)?;
    make_current(vm, context)
}

/// A ready-made context is copied, so that use does not change it.
fn make_current(vm: &mut Vm, mut value: Value) -> Res<()> {
    let Some(mut inner) = vm.heap.downcast::<Context>(value) else { fail!(TypeError, "argument must be a context") };
    if vm.local::<Contexts>().templates.iter().flatten().any(|&template| value == Value::from(template)) {
        inner = vm.new_object(Context { flags: Conditions::NONE, ..vm[inner] })?;
        value = inner.into();
    }
    vm.local::<Contexts>().current = Some(This { value, inner });
    Ok(())
}

fn ieee_context(vm: &mut Vm, bits: Value) -> Res<Ref<Context>> {
    let Some(bits) = context::word(vm, bits)? else { fail!(TypeError, "an integer is required") };
    if !(1..=512).contains(&bits) || bits % 32 != 0 {
        fail!(ValueError, "argument must be a multiple of 32, with a maximum of 512");
    }
    let emax = 3 << (bits / 16 + 3);
    let settings = Settings { precision: 9 * bits / 32 - 2, emin: 1 - emax, emax, clamp: true, ..Settings::WIDEST };
    vm.new_object(Context { settings, flags: Conditions::NONE, traps: Conditions::NONE })
}

/// What `localcontext` returns: the contexts that it makes current on entry and on exit.
#[derive(Clone, Copy)]
pub struct ContextManager {
    pub inside: Value,
    pub outside: Value,
}

impl Object for ContextManager {
    fn class(&self) -> &'static Type {
        &CONTEXT_MANAGER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.inside);
        tracer.value(self.outside);
    }
}

pub static CONTEXT_MANAGER: Type = Type::new("decimal.ContextManager").inert().members(&[&[
    native!(enter, "ContextManager.__enter__(self)"),
    native!(exit, "ContextManager.__exit__(self, kind=, error=, traceback=, /)"),
]]);

fn localcontext(vm: &mut Vm, args: Args<'_>) -> Res {
    let (model, changes) = args.split_first();
    let outside = getcontext(vm)?;
    vm.root(outside);
    let model = or_given(vm, model)?;
    let inside = context::copy(vm, model)?;
    context::configure(vm, inside, changes.positional)?;
    Ok(vm.new_object(ContextManager { inside: inside.into(), outside })?.into())
}

fn enter(vm: &mut Vm, this: Ref<ContextManager>) -> Res {
    let inside = vm[this].inside;
    vm.local::<Contexts>().open_block();
    setcontext(vm, inside)?;
    vm.charge_items(vm.frames.len())?;
    if let Some(generator) = vm.generator_around().filter(|_| !vm.follows_first_revision()) {
        vm.local::<Contexts>().in_generators.push((this.into(), generator));
    }
    Ok(inside)
}

fn exit(vm: &mut Vm, this: Ref<ContextManager>) -> Res<()> {
    let contexts = vm.local::<Contexts>();
    contexts.close_block();
    contexts.in_generators.retain(|&(manager, _)| manager != this.into());
    setcontext(vm, vm[this].outside)
}
