def lines(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


for _ in lines("broken out of"):
    break
print("after the loop")

print(next(lines("temporary")))

kept = lines("deleted")
next(kept)
print("still open")
del kept
print("after del")

lines("never started")


def outer():
    yield from lines("delegate")


next(outer())
print("after the delegate")


class Resource:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("released", self.name)


def use():
    local = Resource("local")
    print("using", local.name)


use()
first = Resource("rebound")
alias = first
first = None
print("an alias remains")
alias = None
print("end")
