import numpy as np

table = np.arange(1, 10).reshape(3, 3)
table = np.insert(table, 1, [0, 0, 0], axis=1)
table = np.append(np.delete(table, 0, axis=0), [[7, 7, 7, 7]], axis=0)
print(np.hstack([table, table.sum(axis=1, keepdims=True)]))
print(table[np.ix_([0, 2], [0, 3])], table[table[:, 3].argsort()][0], np.trim_zeros(np.array([0, 1, 0, 2, 0])))
