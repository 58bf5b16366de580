import pandas as pd

stamps = pd.Series(["Tue, 05 Mar 2024 14:02:11 GMT", "Wed, 06 Mar 2024 09:00:00 GMT"])
print(pd.to_datetime(stamps))
print(pd.to_datetime(pd.Series(["Tue Mar 05 14:02:11 +0000 2024"]), format="%a %b %d %H:%M:%S %z %Y"))
exact = pd.to_datetime(pd.Series(["2024-03-05T14:02:11.250Z", "2024-03-05T14:02:12Z", "2024-03-05T15:00:00.000001Z"]), format="ISO8601")
print(exact, exact.diff(), sep="\n")
print(exact.dt.tz_localize(None).dt.round("s").astype(str).tolist(), exact.map(pd.Timestamp.timestamp).tolist())
print((exact - pd.Timestamp("1970-01-01", tz="UTC")) // pd.Timedelta("1ms"))
print(exact.dt.tz_convert("Australia/Sydney").dt.date.value_counts())
print(exact.to_frame("at").to_csv(index=False), exact.diff().to_csv(), exact.values)
