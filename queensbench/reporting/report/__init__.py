"""A report is one list of blocks, built once and rendered as HTML, Markdown and LaTeX."""
