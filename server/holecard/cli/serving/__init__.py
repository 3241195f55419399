"""What `holecard serve` needs around the server: settings, logs, its greeting and its workers."""
