"""Reads what users give: sizes, squares, instance files, listings and their own programs."""
