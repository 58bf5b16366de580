"""A time format, and a text to read by it and as ISO 8601."""

import re
import time
import warnings
from datetime import UTC, date, datetime
from datetime import time as time_of_day

warnings.simplefilter("ignore")
MOMENTS = [datetime(2024, 2, 29, 13, 5, 59, 123456, UTC), datetime.min, datetime.max]


def check(first: bytes, rest: bytes) -> None:
    layout, text = first.decode(errors="replace"), rest.decode(errors="replace")
    for written in [text, *[moment.strftime(layout) for moment in MOMENTS]]:
        try:
            time.strptime(written, layout)
            read = datetime.strptime(written, layout)
        except (ValueError, re.error):
            continue
        assert read.date() == date.strptime(written, layout)
    for kind in (datetime, date, time_of_day):
        try:
            read = kind.fromisoformat(text)
        except ValueError:
            continue
        assert kind.fromisoformat(read.isoformat()) == read
