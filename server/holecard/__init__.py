"""The Holecard server. Its public surface is the command line and the wire, not these modules."""

__version__ = "0.2.0"
