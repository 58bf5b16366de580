"""Split a click stream into sessions."""
import itertools
import statistics
from datetime import datetime, timedelta
from operator import itemgetter

start = datetime(2026, 3, 1)
events = [
    {"user": f"u{n * 31 % 200}", "at": (start + timedelta(seconds=n * 7919 % 4_000_000)).isoformat(), "page": f"/p/{n % 17}"}
    for n in range(15000)
]
for event in events:
    event["at"] = datetime.fromisoformat(event["at"])
events.sort(key=itemgetter("user", "at"))
lengths = []
for user, own in itertools.groupby(events, key=itemgetter("user")):
    own = list(own)
    began = own[0]["at"]
    for before, after in itertools.pairwise(own):
        if after["at"] - before["at"] > timedelta(hours=2):
            lengths.append((before["at"] - began).total_seconds())
            began = after["at"]
print(len(lengths), round(statistics.mean(lengths), 2), statistics.median(lengths))
