import pandas as pd

df = pd.DataFrame({"coords": ["40°26′46″N 79°58′56″W", "33.86°S 151.21°E", "unknown"], "pay": ["$50K-$70K", "80-95k (est.)", "Up to 40K"], "years": ["1990–1995, 1999", "2001–present", "1987"]})
dms = df.coords.str.extract(r"(?P<d>[\d.]+)°(?:(?P<m>\d+)′)?(?:(?P<s>\d+)″)?(?P<h>[NS])")
print(dms)
print((dms[["d", "m", "s"]].astype(float).fillna(0) @ [1, 1 / 60, 1 / 3600]) * dms.h.map({"N": 1, "S": -1}))
pay = df.pay.str.extractall(r"(\d+)")[0].astype(int).unstack()
print(pay.mean(axis=1) * 1000, pay.columns)
spans = df.years.str.replace("present", "2024").str.split(", ").explode().str.split("–", expand=True).ffill(axis=1).astype(int)
print((spans[1] - spans[0] + 1).groupby(level=0).sum())
print(df.years.str.findall(r"\d{4}").apply(lambda found: max(map(int, found))).idxmax())
