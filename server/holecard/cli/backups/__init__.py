"""What `holecard backup`, `restore` and `migrate` do with files and the terminal."""
