"""Decides what is true. Shares no code with any solver, nor with their statement of the rules."""
