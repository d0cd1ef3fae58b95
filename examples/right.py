"""A correct solver: queensbench check --solver examples/right.py:solve"""


def solve(n):
    solutions = []

    def extend(board):
        row = len(board)
        if row == n:
            solutions.append(board)
            return
        for column in range(n):
            if all(c != column and abs(c - column) != row - r for r, c in enumerate(board)):
                extend([*board, column])

    extend([])
    return solutions
