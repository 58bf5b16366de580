import pandas as pd

days = ["Mon", "Tue", "Wed", "Thu", "Fri"]
df = pd.DataFrame({"day": ["Wed", "Mon", "Fri", "Mon", "Tue"], "n": [3, 1, 5, 2, 4]})
df["day"] = pd.Categorical(df["day"], categories=days, ordered=True)
print(df.sort_values(["day", "n"]))
print(df.day.value_counts())
print(df.day.cat.remove_unused_categories().cat.categories)
print(dict(enumerate(df.day.cat.categories)))
print(df.set_index("day").sort_index().index)
print(df.day.map({"Mon": 0, "Tue": 0, "Wed": 1, "Thu": 1, "Fri": 1}))
try:
    df.loc[0, "day"] = "Sun"
except TypeError as e:
    print(e)
print(repr(df.day.dtype), df.day.astype(str).dtype)
