import asyncio


async def main():
    queue = asyncio.LifoQueue(1)
    print(queue, repr(queue).startswith("<LifoQueue at 0x"))
    getters = [asyncio.create_task(queue.get()) for _ in range(2)]
    await asyncio.sleep(0)
    getters[1].cancel()
    await asyncio.sleep(0)
    print(queue)
    queue.put_nowait("a")
    print(queue)
    await getters[0]
    queue.shutdown()
    print(queue)


asyncio.run(main())
