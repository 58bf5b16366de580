"""An analyst that explores a table, and pauses before it acts: `python examples/analyst.py`.

The host needs no pandas. The scripts are those that a model would write, one a turn, given `interpreter.describe()`.
"""

import secrets
from typing import Any

from interpretthis import Config, Interpreter, Tool

ORDERS = """order,placed,customer,amount
1,2026-01-05,Ada,120.00
2,2026-01-19,Grace,80.50
3,2026-02-02,Ada,
4,2026-02-11,Linus,310.25
5,2026-04-20,Grace,45.00
6,2026-04-28,Grace,99.99
"""

LOOK = """
import pandas as pd

orders = pd.read_csv("orders.csv", parse_dates=["placed"])
print("Sales by month:")
print(orders.resample("MS", on="placed")["amount"].sum())
"""

ACT = """
customers = orders.groupby("customer").agg(spent=("amount", "sum"), latest=("placed", "max"))
idle = customers[orders["placed"].max() - customers["latest"] > pd.Timedelta(days=60)]
print("Customers who have not ordered for 60 days:")
print(idle)
send_offers(idle["spent"].mul(0.1).round(2).to_dict())
"""


def send_offers(credits: dict[str, float]) -> str:
    """E-mails each customer an offer of so much credit."""
    return f"sent {len(credits)} offers"


def new_interpreter() -> Interpreter:
    tools: dict[str, Any] = {"send_offers": Tool(send_offers, requires_approval=True)}
    return Interpreter(tools=tools, config=Config.agent())


def main() -> None:
    interpreter, key = new_interpreter(), secrets.token_bytes(32)
    print(interpreter.execute(LOOK, files={"orders.csv": ORDERS}).check().stdout)

    # The table is still there in the next turn, which stops at the call that needs approval.
    paused = interpreter.execute(ACT)
    assert paused.pending is not None
    print(f"{paused.stdout}\nPaused for approval: {paused.pending.name}({paused.pending.arguments})")
    checkpoint = interpreter.export_state(key=key)

    # The answer may come days later, in another process.
    later = new_interpreter()
    later.import_state(checkpoint, key=key)
    print("Approved in a new interpreter:", later.resume(paused.pending.id).check().value)


if __name__ == "__main__":
    main()
