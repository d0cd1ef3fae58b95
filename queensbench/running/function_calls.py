"""Calls a user's function in the worker, and writes what it printed and returned to files."""

import contextlib
import ctypes
import io
import os
import sys
import time
from collections.abc import Iterator

from queensbench.inputs.programs import UserFunction
from queensbench.inputs.returned_values import RETURNED_SUFFIX, is_part_of_a_board, plain, write
from queensbench.results.outcome import Outcome
from queensbench.running.protocol import Job


def call_function(function: UserFunction, job: Job, output: str) -> Outcome:
    with _printing_to(output):
        started = time.perf_counter()
        value = function(job.problem, job.seed)
        seconds = time.perf_counter() - started
        if isinstance(value, Iterator):
            value, draining = _drain(value, job)
            seconds += draining
    with open(output + RETURNED_SUFFIX, "w", encoding="utf-8", errors="replace") as file:
        write(plain(value), file)
    return Outcome(seconds=seconds)


def _drain(items: Iterator[object], job: Job) -> tuple[list[object], float]:
    """Copy each item as it is yielded, off the clock: the generator may go on to change it."""
    n, taken, seconds = job.problem.n, [], 0.0
    started = time.perf_counter()
    for item in items:
        seconds += time.perf_counter() - started
        taken.append(plain(item))
        if job.goal == "first" and len(taken) >= (n if is_part_of_a_board(taken[0], n) else 1):
            return taken, seconds
        started = time.perf_counter()
    return taken, seconds + time.perf_counter() - started


@contextlib.contextmanager
def _printing_to(path: str) -> Iterator[None]:
    """Redirects the descriptor, so that native code and child processes are caught too."""
    _flush()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    before = os.dup(1)
    with open(path, "wb") as file:
        os.dup2(file.fileno(), 1)
    try:
        yield
    finally:
        _flush()
        os.dup2(before, 1)
        os.close(before)


def _flush() -> None:
    with contextlib.suppress(OSError, ValueError):
        sys.stdout.flush()
    if sys.platform != "win32":
        ctypes.CDLL(None).fflush(None)
