class Vector:
    __slots__ = ("x", "y")

    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __abs__(self):
        return (self.x**2 + self.y**2) ** 0.5


position, velocity, travelled = Vector(0.0, 0.0), Vector(1.0, 2.0), 0.0
for _ in range(60_000):
    velocity = velocity * 0.999 + Vector(0.001, -0.002)
    position = position + velocity
    travelled += abs(velocity)
print(round(position.x, 3), round(travelled, 3))
