"""The pieces of a report. All their text is plain; each template escapes it in its own way."""

from collections.abc import Callable
from dataclasses import dataclass, field

from matplotlib.figure import Figure

from queensbench.reporting.figures.style import Palette
from queensbench.reporting.tables import Table


@dataclass
class Heading:
    text: str
    level: int = 1
    kind = "heading"


@dataclass
class Text:
    text: str
    tone: str = ""  # a verdict, or "warning", to set it off
    kind = "text"


@dataclass
class Bullets:
    items: list[tuple[str, str]]  # a lead in bold, which may be empty, and the rest
    kind = "bullets"


@dataclass
class Verbatim:
    text: str
    kind = "verbatim"


@dataclass
class Tabular:
    name: str
    caption: str
    panels: list[Table]
    whole: Table | None = None  # the same in one piece, where it was split to fit a page
    number: int = 0
    kind = "table"


@dataclass
class Picture:
    name: str
    caption: str
    draw: Callable[[Palette], Figure]
    is_board: bool = False
    number: int = 0
    files: dict[str, bytes] = field(default_factory=dict)
    kind = "figure"


Block = Heading | Text | Bullets | Verbatim | Tabular | Picture
