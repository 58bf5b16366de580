//! What the [`Dispatcher`](super::Dispatcher) needs of an embedding. It converts values and runs callables, and decides
//! nothing.

use std::sync::Arc;
use std::time::Duration;

use super::{CallId, Declaration, Registry, Signal, Slot, Verdict};
use crate::builtins::handle::Exposure;
use crate::eval::vm::{Manual, Stream};
use crate::host::values::Blocked;
use crate::prelude::*;

/// What a tool or a hook returned or raised.
pub type Answer<E> = Result<<E as Embedder>::Value, <E as Embedder>::Failure>;

/// How a call ended.
pub struct Outcome<A> {
    /// None if it was given up before it was done.
    pub answer: Option<A>,
    pub duration: Duration,
}

impl<A> Outcome<A> {
    /// Of a call whose tool did not run.
    pub fn without_running(answer: A) -> Self {
        Self { answer: Some(answer), duration: Duration::ZERO }
    }
}

/// A tool, or a member of an exposed object. Its declaration has its signature.
pub struct Callee<F> {
    pub declaration: Arc<Declaration>,
    pub function: F,
}

/// A call that has been admitted.
pub struct Call<E: Embedder> {
    pub ticket: u64,
    pub id: CallId,
    pub callee: Callee<E::Function>,
    pub arguments: E::Arguments,
}

/// What a failure means for the run.
pub enum Nature<V> {
    /// It is raised in the script.
    Exception,
    /// It ends the run, with this value.
    Finish(V),
    /// It cancels the run.
    Cancellation,
}

/// A method that ends the run for a reason of the embedder's own notes that reason, and returns `Stop::Host`.
pub trait Embedder: Sized + Send + 'static {
    type Value: Send;
    type Failure: Send;
    type Arguments: Send;
    type Function: Send;
    /// What [`within`](Self::within) needs.
    type Access;

    fn signal(&self) -> &Signal;

    fn registry(&self) -> &Registry;

    /// Prepares for a stretch of work in which the embedder's values are used or dropped.
    fn access(&mut self) -> Self::Access;

    fn within<T>(access: Self::Access, work: impl FnOnce() -> T) -> T;

    /// Whether the embedder has a reason of its own to end the run.
    fn has_failed(&self) -> bool;

    // Calls.

    /// The tool at this position in the registry.
    fn tool(&mut self, position: usize) -> Res<Callee<Self::Function>>;

    fn manual(&mut self, position: usize) -> Res<Manual>;

    /// A member that `exposure` lists.
    fn member(&mut self, exposure: &Exposure, name: &str) -> Res<Callee<Self::Function>>;

    /// Makes what stands for the class of this name in the tools' signatures, if there is one.
    fn class_named(&mut self, _vm: &mut Vm, _name: &str) -> Res<Option<Value>> {
        Ok(None)
    }

    /// Copies arguments out of the sandbox, and gives the memory that the copies take. A refusal comes with its argument.
    fn copy_arguments(
        &mut self,
        vm: &mut Vm,
        callee: &Callee<Self::Function>,
        arguments: &[(Slot, Value)],
    ) -> Result<(Self::Arguments, usize), (Option<Slot>, Blocked)>;

    /// The same arguments, for the ledger.
    fn share(&mut self, arguments: &Self::Arguments) -> Self::Arguments;

    /// Runs a tool. It gives the outcome if the call ended on this thread, which one that `overlaps` must not use.
    /// Otherwise the call goes on in the background, once fewer than `max_concurrent_tools` do, and tells the [`Signal`]
    /// when it first has to wait and when it is done.
    fn launch(&mut self, vm: &Vm, call: &Call<Self>, overlaps: bool) -> Res<Option<Outcome<Answer<Self>>>>;

    /// Takes a call out of the background. One that is not done is cancelled.
    fn withdraw(&mut self, ticket: u64) -> Res<Outcome<Answer<Self>>>;

    /// Blocks until one of `tickets` is done, and gives the one that was done first. None once `timeout` has passed.
    fn wait(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>>;

    /// Blocks until one of `tickets` is done or the run has to end.
    fn wait_until_done(&mut self, vm: &mut Vm, tickets: &[u64]) -> Res<u64> {
        loop {
            if let Some(ticket) = self.wait(tickets, vm.time_left())? {
                return Ok(ticket);
            }
            vm.poll()?;
        }
    }

    // Answers.

    fn copy_result(&mut self, vm: &mut Vm, result: &Self::Value) -> Result<Value, Blocked>;

    /// Completes "the result cannot enter the sandbox" with what the host can do about it.
    fn advice_on_results(&self) -> &'static str;

    fn nature(&mut self, failure: &Self::Failure) -> Res<Nature<Self::Value>>;

    /// The class and the arguments of the exception that a script gets, as [`tool_exception`](crate::host::values::failures::tool_exception) takes them.
    fn failure_parts(&mut self, vm: &mut Vm, failure: &Self::Failure) -> Res<(String, Vec<Value>)>;

    /// The memory that keeping it takes.
    fn bytes_of_failure(&mut self, failure: &Self::Failure) -> Res<usize>;

    fn text(&mut self, text: &str) -> Self::Value;

    // Hooks. Each blocks until it has its answer.

    /// Asks the function of a tool that needs approval only for some calls.
    fn needs_approval(&mut self, vm: &mut Vm, call: &Call<Self>) -> Res<Result<bool, Self::Failure>>;

    fn has_approver(&self) -> bool;

    fn ask_approver(&mut self, vm: &mut Vm, call: &Call<Self>) -> Res<Verdict<Self>>;

    fn has_guard(&self) -> bool;

    fn guard(&mut self, vm: &mut Vm, call: &Call<Self>, result: Self::Value) -> Res<Answer<Self>>;

    // The rest is as in [`Host`](crate::eval::vm::Host).

    fn poll(&mut self) -> Res<()>;

    fn output(&mut self, stream: Stream, text: &str) -> Res<()>;

    fn now_ns(&mut self) -> Res<i128>;

    fn monotonic_ns(&mut self) -> Res<i64>;

    fn supplies_time(&self) -> bool {
        false
    }
}
