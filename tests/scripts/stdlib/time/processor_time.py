import time

clocks = [time.process_time, time.thread_time, lambda: time.clock_gettime(time.CLOCK_PROCESS_CPUTIME_ID)]
started, before = time.monotonic(), [clock() for clock in clocks]
time.sleep(0.2)
after = [clock() for clock in clocks]
elapsed = time.monotonic() - started
print([0 <= end - start < elapsed - 0.19 for start, end in zip(before, after)])

start = time.process_time_ns()
total = sum(range(10_000))
print(time.process_time_ns() > start)
