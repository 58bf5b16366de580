import pandas as pd

df = pd.DataFrame({"No.": [1, 2, 3, 4, 5], "Name": ["Adams", "Baker", "Clark", "Davis", "Evans"], "Term": ["1901–1905", "1905–1913", "1913–1914", "1914–1922", "1922–present"]})
idx = df[df["Name"] == "Clark"].index[0]
print(idx, df.loc[idx + 1, "Name"], df.iloc[idx - 1]["Name"])
print(df.index[df["Name"] == "Davis"].tolist())
print(df[df["Name"].shift(1) == "Adams"]["Name"].item())
print(df.loc[df.Name == "Baker", "Term"].values)
print(df.loc[df.Name == "Baker", "Term"].values[0])
print(df.loc[df.Name == "Nobody"])
print(df.loc[df.Name == "Nobody", "Term"])
print(df.loc[idx:, ["Name"]].squeeze())
print(df.tail(1).Name.to_string(index=False))
