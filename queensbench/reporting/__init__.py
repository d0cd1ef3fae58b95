"""Turns results into tables, figures and reports. Reads results and nothing else."""
