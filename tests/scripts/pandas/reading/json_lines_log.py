import io

import pandas as pd

raw = """{"timestamp": "2024-03-01T10:00:05Z", "level": "INFO", "ms": 120, "user": "007"}
{"timestamp": "2024-03-01T10:00:45Z", "level": "ERROR", "ms": null, "user": "008", "detail": {"code": 500}}
{"timestamp": "2024-03-01T10:02:10Z", "level": "INFO", "ms": 340.5, "user": "007"}
{"timestamp": "2024-03-01T10:03:59Z", "level": "WARN", "ms": 90, "user": "010"}
"""
df = pd.read_json(io.StringIO(raw), lines=True)
print(df)
print(df.dtypes)
print(df.set_index("timestamp").resample("1min")["level"].count())
print(df["detail"].str.get("code"))
print(pd.read_json(io.StringIO(raw), lines=True, dtype={"user": str})["user"].unique())
print(df.drop(columns="detail").to_json(orient="records", date_format="iso", indent=2))
