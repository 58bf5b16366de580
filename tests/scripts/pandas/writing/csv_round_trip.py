import io

import pandas as pd

df = pd.DataFrame({"text": ['say "hi"', "a,b", "two\nlines", ""], "x": [0.1 + 0.2, 1e-7, 1e16, -0.0], "when": pd.to_datetime(["2024-01-01 10:00", "2024-01-02 00:00", None, "2024-01-03 23:59"]), "list": [[1, 2], [], None, ["a"]], "n": pd.array([1, None, 3, 4])})
df["wait"] = df.when - df.when.min()
buffer = io.StringIO()
df.to_csv(buffer)
print(buffer.getvalue())
buffer.seek(0)
back = pd.read_csv(buffer)
print(back, back.dtypes, sep="\n")
print(back.x.tolist(), back.x.equals(df.x))
print(repr(df[["text"]].to_csv(index=False, lineterminator="\r\n")))
print(df.iloc[:2, :2].to_csv(sep="|", quoting=1), df.iloc[:2, :2].to_csv(quoting=3, escapechar="\\"))
print(df.to_records(index=False).dtype.names)
