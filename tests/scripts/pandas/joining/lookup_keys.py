import pandas as pd

orders = pd.DataFrame({"Cust ID": [" a1", "B2 ", "c3", None], "day": ["2024-01-01", "2024-01-02", "2024-01-02", "2024-01-03"], "amt": [10, 20, 30, 40]})
people = pd.DataFrame({"name": ["Ann", "Bob", "Nobody"], "tier": [1, 2, 0]}, index=pd.Index(["A1", "B2", None], name="id"))
rates = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=2), "rate": [1.1, 1.2]})
print(orders.merge(people, left_on=orders["Cust ID"].str.strip().str.upper(), right_index=True, how="left"))
orders["id"] = orders.pop("Cust ID").str.strip().str.upper()
print(orders.merge(people, on="id"))
print(orders.join(people, on="id", how="inner"))
try:
    orders.merge(rates)
except ValueError as error:
    print(error)
print(orders.assign(day=pd.to_datetime(orders.day)).merge(rates, how="right").eval("usd = amt * rate"))
print(orders.merge(people.reset_index(), how="left_anti", on="id"))
print(orders.merge(orders.groupby("day").amt.mean().rename("day_mean"), on="day"))
