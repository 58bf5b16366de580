import concurrent.futures, queue

jobs = queue.Queue()
jobs.put(1)
with jobs.mutex:
    jobs.queue.clear()
print(jobs.empty())

pool = concurrent.futures.ThreadPoolExecutor(1, initializer=lambda: 1 / 0)
print(isinstance(error := pool.submit(int).exception(), concurrent.futures.BrokenExecutor), error)
try:
    pool.submit(int)
except concurrent.futures.BrokenExecutor as error:
    print(error)
