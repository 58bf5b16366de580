//! What tool calls count against the limits of a run.

use crate::prelude::*;
use crate::security::Limit;

/// What a call costs in operations, besides the conversion of its arguments and result.
const CALL_OPERATIONS: usize = 10;
pub const FAILURE_OPERATIONS: usize = 100;
/// What it costs to hand a call or a hook to another thread or to an event loop, and to be woken by its end.
const HANDOFF_OPERATIONS: usize = 500;
/// The first of those in a run take too little time to matter, and would use up a small budget.
const FREE_HANDOFFS: u64 = 1000;
/// What it costs to show a call to a hook.
pub const HOOK_OPERATIONS: usize = 30;

/// What a call that is going on in the background takes besides its arguments, as an estimate.
pub const PENDING_BYTES: usize = 1024;

/// Counts a call against the limits.
pub fn admit_call(vm: &mut Vm) -> Res<()> {
    if vm.config.max_tool_calls.is_some_and(|limit| vm.meter.tool_calls >= limit) {
        return Err(vm.limit_exceeded(Limit::TOOL_CALLS));
    }
    vm.meter.tool_calls += 1;
    vm.charge(CALL_OPERATIONS)
}

/// Pays for a call or a hook that has gone into the background.
pub fn pay_for_handoff(vm: &mut Vm) {
    vm.meter.handoffs += 1;
    if vm.meter.handoffs > FREE_HANDOFFS {
        vm.surcharge(HANDOFF_OPERATIONS);
    }
}
