import pandas as pd

df = pd.DataFrame({"no": [1, 2, 3, 4, 5], "title": ['"Pilot"', '"the Fall"', '"Édith"', '"42"', '"Zed"'], "viewers": ["7.10", "6.52", "N/A", "10.03", "6.9"]})
df["title"] = df.title.str.strip('"')
print(df.sort_values("title").title.tolist(), df.sort_values("title", key=lambda t: t.str.casefold()).title.tolist())
df["v"] = pd.to_numeric(df.viewers, errors="coerce")
ranked = df.sort_values("v", ascending=False)
print(ranked[["title", "v"]].head(3).to_string(index=False, header=False))
print(ranked.iloc[-1].title, ranked.dropna().iloc[-1].title, ranked.index.get_loc(0))
print(df.nsmallest(2, "v").sort_index().no.tolist(), df.v.rank(na_option="top").tolist())
