import pandas as pd

teams = ["A", "B", "C"]
table = pd.DataFrame(index=teams, columns=teams)
print(table)
for home, away, goals in [("A", "B", 2), ("B", "C", 0), ("C", "A", 3)]:
    table.loc[home, away] = goals
print(table)
print(table.sum(axis=1))
filled = table.fillna(0)
print(filled.dtypes)
print(filled.astype(int).to_numpy())
counts = pd.DataFrame(0, index=teams, columns=["won", "lost"])
counts.loc["A", "won"] += 1
counts.iloc[2, 1] += 2
counts.at["B", "lost"] -= 1
print(counts)
