import contextlib, functools, queue, threading

def started(target, *args):
    thread = threading.Thread(target=target, args=args)
    thread.start()
    return thread

def consume(worker):
    jobs, done = queue.Queue(maxsize=1), []
    thread = started(worker, jobs, done)
    for job in (1, 2, 3, None):
        jobs.put(job)
    thread.join()
    print(done, thread.is_alive())

# A thread can wait in each of these places.
def by_sentinel(jobs, done):
    for job in iter(jobs.get, None):
        done.append(job)
def taken(jobs):
    while (job := jobs.get()) is not None:
        yield job
def by_generator(jobs, done):
    done += [job * 2 for job in taken(jobs)]
class Worker:
    def __call__(self, jobs, done):
        by_sentinel(jobs, done)
    @functools.cache
    def drain(self, jobs):
        return [job for job in taken(jobs)]
for worker in (by_sentinel, by_generator, functools.partial(by_sentinel), Worker()):
    consume(worker)
consume(lambda jobs, done: done.extend(Worker().drain(jobs)))
print(Worker.drain.cache_info())

@contextlib.contextmanager
def holding(lock):
    with lock:
        yield
def show(lock):
    with holding(lock):
        print("second")
def in_turn(lock):
    with holding(lock):
        thread = started(show, lock)
        thread.join(0.001)
        print("first", thread.is_alive())
    thread.join()
for kind in (threading.Lock, threading.RLock, threading.Condition, threading.Semaphore):
    in_turn(kind())

def rendezvous():
    barrier, own, seen = threading.Barrier(3), threading.local(), []
    def meet(name):
        own.name = name
        barrier.wait()
        seen.append(own.name)
    for thread in [started(meet, name) for name in "abc"]:
        thread.join()
    print(sorted(seen), hasattr(own, "name"))
rendezvous()

# A thread does not see the exception that another is handling.
def report(args):
    print(args.thread.name, repr(args.exc_value), args.exc_value.__context__)
threading.excepthook = report
try:
    [][0]
except IndexError:
    started(int, "x").join()
print(threading.Event().wait(0.001), threading.active_count())
