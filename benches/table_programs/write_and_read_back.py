import io

import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(7)
df = pd.DataFrame({"id": np.arange(ROWS), "city": rng.choice(["Oslo", "Lima, Peru", "Rome"], ROWS), "value": rng.uniform(0, 1000, ROWS).round(2), "ok": rng.random(ROWS) < 0.5})
text = df.to_csv(index=False)
print(len(text), pd.read_csv(io.StringIO(text)).equals(df))
document = df.head(ROWS // 5).to_json(orient="records")
print(len(document), pd.read_json(io.StringIO(document))["id"].sum())
