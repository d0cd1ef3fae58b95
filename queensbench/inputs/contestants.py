"""Turns names, patterns, files, commands and Python objects into a list of contestants."""

import contextlib
import hashlib
import inspect
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

from queensbench.inputs.problems import as_text
from queensbench.inputs.programs import split_target
from queensbench.inputs.text import open_binary
from solvers import registry
from solvers.errors import InputError
from solvers.interface import Solver, label


@dataclass(frozen=True)
class Command:
    """A program in any language. n replaces `{n}`, or else arrives on standard input."""

    command: str | Sequence[str]
    _: KW_ONLY
    name: str | None = None


@dataclass(frozen=True)
class Labelled:
    name: str
    solver: "SolverLike"


SolverLike = str | Command | Labelled | Solver | Callable[..., object]
Solvers = SolverLike | Iterable[SolverLike] | dict[str, SolverLike]


@dataclass
class Contestant:
    name: str
    source: Literal["built-in", "file", "object", "command"]
    target: str | bytes | list[str]  # a name, `file.py:name`, a pickle or an argument list
    fingerprint: str | None = None
    import_path: list[str] = field(default_factory=list)


def contestants(solvers: Solvers) -> list[Contestant]:
    if isinstance(solvers, dict):
        solvers = [Labelled(name, solver) for name, solver in solvers.items()]
    elif isinstance(solvers, str) or not isinstance(solvers, Iterable):
        solvers = [solvers]
    found: dict[str, Contestant] = {}
    for solver in solvers:
        for contestant in _expand(solver):
            wanted = as_text(contestant.name)
            if contestant.source in ("built-in", "file") and found.get(wanted) == contestant:
                continue  # named twice, as by `dfs,dfs*`
            copies = (wanted + f" ({copy})" * (copy > 1) for copy in range(1, len(found) + 2))
            contestant.name = next(copy for copy in copies if copy not in found)
            found[contestant.name] = contestant
    if not found:
        raise InputError("no solver was named")
    return list(found.values())


def split_names(text: str) -> list[str]:
    """Split on commas, but not on those inside a solver's brackets."""
    return [name.strip() for name in re.split(r",(?![^\[]*\])", text) if name.strip()]


def _expand(solver: SolverLike) -> list[Contestant]:
    if isinstance(solver, str):
        names = [solver] if os.path.isfile(split_target(solver)[0]) else split_names(solver)
        return [contestant for name in names for contestant in _from_name(name)]
    if isinstance(solver, Labelled):
        return [replace(contestant, name=solver.name) for contestant in _expand(solver.solver)]
    if isinstance(solver, Command):
        return [_from_command(solver)]
    if isinstance(solver, Solver) and registry.made(solver):
        return _from_name(solver.name)
    return [_from_object(solver)]


def _from_name(name: str) -> list[Contestant]:
    path, _ = split_target(name)
    if path.lower().endswith(".py"):
        with open_binary(path) as file:
            return [Contestant(name, "file", name, hashlib.sha256(file.read()).hexdigest()[:16])]
    if name == "all" or re.search(r"[*?]", name):
        return [Contestant(e.name, "built-in", e.name, e.name) for e in registry.matching(name)]
    entry, values = registry.parse(name)
    if reason := registry.missing_extra(entry):
        raise InputError(f"{entry.name} {reason}")
    spec = registry.spell(entry.name, values)
    return [Contestant(spec, "built-in", spec, spec)]


def _from_command(command: Command) -> Contestant:
    text = command.command
    if isinstance(text, str):
        try:
            # Windows paths are full of backslashes, which there escape nothing.
            argv = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
        except ValueError as error:
            raise InputError(f"cannot read the command {text!r}: {error}") from None
    else:
        argv = [os.fspath(argument) for argument in text]
        text = shlex.join(argv)
    if not argv:
        raise InputError("the command is empty")
    if "{n}" not in argv[0] and not shutil.which(argv[0]):
        hint = ""
        if os.path.isfile(argv[0]):
            hint = f"; write ./{argv[0]} if it is executable, or name its interpreter first"
        raise InputError(f"cannot find the program {argv[0]!r}{hint}")
    digest = hashlib.sha256(os.fsencode(text))
    for argument in filter(os.path.isfile, argv):
        status = os.stat(argument)
        digest.update(f"{status.st_size} {status.st_mtime_ns}".encode())
    return Contestant(command.name or text, "command", argv, digest.hexdigest()[:16])


def _from_object(solver: object) -> Contestant:
    import cloudpickle  # sends functions from notebooks and scripts by value: no __main__ guard

    if isinstance(solver, Solver):
        name = label(solver)
    elif callable(solver):
        declared = isinstance(solver, type) and issubclass(solver, Solver) and solver.name
        name = declared or getattr(solver, "__name__", type(solver).__name__)
    else:
        raise InputError(f"{solver!r} is not a solver's name, a function, a Solver or a Command")
    # A module that was loaded by path, as pytest may do, cannot be imported again by name.
    module = sys.modules.get(getattr(solver, "__module__", ""))
    by_value = module is not None and not _can_be_found(module.__name__)
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        target = cloudpickle.dumps(solver)
    except Exception as error:
        raise InputError(f"{name} cannot be sent to a worker process: {error}") from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
    import_path = [os.path.abspath(entry) for entry in sys.path]
    return Contestant(name, "object", target, _fingerprint(solver), import_path)


def _fingerprint(solver: object) -> str:
    """From its own code and plain settings; a pickle would differ from one run to the next."""
    owner = solver if inspect.isroutine(solver) or inspect.isclass(solver) else type(solver)
    members = [*vars(owner).values()] if inspect.isclass(owner) else [owner]
    members += getattr(solver, "__dict__", {}).values()
    if getattr(owner, "__module__", None) != "__main__":
        with contextlib.suppress(OSError, TypeError):  # takes in the helpers beside it
            members.append(inspect.getsource(inspect.getmodule(owner) or owner))

    def essence(value: object) -> object:
        code = getattr(value, "__code__", value)
        if inspect.iscode(code):
            return code.co_code, code.co_names, list(map(essence, code.co_consts))
        return value if isinstance(value, str | int | float) else None

    return hashlib.sha256(repr(list(map(essence, members))).encode()).hexdigest()[:16]


def _can_be_found(module: str) -> bool:
    top = module.partition(".")[0]
    return top == "__main__" or any(finder.find_spec(top, None) for finder in sys.meta_path)
