"""Figures, drawn with matplotlib but without pyplot, so that a notebook's state is untouched."""
