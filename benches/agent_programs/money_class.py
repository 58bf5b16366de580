"""Add up amounts with a small class of one's own."""
import functools

@functools.total_ordering
class Money:
    made = 0

    def __init__(self, cents, currency="EUR"):
        self.cents, self.currency = cents, currency
        Money.made += 1

    def __add__(self, other):
        if not isinstance(other, Money):
            return NotImplemented
        return Money(self.cents + other.cents, self.currency)

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __mul__(self, factor):
        return Money(round(self.cents * factor), self.currency)

    def __eq__(self, other):
        return self.cents == other.cents

    def __lt__(self, other):
        return self.cents < other.cents

    def __hash__(self):
        return hash((self.cents, self.currency))

    def __bool__(self):
        return self.cents != 0

    def __str__(self):
        return f"{self.cents / 100:.2f} {self.currency}"

prices = [Money(n * 37 % 5000) for n in range(12000)]
gross = [price * 1.2 + Money(99) for price in prices if price]
print(sum(gross), max(gross), len(set(gross)), sum(each >= Money(3000) for each in gross), sorted(gross)[100], Money.made)
