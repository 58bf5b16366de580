import copy
import random


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for seed in (0, 42, -42, 2**80, 1.5, "text", b"bytes"):
    random.seed(seed)
    print(random.random(), random.randint(1, 6), random.getrandbits(70), random.choice("abcdef"), random.uniform(-1, 1))
print([random.randrange(*bounds) for bounds in ((10,), (-5, 5), (0, 100, 7), (9, -9, -2), (10**25,), (-(2**63), 2**63 - 1))])
cards, raw = list(range(12)), bytearray(b"abcdef")
random.shuffle(cards)
random.shuffle(raw)
print(cards, raw, random.sample(cards, 4), random.sample(range(10**6), 7), random.sample("ab", 3, counts=[2, 5]))
print(random.choices("abc", k=5), random.choices("abc", [1, 5, 2], k=5), random.choices("ab", cum_weights=[1, 3]))
draws = [random.gauss(), random.gauss(5, 2), random.normalvariate(), random.lognormvariate(0, 1), random.expovariate(2)]
draws += random.triangular(0, 9, 2), random.betavariate(0.5, 3), random.gammavariate(1, 2), random.paretovariate(3)
draws += random.vonmisesvariate(1, 4), random.weibullvariate(1, 2)
print([round(draw, 10) for draw in draws], random.binomialvariate(20, 0.2), random.binomialvariate(900, 0.6))
print(random.randbytes(5))

generator = random.Random(7)
state, twin = generator.getstate(), copy.copy(generator)
first = generator.random()
generator.setstate(state)
print(first, generator.random() == first == twin.random(), len(state[1]), 0 <= random.SystemRandom().random() < 1)


class Halved(random.Random):
    def random(self):
        return super().random() / 2


class Zeros(random.Random):
    def getrandbits(self, k):
        return 0


print(Halved(1).randrange(1000), Halved(1).uniform(0, 10), Halved(2).sample(range(9), 3), Zeros().randint(5, 9))
show(lambda: random.randint(5, 1), lambda: random.randrange(0), lambda: random.randrange(1, 1, 2), lambda: random.randrange(1.5))
show(lambda: random.choice([]), lambda: random.sample({1}, 1), lambda: random.sample([1], 2), lambda: random.seed([]))
show(lambda: random.choices([1], 2), lambda: random.shuffle((1, 2)), lambda: random.setstate((3, (1,), None)))

generator.random = lambda: 0.25
print(generator.uniform(0, 8), generator.choices("abcd"))
