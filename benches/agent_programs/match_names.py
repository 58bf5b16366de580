"""Match misspelt customer names against a list."""
import difflib
import re
import unicodedata

FIRST = ["José", "Anna", "Müller", "Chen", "Olivia", "Zoë", "Piotr", "Amara"]
LAST = ["García", "Smith", "Nakamura", "O'Neil", "Kowalski", "Dubois", "Okafor"]

def plain(name):
    letters = unicodedata.normalize("NFKD", name)
    return re.sub(r"[^a-z ]", "", "".join(c for c in letters if not unicodedata.combining(c)).lower())

known = {plain(f"{first} {last}"): f"{first} {last}" for first in FIRST for last in LAST}
matched = 0
for n, name in enumerate(list(known.values()) * 3):
    typo = name[: n % len(name)] + name[n % len(name) + 1 :]
    best = difflib.get_close_matches(plain(typo), known, n=1, cutoff=0.8)
    matched += bool(best) and known[best[0]] == name
print(matched)
