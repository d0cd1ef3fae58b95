"""One module for each command; each parses, calls a job and prints."""
