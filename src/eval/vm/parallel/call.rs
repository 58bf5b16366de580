//! One call of a tool that is made apart from the instruction that asked for it.

use hashbrown::HashMap;

use super::{TOOL_CALL, ToolKind};
use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::heap::ToolId;
use crate::state::{Form, Parts, malformed};

/// A placeholder; or, once adopted, an awaitable that scripts may hold.
#[derive(Clone)]
pub struct Placeholder {
    pub tool: ToolId,
    positional: Vec<Value>,
    keywords: Vec<(StrId, Value)>,
    pub is_parallel: bool,
    is_async: bool,
    pub is_adopted: bool,
    /// Present from its start until it is finished or cancelled.
    pub ticket: Option<u64>,
    /// It has been started or cancelled, and cannot be made again.
    pub is_spent: bool,
    /// An `await` has taken it.
    pub is_awaited: bool,
    /// A task has been made for it, which may be cancelled before it comes to that.
    pub has_task: bool,
    /// The script gives no sign of meaning to await it.
    pub lacks_await: bool,
    /// What replaces the placeholder.
    pub result: Value,
}

impl Placeholder {
    /// A placeholder for a call that has not started, and that overlaps no other.
    fn new(tool: ToolId, args: Args<'_>) -> Self {
        Self {
            tool,
            positional: args.positional.to_vec(),
            keywords: args.keywords.to_vec(),
            is_parallel: false,
            is_async: false,
            is_adopted: false,
            ticket: None,
            is_spent: false,
            is_awaited: false,
            has_task: false,
            lacks_await: false,
            result: Value::None,
        }
    }

    /// Whether the script has done with it what one does with an awaitable.
    pub fn is_expected(&self) -> bool {
        self.is_spent || self.is_awaited || self.has_task
    }
}

impl Object for Placeholder {
    fn class(&self) -> &'static Type {
        &TOOL_CALL
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.positional);
        self.keywords.iter().for_each(|&(name, value)| tracer.values(&[name.into(), value]));
        tracer.value(self.result);
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.positional[..]) + size_of_val(&self.keywords[..])
    }
}

type Call = Ref<Placeholder>;

impl Heap {
    pub(in crate::eval::vm) fn placeholder(&self, value: Value) -> Option<&Placeholder> {
        if matches!(value, Value::Object(_)) {
            self.object::<Placeholder>(value).filter(|call| !call.is_adopted)
        } else {
            None
        }
    }
}

impl Vm {
    pub(super) fn new_placeholder(&mut self, tool: ToolId, args: Args<'_>) -> Res<Call> {
        let Some(ToolKind::Function { is_parallel, is_async }) = self.kind_of(tool) else {
            unreachable!("the caller has checked the kind")
        };
        self.parallel.has_called = true;
        self.new_object(Placeholder { is_parallel, is_async, ..Placeholder::new(tool, args) })
    }

    /// Copies the arguments, so that the call can start later and see them as they are now. False if they are not plain.
    pub(super) fn freeze_arguments(&mut self, call: Call) -> Res<bool> {
        let mut copies = HashMap::new();
        let (mut positional, mut keywords) = (self[call].positional.clone(), self[call].keywords.clone());
        for argument in positional.iter_mut().chain(keywords.iter_mut().map(|(_, value)| value)) {
            let Some(copy) = self.frozen(*argument, &mut copies)? else { return Ok(false) };
            *argument = copy;
        }
        (self[call].positional, self[call].keywords) = (positional, keywords);
        Ok(true)
    }

    /// A deep copy of plain data; `None` for anything else, and for a cycle.
    fn frozen(&mut self, value: Value, copies: &mut HashMap<Value, Option<Value>>) -> Res<Option<Value>> {
        self.charge(1)?;
        let parts: Vec<Value> = match value {
            Value::List(_) | Value::Tuple(_) | Value::Dict(_) if copies.contains_key(&value) => {
                return Ok(copies[&value]);
            }
            Value::List(_) | Value::Tuple(_) => self.items(value)?,
            Value::Dict(id) => self[id].iter().flat_map(<[Value; 2]>::from).collect(),
            Value::Str(_) | Value::BigInt(_) => return Ok(Some(value)),
            _ => return Ok((!value.is_on_heap()).then_some(value)),
        };
        // Until its copy is made, meeting it again means a cycle.
        copies.insert(value, None);
        let parts =
            self.nested(|vm| parts.into_iter().map(|part| vm.frozen(part, copies)).collect::<Res<Option<Vec<_>>>>())?;
        let Some(parts) = parts else { return Ok(None) };
        let copy = match value {
            Value::List(_) => self.new_list(parts)?,
            Value::Tuple(_) => self.new_tuple(&parts)?,
            _ => {
                let copy = dict::new(self)?;
                parts.chunks_exact(2).try_for_each(|pair| dict::set(self, copy, pair[0], pair[1]))?;
                copy.into()
            }
        };
        copies.insert(value, Some(copy));
        Ok(Some(copy))
    }

    /// Whether the call can run while the VM goes on. A sequential tool that is not a coroutine keeps to the caller's thread.
    pub fn can_start(&self, call: Call) -> bool {
        self[call].is_parallel || self[call].is_async
    }

    fn spend(&mut self, call: Call) -> Res<Placeholder> {
        if std::mem::replace(&mut self[call].is_spent, true) {
            fail!(RuntimeError, "cannot reuse a tool call that was awaited or cancelled: call the tool again");
        }
        Ok(self[call].clone())
    }

    pub fn start_call(&mut self, call: Call) -> Res<()> {
        if self[call].ticket.is_some() {
            return Ok(());
        }
        let Placeholder { tool, positional, keywords, is_parallel, .. } = self.spend(call)?;
        self.wait_for_turn(is_parallel)?;
        self.parallel.is_converting = self.parallel.has_placeholders();
        let ticket = self.start_tool(tool, Args { positional: &positional, keywords: &keywords });
        self.parallel.is_converting = false;
        self[call].ticket = Some(ticket?);
        self.parallel.in_flight.push(call);
        Ok(())
    }

    /// The result, for which it waits if need be.
    pub fn finish_call(&mut self, call: Call) -> Res {
        let Some(ticket) = self[call].ticket else {
            let Placeholder { tool, positional, keywords, .. } = self.spend(call)?;
            return self.call_tool_in_turn(tool, Args { positional: &positional, keywords: &keywords });
        };
        self.wait_tools(&[ticket], None)?;
        self.take_ticket(call);
        self.finish_tool(ticket)
    }

    pub fn cancel_call(&mut self, call: Call) {
        self[call].is_spent = true;
        if let Some(ticket) = self.take_ticket(call) {
            self.cancel_tool(ticket);
        }
    }

    /// Takes the call off the list of those in flight, and returns its ticket if it was there.
    fn take_ticket(&mut self, call: Call) -> Option<u64> {
        let ticket = self[call].ticket.take()?;
        let position = self.parallel.in_flight.iter().position(|&known| Value::from(known) == call.into())?;
        self.parallel.in_flight.remove(position);
        Some(ticket)
    }

    /// Tickets end with their run, though a variable may keep the call.
    pub(in crate::eval::vm) fn forget_calls(&mut self) {
        for call in std::mem::take(&mut self.parallel).in_flight {
            self[call].ticket = None;
        }
    }

    /// Waits until no call is running that this one may not overlap.
    pub fn wait_for_turn(&mut self, is_parallel: bool) -> Res<()> {
        self.charge_items(self.parallel.in_flight.len() / 8)?;
        let rivals = self.parallel.in_flight.iter().filter(|&&other| !(is_parallel && self[other].is_parallel));
        let rivals: Vec<u64> = rivals.filter_map(|&other| self[other].ticket).collect();
        rivals.into_iter().try_for_each(|ticket| self.wait_tools(&[ticket], None).map(drop))
    }
}

/// A call that was in progress has been cancelled by the end of its run. One that has not started will wait its turn,
/// since whether a tool may overlap others is not for a checkpoint to say.
pub static FORMS: &[Form] = &[Form::new(&TOOL_CALL, save, load)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let call = vm.heap.object::<Placeholder>(value).ok_or_else(malformed)?;
    let mut parts = vec![Value::Tool(call.tool), call.is_spent.into()];
    Parts::write_rows(&mut parts, call.keywords.iter().map(|&(name, value)| [name.into(), value]));
    parts.extend(&call.positional);
    Ok(parts)
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (Value::Tool(tool), is_spent) = (parts.optional()?, parts.take(&vm.heap)?) else { return Err(malformed()) };
    let keywords: Vec<_> = parts.named(vm)?.into_iter().map(|(name, value)| (vm.name_str(name), value)).collect();
    let args = Args { positional: parts.rest()?, keywords: &keywords };
    Ok(Box::new(Placeholder { is_adopted: true, is_spent, ..Placeholder::new(tool, args) }))
}
