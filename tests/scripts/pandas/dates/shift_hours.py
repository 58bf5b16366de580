import pandas as pd

df = pd.DataFrame({"who": ["a", "a", "b", "b"], "date": ["2024-03-04", "2024-03-05", "2024-03-04", "2024-03-10"], "start": ["9:00 AM", "10:15 PM", "08:30 am", "12:00 PM"], "end": ["5:30 PM", "6:00 AM", "12:45 pm", None]})
for column in ("start", "end"):
    df[column] = pd.to_datetime(df.date + " " + df[column])
df["end"] = df.end.mask(df.end < df.start, df.end + pd.Timedelta(1, "D"))
df["worked"] = df.end - df.start
print(df.drop(columns="date"))
total = df.groupby("who").worked.sum()
print(total, total.apply(lambda t: f"{t.components.hours}h{t.components.minutes:02}"), total / pd.Timedelta(hours=1), sep="\n")
print(df.groupby("who").worked.mean() / 7)
print(df.start.dt.time.astype(str).tolist(), (df.start.dt.time > pd.Timestamp("09:00").time()).sum())
print(df.pivot_table(index="who", columns=df.start.dt.day_name().str[:3], values="worked", aggfunc="sum"))
print(df.worked.fillna(pd.Timedelta(0)).cumsum().iloc[-1], df.worked.to_json())
