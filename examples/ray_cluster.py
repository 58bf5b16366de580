"""Fans scripts out over Ray, then pauses a run on one worker and resumes it on another.

`python examples/ray_cluster.py` starts a cluster on this machine. With an address, it uses the cluster there.
"""

import os
import secrets
import site
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from interpretthis import Config, ExecutionResult, Interpreter, Tool

ORDERS = {"north": [120, 80, 45], "south": [300, 15], "east": [], "west": [60, 60, 60, 20]}

AVERAGE = """
amounts = orders(region)
sum(amounts) / len(amounts)
"""

REFUND = """
largest = max(orders("south"))
print("refunding", largest)
print(refund(largest))
"""


def orders(region: str) -> list[int]:
    return ORDERS[region]


def refund(amount: int) -> str:
    return f"refunded {amount}"


def new_interpreter() -> Interpreter:
    """A checkpoint holds neither tools nor limits, so every worker builds them in the same way."""
    tools = {"orders": Tool(orders), "refund": Tool(refund, requires_approval=True)}
    return Interpreter(tools=tools, config=Config(max_execution_time=30))


def run(code: str, variables: dict[str, str]) -> ExecutionResult:
    return new_interpreter().execute(code, variables)


def start(code: str, key: bytes) -> tuple[ExecutionResult, bytes, int]:
    interpreter = new_interpreter()
    return interpreter.execute(code), interpreter.export_state(key=key), os.getpid()


def resume(checkpoint: bytes, call_id: str, key: bytes) -> tuple[ExecutionResult, int]:
    interpreter = new_interpreter()
    interpreter.import_state(checkpoint, key=key)
    return interpreter.resume(call_id), os.getpid()


def main() -> None:
    import ray

    task = ray.remote(run)
    results = ray.get([task.remote(AVERAGE, {"region": region}) for region in ORDERS])
    for region, result in zip(ORDERS, results, strict=True):
        print(f"{region}: {result.value if result.ok else result.error}")

    # Ray runs a task again when its worker dies, which would repeat the task's tool calls: hence max_retries=0.
    # The first worker exits after its one call, so the checkpoint is all that is left of the run.
    key = secrets.token_bytes(32)
    paused, checkpoint, first = ray.get(ray.remote(max_retries=0, max_calls=1)(start).remote(REFUND, key))
    call = paused.pending
    assert call is not None
    print(f"{paused.stdout}approving {call.name}({call.arguments})")

    resumed, second = ray.get(ray.remote(max_retries=0)(resume).remote(checkpoint, call.id, key))
    print(f"{resumed.check().stdout}paused in process {first}, resumed in process {second}")


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """The cluster at `address`, or a new one that listens on loopback and contacts no other host."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if address is None:
            # Even with statistics off, Ray asks the metadata services which cloud this is, unless this file says.
            Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
            os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home, USERPROFILE=home)
            os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
        import ray  # It reads those settings as it is imported.

        if address is None:
            ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=80 << 20)
        else:
            ray.init(address)
        try:
            yield
        finally:
            ray.shutdown()


if __name__ == "__main__":
    with cluster(sys.argv[1] if len(sys.argv) > 1 else None):
        main()
