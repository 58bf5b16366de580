"""Fetch pages with a few workers and a queue."""
import asyncio

async def fetch(page, limit):
    async with limit:
        await asyncio.sleep(0)
        return [{"id": page * 10 + n, "ok": (page + n) % 7 > 0} for n in range(5)]

async def pages(count):
    for page in range(count):
        yield page

async def worker(queue, limit, found):
    while (page := await queue.get()) is not None:
        found.extend(row["id"] for row in await fetch(page, limit) if row["ok"])

async def main():
    queue, limit, found = asyncio.Queue(maxsize=8), asyncio.Semaphore(3), []
    workers = [asyncio.create_task(worker(queue, limit, found)) for _ in range(5)]
    async for page in pages(2500):
        await queue.put(page)
    for _ in workers:
        await queue.put(None)
    await asyncio.gather(*workers)
    again = await asyncio.gather(*(fetch(page, limit) for page in range(500)))
    return len(found), sum(found), len(again)

print(asyncio.run(main()))
