"""A solver with a common fault: queensbench check --solver examples/wrong.py:solve"""


def solve(n):
    solutions = []

    def extend(board):
        if len(board) == n:
            solutions.append(board)
            return
        for column in range(n):
            if column not in board and not (board and abs(board[-1] - column) == 1):
                extend([*board, column])

    extend([])
    return solutions
