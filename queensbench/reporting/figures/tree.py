"""The search tree of a trace."""

import textwrap
from dataclasses import dataclass

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from queensbench.results.traces import Trace

MOST_LABELLED_LEAVES = 70
_LOOKS = {  # marker, fill, the key's text
    "open": ("o", "white", "placement"),
    "dead": ("s", "#f3c9a8", "dead end"),
    "solution": ("D", "#9adbc6", "solution"),
}


@dataclass
class Node:
    parent: int  # -1 for the root
    depth: int
    label: str
    born: int  # the number of steps after which it exists
    fate: str = "open"
    decided: int = 0  # the number of steps after which its fate is known
    x: float = 0.0


def layout(trace: Trace) -> list[Node]:
    """Nodes in the order visited. Leaves are evenly spaced, with parents centred above them."""
    nodes, path = [Node(-1, 0, "", 0)], [0]
    for number, step in enumerate(trace.steps, 1):
        newest = nodes[path[-1]]
        if step.kind == "place":
            label = str(step.column) if trace.fills_rows_in_order else f"{step.row}:{step.column}"
            nodes.append(Node(path[-1], len(path), label, number))
            path.append(len(nodes) - 1)
        elif step.kind == "solution":
            newest.fate, newest.decided = "solution", newest.decided or number
        elif step.kind == "backtrack" and path.pop() == len(nodes) - 1 and newest.fate == "open":
            newest.fate, newest.decided = "dead", number
    children: list[list[Node]] = [[] for _ in nodes]
    for node in nodes[1:]:
        children[node.parent].append(node)
    for x, leaf in enumerate(n for n, below in zip(nodes, children, strict=True) if not below):
        leaf.x = x
    for node, below in zip(reversed(nodes), reversed(children), strict=True):
        if below:
            node.x = (below[0].x + below[-1].x) / 2
    return nodes


def tree_figure(trace: Trace, title: str) -> Figure:
    nodes = layout(trace)
    leaves, depth = max(node.x for node in nodes) + 1, max(node.depth for node in nodes)
    labelled = leaves <= MOST_LABELLED_LEAVES
    in_order = trace.fills_rows_in_order
    width = max(6.4, 1 + leaves * (0.26 if in_order else 0.36)) if labelled else 12
    figure = Figure((width, 1.6 + min(8, 0.5 * depth)))
    axes = figure.add_subplot(frame_on=False)
    edges = [[(nodes[n.parent].x, n.depth - 1), (n.x, n.depth)] for n in nodes[1:]]
    axes.add_collection(LineCollection(edges, colors="#888888", linewidths=0.7, zorder=1))
    for fate, (marker, fill, text) in _LOOKS.items():
        if chosen := [node for node in nodes if node.fate == fate]:
            size = (190 if in_order else 330) if labelled else 36 if fate == "solution" else 7
            xs, ys = [node.x for node in chosen], [node.depth for node in chosen]
            axes.scatter(
                xs, ys, size, fill, marker=marker, edgecolors="#333333", linewidths=0.6, label=text
            )
    for node in nodes if labelled else ():
        axes.text(node.x, node.depth, node.label, ha="center", va="center_baseline", fontsize=7.5)
    levels = [f"row {row}" if in_order else f"queen {row + 1}" for row in range(depth)]
    axes.set_yticks(range(depth + 1), ["root", *levels])
    margin = max(0.7, leaves / 100)
    axes.set(xticks=[], xlim=(-margin, leaves - 1 + margin), ylim=(depth + 0.5, -0.5))
    axes.tick_params(length=0)
    if labelled:
        title += f" Each node shows its {'column' if in_order else 'row:column'}."
    axes.set_title(textwrap.fill(title, int(width * 12)), fontsize=9)
    figure.legend(loc="outside lower center", ncols=3, markerscale=0.55 if labelled else 1.3)
    return figure
