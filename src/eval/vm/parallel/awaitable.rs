//! A call of a tool as scripts hold it: it is made when it is awaited, and not otherwise.

use super::{Placeholder, ToolKind};
use crate::eval::compile::call_uses::Use;
use crate::prelude::*;
use crate::runtime::heap::ToolId;

type Call = Ref<Placeholder>;

pub static TOOL_CALL: Type = Type::new("tool_call").inert().members(&[&[
    native!(begin_waiting, "tool_call.__await__(self)"),
    native!(close, "tool_call.close(self)"),
    native!(raw step, "tool_call.send(self, ...)"),
    native!(raw step, "tool_call.throw(self, ...)"),
    native!(repr, "tool_call.__repr__(self)"),
    native!(|vm: &mut Vm, this: Call| look_at(vm, this).map(|()| true), "tool_call.__bool__(self)"),
    native!(equals, "tool_call.__eq__(self, other, /)"),
    getter!(tool_name, "tool_call.__name__"),
    getter!(tool_name, "tool_call.__qualname__"),
]]);

pub static DEFER: Native = native!(raw defer, "defer(tool, ...)").pure();

fn defer(vm: &mut Vm, args: Args<'_>) -> Res {
    let [callee, positional @ ..] = args.positional else { unreachable!("it is bound to a tool") };
    match *callee {
        Value::Tool(tool) if matches!(vm.kind_of(tool), Some(ToolKind::Function { .. })) => {
            vm.deferred_call(tool, Args::new(positional))
        }
        _ => vm.call(*callee, positional),
    }
}

fn tool_name(vm: &mut Vm, this: Call) -> Res<String> {
    Ok(vm.name_text(vm[this].tool.name()).to_owned())
}

fn begin_waiting(vm: &mut Vm, this: Call) -> Res {
    vm.finalize_before_call()?;
    vm.call_library("_event_loop", "await_call", &[this.into()])
}

fn close(vm: &mut Vm, this: Call) -> Res<()> {
    if vm[this].is_awaited && vm[this].ticket.is_some() {
        fail!(RuntimeError, "this tool call is being awaited: cancel its task instead");
    }
    vm.cancel_call(this);
    Ok(())
}

fn step(_: &mut Vm, _: Args<'_>) -> Res {
    Err(unsupported!("event-loop", "a tool call cannot be driven by hand: await it, or give it to asyncio.create_task"))
}

/// Any object can be printed, tested and compared, so a missing `await` would otherwise give a wrong answer silently.
fn look_at(vm: &mut Vm, this: Call) -> Res<()> {
    if vm[this].lacks_await && !vm[this].is_spent {
        let name = tool_name(vm, this)?;
        fail!(TypeError, "{name}() is async and has not run, so it has no result yet: add 'await' before the call");
    }
    Ok(())
}

fn repr(vm: &mut Vm, this: Call) -> Res<String> {
    look_at(vm, this)?;
    Ok(format!("<call of tool {}>", tool_name(vm, this)?))
}

fn equals(vm: &mut Vm, this: Call, other: Value) -> Res {
    if vm.heap.object::<Placeholder>(other).is_none() {
        look_at(vm, this)?;
    }
    Ok(if other == this.into() { Value::True } else { Value::NotImplemented })
}

impl Vm {
    pub fn new_awaitable(&mut self, tool: ToolId, args: Args<'_>) -> Res<Call> {
        self.new_placeholder(tool, args).inspect(|&call| self[call].is_adopted = true)
    }

    /// The call of an async tool. As with a coroutine, the arguments are bound now and read when it runs.
    pub(super) fn coroutine_call(&mut self, tool: ToolId, args: Args<'_>, usage: Use) -> Res {
        self.settle()?;
        self.check_call(tool, args)?;
        let call = self.new_awaitable(tool, args)?;
        self[call].lacks_await = !usage.may_be_awaited();
        self.watch_until_awaited(call).map(|()| call.into())
    }

    /// The call of a sync tool that is sure to be awaited. It has its arguments as they are now, if they are plain.
    pub(super) fn deferred_call(&mut self, tool: ToolId, args: Args<'_>) -> Res {
        let call = self.new_awaitable(tool, args)?;
        self.freeze_arguments(call)?;
        self.watch_until_awaited(call).map(|()| call.into())
    }

    /// What to add to the text of an error about a call that was used as if it were its result.
    pub(in crate::eval::vm) fn advice_on_missing_await(&self, message: &str) -> Option<&'static str> {
        let mut words = message.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_about_call = self.parallel.has_awaitables && words.any(|word| word == TOOL_CALL.name);
        is_about_call.then_some(". It is the call of an async tool, and not its result: add 'await' before the call")
    }
}
