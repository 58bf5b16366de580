import numpy as np
import pandas as pd

people = pd.DataFrame({"born": ["1990-02-28", "1964-12-31", "2000-02-29"], "hired": ["03/15/15", "11/01/68", "07/04/22"]})
today = pd.Timestamp("2024-02-28")
people["born"] = people.born.astype("datetime64[ns]")
people["hired"] = pd.to_datetime(people.hired, format="%m/%d/%y")
people.loc[people.hired > today, "hired"] -= pd.DateOffset(years=100)
people["age"] = (today - people.born).dt.days // 365.25
people["exact"] = people.born.apply(lambda b: today.year - b.year - ((today.month, today.day) < (b.month, b.day)))
people["months"] = (today.to_period("M") - people.hired.dt.to_period("M")).apply(lambda offset: offset.n)
people["review"] = people.hired + pd.offsets.MonthEnd(0) + pd.offsets.BDay(2)
print(people, people.dtypes, sep="\n")
print(np.busday_count(people.hired.values.astype("datetime64[D]"), np.datetime64("2024-02-28")))
print(people.born.dt.isocalendar())
try:
    (today - people.born) / np.timedelta64(1, "Y")
except ValueError as error:
    print(error)
