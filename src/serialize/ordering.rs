//! Walks over the nodes of a checkpoint, without recursion.

use super::import::{Graph, Node};
use crate::prelude::*;
use crate::state::kind;
use crate::state::malformed;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    Open,
    Closed,
}

impl Graph<'_> {
    /// Visits the nodes that `is_included` admits, each after those that it refers to. Returns whether it met a cycle.
    fn post_order(
        &self,
        starts: impl Iterator<Item = usize>,
        is_included: impl Fn(&Node<'_>) -> bool,
        mut visit: impl FnMut(usize),
    ) -> bool {
        let (mut marks, mut pending, mut has_cycle) = (vec![Mark::New; self.nodes.len()], Vec::new(), false);
        for start in starts {
            pending.push((start, false));
            while let Some((position, is_leaving)) = pending.pop() {
                if is_leaving {
                    marks[position] = Mark::Closed;
                    visit(position);
                } else if marks[position] == Mark::Open {
                    has_cycle = true;
                } else if marks[position] == Mark::New && is_included(&self.nodes[position]) {
                    marks[position] = Mark::Open;
                    pending.push((position, true));
                    pending.extend(self.children(&self.nodes[position]).map(|child| (child, false)));
                }
            }
        }
        has_cycle
    }

    /// A cycle needs something that can change. The engine follows the others' references without looking for one.
    pub fn refuse_impossible_cycles(&self) -> Res<()> {
        let is_fixed = |node: &Node<'_>| match node.kind {
            kind::TUPLE | kind::METHOD | kind::ITERATOR | kind::FROZEN_SET => true,
            kind::NATIVE => self.form(node).is_ok_and(|form| form.is_fixed),
            _ => false,
        };
        let starts = (0..self.nodes.len()).filter(|&position| is_fixed(&self.nodes[position]));
        if self.post_order(starts, is_fixed, drop) { Err(malformed()) } else { Ok(()) }
    }

    /// These positions, which are sorted, each after all that it refers to as far as cycles allow.
    pub fn innermost_first(&self, positions: &[usize]) -> Vec<usize> {
        let mut order = Vec::with_capacity(positions.len());
        self.post_order(
            positions.iter().copied(),
            |_| true,
            |position| {
                order.extend(positions.binary_search(&position).is_ok().then_some(position));
            },
        );
        order
    }
}
