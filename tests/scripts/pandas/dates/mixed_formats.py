import pandas as pd

s = pd.Series(["January 5, 2021", "12 March 2019", "2020-07-04", "07/08/2018", "Sept 3, 2017", "TBA", None, "1999", "May 2003"])
print(pd.to_datetime(s, errors="coerce"))
dates = pd.to_datetime(s, errors="coerce", format="mixed")
print(dates)
print(dates.dt.year.tolist(), dates.dt.quarter.max())
print(dates.max() - dates.min(), (dates.max() - dates.min()).days)
print(dates.dt.strftime("%d-%b-%Y"))
print(dates.describe())
try:
    pd.to_datetime(s)
except ValueError as error:
    print(str(error).splitlines()[0])
print(s[dates.between("2018-01-01", "2020-12-31")].tolist())
