//! Puts the parser's first error in CPython's words.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::{Expr, Mod, Stmt};
use ruff_python_parser::{
    InterpolatedStringErrorType, LexicalErrorType, ParseError, ParseErrorType, Parsed, UnsupportedSyntaxError,
    UnsupportedSyntaxErrorKind,
};
use ruff_text_size::{Ranged, TextRange};

use super::super::fault::Fault;
use super::scan::span;
use super::targets::{describe, find_expression};

pub const FENCE: &str = "the code is inside a Markdown fence (```): send the code alone, without the fence lines";

const UNPACKING_IN_COMPREHENSION: &str = "iterable unpacking cannot be used in comprehension";

/// The start of one of the parser's free-form messages, and CPython's message for the same mistake.
const REWORDED: [(&str, &str); 18] = [
    ("'/' parameter must appear before", "/ must be ahead of *"),
    ("Bytes literal cannot be mixed", "cannot mix bytes and nonbytes literals"),
    ("Cannot have both", "cannot have both 'except' and 'except*' on the same 'try'"),
    ("Exception missing in", "did you forget an expression between 'raise' and 'from'?"),
    ("Expected `except` or `finally`", "expected 'except' or 'finally' block"),
    ("Expected one or more exception types", "expected one or more exception types"),
    ("Keyword-only parameter separator not allowed", "* argument may appear only once"),
    ("Multiple exception types must", "multiple exception types must be parenthesized when using 'as'"),
    ("Only one '*'", "* argument may appear only once"),
    ("Only one '**'", "arguments cannot follow var-keyword argument"),
    ("Only one '/'", "/ may appear only once"),
    ("Only single target (not list)", "only single target (not list) can be annotated"),
    ("Only single target (not tuple)", "only single target (not tuple) can be annotated"),
    ("Position-only parameter separator", "at least one argument must precede /"),
    ("Positional patterns cannot", "positional patterns follow keyword patterns"),
    ("Boolean 'not' expression", "'not' after an operator must be parenthesized"),
    ("cannot mix t-string", "cannot mix t-string literals with string or bytes literals"),
    ("Invalid decimal", "invalid decimal literal"),
];

/// The fault of a text that starts with a Markdown fence.
pub fn fence(text: &str) -> Option<Fault> {
    let start = text.len() - text.trim_start().len();
    let is_fenced = ["```", "~~~"].iter().any(|fence| text[start..].starts_with(fence));
    is_fenced.then(|| Fault::syntax(FENCE, span(start, start + 3)))
}

pub fn first_fault(text: &str, parsed: &Parsed<Mod>) -> Option<Fault> {
    let Some(error) = parsed.errors().iter().find(|error| !follows_bare_raise(parsed.tokens(), error)) else {
        return parsed.unsupported_syntax_errors().first().map(newer_syntax);
    };
    let tokens: Vec<Token> = parsed.tokens().iter().filter(|token| !token.kind().is_trivia()).copied().collect();
    let at = tokens.iter().position(|token| token.start() >= error.location.start()).unwrap_or(tokens.len());
    let module = parsed.syntax().as_module().map_or(&[][..], |module| &module.body);
    let scene = Scene { text, module, tokens: &tokens, at, range: error.location };
    Some(scene.explain(&error.error).unwrap_or_else(|| Fault::syntax("invalid syntax", error.location)))
}

/// The parser wrongly wants an exception in `raise;`. It goes on with a blank name, which `scope::raised_by` drops.
fn follows_bare_raise(tokens: &[Token], error: &ParseError) -> bool {
    let at = tokens.partition_point(|token| token.start() < error.location.start());
    let kind = |at: usize| tokens.get(at).map(Token::kind);
    kind(at) == Some(TokenKind::Semi) && kind(at.wrapping_sub(1)) == Some(TokenKind::Raise)
}

fn newer_syntax(error: &UnsupportedSyntaxError) -> Fault {
    let message = match error.kind {
        UnsupportedSyntaxErrorKind::IterableUnpackingInListComprehension => UNPACKING_IN_COMPREHENSION,
        UnsupportedSyntaxErrorKind::ParenthesizedKeywordArgumentName => super::mistakes::ASSIGNMENT_IN_ARGUMENT,
        _ => "invalid syntax",
    };
    Fault::syntax(message, error.range)
}

/// Where the parser first stumbled.
pub struct Scene<'a> {
    pub text: &'a str,
    /// What the parser made of the text as it recovered.
    pub module: &'a [Stmt],
    /// Without comments, and without line breaks that end no statement.
    pub tokens: &'a [Token],
    /// The index of the first token in `range`.
    pub at: usize,
    pub range: TextRange,
}

impl<'a> Scene<'a> {
    pub fn fault(&self, message: impl Into<String>) -> Option<Fault> {
        Some(Fault::syntax(message, self.range))
    }

    /// The expression that the error is about.
    pub fn subject(&self) -> Option<&'a Expr> {
        find_expression(self.module, |range| range == self.range)
    }

    fn explain(&self, error: &ParseErrorType) -> Option<Fault> {
        use ParseErrorType as E;
        let message = match error {
            E::OtherError(message) => return self.free_form(message),
            E::Lexical(error) => return self.lexical(error),
            E::FStringError(error) => return self.interpolation("f-string", error),
            E::TStringError(error) => return self.interpolation("t-string", error),
            E::UnexpectedIndentation => return self.unexpected_indent(),
            E::InvalidAssignmentTarget => return self.invalid_target(),
            E::InvalidDeleteTarget => &format!("cannot delete {}", describe(self.subject()?)),
            E::InvalidNamedAssignmentTarget => {
                &format!("cannot use assignment expressions with {}", describe(self.subject()?))
            }
            E::InvalidAugmentedAssignmentTarget => {
                &format!("'{}' is an illegal expression for augmented assignment", describe(self.subject()?))
            }
            E::DuplicateKeywordArgumentError(name) => &format!("keyword argument repeated: {name}"),
            E::InvalidAnnotatedAssignmentTarget => "illegal target for annotation",
            E::EmptyImportNames if self.kind(0) == TokenKind::Newline => "Expected one or more names after 'import'",
            E::EmptyTypeParams => "Type parameter list cannot be empty",
            E::UnparenthesizedGeneratorExpression => "Generator expression must be parenthesized",
            E::InvalidStarredExpressionUsage if self.kind(-1) == TokenKind::Lpar => {
                "cannot use starred expression here"
            }
            E::InvalidStarredExpressionUsage if self.kind(-1) == TokenKind::Colon => {
                "cannot use a starred expression in a dictionary value"
            }
            E::ParamAfterVarKeywordParam => "arguments cannot follow var-keyword argument",
            E::NonDefaultParamAfterDefaultParam => "parameter without a default follows parameter with a default",
            E::VarParameterWithDefault if self.kind(-2) == TokenKind::DoubleStar => {
                "var-keyword argument cannot have default value"
            }
            E::VarParameterWithDefault => "var-positional argument cannot have default value",
            E::PositionalAfterKeywordArgument => "positional argument follows keyword argument",
            E::PositionalAfterKeywordUnpacking => "positional argument follows keyword argument unpacking",
            E::InvalidArgumentUnpackingOrder => "iterable argument unpacking follows keyword argument unpacking",
            E::IterableUnpackingInComprehension => UNPACKING_IN_COMPREHENSION,
            E::ExpectedKeywordParam => "named arguments must follow bare *",
            E::ExpectedRealNumber => "real number required in complex literal",
            E::ExpectedImaginaryNumber => "imaginary number required in complex literal",
            E::ExpectedToken { expected, .. } => return self.unexpected_token(Some(*expected)),
            E::ExpectedExpression => return self.missing_expression(),
            E::SimpleStatementsOnSameLine | E::SimpleAndCompoundStatementOnSameLine => {
                return self.unexpected_token(None);
            }
            _ => return None,
        };
        self.fault(message)
    }

    fn free_form(&self, message: &str) -> Option<Fault> {
        if message.starts_with("Expected an indented block") {
            return self.missing_block();
        }
        if message.starts_with("Expected a parameter name") {
            return self.invalid_keyword();
        }
        if message.starts_with("Trailing comma") && self.line().first()?.kind() == TokenKind::From {
            return self.fault("trailing comma not allowed without surrounding parentheses");
        }
        if self.kind(0) == TokenKind::Indent {
            return self.unexpected_indent();
        }
        match REWORDED.iter().find(|(start, _)| message.starts_with(start)) {
            Some((_, reworded)) => self.fault(*reworded),
            None if message.starts_with("Expected an expression") => self.missing_expression(),
            None => self.unexpected_token(None),
        }
    }

    fn lexical(&self, error: &LexicalErrorType) -> Option<Fault> {
        match error {
            LexicalErrorType::FStringError(error) => self.interpolation("f-string", error),
            LexicalErrorType::TStringError(error) => self.interpolation("t-string", error),
            LexicalErrorType::InvalidByteLiteral => self.fault("bytes can only contain ASCII literal characters"),
            LexicalErrorType::UnicodeError
            | LexicalErrorType::MissingUnicodeLbrace
            | LexicalErrorType::MissingUnicodeRbrace => self.bad_escape(),
            _ => None,
        }
    }

    /// Most often a Windows path in a string that is not raw.
    fn bad_escape(&self) -> Option<Fault> {
        let end = self.text.ceil_char_boundary(self.range.start().to_usize());
        let start = self.text[..end].rfind('\\')?;
        let digits = |count| {
            self.text
                .get(start + 2..start + 2 + count)
                .is_some_and(|text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit()))
        };
        let reason = match self.text.as_bytes().get(start + 1)? {
            b'x' => "truncated \\xXX escape",
            b'u' => "truncated \\uXXXX escape",
            b'U' if digits(8) => "illegal Unicode character",
            b'U' => "truncated \\UXXXXXXXX escape",
            _ if self.text[start..].starts_with("\\N{") => "unknown Unicode character name",
            _ => "malformed \\N character escape",
        };
        Some(Fault::syntax(
            format!("(unicode error) 'unicodeescape' codec can't decode bytes: {reason}"),
            span(start, end),
        ))
    }

    fn interpolation(&self, noun: &str, error: &InterpolatedStringErrorType) -> Option<Fault> {
        let reason = match error {
            InterpolatedStringErrorType::InvalidConversionFlag => match self.kind(0) {
                TokenKind::Name => {
                    &format!("invalid conversion character '{}': expected 's', 'r', or 'a'", &self.text[self.range])
                }
                TokenKind::Rbrace | TokenKind::Colon => "conversion type must come right after the exclamation mark",
                _ => "invalid conversion character",
            },
            InterpolatedStringErrorType::UnclosedLbrace => {
                if let Some(fault) = self.missing_comma() {
                    return Some(fault);
                }
                match (self.kind(-2), self.kind(-1)) {
                    (_, TokenKind::Equal) => "expecting '!', or ':', or '}'",
                    (TokenKind::Exclamation, _) => "expecting ':' or '}'",
                    _ => "expecting '=', or '!', or ':', or '}'",
                }
            }
            other => &other.to_string().replace('`', "'"),
        };
        self.fault(format!("{noun}: {reason}"))
    }
}
