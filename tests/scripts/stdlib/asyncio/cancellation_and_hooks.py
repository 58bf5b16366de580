import asyncio
import functools
import warnings


async def name_tasks():
    tasks = [asyncio.create_task(asyncio.sleep(0), name=name) for name in (None, "named", None)]
    print(asyncio.current_task().get_name(), [task.get_name() for task in tasks])
    await asyncio.wait(tasks)


asyncio.run(name_tasks())
asyncio.run(name_tasks())


class Shortest(asyncio.Queue):
    def _init(self, maxsize):
        self._queue = set()

    def _put(self, item):
        self._queue.add(item)

    def _get(self):
        item = min(self._queue, key=len)
        self._queue.remove(item)
        return item


queue = Shortest()
for word in ("three", "a", "to"):
    queue.put_nowait(word)
print([queue.get_nowait() for _ in range(queue.qsize())])


async def settle():
    for _ in range(3):
        await asyncio.sleep(0)


async def pass_a_lock():
    lock = asyncio.Lock()
    await lock.acquire()
    first, second = asyncio.create_task(lock.acquire()), asyncio.create_task(lock.acquire())
    await settle()
    lock.release()
    print("released", lock.locked())
    first.cancel()
    print(await second, lock.locked(), first.cancelled())


async def cancel_while_taking_the_lock_back():
    condition = asyncio.Condition()

    async def waiter():
        async with condition:
            await condition.wait()

    task = asyncio.create_task(waiter())
    await settle()
    async with condition:
        condition.notify()
        await settle()
        task.cancel()
        await settle()
        print(condition.locked(), task.done())
    await asyncio.wait([task])
    print(task.cancelled(), condition.locked())


async def wait_for_no_time():
    async def slow():
        try:
            await asyncio.sleep(1)
        finally:
            print("cleaned up")

    task = asyncio.create_task(slow())
    await settle()
    try:
        await asyncio.wait_for(task, 0)
    except TimeoutError as error:
        print("too late", task.done(), repr(error.__cause__))
    print(asyncio.shield(task) is task)


async def fail_in_a_callback():
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda loop, context: print("reported", repr(context["exception"])))
    future = loop.create_future()
    future.add_done_callback(lambda future: future.result())
    future.cancel()
    await settle()


for scenario in (pass_a_lock, cancel_while_taking_the_lock_back, wait_for_no_time, fail_in_a_callback):
    asyncio.run(scenario())


async def leave():
    raise SystemExit(3)


async def stay():
    try:
        await asyncio.sleep(0)
        await asyncio.sleep(1)
    finally:
        print("stayed until cancelled")


async def exit_among_others():
    other = asyncio.create_task(stay())
    await asyncio.sleep(0)
    asyncio.get_running_loop().call_soon(leave().send, None)
    await asyncio.sleep(0)
    await other


try:
    asyncio.run(exit_among_others())
except SystemExit as error:
    print("exit", error.code)

closed = asyncio.new_event_loop()
closed.close()
try:
    closed.call_later(1, print)
except RuntimeError as error:
    print(error)

with warnings.catch_warnings(action="ignore"):
    print([asyncio.iscoroutinefunction(f) for f in (functools.partial(stay), warnings.deprecated("old")(stay), print)])
