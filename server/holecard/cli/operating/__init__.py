"""What `holecard tables` does with a store."""
