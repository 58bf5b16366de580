import asyncio


async def limited():
    gate, inside, most = asyncio.Semaphore(2), 0, 0

    async def job(number):
        nonlocal inside, most
        async with gate:
            inside += 1
            most = max(most, inside)
            await asyncio.sleep(0)
            inside -= 1
        return number

    print(await asyncio.gather(*(job(number) for number in range(5))), most)


async def locked():
    lock, ready, log = asyncio.Lock(), asyncio.Event(), []

    async def job(name):
        await ready.wait()
        async with lock:
            log.append(name + " in")
            await asyncio.sleep(0)
            log.append(name + " out")

    jobs = [asyncio.create_task(job(name)) for name in "abc"]
    await asyncio.sleep(0)
    print(log, ready.is_set())
    ready.set()
    await asyncio.gather(*jobs)
    print(log, lock.locked())
    try:
        lock.release()
    except RuntimeError as error:
        print(error)


async def queued():
    queue = asyncio.Queue(maxsize=2)

    async def consume(name):
        while True:
            print(name, await queue.get())
            queue.task_done()

    workers = [asyncio.create_task(consume(name)) for name in "xy"]
    for item in range(5):
        await queue.put(item)
    await queue.join()
    for worker in workers:
        worker.cancel()
    print(await asyncio.gather(*workers, return_exceptions=True))
    try:
        queue.get_nowait()
    except asyncio.QueueEmpty:
        print("empty")
    ranked = asyncio.PriorityQueue()
    for item in (3, 1, 2):
        ranked.put_nowait(item)
    print([await ranked.get() for _ in range(3)])


async def streamed():
    async def numbers():
        for number in range(3):
            await asyncio.sleep(0)
            yield number

    print([number async for number in numbers()], await asyncio.to_thread(max, 1, 2))


for main in (limited, locked, queued, streamed):
    asyncio.run(main())
