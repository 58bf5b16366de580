"""Turn a log of commits into release notes."""
import calendar
import textwrap
from collections import ChainMap, defaultdict
from datetime import date

TITLES = ChainMap({"feat": "Features", "fix": "Fixes"}, {"docs": "Documentation", "chore": "Other"})
log = [f"{n * 2654435761 % 16**7:07x}|{date.fromordinal(739000 + n % 300)}|{list(TITLES)[n % 4]}(part{n % 9}): change number {n} so that it handles the long and unusual case better" for n in range(1800)]
months = defaultdict(lambda: defaultdict(list))
for line in log:
    commit, day, subject = line.split("|", 2)
    head, _, text = subject.partition(": ")
    kind, scope = head.rstrip(")").split("(")
    day = date.fromisoformat(day)
    months[day.year, day.month][TITLES[kind]].append(f"**{scope}**: {text.capitalize()} ({commit})")
out = []
for (year, month), sections in sorted(months.items(), reverse=True):
    out.append(f"# {calendar.month_name[month]} {year}".center(40, "="))
    for title, entries in sorted(sections.items()):
        out += [title, *(textwrap.fill(entry, 60, initial_indent="- ", subsequent_indent="  ") for entry in entries)]
print(len(out), out[0], out[-1])
