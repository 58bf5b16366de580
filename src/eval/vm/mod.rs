//! Runs instructions.
//!
//! The work is split in two. [`quick`] is a loop over the common cases that neither fail, collect nor call a native's
//! body. It hands any other instruction to [`step`], which applies the general rules and returns to it.

mod abandoned;
mod advice;
mod arguments;
mod attributes;
mod calls;
pub(crate) mod clocks;
mod definitions;
mod entry;
mod f_strings;
mod fibers;
pub mod files;
mod finalize;
mod frame;
mod globals;
mod host;
mod import;
mod intrinsics;
mod link;
mod loops;
mod mapped;
mod modules;
mod mounted;
mod open_blocks;
mod output;
mod parallel;
mod patterns;
mod plainly;
mod quick;
mod resume;
mod roots;
mod run;
mod step;
mod unawaited;
mod unwind;
mod variables;
mod weak;

use std::sync::Arc;

pub use frame::{Frame, Resume};
pub use globals::{Globals, HELPERS, Loading, MAIN};
pub use host::{Host, Manual, Search, ToolKind};
pub use link::{Linked, Scope, whole_code};
pub use output::{Output, Stream};
pub use parallel::{DEFER, Placeholder, TOOL_CALL, TOOL_CALL_FORMS};
pub use resume::{Outcome, Resumption};
pub use roots::Local;
pub use run::{Cause, Failure};

pub use crate::security::Hold;

use crate::builtins::traceback::Location;
use crate::config::Config;
use crate::prelude::*;
use crate::runtime::heap::Arena;
use crate::runtime::native::Library;
use crate::runtime::object::{Cache, Names};
use crate::security::{Memory, Meter};

/// One interpreter: its objects, variables and modules, and the run in progress.
#[derive(Default)]
pub struct Vm {
    pub heap: Heap,
    pub config: Config,
    pub(crate) library: Arc<Library>,
    pub(crate) codes: Arena<Linked>,
    /// The registers of all frames. A full window lies behind the base of each.
    pub(crate) stack: Vec<Value>,
    pub(crate) frames: Vec<Frame>,
    /// The values that natives are using.
    pub(crate) roots: Vec<Value>,
    pub(crate) globals: Globals,
    pub(crate) names: Names,
    pub(crate) cache: Cache,
    /// See [`Vm::forgo_shortcuts`].
    pub(crate) forgoes_shortcuts: bool,
    pub(crate) meter: Meter,
    pub(crate) memory: Memory,
    pub(crate) output: Output,
    pub(crate) finalizers: finalize::Finalizers,
    pub(crate) unawaited: unawaited::Unawaited,
    pub(crate) parallel: parallel::Parallel,
    pub(crate) fibers: fibers::Fibers,
    /// What the generator whose frame has this index yields into, while a native runs it.
    pub(crate) sink: Option<(usize, crate::runtime::protocol::Sink)>,
    /// Absent between runs, and while a tool is being called.
    pub(crate) host: Option<Box<dyn Host>>,
    /// See [`Vm::follows_first_revision`].
    pub(crate) is_of_first_revision: bool,
    /// The tools that scripts have named or may hold, and the namespaces that came with a checkpoint.
    pub(crate) named_tools: hashbrown::HashSet<Name>,
    /// Present only in a workspace. It is in no fork and no checkpoint.
    pub(crate) files: Option<crate::eval::vm::files::Mount>,
    /// The state that library modules keep.
    pub(crate) locals: Vec<Box<dyn Local>>,
    /// The values of the native constants that have been read.
    pub(crate) constants: Vec<(&'static Native, Value)>,
    /// The `id()` of each value that has been asked for one. It keeps nothing alive.
    pub(crate) identities: hashbrown::HashMap<Value, i64>,
    pub(crate) identities_given: i64,
    pub(crate) random_state: u64,
    pub(crate) clocks: clocks::Clocks,
    pub(crate) keyword_keys: crate::runtime::protocol::KeywordKeys,
    /// What the iterator that ended last gave as its value, or unbound. It is not kept alive.
    pub(crate) end_value: Value,
    /// The containers whose `repr` is in progress.
    pub(crate) being_shown: Vec<Value>,
    /// The script frames that a [`Stop`](crate::runtime::raise::Stop) has passed through, innermost first.
    pub(crate) stop_trace: Vec<Location>,
}

impl Vm {
    /// `seed` decides string hashes and random numbers, unless the configuration fixes them.
    pub fn new(config: Config, library: Arc<Library>, seed: u64) -> Self {
        let mut vm = Self { random_state: config.random_seed.unwrap_or(seed), config, library, ..Self::default() };
        vm.heap.strings.hash_seed = vm.random_u64();
        vm
    }

    /// An independent copy of all that persists between runs. No frame may be running.
    pub fn duplicate(&self) -> Self {
        Self {
            heap: self.heap.clone(),
            config: self.config.clone(),
            library: self.library.clone(),
            codes: self.codes.clone(),
            globals: self.globals.clone(),
            names: self.names.clone(),
            memory: self.memory.clone(),
            finalizers: self.finalizers.clone(),
            locals: self.locals.iter().map(|local| local.clone_local()).collect(),
            constants: self.constants.clone(),
            named_tools: self.named_tools.clone(),
            identities: self.identities.clone(),
            identities_given: self.identities_given,
            random_state: self.random_state,
            clocks: self.clocks.clone(),
            files: self.files.clone(),
            forgoes_shortcuts: self.forgoes_shortcuts,
            ..Self::default()
        }
    }

    /// The next number of this interpreter's own sequence (SplitMix64).
    pub fn random_u64(&mut self) -> u64 {
        self.random_state = self.random_state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.random_state ^ self.random_state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// Runs the top frame, which was pushed with [`Resume::Native`], until it returns or suspends.
    #[inline(always)]
    fn execute(&mut self) -> Res {
        self.execute_above(self.frames.len())
    }

    /// The same for the frame at this depth, which may have called others.
    fn execute_above(&mut self, depth: usize) -> Res {
        let scope = self.scope();
        loop {
            let outcome = if self.parallel.is_careful() {
                self.run_carefully()
            } else if self.forgoes_shortcuts {
                self.run_plainly()
            } else {
                match self.run_quickly::<false>() {
                    quick::Exit::Left(value) => return Ok(value),
                    quick::Exit::Step => self.step_or_call(self.current_op()),
                }
            };
            match outcome {
                Ok(Value::Unbound) if self.finalizers.is_due() => self.finalize_between_instructions(depth)?,
                Ok(Value::Unbound) => {}
                Ok(value) => return Ok(value),
                Err(raise) => self.handle_failure(raise, depth)?,
            }
            self.release(scope);
        }
    }
}

impl<T> std::ops::Index<T> for Vm
where
    Heap: std::ops::Index<T>,
{
    type Output = <Heap as std::ops::Index<T>>::Output;

    #[inline(always)]
    fn index(&self, handle: T) -> &Self::Output {
        &self.heap[handle]
    }
}

impl<T> std::ops::IndexMut<T> for Vm
where
    Heap: std::ops::IndexMut<T>,
{
    #[inline(always)]
    fn index_mut(&mut self, handle: T) -> &mut Self::Output {
        &mut self.heap[handle]
    }
}
