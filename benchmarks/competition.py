"""How many of a folder's instances each complete solver settles in 20 s.

    python benchmarks/competition.py FOLDER SAVE_FILE

It takes over an hour on the 24 competition instances of CSPLib prob080, and resumes if stopped.
"""

import sys

import queensbench
from solvers.catalogue import ENTRIES


def main(folder, save):
    complete = [e.name for e in ENTRIES if e.complete and "first" in e.goals]
    results = queensbench.compare(
        instances=folder,
        solvers=complete,
        goal="first",
        repeat=1,
        timeout=20,
        save=save,
        resume=True,
    )
    print(f"verdict: {results.verdict}")
    for name in complete:
        settled = [run for run in results.runs if run.solver == name and run.is_settled]
        slowest = max((run.seconds for run in settled), default=0)
        print(
            f"{name:18} {len(settled):2} of {len(results.problems)}, the slowest in {slowest:.1f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
