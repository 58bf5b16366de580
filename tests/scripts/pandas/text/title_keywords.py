import pandas as pd

titles = pd.DataFrame({"Title": ["How to cook rice", "What is AI?", "how I met... What?", "Cats", None], "Views": [100, 2500, 40, 0, 7]})
asked = titles[titles.Title.str.contains(r"\b(?:how|what)\b", case=False, na=False)]
print(asked.Title.str.replace(r"[^\w\s]", "", regex=True).str.lower().str.split().explode().value_counts().to_dict())
print(titles.Title.str.split().map(lambda words: words[::-1], na_action="ignore").str.join(" "))
print(titles.groupby(titles.Title.str[0].str.upper()).Views.sum())
print(titles.Title.fillna("").apply(lambda t: pd.Series({"upper": sum(map(str.isupper, t)), "words": len(t.split())})))
print(titles.Title.str.len().groupby(titles.Title.str.endswith("?")).mean())
print(titles.Title.where(titles.Title.str.len() < 12, titles.Title.str[:9] + "...").str.rjust(12).to_string())
print(titles.Title.str.lower().str.count("[aeiou]").astype("Int64").tolist(), titles.Title.str.istitle().tolist())
