import pandas as pd

from collections import Counter, defaultdict

df = pd.DataFrame({"text": ["the cat sat", "the dog", "a cat and the dog"], "code": ["A", "B", "Z"]})
words = Counter(" ".join(df["text"]).split())
print(pd.Series(words).nlargest(3))
print(pd.DataFrame(words.most_common(2), columns=["word", "n"]))
print(df.code.map(defaultdict(lambda: "other", A="alpha")))
print(df.code.map({"A": 1}.get).tolist())
print(pd.DataFrame([Counter(t.split()) for t in df.text]).fillna(0).astype(int))
print(df.text.apply(lambda t: set(t.split())).apply(len).tolist())
print(Counter(df.code), df.text.str.split().str.len().mean())
