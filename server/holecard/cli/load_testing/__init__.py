"""The bots of `holecard loadtest`."""
