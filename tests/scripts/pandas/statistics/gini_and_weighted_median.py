import numpy as np
import pandas as pd

df = pd.DataFrame({"income": [52000, 18000, 250000, 31000, 74000], "people": [30, 25, 2, 35, 8]}).sort_values("income", ignore_index=True)
print(df.income[df.people.cumsum() >= df.people.sum() / 2].iloc[0])
everyone = df.income.repeat(df.people).reset_index(drop=True)
print(everyone.median(), everyone.mode().item(), len(everyone))
n = len(everyone)
print(round(((2 * (everyone.index + 1) - n - 1) * everyone).sum() / (n * everyone.sum()), 4))
print(np.exp(np.log(everyone).mean()).round(), df.prod(axis=1).sum())
print(everyone.quantile(np.arange(0.2, 1, 0.2)))
print(np.interp(0.5, df.people.cumsum() / n, df.income))
