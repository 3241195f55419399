"""The `holecard` command: a thin file for each subcommand, and a folder for its work."""
