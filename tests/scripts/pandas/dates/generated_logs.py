import numpy as np
import pandas as pd

from datetime import datetime, timedelta

np.random.seed(0)
start = datetime(2023, 1, 1, 8)
df = pd.DataFrame([[start + timedelta(hours=7 * i), np.random.choice(["run", "swim"]), np.random.randint(10, 90)] for i in range(9)], columns=["Date", "Activity", "Minutes"])
print(df.pivot(index="Date", columns="Activity", values="Minutes").head(4))
df["Day"] = df["Date"].dt.date
print(df.groupby("Day")["Minutes"].sum().reset_index().to_dict("records"))
print(df.groupby(["Day", "Activity"]).size().unstack(fill_value=0).index)
print(df["Date"].apply(lambda d: (d - start).total_seconds() / 3600).tolist())
print(np.polyfit(df.Date.map(datetime.toordinal), df.Minutes, 1)[0].round(3))
print(pd.to_datetime(np.random.choice(pd.date_range(start, periods=5), 2)))
print(df[df.Date.dt.date == start.date()].Date.dt.to_pydatetime().tolist())
