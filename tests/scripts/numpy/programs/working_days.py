import numpy as np

start, end = np.datetime64("2024-12-20"), np.datetime64("2025-01-06")
holidays = ["2024-12-25", "2025-01-01"]
print(end - start, np.busday_count(start, end, holidays=holidays))
print(np.busday_offset(start, [1, 3, 10], holidays=holidays))
days = np.arange(start, start + np.timedelta64(5, "D"))
print(days[np.is_busday(days)], days.astype("datetime64[M]")[0])
