"""JSON. Reading and writing are native; the classes load on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Hook = Callable[[Any], Any] | None

    def _read_document(text: str, /) -> Any: ...
    def _write(*value_and_options: Any) -> Any: ...


__all__ = [  # noqa: F822
    "dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder", "decoder", "encoder",
    "detect_encoding",
]  # fmt: skip


def dumps(
    obj: Any,
    *,
    skipkeys: bool = False,
    ensure_ascii: bool = True,
    check_circular: bool = True,
    allow_nan: bool = True,
    cls: Any = None,
    indent: int | str | None = None,
    separators: tuple[str, str] | None = None,
    default: Hook = None,
    sort_keys: bool = False,
    **kw: Any,
) -> Any:
    """The JSON text of a value."""
    if cls is None and not kw:
        if separators is None:
            comma, colon = ", " if indent is None else ",", ": "
        else:
            comma, colon = separators
        in_chunks = False
        return _write(
            obj, skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys, indent, comma, colon, default, in_chunks
        )
    kw.update(skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan)
    kw.update(indent=indent, separators=separators, default=default, sort_keys=sort_keys)
    return (__getattr__("JSONEncoder") if cls is None else cls)(**kw).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **kw: Any) -> None:
    """Writes the JSON text of a value to a stream. It takes the options of `dumps`."""
    if cls is None:
        fp.write(dumps(obj, **kw))
        return
    options = {"skipkeys": False, "ensure_ascii": True, "check_circular": True, "allow_nan": True, "indent": None}
    options |= {"separators": None, "default": None, "sort_keys": False, **kw}
    for chunk in cls(**options).iterencode(obj):
        fp.write(chunk)


def loads(s: str | bytes | bytearray, *, cls: Any = None, **kw: Any) -> Any:
    """The value of a JSON document. Keywords, such as `object_hook`, go to the decoder."""
    if not isinstance(s, str):
        if not isinstance(s, (bytes, bytearray)):
            raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
        s = s.decode(detect_encoding(s), "surrogatepass")
    elif s.startswith("\ufeff"):
        raise __getattr__("JSONDecodeError")("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    if cls is None and not kw:
        return _read_document(s)
    for hook in ("object_hook", "object_pairs_hook", "parse_float", "parse_int", "parse_constant"):
        if kw.get(hook) is None:
            kw.pop(hook, None)
    return (__getattr__("JSONDecoder") if cls is None else cls)(**kw).decode(s)


def load(fp: Any, **kw: Any) -> Any:
    """The value of the JSON document in a stream. It takes the options of `loads`."""
    return loads(fp.read(), **kw)


def detect_encoding(b: bytes | bytearray) -> str:
    """The encoding of a document, from its byte order mark or from the zero bytes of its first character."""
    head = bytes(b[:4])
    if head in (b"\xff\xfe\0\0", b"\0\0\xfe\xff"):
        return "utf-32"
    if head[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return "utf-16"
    if head[:3] == b"\xef\xbb\xbf":
        return "utf-8-sig"
    if len(head) not in (2, 4) or 0 not in head[:2]:
        return "utf-8"
    if head[0] == 0:
        return "utf-32-be" if len(head) == 4 and head[1] == 0 else "utf-16-be"
    return "utf-32-le" if head[2:] == b"\0\0" else "utf-16-le"


def __getattr__(name: str) -> Any:
    if name in ("decoder", "JSONDecoder", "JSONDecodeError"):
        import json.decoder as decoder

        return decoder if name == "decoder" else getattr(decoder, name)
    if name in ("encoder", "JSONEncoder"):
        import json.encoder as encoder

        return encoder if name == "encoder" else encoder.JSONEncoder
    raise AttributeError(f"module 'json' has no attribute {name!r}")
