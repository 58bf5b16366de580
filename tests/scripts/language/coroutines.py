def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Pause:
    def __init__(self, label):
        self.label = label

    def __await__(self):
        return (yield self.label)


def drive(coroutine):
    pauses = []
    try:
        while True:
            pauses.append(coroutine.send(len(pauses) or None))
    except StopIteration as stop:
        return pauses, stop.value


async def add():
    return await Pause("a") + await Pause("b") * 10


async def count(limit):
    try:
        for n in range(limit):
            await Pause(n)
            yield n
    finally:
        print("count ends")


class Resource:
    async def __aenter__(self):
        return await Pause("enter")

    async def __aexit__(self, kind, error, traceback):
        await Pause(f"exit {error!r}")
        return kind is KeyError


async def loops():
    async for n in count(2):
        if n == 0:
            continue
        print("item", n)
    else:
        print("else")
    lazy = (n * 2 async for n in count(2))
    return [n async for n in lazy], {await Pause(k) for k in "x"}, [[n async for n in count(m)] for m in (1,)]


async def manages(error):
    async with Resource() as value:
        if error:
            raise error
        return value
    return "suppressed"


async def protocol():
    stream = count(3)
    print(await anext(stream), await stream.asend(None))
    await stream.aclose()
    print(await anext(stream, "default"))
    stream = count(3)
    await stream.__anext__()
    await stream.athrow(ValueError("thrown"))


async def stop_in_body():
    async for _ in count(0):
        pass
    raise StopIteration


async def awaits(value):
    await value


async def iterates(value):
    async for _ in value:
        pass


async def enters(value):
    async with value:
        pass


for make in (add, loops, protocol, stop_in_body):
    attempt(lambda: drive(make()))
for error in (None, KeyError("k"), ValueError("v")):
    attempt(lambda: drive(manages(error)))
for make in (awaits, iterates, enters):
    attempt(lambda: drive(make(5)))
used = add()
drive(used)
attempt(lambda: drive(used))
attempt(lambda: iter(used))
print(type(used).__name__, type(count(0)).__name__)
