from dataclasses import dataclass, field
from enum import Enum


class Priority(Enum):
    LOW = 1
    NORMAL = 2
    URGENT = 3


@dataclass(order=True)
class Ticket:
    age: int
    title: str
    priority: Priority = field(default=Priority.NORMAL, compare=False)
    tags: list = field(default_factory=list, compare=False)

    @property
    def score(self):
        return self.age * self.priority.value + len(self.tags)


tickets = [Ticket(age=n * 17 % 365, title=f"Ticket {n}", priority=Priority(1 + n % 3)) for n in range(15_000)]
urgent = sorted(ticket for ticket in tickets if ticket.priority is Priority.URGENT)
print(sum(ticket.score for ticket in tickets), urgent[-1])
