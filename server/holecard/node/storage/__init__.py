"""What is stored, under which keys and in which formats."""
