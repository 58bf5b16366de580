import numpy as np

matrix = np.arange(1, 13).reshape(3, 4)
order = []
while matrix.size:
    order.extend(matrix[0].tolist())
    matrix = np.rot90(matrix[1:])
print(order, matrix.shape)
