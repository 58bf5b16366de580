"""A pattern, and a subject that also serves as a template. The ways of matching must agree with each other."""

import re
import warnings

warnings.simplefilter("ignore")


def check(first: bytes, rest: bytes) -> None:
    compare(first, rest)
    compare(first.decode(errors="replace"), rest.decode(errors="replace"))


def compare(source, subject) -> None:
    assert re.fullmatch(re.escape(source), source)
    try:
        pattern = re.compile(source)
    except (re.error, OverflowError, ValueError):
        return
    matches = list(pattern.finditer(subject))
    for match in matches:
        assert subject[match.start() : match.end()] == match[0]
        assert len(match.groups()) == pattern.groups
    # Searching skips ahead by what a match can start with. Trying every position does not.
    slow = next(filter(None, (pattern.match(subject, start) for start in range(len(subject) + 1))), None)
    assert (slow and slow.span()) == (matches[0].span() if matches else None)
    assert len(pattern.findall(subject)) == len(matches)
    assert len(pattern.split(subject)) == len(matches) * (pattern.groups + 1) + 1
    assert pattern.subn(lambda match: match[0], subject) == (subject, len(matches))
    whole = pattern.fullmatch(subject)
    assert whole is None or whole.span() == (0, len(subject))
    try:
        pattern.sub(subject, subject)
    except (re.error, IndexError):
        pass
