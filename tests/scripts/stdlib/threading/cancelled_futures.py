import asyncio
import threading
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, ThreadPoolExecutor, as_completed, wait


def counts(futures, **options):
    return [len(part) for part in wait(futures, **options)]


# A cancelled future is done, but `wait` passes over it until its executor has come to it.
future = Future()
future.add_done_callback(lambda future: print("called back", future.cancelled()))
print(future.cancel(), future.done(), future.cancel(), repr(future).split()[-1])
print(counts([future], timeout=0), counts([future], timeout=0.001, return_when=FIRST_COMPLETED))
try:
    print(list(as_completed([future], timeout=0.001)))
except TimeoutError as error:
    print(error)
for _ in range(2):
    try:
        future.set_result(1)
    except InvalidStateError as error:
        print(str(error).split(":")[0])
    try:
        print(future.set_running_or_notify_cancel())
    except RuntimeError as error:
        print(error)
print(counts([future], timeout=0), list(as_completed([future])) == [future])


def occupied_pool():
    pool, started, release = ThreadPoolExecutor(1), threading.Event(), threading.Event()
    first = pool.submit(lambda: (started.set(), release.wait()))
    started.wait()
    return pool, release, [first, pool.submit(int), pool.submit(int)]


def cancel_one():
    pool, release, futures = occupied_pool()
    print(futures[1].cancel(), counts(futures, timeout=0))
    release.set()
    print(counts(futures), [future.cancelled() for future in futures])
    pool.shutdown()


def cancel_by_shutdown():
    pool, release, futures = occupied_pool()
    pool.shutdown(wait=False, cancel_futures=True)
    release.set()
    pool.shutdown()
    print(counts(futures, timeout=0.001), [future.done() for future in futures])


cancel_one()
cancel_by_shutdown()


async def main():
    future = asyncio.run_coroutine_threadsafe(asyncio.sleep(100), asyncio.get_running_loop())
    for _ in range(5):
        await asyncio.sleep(0)
    future.cancel()
    for _ in range(5):
        await asyncio.sleep(0)
    print(future.cancelled())


asyncio.run(main())
