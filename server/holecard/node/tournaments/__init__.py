"""The tournaments in memory: their state, their tables, and those who watch."""
