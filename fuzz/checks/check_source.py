"""Python source, as tokens, as a tree and as the words of a shell. A tree must survive being written out."""

import ast
import io
import shlex
import tokenize


def check(first: bytes, rest: bytes) -> None:
    text = (first + b"\n" + rest).decode(errors="replace")
    assert shlex.split(shlex.quote(text)) == [text]
    try:
        shlex.split(text, comments=True)
        list(tokenize.generate_tokens(io.StringIO(text).readline))
    except (ValueError, SyntaxError, tokenize.TokenError):
        pass
    try:
        tree = ast.parse(text)
    except SyntaxError:
        return
    # As in CPython, not every f-string or t-string can be written out.
    if not any(isinstance(node, (ast.JoinedStr, ast.TemplateStr)) for node in ast.walk(tree)):
        assert ast.dump(ast.parse(ast.unparse(tree))) == ast.dump(tree)
