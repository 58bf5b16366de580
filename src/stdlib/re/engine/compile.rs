//! Turns a parsed pattern into instructions.

use hashbrown::HashMap;

use super::class::{Class, Set};
use super::cursor::{Failure, Parsed};
use super::program::{Instruction, Program, Run};
use super::search::Scan;
use super::starts;
use super::tree::{Greed, Node, NodeId, Tree, UNBOUNDED};
use crate::eval::vm::Hold;
use crate::prelude::*;

struct Compiler<'a> {
    tree: &'a Tree,
    instructions: Vec<Instruction>,
    literals: Vec<u8>,
    sets: Vec<Set>,
    set_numbers: HashMap<Class, u32>,
    set_holds: Vec<Hold>,
    register_count: u32,
}

pub fn compile(vm: &mut Vm, tree: Tree) -> Parsed<Program> {
    let root = tree.nodes.len() - 1;
    let mut compiler = Compiler {
        tree: &tree,
        instructions: Vec::new(),
        literals: Vec::new(),
        sets: Vec::new(),
        set_numbers: HashMap::new(),
        set_holds: Vec::new(),
        register_count: 2 * (tree.group_count() + 1),
    };
    compiler.node(vm, root)?;
    compiler.emit(Instruction::Accept);
    let Compiler { mut instructions, mut literals, mut sets, register_count, .. } = compiler;
    instructions.shrink_to_fit();
    literals.shrink_to_fit();
    sets.shrink_to_fit();
    let starts = starts::analyse(&mut instructions, &literals, &sets);
    let mut program = Program {
        scan: Scan::choose(&instructions, &literals, &starts[0]),
        instructions,
        starts,
        literals,
        sets,
        register_count: register_count as usize,
        min_length: usize::try_from(tree.width(root).min).unwrap_or(usize::MAX),
        group_count: tree.group_widths.len(),
        group_names: tree.group_names,
        flags: tree.flags,
        is_bytes: tree.is_bytes,
        bytes: 0,
    };
    program.bytes = program.measure();
    Ok(program)
}

fn refuse<T>(message: &str) -> Parsed<T> {
    Err(Failure::Syntax { message: message.to_owned(), position: None })
}

/// Chooses between another turn at `turn` and leaving by `exit`.
fn split(turn: u32, exit: u32, greed: Greed) -> Instruction {
    let (first, second) = if greed == Greed::Lazy { (exit, turn) } else { (turn, exit) };
    Instruction::Split { first, second }
}

impl Compiler<'_> {
    fn here(&self) -> u32 {
        self.instructions.len() as u32
    }

    fn emit(&mut self, instruction: Instruction) -> u32 {
        self.instructions.push(instruction);
        self.here() - 1
    }

    /// Keeps a place for an instruction whose targets are not known yet.
    fn gap(&mut self) -> u32 {
        self.emit(Instruction::Fail)
    }

    fn fill(&mut self, gap: u32, instruction: Instruction) {
        self.instructions[gap as usize] = instruction;
    }

    fn register_pair(&mut self) -> u32 {
        self.register_count += 2;
        self.register_count - 2
    }

    fn mark(&mut self) -> u32 {
        let register = self.register_pair();
        self.emit(Instruction::Mark(register));
        register
    }

    fn set(&mut self, vm: &mut Vm, class: &Class) -> Res<u32> {
        if let Some(&number) = self.set_numbers.get(class) {
            return Ok(number);
        }
        let (number, set) = (self.sets.len() as u32, Set::new(vm, class.clone(), self.tree.is_bytes)?);
        self.set_holds.push(vm.hold(2 * set.bytes())?);
        self.sets.push(set);
        self.set_numbers.insert(class.clone(), number);
        Ok(number)
    }

    fn node(&mut self, vm: &mut Vm, id: NodeId) -> Parsed<()> {
        match *self.tree.node(id) {
            Node::Literal(_) => self.literal(&[id]),
            Node::Class(ref class) => {
                let set = self.set(vm, class)?;
                self.emit(Instruction::One(set));
            }
            Node::Anchor(anchor) => _ = self.emit(Instruction::Assert(anchor)),
            Node::Backreference { group, case } => _ = self.emit(Instruction::Backreference { group, case }),
            // Every level of parentheses has one sequence, so this is the one place to guard the depth.
            Node::Sequence(ref items) => vm.nested(|vm| Ok(self.sequence(vm, items)))??,
            Node::Choice(ref branches) => self.choice(vm, branches)?,
            Node::Repeat { body, min, max, greed } => self.repeat(vm, body, min, max, greed)?,
            Node::Capture { body, group } => {
                self.emit(Instruction::Open(group));
                self.node(vm, body)?;
                self.emit(Instruction::Close(group));
            }
            Node::Atomic(body) => self.atomic(vm, body)?,
            Node::Look { body, is_behind, is_negative } => self.look(vm, body, is_behind, is_negative)?,
            Node::Conditional { group, yes, no } => {
                let test = self.gap();
                self.node(vm, yes)?;
                let skip = self.gap();
                self.fill(test, Instruction::IfMatched { group, otherwise: self.here() });
                self.node(vm, no)?;
                self.fill(skip, Instruction::Jump(self.here()));
            }
        }
        Ok(())
    }

    fn sequence(&mut self, vm: &mut Vm, items: &[NodeId]) -> Parsed<()> {
        let tree = self.tree;
        let is_literal = |id: &NodeId| matches!(tree.node(*id), Node::Literal(_));
        for chunk in items.chunk_by(|left, right| is_literal(left) && is_literal(right)) {
            match *chunk {
                [item] => self.node(vm, item)?,
                _ => self.literal(chunk),
            }
        }
        Ok(())
    }

    fn literal(&mut self, characters: &[NodeId]) {
        let start = self.literals.len();
        for &id in characters {
            match *self.tree.node(id) {
                Node::Literal(character) if self.tree.is_bytes => self.literals.push(character as u8),
                Node::Literal(character) => self.literals.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                _ => {}
            }
        }
        self.emit(match self.literals[start..] {
            [byte] => Instruction::Byte(byte),
            _ => Instruction::Literal { start: start as u32, end: self.literals.len() as u32 },
        });
    }

    fn choice(&mut self, vm: &mut Vm, branches: &[NodeId]) -> Parsed<()> {
        let Some((&last, others)) = branches.split_last() else { return Ok(()) };
        let mut exits = Vec::new();
        for &branch in others {
            let fork = self.gap();
            self.node(vm, branch)?;
            exits.push(self.gap());
            self.fill(fork, Instruction::Split { first: fork + 1, second: self.here() });
        }
        self.node(vm, last)?;
        for exit in exits {
            self.fill(exit, Instruction::Jump(self.here()));
        }
        Ok(())
    }

    fn atomic(&mut self, vm: &mut Vm, body: NodeId) -> Parsed<()> {
        let register = self.mark();
        self.node(vm, body)?;
        self.emit(Instruction::Cut { register, rewinds: false });
        Ok(())
    }

    fn look(&mut self, vm: &mut Vm, body: NodeId, is_behind: bool, is_negative: bool) -> Parsed<()> {
        let register = self.mark();
        let fork = is_negative.then(|| self.gap());
        let back = if is_behind { Some((self.gap(), self.fixed_width(body)?)) } else { None };
        self.node(vm, body)?;
        self.emit(Instruction::Cut { register, rewinds: true });
        if let Some(fork) = fork {
            self.emit(Instruction::Fail);
            self.fill(fork, Instruction::Split { first: fork + 1, second: self.here() });
        }
        if let Some((back, characters)) = back {
            self.fill(back, Instruction::Back { characters, resume: self.here() });
        }
        Ok(())
    }

    fn fixed_width(&self, body: NodeId) -> Parsed<u32> {
        let width = self.tree.width(body);
        match u32::try_from(width.min) {
            Err(_) => refuse("looks too much behind"),
            Ok(_) if width.min != width.max => refuse("look-behind requires fixed-width pattern"),
            Ok(characters) => Ok(characters),
        }
    }

    /// The set that a node matches one member of, if that is all it does.
    fn single_character(&mut self, vm: &mut Vm, mut id: NodeId) -> Res<Option<u32>> {
        loop {
            match *self.tree.node(id) {
                Node::Sequence(ref items) if items.len() == 1 => id = items[0],
                Node::Class(ref class) => return self.set(vm, class).map(Some),
                Node::Literal(only) => {
                    return self.set(vm, &Class::of(vec![(only.into(), only.into())], false)).map(Some);
                }
                _ => return Ok(None),
            }
        }
    }

    fn repeat(&mut self, vm: &mut Vm, body: NodeId, min: u32, max: u32, greed: Greed) -> Parsed<()> {
        if let Some(set) = self.single_character(vm, body)? {
            self.emit(Instruction::Run(Run { set, min, max, greed }));
            return Ok(());
        }
        let mark = (greed == Greed::Possessive).then(|| self.mark());
        let always_advances = self.tree.width(body).min > 0;
        match (min, max) {
            (0, 1) => {
                let fork = self.gap();
                self.turn(vm, body, greed)?;
                self.fill(fork, split(fork + 1, self.here(), greed));
            }
            (0 | 1, UNBOUNDED) if always_advances => {
                let entry = (min == 0).then(|| self.gap());
                let turn = self.here();
                self.turn(vm, body, greed)?;
                let fork = split(turn, self.here() + 1, greed);
                self.emit(fork);
                if let Some(entry) = entry {
                    self.fill(entry, fork);
                }
            }
            _ => {
                let register = self.register_pair();
                self.emit(Instruction::ResetLoop(register));
                let head = self.gap();
                self.emit(Instruction::OptionalTurn(register));
                self.emit(Instruction::Turn(register));
                self.turn(vm, body, greed)?;
                self.emit(Instruction::Jump(head));
                let (is_lazy, exit) = (greed == Greed::Lazy, self.here());
                self.fill(head, Instruction::Loop { register, min, max, is_lazy, exit });
            }
        }
        if let Some(register) = mark {
            self.emit(Instruction::Cut { register, rewinds: false });
        }
        Ok(())
    }

    /// A possessive repeat never goes back into an earlier turn, even to complete the required ones.
    fn turn(&mut self, vm: &mut Vm, body: NodeId, greed: Greed) -> Parsed<()> {
        if greed == Greed::Possessive { self.atomic(vm, body) } else { self.node(vm, body) }
    }
}
