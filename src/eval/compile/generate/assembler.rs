//! Collects the instructions of one body, and tracks what holds at the point being written: which registers are in
//! use, which variables are certainly bound, and whether the point can be reached at all.

use ruff_text_size::{Ranged, TextRange};

use crate::eval::code::{Handler, INSTRUCTIONS_PER_OPERATION, Op, Reg, RegisterSet, Site, Span, Suspension, WINDOW};

const MAX_REGISTERS: usize = WINDOW - 1;

/// The variables that are certainly bound at some point, or None if nothing leads there.
pub type Flow = Option<RegisterSet>;

/// A place in the code. Until [`Assembler::finish`], the `target` of a jump is a label.
pub type Label = u32;

struct Place {
    position: u32,
    /// What the jumps to it have in common.
    flow: Flow,
}

/// The [`Site::handler`] and [`Site::handling`] of what is being written.
#[derive(Clone, Copy)]
pub struct Protection {
    pub handler: u32,
    pub handling: u32,
}

pub struct Assembler {
    ops: Vec<Op>,
    sites: Vec<Site>,
    handlers: Vec<Handler>,
    places: Vec<Place>,
    suspensions: Vec<Suspension>,
    /// The position of the latest label. What stands before it may not be merged with what follows.
    last_label: usize,
    /// The first free register.
    top: usize,
    most_registers: usize,
    pub flow: Flow,
    /// The variables that something unbinds. Where paths from further on may join, they count as unbound.
    pub deletable: RegisterSet,
    pub protection: Protection,
    pub range: TextRange,
    /// Where the registers ran out. The code is then of no use.
    pub overflow: Option<TextRange>,
}

/// The parts of a [`Code`](crate::eval::code::Code) that the assembler makes.
pub struct Assembled {
    pub ops: Vec<Op>,
    pub sites: Vec<Site>,
    pub handlers: Vec<Handler>,
    pub suspensions: Vec<Suspension>,
    pub register_count: u8,
}

impl Assembler {
    pub fn new(range: TextRange) -> Self {
        Self {
            ops: Vec::with_capacity(16),
            sites: Vec::with_capacity(16),
            handlers: Vec::new(),
            places: Vec::new(),
            suspensions: Vec::new(),
            last_label: 0,
            top: 0,
            most_registers: 0,
            flow: Some(RegisterSet::default()),
            deletable: RegisterSet::default(),
            protection: Protection { handler: Site::NO_HANDLER, handling: Site::NO_HANDLER },
            range,
            overflow: None,
        }
    }

    /// Takes the next register as a temporary.
    pub fn temp(&mut self) -> Reg {
        if self.top == MAX_REGISTERS {
            self.overflow.get_or_insert(self.range);
            return (MAX_REGISTERS - 1) as Reg;
        }
        self.top += 1;
        self.most_registers = self.most_registers.max(self.top);
        (self.top - 1) as Reg
    }

    /// The register that [`Self::temp`] gives next.
    pub fn mark(&self) -> Reg {
        self.top as Reg
    }

    /// Frees the registers from `mark` on.
    pub fn release(&mut self, mark: Reg) {
        self.top = mark.into();
    }

    /// Frees the registers above `reg`.
    pub fn release_above(&mut self, reg: Reg) {
        self.top = usize::from(reg) + 1;
    }

    /// How many items of a display or a call may be held at once. It leaves room for the displays within them.
    pub fn chunk(&self) -> usize {
        ((MAX_REGISTERS - self.top) / 5).max(2)
    }

    pub fn is_bound(&self, reg: Reg) -> bool {
        self.flow.is_none_or(|bound| bound.contains(reg))
    }

    pub fn set_bound(&mut self, reg: Reg, is_bound: bool) {
        if let Some(bound) = &mut self.flow {
            bound.set(reg, is_bound);
        }
    }

    /// What is certain both here and at any later point that control passes through from here.
    pub fn lasting_flow(&self) -> Flow {
        self.flow.map(|bound| bound.combine(self.deletable, |bound, deletable| bound & !deletable))
    }

    /// Adds what is known from an earlier point that control must have passed through.
    pub fn assume(&mut self, earlier: Flow) {
        if earlier.is_none() {
            // Never run, but jumps lead here.
            self.emit(Op::ReturnNone);
        }
        self.flow = self.flow.zip(earlier).map(|(now, earlier)| now.combine(earlier, |a, b| a | b));
    }

    pub fn emit_at(&mut self, op: Op, at: impl Ranged) {
        self.range = at.range();
        self.emit(op);
    }

    /// Writes an instruction, unless nothing leads to it.
    pub fn emit(&mut self, mut op: Op) {
        let Some(bound) = self.flow else { return };
        if let Some(&mut label) = target_of(&mut op) {
            let place = &mut self.places[label as usize];
            place.flow = Some(place.flow.map_or(bound, |other| other.combine(bound, |a, b| a & b)));
        }
        if !falls_through(op) {
            self.flow = None;
        }
        if matches!(op, Op::Yield { .. } | Op::Delegate { .. }) {
            self.suspensions.push(Suspension { at: self.ops.len() as u32, bound });
        }
        let Protection { handler, handling } = self.protection;
        self.sites.push(Site { span: span_of(self.range), handler, live: self.mark(), handling });
        self.ops.push(op);
    }

    pub fn copy(&mut self, dst: Reg, src: Reg) {
        if dst != src {
            self.emit(Op::Move { dst, src });
        }
    }

    pub fn jump(&mut self, target: Label) {
        self.emit(Op::Jump { target });
    }

    pub fn settle(&mut self) {
        if self.mergeable_op() != Some(Op::Settle) {
            self.emit(Op::Settle);
        }
    }

    /// The last instruction, if it is the only way to this point.
    fn mergeable_op(&self) -> Option<Op> {
        self.ops.last().copied().filter(|_| self.last_label < self.ops.len())
    }

    pub fn label(&mut self) -> Label {
        self.places.push(Place { position: 0, flow: None });
        self.places.len() as Label - 1
    }

    /// Puts `label` here, after all the jumps to it.
    pub fn place(&mut self, label: Label) {
        let Some(jumps) = self.places[label as usize].flow else { return };
        if self.mergeable_op() == Some(Op::Jump { target: label }) {
            self.ops.pop();
            self.sites.pop();
        }
        self.enter(label, Some(self.flow.map_or(jumps, |bound| bound.combine(jumps, |a, b| a & b))));
    }

    fn enter(&mut self, label: Label, flow: Flow) {
        self.places[label as usize].position = self.ops.len() as u32;
        self.last_label = self.ops.len();
        self.flow = flow;
    }

    /// Makes a label here for jumps that come later.
    pub fn loop_head(&mut self, flow: Flow) -> Label {
        let head = self.label();
        self.enter(head, flow);
        head
    }

    /// What a turn of the loop from `head` to here costs, as far as it fits `limit`. The rest is charged here.
    pub fn loop_cost(&mut self, head: Label, limit: u16) -> u16 {
        let length = self.ops.len().saturating_sub(self.places[head as usize].position as usize);
        let cost = (1 + length / INSTRUCTIONS_PER_OPERATION) as u32;
        if cost > u32::from(limit) {
            self.emit(Op::Charge { cost: cost - u32::from(limit) });
        }
        cost.min(limit.into()) as u16
    }

    /// Adds a handler that takes its exception in `exception`. It is reached with what lasts from this point.
    pub fn add_handler(&mut self, exception: Reg) -> u32 {
        let target = self.label();
        self.places[target as usize].flow = self.lasting_flow();
        self.handlers.push(Handler { target, exception, outer_handling: self.protection.handling });
        self.handlers.len() as u32 - 1
    }

    /// Puts the code of `handler` here.
    pub fn place_handler(&mut self, handler: u32) {
        self.place(self.handlers[handler as usize].target);
    }

    /// Turns labels into positions, and shortens jumps that lead to a jump or a return.
    pub fn finish(mut self) -> Assembled {
        self.emit(Op::ReturnNone);
        for handler in &mut self.handlers {
            handler.target = self.places[handler.target as usize].position;
        }
        // Backwards, so that whatever a forward jump leads to is already in its final form.
        for at in (0..self.ops.len()).rev() {
            let mut op = self.ops[at];
            let Some(target) = target_of(&mut op) else { continue };
            *target = self.places[*target as usize].position;
            let landing = *target as usize;
            match self.ops.get(landing).filter(|_| landing > at) {
                Some(&Op::Jump { target: onward }) => *target = onward,
                Some(&last) if !falls_through(last) && matches!(op, Op::Jump { .. }) => {
                    op = last;
                    self.sites[at] = self.sites[landing];
                }
                _ => {}
            }
            self.ops[at] = op;
        }
        let Self { ops, sites, handlers, suspensions, .. } = self;
        Assembled { ops, sites, handlers, suspensions, register_count: self.most_registers as u8 }
    }
}

pub fn span_of(range: TextRange) -> Span {
    Span { start: range.start().into(), end: range.end().into() }
}

pub fn target_of(op: &mut Op) -> Option<&mut u32> {
    match op {
        Op::Jump { target }
        | Op::JumpIf { target, .. }
        | Op::JumpIfNone { target, .. }
        | Op::JumpIfBound { target, .. }
        | Op::JumpIfCompare { target, .. }
        | Op::JumpIfCompareInt { target, .. }
        | Op::JumpIfContains { target, .. }
        | Op::JumpIfNoMatch { target, .. }
        | Op::Loop { target, .. }
        | Op::WhileLoop { target, .. }
        | Op::ForLoop { target, .. }
        | Op::ForLoopPair { target, .. } => Some(target),
        _ => None,
    }
}

pub fn falls_through(op: Op) -> bool {
    !matches!(
        op,
        Op::Jump { .. }
            | Op::Loop { .. }
            | Op::WhileLoop { .. }
            | Op::Return { .. }
            | Op::ReturnNone
            | Op::Raise { .. }
            | Op::RaiseFrom { .. }
            | Op::RaiseActive
            | Op::Reraise { .. }
    )
}
