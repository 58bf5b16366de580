import pandas as pd

df = pd.DataFrame([["Kent", 12, 4.5, 15, 5.1], ["Essex", 9, 3.2, 7, 2.8], ["Surrey", 20, 7.7, 22, 8.0]], columns=["County", "Seats", "%", "Seats", "%"])
print(df["Seats"])
print(df.columns.duplicated())
print(df.loc[:, ~df.columns.duplicated()])
cols = pd.Series(df.columns)
for dup in cols[cols.duplicated()].unique():
    cols[cols[cols == dup].index.values.tolist()] = [dup + "." + str(i) if i != 0 else dup for i in range(sum(cols == dup))]
df.columns = cols
print(df)
print((df["Seats.1"] - df["Seats"]).tolist())
