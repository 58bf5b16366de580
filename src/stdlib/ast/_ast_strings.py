"""How `ast.unparse` quotes strings."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUOTES = ("'", '"', '"""', "'''")


def docstring_of(body: list[Any]) -> str | None:
    value = body[0].value if body and type(body[0]).__name__ == "Expr" else None
    return value.value if type(value).__name__ == "Constant" and isinstance(value.value, str) else None  # type: ignore[union-attr]


def escaped(text: str, keeps_layout: bool) -> str:
    """Without quotes. If it `keeps_layout`, tabs and line ends stand as themselves."""
    if text.isprintable() and "\\" not in text:
        return text
    kept = "\n\t" if keeps_layout else ""
    return "".join([each if each in kept or each.isprintable() and each != "\\" else repr(each)[1:-1] for each in text])


def quotes_for(body: str, quotes: Any) -> tuple[str, list[str]]:
    """Those of `quotes` that can stand around escaped text, best first, and the text as the best one needs it."""
    possible = [quote for quote in quotes if quote not in body and (len(quote) == 3 or "\n" not in body)]
    possible.sort(key=lambda quote: quote[0] == body[-1:])
    if possible and possible[0][0] == body[-1:]:
        body = f"{body[:-1]}\\{body[-1]}"
    return body, possible


def docstring(text: str) -> str:
    body, quotes = quotes_for(escaped(text, True), QUOTES[2:])
    if not quotes:
        shown = repr(text)
        body, quotes = shown[1:-1], [shown[0] * 3]
    return quotes[0] + body + quotes[0]


def interpolated(parts: list[tuple[str, bool]]) -> str:
    """An f-string without its prefix, from its parts and whether each is plain text."""
    quotes, bodies = list(QUOTES), []
    for text, is_plain in parts:
        if is_plain:
            text, possible = quotes_for(escaped(text, False), quotes)
            if not possible:
                whole = [repr('"' + each)[2:-1] if is_text else each for each, is_text in parts]
                return f"'''{''.join(whole)}'''"
        else:
            quotes = [quote for quote in quotes if len(quote) == 3 or "\n" not in text]
            possible = [quote for quote in quotes if quote not in text]
        quotes = possible or quotes
        bodies.append(text)
    return quotes[0] + "".join(bodies) + quotes[0]
