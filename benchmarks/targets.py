"""Shared by the benchmarks. A target is a ratio within one run, or a size in memory."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

PROGRAM = [sys.executable, str(Path(__file__).resolve().parents[1] / "compare.py")]
missed = []
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode


def target(what, value, *, at_most=None, at_least=None, detail=""):
    met = value <= at_most if at_least is None else value >= at_least
    bound = f"at most {at_most:g}" if at_least is None else f"at least {at_least:g}"
    print(f"{'met   ' if met else 'MISSED'} {what}: {value:.3g} ({bound}) {detail}", flush=True)
    if not met:
        missed.append(what)


def finish():
    sys.exit(bool(missed))


def seconds(function):
    started = time.perf_counter()
    function()
    return time.perf_counter() - started


def paired(first, second, pairs):
    """The median ratio of two measurements taken in turn, and a note of both medians."""
    rounds = [(first(), second()) for _ in range(pairs)]
    ratios = sorted(a / b for a, b in rounds)
    a, b = (statistics.median(side) for side in zip(*rounds, strict=True))
    note = f"[{a:.3g} s / {b:.3g} s; {pairs} pairs, {ratios[0]:.3g} to {ratios[-1]:.3g}]"
    return statistics.median(ratios), note


class Usage(NamedTuple):
    wall: float
    cpu: float
    output: str


def run(command, **environment):
    """Whole-process times. Needs a Unix."""
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} exited with {process.returncode}")
    return Usage(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, output)


def peak_mb(command):
    """The peak resident size of the command's largest process. Needs Linux."""
    peak = 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as root:
        while root.poll() is None:
            try:
                for process in [root, *root.children(recursive=True)]:
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    peak = max(peak, int(status.split("VmHWM:")[1].split()[0]) / 1024)
            except (psutil.Error, OSError, IndexError):
                pass  # it ended meanwhile
            time.sleep(0.01)
    if root.returncode:
        sys.exit(f"{command} exited with {root.returncode}")
    return peak
