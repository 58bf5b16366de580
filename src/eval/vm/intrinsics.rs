//! The rare operations.

use crate::builtins::generator::{self, AwaitSite};
use crate::builtins::{class, dict, list, set};
use crate::eval::code::Intrinsic;
use crate::prelude::*;
use crate::runtime::raise::Fault;

impl Vm {
    /// Returns unbound for an operation without a result.
    pub(super) fn intrinsic(&mut self, which: Intrinsic, operands: &[Value]) -> Res {
        use Intrinsic as I;
        let done = |result: Res<()>| result.map(|()| Value::Unbound);
        match (which, operands) {
            (I::ListExtend, &[Value::List(target), source]) if self.is_generator(source) => {
                done(self.extend_with_placeholders(target, source))
            }
            (I::ListExtend, &[Value::List(target), iterable]) => {
                if !self.is_iterable(iterable) {
                    fail!(TypeError, "Value after * must be an iterable, not {}", self.type_name(iterable));
                }
                done(list::extend_asking_length(self, target, iterable))
            }
            (I::ListToTuple, &[Value::List(items)]) => {
                self.charge_items(self[items].len())?;
                self.reserve(size_of_val(&self[items][..]))?;
                Ok(self.alloc(crate::runtime::heap::Tuple::from_slice(&self[items]))?.into())
            }
            (I::SetUpdate, &[Value::Set(target), iterable]) => done(set::update(self, target, iterable)),
            (I::ConstantSet, &[Value::Tuple(items)]) => set::from_constants(self, items).map(Value::Set),
            (I::DictUpdate, &[Value::Dict(target), mapping]) => {
                if !self.is_mapping(mapping)? {
                    fail!(TypeError, "'{}' object is not a mapping", self.type_name(mapping));
                }
                done(dict::merge(self, target, mapping))
            }
            (I::KeywordsMerge, &[callable, Value::Dict(target), mapping]) => {
                done(self.merge_keywords(callable, target, mapping))
            }
            (I::UnpackStarred, &[iterable, Value::Int(before), Value::Int(after)]) => {
                self.unpack_starred(iterable, before as usize, after as usize)
            }
            (I::UnpackMany, &[iterable, Value::Int(count)]) => {
                let mut items = vec![Value::Unbound; count as usize];
                self.unpack(iterable, &mut items)?;
                self.new_tuple(&items)
            }

            (I::BuildClass, &[body, name, Value::List(bases), keywords]) => {
                let keywords = if let Value::Dict(keywords) = keywords { Some(keywords) } else { None };
                self.build_class(body, name, &self[bases].clone(), keywords)
            }
            (I::Annotate, &[namespace, ref entry @ ..]) => done(class::record_annotation(self, namespace, entry)),
            (I::Super, &[callee, class, receiver]) => self.call_super(callee, class, receiver),
            (I::TypeParameter, _) => self.call_library("typing", "_type_parameter", operands),
            (I::TypeAlias, _) => self.call_library("typing", "_type_alias", operands),
            (I::GenericBase, _) => self.call_library("typing", "_generic_base", operands),
            (I::Interpolation, _) => self.call_library("string.templatelib", "Interpolation", operands),
            (I::Template, &[Value::List(parts)]) => {
                self.call_library("string.templatelib", "Template", &self[parts].clone())
            }

            (I::Import, &[Value::Str(name), ref members @ ..]) => {
                self.import_statement(&self.text(name), members.first().copied().unwrap_or_default())
            }
            (I::ImportFrom, &[module, Value::Str(name)]) => self.import_from(module, &self.text(name)),
            (I::ImportStar, &[module]) => done(self.import_star(module)),
            (I::Display, _) => self.call_library("_sys_extras", "displayhook", operands).map(|_| Value::Unbound),

            (I::AssertionError, _) => self.call((&exceptions::AssertionError).into(), operands),
            (I::LoadExit, &[manager]) => self.context_method(manager, names::EXIT),
            (I::LoadEnter, &[manager]) => self.context_method(manager, names::ENTER),
            (I::LoadAsyncExit, &[manager]) => self.context_method(manager, names::AEXIT),
            (I::LoadAsyncEnter, &[manager]) => self.context_method(manager, names::AENTER),
            (I::CallExit, &[exit, exception]) => {
                let traceback = self.exception(exception).map_or(Value::None, |data| data.traceback);
                self.call(exit, &[self.type_of(exception), exception, traceback])
            }
            (I::SplitGroup, &[exception, classes]) => exceptions::group::split_for_clause(self, exception, classes),
            (I::RegroupRaised, &[original, Value::List(raised)]) => exceptions::group::regroup(self, original, raised),

            (I::YieldFromIter, &[iterable]) => generator::delegate_of(self, iterable, self.running_generator()),
            (I::Awaitable, &[value]) => generator::awaitable(self, value, AwaitSite::Expression),
            (I::AwaitableFromEnter, &[value]) => generator::awaitable(self, value, AwaitSite::With("__aenter__")),
            (I::AwaitableFromExit, &[value]) => generator::awaitable(self, value, AwaitSite::With("__aexit__")),
            (I::AsyncIter, &[iterable]) => generator::async_iter(self, iterable),
            (I::AsyncNext, &[iterator]) => generator::async_next(self, iterator),
            (I::EndAsyncFor, &[exception]) if self.is_a(exception, &exceptions::StopAsyncIteration) => {
                Ok(Value::Unbound)
            }
            (I::EndAsyncFor, &[exception]) => Err(Fault::Unwinding(exception).into()),

            (I::MatchSequence, &[subject, Value::Int(before), after, wants_rest]) => {
                let after = after.small_int().map(|after| after as usize);
                self.match_sequence(subject, before as usize, after, wants_rest == Value::True)
            }
            (I::MatchMapping, &[subject, keys, wants_rest]) => {
                self.match_mapping(subject, keys, wants_rest == Value::True)
            }
            (I::MatchClass, &[subject, class, Value::Int(count), Value::Tuple(keywords)]) => {
                self.match_class(subject, class, count as usize, keywords)
            }
            _ => Err(super::frame::forged()),
        }
    }

    fn running_generator(&self) -> Option<Id<generator::Generator>> {
        self.generator_of(self.frame())
    }

    fn is_mapping(&mut self, value: Value) -> Res<bool> {
        Ok(matches!(value, Value::Dict(_)) || self.find_attr(value, "keys")?.is_some())
    }

    fn merge_keywords(&mut self, callable: Value, target: DictId, mapping: Value) -> Res<()> {
        if !self.is_mapping(mapping)? {
            let (name, class) = (self.callable_name(callable)?, self.type_name(mapping));
            fail!(TypeError, "{name} argument after ** must be a mapping, not {class}");
        }
        if self[target].is_empty() {
            return dict::merge(self, target, mapping);
        }
        let additions = dict::new(self)?;
        dict::merge(self, additions, mapping)?;
        let mut position = 0;
        while let Some((key, value, next)) = self[additions].entry_from(position) {
            if dict::get(self, target, key)?.is_some() {
                let (name, key) = (self.callable_name(callable)?, self.to_text(key)?);
                fail!(TypeError, "{name} got multiple values for keyword argument '{key}'");
            }
            dict::set(self, target, key, value)?;
            position = next;
        }
        Ok(())
    }

    /// `__enter__`, `__exit__` or one of their asynchronous forms, bound.
    fn context_method(&mut self, manager: Value, name: Name) -> Res {
        if let Some(method) = self.special(manager, name) {
            return self.bind(method, manager, self.type_of(manager));
        }
        let (sync, asynchronous) = ("context manager protocol", "asynchronous context manager protocol");
        let (protocol, other, other_methods, statement) = match name {
            names::ENTER | names::EXIT => (sync, asynchronous, [names::AENTER, names::AEXIT], "async with"),
            _ => (asynchronous, sync, [names::ENTER, names::EXIT], "with"),
        };
        let hint = (other_methods.iter().all(|&method| self.has_special(manager, method)))
            .then(|| format!(" but it supports the {other}. Did you mean to use '{statement}'?"));
        let (class, method) = (self.full_name(self.type_of(manager), &["builtins", "__main__"]), self.name_text(name));
        fail!(
            TypeError,
            "'{class}' object does not support the {protocol} (missed {method} method){}",
            hint.unwrap_or_default()
        )
    }
}
