"""Everything that solves N-Queens. The documented API is what `queensbench` exports."""
