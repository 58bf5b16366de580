import pandas as pd

from collections import namedtuple
from dataclasses import dataclass
from decimal import Decimal

@dataclass
class Item:
    name: str
    price: Decimal
    qty: int

df = pd.DataFrame([Item("pen", Decimal("1.10"), 3), Item("ink", Decimal("4.25"), 2)])
df["total"] = df.price * df.qty
print(df, df.total.sum(), df.dtypes, sep="\n")
print(df.total.astype(float).describe()["mean"])
Point = namedtuple("Point", "x y")
print(pd.DataFrame([Point(1, 2), Point(3, 4)]))
print(pd.DataFrame.from_records([("a", 1), ("b", 2)], columns=["k", "v"], index="k"))
print([Item(**r) for r in df.drop(columns="total").to_dict("records")])
