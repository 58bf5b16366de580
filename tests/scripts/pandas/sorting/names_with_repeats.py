import pandas as pd

countries = "USA GER FRA USA ITA GER USA FRA ESP ITA USA GER ESP FRA USA ITA GER ESP USA FRA".split()
df = pd.DataFrame({"country": countries, "bib": range(1, 21)})
df["finished"] = df.bib % 3 != 0
print(df.sort_values("country").bib.tolist())
print(df.sort_values("country", ascending=False).head(6))
print(df.sort_values("finished").bib.tolist())
print(df.set_index("country").sort_index().bib.tolist())
print(df.sort_values("country", kind="mergesort").bib.tolist())
print(df.country.value_counts(ascending=True))
