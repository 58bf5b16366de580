import numpy as np

months = np.arange("2024-01", "2024-05", dtype="datetime64[M]")
starts = months.astype("datetime64[D]")
print(months, np.diff(starts).astype(int), (starts.view("int64") - 4) % 7)
print(np.busday_offset("2024-05", 1, roll="forward", weekmask="Sun"), starts[starts > np.datetime64("2024-02-15")])
