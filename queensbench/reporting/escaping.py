"""Keeps users' text as text in each format. (HTML is escaped by Jinja2.)"""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_\[\]|$~#]|^[-+=](?=\s|$)|(?<=^\d)[.)](?=\s)|(?<=\w):(?=//)")
_LATEX = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*`"},  # or they would extend a preceding \\ or ligature
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "'": r"\textquotesingle{}",
    '"': r"\texttt{\char34}",
    "µ": r"\ensuremath{\mu}",
    "±": r"\ensuremath{\pm}",
    "×": r"\ensuremath{\times}",
    "–": "--",
    "…": r"\ldots{}",
    "†": r"\dag{}",
}
# Everything else that pdflatex cannot set with its default fonts.
_BEYOND_LATIN = re.compile("[^ -~À-ÏÑ-Ýß-ïñ-ýÿµ±–…†]+")
LATEX_FALLBACK = r"\providecommand{\qbtext}[2]{\ifdefined\Umathcode#1\else#2\fi}"
LATEX_CHINESE_FALLBACK = r"\providecommand{\qbchinese}{\qbtext}"


def printable(text: str) -> str:
    """Line breaks stay; other control characters, which could drive a terminal, become spaces."""
    return _CONTROL.sub(" ", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def markdown(text: str) -> str:
    text = one_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKDOWN.sub(lambda match: "\\" + match[0], text)


def markdown_block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{printable(text)}\n{fence}"


def latex(text: str) -> str:
    """Text that pdflatex has no font for stays in the source, beside code points to print."""
    text = "".join(_LATEX.get(sign, sign) for sign in one_line(text).replace("--", "-\0-"))
    text = re.sub("-(?=-\0)", "-\0", text).replace("\0", "{}")
    text = re.sub(r"(?<=[a-z])\\textquotesingle\{\}(?=s\b)", "'", text)  # an apostrophe
    return _BEYOND_LATIN.sub(_beyond_latin, text)


def latex_verbatim(text: str) -> str:
    """Keeps lines and indentation, and lets long paths break."""
    lines = []
    for line in printable(text).split("\n"):
        indent = len(line) - len(line.lstrip())
        lines.append(
            "\\mbox{}" + "~" * indent + latex(line.strip()).replace("/", "/\\allowbreak{}")
        )
    return "\\\\\n".join(lines)


def _beyond_latin(match: re.Match[str]) -> str:
    chinese = re.fullmatch("[\u4e00-\u9fff]+", match[0]) and b"?" not in match[0].encode(
        "gb2312", "replace"
    )
    points = r"\allowbreak".join(f"{{[U+{ord(sign):04X}]}}" for sign in match[0])
    return f"\\{'qbchinese' if chinese else 'qbtext'}{{{match[0]}}}{{{points}}}"


def self_contained_latex(source: str) -> str:
    """A fragment that compiles in any document, whatever names it holds."""
    if "\\qbtext" in source or "\\qbchinese" in source:
        return f"{LATEX_FALLBACK}\n{LATEX_CHINESE_FALLBACK}\n{source}"
    return source


def spreadsheet(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
