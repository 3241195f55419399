"""The shared store: one Redis primary, for any number of nodes."""
