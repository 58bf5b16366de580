import pandas as pd

df = pd.DataFrame({"raw": ["13/01/2024", "02/03/2024", "31/02/2024", "", " 5/6/2024", "2024-04-01"], "v": range(6)})
first = pd.to_datetime(df.raw, errors="coerce")
print(first)
df["day"] = first.fillna(pd.to_datetime(df.raw.str.strip(), format="%Y-%m-%d", errors="coerce"))
print(df.sort_values("day", na_position="first").day.dt.date.tolist())
print(df.day.dt.month, df.day.astype(str).tolist(), df.day.mean())
print(df.raw.apply(lambda text: pd.to_datetime(text, dayfirst=True, errors="coerce")))
print(df.day.fillna(df.day.median()).dt.quarter.tolist(), df.day.rank().tolist())
print(df.set_index("day").v.sort_index().loc["2024-03"])
for attempt in (lambda: pd.to_datetime(df.raw, format="%m/%d/%Y"), lambda: pd.to_datetime("not a date"), lambda: pd.to_datetime(df.raw, infer_datetime_format=True), lambda: df.day + 1, lambda: df.day.sum()):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, str(error).splitlines()[0])
