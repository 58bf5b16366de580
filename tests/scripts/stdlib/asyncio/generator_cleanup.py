import asyncio
import contextlib


async def pages(name):
    try:
        yield 1
        yield 2
    finally:
        await asyncio.sleep(0)
        print("closed", name)


async def left_by_break():
    async for _ in pages("by break"):
        break
    print("after the loop")
    for _ in range(5):
        await asyncio.sleep(0)
    print("end")


asyncio.run(left_by_break())


async def still_held():
    global held
    held = pages("at shutdown")
    print(await anext(held))


asyncio.run(still_held())
print("after run")
print(held.ag_suspended)


@contextlib.asynccontextmanager
async def session():
    try:
        yield
    finally:
        print("session over")


async def rows():
    async with session():
        yield "row"


async def first_row():
    async for row in rows():
        return row


async def use_first_row():
    print(await first_row())
    for _ in range(5):
        await asyncio.sleep(0)


asyncio.run(use_first_row())

with asyncio.Runner() as runner:
    shared = pages("with the runner")

    async def step():
        return await anext(shared)

    print(runner.run(step()), runner.run(step()))
print("done")
