import pandas as pd

df = pd.DataFrame({"year": ["1999", "2004", "2010"], "goals": ["9", "10", "2"], "zip": [501, 2134, 90210]})
print(df.goals.max(), df.goals.sum(), (df.year > "2000").sum(), (df.year == 2004).any(), df.goals.astype(int).max())
print(df.goals * 2)
print(df.zip.astype(str).str.zfill(5).tolist(), df.zip.isin(["501"]).any())
for attempt in (lambda: df.goals.mean(), lambda: df.year - 1, lambda: df.goals / df.zip, lambda: df.year >= 2004):
    try:
        attempt()
    except TypeError:
        print("TypeError")
print(df.describe(), df.sum(), sep="\n")
