"""The example, on a cluster that it starts on loopback."""

import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "ray_cluster.py"


def test_scripts_fan_out_and_a_paused_run_moves_to_another_worker():
    process = subprocess.run([sys.executable, EXAMPLE], capture_output=True, text=True, timeout=300)
    assert process.returncode == 0, process.stderr
    *lines, last = process.stdout.splitlines()
    assert lines == [
        "north: 81.66666666666667",
        "south: 157.5",
        "east: ZeroDivisionError: division by zero (line 3)",
        "west: 50.0",
        "refunding 300",
        "approving refund({'amount': 300})",
        "refunded 300",
    ]
    first, second = re.findall(r"\d+", last)
    assert first != second
