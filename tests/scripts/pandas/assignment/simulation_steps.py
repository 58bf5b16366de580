import numpy as np
import pandas as pd

rng = np.random.default_rng(7)
state = pd.DataFrame(np.nan, index=range(6), columns=["S", "I", "R"])
state.iloc[0] = [990, 10, 0]
for t in state.index[1:]:
    s, i, r = state.loc[t - 1]
    new, healed = 0.4 * s * i / 1000 * rng.uniform(0.9, 1.1), 0.1 * i
    state.loc[t] = {"S": s - new, "I": i + new - healed, "R": r + healed}
state["peak"] = False
state.loc[state.I.idxmax(), "peak"] = True
print(state.round(1))
print(np.allclose(state[["S", "I", "R"]].sum(axis=1), 1000))
