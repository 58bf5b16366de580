import numpy as np

base = np.arange(9)
board = (base[None, :] + 3 * base[:, None] + base[:, None] // 3) % 9 + 1
boxes = board.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
print(board)
print([bool((np.sort(part, axis=1) == base + 1).all()) for part in (board, board.T, boxes)])
print(np.setdiff1d(base + 1, board[0, :6]))
