import numpy as np

board = np.full((3, 3), " ")
for turn, move in enumerate([(1, 1), (0, 1), (0, 0), (2, 1), (2, 2)]):
    board[move] = "XO"[turn % 2]
mine = board == "X"
print(board, mine.all(0).any() or mine.all(1).any() or mine.diagonal().all())
print([tuple(cell) for cell in np.argwhere(board == " ").tolist()])
