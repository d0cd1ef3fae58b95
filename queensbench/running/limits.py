"""The limits on one attempt, enforced from outside so that no solver can ignore them."""

import contextlib
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from queensbench.inputs.text import decode_leniently
from queensbench.results.outcome import Ending
from queensbench.running.processes import MB, PACKAGE_ROOT, ProcessTree

POLL_SECONDS = 0.01
GRACE_SECONDS = 0.2  # for a worker to send the boards that it holds when time runs out
MOST_OUTPUT_MB = 500


class CutShort(Exception):
    def __init__(self, ending: Ending, message: str) -> None:
        super().__init__(message)
        self.ending, self.message = ending, message


def out_of_time(timeout: float) -> CutShort:
    return CutShort("timeout", f"did not finish in {timeout:g} s")


def death_of(tree: ProcessTree) -> CutShort:
    """Describe a process that ended by itself, in its own words rather than the harness's."""
    tree.kill()
    ours = (str(PACKAGE_ROOT / "queensbench"), str(PACKAGE_ROOT / "solvers" / "interface"))
    lines = [
        line
        for line in decode_leniently(tree.last_words()).splitlines()
        if not any(path in line for path in ours)
        and not line.startswith(("Extension modules:", '  File "<string>", line 1 in <module>'))
    ]
    return CutShort("error", "\n".join([tree.how_it_ended(), *lines]).strip())


@dataclass
class Watch:
    tree: ProcessTree
    timeout: float | None
    memory_mb: float | None
    output: Path | None = None

    def __post_init__(self) -> None:
        self.started = time.monotonic()
        self.next_look = self.started + POLL_SECONDS / 2  # the quickest runs go undisturbed
        # With no limit given, a runaway solver still must not take the machine down.
        self.most_mb = self.memory_mb or round(0.8 * psutil.virtual_memory().total / MB)

    def enforce_when_due(self) -> None:
        now = time.monotonic()
        if now < self.next_look:
            return
        self.next_look = now + POLL_SECONDS / 2
        self.enforce_memory(self.tree.resident_mb())
        self.enforce_output()
        if self.timeout and now - self.started > self.timeout + GRACE_SECONDS:
            raise out_of_time(self.timeout)

    def enforce_memory(self, used_mb: float | None) -> None:
        if used_mb and used_mb > self.most_mb:
            raise CutShort("memory", f"used more than {self.most_mb:g} MB")

    def enforce_output(self) -> None:
        with contextlib.suppress(OSError):
            if self.output and self.output.stat().st_size > MOST_OUTPUT_MB * MB:
                raise CutShort("error", f"It printed more than the limit of {MOST_OUTPUT_MB} MB.")
