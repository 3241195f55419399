"""A tournament: its entrants, stages and standings. It has no I/O, clock or randomness."""
