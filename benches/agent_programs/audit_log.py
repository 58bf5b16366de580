"""Process orders, and log each step."""
import io
import logging
import uuid
from enum import Enum, auto

class State(Enum):
    NEW = auto()
    PAID = auto()
    SHIPPED = auto()

NEXT = {State.NEW: State.PAID, State.PAID: State.SHIPPED}
stream = io.StringIO()
log = logging.Logger("orders", logging.INFO)
handler = logging.StreamHandler(stream)
handler.setFormatter(logging.Formatter("%(levelname)s %(name)s %(message)s"))
log.addHandler(handler)
for n in range(1500):
    order, state = uuid.uuid5(uuid.NAMESPACE_DNS, f"order-{n}"), State.NEW
    while state in NEXT:
        log.debug("checking %s", order)
        state = NEXT[state]
        log.info("order %s is %s", order, state.name.lower())
lines = stream.getvalue().splitlines()
print(len(lines), lines[-1])
