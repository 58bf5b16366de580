import numpy as np
import pandas as pd

reviews = pd.Series(["Great phone, great battery!", "Bad screen. BAD battery", "", np.nan, "ok #deal #cheap @shop"], name="text")
words = reviews.str.lower().str.findall(r"[a-z]+")
print(words)
print(words.explode().value_counts().head(4))
print(reviews.str.count(r"[A-Z]"), reviews.str.split(expand=True), sep="\n")
print(reviews.str.extractall(r"([#@])(\w+)"))
print(reviews.str.split(expand=True).stack().dropna().str.strip(".,!").str.len().describe())
print(reviews.str.contains("battery|screen", case=False, na=False).sum())
print(reviews.str.slice(0, 10).str.ljust(12, ".") + "|")
print(pd.Series(["a|b", "b", None, "c|a"]).str.get_dummies())
print(reviews.str.replace(r"\b(\w)(\w*)", lambda m: m[1].upper() + m[2].lower(), regex=True).tolist())
