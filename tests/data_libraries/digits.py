"""Measure how often `linalg`, `fft` and the products give the host numpy's very digits, as a table for CONFORMANCE.md.

    OPENBLAS_NUM_THREADS=1 python3.14 tests/data_libraries/digits.py [TRIALS]

Half of the operands are small integers and half are normal draws. Each cell has the share of results that are equal
bit for bit, and, where that differs, the share that print alike.
"""

import contextlib
import io
import sys

from interpretthis import Config, Interpreter

ORDERS = [2, 3, 4, 5, 10, 20, 40]
CALLS = {
    "`a @ b`, `a @ v`, `v @ v`, `norm(a)`": "a @ b, a @ v, v @ v, L.norm(a)",
    "`det`, `inv`, `solve`": "L.det(a), L.inv(a), L.solve(a, v)",
    "`qr`": "L.qr(a)",
    "`cholesky`": "L.cholesky(a @ a.T + np.eye(n))",
    "`lstsq`, with twice as many rows": "L.lstsq(np.vstack([a, b]), np.tile(v, 2))",
    "`eigvals`": "L.eigvals(a)",
    "`eig`": "L.eig(a)",
    "`eigh`": "L.eigh(a + a.T)",
    "`svd`": "L.svd(a)",
    "`cond`": "L.cond(a)",
    "`inv`, complex": "L.inv(a + 1j * b)",
    "`eig`, complex": "L.eig(a + 1j * b)",
    "`fft`, `rfft`": "np.fft.fft(v), np.fft.rfft(v)",
}

SCRIPT = """
import hashlib
import numpy as np
L, rng, n = np.linalg, np.random.default_rng(2718), {order}
for trial in range({trials}):
    a, b, (v, *_) = rng.normal(size=(3, n, n)) if trial % 2 else rng.integers(-9, 10, (3, n, n)) * 1.0
    try:
        result = {call}
    except L.LinAlgError:
        result = ()
    parts = result if isinstance(result, tuple) else [result]
    texts = [b"".join([np.asarray(part).tobytes() for part in parts]), repr(result).encode()]
    print(*[hashlib.md5(text).hexdigest() for text in texts])
"""


def cell(call: str, order: int, trials: int) -> str:
    source = SCRIPT.format(call=call, order=order, trials=trials)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    ours = Interpreter(config=Config.agent(max_stdout_bytes=1 << 24)).execute(source).check().stdout.split()
    matches = [left == right for left, right in zip(ours, printed.getvalue().split(), strict=True)]
    exact, alike = (100 * sum(matches[kind::2]) // trials for kind in (0, 1))
    return f"{exact}" if exact == alike else f"{exact} / {alike}"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    print("| Order |", " | ".join(map(str, ORDERS)), "|")
    print("|---" * (len(ORDERS) + 1) + "|")
    for title, expression in CALLS.items():
        print(f"| {title} |", " | ".join(cell(expression, order, count) for order in ORDERS), "|", flush=True)
