"""One module for each job of the public API; each wires the other layers together."""
