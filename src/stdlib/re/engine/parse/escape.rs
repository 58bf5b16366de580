//! Parses what follows a backslash.

use super::Parser;
use crate::prelude::*;
use crate::stdlib::re::engine::class::{Category, Class};
use crate::stdlib::re::engine::cursor::{Numeric, Parsed, control_escape, quoted};
use crate::stdlib::re::engine::tree::{Anchor, Node};

/// What an escape can stand for both inside and outside a set.
#[derive(Clone, Copy)]
pub enum Member {
    Code(u32),
    Category { category: Category, is_inverted: bool },
}

impl Member {
    pub fn add_to(self, class: &mut Class) {
        match self {
            Self::Code(code) => class.ranges.push((code, code)),
            Self::Category { category, is_inverted } => class.add_category(category, is_inverted),
        }
    }
}

impl Parser {
    /// An escape outside a set. Its backslash is at `start`, and `letter` has been read.
    pub(super) fn escape(&mut self, vm: &mut Vm, start: usize, letter: char) -> Parsed<Node> {
        Ok(match letter {
            'A' => Node::Anchor(Anchor::Start),
            'Z' | 'z' => Node::Anchor(Anchor::End),
            'b' | 'B' => Node::Anchor(Anchor::Boundary { is_unicode: self.is_unicode(), is_negated: letter == 'B' }),
            '0'..='9' => match self.cursor.numeric_escape(start, u32::from(letter) - u32::from('0'))? {
                Numeric::Code(code) => self.literal(code.into()),
                Numeric::Group(group) if group <= self.tree.group_count() => self.backreference(group, start)?,
                Numeric::Group(group) => return self.cursor.invalid_reference(start + 1, &group.to_string()),
            },
            _ => match self.member_escape(vm, start, letter)? {
                Member::Code(code) => self.literal(code),
                category => {
                    let mut class = self.class(Vec::new(), false);
                    category.add_to(&mut class);
                    Node::Class(class.into())
                }
            },
        })
    }

    pub(super) fn member_escape(&mut self, vm: &mut Vm, start: usize, letter: char) -> Parsed<Member> {
        let category = |category| Ok(Member::Category { category, is_inverted: letter.is_ascii_uppercase() });
        let is_text = !self.cursor.is_bytes;
        Ok(Member::Code(match letter {
            'd' | 'D' => return category(Category::Digit),
            's' | 'S' => return category(Category::Space),
            'w' | 'W' => return category(Category::Word),
            'x' => self.hexadecimal(start, 2)?,
            'u' if is_text => self.hexadecimal(start, 4)?,
            'U' if is_text => self.hexadecimal(start, 8)?,
            'N' if is_text => self.named_character(vm, start)?.into(),
            '0'..='7' => self.cursor.octal_escape(start, u32::from(letter) - u32::from('0'))?.into(),
            _ => match control_escape(letter) {
                Some(code) => code.into(),
                None if letter.is_ascii_alphanumeric() => return self.cursor.bad_escape(start),
                None => letter.into(),
            },
        }))
    }

    fn hexadecimal(&mut self, start: usize, length: usize) -> Parsed<u32> {
        let (count, code) = self.cursor.digits(16, length)?;
        if count < length {
            return self.cursor.fail(start, format_args!("incomplete escape {}", self.cursor.since(start)));
        }
        if code > u32::from(char::MAX) {
            return self.cursor.bad_escape(start);
        }
        Ok(code)
    }

    fn named_character(&mut self, vm: &mut Vm, start: usize) -> Parsed<char> {
        if !self.cursor.eat('{')? {
            return self.cursor.fail(self.cursor.position, "missing {");
        }
        let name = self.cursor.label('}', "character")?.text;
        match crate::unicode::lookup(&name) {
            Some(character) => Ok(character),
            None => self.cursor.fail(start, format_args!("undefined character name {}", quoted(vm, &name)?)),
        }
    }
}
