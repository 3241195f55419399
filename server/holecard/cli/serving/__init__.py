"""What `holecard serve` needs around the server: settings, logs and its greeting."""
