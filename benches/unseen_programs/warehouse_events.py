"""Simulate a warehouse with a queue of events."""
import heapq
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

@dataclass(order=True)
class Entry:
    time: float
    event: "Event" = field(compare=False)

class Event(ABC):
    def __init__(self, sku, amount):
        self.sku, self.amount = sku, amount

    @abstractmethod
    def apply(self, stock): ...

class Delivery(Event):
    def apply(self, stock):
        stock[self.sku] = stock.get(self.sku, 0) + self.amount
        return []

class Order(Event):
    def __init__(self, sku, amount, tries=0):
        super().__init__(sku, amount)
        self.tries = tries

    def apply(self, stock):
        if stock.get(self.sku, 0) >= self.amount:
            stock[self.sku] -= self.amount
            return []
        return [(2.5, Delivery(self.sku, 20)), (3.0, Order(self.sku, self.amount, self.tries + 1))]

queue = [Entry(n * 0.731 % 900, Order(f"s{n % 60}", n % 9 + 1)) for n in range(6000)]
heapq.heapify(queue)
stock, handled = {}, 0
while queue:
    entry = heapq.heappop(queue)
    handled += 1
    for delay, event in entry.event.apply(stock):
        heapq.heappush(queue, Entry(entry.time + delay, event))
print(handled, sum(stock.values()))
