"""Local search: quick to find one board, unable to prove that there is none."""
