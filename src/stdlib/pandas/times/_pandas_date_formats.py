"""Reads dates by a format, and infers the format from the first of them."""

import re
from datetime import UTC, date, datetime, timedelta

from _pandas_date_parsing import MONTHS, WEEKDAYS, ParsedDate, offset_zone, parse_words, tokens_of
from _pandas_support import warn
from _pandas_zones import get_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADVICE = """. You might want to try:
    - passing `format` if your strings have a consistent format;
    - passing `format='ISO8601'` if your strings are all ISO8601 but not necessarily in exactly the same format;
    - passing `format='mixed'`, and the format will be inferred for each element individually. \
You might want to use `dayfirst` alongside this."""


def _names(names: Any, is_short: bool) -> str:
    return "|".join(name for name in names if (len(name) == 3) == is_short or name == "may")


_DIRECTIVES = {
    "Y": r"\d{4}",
    "G": r"\d{4}",
    "y": r"\d\d",
    "m": r"1[0-2]|0[1-9]|[1-9]",
    "d": r"3[01]|[12]\d|0[1-9]|[1-9]| [1-9]",
    "H": r"2[0-3]|[01]\d|\d",
    "I": r"1[0-2]|0[1-9]|[1-9]",
    "M": r"[0-5]\d|\d",
    "S": r"6[01]|[0-5]\d|\d",
    "f": r"\d+",
    "j": r"36[0-6]|3[0-5]\d|[12]\d\d|0[1-9]\d|00[1-9]|[1-9]\d|0[1-9]|[1-9]",
    "U": r"5[0-3]|[0-4]\d|\d",
    "W": r"5[0-3]|[0-4]\d|\d",
    "V": r"5[0-3]|0[1-9]|[1-4]\d|\d",
    "w": r"[0-6]",
    "u": r"[1-7]",
    "p": r"am|pm",
    "b": _names(MONTHS, True),
    "B": _names(MONTHS, False),
    "a": _names(WEEKDAYS, True),
    "A": _names(WEEKDAYS, False),
    "z": r"[-+]\d\d(?::?[0-5]\d)?|(?-i:Z)",
    "Z": r"[a-z][\w/+-]*",
}
_SHORTHANDS = {"c": "%a %b %d %H:%M:%S %Y", "x": "%m/%d/%y", "X": "%H:%M:%S"}


def _pattern(format: str) -> str:
    pieces = []
    for written in re.findall(r"(?s)%-?.?|\s+|.", format):
        piece = written.replace("%-", "%")
        if piece == "%":
            raise ValueError(f"stray % in format '{format}'")
        if piece[0] != "%" or piece == "%%":
            pieces.append(r"\s+" if piece.isspace() else re.escape(piece[0]))
        elif piece[1] in _SHORTHANDS:
            pieces.append(_pattern(_SHORTHANDS[piece[1]]))
        elif piece[1] in _DIRECTIVES:
            pieces.append(f"(?P<{piece[1]}>{_DIRECTIVES[piece[1]]})")
        else:
            raise ValueError(f"'{piece[1]}' is a bad directive in format '{format}'")
    return "".join(pieces)


def _date_of(fields: dict[str, str]) -> date:
    weekday = None
    if "a" in fields or "A" in fields:
        weekday = WEEKDAYS[(fields.get("a") or fields["A"]).lower()]
    elif "w" in fields or "u" in fields:
        weekday = (int(fields.get("w") or fields["u"]) - 1) % 7
    if "G" in fields or "V" in fields:
        if "G" not in fields or "V" not in fields or weekday is None:
            raise ValueError(
                "ISO year directive '%G' must be used with the ISO week directive '%V' and a weekday directive "
                "'%A', '%a', '%w', or '%u'."
            )
        if not fields.keys().isdisjoint("Yyj"):
            raise ValueError("ISO week directive '%V' is incompatible with the directives '%Y' and '%j'.")
        return date.fromisocalendar(int(fields["G"]), int(fields["V"]), weekday + 1)
    year = 1969 + (int(fields["y"]) - 69) % 100 if "y" in fields else int(fields.get("Y", 1900))
    if "j" in fields:
        return date(year, 1, 1) + timedelta(int(fields["j"]) - 1)
    if "U" in fields or "W" in fields:
        if (weekday is None and "d" not in fields) or not ("Y" in fields or "y" in fields):
            raise ValueError("Cannot use '%W' or '%U' without day and year")
        if weekday is not None:
            kind = "U" if "U" in fields else "W"
            return datetime.strptime(f"{year} {fields[kind]} {(weekday + 1) % 7}", f"%Y %{kind} %w").date()
    name = fields.get("b") or fields.get("B")
    return date(year, MONTHS[name.lower()] if name else int(fields.get("m", 1)), int(fields.get("d", 1)))


class DateFormat:
    def __init__(self, format: str, exact: bool = True) -> None:
        self.format, self.exact = format, exact
        self.pattern = re.compile(_pattern(format), re.IGNORECASE)

    def read(self, text: str) -> Any:
        """The Timestamp that a text gives."""
        found = self.pattern.match(text) if self.exact else self.pattern.search(text)
        if not found:
            raise ValueError(f'time data "{text}" doesn\'t match format "{self.format}"')
        if self.exact and found.end() != len(text):
            raise ValueError(
                f'unconverted data remains when parsing with format "{self.format}": "{text[found.end() :]}"'
            )
        fields = found.groupdict()
        day, hour = _date_of(fields), int(fields.get("H", 0))
        if "I" in fields:
            hour = int(fields["I"]) % 12 + 12 * (fields.get("p", "").lower() == "pm")
        moment = datetime(day.year, day.month, day.day, hour, int(fields.get("M", 0)))
        moment += timedelta(0, int(fields.get("S", 0)))
        stamp = ParsedDate(
            moment, "s", fields.get("f", ""), offset_zone(fields["z"]) if "z" in fields else None
        ).stamp()
        if "Z" not in fields or "z" in fields:
            return stamp
        try:
            return stamp.tz_localize(UTC if fields["Z"] == "GMT" else get_zone(fields["Z"]))
        except KeyError:
            raise ValueError(f'time data "{text}" doesn\'t match format "{self.format}"') from None


# What a token may stand for, in the order of trial: the fields, their format, and the width of the digits.
_CANDIDATES = (
    ("YmdHMS", "%Y%m%d%H%M%S", 0),
    ("YmdHM", "%Y%m%d%H%M", 0),
    ("YmdH", "%Y%m%d%H", 0),
    ("Ymd", "%Y%m%d", 0),
    ("HMS", "%H%M%S", 0),
    ("HM", "%H%M", 0),
    ("Y", "%Y", 4),
    ("m", "%B", 0),
    ("m", "%b", 0),
    ("m", "%m", 2),
    ("d", "%d", 2),
    ("H", "%H", 2),
    ("M", "%M", 2),
    ("S", "%S", 2),
    ("S", "%S.%f", 0),
    ("z", "%z", 0),
    ("z", "%Z", 0),
    ("a", "%a", 0),
    ("a", "%A", 0),
    ("p", "%p", 0),
)


def _padded(token: str, width: int) -> str:
    if re.fullmatch(r"\d+\.\d+", token):
        whole, fraction = token.split(".")
        return f"{int(whole):02}.{fraction.ljust(6, '0')[:6]}"
    return token.zfill(width)


def guess_datetime_format(dt_str: str, dayfirst: bool | None = False) -> str | None:
    """The format that writes the date as it stands, if it has a year, a month and a day."""
    try:
        parsed = parse_words(dt_str, bool(dayfirst), False)
    except ValueError:
        return None
    moment = parsed.moment.replace(microsecond=int(parsed.fraction[:6].ljust(6, "0")), tzinfo=parsed.zone)
    offset = parsed.zone and re.search(r"(Z|[-+]\d\d?(:?\d\d)?)$", dt_str)
    tokens = tokens_of(dt_str[: offset.start()]) + [moment.strftime("%z")] if offset else tokens_of(dt_str)
    formats: list[str | None] = [None] * len(tokens)
    found: set[str] = set()
    for fields, format, width in (_CANDIDATES[10], *_CANDIDATES) if dayfirst else _CANDIDATES:
        if not found.isdisjoint(fields) or (fields == "z" and parsed.zone is None):
            continue
        wanted = "GMT" if format == "%Z" and parsed.zone is UTC and "GMT" in tokens else moment.strftime(format)
        for position, token in enumerate(tokens):
            if formats[position] is None and _padded(token, width) == wanted:
                formats[position] = format
                found.update(fields)
                break
    if any(format is None and token[0].isdigit() for format, token in zip(formats, tokens, strict=True)):
        return None
    guess = "".join(format or token for format, token in zip(formats, tokens, strict=True))
    if not found >= set("Ymd") and guess not in ("%Y", "%Y-%m"):
        return None
    if "%p" in guess:
        guess = guess.replace("%H", "%I")
    try:
        DateFormat(guess).read(dt_str)
    except ValueError:
        return None
    if dayfirst is not None and "%d" in guess and "%m" in guess and (guess.find("%d") < guess.find("%m")) != dayfirst:
        setting = "dayfirst=True" if dayfirst else "dayfirst=False (the default)"
        advice = f"Pass `dayfirst={not dayfirst}` or specify a format to silence this warning."
        warn(f"Parsing dates in {guess} format when {setting} was specified. {advice}", UserWarning)
    return guess
