"""Picks from the checker's diagnostics those that are certain, and words them for a script's author."""

import re

from .._native import Outline
from .._records import Problem
from .checker import Diagnostic
from .stubs import Stubs

_UNKNOWN_KEY = re.compile(
    r'Unknown key "(.*?)" for TypedDict `(\w+)`(?: - (.*)| \(subscripted object has type `(.*)`\))?'
)
_NAMED_DICT = re.compile(r"TypedDict `(\w+)`")
_NO_ATTRIBUTE = re.compile(r"(?:Object of type|Class) `(.*)` has no attribute `(\w+)`.*")
_SUBJECT = re.compile(r"(?:Object|Cannot subscript object) of type `(.*?)` (?:is not|with no).*")
_WRONG_INDEX = re.compile(r"Method `__getitem__` .* with key of type `(.*)` on object of type `(.*)`")
_WRONG_ARGUMENT = re.compile(r"Argument to function `(_tool\d+)` is incorrect: Expected `(.*)`, found `(.*)`")
_WRONG_FIELD = re.compile(
    r'Invalid argument to key "(.*)" with declared type `(.*)` on TypedDict `(\w+)`: .* type `(.*)`'
)
_PART = re.compile(r'"(?:\\.|[^"\\])*"|[][()|]')

# The sorts of value that no tool takes for one another.
_SORTS = {
    **dict.fromkeys(("int", "float", "bool", "Decimal"), "number"),
    **dict.fromkeys(("str", "LiteralString"), "text"),
    **dict.fromkeys(("list", "tuple", "set", "frozenset", "range"), "collection"),
    **{name: name for name in ("None", "dict", "bytes", "timedelta", "UUID")},
    **dict.fromkeys(("date", "datetime", "time"), "time"),
}
# The outline writes the methods that add keys so, to learn which dicts they are called on.
_PROBES = ("UPDATE", "SETDEFAULT")
_WRONG_KEYS = ("non-literal-typed-dict-key", "invalid-typed-dict-key")
_MAX_NAMED = 30


def _options(union: str) -> list[str]:
    options, depth, start = [], 0, 0
    for part in _PART.finditer(union):
        depth += (part[0] in "[(") - (part[0] in "])")
        if part[0] == "|" and depth == 0:
            options.append(union[start : part.start()].strip())
            start = part.end()
    return [*options, union[start:].strip()]


def _present(union: str) -> list[str]:
    """The checker's word that a value can only be None is not to be trusted, so None is passed over."""
    # An intersection says that the value has passed a test of its truth.
    bare = (re.sub(r"^\(?(.*?) & ~Always(?:Falsy|Truthy)\)?$", r"\1", option) for option in _options(union))
    return [option for option in bare if option != "None"]


class Findings:
    def __init__(self, stubs: Stubs, outline: Outline) -> None:
        self._stubs, self._outline = stubs, outline
        self._own_keys, self._own_attributes = set(outline.keys), set(outline.attributes)
        # The dicts to which the script may add any key.
        self._open: set[str] = set()
        # For each place, the dicts that lack the key there.
        self._lacking: dict[tuple[int, int], set[str]] = {}

    def among(self, diagnostics: list[Diagnostic]) -> list[Problem]:
        assigned = set(self._outline.assigned_items)
        for rule, message, line, column in diagnostics:
            if rule in _WRONG_KEYS and not _UNKNOWN_KEY.fullmatch(message) and (line, column) in assigned:
                self._open.update(_NAMED_DICT.findall(message))
            elif (match := _NO_ATTRIBUTE.fullmatch(message)) and match[2] in _PROBES:
                self._open.update(_present(match[1]))
            elif match := _UNKNOWN_KEY.fullmatch(message):
                # The checker may know which texts a variable can be.
                self._own_keys.update([match[1]] * ((line, column) in assigned))
                self._lacking.setdefault((line, column), set()).add(match[2])
        problems: dict[tuple[int, int], Problem] = {}
        for each in diagnostics:
            if (each.line, each.column) not in assigned and (text := self._certain(each)):
                problem = Problem(kind="type", message=self._shown(text), line=each.line, column=each.column)
                problems.setdefault((each.line, each.column), problem)
        return list(problems.values())

    def _certain(self, diagnostic: Diagnostic) -> str | None:
        """The message, if the script would fail there."""
        rule, message = diagnostic.rule, diagnostic.message
        if rule == "invalid-typed-dict-key" and (match := _UNKNOWN_KEY.fullmatch(message)):
            lacking = self._lacking[diagnostic.line, diagnostic.column]
            return self._unknown_key(match[1], _present(match[4] or match[2]), lacking)
        if rule == "missing-attribute" and (match := _NO_ATTRIBUTE.fullmatch(message)):
            return self._missing_attribute(_present(match[1]), match[2])
        if rule in ("unknown-typed-dict-constructor-key", "missing-typed-dict-key"):
            name = _NAMED_DICT.findall(message)[-1]
            if name.startswith("_Fields"):
                return f"{message.partition(' - ')[0].removesuffix(' constructor')}. {self._having(name)}"
        if rule in ("not-subscriptable", "not-iterable", "not-callable") and (match := _SUBJECT.fullmatch(message)):
            is_union = any(each.startswith("(") for each in _options(match[1]))
            return message if not is_union and self._are_all_known(_present(match[1]), hosts_only=True) else None
        if match := _WRONG_INDEX.fullmatch(message):
            is_wrong = self._sort(match[1]) == "text" and match[2].startswith("list[")
            is_wrong = is_wrong and self._are_all_known(_present(match[2][5:-1]), hosts_only=True)
            return f"{match[2]} is a list, and its index must be an integer" if is_wrong else None
        if (match := _WRONG_ARGUMENT.fullmatch(message)) and self._is_refused(match[3], match[2]):
            return f"{match[1]}() takes `{match[2]}` here, and not `{match[3]}`"
        if (match := _WRONG_FIELD.fullmatch(message)) and match[3].startswith("_Fields"):
            if self._is_refused(match[4], match[2]):
                return f'the key "{match[1]}" of {match[3]} takes `{match[2]}`, and not `{match[4]}`'
        return None

    def _is_dict(self, name: str) -> bool:
        return name in self._stubs.keys

    def _unknown_key(self, key: str, subjects: list[str], lacking: set[str]) -> str | None:
        may_be_merged = self._outline.has_union and any(key in keys for keys in self._stubs.keys.values())
        if key in self._own_keys or may_be_merged:
            return None
        if not all(self._is_dict(each) and each in lacking and each not in self._open for each in subjects):
            return None
        return f'{subjects[0]} has no key "{key}". {self._having(subjects[0])}'

    def _missing_attribute(self, subjects: list[str], name: str) -> str | None:
        if name in _PROBES or name in self._own_attributes or name.startswith("_") or self._outline.is_reflective:
            return None
        if not self._are_all_known(subjects, hosts_only=False):
            return None
        if self._is_dict(first := subjects[0]):
            if hasattr(dict, name):
                return None
            return (
                f'{first} is a dict, and has no attribute "{name}": write ["{name}"] for a key. {self._having(first)}'
            )
        return f'{first} has no attribute "{name}"' + f". {self._having(first)}" * (first in self._stubs.attributes)

    def _are_all_known(self, subjects: list[str], *, hosts_only: bool) -> bool:
        def is_known(subject: str) -> bool:
            is_hosts = self._is_dict(subject) or subject in self._stubs.attributes
            return is_hosts or (not hosts_only and "&" not in subject and self._sort(subject) is not None)

        return bool(subjects) and all(map(is_known, subjects))

    def _having(self, name: str) -> str:
        names = self._stubs.keys.get(name) or self._stubs.attributes.get(name, [])
        return "It has: " + ", ".join(names[:_MAX_NAMED]) + ", ..." * (len(names) > _MAX_NAMED)

    def _sort(self, option: str) -> str | None:
        if option.startswith('Literal[b"'):
            return "bytes"
        if option.startswith("Literal["):
            return "text" if option[8] == '"' else "number" if re.match(r"-?\d|True|False", option[8:]) else None
        return "dict" if self._is_dict(option) else _SORTS.get(option.partition("[")[0])

    def _is_refused(self, found: str, expected: str) -> bool:
        """Whether no value of the type that was found would do."""
        given, taken = _options(found), _present(expected)
        sorts = {self._sort(each) for each in _options(expected) if each not in self._stubs.enums}
        if len(given) == 1 and re.fullmatch(r'Literal\[(?:"[^"]*"|-?\d+)\]', found):
            return True
        if found == "None":
            return False
        if len(given) == len(taken) == 1 and found.startswith("list[") and taken[0].startswith("list["):
            return self._is_refused(found[5:-1], taken[0][5:-1])
        records = self._stubs.attributes.keys() - self._stubs.enums

        def may_do(option: str) -> bool:
            if option in records:
                return bool(sorts & {"dict", "collection", None})
            return self._sort(option) is None or self._sort(option) in sorts

        return not any(map(may_do, given))

    def _shown(self, text: str) -> str:
        def name(match: re.Match[str]) -> str:
            return "this dict" if match[0].startswith("_Record") else self._stubs.shown.get(match[0], match[0])

        text = re.sub(r"list\[_Record\w+\]", "list[dict]", text.replace("TypedDict ", ""))
        return re.sub(r"\b_(?:Record|Class|Fields|Namespace|tool)[A-Za-z]*\d+\b", name, text)
