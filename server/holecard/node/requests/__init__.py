"""What a node does for each command, grouped by what the command is about."""
