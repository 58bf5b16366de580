"""Reads a date that comes with no format, in the orders and spellings that pandas accepts."""

import re
from datetime import UTC, datetime, timedelta, timezone

from _pandas_calendar import DAY_NAMES, MONTH_NAMES
from _pandas_timestamp import micros_of, new_stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ISO = (
    r"\s*(\d{4})(?:([-./\\ ])(\d\d?)(?:\2(\d\d?))?|(\d\d)(\d\d))?"
    r"(?:[T ](\d\d|\d(?=:))(?::(\d\d?)(?::(\d\d?))?|(\d\d)(\d\d)?)?(?:\.(\d*))?\s*(Z|[-+]\d\d?(?::?\d\d)?)?\s*)?"
)
MONTHS = {name.lower()[:length]: number for number, name in enumerate(MONTH_NAMES, 1) for length in (3, 9)}
_MONTH_WORDS = MONTHS | {"sept": 9}
WEEKDAYS = {name.lower()[:length]: number for number, name in enumerate(DAY_NAMES) for length in (3, 9)}
_FILLERS = {" ", ".", ",", ";", "-", "/", "'", "at", "on", "and", "ad", "m", "t", "of", "st", "nd", "rd", "th"}
_CLOCK_WORDS = {
    word: field for field, name in enumerate(("hour", "minute", "second")) for word in (name[0], name, name + "s")
}
_RESOLUTIONS = ("Y", "M", "D", "h", "min", "s")


class DateParseError(ValueError):
    __module__ = "pandas._libs.tslibs.parsing"


class ParsedDate:
    """`resolution` is the period frequency of the last field that was written."""

    def __init__(self, moment: datetime, resolution: str, fraction: str = "", zone: Any = None) -> None:
        self.moment, self.fraction, self.zone = moment, fraction, zone
        self.resolution = ("ms", "us", "ns")[min((len(fraction) - 1) // 3, 2)] if fraction else resolution

    def stamp(self) -> Any:
        micros = micros_of(self.moment.replace(tzinfo=self.zone))
        if len(self.fraction) > 6:
            return new_stamp(micros * 1000 + int(self.fraction[:9].ljust(9, "0")), "ns", self.zone)
        return new_stamp(micros + int(self.fraction.ljust(6, "0")), "us", self.zone)


def offset_zone(text: str) -> Any:
    """The zone of "Z", "+02", "+0200" or "+02:00"."""
    if text in ("Z", "z"):
        return UTC
    hours, _, minutes = text[1:].partition(":")
    if len(hours) > 2:
        hours, minutes = hours[:-2], hours[-2:]
    lead = timedelta(hours=int(hours), minutes=int(minutes[:2] or 0))
    return timezone(-lead if text[0] == "-" else lead) if lead else UTC


def parse_iso(text: str) -> ParsedDate | None:
    found = re.fullmatch(_ISO, text)
    if not found:
        return None
    (
        year,
        _,
        month,
        day,
        packed_month,
        packed_day,
        hour,
        minute,
        second,
        packed_minute,
        packed_second,
        fraction,
        zone,
    ) = found.groups()
    fields = [year, month or packed_month, day or packed_day, hour, minute or packed_minute, second or packed_second]
    numbers = [int(field) for field in fields if field]
    if not all(fields[: len(numbers)]) or (fraction is not None and len(numbers) < 6):
        return None
    try:
        moment = datetime(*numbers, *[1] * (3 - len(numbers)))  # type: ignore[arg-type]
        return ParsedDate(moment, _RESOLUTIONS[len(numbers) - 1], fraction or "", zone and offset_zone(zone))
    except ValueError:
        return None


def _parse_delimited(text: str, dayfirst: bool) -> ParsedDate | None:
    """A date such as 31/12/2020 or 12/2020."""
    found = re.fullmatch(r"(\d\d?)[-/. ](\d\d?)[-/. ]([1-9]\d{3})|(\d\d)[-/ ]([1-9]\d{3})", text)
    if not found:
        return None
    month, day, year = (int(found[1]), int(found[2]), int(found[3])) if found[1] else (int(found[4]), 1, int(found[5]))
    if not (1 <= month <= 31 and 1 <= day <= 31 and min(month, day) <= 12):
        raise DateParseError(f"Invalid date specified ({month}/{day})")
    if found[1] and (month > 12 or (dayfirst and day <= 12)):
        month, day = day, month
    return ParsedDate(datetime(year, month, day), "D" if found[1] else "M")


def _parse_quarter(text: str) -> ParsedDate | None:
    found = re.fullmatch(r"(\d{4}|\d\d)-?Q(\d)|(\d)Q-?(\d{4}|\d\d)", text.upper())
    if not found:
        return None
    year, quarter = int(found[1] or found[4]), int(found[2] or found[3])
    if not 1 <= quarter <= 4:
        raise DateParseError(f"Incorrect quarterly string is given, quarter must be between 1 and 4: {text}")
    return ParsedDate(datetime(year + 2000 * (year < 100), quarter * 3 - 2, 1), "Q")


def tokens_of(text: str) -> list[str]:
    """Words, numbers and single marks. A number keeps one decimal point or comma, but not a date's two points."""
    tokens = []
    for token in re.findall(r"(?<=:)\d\d,\d+|\d+(?:\.\d+)*|[^\W\d_]+|(?s:.)", text):
        tokens += (
            re.split(r"(\.)", token) if token.count(".") > 1 else [token.replace(",", ".") if token != "," else token]
        )
    return tokens


class _Reader:
    """Takes the fields from tokens. It raises ValueError or IndexError for what is not a date."""

    def __init__(self, text: str) -> None:
        self.tokens = [" " if token.isspace() else token for token in tokens_of(text)] + [""] * 6
        # The numbers of the date in the order written, and the position of those whose role is certain.
        self.numbers: list[int] = []
        self.roles: dict[str, int] = {}
        self.has_century = self.has_meridiem = False
        self.clock: list[int | None] = [None, None, None]
        self.fraction = ""
        self.weekday: int | None = None
        self.zone: Any = None
        self.zone_name: str | None = None
        at = 0
        while self.tokens[at]:
            at = self._number(at) if self.tokens[at][0].isdigit() else self._word(at)

    def _add(self, token: str, role: str | None = None) -> None:
        number = _MONTH_WORDS.get(token.lower())
        if number:
            role = "M"
        else:
            number = int(float(token))
            if len(token) > 2 and token.isdigit() or number > 100:
                self.has_century, role = True, "Y"
        if role in self.roles:
            raise ValueError
        if role:
            self.roles[role] = len(self.numbers)
        self.numbers.append(number)

    def _set_clock(self, field: int, token: str) -> None:
        whole, _, fraction = token.partition(".")
        self.clock[field] = int(whole)
        if field == 2:
            self.fraction = fraction
        elif fraction and int(fraction):
            self.clock[field + 1] = int(60 * float("." + fraction))

    def _packed_clock(self, token: str) -> None:
        for field in range(len(token.partition(".")[0]) // 2):
            self._set_clock(field, token[field * 2 :] if field == 2 else token[field * 2 : field * 2 + 2])

    def _number(self, at: int) -> int:
        token, after, later = self.tokens[at : at + 3]
        unit_at = at + 1 + (after == " ")
        is_hour_next = len(self.numbers) == 3 and self.clock[0] is None
        if is_hour_next and len(token) in (2, 4) and after != ":" and after.lower() not in _CLOCK_WORDS:
            self._packed_clock(token)
        elif len(token.partition(".")[0]) == 6:
            if self.numbers or "." in token:
                self._packed_clock(token)
            else:
                self.numbers += [int(token[:2]), int(token[2:4]), int(token[4:])]
        elif len(token) in (8, 12, 14) and token.isdigit():
            self._add(token[:4], "Y")
            self.numbers += [int(token[4:6]), int(token[6:8])]
            self._packed_clock(token[8:])
        elif self.tokens[unit_at].lower() in _CLOCK_WORDS:
            self._set_clock(_CLOCK_WORDS[self.tokens[unit_at].lower()], token)
            return unit_at + 1
        elif at and self.tokens[at - 1].lower() in _CLOCK_WORDS:
            self._set_clock(_CLOCK_WORDS[self.tokens[at - 1].lower()] + 1, token)
        elif after == ":":
            self._set_clock(0, token)
            self._set_clock(1, later)
            if self.tokens[at + 3] != ":":
                return at + 3
            self._set_clock(2, self.tokens[at + 4])
            return at + 5
        elif after in ("-", "/", "."):
            self._add(token)
            if not later or later.lower() in _FILLERS:
                return at + 2
            self._add(later)
            if self.tokens[at + 3] != after:
                return at + 3
            self._add(self.tokens[at + 4])
            return at + 5
        elif self.tokens[unit_at].lower() in ("am", "pm", "a", "p") and float(token) < 24:
            self.clock[0] = int(float(token))
            self._meridiem(self.tokens[unit_at].lower())
            return unit_at + 1
        elif not after or after.lower() in _FILLERS or 1 <= float(token) <= 31:
            # A number on its own counts by its value, so leading zeros do not make it a year.
            self._add(str(int(float(token))))
        else:
            raise ValueError
        return at + 1

    def _meridiem(self, word: str) -> None:
        hour = self.clock[0]
        if hour is None or hour > 12:
            raise ValueError
        self.clock[0], self.has_meridiem = hour % 12 + 12 * (word[0] == "p"), True

    def _word(self, at: int) -> int:
        token, after, later = self.tokens[at : at + 3]
        word, has_clock = token.lower(), self.clock[0] is not None
        if word in WEEKDAYS:
            self.weekday = WEEKDAYS[word]
        elif word in _MONTH_WORDS:
            self._add(token)
            if after in ("-", "/"):
                self._add(later)
                if self.tokens[at + 3] != after:
                    return at + 3
                self._add(self.tokens[at + 4])
                return at + 5
            if later == "of" and self.tokens[at + 4].isdigit():
                self._add(self.tokens[at + 4], "Y")
                return at + 5
        elif word in ("am", "pm", "a", "p"):
            self._meridiem(word)
        elif has_clock and self.zone_name is None and len(token) <= 5 and (token.isupper() or token == "z"):
            self.zone_name = token
            if after in ("+", "-"):
                # "GMT+3" says what is added to reach GMT.
                self.tokens[at + 1] = "-" if after == "+" else "+"
        elif has_clock and token in ("+", "-") and after.isdigit():
            has_minutes = later == ":"
            self.zone = offset_zone(token + after + (":" + self.tokens[at + 3] if has_minutes else ""))
            at += 4 if has_minutes else 2
            return at + 4 if self.tokens[at + 1] == "(" and self.tokens[at + 3] == ")" else at
        elif word not in _FILLERS:
            raise ValueError
        return at + 1

    def _order(self, dayfirst: bool, yearfirst: bool) -> str:
        """The role of each number."""
        numbers, roles = self.numbers, self.roles
        if len(numbers) == len(roles) or (len(numbers), len(roles)) == (3, 2):
            known = {position: role for role, position in roles.items()}
            return "".join(known.get(position, "D") for position in range(len(numbers)))
        month = roles.get("M")
        if len(numbers) == 1:
            return "Y" if numbers[0] > 31 else "D"
        if len(numbers) == 2:
            first, second = numbers
            if month is not None:
                other = "Y" if numbers[1 - month] > 31 else "D"
                return "M" + other if month == 0 else other + "M"
            return "YM" if first > 31 else "MY" if second > 31 else "DM" if dayfirst and second <= 12 else "MD"
        first, second, third = numbers
        if month == 0:
            return "MYD" if second > 31 else "MDY"
        if month == 1:
            return "YMD" if first > 31 or (yearfirst and third <= 31) else "DMY"
        if month == 2:
            return "DYM" if second > 31 else "YDM"
        if first > 31 or roles.get("Y") == 0 or (yearfirst and second <= 12 and third <= 31):
            return "YDM" if dayfirst and third <= 12 else "YMD"
        return "DMY" if first > 12 or (dayfirst and second <= 12) else "MDY"

    def fields(self, dayfirst: bool, yearfirst: bool) -> list[int | None]:
        fields = dict(zip(self._order(dayfirst, yearfirst), self.numbers, strict=True))
        if fields.get("Y", 100) < 100 and not self.has_century:
            earliest = datetime.now().year - 50
            fields["Y"] = earliest + (fields["Y"] - earliest) % 100
        return [fields.get("Y"), fields.get("M"), fields.get("D"), *self.clock]


def parse_words(text: str, dayfirst: bool, yearfirst: bool, today: Any = None) -> ParsedDate:
    try:
        reader = _Reader(text)
        fields = reader.fields(dayfirst, yearfirst)
        last = max(position for position, field in enumerate(fields) if field is not None)
    except ValueError, IndexError, OverflowError:
        raise DateParseError(f"Unknown datetime string format, unable to parse: {text}") from None
    defaults = (today.year, today.month, today.day, 0, 0, 0) if today else (1, 1, 1, 0, 0, 0)
    numbers: list[Any] = [default if field is None else field for field, default in zip(fields, defaults, strict=True)]
    try:
        moment = datetime(*numbers)
    except (ValueError, OverflowError) as error:
        raise DateParseError(f"{error}: {text}") from None
    if reader.weekday is not None and fields[2] is None:
        moment += timedelta((reader.weekday - moment.weekday()) % 7)
    zone = reader.zone
    if zone is None and reader.zone_name is not None:
        if reader.zone_name not in ("UTC", "GMT", "Z", "z"):
            raise ValueError(f'Parsed string "{text}" included an unrecognized timezone "{reader.zone_name}".')
        zone = UTC
    return ParsedDate(moment, _RESOLUTIONS[last], reader.fraction, zone)


def parse_date(text: str, dayfirst: bool = False, yearfirst: bool = False) -> ParsedDate:
    parsed = None if dayfirst else parse_iso(text)
    if parsed:
        return parsed
    if text in ("a", "A", "m", "M", "p", "P", "t", "T") or (
        re.fullmatch(r"\s*(-?[1-9]\d*(\.\d*)?|-0?\.\d+)\s*", text) and float(text) < 1000
    ):
        raise ValueError(f'Given date string "{text}" not likely a datetime')
    if re.match(r"([01]?\d|2[0-3]):[0-5]\d", text):
        return parse_words(text, dayfirst, yearfirst, datetime.now())
    return _parse_delimited(text, dayfirst) or _parse_quarter(text) or parse_words(text, dayfirst, yearfirst)
