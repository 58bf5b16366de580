"""Runs the kind of script that a model writes, with two tools: `python examples/agent.py`."""

import asyncio
from dataclasses import dataclass
from decimal import Decimal

from interpretthis import Config, Interpreter, Tool


@dataclass
class Order:
    id: str
    customer: str
    total: Decimal


ORDERS = [
    Order("A-1", "Ada", Decimal("89.90")),
    Order("A-2", "Grace", Decimal("329.00")),
    Order("A-3", "Ada", Decimal("24.99")),
    Order("A-4", "Linus", Decimal("7.45")),
]
DAYS_LATE = {"A-1": 4, "A-2": 0, "A-3": 9, "A-4": 2}


def list_orders() -> list[Order]:
    """All open orders."""
    return ORDERS


async def days_late(order_id: str) -> int:
    """Asks the carrier how late an order is."""
    await asyncio.sleep(0.2)
    return DAYS_LATE[order_id]


# A model would write this, given `interpreter.describe()` and the question.
SCRIPT = """
from collections import defaultdict
from decimal import Decimal

orders = list_orders()
delays = [days_late(order.id) for order in orders]  # The four calls overlap.

credits = defaultdict(Decimal)
for order, days in zip(orders, delays):
    if days > 3:
        credits[order.customer] += (order.total / 10).quantize(Decimal("0.01"))
        print(f"{order.id} is {days} days late")
credits
"""


def main() -> None:
    interpreter = Interpreter(
        tools={"list_orders": list_orders, "days_late": Tool(days_late, parallelizable=True)},
        config=Config(max_execution_time=5.0),
    )
    result = interpreter.execute(SCRIPT).check()
    print(result.stdout, end="")
    print(f"Credits: {result.value}, after {len(result.tool_calls)} tool calls")

    # Variables persist, and a failure is data to hand back to the model.
    print(interpreter.execute("max(delays) / min(delays)").traceback, end="")
    print(interpreter.execute("open('/etc/passwd').read()").error)


if __name__ == "__main__":
    main()
