//! Parses a set in square brackets.

use super::Parser;
use super::escape::Member;
use crate::prelude::*;
use crate::stdlib::re::engine::cursor::{Parsed, Token};
use crate::stdlib::re::engine::tree::Node;

/// Warns of syntax that a later Python may read as an operation on sets.
fn warn(vm: &mut Vm, meaning: &str, position: usize) -> Res<()> {
    vm.warn(&exceptions::FutureWarning, &format!("Possible {meaning} at position {position}"))
}

fn doubled_operator(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        '-' => "set difference",
        '&' => "set intersection",
        '~' => "set symmetric difference",
        '|' => "set union",
        _ => return None,
    })
}

impl Parser {
    /// The bracket at `start` has been read.
    pub(super) fn set(&mut self, vm: &mut Vm, start: usize) -> Parsed<Node> {
        if self.cursor.is_at('[') {
            warn(vm, "nested set", self.cursor.position)?;
        }
        let is_negated = self.cursor.eat('^')?;
        let mut class = self.class(Vec::new(), is_negated);
        let first_position = self.cursor.position;
        loop {
            let is_first = self.cursor.position == first_position;
            let token = self.set_token(start)?;
            if let (Token::Plain(symbol), false) = (token, is_first) {
                if symbol == ']' {
                    break;
                }
                if let Some(meaning) = doubled_operator(symbol).filter(|_| self.cursor.is_at(symbol)) {
                    warn(vm, meaning, self.cursor.position - 1)?;
                }
            }
            let member = self.member(vm, token)?;
            if !self.cursor.eat('-')? {
                member.add_to(&mut class);
            } else if self.cursor.is_at(']') {
                member.add_to(&mut class);
                Member::Code('-'.into()).add_to(&mut class);
            } else {
                class.ranges.push(self.range(vm, start, token, member)?);
            }
        }
        Ok(Node::Class(class.into()))
    }

    fn set_token(&mut self, start: usize) -> Parsed<Token> {
        match self.cursor.take()? {
            Some(token) => Ok(token),
            None => self.cursor.fail(start, "unterminated character set"),
        }
    }

    /// The member that begins with the token just read.
    fn member(&mut self, vm: &mut Vm, token: Token) -> Parsed<Member> {
        match token {
            Token::Plain(character) => Ok(Member::Code(vm.heap.code_of(character))),
            Token::Escaped(letter) => self.member_escape(vm, self.cursor.position - 2, letter),
        }
    }

    /// Reads the upper end of a range.
    fn range(&mut self, vm: &mut Vm, start: usize, low_token: Token, low: Member) -> Parsed<(u32, u32)> {
        let high_token = self.set_token(start)?;
        if high_token == Token::Plain('-') {
            warn(vm, "set difference", self.cursor.position - 2)?;
        }
        match (low, self.member(vm, high_token)?) {
            (Member::Code(low), Member::Code(high)) if low <= high => Ok((low, high)),
            _ => {
                let position = self.cursor.position - low_token.len() - 1 - high_token.len();
                self.cursor.fail(position, format_args!("bad character range {low_token}-{high_token}"))
            }
        }
    }
}
