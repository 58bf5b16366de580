import numpy as np
import pandas as pd

df = pd.DataFrame({"unix": [1700000000, 1700090000, 1710000000], "ms": [1.7e12, np.nan, 1.71e12], "ymd": [20230105, 20231231, 20240229], "excel": [45000, 45100.5, 45292], "year": [2020, 2021, 2022], "month": ["Jan", "Jun", "Dec"]})
print(pd.to_datetime(df.unix, unit="s", utc=True).dt.tz_convert("Asia/Kolkata"))
print(pd.to_datetime(df.ms, unit="ms"))
print(pd.to_datetime(df.ymd, format="%Y%m%d").dt.day_name())
print(pd.to_datetime(df.excel, unit="D", origin="1899-12-30"))
print(pd.to_datetime(df.year.astype(str) + " " + df.month))
print(pd.to_datetime(df.assign(month=pd.to_datetime(df.month, format="%b").dt.month, day=1)[["year", "month", "day"]]))
print(pd.to_datetime(df.year), pd.to_datetime(df.year, format="%Y").astype("int64") // 10**6)
print(pd.to_datetime(df.ymd.astype(str)).map(pd.Timestamp.toordinal).tolist())
print(pd.to_datetime(["2023-W10-1"], format="%G-W%V-%u"), pd.PeriodIndex(["2021Q3", "2022Q1"], freq="Q").to_timestamp())
