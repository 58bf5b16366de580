import json

import numpy as np

data = np.array([[1, 2, 3], [4, 5, 6]])
summary = {"shape": data.shape, "means": data.mean(axis=0).tolist(), "total": int(data.sum()), "std": data.std()}
print(json.dumps(summary))
try:
    json.dumps({"total": data.sum()})
except TypeError as error:
    print(error)
print(isinstance(data[0, 0], np.integer), isinstance(data.std(), float), data.max().item())
