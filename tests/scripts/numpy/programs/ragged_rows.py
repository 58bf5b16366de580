import numpy as np

rows = [[1, 2, 3], [4], [5, 6]]
lengths = np.array([len(row) for row in rows])
filled = np.full((3, lengths.max()), np.nan)
filled[np.arange(lengths.max()) < lengths[:, None]] = np.concatenate(rows)
print(filled, np.nanmean(filled, axis=1))
print(repr(np.array(rows, dtype=object)))
