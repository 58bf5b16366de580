"""Keeps `final_answer(...)` working after a script has given a variable that name."""

import contextlib
import io
import tokenize

NAME = "final_answer"
# As long as the name, so that the marks under a line of a traceback stay in place.
ALIAS = "FINAL_answer"


def with_alias(code: str) -> str:
    """With each call of the name made to the alias."""
    if NAME not in code:
        return code
    lines = io.StringIO(code).readlines()
    earlier, last = "", None
    # What the host cannot read, the sandbox reports.
    with contextlib.suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(iter(lines.copy()).__next__):
            if last and last.string == NAME and token.string == "(" and earlier not in (".", "def", "class"):
                row, column = last.start
                line = lines[row - 1]
                if line.startswith(NAME, column):
                    lines[row - 1] = line[:column] + ALIAS + line[column + len(NAME) :]
            earlier, last = last.string if last else "", token
    return "".join(lines)
