"""A table that this node holds in memory, with its watchers, timers and bots."""
