"""The `holecard` command: one thin file for each subcommand."""
