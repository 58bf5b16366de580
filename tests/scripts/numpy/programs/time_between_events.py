import numpy as np

stamps = np.array(["2024-03-01T08:00", "2024-03-01T09:45", "2024-03-02T07:30"], dtype="datetime64[m]")
gaps = np.diff(stamps)
print(repr(gaps), gaps / np.timedelta64(1, "h"), gaps.max())
print(np.datetime_as_string(stamps, unit="D"), stamps[0].item())
