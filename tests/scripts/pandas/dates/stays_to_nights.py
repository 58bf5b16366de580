import pandas as pd

import datetime as dt

stays = pd.DataFrame({"guest": ["a", "b", "c"], "in": [dt.date(2024, 3, 29), dt.date(2024, 3, 31), dt.date(2024, 4, 1)], "out": [dt.date(2024, 4, 1), dt.date(2024, 4, 2), dt.date(2024, 4, 2)]})
print(stays.dtypes, stays["out"] - stays["in"], sep="\n")
stays["night"] = stays.apply(lambda r: pd.date_range(r["in"], r["out"], inclusive="left"), axis=1)
nights = stays.explode("night")
print(nights.night.value_counts().sort_index())
nights["night"] = pd.to_datetime(nights.night)
print(pd.crosstab(nights.guest, nights.night.dt.to_period("M")))
print(nights.night.dt.to_period("W").dt.start_time.unique())
print(nights[nights.night.dt.weekday >= 5].guest.tolist(), (nights.night.dt.date == dt.date(2024, 4, 1)).sum())
print(nights.night - pd.to_timedelta(nights.night.dt.dayofweek, unit="D") + dt.timedelta(hours=15))
print(nights.pivot_table(index="guest", columns="night", aggfunc="size", fill_value=0))
