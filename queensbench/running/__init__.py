"""Runs solvers in other processes, under limits and on the clock."""
