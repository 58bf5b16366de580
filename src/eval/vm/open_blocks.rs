//! For a `with` block whose effect reaches past the generator that it stands in, as that of a decimal context does.
//!
//! CPython closes an abandoned generator at once, and so ends its blocks. Here whatever a block affects has to ask.

use hashbrown::HashSet;

use super::{Frame, Scope};
use crate::builtins::generator::{Generator, State};
use crate::prelude::*;

impl Vm {
    /// The generator that would keep a block open, if one were entered now and the generator then yielded.
    pub fn generator_around(&self) -> Option<Id<Generator>> {
        // The generator behind a `@contextmanager` lasts as long as the block that uses it.
        let is_contextlib = |frame: &Frame| matches!(self.codes[frame.code].scope, Scope::Module(module) if self.module_name(module) == "contextlib");
        let driven = self.frames.windows(2).rev().filter(|pair| !is_contextlib(&pair[0]));
        driven.filter_map(|pair| self.generator_of(&pair[1])).find(|&generator| self.is_generator(generator.into()))
    }

    /// Closes those of these generators that nothing holds any more.
    #[cold]
    pub fn close_if_abandoned(&mut self, generators: &[Id<Generator>]) -> Res<()> {
        self.charge_items(generators.len())?;
        let waiting = generators.iter().filter(|&&id| matches!(self[id].state, State::Yielded | State::Delegating));
        let mut distant: HashSet<Value> = waiting.map(|&id| id.into()).collect();
        self.drop_those_nearby(&mut distant)?;
        if distant.is_empty() || self.finalizers.is_idle() { Ok(()) } else { self.finalize_unless_reachable(distant) }
    }
}
