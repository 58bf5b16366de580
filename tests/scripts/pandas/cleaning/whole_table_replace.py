import numpy as np
import pandas as pd

df = pd.DataFrame({"Item": ["Revenue", "Costs", "Tax", "Other"], "2019": ["$ 1,200", "(340)", "—", "12"], "2018": ["$ 980", "(1,310)", "(45)", "—"]})
df = df.set_index("Item")
values = df.replace({r"\$": "", ",": "", r"\((.*)\)": r"-\1", "—": "0"}, regex=True).astype(float)
print(values)
change = (values["2019"] - values["2018"]) / values["2018"].abs() * 100
print(change.round(1))
print(change.replace([np.inf, -np.inf], np.nan).dropna().idxmax())
values.loc["Net"] = values.sum()
print(values.T)
