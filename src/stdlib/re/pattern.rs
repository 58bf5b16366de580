//! `re.Pattern`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::scanner::{self, ITERATOR, SCANNER};
use super::subject::Search;
use super::{itself, short_repr, substitute};
use crate::builtins::dict;
use crate::prelude::*;
use crate::stdlib::re::engine::{Goal, Program, Template, flags};

/// How much of the source a repr shows.
const SHOWN_CHARACTERS: usize = 200;

#[derive(Clone)]
pub struct Pattern {
    pub source: Value,
    pub program: Arc<Program>,
    /// Whether strings could hold surrogates when it was compiled, which decides what its sets have.
    pub knows_surrogates: bool,
    /// The latest short replacement string, and its parsed form.
    pub template: Option<(Value, Arc<Template>)>,
}

impl Pattern {
    pub fn new(source: Value, program: Program, knows_surrogates: bool) -> Self {
        Self { source, program: Arc::new(program), knows_surrogates, template: None }
    }
}

impl Object for Pattern {
    fn class(&self) -> &'static Type {
        &PATTERN
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.source);
        if let Some((source, _)) = self.template {
            tracer.value(source);
        }
    }

    fn extra_bytes(&self) -> usize {
        self.program.bytes + self.template.as_ref().map_or(0, |(_, template)| template.bytes())
    }
}

pub static PATTERN: Type = Type::new("re.Pattern").inert().pure().members(&[MEMBERS]).generic();

type Bound = Opt<i64>;

static MEMBERS: &[Native] = &[
    native!(match_start, "Pattern.match(self, /, string, pos=, endpos=)"),
    native!(match_whole, "Pattern.fullmatch(self, /, string, pos=, endpos=)"),
    native!(search, "Pattern.search(self, /, string, pos=, endpos=)"),
    native!(findall, "Pattern.findall(self, /, string, pos=, endpos=)"),
    native!(finditer, "Pattern.finditer(self, /, string, pos=, endpos=)"),
    native!(new_scanner, "Pattern.scanner(self, /, string, pos=, endpos=)"),
    native!(split, "Pattern.split(self, /, string, maxsplit=)"),
    native!(substitute::sub, "Pattern.sub(self, /, repl, string, count=)"),
    native!(substitute::subn, "Pattern.subn(self, /, repl, string, count=)"),
    getter!(|vm: &mut Vm, this: Ref<Pattern>| Ok(vm[this].source), "Pattern.pattern"),
    getter!(|vm: &mut Vm, this: Ref<Pattern>| Ok(i64::from(vm[this].program.flags as i32)), "Pattern.flags"),
    getter!(|vm: &mut Vm, this: Ref<Pattern>| Ok(vm[this].program.group_count), "Pattern.groups"),
    getter!(groupindex, "Pattern.groupindex"),
    native!(repr, "Pattern.__repr__(self)"),
    native!(hash, "Pattern.__hash__(self)"),
    native!(equality::<true>, "Pattern.__eq__(self, value, /)"),
    native!(equality::<false>, "Pattern.__ne__(self, value, /)"),
    native!(reduce, "Pattern.__reduce__(self)"),
    native!(itself, "Pattern.__copy__(self)"),
    native!(itself, "Pattern.__deepcopy__(self, memo, /)"),
];

#[inline]
fn find_one(vm: &mut Vm, this: Ref<Pattern>, string: Value, bounds: [Option<i64>; 2], goal: Goal) -> Res {
    let mut search = Search::new(vm, this, string, bounds)?;
    let found = if search.next(vm, goal)?.is_some() { search.new_match(vm)? } else { Value::None };
    search.finish(vm);
    Ok(found)
}

fn match_start(vm: &mut Vm, this: Ref<Pattern>, string: Value, start: Bound, end: Bound) -> Res {
    find_one(vm, this, string, [start.0, end.0], Goal::Match)
}

fn match_whole(vm: &mut Vm, this: Ref<Pattern>, string: Value, start: Bound, end: Bound) -> Res {
    find_one(vm, this, string, [start.0, end.0], Goal::FullMatch)
}

fn search(vm: &mut Vm, this: Ref<Pattern>, string: Value, start: Bound, end: Bound) -> Res {
    find_one(vm, this, string, [start.0, end.0], Goal::Search)
}

fn finditer(vm: &mut Vm, this: Ref<Pattern>, string: Value, start: Bound, end: Bound) -> Res {
    scanner::new(vm, &ITERATOR, this, string, [start.0, end.0])
}

fn new_scanner(vm: &mut Vm, this: Ref<Pattern>, string: Value, start: Bound, end: Bound) -> Res {
    scanner::new(vm, &SCANNER, this, string, [start.0, end.0])
}

fn findall(vm: &mut Vm, this: Ref<Pattern>, string: Value, start: Bound, end: Bound) -> Res<ListId> {
    let mut search = Search::new(vm, this, string, [start.0, end.0])?;
    let list = vm.empty_list()?;
    let scope = vm.scope();
    while search.next(vm, Goal::Search)?.is_some() {
        let group = |vm: &mut Vm, group| search.group(vm, group)?.map_or_else(|| search.content.slice(vm, 0..0), Ok);
        let item = match search.program.group_count {
            only @ (0 | 1) => group(vm, only)?,
            count => {
                vm.charge(count)?;
                let groups = (1..=count).map(|number| group(vm, number)).collect::<Res<SmallVec<[Value; 8]>>>()?;
                vm.new_tuple(&groups)?
            }
        };
        vm.push(list, item)?;
        vm.release(scope);
    }
    search.finish(vm);
    Ok(list)
}

/// How many matches a `count` or `maxsplit` argument allows.
pub fn match_limit(argument: Opt<i64>) -> i64 {
    argument.0.filter(|&limit| limit != 0).unwrap_or(i64::MAX)
}

fn split(vm: &mut Vm, this: Ref<Pattern>, string: Value, limit: Opt<i64>) -> Res<ListId> {
    let mut search = Search::new(vm, this, string, [None; 2])?;
    let list = vm.empty_list()?;
    let scope = vm.scope();
    let mut rest = 0;
    for _ in 0..match_limit(limit) {
        let Some(separator) = search.next(vm, Goal::Search)? else { break };
        let piece = search.content.slice(vm, rest..separator.start)?;
        vm.push(list, piece)?;
        vm.charge(search.program.group_count)?;
        for number in 1..=search.program.group_count {
            let group = search.group(vm, number)?;
            vm.push(list, group.unwrap_or(Value::None))?;
        }
        rest = separator.end;
        vm.release(scope);
    }
    let piece = search.content.slice(vm, rest..search.content.bytes().len())?;
    vm.push(list, piece)?;
    search.finish(vm);
    Ok(list)
}

/// A dict from the name of each named group to `value_of` its number.
pub fn by_group_name(vm: &mut Vm, this: Ref<Pattern>, value_of: &dyn Fn(&mut Vm, usize) -> Res) -> Res<DictId> {
    let (program, groups) = (vm[this].program.clone(), dict::new(vm)?);
    dict::reserve(vm, groups, program.group_names.len())?;
    vm.charge(program.group_names.len())?;
    for (name, &number) in &program.group_names {
        let (name, value) = (vm.new_str(name)?, value_of(vm, number as usize)?);
        dict::set(vm, groups, name, value)?;
    }
    Ok(groups)
}

fn groupindex(vm: &mut Vm, this: Ref<Pattern>) -> Res {
    let numbers = by_group_name(vm, this, &|_, number| Ok(number.into()))?;
    if vm[numbers].is_empty() { Ok(numbers.into()) } else { dict::new_proxy(vm, numbers.into()) }
}

fn repr(vm: &mut Vm, this: Ref<Pattern>) -> Res<String> {
    let mut text = format!("re.compile({}", short_repr(vm, vm[this].source, SHOWN_CHARACTERS)?);
    let mut unnamed = vm[this].program.flags & !flags::UNICODE;
    let mut parts = Vec::new();
    for (flag, name) in flags::NAMES {
        if unnamed & flag != 0 {
            parts.push(format!("re.{name}"));
            unnamed &= !flag;
        }
    }
    parts.extend((unnamed != 0).then(|| format!("{unnamed:#x}")));
    if !parts.is_empty() {
        text = format!("{text}, {}", parts.join("|"));
    }
    Ok(text + ")")
}

fn hash(vm: &mut Vm, this: Ref<Pattern>) -> Res<i64> {
    Ok(vm.hash(vm[this].source)? ^ i64::from(vm[this].program.flags))
}

fn equality<const IS_EQUAL: bool>(vm: &mut Vm, this: Ref<Pattern>, other: Value) -> Res {
    let Some(other) = vm.heap.downcast::<Pattern>(other) else { return Ok(Value::NotImplemented) };
    let is_equal = vm[this].program.flags == vm[other].program.flags && vm.equal(vm[this].source, vm[other].source)?;
    Ok((is_equal == IS_EQUAL).into())
}

fn reduce(vm: &mut Vm, this: Ref<Pattern>) -> Res {
    let arguments = [vm[this].source, i64::from(vm[this].program.flags as i32).into()];
    let recipe = [vm.import_member("re", "compile")?, vm.new_tuple(&arguments)?];
    vm.new_tuple(&recipe)
}
