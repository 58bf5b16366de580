"""Warns of an assignment to a table that was selected in the same statement, and so changes nothing.

pandas tells that from a reference count. The sandbox has none, and reads the statement instead.
"""

from _pandas_support import pd, warn
from _sandbox import calling_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INDEXERS = ("loc", "iloc", "at", "iat")


def warn_if_chained(is_method: bool = False) -> None:
    """For `df["a"][0] = 1` and its kin, or with `is_method` for `df["a"].fillna(0, inplace=True)`."""
    text = calling_text()
    if _may_be_chain(text, is_method) and _is_selection(text, is_method):
        from _pandas_errors import ChainedAssignmentError

        advice = "df[column] = df[column].method(...)" if is_method else "df.loc[rows, column] = value"
        warn(
            "A value is being set on a copy of a DataFrame or Series through chained assignment, which leaves the "
            f"original as it was. Write `{advice}` instead.",
            ChainedAssignmentError,
        )


def _may_be_chain(text: str, is_method: bool) -> bool:
    """A quick test, which spares most statements from being parsed."""
    if is_method:
        head = text.partition("(")[0]
        return "[" in head or head.count(".") > 1
    if text.endswith(")"):
        return False
    head = text.partition("[")[0]
    if head.count(".") > head.endswith(_INDEXERS):
        return True
    # Otherwise more must follow the first pair of brackets.
    depth = 0
    for part in text.split("]")[:-2]:
        depth += part.count("[") - 1
        if not depth:
            return True
    return False


def _is_selection(text: str, is_method: bool) -> bool:
    """Whether what is changed is picked, with brackets or a column's name, from a variable that holds a DataFrame."""
    import ast

    try:
        node: Any = ast.parse(text).body[0]
    except SyntaxError:
        return False
    node = node.value if isinstance(node, ast.Expr) else node.target if isinstance(node, ast.AugAssign) else None
    if not isinstance(node, ast.Call if is_method else ast.Subscript):
        return False
    # The names of the attributes, with None for brackets, from the variable outwards.
    steps: list[Any] = []
    node = node.func if isinstance(node, ast.Call) else node
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        if getattr(node, "attr", None) not in _INDEXERS:
            steps.insert(0, getattr(node, "attr", None))
        node = node.value
    if len(steps) < 2 or not isinstance(node, ast.Name):
        return False
    # In the library, `locals` and `globals` give the variables of the script that has called it.
    variables = locals()
    frame = (variables if node.id in variables else globals()).get(node.id)
    if not isinstance(frame, pd.DataFrame):
        return False
    return all(step is None or (step in frame and not hasattr(type(frame), step)) for step in steps[:-1])
