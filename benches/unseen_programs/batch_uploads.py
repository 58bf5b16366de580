"""Send records in batches under a budget of bytes."""
import asyncio
import itertools
import json

class Client:
    def __init__(self):
        self.sent = 0

    async def __aenter__(self):
        return self

    async def __aexit__(self, *failure):
        return False

    async def post(self, path, **options):
        await asyncio.sleep(0)
        if len(options["body"]) % 13 == 0:
            raise ConnectionError(path)
        self.sent += len(options["body"])
        return {"status": 200}

async def upload(client, batch):
    async with client:
        return await client.post("/rows", body=json.dumps(batch).encode(), timeout=5)

async def main():
    client, failed = Client(), 0
    rows = ({"id": n, "name": f"row {n}", "even": n % 2 == 0} for n in range(9000))
    for group in itertools.batched(itertools.batched(rows, 4), 25):
        answers = await asyncio.gather(*(upload(client, batch) for batch in group), return_exceptions=True)
        failed += sum(isinstance(answer, Exception) for answer in answers)
    print(client.sent, failed)

asyncio.run(main())
