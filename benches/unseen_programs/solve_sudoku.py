"""Solve a sudoku by elimination and search."""
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
CELLS = [(row, column) for row in range(9) for column in range(9)]
PEERS = {
    cell: [other for other in CELLS if other != cell and (other[0] == cell[0] or other[1] == cell[1] or (other[0] // 3, other[1] // 3) == (cell[0] // 3, cell[1] // 3))]
    for cell in CELLS
}

def solve(grid):
    options = {cell: set("123456789") - {grid[peer] for peer in PEERS[cell]} for cell in CELLS if grid[cell] == "."}
    if not options:
        return grid
    cell = min(options, key=lambda each: len(options[each]))
    for digit in sorted(options[cell]):
        if solved := solve({**grid, cell: digit}):
            return solved
    return None

for _ in range(8):
    answer = solve(dict(zip(CELLS, PUZZLE)))
print("".join(answer.values()))
