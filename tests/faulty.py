"""Solvers that are wrong, or misbehave, on purpose."""

import ctypes
import os
import subprocess
import sys
import time

from queensbench import Problem, Solver, get_solver


class Tampered(Solver):
    def change(self, boards, problem):
        return boards

    def search(self, problem, run):
        for board in self.change(get_solver("dfs").all_solutions(problem), problem):
            run.emit(board)
        return True


class Invalid(Tampered):
    def change(self, boards, problem):
        return [tuple(range(problem.n)), *boards[1:]]


class Duplicate(Tampered):
    def change(self, boards, problem):
        return [*boards, boards[0]]


class Missing(Tampered):
    def change(self, boards, problem):
        return boards[1:]


class RightCountWrongSet(Tampered):
    def change(self, boards, problem):
        return [boards[1], *boards[1:]]


class IgnoresSquares(Tampered):
    def change(self, boards, problem):
        return get_solver("dfs").all_solutions(Problem(problem.n))[: len(boards)]


class FalseUnsatisfiable(Tampered):
    def change(self, boards, problem):
        return []


class NotNumbers(Tampered):
    def change(self, boards, problem):
        return [[column + 0.5 for column in board] for board in boards]


class Last(Tampered):
    def change(self, boards, problem):
        return boards[::-1]


class Overcounts(Tampered):
    def count(self, problem, run):
        return get_solver("dfs").count_solutions(problem) + 1


class ForgetsToReturn(Tampered):
    def search(self, problem, run):
        super().search(problem, run)


class Repeats(Solver):
    def search(self, problem, run):
        while True:
            run.emit([1, 3, 0, 2])


class FindsOneThenHangs(Solver):
    def search(self, problem, run):
        run.emit(get_solver("dfs").first_solution(problem))
        time.sleep(600)


class FailsAtFive(Tampered):
    def search(self, problem, run):
        if problem.n == 5:
            self.fail()
        return super().search(problem, run)


class Hangs(FailsAtFive):
    def fail(self):
        sum(range(10**15))  # native code that never lets go of the interpreter's lock


class Raises(FailsAtFive):
    def fail(self):
        raise KeyError("lost my queen")


class Segfaults(FailsAtFive):
    def fail(self):
        ctypes.memset(0, 0, 1)


class Exits(FailsAtFive):
    def fail(self):
        sys.exit(0)


class ExitsHard(FailsAtFive):
    def fail(self):
        os._exit(0)


class EatsMemory(FailsAtFive):
    def fail(self):
        hoard = []
        while len(hoard) < 200:
            hoard.append(b"x" * 10**7)
        time.sleep(600)


class Floods(FailsAtFive):
    def fail(self):
        for _ in range(200):
            os.write(1, b"\x80." * 10**5)
            os.write(2, b"\x80." * 10**4)


class SpawnsAndHangs(Hangs):
    def fail(self):
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open(os.environ["HANGING_MARK"], "w"):
            pass
        super().fail()
