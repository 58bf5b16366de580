import pandas as pd

events = [("mon", "login"), ("tue", "buy"), ("mon", "buy"), ("mon", "login")]
table = pd.DataFrame()
for day, kind in events:
    seen = day in table.index and kind in table.columns and pd.notna(table.at[day, kind])
    table.at[day, kind] = table.at[day, kind] + 1 if seen else 1
print(table)
nested = {}
for day, kind in events:
    nested.setdefault(day, {}).setdefault(kind, 0)
    nested[day][kind] += 1
other = pd.DataFrame.from_dict(nested, orient="index")
print(other.equals(table), other.dtypes.tolist())
print(other.fillna(0).astype(int).rename_axis("day").reset_index().to_dict("records"))
