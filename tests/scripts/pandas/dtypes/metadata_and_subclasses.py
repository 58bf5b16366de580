import pandas as pd

class Ledger(pd.DataFrame):
    _metadata = ["owner"]

    @property
    def _constructor(self):
        return Ledger

    def balance(self):
        return self["amount"].sum()

book = Ledger({"amount": [5, -2, 9]})
book.owner = "Ann"
credit = book[book.amount > 0].sort_values("amount")
print(type(credit).__name__, credit.balance(), credit.owner)
df = pd.DataFrame({"a": [2, 1]})
df.attrs["unit"] = "kg"
print(df.head(1).attrs, df["a"].attrs, df.dropna().reset_index().attrs, (df * 2).attrs)
