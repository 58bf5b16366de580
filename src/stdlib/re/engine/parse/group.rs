//! Parses everything in parentheses.

use super::Parser;
use crate::prelude::*;
use crate::stdlib::re::engine::cursor::{Label, Parsed, Token, quoted};
use crate::stdlib::re::engine::flags::{self, ALPHABETS, LOCALE, UNICODE};
use crate::stdlib::re::engine::tree::{Node, NodeId};

const UNEXPECTED_END: &str = "unexpected end of pattern";

fn flag_of(token: Token) -> Option<u32> {
    match token {
        Token::Plain(letter) => flags::from_letter(letter),
        Token::Escaped(_) => None,
    }
}

impl Parser {
    /// The parenthesis at `start` has been read. A comment or a setting of global flags gives no node.
    pub(super) fn group(&mut self, vm: &mut Vm, start: usize, is_first: bool) -> Parsed<Option<NodeId>> {
        if !self.cursor.eat('?')? {
            let node = self.capture(vm, start, None)?;
            return Ok(Some(self.tree.add(node)));
        }
        let node = match self.cursor.expect(UNEXPECTED_END)? {
            Token::Plain(':') => return self.body(vm, start).map(Some),
            Token::Plain('#') => return self.comment(start).map(|()| None),
            Token::Plain('>') => Node::Atomic(self.body(vm, start)?),
            Token::Plain('(') => self.conditional(vm, start)?,
            Token::Plain('P') => self.named(vm, start)?,
            Token::Plain(sign @ ('=' | '!')) => {
                Node::Look { body: self.body(vm, start)?, is_behind: false, is_negative: sign == '!' }
            }
            Token::Plain('<') => self.lookbehind(vm, start)?,
            token if token == Token::Plain('-') || flag_of(token).is_some() => {
                return self.flagged(vm, start, token, is_first);
            }
            _ => return self.unknown_extension(start),
        };
        Ok(Some(self.tree.add(node)))
    }

    fn unknown_extension<T>(&self, start: usize) -> Parsed<T> {
        self.cursor.fail(start + 1, format_args!("unknown extension {}", self.cursor.since(start + 1)))
    }

    fn body(&mut self, vm: &mut Vm, start: usize) -> Parsed<NodeId> {
        let body = self.alternatives(vm, false)?;
        self.close(start)?;
        Ok(body)
    }

    fn close(&mut self, start: usize) -> Parsed<()> {
        if self.cursor.eat(')')? { Ok(()) } else { self.cursor.fail(start, "missing ), unterminated subpattern") }
    }

    fn comment(&mut self, start: usize) -> Parsed<()> {
        loop {
            match self.cursor.take()? {
                Some(Token::Plain(')')) => return Ok(()),
                Some(_) => {}
                None => return self.cursor.fail(start, "missing ), unterminated comment"),
            }
        }
    }

    fn capture(&mut self, vm: &mut Vm, start: usize, name: Option<Label>) -> Parsed<Node> {
        let index = self.tree.group_widths.len();
        self.tree.group_widths.push(None);
        let group = self.tree.group_count();
        if let Some(name) = name
            && let Some(earlier) = self.tree.group_names.insert(name.text.clone(), group)
        {
            let shown = quoted(vm, &name.text)?;
            let message = format_args!("redefinition of group name {shown} as group {group}; was group {earlier}");
            return self.cursor.fail(name.position, message);
        }
        let body = self.body(vm, start)?;
        self.tree.group_widths[index] = Some(self.tree.width(body));
        Ok(Node::Capture { body, group })
    }

    /// After `(?P`.
    fn named(&mut self, vm: &mut Vm, start: usize) -> Parsed<Node> {
        match self.cursor.expect(UNEXPECTED_END)? {
            Token::Plain('<') => {
                let name = self.cursor.label('>', "group")?;
                self.cursor.check_group_name(vm, &name)?;
                self.capture(vm, start, Some(name))
            }
            Token::Plain('=') => {
                let name = self.cursor.label(')', "group")?;
                self.backreference(self.group_named(vm, &name)?, name.position)
            }
            _ => self.unknown_extension(start),
        }
    }

    fn group_named(&self, vm: &mut Vm, name: &Label) -> Parsed<u32> {
        self.cursor.check_group_name(vm, name)?;
        match self.tree.group_names.get(&name.text) {
            Some(&group) => Ok(group),
            None => self.cursor.fail(name.position, format_args!("unknown group name {}", quoted(vm, &name.text)?)),
        }
    }

    pub(super) fn backreference(&self, group: u32, position: usize) -> Parsed<Node> {
        self.check_reference(group, position)?;
        Ok(Node::Backreference { group, case: self.case() })
    }

    fn check_reference(&self, group: u32, position: usize) -> Parsed<()> {
        if self.tree.group_width(group).is_none() {
            return self.cursor.fail(position, "cannot refer to an open group");
        }
        if self.groups_before_lookbehind.is_some_and(|count| group > count) {
            let message = "cannot refer to group defined in the same lookbehind subpattern";
            return self.cursor.fail(self.cursor.position, message);
        }
        Ok(())
    }

    /// After `(?<`.
    fn lookbehind(&mut self, vm: &mut Vm, start: usize) -> Parsed<Node> {
        let Token::Plain(sign @ ('=' | '!')) = self.cursor.expect(UNEXPECTED_END)? else {
            return self.unknown_extension(start);
        };
        let outer = self.groups_before_lookbehind;
        self.groups_before_lookbehind = outer.or(Some(self.tree.group_count()));
        let body = self.body(vm, start)?;
        self.groups_before_lookbehind = outer;
        Ok(Node::Look { body, is_behind: true, is_negative: sign == '!' })
    }

    /// After `(?(`.
    fn conditional(&mut self, vm: &mut Vm, start: usize) -> Parsed<Node> {
        let label = self.cursor.label(')', "group")?;
        let group = match label.number() {
            None => self.group_named(vm, &label)?,
            Some(0) => return self.cursor.fail(label.position, "bad group number"),
            Some(group) => {
                self.conditions.push(label);
                group
            }
        };
        if self.groups_before_lookbehind.is_some() {
            self.check_reference(group, self.cursor.position)?;
        }
        let yes = self.sequence(vm, false)?;
        self.cursor.eat('|')?;
        let no = self.sequence(vm, false)?;
        if self.cursor.is_at('|') {
            return self.cursor.fail(self.cursor.position, "conditional backref with more than two branches");
        }
        self.close(start)?;
        Ok(Node::Conditional { group, yes, no })
    }

    /// `(?flags)` or `(?flags-flags:...)`, of which the first token has been read.
    fn flagged(&mut self, vm: &mut Vm, start: usize, first: Token, is_first: bool) -> Parsed<Option<NodeId>> {
        let (added, end) = self.added_flags(first)?;
        if end == ')' {
            if !is_first {
                return self.cursor.fail(start, "global flags not at the start of the expression");
            }
            self.flags |= added;
            return Ok(None);
        }
        let removed = if end == '-' { self.removed_flags()? } else { 0 };
        if added & removed != 0 {
            return self.cursor.fail(self.cursor.position - 1, "bad inline flags: flag turned on and off");
        }
        let outer = self.flags;
        let replaced = if added & ALPHABETS == 0 { 0 } else { ALPHABETS };
        self.flags = outer & !replaced & !removed | added;
        let body = self.body(vm, start)?;
        self.flags = outer;
        Ok(Some(body))
    }

    /// The flags from `token` on, and the character that ends them.
    fn added_flags(&mut self, mut token: Token) -> Parsed<(u32, char)> {
        const MISSING: &str = "missing -, : or )";
        let mut added = 0;
        while let Some(flag) = flag_of(token) {
            added |= flag;
            match flag {
                LOCALE if !self.cursor.is_bytes => return self.bad_flags("cannot use 'L' flag with a str pattern"),
                UNICODE if self.cursor.is_bytes => return self.bad_flags("cannot use 'u' flag with a bytes pattern"),
                _ if (added & ALPHABETS).count_ones() > 1 => {
                    return self.bad_flags("flags 'a', 'u' and 'L' are incompatible");
                }
                _ => token = self.cursor.expect(MISSING)?,
            }
        }
        match token {
            Token::Plain(end @ (')' | '-' | ':')) => Ok((added, end)),
            _ => self.not_a_flag(token, MISSING),
        }
    }

    /// The flags after the minus sign, and the colon.
    fn removed_flags(&mut self) -> Parsed<u32> {
        let mut removed = 0;
        loop {
            let missing = if removed == 0 { "missing flag" } else { "missing :" };
            let token = self.cursor.expect(missing)?;
            match flag_of(token) {
                Some(flag) if flag & ALPHABETS == 0 => removed |= flag,
                Some(_) => return self.bad_flags("cannot turn off flags 'a', 'u' and 'L'"),
                None if token == Token::Plain(':') && removed != 0 => return Ok(removed),
                None => return self.not_a_flag(token, missing),
            }
        }
    }

    fn bad_flags<T>(&self, reason: &str) -> Parsed<T> {
        self.cursor.fail(self.cursor.position, format_args!("bad inline flags: {reason}"))
    }

    fn not_a_flag<T>(&self, token: Token, missing: &str) -> Parsed<T> {
        let is_letter = matches!(token, Token::Plain(character) if crate::unicode::is_alpha(character));
        self.cursor.fail(self.cursor.position - token.len(), if is_letter { "unknown flag" } else { missing })
    }
}
