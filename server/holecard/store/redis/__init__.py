"""The shared store: Redis, for any number of nodes."""
