//! `sub`, `subn` and `Match.expand`.

use std::sync::Arc;

use super::found::Match;
use super::pattern::{Pattern, match_limit};
use super::subject::{Content, Search, group_range};
use crate::prelude::*;
use crate::stdlib::re::engine::{Goal, Piece, Template};

/// A pattern remembers a template up to this long.
const CACHED_BYTES: usize = 256;

enum Replacement {
    Function,
    /// It has no backslash.
    Plain(Content),
    Template(Content, Arc<Template>),
}

impl Replacement {
    fn of_template(vm: &mut Vm, pattern: Ref<Pattern>, source: Value) -> Res<Self> {
        let content = Content::of_template(vm, source)?;
        vm.charge_bytes(content.bytes().len())?;
        if !content.bytes().contains(&b'\\') {
            return Ok(Self::Plain(content));
        }
        if let Some((cached, template)) = &vm[pattern].template
            && *cached == source
        {
            return Ok(Self::Template(content, template.clone()));
        }
        let program = vm[pattern].program.clone();
        let template = Template::parse(vm, content.source(), &program);
        let template = Arc::new(template.map_err(|failure| super::pattern_error(vm, failure, source))?);
        if matches!(source, Value::Str(_)) && content.bytes().len() <= CACHED_BYTES {
            vm.grow(template.bytes())?;
            vm[pattern].template = Some((source, template.clone()));
        }
        Ok(Self::Template(content, template))
    }
}

fn append_whole(vm: &mut Vm, out: &mut TextBuf, content: &Content) -> Res<()> {
    content.append(vm, out, 0..content.bytes().len())
}

fn append_expanded(vm: &mut Vm, out: &mut TextBuf, template: &Template, subject: &Content, spans: &[u32]) -> Res<()> {
    vm.charge_items(template.pieces.len())?;
    for piece in &template.pieces {
        match piece {
            Piece::Literal(range) => out.push_str(vm, &template.literals[range.clone()])?,
            Piece::Group(group) => subject.append(vm, out, group_range(spans, *group).unwrap_or_default())?,
        }
    }
    Ok(())
}

/// CPython joins the pieces of the result, and its error says so.
#[cold]
fn wrong_piece(vm: &Vm, subject: &Content, index: usize, piece: Value) -> Raise {
    let expected = if subject.is_bytes() { "a bytes-like object" } else { "str instance" };
    error!(TypeError, "sequence item {index}: expected {expected}, {} found", vm.type_name(piece))
}

pub fn expand(vm: &mut Vm, this: Ref<Match>, source: Value) -> Res {
    let Match { origin, spans, .. } = vm[this].clone();
    let Replacement::Template(content, template) = Replacement::of_template(vm, origin.pattern, source)? else {
        return Ok(source);
    };
    let (subject, mut out) = (Content::of(vm, origin.string)?, TextBuf::new());
    if content.is_bytes() != subject.is_bytes() {
        return Err(wrong_piece(vm, &subject, 0, source));
    }
    append_expanded(vm, &mut out, &template, &subject, &spans)?;
    subject.finish(vm, out)
}

pub fn sub(vm: &mut Vm, pattern: Ref<Pattern>, replacement: Value, string: Value, limit: Opt<i64>) -> Res {
    Ok(replace(vm, pattern, replacement, string, match_limit(limit))?.0)
}

pub fn subn(vm: &mut Vm, pattern: Ref<Pattern>, replacement: Value, string: Value, limit: Opt<i64>) -> Res {
    let (result, count) = replace(vm, pattern, replacement, string, match_limit(limit))?;
    vm.new_tuple(&[result, count.into()])
}

fn replace(vm: &mut Vm, pattern: Ref<Pattern>, given: Value, string: Value, limit: i64) -> Res<(Value, i64)> {
    let is_function = !matches!(given, Value::Str(_)) && vm.is_callable(given);
    let replacement = if is_function { Replacement::Function } else { Replacement::of_template(vm, pattern, given)? };
    let _hold = match &replacement {
        Replacement::Template(content, template) if content.bytes().len() > CACHED_BYTES => {
            Some(vm.hold(template.bytes())?)
        }
        _ => None,
    };
    let mut search = Search::new(vm, pattern, string, [None; 2])?;
    let mut out = TextBuf::new();
    let (mut count, mut piece_count, mut rest) = (0, 0, 0);
    let scope = vm.scope();
    while count < limit
        && let Some(found) = search.next(vm, Goal::Search)?
    {
        search.content.append(vm, &mut out, rest..found.start)?;
        piece_count += usize::from(rest < found.start);
        (count, rest) = (count + 1, found.end);
        let is_bytes = search.content.is_bytes();
        match &replacement {
            Replacement::Plain(content) if content.is_bytes() == is_bytes => append_whole(vm, &mut out, content)?,
            Replacement::Template(content, template) if content.is_bytes() == is_bytes => {
                append_expanded(vm, &mut out, template, &search.content, search.spans())?;
            }
            Replacement::Function => {
                let argument = search.new_match(vm)?;
                let piece = vm.call(given, &[argument])?;
                match Content::find(vm, piece) {
                    Some(content) if content.is_bytes() == is_bytes => append_whole(vm, &mut out, &content)?,
                    _ if piece.is_none() => {}
                    _ => return Err(wrong_piece(vm, &search.content, piece_count, piece)),
                }
                piece_count += usize::from(!piece.is_none());
                vm.release(scope);
            }
            _ => return Err(wrong_piece(vm, &search.content, piece_count, given)),
        }
    }
    let result = if count == 0 && matches!(string, Value::Str(_)) {
        string
    } else {
        search.content.append(vm, &mut out, rest..search.content.bytes().len())?;
        search.content.finish(vm, out)?
    };
    search.finish(vm);
    Ok((result, count))
}
