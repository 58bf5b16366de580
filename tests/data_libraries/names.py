"""Prints the table of the names that the sandbox offers of numpy or pandas, or writes it into CONFORMANCE.md."""

import argparse
import re
from pathlib import Path

from libraries import LIBRARIES, offered_names, public_names

PAGE = Path(__file__).resolve().parents[2] / "CONFORMANCE.md"


def table(library):
    lines = ["| Namespace | Offered | Lacking |", "|---|---|---|"]
    for namespace in LIBRARIES[library].namespaces.split():
        names, offered = public_names(namespace), offered_names(library, namespace)
        lacking = " ".join(f"`{name}`" for name in names if name not in offered)
        lines.append(f"| `{namespace}` | {len(offered)} of {len(names)} | {lacking} |")
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=LIBRARIES)
    parser.add_argument("--write", action="store_true", help="replace what stands between the page's two markers")
    arguments = parser.parse_args()
    text = table(arguments.library)
    if not arguments.write:
        print(text)
        return
    start, end = f"<!-- names of {arguments.library} -->", "<!-- end of names -->"
    page, count = re.subn(f"{start}.*?{end}", f"{start}\n{text}\n{end}", PAGE.read_text(), count=1, flags=re.DOTALL)
    if not count:
        parser.error(f"{PAGE.name} has no {start} ... {end}")
    PAGE.write_text(page)


if __name__ == "__main__":
    main()
