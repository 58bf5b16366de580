//! F-strings and t-strings.

use compact_str::CompactString;
use ruff_python_ast::{self as ast, ConversionFlag, FStringPart, InterpolatedElement, InterpolatedStringElement};
use ruff_text_size::{Ranged, TextRange};

use super::Unit;
use crate::eval::code::{Constant, Conversion, Intrinsic, Op, Reg};

enum Piece<'e> {
    Text(CompactString),
    Field(&'e InterpolatedElement),
}

/// The pieces of a string. No text is empty or follows another.
#[derive(Default)]
struct Pieces<'e>(Vec<Piece<'e>>);

impl<'e> Pieces<'e> {
    fn add_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Piece::Text(text.into())),
        }
    }

    fn add_elements(&mut self, elements: &'e [InterpolatedStringElement], source: &str) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => self.add_text(&literal.value),
                InterpolatedStringElement::Interpolation(field) => {
                    if let Some(debug) = &field.debug_text {
                        self.add_text(&without_comments(&debug.leading));
                        self.add_text(&source[field.expression.range()]);
                        self.add_text(&without_comments(&debug.trailing));
                    }
                    self.0.push(Piece::Field(field));
                }
            }
        }
    }
}

/// For the text around an expression, in which no string can hide a `#`.
pub fn without_comments(text: &str) -> String {
    text.split('\n').map(|line| line.split('#').next().unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// `{x=}` shows the repr, unless something else is asked for.
pub fn conversion_of(field: &InterpolatedElement) -> ConversionFlag {
    let is_bare = field.conversion.is_none() && field.format_spec.is_none();
    if is_bare && field.debug_text.is_some() { ConversionFlag::Repr } else { field.conversion }
}

impl Unit<'_> {
    pub(super) fn f_string(&mut self, string: &ast::ExprFString, dst: Reg) {
        let mut pieces = Pieces::default();
        for part in &string.value {
            match part {
                FStringPart::Literal(literal) => pieces.add_text(&literal.value),
                FStringPart::FString(part) => pieces.add_elements(&part.elements, self.text()),
            }
        }
        self.join(pieces, dst, string.range);
    }

    fn join(&mut self, Pieces(mut pieces): Pieces, dst: Reg, at: TextRange) {
        match &mut pieces[..] {
            [] => return self.load_constant(dst, Constant::Str(CompactString::default())),
            [Piece::Text(text)] => return self.load_constant(dst, Constant::Str(std::mem::take(text))),
            _ => {}
        }
        let (first, chunk) = (self.top_scratch(dst), self.out.chunk());
        let mut count = 0;
        for piece in pieces {
            if count == chunk {
                self.out.emit_at(Op::BuildString { dst: first, first, count: count as u8 }, at);
                self.out.release_above(first);
                count = 1;
            }
            let reg = if count == 0 { first } else { self.out.temp() };
            match piece {
                Piece::Text(text) => self.load_constant(reg, Constant::Str(text)),
                Piece::Field(field) => self.scoped(|this| this.field(field, reg)),
            }
            count += 1;
        }
        self.out.emit_at(Op::BuildString { dst, first, count: count as u8 }, at);
    }

    fn field(&mut self, field: &InterpolatedElement, dst: Reg) {
        let mut conversion = match conversion_of(field) {
            ConversionFlag::None => Conversion::None,
            ConversionFlag::Str => Conversion::Str,
            ConversionFlag::Repr => Conversion::Repr,
            ConversionFlag::Ascii => Conversion::Ascii,
        };
        let Some(spec) = field.format_spec.as_deref().filter(|spec| !spec.elements.is_empty()) else {
            let src = self.sole(&field.expression, dst);
            return self.out.emit_at(Op::Format { dst, src, conversion }, field);
        };
        let mut src = self.leading(&field.expression, spec, dst);
        // The conversion comes before whatever the spec evaluates.
        if conversion != Conversion::None && spec.elements.interpolations().next().is_some() {
            self.out.emit_at(Op::Format { dst, src, conversion }, field);
            self.out.emit(Op::BuildString { dst, first: dst, count: 1 });
            (src, conversion) = (dst, Conversion::None);
        }
        let spec = self.push_spec(field);
        self.out.emit_at(Op::FormatWithSpec { dst, src, spec, conversion }, field);
    }

    fn push_spec(&mut self, field: &InterpolatedElement) -> Reg {
        let mut pieces = Pieces::default();
        if let Some(spec) = &field.format_spec {
            pieces.add_elements(&spec.elements, self.text());
        }
        let dst = self.out.temp();
        self.scoped(|this| this.join(pieces, dst, field.range));
        dst
    }

    pub(super) fn t_string(&mut self, string: &ast::ExprTString, dst: Reg) {
        let mut pieces = Pieces::default();
        string.value.iter().for_each(|part| pieces.add_elements(&part.elements, self.text()));
        let list = self.top_scratch(dst);
        self.out.emit(Op::BuildList { dst: list, first: list, count: 0 });
        for piece in pieces.0 {
            let src = match piece {
                Piece::Text(text) => self.push_constant(Constant::Str(text)),
                Piece::Field(field) => self.push_interpolation(field),
            };
            self.out.emit(Op::ListAppend { list, src });
            self.out.release(src);
        }
        self.unary_intrinsic(Intrinsic::Template, dst, list, string);
    }

    fn push_interpolation(&mut self, field: &InterpolatedElement) -> Reg {
        let first = self.push(&field.expression);
        // The text runs from the brace to the `=`, `!`, `:` or `}`, so it includes parentheses around the expression.
        let text = self.text();
        let before = &text[field.start().to_usize() + 1..field.expression.start().to_usize()];
        let after = without_comments(&text[TextRange::new(field.expression.end(), field.end())]);
        let after = after.split(['=', '!', ':', '}']).next().unwrap_or_default();
        let shown = [&without_comments(before), &text[field.expression.range()], after].concat();
        self.spend(shown.len(), field.range);
        self.push_text(&shown);
        let letter = conversion_of(field).to_char();
        self.push_constant(letter.map_or(Constant::None, |letter| Constant::Str([letter].into_iter().collect())));
        self.push_spec(field);
        self.intrinsic(Intrinsic::Interpolation, first, first, field);
        first
    }
}
