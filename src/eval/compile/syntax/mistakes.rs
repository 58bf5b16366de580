//! Recognises common mistakes from the tokens around a parser error.

use ruff_python_ast::Expr;
use ruff_python_ast::token::{Token, TokenKind as T};
use ruff_text_size::{Ranged, TextRange};

use super::super::CompileErrorKind;
use super::super::fault::{Fault, line_and_column};
use super::diagnose::Scene;
use super::targets::{describe, find_expression};

pub const ASSIGNMENT_IN_ARGUMENT: &str = "expression cannot contain assignment, perhaps you meant \"==\"?";

fn is_name(kind: T) -> bool {
    kind == T::Name || kind.is_soft_keyword()
}

fn starts_operand(kind: T) -> bool {
    is_name(kind)
        || kind.is_singleton()
        || matches!(kind, T::Int | T::Float | T::Complex | T::String | T::FStringStart | T::TStringStart)
        || matches!(kind, T::Lbrace | T::Lambda | T::Not | T::Await | T::Tilde | T::Ellipsis)
}

/// Whether CPython takes `expr = ...` for a comparison with one `=` too few.
fn may_be_compared(expr: &Expr) -> bool {
    match expr {
        Expr::UnaryOp(unary) => !unary.op.is_not(),
        Expr::List(_) | Expr::Tuple(_) | Expr::Generator(_) | Expr::Starred(_) => false,
        Expr::NoneLiteral(_) | Expr::BooleanLiteral(_) => false,
        Expr::Compare(_) | Expr::BoolOp(_) | Expr::If(_) | Expr::Lambda(_) => false,
        _ => true,
    }
}

fn assignment_for_comparison(target: &Expr) -> Fault {
    Fault::syntax(format!("cannot assign to {} here. Maybe you meant '==' instead of '='?", describe(target)), target)
}

impl<'a> Scene<'a> {
    fn token(&self, offset: isize) -> Option<&'a Token> {
        self.tokens.get(self.at.checked_add_signed(offset)?)
    }

    /// The kind of the token so far from the offending one.
    pub fn kind(&self, offset: isize) -> T {
        self.token(offset).map_or(T::EndOfFile, Token::kind)
    }

    /// The tokens of the logical line, up to the offending one.
    pub fn line(&self) -> &'a [Token] {
        self.line_before(self.at)
    }

    fn line_before(&self, end: usize) -> &'a [Token] {
        let before = &self.tokens[..end];
        let start = before.iter().rposition(|token| matches!(token.kind(), T::Newline | T::Indent | T::Dedent));
        &before[start.map_or(0, |start| start + 1)..]
    }

    /// The keyword that starts the line, past any `async`.
    fn keyword(&self) -> T {
        self.line().iter().map(Token::kind).find(|&kind| kind != T::Async).unwrap_or(T::EndOfFile)
    }

    /// The tokens of the line from the innermost open bracket on, if one is open.
    fn bracket(&self) -> Option<&'a [Token]> {
        let mut closed = 0;
        let start = self.line().iter().rposition(|token| {
            closed += i32::from(matches!(token.kind(), T::Rpar | T::Rsqb | T::Rbrace));
            closed -= i32::from(matches!(token.kind(), T::Lpar | T::Lsqb | T::Lbrace));
            closed < 0
        })?;
        Some(&self.line()[start..])
    }

    /// The kind of the token before the innermost open bracket.
    fn before_bracket(&self) -> T {
        self.bracket().map_or(T::EndOfFile, |bracket| self.kind(-1 - bracket.len() as isize))
    }

    /// "f-string" or "t-string", if the innermost open bracket is a replacement field.
    fn field_noun(&self) -> Option<&'static str> {
        let is_field = self.bracket()?.first()?.kind() == T::Lbrace
            && matches!(self.before_bracket(), T::FStringStart | T::FStringMiddle | T::TStringStart | T::TStringMiddle);
        let is_template = matches!(self.before_bracket(), T::TStringStart | T::TStringMiddle);
        is_field.then_some(if is_template { "t-string" } else { "f-string" })
    }

    /// The longest expression that ends with the token before the offending one.
    fn preceding(&self) -> Option<&'a Expr> {
        let end = self.token(-1)?.end();
        find_expression(self.module, |range| range.end() == end)
    }

    pub fn unexpected_indent(&self) -> Option<Fault> {
        Some(Fault::new(CompileErrorKind::Indentation, "unexpected indent", self.range))
    }

    pub fn missing_block(&self) -> Option<Fault> {
        let header = self.line_before(self.tokens[..self.at].iter().rposition(|token| token.kind() == T::Colon)?);
        let mut words = header.iter().filter(|token| token.kind() != T::Async);
        let keyword = words.next()?;
        let what = match (keyword.kind(), words.next().map(Token::kind)) {
            (T::Def, _) => "function definition".to_owned(),
            (T::Class, _) => "class definition".to_owned(),
            (T::Except, Some(T::Star)) => "'except*' statement".to_owned(),
            _ => format!("'{}' statement", &self.text[keyword.range()]),
        };
        let (line, _) = line_and_column(self.text, keyword.start().to_usize());
        let message = format!("expected an indented block after {what} on line {line}");
        let next = self.tokens[self.at..].iter().find(|token| !matches!(token.kind(), T::Newline | T::Dedent));
        Some(Fault::new(CompileErrorKind::Indentation, message, next.map_or(self.range, Ranged::range)))
    }

    pub fn invalid_target(&self) -> Option<Fault> {
        let target = self.subject()?;
        let following = self.tokens.iter().find(|token| token.start() >= target.end())?.kind();
        let is_first = self.line().iter().all(|token| token.kind() != T::Equal) && self.bracket().is_none();
        let rest = self.tokens[self.at..].iter().take_while(|token| token.kind() != T::Newline);
        let is_chain = rest.filter(|token| token.kind() == T::Equal).count() > 1 && target.is_literal_expr();
        if matches!(target, Expr::Yield(_) | Expr::YieldFrom(_)) && following == T::Equal {
            self.fault("assignment to yield expression not possible")
        } else if following == T::Equal && is_first && !is_chain && may_be_compared(target) {
            Some(assignment_for_comparison(target))
        } else {
            self.fault(format!("cannot assign to {}", describe(target)))
        }
    }

    /// Something other than a name before the `=` of an argument.
    pub fn invalid_keyword(&self) -> Option<Fault> {
        if self.kind(0).is_singleton() && self.kind(1) == T::Equal {
            return self.fault(format!("cannot assign to {}", &self.text[self.range]));
        }
        self.fault(ASSIGNMENT_IN_ARGUMENT)
    }

    pub fn missing_expression(&self) -> Option<Fault> {
        let opener = self.bracket().and_then(|bracket| Some(bracket.first()?.kind()));
        let ends_item = matches!(self.kind(0), T::Comma | T::Rpar | T::Rbrace);
        if let Some(noun) = self.field_noun() {
            return self.fault(match (self.kind(-1), self.kind(0)) {
                (T::Lbrace, T::Rbrace | T::Exclamation | T::Colon | T::Equal) => {
                    format!("{noun}: valid expression required before '{}'", &self.text[self.range])
                }
                (T::Lbrace, _) => format!("{noun}: expecting a valid expression after '{{'"),
                _ => format!("{noun}: expecting '=', or '!', or ':', or '}}'"),
            });
        }
        let message = match (self.kind(-1), opener) {
            (T::Colon, Some(T::Lbrace)) if ends_item => "expression expected after dictionary key and ':'",
            (T::Equal, Some(T::Lpar)) if ends_item && self.keyword() == T::Def => "expected default value expression",
            (T::Equal, Some(T::Lpar)) if ends_item => "expected argument value expression",
            (T::Else, _) => "expected expression after 'else', but statement is given",
            (T::Star, Some(_)) if matches!(self.kind(-2), T::Lpar | T::Lsqb | T::Comma) => "Invalid star expression",
            _ => return self.unexpected_token(None),
        };
        self.fault(message)
    }

    pub fn missing_comma(&self) -> Option<Fault> {
        self.bracket()?;
        let before = self.preceding().filter(|_| starts_operand(self.kind(0)))?;
        if before.is_name_expr() && self.kind(0) == T::String {
            return None;
        }
        Some(Fault::syntax("invalid syntax. Perhaps you forgot a comma?", before.range().cover(self.range)))
    }

    pub fn unexpected_token(&self, expected: Option<T>) -> Option<Fault> {
        let (found, keyword, bracket) = (self.kind(0), self.keyword(), self.bracket());
        if let Some(word) = self.token(-1).map(|token| &self.text[token.range()])
            && matches!(word, "print" | "exec")
            && self.kind(-2) != T::Dot
            && starts_operand(found)
        {
            let message = format!("Missing parentheses in call to '{word}'. Did you mean {word}(...)?");
            return Some(Fault::syntax(message, self.token(-1)?.range().cover(self.range)));
        }
        if found == T::Equal
            && (bracket.is_some() || matches!(keyword, T::If | T::Elif | T::While))
            && keyword != T::Def
            && let Some(fault) = self.stray_equals()
        {
            return Some(fault);
        }
        let message = match (expected, found, bracket.and_then(|bracket| Some(bracket.first()?.kind()))) {
            (_, T::Lpar, _) if self.expects_parameter() && keyword == T::Def => {
                "Function parameters cannot be parenthesized"
            }
            (_, T::Lpar, _) if self.kind(-1) == T::Lambda => "Lambda expression parameters cannot be parenthesized",
            (Some(T::Else), _, _) if found != T::Colon => {
                let choice = self.preceding().map_or(self.range, Ranged::range);
                return Some(Fault::syntax("expected 'else' after 'if' expression", choice));
            }
            (Some(T::Lpar), _, None) if keyword == T::Def => "expected '('",
            (Some(T::Colon), T::Newline, None) => "expected ':'",
            (Some(T::Colon), _, None) if matches!(keyword, T::Def | T::Else | T::Try | T::Finally) => "expected ':'",
            (_, T::Newline, None) if matches!(keyword, T::With | T::Except) => "expected ':'",
            (Some(T::Colon), _, Some(T::Lbrace)) => "':' expected after dictionary key",
            (Some(T::In), _, Some(_)) => "'in' expected after for-loop variables",
            (_, T::For, Some(T::Lsqb | T::Lbrace)) if self.preceding().is_some() => {
                "did you forget parentheses around the comprehension target?"
            }
            (_, T::From, None) if keyword == T::Import => "Did you mean to use 'from ... import ...' instead?",
            (_, T::Elif, None) if self.line().is_empty() && self.follows_else() => {
                "'elif' block follows an 'else' block"
            }
            _ if matches!(keyword, T::Def | T::From | T::Case) => return None,
            _ => return self.missing_comma(),
        };
        self.fault(message)
    }

    fn expects_parameter(&self) -> bool {
        matches!(self.kind(-1), T::Lpar | T::Comma)
    }

    /// Whether the previous clause at this indentation is an `else`.
    fn follows_else(&self) -> bool {
        let mut depth = 0;
        let previous = (1..self.at).rev().find(|&at| {
            depth += i32::from(self.tokens[at].kind() == T::Dedent) - i32::from(self.tokens[at].kind() == T::Indent);
            let starts_line = matches!(self.tokens[at - 1].kind(), T::Newline | T::Dedent | T::Indent);
            depth <= 0 && starts_line && !matches!(self.tokens[at].kind(), T::Indent | T::Dedent)
        });
        previous.is_some_and(|at| self.tokens[at].kind() == T::Else)
    }

    /// An `=` in a condition or within brackets.
    fn stray_equals(&self) -> Option<Fault> {
        let mut target = self.preceding()?;
        while let Expr::BoolOp(bool_op) = target {
            target = bool_op.values.last()?;
        }
        if target.is_name_expr() {
            let end = self.token(1).map_or(self.range.end(), Ranged::end);
            let message = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?";
            return Some(Fault::syntax(message, TextRange::new(target.start(), end)));
        }
        may_be_compared(target).then(|| assignment_for_comparison(target))
    }
}
