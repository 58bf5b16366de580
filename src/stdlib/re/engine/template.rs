//! The replacement text of `sub` and `expand`.

use std::ops::Range;

use super::cursor::{Cursor, Numeric, Parsed, Source, Token, control_escape, quoted};
use super::program::Program;
use crate::prelude::*;

/// A bound on the pieces and scratch text that one byte of a template leads to.
const BYTES_PER_CHARACTER: usize = 64;

#[derive(Clone)]
pub enum Piece {
    /// A range of [`Template::literals`].
    Literal(Range<usize>),
    Group(usize),
}

#[derive(Clone, Default)]
pub struct Template {
    pub pieces: Vec<Piece>,
    /// Bytes are held as Latin-1.
    pub literals: String,
}

impl Template {
    pub fn parse(vm: &mut Vm, source: Source<'_>, program: &Program) -> Parsed<Self> {
        vm.charge(source.bytes.len())?;
        vm.reserve(source.bytes.len().saturating_mul(BYTES_PER_CHARACTER))?;
        let (mut cursor, mut template) = (Cursor::new(source)?, Self::default());
        loop {
            let start = cursor.position;
            match cursor.take()? {
                None => return Ok(template),
                Some(Token::Plain(character)) => template.push(character),
                Some(Token::Escaped('g')) => template.pieces.push(labelled_group(vm, &mut cursor, program)?),
                Some(Token::Escaped(digit @ '0'..='9')) => {
                    match cursor.numeric_escape(start, u32::from(digit) - u32::from('0'))? {
                        Numeric::Code(code) => template.push(code.into()),
                        Numeric::Group(group) if group as usize <= program.group_count => {
                            template.pieces.push(Piece::Group(group as usize));
                        }
                        Numeric::Group(group) => return cursor.invalid_reference(start + 1, &group.to_string()),
                    }
                }
                Some(Token::Escaped(letter)) => match control_escape(letter) {
                    Some(code) => template.push(code.into()),
                    None if letter.is_ascii_alphabetic() => return cursor.bad_escape(start),
                    None => ['\\', letter].into_iter().for_each(|kept| template.push(kept)),
                },
            }
        }
    }

    fn push(&mut self, character: char) {
        let start = self.literals.len();
        self.literals.push(character);
        match self.pieces.last_mut() {
            Some(Piece::Literal(range)) => range.end = self.literals.len(),
            _ => self.pieces.push(Piece::Literal(start..self.literals.len())),
        }
    }

    pub fn bytes(&self) -> usize {
        self.pieces.capacity() * size_of::<Piece>() + self.literals.capacity()
    }
}

/// After `\g`.
fn labelled_group(vm: &mut Vm, cursor: &mut Cursor, program: &Program) -> Parsed<Piece> {
    if !cursor.eat('<')? {
        return cursor.fail(cursor.position, "missing <");
    }
    let label = cursor.label('>', "group")?;
    match label.number() {
        Some(group) if group as usize <= program.group_count => Ok(Piece::Group(group as usize)),
        Some(_) => cursor.invalid_reference(label.position, &label.text),
        None => {
            cursor.check_group_name(vm, &label)?;
            match program.group_named(&label.text) {
                Some(group) => Ok(Piece::Group(group)),
                None => Err(error!(IndexError, "unknown group name {}", quoted(vm, &label.text)?).into()),
            }
        }
    }
}
