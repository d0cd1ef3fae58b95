"""Ways in which programs print boards. Each takes a list of solutions and returns the text."""

import json
import textwrap


def cells(board, queen="Q", empty="."):
    return [[queen if c == column else empty for c in range(len(board))] for column in board]


def grid(queen="Q", empty=".", between=" ", left="", right="", row_end="\n"):
    return lambda b: row_end.join(left + between.join(r) + right for r in cells(b, queen, empty))


def each(draw, between="\n\n", heading=""):
    return lambda boards: between.join(
        heading.format(number) + draw(board) for number, board in enumerate(boards, 1)
    )


def ruled(bar, joint, dash, queen="Q", border=True):
    def draw(board):
        edge = joint * border
        rule = edge + joint.join([dash * 3] * len(board)) + edge
        rows = [
            bar * border + bar.join(f" {c} " for c in r) + bar * border
            for r in cells(board, queen, " ")
        ]
        inside = f"\n{rule}\n".join(rows)
        return f"{rule}\n{inside}\n{rule}" if border else inside

    return draw


def labelled(queen, empty):
    def draw(board):
        rows = [f"{r} " + " ".join(row) for r, row in enumerate(cells(board, queen, empty))]
        return "\n".join(["  " + " ".join(map(str, range(len(board)))), *rows])

    return draw


def chequered(board):
    return "\n".join(
        "".join("👑" if c == column else "⬛⬜"[(r + c) % 2] for c in range(len(board)))
        for r, column in enumerate(board)
    )


def numbers(between=" ", base=0):
    return lambda board: between.join(str(column + base) for column in board)


def queens(form, between=" ", base=0):
    return lambda b: between.join(form.format(r + base, c + base) for r, c in enumerate(b))


def fen(board):
    return "/".join(f"{c or ''}Q{len(board) - 1 - c or ''}" for c in board)


def chess(board):
    return " ".join(f"{chr(97 + c)}{len(board) - r}" for r, c in enumerate(board))


def flat(board):
    return " ".join(cell for row in cells(board, "1", "0") for cell in row)


def total(style, closing):
    return lambda boards: f"{style(boards)}\n{closing.format(len(boards))}"


STYLES = {
    "dots": each(grid()),
    "no gap between boards": each(grid(), "\n"),
    "double-spaced": each(grid(row_end="\n\n"), "\n\n\n\n"),
    "packed": each(grid(between="")),
    "packed, with dashed rules": each(grid(empty="-", between=""), "\n------\n"),
    "o and x": each(grid("o", "x"), heading="Solution {}:\n"),
    "x and o": each(grid("x", "o"), heading="No.{}\n"),
    "stars, with banners": each(grid("W", "*"), "\n* * * * * * * * * *\n"),
    "two-letter cells": each(grid("QQ", "--")),
    "booleans": each(grid("True", "False", ", ", "[", "]")),
    "quoted cells": each(grid("'Q'", "'.'", ", ", "[", "]")),
    "quoted blanks": each(grid("'Q'", "' '", ", ", "[", "]")),
    "bracketed cells": each(grid("[Q]", "[ ]", "")),
    "underscored boxes": each(grid("Q", "_", "|", "|", "|")),
    "matrix with headings": total(each(grid("1", "0"), heading="Solution {}\n"), "{}"),
    "packed matrix": total(each(grid("1", "0", "")), "{}"),
    "inverted matrix": each(grid("0", "1")),
    "numpy floats": each(lambda b: "[" + grid("1.", "0.", " ", "[", "]", "\n ")(b) + "]", "\n"),
    "numpy savetxt": each(lambda board: " ".join(f"{column:.18e}" for column in board), "\n"),
    "numpy savetxt matrix": each(grid("1.000e+00", "0.000e+00")),
    "flat": each(flat, "\n"),
    "flat and wrapped": each(lambda board: textwrap.fill(flat(board), 25)),
    "numbered queens": each(
        lambda b: "\n".join(
            " ".join(str((r + 1) * (c == q)) for c in range(len(b))) for r, q in enumerate(b)
        )
    ),
    "ruled": each(ruled("|", "+", "-")),
    "ruled without border": each(ruled("|", "+", "-", border=False)),
    "box drawing": each(ruled("│", "┼", "─", "♛")),
    "labelled": each(labelled("Q", ".")),
    "labelled matrix": each(labelled("1", "0")),
    "chequered": each(chequered),
    "coloured": each(grid("\x1b[1;31mQ\x1b[0m", "\x1b[2m.\x1b[0m")),
    "chinese": total(each(grid("●", "○", ""), heading="第{}种解法：\n"), "共有{}种解法"),
    "latex": each(grid("Q", ".", " & ", right=r" \\")),
    "csv": each(grid("1", "0", ","), "\n,,,,,\n"),
    "csv with blanks": each(grid("Q", "", ";"), "\n\n"),
    "leetcode": lambda boards: json.dumps([["".join(r) for r in cells(b)] for b in boards]),
    "leetcode, indented": lambda bs: json.dumps(
        [["".join(r) for r in cells(b)] for b in bs], indent=1
    ),
    "nested matrices": lambda boards: str([cells(b, 1, 0) for b in boards]),
    "list and grid": each(lambda b: f"{list(b)}\n{grid()(b)}", heading="Solution {}: "),
    "lists": each(lambda b: str(list(b)), "\n"),
    "tuples on one line": lambda boards: str([tuple(b) for b in boards]),
    "indented json": lambda bs: json.dumps({"n": len(bs[0]), "solutions": bs, "ms": 12}, indent=2),
    "from one": total(each(numbers(base=1), "\n"), "Total: {} solutions in 12 ms, 2057 nodes"),
    "numbered": each(numbers(base=1), "\n", "{}. "),
    "numbered bare": each(numbers("\t"), "\n", "{}\t"),
    "numbered in german": total(
        each(numbers(", "), "\n", "Lösung {}: "), "Anzahl der Lösungen: {}"
    ),
    "logged": each(numbers(), "\n", "2024-01-05 12:00:{:02} INFO found "),
    "timed": each(lambda board: f"{list(board)} after 0.004 s", "\n"),
    "dashed": each(numbers("-", 1), "\n"),
    "a number a line": each(numbers("\n")),
    "full-width": each(lambda b: "［" + "，".join(chr(0xFF10 + c) for c in b) + "］", "\n"),
    "digits": total(each(numbers("", 1), "\n"), "steps: 157200\n{}"),
    "digits on one line": each(numbers(""), " "),
    "pairs": each(queens("({}, {})", base=1), "\n", "#{} "),
    "pairs on one line": lambda boards: str([list(enumerate(b)) for b in boards]),
    "dictionaries": each(lambda board: str(dict(enumerate(board))), "\n"),
    "assignments": each(queens("Q{}={}", ", ", 1), "\n"),
    "a queen a line": each(
        queens("Queen at row {}, column {}", "\n"), heading="Solution {} of 99\n"
    ),
    "numbered queens, in words": each(
        lambda b: "\n".join(f"Queen {r + 1} placed at ({r}, {c})" for r, c in enumerate(b))
    ),
    "numpy scalars": each(lambda b: f"[{', '.join(f'np.int64({c})' for c in b)}]", "\n"),
    "after a prompt": lambda boards: "Enter the number of queens: " + each(grid())(boards),
    "matrix after a prompt": lambda boards: "How many queens? " + each(grid("1", "0"))(boards),
    "announced": lambda boards: f"Found {len(boards)} solutions:\n" + each(numbers(), "\n")(boards),
    "objects": lambda bs: json.dumps([[{"row": r, "col": c} for r, c in enumerate(b)] for b in bs]),
    "chess": each(chess, "\n", "{}) "),
    "fen": each(lambda board: fen(board) + " w - - 0 1", "\n"),
}
