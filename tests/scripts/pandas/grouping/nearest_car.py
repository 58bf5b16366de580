import numpy as np
import pandas as pd

df = pd.DataFrame({"time": [0, 0, 0, 1, 1, 2, 2], "x": [216, 218, 217, 280, 290, 130, 132], "y": [13, 12, 12, 110, 109, 3, 56], "car": [1, 2, 3, 1, 3, 4, 5]})
pairs = df.merge(df, on="time", suffixes=("", "_o")).query("car != car_o")
pairs["d"] = np.hypot(pairs.x - pairs.x_o, pairs.y - pairs.y_o)
print(pairs.loc[pairs.groupby(["time", "car"]).d.idxmin(), ["car", "car_o", "d"]].reset_index(drop=True))


def spread(g):
    points = g[["x", "y"]].to_numpy()
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    return pd.DataFrame({"car": g.car, "far": g.car.values[gaps.argmax(axis=1)]})


print(df.groupby("time").apply(spread).reset_index(level=0))
print(df.groupby("time")[["x", "y"]].apply(lambda g: g.to_numpy().mean(axis=0)))
print(df.groupby("car").x.apply(lambda s: np.diff(s)).explode())
print(pairs.groupby("time").d.agg(np.mean).round(2).tolist(), df.groupby("car").time.agg(lambda t: t.is_monotonic_increasing).all())
