"""Strategy and odds, from the public view only."""
