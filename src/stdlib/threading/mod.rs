//! `threading` and `concurrent.futures`. Threads take turns: one runs until it waits.

use crate::eval::vm::Placeholder;
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("threading")
        .schema(include_str!("schema.txt"))
        .not_starred(&["__excepthook__"])
        .source(include_str!("threading.py")),
    Module::new("_thread").for_packages().source(include_str!("thread_basics.py")),
    Module::new("contextvars").for_packages().source(include_str!("contextvars.py")),
    Module::new("_fibers").natives(&[FUNCTIONS]),
    Module::new("_thread_locks").part_of("threading").source(include_str!("_thread_locks.py")),
    Module::new("_threads").source(include_str!("_threads.py")),
];

static FUNCTIONS: &[Native] = &[
    native!(Vm::start_fiber, "_fibers.start(function, argument, /)"),
    native!(Vm::resume_fiber, "_fibers.resume(fiber, /)"),
    native!(|vm: &mut Vm| Ok(vm.can_suspend()), "_fibers.can_suspend()"),
    native!(|vm: &mut Vm| Res::<()>::Err(vm.suspension()), "_fibers.suspend()"),
    native!(|vm: &mut Vm| Ok(vm.loaded("_threads").map(Value::Module)), "_fibers.scheduler()"),
    native!(new_call, "_fibers.new_call(tool, args, kwargs, /)"),
];

/// A call of a tool that has not started.
fn new_call(vm: &mut Vm, tool: Value, positional: TupleId, keywords: DictId) -> Res<Ref<Placeholder>> {
    let Value::Tool(tool) = tool else { return Err(mismatch("tool", tool)) };
    let (positional, keywords) = (vm[positional].to_vec(), vm.keywords_of(keywords)?);
    vm.new_awaitable(tool, Args { positional: &positional, keywords: &keywords })
}
