"""What Holecard costs to run, beside Colyseus. See benchmarks/README.md."""
