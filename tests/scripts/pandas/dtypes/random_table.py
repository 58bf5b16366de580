import numpy as np
import pandas as pd

import random
from datetime import date, timedelta

random.seed(1)
rng = np.random.RandomState(1)
df = pd.DataFrame([[date(2024, 1, 1) + timedelta(days=i), random.choice(["a", "b"]), rng.randint(0, 100), rng.rand() > 0.5] for i in range(5)], columns=["day", "kind", "n", "flag"])
print(df)
print(df.dtypes)
print(df.day.max(), df.day.diff().tolist()[1], (df.day > date(2024, 1, 3)).sum())
print(df.set_index("day").n.idxmax(), df.describe(include="all").loc["unique"].tolist())
print(df.sample(2, random_state=rng).index.tolist())
