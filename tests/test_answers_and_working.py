"""A right listing is never accused, and a wrong one never passes, whatever else is printed."""

import io
from itertools import permutations

import pytest
from helpers import brute_force
from hypothesis import given, settings
from hypothesis import strategies as st
from styles import STYLES, each, grid

from queensbench import InputError, check_listing

SOLUTIONS = {n: brute_force(n) for n in (4, 5, 6)}
SIX = SOLUTIONS[6]
DRAWINGS = {
    "list": lambda board: str(list(board)),
    "growing list": lambda board: str([column for column in board if column >= 0]),
    "numbers": lambda board: " ".join(str(column + 1) for column in board),
    "pairs": lambda board: " ".join(f"({r}, {c})" for r, c in enumerate(board) if c >= 0),
    "grid": lambda board: grid()(board) + "\n",
    "packed": lambda board: grid("X", "-", "")(board) + "\n",
    "matrix": grid("1", "0"),
}
PROMPTS = ["", "Enter n: ", "Size of the board (4-12)? ", "Combien de reines ? ", "Welcome!\n\n"]
HEADINGS = ["", "Solution {}:\n", "Lösung Nr. {}\n", "Board #{}\n", "Found one!\n", "解 {}\n"]
REMARKS = [
    "Total attempts: 894",
    "nodes=2057 time=0.012s",
    "Trying row 2, column 3",
    "Backtracking...",
    "progress 50%",
    "2024-01-05 12:00:01 INFO still searching",
    "Elapsed: 13 ms",
    "no safe square in row 3",
    "Do you want to continue? (y/n)",
]


def exit_code(text, n=None, **options):
    try:
        verdict = check_listing(io.StringIO(text), n, **options).verdict
    except InputError:
        return 2
    return {"agree": 0, "disagree": 1, "inconclusive": 3}[verdict]


@st.composite
def listings(draw, fault=None):
    """Every solution or all but one, amid a prompt, statistics and the trace of a search."""
    n = draw(st.sampled_from(list(SOLUTIONS)))
    show, heading = DRAWINGS[draw(st.sampled_from(list(DRAWINGS)))], draw(st.sampled_from(HEADINGS))
    step = draw(st.sampled_from([None, None, "", "Step {}\n", "current:\n"]))
    answers = [[board] for board in SOLUTIONS[n]]
    at = draw(st.integers(0, len(answers) - 1))
    if fault == "corrupted":
        row, shift = draw(st.integers(0, n - 1)), draw(st.integers(1, n - 1))
        answers[at] = [[(c + shift * (r == row)) % n for r, c in enumerate(SOLUTIONS[n][at])]]
    elif fault:
        answers[at] *= 2 if fault == "repeated" else 0
    lines = []
    for number, (solution, boards) in enumerate(zip(SOLUTIONS[n], answers, strict=True), 1):
        for depth in range(1, n) if step is not None else ():
            lines.append(step.format(len(lines)) + show([*solution[:depth], *[-1] * (n - depth)]))
        for board in boards:
            lines += draw(st.lists(st.sampled_from(REMARKS), max_size=1))
            lines.append(heading.format(number) + show(board))
    lines += draw(st.lists(st.sampled_from(REMARKS), max_size=2))
    return draw(st.sampled_from(PROMPTS)) + "\n".join(lines), draw(st.sampled_from([n, None]))


@settings(max_examples=30)
@given(listings())
@pytest.mark.slow
def test_a_right_listing_is_never_accused(listing):
    assert exit_code(*listing) != 1


@settings(max_examples=30)
@given(st.sampled_from(["dropped", "repeated", "corrupted"]).flatmap(listings))
def test_a_faulty_listing_never_passes(listing):
    assert exit_code(*listing) != 0


dots, lists = STYLES["dots"], STYLES["lists"]
EMPTY, WRONG = (-1,) * 6, (0, 2, 4, 1, 3, 5)
DUMP = "[0, 2, 4, 6, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]\n"
CASES = {
    "a starting board": (f"{dots([EMPTY])}\n\n{dots(SIX)}", 0),
    "a starting array": (f"{lists([EMPTY])}\n{lists(SIX)}", 0),
    "an array of zeros to start": (f"{lists([[0] * 6])}\n{lists(SIX)}", 0),
    "a random start": (f"Initial board:\n{dots([WRONG])}\n\nSolutions:\n{dots(SIX)}", 0),
    "dumps of an array": ("".join(f"{DUMP * 9}{dots([board])}\n" for board in SIX), 0),
    "every candidate": (
        "".join(
            f"testing {list(p)}\n" + (f"solution {list(p)}\n" if p in SOLUTIONS[4] else "")
            for p in permutations(range(4))
        ),
        0,
    ),
    "an empty board, numbered": (STYLES["o and x"]([EMPTY, *SIX]), 1),
    "a wrong board under a heading": (f"Solutions:\n{lists([*SIX[:2], WRONG, *SIX[2:]])}", 1),
    "a wrong board, labelled otherwise": (f"{lists(SIX)}\nbest: {list(WRONG)}", 3),
    "one solution, then all": (f"One solution:\n{lists(SIX[:1])}\nAll solutions:\n{lists(SIX)}", 0),
    "two algorithms": (f"Backtracking\n{dots(SIX)}\n\nBranch and bound\n{dots(SIX)}", 0),
    "the second falls short": (f"Backtracking\n{dots(SIX)}\n\nBitmask\n{dots(SIX[1:])}", 3),
    "the second is wrong": (f"Fast\n{lists(SIX)}\nSlow\n{lists([*SIX[1:], WRONG])}", 1),
    "everything twice": (lists(SIX * 2), 1),
    "several sizes": ("".join(f"{lists(SOLUTIONS[n])}\n" for n in SOLUTIONS), 0),
    "named sizes, from one": (
        "".join(f"{n}-Queens:\n{STYLES['from one'](brute_force(n))}\n" for n in range(1, 7)),
        0,
    ),
    "several sizes as grids": ("\n\n".join(dots(SOLUTIONS[n]) for n in SOLUTIONS), 0),
    "one of several sizes falls short": (f"{dots(SOLUTIONS[4])}\n\n{dots(SIX[1:])}", 1),
    "one of several sizes is all wrong": (f"n=4\n{lists(SOLUTIONS[4])}\nn=6\n{lists([WRONG])}", 1),
    "a table of counts": ("n=3: no solution\nn=4: 2 solutions\nn=5: 10 solutions", 0),
    "a wrong table of counts": ("N = 4 -> 2 solutions\nN = 5 -> 11 solutions", 1),
    "a statistic": (f"{lists(SIX)}\nTotal attempts: 894\nQueens placed: 152", 0),
    "a total in a sentence": (f"{lists(SIX)}\nIn all there are 5 distinct solutions.", 1),
    "a total joined to its word": (f"{lists(SIX)}\nsoluciones5", 1),
    "a number in a prompt": (f"Queens, n>3: The solutions are:\n{lists(SIX)}", 0),
    "a closing dump": (f"{dots(SIX)}\n{DUMP}", 0),
    "a number joined to the first square": (each(grid("Q", "x"), heading="{}")(SIX), 0),
    "a bare number": (f"{lists(SIX)}\n5", 3),
    "a bare total": (f"{lists(SIX)}\n4", 0),
    "a sentence for each queen": (
        "\n".join(f"Place Queen at position: {c + 1}" for board in SIX for c in board),
        0,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_what_else_is_printed(case):
    text, code = CASES[case]
    assert exit_code(text) == code


@pytest.mark.parametrize("n", [3, 4])
@pytest.mark.parametrize("text", ["error: file not found", "Segmentation fault", "Bonjour", "ok"])
def test_text_that_is_not_understood_is_not_a_denial(text, n):
    assert exit_code(text, n) == 2


def test_lines_that_were_set_aside_are_counted_and_the_first_is_shown():
    text = f"Start\n{dots([EMPTY])}\n\n{dots(SIX)}\nbye"
    (run,) = check_listing(io.StringIO(text)).runs
    assert run.notes == ["8 lines were set aside; the first is line 1, 'Start'."]
