//! Parses a pattern: here its alternatives, sequences and repeats.

mod escape;
mod group;
mod set;

use super::case::Case;
use super::class::Class;
use super::cursor::{Cursor, Label, Parsed, Source, Token};
use super::flags::{self, ASCII, DOTALL, IGNORECASE, MULTILINE, VERBOSE};
use super::tree::{Anchor, Greed, Node, NodeId, Tree, UNBOUNDED};
use crate::prelude::*;

struct Parser {
    cursor: Cursor,
    tree: Tree,
    /// Those in force at the cursor.
    flags: u32,
    /// Inside a lookbehind, how many groups began before the outermost one.
    groups_before_lookbehind: Option<u32>,
    /// The numbers that conditionals test. Their groups may come later.
    conditions: Vec<Label>,
}

pub fn parse(vm: &mut Vm, source: Source<'_>, flags: u32) -> Parsed<Tree> {
    let mut parser = Parser {
        cursor: Cursor::new(source)?,
        tree: Tree { is_bytes: source.is_bytes, ..Tree::default() },
        flags,
        groups_before_lookbehind: None,
        conditions: Vec::new(),
    };
    parser.alternatives(vm, true)?;
    let Parser { cursor, mut tree, flags, conditions, .. } = parser;
    tree.flags = flags::settle(flags, source.is_bytes)?;
    if cursor.peek().is_some() {
        return cursor.fail(cursor.position, "unbalanced parenthesis");
    }
    match conditions.iter().find(|label| label.number() > Some(tree.group_count())) {
        Some(label) => cursor.invalid_reference(label.position, &label.text),
        None => Ok(tree),
    }
}

impl Parser {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn is_unicode(&self) -> bool {
        !self.cursor.is_bytes && !self.has(ASCII)
    }

    fn case(&self) -> Case {
        match (self.has(IGNORECASE), self.is_unicode()) {
            (false, _) => Case::Exact,
            (true, false) => Case::Ascii,
            (true, true) => Case::Unicode,
        }
    }

    fn class(&self, ranges: Vec<(u32, u32)>, is_negated: bool) -> Class {
        Class { is_unicode: self.is_unicode(), case: self.case(), ..Class::of(ranges, is_negated) }
    }

    fn literal(&self, code: u32) -> Node {
        match char::from_u32(code) {
            Some(character) if !self.case().affects(character) => Node::Literal(character),
            _ => Node::Class(self.class(vec![(code, code)], false).into()),
        }
    }

    fn alternatives(&mut self, vm: &mut Vm, is_outermost: bool) -> Parsed<NodeId> {
        let first = self.sequence(vm, is_outermost)?;
        if !self.cursor.is_at('|') {
            return Ok(first);
        }
        let mut branches = vec![first];
        while self.cursor.eat('|')? {
            branches.push(self.sequence(vm, false)?);
        }
        Ok(self.tree.add(Node::Choice(branches)))
    }

    /// Reads up to a `|`, a `)` or the end.
    fn sequence(&mut self, vm: &mut Vm, opens_pattern: bool) -> Parsed<NodeId> {
        let mut items = Vec::new();
        while !self.cursor.is_at('|') && !self.cursor.is_at(')') {
            let start = self.cursor.position;
            let Some(token) = self.cursor.take()? else { break };
            let node = match token {
                Token::Plain(' ' | '\t'..='\r') if self.has(VERBOSE) => continue,
                Token::Plain('#') if self.has(VERBOSE) => {
                    while !matches!(self.cursor.take()?, None | Some(Token::Plain('\n'))) {}
                    continue;
                }
                Token::Plain('(') => {
                    let is_first = opens_pattern && items.is_empty();
                    items.extend(vm.nested(|vm| Ok(self.group(vm, start, is_first)))??);
                    continue;
                }
                Token::Plain(symbol @ ('*' | '+' | '?' | '{')) => match self.bounds(symbol)? {
                    Some((min, max)) => self.repeat(items.pop(), start, min, max)?,
                    None => Node::Literal('{'),
                },
                Token::Plain('[') => self.set(vm, start)?,
                Token::Plain('.') => {
                    let excluded = if self.has(DOTALL) { Vec::new() } else { vec![('\n'.into(), '\n'.into())] };
                    Node::Class(Class::of(excluded, true).into())
                }
                Token::Plain('^') => Node::Anchor(if self.has(MULTILINE) { Anchor::LineStart } else { Anchor::Start }),
                Token::Plain('$') if self.has(MULTILINE) => Node::Anchor(Anchor::LineEnd),
                Token::Plain('$') => Node::Anchor(Anchor::LastLineEnd),
                Token::Plain(character) => self.literal(character.into()),
                Token::Escaped(character) => self.escape(vm, start, character)?,
            };
            items.push(self.tree.add(node));
        }
        Ok(self.tree.add(Node::Sequence(items)))
    }

    /// The counts of the quantifier that begins with `symbol`; `None` for a brace that is only a brace.
    fn bounds(&mut self, symbol: char) -> Parsed<Option<(u32, u32)>> {
        match symbol {
            '*' => return Ok(Some((0, UNBOUNDED))),
            '+' => return Ok(Some((1, UNBOUNDED))),
            '?' => return Ok(Some((0, 1))),
            _ => {}
        }
        let start = self.cursor.position;
        let (min_length, min) = self.cursor.digits(10, usize::MAX)?;
        let (max_length, max) =
            if self.cursor.eat(',')? { self.cursor.digits(10, usize::MAX)? } else { (min_length, min) };
        if self.cursor.position == start || !self.cursor.eat('}')? {
            self.cursor.position = start;
            return Ok(None);
        }
        if min == UNBOUNDED || max == UNBOUNDED {
            return Err(error!(OverflowError, "the repetition number is too large").into());
        }
        let max = if max_length == 0 { UNBOUNDED } else { max };
        if min > max {
            return self.cursor.fail(start, "min repeat greater than max repeat");
        }
        Ok(Some((min, max)))
    }

    fn repeat(&mut self, body: Option<NodeId>, start: usize, min: u32, max: u32) -> Parsed<Node> {
        let body = match body.map(|body| (body, self.tree.node(body))) {
            None | Some((_, Node::Anchor(_))) => return self.cursor.fail(start, "nothing to repeat"),
            Some((_, Node::Repeat { .. })) => return self.cursor.fail(start, "multiple repeat"),
            Some((body, _)) => body,
        };
        let greed = if self.cursor.eat('?')? {
            Greed::Lazy
        } else if self.cursor.eat('+')? {
            Greed::Possessive
        } else {
            Greed::Greedy
        };
        Ok(Node::Repeat { body, min, max, greed })
    }
}
