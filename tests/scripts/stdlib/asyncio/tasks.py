import asyncio


async def work(name, delay, fail=False):
    print("start", name)
    try:
        await asyncio.sleep(delay)
    except asyncio.CancelledError:
        print("cancelled", name)
        raise
    if fail:
        raise ValueError(name)
    print("end", name)
    return name.upper()


async def gathering():
    print(await asyncio.gather(work("a", 0.06), work("b", 0.02), work("c", 0)))
    print(await asyncio.gather(work("d", 0, True), work("e", 0), return_exceptions=True))
    try:
        await asyncio.gather(work("f", 0, True), work("g", 0.02))
    except ValueError as error:
        print("caught", error)
    await asyncio.sleep(0.06)
    print(await asyncio.gather())


async def tasks():
    task = asyncio.create_task(work("h", 5), name="slow")
    await asyncio.sleep(0)
    print(task.get_name(), task.done(), task.cancel("enough"))
    try:
        await task
    except asyncio.CancelledError as error:
        print(error.args, task.cancelled(), task.cancel())
    done, pending = await asyncio.wait(
        [asyncio.create_task(work("i", 0)), asyncio.create_task(work("j", 5))], return_when=asyncio.FIRST_COMPLETED
    )
    print([task.result() for task in done], len(pending))
    for step in asyncio.as_completed([asyncio.sleep(0.06, "late"), asyncio.sleep(0.02, "early")]):
        print(await step)


async def timeouts():
    try:
        await asyncio.wait_for(work("k", 5), 0.02)
    except TimeoutError as error:
        print("timed out", repr(error), asyncio.TimeoutError is TimeoutError)
    print(await asyncio.wait_for(work("l", 0), 5))
    try:
        async with asyncio.timeout(0.02) as limit:
            await work("m", 5)
    except TimeoutError:
        print(limit.expired())


async def groups():
    async with asyncio.TaskGroup() as group:
        children = [group.create_task(work(name, 0)) for name in "no"]
    print([child.result() for child in children])
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(work("p", 0.01, True))
            group.create_task(work("q", 5))
            await asyncio.sleep(5)
    except* ValueError as errors:
        print(errors, errors.exceptions)


for main in (gathering, tasks, timeouts, groups):
    asyncio.run(main())

try:
    asyncio.get_running_loop()
except RuntimeError as error:
    print(error)
