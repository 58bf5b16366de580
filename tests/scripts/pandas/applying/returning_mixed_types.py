import re

import pandas as pd

s = pd.Series(["12", "7.5", "n/a", "2021-03-04", ""])

def parse(text):
    for kind in (int, float, pd.Timestamp):
        try:
            return kind(text)
        except ValueError:
            continue
    return text

parsed = s.apply(parse)
print(parsed)
print(parsed.apply(lambda v: type(v).__name__).tolist())
print(s[:2].apply(parse), s[3:].apply(parse), sep="\n")
print(s.apply(lambda t: t.isdigit() or None))
print(s.apply(lambda t: re.match(r"\d+", t)).dropna().apply(lambda m: m.group()).tolist())
