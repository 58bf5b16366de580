//! Operations too rare to deserve an instruction of their own.

/// Each doc gives the operands in order, then the result. Without a result, `dst` is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `(list, iterable)`: a `*` item of a display or call.
    ListExtend,
    /// `(list) -> tuple`
    ListToTuple,
    /// `(set, iterable)`: a `*` item of a set display.
    SetUpdate,
    /// `(tuple) -> set`: a display of three or more constants, which CPython fills in an order of its own.
    ConstantSet,
    /// `(dict, mapping)`: a `**` item of a dict display.
    DictUpdate,
    /// `(callable, dict, mapping)`: a `**` argument, or a named one in a dict of its own. Refuses repeated keys.
    KeywordsMerge,
    /// `(iterable, before, after) -> tuple` of `before + 1 + after` items, the middle one a list.
    UnpackStarred,
    /// `(iterable, count) -> tuple`: for targets too many for `Unpack`.
    UnpackMany,

    /// `(body, name, list of bases, dict of keywords or None) -> class`.
    ///
    /// The body is a function of one parameter, the namespace, in which it stores `__module__`, `__qualname__` and
    /// `__doc__`. It returns the cell of `__class__`, or None.
    BuildClass,
    /// `(namespace, name, source text, function of no arguments or None)`: records one annotation of a class body.
    /// Without a function the annotation is its text, as under `from __future__ import annotations`.
    Annotate,
    /// `(whatever "super" names, class, first argument) -> value`: a call of `super()` without arguments.
    Super,
    /// `(kind, name, bound, constraints, default) -> parameter`. The kind is 0 for `T`, 1 for `**P` and 2 for `*Ts`;
    /// the last three are functions of no arguments, or None.
    TypeParameter,
    /// `(name, tuple of parameters, function of no arguments) -> alias`
    TypeAlias,
    /// `(tuple of parameters) -> Generic[...]`, the implied last base of a generic class.
    GenericBase,
    /// `(value, expression text, conversion letter or None, format spec) -> interpolation`
    Interpolation,
    /// `(list of strings and interpolations) -> template`
    Template,

    /// `(dotted name, tuple of the names to take from it?) -> module`, the innermost one, with its parents imported.
    /// A relative name starts with its dots.
    Import,
    /// `(module, name) -> value`
    ImportFrom,
    /// `(module)`: binds its public names as globals.
    ImportStar,
    /// `(value)`: an expression statement of code that was compiled as `"single"`.
    Display,

    /// `(message?) -> AssertionError`, whatever the script has bound to that name.
    AssertionError,
    /// `(manager) -> bound __exit__`. Comes before `LoadEnter`, and reports a missing method of either kind.
    LoadExit,
    /// `(manager) -> bound __enter__`
    LoadEnter,
    /// `(manager) -> bound __aexit__`
    LoadAsyncExit,
    /// `(manager) -> bound __aenter__`
    LoadAsyncEnter,
    /// `(bound exit, exception) -> result`: calls it with the class, the exception and the traceback.
    CallExit,
    /// `(remaining exception or None, classes) -> (match or None, rest or None)`: one `except*` clause.
    SplitGroup,
    /// `(original, list) -> exception or None`: what is left to raise after the `except*` clauses. The list holds what
    /// the clauses raised, and last the unmatched rest or None.
    RegroupRaised,

    /// `(iterable) -> iterator` for `yield from`.
    YieldFromIter,
    /// `(value) -> iterator` for `await`.
    Awaitable,
    /// `(result of __aenter__) -> iterator`
    AwaitableFromEnter,
    /// `(result of __aexit__) -> iterator`
    AwaitableFromExit,
    /// `(iterable) -> asynchronous iterator`
    AsyncIter,
    /// `(asynchronous iterator) -> iterator` that awaits its next item.
    AsyncNext,
    /// `(exception)`: raises it again unless it is StopAsyncIteration.
    EndAsyncFor,

    /// `(subject, before, after or None, wants rest) -> tuple or None`. With None for `after` the pattern has no star
    /// and the tuple has `before` items; else it is laid out as for `UnpackStarred`, with None for an unwanted rest.
    MatchSequence,
    /// `(subject, tuple of keys, wants rest) -> tuple or None`: the values, then the dict of the rest if wanted.
    MatchMapping,
    /// `(subject, class, number of positional patterns, tuple of keyword names) -> tuple or None`
    MatchClass,
}
