//! The first step of a call: finding what is called, and fitting the arguments to its signature.

use smallvec::SmallVec;

use super::{Callee, Dispatcher, Embedder, Signature};
use crate::builtins::handle;
use crate::host::values::Blocked;
use crate::prelude::*;
use crate::runtime::raise::Stop;

const REFUSAL_OPERATIONS: usize = 20;

/// How a tool gets one argument.
#[derive(Clone, Copy)]
pub enum Slot {
    /// It must stay positional, and has this index.
    Position(usize),
    /// By the name with this index in the signature.
    Parameter(usize),
    /// By a name that the signature does not list.
    Keyword(StrId),
}

type Slots = SmallVec<[(Slot, Value); 4]>;

impl Slot {
    #[inline]
    pub fn of_keyword(vm: &Vm, signature: &Signature, name: StrId) -> Self {
        let index = signature.names.iter().position(|known| known == vm.str(name));
        // The name of a positional-only parameter is free for `**kwargs`.
        index.filter(|&index| index >= signature.positional_only).map_or(Self::Keyword(name), Self::Parameter)
    }

    /// The name of its parameter, or else its position from 1.
    pub fn label(self, vm: &Vm, signature: &Signature) -> String {
        match self {
            Self::Position(index) if index >= signature.positional => (index + 1).to_string(),
            Self::Position(index) | Self::Parameter(index) => signature.names[index].clone(),
            Self::Keyword(name) => vm.str(name).to_owned(),
        }
    }
}

/// A call whose arguments fit, and are the embedder's values.
pub struct BoundCall<E: Embedder> {
    pub callee: Callee<E::Function>,
    pub arguments: E::Arguments,
    /// The memory that the arguments take.
    pub bytes: usize,
    /// How many arguments the script gave by position.
    positional: usize,
}

impl<E: Embedder> BoundCall<E> {
    /// The names under which the tool takes the last positional arguments.
    pub fn renamed_parameters(&self) -> Vec<String> {
        let signature = self.callee.declaration.signature();
        let kept = signature.kept_positional(self.positional);
        signature.names.get(kept..self.positional).unwrap_or_default().to_vec()
    }
}

impl<E: Embedder> Dispatcher<E> {
    /// What is called, and the arguments that are for it.
    #[inline]
    fn find<'a>(&mut self, vm: &Vm, name: &str, args: Args<'a>) -> Res<(Callee<E::Function>, Args<'a>)> {
        self.check_running()?;
        match self.embedder.registry().position(name) {
            Some(position) => Ok((self.embedder.tool(position)?, args)),
            None => {
                let (exposure, member, args) = handle::resolve_use(vm, name, args)?;
                Ok((self.embedder.member(&exposure, member)?, args))
            }
        }
    }

    /// Fails unless the arguments fit the signature.
    pub(super) fn check(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()> {
        let (callee, args) = self.find(vm, name, args)?;
        callee.declaration.signature().check(vm, &callee.declaration.name, args).map_err(|raise| pay_for(vm, raise))
    }

    pub(super) fn bind(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<BoundCall<E>> {
        let (callee, args) = self.find(vm, name, args)?;
        let (name, signature) = (&callee.declaration.name, callee.declaration.signature());
        let mut slots = Slots::new();
        fill_slots(vm, signature, args, &mut slots);
        if !plainly_fit(signature, args.positional.len(), &slots) {
            signature.check(vm, name, args).map_err(|raise| pay_for(vm, raise))?;
            // Records show positional arguments under this name, and a keyword must not hide them from an approver.
            if args.keywords.iter().any(|&(keyword, _)| vm.str(keyword) == "*") {
                let refusal = Blocked::by_type("this is not a name for an argument".to_owned());
                return Err(refusal.raise(format_args!("{name}() argument *")));
            }
        }
        match self.embedder.copy_arguments(vm, &callee, &slots) {
            Ok((arguments, bytes)) => Ok(BoundCall { callee, arguments, bytes, positional: args.positional.len() }),
            Err((Some(slot), blocked)) => {
                let raise = blocked.raise(format_args!("{name}() argument {}", slot.label(vm, signature)));
                Err(pay_for(vm, raise))
            }
            Err((None, blocked)) => Err(pay_for(vm, blocked.raise(format_args!("the arguments of {name}()")))),
        }
    }

    pub(super) fn check_running(&self) -> Res<()> {
        let has_ended = self.conclusion.is_some() || self.embedder.has_failed();
        if has_ended || self.embedder.signal().is_cancelled() { Err(Stop::Host.into()) } else { Ok(()) }
    }
}

/// Wording a refusal takes as long as several plain operations.
#[cold]
fn pay_for(vm: &mut Vm, refusal: Raise) -> Raise {
    vm.surcharge(REFUSAL_OPERATIONS);
    refusal
}

/// Arguments go by name wherever the signature allows.
#[inline]
fn fill_slots(vm: &Vm, signature: &Signature, args: Args<'_>, slots: &mut Slots) {
    let kept = signature.kept_positional(args.positional.len());
    for (index, &value) in args.positional.iter().enumerate() {
        slots.push((if index < kept { Slot::Position(index) } else { Slot::Parameter(index) }, value));
    }
    for &(name, value) in args.keywords {
        slots.push((Slot::of_keyword(vm, signature, name), value));
    }
}

/// Whether each argument is for a named parameter of its own, and no required one is left out.
#[inline]
fn plainly_fit(signature: &Signature, positional: usize, slots: &Slots) -> bool {
    if positional > signature.positional || signature.names.len() > 64 {
        return false;
    }
    let mut given = 0_u64;
    for &(slot, _) in slots {
        match slot {
            Slot::Position(index) | Slot::Parameter(index) if given >> index & 1 == 0 => given |= 1 << index,
            _ => return false,
        }
    }
    signature.required.iter().enumerate().all(|(index, &is_required)| !is_required || given >> index & 1 == 1)
}
