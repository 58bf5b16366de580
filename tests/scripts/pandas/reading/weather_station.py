import io

import pandas as pd

raw = """Date,Time,Temp (°C),Rain,Wind
31/12/2023,22:00,4.5,0,NW 12
31/12/2023,23:30,3.9,trace,NW 15
01/01/2024,00:15,-0.2,1.2,Calm
01/01/2024,13:00,6.1,0.4,S 7
02/01/2024,06:45,,0,SW 22
"""
df = pd.read_csv(io.StringIO(raw), parse_dates=["Date"], dayfirst=True)
df.index = df.Date + pd.to_timedelta(df.Time + ":00")
df["Rain"] = df.Rain.replace("trace", 0.05).astype(float)
df[["dir", "speed"]] = df.Wind.str.split(" ", n=1, expand=True)
print(df.drop(columns=["Date", "Time", "Wind"]))
print(df.resample("D").agg({"Temp (°C)": ["min", "max"], "Rain": "sum", "dir": "first"}))
print(df.between_time("22:00", "06:00").Rain.sum(), df.loc["2024-01-01", "Temp (°C)"].mean())
print(pd.read_csv(io.StringIO(raw), index_col="Date", parse_dates=True, date_format="%d/%m/%Y").index)
print(df.query("`Temp (°C)` > 4").index.strftime("%a %I:%M %p"))
