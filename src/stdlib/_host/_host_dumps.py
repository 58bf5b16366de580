"""`model_dump` and `model_dump_json` of a model that stands for the host's."""

from _host_answers import entry_of, fields_of, is_unchanged, refuse
from _host_records import Model, Record, values_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def dump(model: Any, mode: str, *, include: Any = None, exclude: Any = None, **options: Any) -> Any:
    for name in options.keys() - {"by_alias", "exclude_none", "exclude_unset"}:
        raise TypeError(f"a model of the host cannot be dumped with the option {name!r}")
    if mode not in ("python", "json"):
        raise ValueError(f"mode must be 'python' or 'json', not {mode!r}")
    if isinstance(include, dict) or isinstance(exclude, dict):
        raise TypeError("include and exclude take a set of field names, for a model of the host")
    dumped = model if mode == "python" else _json_value(model)
    if dumped is not model and include is None and exclude is None and not options:
        return dumped
    return _record(model, dumped, options, include, exclude or ())


def dump_as_text(model: Any, indent: int | None, options: dict[str, Any]) -> str:
    text = _json_text(model)
    if indent is None and not options:
        return text
    import json

    # The two write some floats differently.
    if json.dumps(json.loads(text), separators=(",", ":"), ensure_ascii=False) != text:
        refuse(model, "way to write JSON", " with options: use json.dumps(model.model_dump(mode='json'))")
    separators = (",", ":" if indent is None else ": ")
    return json.dumps(dump(model, "json", **options), indent=indent, separators=separators, ensure_ascii=False)


def _json_text(model: Any) -> str:
    if not is_unchanged(model):
        refuse(model, "way to write JSON", " on a value that it has made or changed: use model_dump()")
    text: str | None = model.__host_entry__[3]
    return refuse(model, "way to write JSON") if text is None else text


def _json_value(model: Any) -> Any:
    import json
    from copy import deepcopy

    answers = model.__host_entry__[0] if is_unchanged(model) else None
    return deepcopy(answers["json"]) if answers and "json" in answers else json.loads(_json_text(model))


def _reshaped(value: Any, dumped: Any, options: dict[str, Any]) -> Any:
    """`dumped` is `value` itself, or else what pydantic made of it for JSON."""
    if isinstance(value, Record) and (dumped is value or isinstance(dumped, dict)):
        return _record(value, dumped, options, None, ())
    if isinstance(value, dict) and isinstance(dumped, dict) and len(value) == len(dumped):
        pairs = zip(value.values(), dumped.items(), strict=True)
        return {key: _reshaped(item, plain, options) for item, (key, plain) in pairs}
    if isinstance(value, list | tuple) and isinstance(dumped, list | tuple) and len(value) == len(dumped):
        items = [_reshaped(item, plain, options) for item, plain in zip(value, dumped, strict=True)]
        return items if isinstance(dumped, list) else tuple(items)
    return dumped.copy() if isinstance(dumped, set) else dumped


def _record(record: Any, dumped: Any, options: dict[str, Any], include: Any, exclude: Any) -> dict[str, Any]:
    traits, declared, entry = record.__host__["traits"], record.__host__["fields"], entry_of(record)
    by_alias = options.get("by_alias")
    if "custom" in traits and isinstance(record, Model) and not is_unchanged(record):
        refuse(record, "serializer", " on a value that it has made or changed")
    if "model_serializer" in traits and (any(options.values()) or include is not None or exclude):
        refuse(record, "serializer", " with options")
    if by_alias is None:
        by_alias = "by_alias" in traits
    keys = dict(zip(entry[2][1], entry[2][2], strict=True)) if entry else {}
    if options.get("exclude_unset") and entry and not is_unchanged(record):
        refuse(record, "list of the fields that are set", " on a value that it has changed")
    unset = entry[2][3] if entry else declared.keys() - fields_of(record).keys()
    if dumped is not record and list(dumped) != list(keys.values()):
        refuse(record, "way to write JSON", " with options")
    result = {}
    for name, value in values_of(record).items():
        is_left_out = name in exclude or (include is not None and name not in include)
        is_left_out |= bool(options.get("exclude_none")) and value is None
        if is_left_out or (options.get("exclude_unset") and name in unset):
            continue
        key = declared[name][2] if by_alias and name in declared else name
        if options.get("by_alias") is None:
            key = keys.get(name, key)
        result[key] = _reshaped(value, value if dumped is record else dumped[keys[name]], options)
    return result
