import asyncio, threading
from concurrent.futures import FIRST_EXCEPTION, CancelledError, Future, ThreadPoolExecutor, as_completed, wait

with ThreadPoolExecutor(3) as pool:
    print(list(pool.map(pow, range(5), [2] * 9)), list(pool.map(abs, [-1, -2], buffersize=1)))
    futures = {pool.submit(divmod, 6, n): n for n in range(3)}
    print(sorted((futures[future], repr(future.exception() or future.result())) for future in as_completed(futures)))

with ThreadPoolExecutor(1, thread_name_prefix="one") as pool:
    gate = threading.Event()
    first, second = pool.submit(gate.wait), pool.submit(print, "never")
    try:
        first.result(0.01)
    except TimeoutError:
        print("not yet", second.cancel())
    gate.set()
    print(first.result(), pool.submit(lambda: threading.current_thread().name).result())
try:
    second.result()
except CancelledError:
    print("cancelled")
try:
    pool.submit(print)
except RuntimeError as error:
    print(error)

with ThreadPoolExecutor() as pool:
    done, left = wait([Future(), pool.submit(int, "x")], return_when=FIRST_EXCEPTION)
    print(len(done), len(left))

async def double(n):
    await asyncio.sleep(0)
    return 2 * n
async def main():
    loop, gate = asyncio.get_running_loop(), threading.Event()
    waiting = asyncio.create_task(asyncio.to_thread(gate.wait))
    with ThreadPoolExecutor() as pool:
        print(await loop.run_in_executor(pool, asyncio.run, double(1)), await asyncio.wrap_future(pool.submit(abs, -3)))
    gate.set()
    print(await waiting, await asyncio.to_thread(lambda: asyncio.run_coroutine_threadsafe(double(2), loop).result()))
asyncio.run(main())
