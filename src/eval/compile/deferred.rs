//! Compiles the body of a package's function only when it is first called. Most are never called.
//!
//! The file is compiled with a placeholder in the place of each such body. Later the function is compiled alone, after a
//! comment that keeps it at its offset. So all spans are those of the real text, and checkpoints cannot tell.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::syntax::{Line, logical_lines, with_trusted_tree};
use super::{Options, generate_from};
use crate::eval::code::{Code, Deferred, Role, Source};

/// A shorter body takes less time than putting it off.
const LEAST_BYTES: usize = 48;
const POSTPONING: &str = "from __future__ import annotations\n";

/// A body that is left out, apart from its docstring.
struct Body {
    range: Range<usize>,
    /// Where the line of its `def` begins.
    start: usize,
    /// What has to stand before that line for the function to compile as it does in the file.
    header: String,
    placeholder: String,
}

/// The code of a file, or None if it has a fault. Compiling all of it then tells which.
pub fn without_bodies(source: &Arc<Source>, options: Options) -> Option<Arc<Code>> {
    let bodies = bodies_in(&source.text, &logical_lines(&source.text)?);
    let mut text = source.text.as_bytes().to_vec();
    for Body { range, placeholder, .. } in &bodies {
        text[range.clone()].fill(b' ');
        text[range.start] = b'#';
        text[range.end - placeholder.len()..range.end].copy_from_slice(placeholder.as_bytes());
    }
    let text = String::from_utf8(text).ok()?;
    let mut code = with_trusted_tree(&text, |module| generate_from(module, source, options)).flatten().ok()?;
    (attach(Arc::get_mut(&mut code)?, &bodies) == bodies.len()).then_some(code)
}

/// Marks the functions that lack their bodies, and counts them.
fn attach(code: &mut Code, bodies: &[Body]) -> usize {
    let mut count = 0;
    for child in code.children.iter_mut().filter_map(Arc::get_mut) {
        let found = bodies.binary_search_by_key(&(child.span.end as usize), |body| body.range.end);
        match (child.role, found) {
            (Role::ClassBody, _) => count += attach(child, bodies),
            (Role::Function, Ok(index)) => {
                let (start, header) = (bodies[index].start, bodies[index].header.as_str().into());
                child.deferred = Some(Box::new(Deferred { start, header, whole: OnceLock::new() }));
                count += 1;
            }
            _ => {}
        }
    }
    count
}

fn bodies_in(text: &str, lines: &[Line]) -> Vec<Body> {
    let of = |line: &Line| &text[line.start..line.end];
    let is_postponing = |line: &Line| of(line).starts_with("from __future__") && of(line).contains("annotations");
    let future = if lines.iter().any(is_postponing) { POSTPONING } else { "" };
    let mut bodies = Vec::new();
    // The lines that have opened the classes around the current one.
    let mut classes: Vec<&Line> = Vec::new();
    let mut rest = lines;
    while let [line, later @ ..] = rest {
        classes.retain(|class| class.depth < line.depth);
        rest = later;
        let keyword = of(line).split(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
        match keyword {
            Some("class") => classes.push(line),
            Some(keyword @ ("def" | "async")) => {
                let (inside, after) = later.split_at(later.iter().take_while(|it| it.depth > line.depth).count());
                rest = after;
                let opening = match classes[..] {
                    [] if line.depth == 0 => Some(String::new()),
                    [] => Some("if 1:\n".to_owned()),
                    [class] => plain_name(of(class), "class ").map(|name| format!("class {name}:\n")),
                    _ => None,
                };
                let opening = opening.filter(|_| keyword == "def" && plain_name(of(line), "def ").is_some());
                bodies.extend(opening.and_then(|opening| body_of(text, line, inside, future.to_owned() + &opening)));
            }
            _ => {}
        }
    }
    bodies
}

/// The name after the keyword, unless type parameters follow. The body could use those.
fn plain_name<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let rest = line.strip_prefix(keyword)?;
    let name = &rest[..rest.find(['(', ':'])?];
    (!name.contains(['[', '\\'])).then_some(name)
}

/// None unless the placeholder is sure to make the same kind of function, with the same docstring.
fn body_of(text: &str, definition: &Line, inside: &[Line], header: String) -> Option<Body> {
    let first = inside.first().map(|line| &text[line.start..line.end])?;
    let is_text = first.trim_start_matches(['r', 'R', 'u', 'U']).starts_with(['"', '\'']);
    if first.starts_with(['(', '\\']) || is_text && !first.ends_with(['"', '\'']) {
        return None;
    }
    let range = inside.get(usize::from(is_text))?.start..inside.last()?.end;
    let body = &text[range.clone()];
    let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let names_its_class = |(at, _): (usize, &str)| !body[..at].ends_with('.');
    let needs_class = body.contains("super") || body.match_indices("__class__").any(names_its_class);
    let statement = if needs_class { "__class__" } else { "pass" };
    let placeholder = format!("\n{}{statement}", &text[line_start(range.start)..range.start]);
    let start = line_start(definition.start);
    let fits = body.len() > LEAST_BYTES.max(placeholder.len()) && start >= header.len() + "#\n".len();
    (fits && !body.contains("yield") && !body.ends_with([';', '\\'])).then_some(Body {
        range,
        start,
        header,
        placeholder,
    })
}

/// The same code with its body, or what is wrong with that.
pub fn completed(code: &Arc<Code>) -> Result<Arc<Code>, String> {
    match &code.deferred {
        Some(deferred) => deferred.whole.get_or_init(|| compile_alone(code, deferred)).clone(),
        None => Ok(code.clone()),
    }
}

fn compile_alone(outline: &Code, Deferred { start, header, .. }: &Deferred) -> Result<Arc<Code>, String> {
    let source = &outline.source;
    let padding = " ".repeat(start - header.len() - "#\n".len());
    let text = ["#", &padding, "\n", header, &source.text[*start..outline.span.end as usize]].concat();
    let options = Options::unchecked(source.origin, source.mode);
    let module =
        with_trusted_tree(&text, |module| generate_from(module, source, options)).flatten().map_err(|fault| {
            let fault = fault.locate(&source.text);
            format!("{} ({}, line {})", fault.message, source.file_name, fault.line)
        })?;
    let is_it = |code: &&Arc<Code>| (code.role, code.span.end) == (Role::Function, outline.span.end);
    let mut whole = module.descendants().find(is_it).cloned().ok_or("a function was not found in its own text")?;
    drop(module);
    // The placeholder may have taken the class's cell without need, and the functions that exist have it.
    let code = Arc::make_mut(&mut whole);
    (code.span, code.captures) = (outline.span, outline.captures.clone());
    Ok(whole)
}
