import asyncio
from decimal import Context, Decimal, getcontext, localcontext, setcontext


async def third(digits):
    with localcontext(prec=digits):
        await asyncio.sleep(0)
        return Decimal(1) / 3


async def main():
    print(await asyncio.gather(third(2), third(6)))


asyncio.run(main())
print(getcontext().prec, Decimal("1234.56") + 1)


async def precision():
    return getcontext().prec


async def replacing(digits):
    setcontext(Context(prec=digits))
    await asyncio.sleep(0)
    return getcontext().prec, await asyncio.create_task(precision())


async def inheriting():
    with localcontext(prec=5):
        early = asyncio.create_task(precision())
    print(await early, await precision(), await asyncio.gather(replacing(3), replacing(4)), await precision())
    setcontext(Context(prec=9))


asyncio.run(inheriting())
print(getcontext().prec)


async def stuck():
    with localcontext(prec=2):
        await asyncio.sleep(10)


async def cancelling():
    task = asyncio.create_task(stuck())
    await asyncio.sleep(0)
    print(Decimal(1) / 7)
    with localcontext(prec=4):
        task.cancel()
        await asyncio.wait([task])
        print(Decimal(1) / 7)


asyncio.run(cancelling())


async def changing():
    # A task starts with the very context of its maker.
    getcontext().prec = 7


asyncio.run(changing())
print(getcontext().prec)
