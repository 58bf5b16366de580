//! `asyncio`: an event loop of timers and tool calls, with no I/O of its own.

use std::time::Duration;

use crate::eval::code::CodeKind;
use crate::eval::vm::{DEFER, Placeholder, TOOL_CALL, ToolKind};
use crate::prelude::*;
use crate::runtime::native::Awaiting;

pub static MODULES: &[Module] = &[
    Module::new("asyncio").awaits(&AWAITING).schema(include_str!("schema.txt")).source(include_str!("asyncio.py")),
    part("_asyncio_barrier", include_str!("_asyncio_barrier.py")),
    part("_asyncio_futures", include_str!("_asyncio_futures.py")),
    part("_asyncio_groups", include_str!("_asyncio_groups.py")),
    part("_asyncio_locks", include_str!("_asyncio_locks.py")),
    part("_asyncio_queues", include_str!("_asyncio_queues.py")),
    part("_asyncio_runs", include_str!("_asyncio_runs.py")),
    part("_asyncio_threads", include_str!("_asyncio_threads.py")),
    part("_asyncio_waiting", include_str!("_asyncio_waiting.py")),
    part("_event_loop", include_str!("_event_loop.py")),
    Module::new("_tool_calls").natives(&[FUNCTIONS, std::slice::from_ref(&DEFER)]).types(&[&TOOL_CALL]),
];

static AWAITING: Awaiting = Awaiting {
    all_arguments: &["gather"],
    first_argument: &["create_task", "ensure_future", "wait_for", "wait", "as_completed", "shield"],
    keywords: &["coro", "coro_or_future", "fut", "fs", "arg"],
};

const fn part(name: &'static str, source: &'static str) -> Module {
    Module::new(name).part_of("asyncio").awaits(&AWAITING).source(source)
}

type Call = Ref<Placeholder>;

static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm, call: Call| Ok(vm[call].is_parallel), "_tool_calls.is_parallel(call, /)"),
    native!(start, "_tool_calls.start_call(call, /)"),
    native!(Vm::finish_call, "_tool_calls.finish_call(call, /)"),
    native!(cancel, "_tool_calls.cancel_call(call, /)"),
    native!(wait, "_tool_calls.wait_for_calls(tickets, seconds, /)"),
    native!(|vm: &mut Vm| Ok(vm.monotonic_ns()? as f64 / 1e9), "_tool_calls.monotonic()"),
    native!(|vm: &mut Vm, value: Value| Ok(vm.is_tool_result(value)), "_tool_calls.is_tool_result(value, /)"),
    native!(|vm: &mut Vm, call: Call| Ok(vm.is_coroutine_tool(vm[call].tool)), "_tool_calls.is_async(call, /)"),
    native!(|vm: &mut Vm, ticket: i64| vm.ends_at_once(ticket as u64), "_tool_calls.ends_at_once(ticket, /)"),
    native!(|vm: &mut Vm| Ok(vm.take_time_blocked()?.as_secs_f64()), "_tool_calls.seconds_blocked()"),
    native!(note_queued, "_tool_calls.note_queued(call, /)"),
    native!(note_task, "_tool_calls.note_task(call, /)"),
    native!(|vm: &mut Vm| Ok(vm.parallel.event_loop.bound()), "_tool_calls.running_loop()"),
    native!(Vm::open_async_generators, "_tool_calls.open_async_generators()"),
    native!(Vm::finalize_promptly, "_tool_calls.finalize_abandoned()"),
    native!(makes_coroutines, "_tool_calls.makes_coroutines(function, /)"),
    native!(set_running_loop, "_tool_calls.set_running_loop(loop, /)"),
];

/// The call's ticket, or None for one that only `finish_call` can run.
fn start(vm: &mut Vm, call: Call) -> Res<Option<i64>> {
    if vm.can_start(call) {
        vm.start_call(call)?;
    }
    Ok(vm[call].ticket.map(|ticket| ticket as i64))
}

fn note_queued(vm: &mut Vm, call: Call) -> Res<()> {
    if std::mem::replace(&mut vm[call].is_awaited, true) {
        fail!(RuntimeError, "cannot reuse already awaited coroutine: call the tool again");
    }
    vm.parallel.has_queued_calls = true;
    Ok(())
}

fn note_task(vm: &mut Vm, call: Call) -> Res<()> {
    vm[call].has_task = true;
    Ok(())
}

fn cancel(vm: &mut Vm, call: Call) -> Res<()> {
    vm.cancel_call(call);
    Ok(())
}

/// The ticket of a call that is done, or None once `seconds` have passed. With no tickets it sleeps.
fn wait(vm: &mut Vm, tickets: ListId, seconds: Option<f64>) -> Res<Option<i64>> {
    let tickets: Vec<u64> =
        vm[tickets].iter().filter_map(|ticket| ticket.small_int()).map(|ticket| ticket as u64).collect();
    vm.charge(20 + tickets.len() / 8)?;
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok());
    // The loop counts this wait itself.
    let blocked = vm.parallel.blocked;
    let done = match tickets[..] {
        [] => vm.sleep(seconds.unwrap_or_default()).map(|()| None),
        _ => vm.wait_tools(&tickets, timeout),
    };
    vm.parallel.blocked = blocked;
    Ok(done?.map(|ticket| ticket as i64))
}

/// The engine holds it, so that it is forgotten when a limit ends the run.
fn set_running_loop(vm: &mut Vm, event_loop: Option<Value>) -> Res<()> {
    vm.parallel.event_loop = event_loop.unwrap_or_default();
    // It may have some from before it was stopped, or from a checkpoint.
    vm.parallel.has_queued_calls = event_loop.is_some();
    Ok(())
}

fn makes_coroutines(vm: &mut Vm, callable: Value) -> Res<bool> {
    Ok(match crate::builtins::function::parts(vm, callable).function {
        Value::Function(id) => vm.codes[vm[id].code].code().kind == CodeKind::Coroutine,
        Value::Tool(tool) => {
            matches!(vm.tool_kind(vm.name_text(tool.name())), Some(ToolKind::Function { is_async: true, .. }))
        }
        _ => false,
    })
}
