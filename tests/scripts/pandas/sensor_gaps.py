import numpy as np
import pandas as pd

rng = np.random.default_rng(7)
readings = pd.DataFrame(rng.normal(20, 3, (120, 3)).round(1), columns=["hall", "lab", "roof"])
readings = readings.mask(rng.random(readings.shape) < 0.15)
print(readings)
print(readings.isna().sum().to_frame("missing").assign(share=lambda d: (d.missing / len(readings)).round(3)))
filled = readings.interpolate(limit_direction="both").clip(15, 25)
print(filled.corr().round(3))
hot = filled["lab"] > 22
runs = hot.groupby((hot != hot.shift()).cumsum()).sum()
print(runs.max(), filled.sample(3, random_state=1).index.tolist())
print(filled.groupby(filled.index // 40).agg(["mean", "std"]).round(2))
