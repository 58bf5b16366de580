import pandas as pd

df = pd.DataFrame({"review": ["Great product, great price!", "bad.", "", None]})
features = df.review.fillna("").apply(lambda t: pd.Series({"chars": len(t), "words": len(t.split()), "shout": "!" in t}))
print(features, features.dtypes, sep="\n")
df = df.join(features)
df["avg"] = (df.chars / df.words.where(df.words > 0)).round(2)
df["mood"] = df.review.map(lambda t: "good" if "great" in t.lower() else "bad", na_action="ignore")
print(df)
print(df.review.dropna().str.lower().str.findall(r"\w+").explode().value_counts().head(2))
