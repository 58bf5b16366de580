"""An expression for `DataFrame.query` and `DataFrame.eval`.

Whatever the text, the frame must stay as it was, and parentheses round an expression must not change its value.
"""

import warnings

import pandas as pd

warnings.simplefilter("ignore")
FRAME = pd.DataFrame({"a": [1, 2, 3], "b c": [0.5, None, 2.0], "s": ["x", None, "y"]})
VARIABLES = {"limit": 2, "names": ["x"]}
# The parts that it needs are loaded under the usual limits.
SHOWN = repr(FRAME.query("a > 0"))


def check(first: bytes, rest: bytes) -> None:
    text = first.decode(errors="replace")
    try:
        value = FRAME.eval(text, local_dict=VARIABLES, global_dict={})
    except Exception:
        value = None
    assert repr(FRAME) == SHOWN
    # A method may have effects, or draw random numbers. A comment would take in the parenthesis.
    if isinstance(value, pd.Series) and not set(text) & set(".#") and text.splitlines() == [text]:
        assert FRAME.eval(f"({text})", local_dict=VARIABLES, global_dict={}).equals(value)
