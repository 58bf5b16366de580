import pandas as pd

sales = pd.DataFrame({
    "region": ["East", "East", "West", "West", "East", "West", "North"],
    "product": ["pen", "ink", "pen", "pad", "pen", "ink", "pad"],
    "quarter": ["Q1", "Q1", "Q1", "Q2", "Q2", "Q2", "Q1"],
    "units": [10, 4, 7, 12, 15, 3, 9],
    "price": [1.5, 6.0, 1.6, 3.25, 1.5, 6.5, 3.0],
}).assign(revenue=lambda d: d.units * d.price)
print(pd.pivot_table(sales, values="revenue", index=["region", "product"], columns="quarter", aggfunc="sum", fill_value=0, margins=True, margins_name="Total"))
by_product = sales.groupby("product").apply(lambda g: pd.Series({"units": g.units.sum(), "price": (g.revenue.sum() / g.units.sum())}))
print(by_product)
share = sales.groupby(["region", "product"]).revenue.sum()
print((100 * share / share.groupby(level=0).transform("sum")).round(1))
table = sales.groupby("region")[["units", "revenue"]].sum()
table.loc["All"] = table.sum()
print(table.to_string(formatters={"revenue": "${:,.2f}".format}))
