import asyncio


async def meet(barrier, name, delay):
    await asyncio.sleep(delay)
    for lap in range(2):
        try:
            print(name, lap, await barrier.wait())
        except asyncio.BrokenBarrierError as error:
            print(name, lap, error)


async def barriers():
    barrier = asyncio.Barrier(3)
    await asyncio.gather(meet(barrier, "a", 0.02), meet(barrier, "b", 0), meet(barrier, "c", 0.01))
    quitter, stayer = [asyncio.create_task(meet(barrier, name, 0)) for name in "qs"]
    await asyncio.sleep(0.01)
    quitter.cancel()
    await asyncio.sleep(0.01)
    print(barrier.n_waiting, barrier.parties, barrier.broken)
    await barrier.abort()
    await stayer
    await barrier.reset()
    print(barrier.broken)


async def current_loop():
    return asyncio.get_running_loop()


with asyncio.Runner() as runner:
    runner.run(barriers())
    print(runner.run(current_loop()) is runner.get_loop())
try:
    runner.get_loop()
except RuntimeError as error:
    print(error)

loop = asyncio.new_event_loop()
loop.set_exception_handler(lambda loop, context: print("handled", repr(context["exception"])))
loop.call_soon(int, "x")
loop.call_later(0.01, print, "before")
loop.call_later(0.02, loop.stop)
print(isinstance(loop.call_later(5, print, "after"), asyncio.TimerHandle))
loop.run_forever()
loop.call_soon(loop.stop)
try:
    loop.run_until_complete(loop.create_future())
except RuntimeError as error:
    print(error)
loop.run_until_complete(loop.shutdown_asyncgens())
loop.close()
