//! A parsed pattern. Nodes refer to each other by index, so that dropping a deep tree does not recurse.

use indexmap::IndexMap;

use super::case::Case;
use super::class::Class;

pub type NodeId = usize;

/// The count of a repeat that has no upper bound.
pub const UNBOUNDED: u32 = u32::MAX;

/// The flags in force have already been applied.
pub enum Node {
    Literal(char),
    Class(Box<Class>),
    Anchor(Anchor),
    Sequence(Vec<NodeId>),
    Choice(Vec<NodeId>),
    Repeat { body: NodeId, min: u32, max: u32, greed: Greed },
    Capture { body: NodeId, group: u32 },
    Atomic(NodeId),
    Look { body: NodeId, is_behind: bool, is_negative: bool },
    Backreference { group: u32, case: Case },
    Conditional { group: u32, yes: NodeId, no: NodeId },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    LineStart,
    End,
    LineEnd,
    /// The end, or before a line feed that ends the text.
    LastLineEnd,
    Boundary {
        is_unicode: bool,
        is_negated: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

/// Bounds on the number of characters that a node matches.
#[derive(Clone, Copy, Default)]
pub struct Width {
    pub min: u64,
    pub max: u64,
}

impl Width {
    fn then(self, next: Self) -> Self {
        Self { min: self.min.saturating_add(next.min), max: self.max.saturating_add(next.max) }
    }

    fn or(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

#[derive(Default)]
pub struct Tree {
    /// The last is the root.
    pub nodes: Vec<(Node, Width)>,
    /// By number, from group 1. `None` while the group is open.
    pub group_widths: Vec<Option<Width>>,
    pub group_names: IndexMap<String, u32>,
    pub flags: u32,
    pub is_bytes: bool,
}

impl Tree {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id].0
    }

    pub fn width(&self, id: NodeId) -> Width {
        self.nodes[id].1
    }

    pub fn group_count(&self) -> u32 {
        self.group_widths.len() as u32
    }

    /// `None` unless the group has been closed.
    pub fn group_width(&self, group: u32) -> Option<Width> {
        *self.group_widths.get((group as usize).checked_sub(1)?)?
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let width = match node {
            Node::Literal(_) | Node::Class(_) => Width { min: 1, max: 1 },
            Node::Anchor(_) | Node::Look { .. } => Width::default(),
            Node::Sequence(ref items) => items.iter().map(|&item| self.width(item)).fold(Width::default(), Width::then),
            Node::Choice(ref items) => items.iter().map(|&item| self.width(item)).reduce(Width::or).unwrap_or_default(),
            Node::Repeat { body, min, max, .. } => {
                let (once, max) = (self.width(body), if max == UNBOUNDED { u64::MAX } else { max.into() });
                Width { min: once.min.saturating_mul(min.into()), max: once.max.saturating_mul(max) }
            }
            Node::Capture { body, .. } | Node::Atomic(body) => self.width(body),
            Node::Backreference { group, .. } => self.group_width(group).unwrap_or_default(),
            Node::Conditional { yes, no, .. } => self.width(yes).or(self.width(no)),
        };
        self.nodes.push((node, width));
        self.nodes.len() - 1
    }
}
